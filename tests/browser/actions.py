"""What a user does in a browser."""

import re
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import psutil
from playwright.sync_api import expect

from authorship.workspace.jobs import Job
from authorship.workspace.store import read_json
from benchmarks.browser import settle


def button(page, name):
    """The visible one. A popover's name ends in that of its icon."""
    return page.get_by_role("button", name=re.compile(rf"^{re.escape(name)}( expand_\w+)?$")).filter(
        visible=True
    )


def rest(page):
    """Wait until every run that is on its way has ended."""
    page.wait_for_timeout(250)
    settle(page)


def visit(page, address, name, **keys):
    page.goto(f"{address}/{name}?" + "&".join(f"{key}={value}" for key, value in keys.items()))
    expect(page.locator("h1")).to_have_text(name.title() or "Corpus")
    rest(page)


def open_link(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    expect(page.locator("h1")).to_have_text(name)
    rest(page)


def click(page, name):
    button(page, name).click()
    rest(page)


def click_twice(page, target):
    """200 ms apart on one spot, whatever has come to lie there by then."""
    target = button(page, target) if isinstance(target, str) else target
    target.hover()
    box = target.bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(200)
    rest(page)


def choose(page, label, option):
    box = page.get_by_role("combobox", name=label)
    box.scroll_into_view_if_needed()
    page.wait_for_timeout(100)  # Scrolling closes the list.
    box.click()
    page.get_by_role("option", name=option, exact=True).click()
    rest(page)


def paste(page, text):
    box = page.get_by_role("textbox", name="The message")
    box.fill(text)
    box.blur()


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return started.value


def headline(page):
    return page.locator(".aw-headline")


def subject(page):
    return page.locator(".aw-subject")


def in_address(page, key):
    return dict(parse_qsl(urlsplit(page.url).query)).get(key)


@contextmanager
def paused(page, workspace, task):
    """Hold the job that has just been started, which could otherwise end too soon."""
    while not (job := Job.latest(workspace, task)) or not (
        about := read_json(job.saved.folder / "process.json")
    ):
        page.wait_for_timeout(10)
    worker = psutil.Process(about["pid"])
    worker.suspend()
    try:
        yield job
    finally:
        if worker.is_running():
            worker.resume()
