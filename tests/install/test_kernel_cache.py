"""Kernels in a small package of their own, imported afresh as a new process would."""

import importlib
import itertools
import sys
from types import SimpleNamespace

import pytest
from numba.core import caching

from authorship import arrays, kernel_cache
from authorship.text import ngrams

FILES = {
    "__init__": "",
    "numbers": "STEP = 1\n",
    "inner": "from authorship.arrays import kernel\nfrom toy.numbers import STEP\n"
    "@kernel\ndef step(x):\n    return x + STEP\n",
    "outer": "from authorship.arrays import kernel\nfrom toy.inner import step\n"
    "@kernel\ndef twice(x):\n    return 2 * step(x)\n",
}


@pytest.fixture
def toy(tmp_path, monkeypatch):
    (tmp_path / "toy").mkdir()
    for name, source in FILES.items():
        (tmp_path / "toy" / f"{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr("numba.config.CACHE_DIR", "")
    return tmp_path / "toy"


def run(argument=1):
    """The answer, and whether it had to be compiled."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "toy"]:
        del sys.modules[name]
    kernel_cache._source_digest.cache_clear()
    twice = importlib.import_module("toy.outer").twice
    return twice(argument), bool(twice.stats.cache_misses)


def edit(path, old, new):
    path.write_text(path.read_text().replace(old, new))


def test_each_variant_is_compiled_once_and_an_unrelated_edit_costs_nothing(toy):
    assert [run(), run(0.25)] == [(4, True), (2.5, True)]
    edit(toy / "numbers.py", "STEP = 1", "STEP = 1\nOTHER = 2")
    assert [run(), run(0.25)] == [(4, False), (2.5, False)]


@pytest.mark.parametrize(("name", "old", "new"), [("inner", "+ STEP", "+ 5 * STEP"), ("numbers", "1", "5")])
def test_a_change_in_another_file_is_seen(toy, name, old, new):
    run()
    edit(toy / f"{name}.py", old, new)
    assert [run(), run()] == [(12, True), (12, False)]


@pytest.mark.parametrize("damage", [lambda code: b"", lambda code: code[:900] + bytes(64) + code[964:]])
def test_a_damaged_cache_heals(toy, damage):
    run()
    for path in toy.rglob("*.kernel"):
        path.write_bytes(damage(path.read_bytes()))
    assert [run(), run()] == [(4, True), (4, False)]


def test_it_works_with_nowhere_to_write(toy, monkeypatch):
    def refuse(self):
        raise PermissionError

    monkeypatch.setattr(caching._CacheLocator, "ensure_cache_path", refuse)
    assert [run(), run()] == [(4, True), (4, True)]


def test_it_works_on_a_full_disk(toy, full_disk):
    assert run() == (4, True)
    assert list((toy / "__pycache__").iterdir()) == []


def test_compiling_is_announced_once_however_long_it_takes(caplog, monkeypatch):
    monkeypatch.setattr("time.monotonic", itertools.count(step=3600).__next__)
    notice, compiling = arrays._CompileNotice(), SimpleNamespace(data={"dispatcher": ngrams._find})
    for _ in range(5):
        notice.on_start(compiling)
    assert caplog.text.count("Compiling") == 1
