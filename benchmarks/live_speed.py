"""How long a room waits, in a real browser.

    python -m benchmarks.live_speed typing SET_FOLDER
    python -m benchmarks.live_speed sample

`typing` trains on the set, types test messages word by word, and times each from its last key to the frame
with the new ranking. `sample` times "Try real messages" to its first answer, in an empty workspace with the
kernels compiled, as `make` leaves them.
"""

import argparse
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import Page

import authorship
from authorship.workspace import cache_builder
from authorship.workspace.workspace import Workspace
from benchmarks.browser import chromium, running_app, settle
from benchmarks.sets import read_part

_MESSAGES, _WORDS = 4, 8

_STOPWATCH = """() => {
    const ranking = () => document.querySelector(".aw-ranking")?.innerHTML;
    // A word may leave the ranking as it was. Then the end of the run counts.
    const isOver = () => !document.querySelector('[data-unheard], [data-test-script-state="running"]');
    let began, before;
    addEventListener("input", () => { began = performance.now(); before = ranking(); window.took = null; });
    new MutationObserver(() => {
        if (!began || (ranking() === before && !isOver())) return;
        const start = began;
        began = null;
        requestAnimationFrame(() => setTimeout(() => { window.took = performance.now() - start; }));
    }).observe(document, {subtree: true, childList: true, attributes: true});
}"""


def typing(folder: Path, place: Path) -> str:
    workspace = Workspace(place)
    workspace.add_model(authorship.train(read_part(folder, "train")), folder.name)
    texts = read_part(folder, "test")["text"]
    texts = texts[texts.str.count(" ") > 2 * _WORDS].sample(_MESSAGES, random_state=0)
    with running_app(place) as address, chromium() as browser:
        while not all(cache_builder.is_filled(*item) for item in cache_builder.in_use(workspace).items()):
            time.sleep(0.5)
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.goto(f"{address}/attribute")
        settle(page)
        page.evaluate(_STOPWATCH)
        seconds = [taken for text in texts for taken in _word_by_word(page, text.split())]
    median, most = np.percentile(seconds, [50, 90])
    return f"from a pause to the new ranking: median {median:.2f} s, 9 in 10 within {most:.2f} s"


def _word_by_word(page: Page, words: list[str]) -> list[float]:
    box, seconds = page.get_by_role("textbox", name="The message"), []
    box.fill(" ".join(words[:_WORDS]))
    page.wait_for_function("window.took", timeout=120_000)
    for word in words[_WORDS : 2 * _WORDS]:
        page.wait_for_timeout(500)
        page.keyboard.insert_text(f" {word}")
        page.wait_for_function("window.took")
        seconds.append(page.evaluate("window.took") / 1000)
    return seconds


def first_answer(place: Path) -> str:
    with running_app(place) as address, chromium() as browser:
        page = browser.new_page()
        page.goto(address)
        settle(page)
        page.get_by_role("button", name="Try real messages").first.click()
        start = time.perf_counter()
        page.locator(".aw-ranking").wait_for(timeout=300_000)
        return f"from the click to the first answer: {time.perf_counter() - start:.1f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parts = parser.add_subparsers(dest="part", required=True)
    parts.add_parser("typing").add_argument("folder", type=Path)
    parts.add_parser("sample")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        place = Path(scratch) / "workspace"
        print(typing(chosen.folder, place) if chosen.part == "typing" else first_answer(place))


if __name__ == "__main__":
    main()
