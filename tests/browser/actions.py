"""What a user does in a browser."""

import os
import re
import time
from contextlib import contextmanager, suppress
from urllib.parse import parse_qsl, urlsplit
from weakref import WeakKeyDictionary

import psutil
from playwright.sync_api import TimeoutError as Overdue
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from authorship.workspace.jobs import Job
from authorship.workspace.store import read_json
from benchmarks.browser import settle

PATIENCE = 120 if os.environ.get("CI") else 30
"""Seconds after which a state that has not come fails the test. No test that passes waits for them."""

_RUNS = WeakKeyDictionary()

NOTE_CLICKS = """addEventListener("click", ({ target, clientX, clientY, timeStamp }) => {
    window.lastClick = { label: target.closest?.("button")?.innerText, clientX, clientY, timeStamp };
}, true)"""
_PENDING = """[data-unheard], [data-testid=stSkeleton], [data-testid=stBidiComponentRegular]:empty,
    .aw-component:not([data-ready])"""
"""An edit that has not been answered, or a control whose code the browser is still fetching."""
_NO_DOUBLE_CLICK = """(button) => {
    const last = window.lastClick, area = button.getBoundingClientRect();
    if (!last || performance.now() - last.timeStamp > 600) return true;
    const across = last.clientX >= area.left && last.clientX <= area.right;
    const down = last.clientY >= area.top && last.clientY <= area.bottom;
    return last.label !== button.innerText && !(across && down);
}"""


def follow_runs(page):
    """Note, from the socket's messages, whether a run has been asked for or is under way."""

    def sent(frame):
        message = BackMsg.FromString(frame)
        if message.HasField("rerun_script") and not message.rerun_script.is_auto_rerun:
            _RUNS[page] = "asked"

    def received(frame):
        message = ForwardMsg.FromString(frame)
        if message.HasField("new_session") and _RUNS[page] == "asked":
            _RUNS[page] = "begun"
        elif message.HasField("script_finished") and _RUNS[page] == "begun":
            _RUNS[page] = (
                "begun" if message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN else "over"
            )

    def listen(socket):
        socket.on("framesent", sent)
        socket.on("framereceived", received)

    _RUNS[page] = "over"
    page.on("websocket", listen)


def until(page, condition):
    """Wait for a state that Playwright cannot see, such as the workspace's. Gives what `condition` gave."""
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, "The state never came."
        page.wait_for_timeout(20)
    return found


def insisting(page, attempt):
    """For what a scroll or a redraw can undo, such as an open list: try until Playwright does not give up."""

    def succeeds():
        with suppress(Overdue):
            attempt()
            return True

    until(page, succeeds)


def button(page, name):
    """The visible one. A popover's name ends in that of its icon."""
    return page.get_by_role("button", name=re.compile(rf"^{re.escape(name)}( expand_\w+)?$")).filter(
        visible=True
    )


def rest(page):
    """Wait until every run that is on its way has ended, and has been drawn."""
    frame = "new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)))"

    def is_over():
        page.evaluate(frame)
        return _RUNS[page] == "over" and not page.locator(_PENDING).count()

    until(page, is_over)
    settle(page)
    page.evaluate(frame)


def visit(page, address, name, **keys):
    page.goto(f"{address}/{name}?" + "&".join(f"{key}={value}" for key, value in keys.items()))
    expect(page.locator("h1")).to_have_text(name.title() or "Corpus")
    rest(page)


def link(page, name):
    """In the sidebar, where some are listed only on request."""
    found = page.get_by_role("link", name=name, exact=True)
    expect(page.get_by_test_id("stSidebarNavViewButton")).to_be_visible()
    if not found.count():
        page.get_by_test_id("stSidebarNavViewButton").click()
    return found


def open_link(page, name):
    link(page, name).click()
    expect(page.locator("h1")).to_have_text(name)
    rest(page)


def disclose(page, label):
    """Open an expander, unless it is open."""
    summary = page.locator("summary", has_text=label)
    if not summary.evaluate("summary => summary.parentElement.open"):
        summary.click()
    rest(page)
    until(page, lambda: summary.evaluate("one => !one.parentElement.getAnimations().length"))


def click(page, name):
    """By itself: the app takes a click that follows another on the same spot or label for a double click."""
    until(page, lambda: button(page, name).evaluate(_NO_DOUBLE_CLICK))
    button(page, name).click()
    rest(page)


def click_twice(page, target):
    """On one spot, whatever has come to lie there by then. The clicks are stamped 200 ms apart."""
    target = button(page, target) if isinstance(target, str) else target
    until(page, lambda: target.evaluate(_NO_DOUBLE_CLICK))
    # A control that is still loading would move the target.
    expect(page.locator("[data-testid*=Skeleton]")).to_have_count(0)
    target.hover()
    box, mouse, began = target.bounding_box(), page.context.new_cdp_session(page), time.time()
    spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2, "button": "left"}
    for count in (1, 2):
        for kind in ("mousePressed", "mouseReleased"):
            stamp = {"clickCount": count, "timestamp": began + 0.2 * (count - 1)}
            mouse.send("Input.dispatchMouseEvent", {"type": kind, **spot, **stamp})
        rest(page)


def rows_of(page, table):
    return page.locator(f'[class*="st-key-pick-{table}-"] .dvn-scroller')


def row_spot(place):
    """A table is a canvas, so a row is clicked by its place."""
    return {"x": 100, "y": 35 * place + 52}


def click_row(page, table, place):
    rows_of(page, table).click(position=row_spot(place))
    rest(page)


def choose(page, label, option):
    box = page.get_by_role("combobox", name=label)
    if label == "Target precision" and page.locator("h1").inner_text() == "Attribute":
        disclose(page, "More settings")

    def attempt():  # Scrolling closes the list.
        if box.get_attribute("aria-expanded") != "true":
            box.click()
        page.get_by_role("option", name=option, exact=True).click(timeout=2000)

    insisting(page, attempt)
    rest(page)


def paste(page, text):
    box = page.get_by_role("textbox", name="The message")
    box.fill(text)
    box.blur()


def shaded(page):
    """The words in the box that are shaded."""
    return page.locator(".aw-box-shading mark")


def download(page, name):
    target = page.get_by_role("button", name=name)
    until(page, lambda: target.evaluate(_NO_DOUBLE_CLICK))
    with page.expect_download() as started:
        target.click()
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
    job = until(page, lambda: Job.latest(workspace, task))
    about = until(page, lambda: read_json(job.saved.folder / "process.json"))
    worker = psutil.Process(about["pid"])
    worker.suspend()
    try:
        yield job
    finally:
        if worker.is_running():
            worker.resume()


@contextmanager
def unanswered(address):
    """Hold the app at this address, as a busy computer would."""
    port = str(urlsplit(address).port)
    [server] = [child for child in psutil.Process().children() if port in child.cmdline()]
    server.suspend()
    try:
        yield
    finally:
        server.resume()
