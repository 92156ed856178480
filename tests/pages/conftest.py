from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from authorship.workspace.workspace import Workspace
from pages.shared.navigation import path_of

collect_ignore = ["entry.py"]


@pytest.fixture
def workspace(workspace_folder):
    return Workspace(workspace_folder)


@pytest.fixture(autouse=True)
def patient_pages(monkeypatch):
    """AppTest never polls, so a page must wait for an index however long it takes."""
    monkeypatch.setattr("pages.shared.caching._PATIENCE", None)


@pytest.fixture
def open_page():
    def run(name, **address):
        app = AppTest.from_file(str(Path(__file__).with_name("entry.py")), default_timeout=120)
        app.query_params.update(address)
        app.run()
        app.switch_page(path_of(name)).run()
        assert not app.exception
        return app

    return run
