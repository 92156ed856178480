import ctypes
import os
import sys
from pathlib import Path

import pytest

import authorship

pytest_plugins = ["tests.taggers"]

ROOT = Path(__file__).parents[1]
WINE = os.name == "nt" and hasattr(ctypes.windll.ntdll, "wine_get_version")

if WINE:
    sys.modules["distributed"] = None  # Dask waits for ever for a clock as coarse as Windows' own.


def pytest_runtest_setup(item):
    if WINE and {"toy_tagger", "english_tagger"} & set(item.fixturenames):
        pytest.skip("spaCy does not load under Wine.")


@pytest.fixture(autouse=True)
def workspace_folder(tmp_path, monkeypatch):
    """No test touches the user's own workspace."""
    monkeypatch.setenv("AUTHORSHIP_WORKSPACE", str(tmp_path / "workspace"))
    return tmp_path / "workspace"


@pytest.fixture(autouse=True)
def own_main_module(monkeypatch):
    """Streamlit leaves its script as `__main__`, which a process that is spawned later would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture(scope="session")
def sample_corpus():
    return authorship.read(ROOT / "sample_data" / "tweets.csv")


@pytest.fixture(scope="session")
def sample_model(sample_corpus):
    return authorship.train(sample_corpus)


@pytest.fixture(scope="session")
def sample_questions():
    return authorship.read_questioned(ROOT / "sample_data" / "questioned.csv")
