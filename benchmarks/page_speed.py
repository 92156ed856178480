"""How long the pages take in a real browser, from the click or key to the frame after the script's end."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Page

import authorship
from authorship.workspace.workspace import Workspace
from benchmarks.browser import chromium, running_app, settle
from benchmarks.sets import read_part
from pages.shared.navigation import PAGES

_STOPWATCH = """() => {
    const app = document.querySelector('[data-testid="stApp"]');
    const WAITING = '[class*="st-key-cancel-"]';
    for (const kind of ["pointerup", "keydown"])
        addEventListener(kind, () => { window.began = performance.now(); window.took = null; }, true);
    new MutationObserver(() => {
        if (app.dataset.testScriptState === "notRunning")
            requestAnimationFrame(() => setTimeout(() => {
                if (!document.querySelector(WAITING)) window.took = performance.now() - window.began;
            }));
    }).observe(app, {attributeFilter: ["data-test-script-state"]});
}"""


def page_times(folder: Path, model: Path, place: Path) -> Iterator[tuple[str, float]]:
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 900})
        start = time.perf_counter()
        with running_app(place) as address:
            page.goto(address)
            settle(page)
            yield "first page, from starting the app", time.perf_counter() - start
            workspace = Workspace(place)
            corpus = workspace.add_corpus(authorship.read(*folder.glob("train.*")), folder.name)
            workspace.add_model(authorship.load(model), folder.name, corpus=corpus)
            page.reload()
            settle(page)
            page.evaluate(_STOPWATCH)
            yield from _tour(page, read_part(folder, "test")["text"].tolist())


def _tour(page: Page, texts: list[str]) -> Iterator[tuple[str, float]]:
    def took(action: Callable[[], object]) -> float:
        action()
        page.wait_for_function("window.took", timeout=600_000, polling=200)
        page.wait_for_timeout(500)
        return float(page.evaluate("window.took")) / 1000

    def visit(name: str) -> float:
        return took(page.get_by_role("link", name=name.title(), exact=True).click)

    def slide(number: int = 0) -> float:
        slider = page.get_by_role("slider").nth(number)
        return median(took(partial(slider.press, "ArrowRight")) for _ in range(5))

    def ask(text: str) -> float:
        box = page.get_by_role("textbox", name="The message")
        box.fill(text)
        return took(partial(box.press, "Control+Enter"))

    def choose_author(number: int) -> float:
        page.get_by_role("combobox", name="How does this person write?").click()
        return took(page.get_by_role("option").nth(number).click)

    tour = [*PAGES[1:], PAGES[0]]
    for name in tour:
        yield f"first visit to {name.title()}", visit(name)
    visit("attribute")
    yield "first pasted message", ask(texts[0])
    yield "another pasted message", median(map(ask, texts[1:6]))
    yield "slider on Attribute", slide()
    visit("threshold")
    yield "slider on Threshold", slide()
    visit("authors")
    yield "another author", median(map(choose_author, (1, 2, 0)))
    took(page.get_by_role("tab", name="Signatures").click)
    took(page.get_by_text("Show the paper’s full list").click)
    yield "another k", slide()
    visit("corpus")
    rounds = [[visit(name) for name in tour] for _ in range(3)]
    for name, times in zip(tour, zip(*rounds, strict=True), strict=True):
        yield f"switch to {name.title()}", median(times)
