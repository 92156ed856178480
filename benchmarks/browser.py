"""The real app in a real browser, for the browser tests and the speed benchmark."""

import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
"""The first draws no window around the page, which saves the tests some time."""
CHROMIUM = next(filter(None, map(shutil.which, _PROGRAMS)), None)


@contextmanager
def running_app(workspace: Path) -> Iterator[str]:
    """Start `authorship app` on a free port, and yield its address once it listens."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = ["app", "--no-browser", "--port", str(port), "--workspace", str(workspace)]
    server = subprocess.Popen([sys.executable, "-m", "authorship", *command], stdout=subprocess.DEVNULL)
    try:
        deadline = time.monotonic() + 120
        while not _listens(port):
            if server.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError("The app did not start.")
            time.sleep(0.02)
        yield f"http://127.0.0.1:{port}"
    finally:
        server.kill()
        server.wait()


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


def settle(page: Page) -> None:
    """Wait until the page has drawn its title and heard its components, and its script has ended."""
    page.locator("h1").first.wait_for(state="attached", timeout=120_000)
    page.locator("[data-unheard]").first.wait_for(state="detached", timeout=120_000)
    page.locator('[data-testid="stApp"][data-test-script-state="notRunning"]').wait_for(timeout=120_000)


def _listens(port: int) -> bool:
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0
