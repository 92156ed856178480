import os
import re
import shutil

import pytest
from playwright.sync_api import expect

from authorship.progress import silent
from authorship.workspace import tasks
from authorship.workspace.jobs import Job
from authorship.workspace.workspace import Workspace
from benchmarks.browser import CHROMIUM, chromium, running_app
from tests.browser.actions import NOTE_CLICKS, PATIENCE, follow_runs

TIMEOUT = 1000 * PATIENCE
expect.set_options(timeout=TIMEOUT)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed.")
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One app for most tests, since each start takes seconds."""
    folder = tmp_path_factory.mktemp("app") / "workspace"
    with running_app(folder) as found:
        yield found, folder


@pytest.fixture
def workspace(server):
    """That app's workspace, empty."""
    workspace = Workspace(server[1])
    yield workspace
    for saved in workspace.jobs.all():
        Job(workspace, saved).cancel()
    shutil.rmtree(workspace.folder, ignore_errors=True)


@pytest.fixture
def address(server, workspace):
    return server[0]


@pytest.fixture
def new_tab(browser):
    """Tabs that fail their test if they show a traceback, or ask for anything outside the app.

    Such a request is never sent.
    """
    faults = []

    def refuse(route):
        faults.append(route.request.url)
        route.abort()

    window = browser.new_context(viewport={"width": 1280, "height": 800})
    window.set_default_timeout(TIMEOUT)
    window.route(re.compile(r"^(?!http://127\.0\.0\.1:)"), refuse)
    window.expose_function("reportFault", lambda words: faults.append(words))
    window.add_init_script("""new MutationObserver(() => {
        const shown = document.querySelector('[data-testid="stException"]');
        if (shown) reportFault(shown.innerText);
    }).observe(document, {childList: true, subtree: true})""")
    window.add_init_script(NOTE_CLICKS)
    window.on("page", follow_runs)
    yield window.new_page
    window.close()
    assert faults == []


@pytest.fixture
def page(address, new_tab):
    return new_tab()


@pytest.fixture
def keep_result(workspace):
    def keep(corpus):
        settings = {"methods": ["naive-bayes"], "sizes": [10], "folds": 2}
        return tasks.experiment(workspace, silent, corpus=corpus, name="accuracy-by-size", settings=settings)

    return keep


def pytest_itemcollected(item):
    """A browser takes seconds for each test, so `make test` has only the main job."""
    if item.path.name != "test_main_job.py":
        item.add_marker(pytest.mark.slow)
