import os

import pytest
from playwright.sync_api import expect

from benchmarks.browser import CHROMIUM, chromium, running_app

TIMEOUT = 120_000 if os.environ.get("CI") else 30_000
expect.set_options(timeout=TIMEOUT)


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM and not os.environ.get("CI"):
        pytest.skip("Chromium is not installed.")
    with chromium() as launched:
        yield launched


@pytest.fixture
def address(workspace_folder):
    with running_app(workspace_folder) as found:
        yield found


@pytest.fixture
def page(browser):
    """A tab that fails its test if it asks for anything outside the app. Such a request is never sent."""
    outside = []

    def refuse(route):
        outside.append(route.request.url)
        route.abort()

    tab = browser.new_page(viewport={"width": 1366, "height": 900})
    tab.set_default_timeout(TIMEOUT)
    tab.route(lambda url: not url.startswith("http://127.0.0.1:"), refuse)
    yield tab
    tab.close()
    assert outside == []
