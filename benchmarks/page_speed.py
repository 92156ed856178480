"""How long the pages take in a real browser, on first visits after a restart and afterwards.

    python -m benchmarks.page_speed DATA --sets NAME

A click is timed to the frame after the script's end. A link is timed from the request for the address, on an
app that has only just started to listen, so it includes the browser's loading of Streamlit and the app's
imports. Bin needs nothing else, which makes it the floor.
"""

import argparse
import os
import re
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median

import pandas as pd
from playwright.sync_api import BrowserContext, Page

import authorship
from authorship.profiles.known import DEFAULT_K
from authorship.workspace import cache, cache_builder
from authorship.workspace.workspace import Workspace
from benchmarks.browser import chromium, running_app, settle
from benchmarks.sets import find_sets, print_table, read_part
from pages.sections.authors.signatures import KS
from pages.shared.navigation import PAGES

Times = Iterator[tuple[str, float]]

_LINKED = ("corpus", "authors", "attribute", "threshold", "compare")
_LONGEST_BUILD = 1200
_TRACK_FROM_BOTTOM = 20
"""Pixels between a slider's track and the lower edge of its box."""

STOPWATCH = """
    window.began = 0;
    for (const kind of ["pointerup", "keydown", "input"])
        addEventListener(kind, ({isTrusted}) => {
            if (isTrusted) { window.began = performance.now(); window.took = null; }
        }, true);
    new MutationObserver(([change]) => {
        if (change.target.dataset.testScriptState === "notRunning" && document.querySelector("h1"))
            requestAnimationFrame(() => setTimeout(() => {
                if (!document.querySelector('[class*="st-key-cancel-"]'))
                    window.took = performance.now() - window.began;
            }));
    }).observe(document, {subtree: true, attributeFilter: ["data-test-script-state"]});
"""


def page_times(folder: Path, place: Path, pause: float) -> Times:
    workspace = Workspace(place)
    if not workspace.last_model:
        known = authorship.read(*folder.glob("train.*"))
        corpus = workspace.add_corpus(known, folder.name)
        workspace.add_model(authorship.train(known), folder.name, corpus=corpus)
    yield "filling the caches", fill_caches(workspace)
    in_use = cache_builder.in_use(workspace)
    plain_address = {kind: saved.id for kind, saved in in_use.items()}
    for kind, saved in in_use.items():
        size = sum(path.stat().st_size for path in (saved.folder / cache.FOLDER).iterdir())
        yield f"the {kind}'s cache, in MB", size / 1e6
    with _timed_window() as window:
        # The app opens on Corpus, so the clicks start from Bin, and Corpus has a first visit too.
        with _restarted(window, place, "bin") as page:
            yield "link to Bin", seconds(page)
            time.sleep(pause)
            yield from _tour(page, read_part(folder, "test")["text"].tolist())
        for name in _LINKED:
            workspace.remember("address", plain_address)
            with _restarted(window, place, name if name != PAGES[0] else "") as page:
                yield f"link to {name.title()}", seconds(page)


def exploring_times(folder: Path, place: Path, pause: float) -> Times:
    """The Authors page alone, which needs no model."""
    workspace = Workspace(place)
    if not workspace.last_corpus:
        workspace.add_corpus(authorship.read(*folder.glob("train.*")), folder.name)
    yield "filling the caches", fill_caches(workspace)
    with _timed_window() as window, _restarted(window, place, "authors") as page:
        yield "link to Authors", seconds(page)
        time.sleep(pause)
        yield from _exploring(page)


def fill_caches(workspace: Workspace) -> float:
    """The seconds that the app takes to build what the pages open with."""
    in_use = cache_builder.in_use(workspace)
    workspace.remember("address", {kind: saved.id for kind, saved in in_use.items()})
    with running_app(workspace.folder):
        start = time.perf_counter()
        while not all(cache_builder.is_filled(*item) for item in in_use.items()):
            if time.perf_counter() > start + _LONGEST_BUILD:
                raise SystemExit("The caches were not filled.")
            time.sleep(0.5)
        return time.perf_counter() - start


@contextmanager
def _timed_window() -> Iterator[BrowserContext]:
    with chromium() as browser:
        window = browser.new_context(viewport={"width": 1366, "height": 900})
        window.add_init_script(STOPWATCH)
        yield window


@contextmanager
def _restarted(window: BrowserContext, place: Path, path: str) -> Iterator[Page]:
    with running_app(place) as address, window.new_page() as page:
        page.goto(f"{address}/{path}")
        settle(page)
        yield page


def seconds(page: Page) -> float:
    page.wait_for_function("window.took", timeout=600_000, polling=200)
    page.wait_for_timeout(300)
    if page.get_by_test_id("stException").count():
        raise SystemExit(f"{page.url} shows a traceback.")
    return float(page.evaluate("window.took")) / 1000


def _tour(page: Page, texts: list[str]) -> Times:
    took = partial(_took, page)

    def visit(name: str) -> float:
        link = page.get_by_role("link", name=name.title(), exact=True)
        if not link.is_visible():
            page.get_by_test_id("stSidebarNavViewButton").click()
        return took(link.click)

    def slide(number: int = 0) -> float:
        slider = page.get_by_role("slider").nth(number)
        return median(took(partial(slider.press, "ArrowRight")) for _ in range(3))

    def ask(text: str) -> float:
        return took(partial(page.get_by_role("textbox", name="The message").fill, text))

    for name in PAGES:
        yield f"first visit to {name.title()}", visit(name)
    visit("attribute")
    yield "first pasted message", ask(texts[0])
    page.wait_for_url("**question=**")  # The draft is stored by a run of its own.
    settle(page)
    if not page.get_by_role("tab", name="Habits").count():
        took(page.get_by_text(re.compile("^Evidence$|hy the closest candidate comes closest")).click)
    yield "its habits", took(page.get_by_role("tab", name="Habits").click)
    took(page.get_by_role("tab", name="Words").click)
    yield "another pasted message", median(map(ask, texts[1:4]))
    yield "slider on Attribute", slide()
    visit("threshold")
    yield "slider on Threshold", slide()
    visit("authors")
    yield from _exploring(page)
    for name in PAGES:
        yield f"second visit to {name.title()}", visit(name)


def _took(page: Page, action: Callable[[], object]) -> float:
    action()
    return seconds(page)


def _exploring(page: Page) -> Times:
    took = partial(_took, page)

    def choose_author(number: int) -> float:
        page.get_by_role("combobox", name="How does this person write?").click()
        return took(page.get_by_role("option").nth(number).click)

    yield "another author", median(map(choose_author, (1, 2, 0)))
    moves = _moves_of_k(page)
    yield "moving k, the median", median(moves)
    yield "moving k, the slowest", max(moves)
    yield "first visit to Flexible patterns", took(page.get_by_role("tab", name="Flexible patterns").click)
    page.get_by_role("textbox", name="Type a pattern").fill("the ... of the")
    yield "a typed pattern", took(partial(page.keyboard.press, "Enter"))
    took(page.get_by_role("tab", name="k-signatures").click)


def _moves_of_k(page: Page) -> list[float]:
    """From the release of the slider at each k in turn. They end at the k that the page opens with."""
    track = page.get_by_test_id("stSlider").bounding_box()
    assert track
    usual, times = KS.index(DEFAULT_K), []
    for place in [*(place for place in range(len(KS)) if place != usual), usual]:
        along = 8 + (track["width"] - 16) * place / (len(KS) - 1)
        page.mouse.click(track["x"] + along, track["y"] + track["height"] - _TRACK_FROM_BOTTOM)
        times.append(seconds(page))
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sets", nargs="+")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep the workspaces here, to reuse them")
    parser.add_argument("--pause", type=float, default=2, help="seconds before the first click")
    parser.add_argument("--authors", action="store_true", help="only the Authors page, with moving k")
    chosen = parser.parse_args()
    times = exploring_times if chosen.authors else page_times
    columns: dict[str, dict[str, float]] = {}
    for folder in find_sets(chosen.folder, chosen.sets):
        with tempfile.TemporaryDirectory() as scratch:
            for what, figure in times(folder, Path(chosen.keep or scratch) / folder.name, chosen.pause):
                print(f"{folder.name}: {what}: {figure:.2f}", file=sys.stderr)
                columns.setdefault(folder.name, {})[what] = figure
    print_table(pd.DataFrame(columns).rename_axis(f"seconds on {os.cpu_count()} cores").reset_index(), 2)


if __name__ == "__main__":
    main()
