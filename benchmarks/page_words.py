"""How much each page puts before a reader: its words and controls, before anything is opened.

    python -m benchmarks.page_words SET_FOLDER [--pictures FOLDER]

It trains on the set, and asks on Attribute about the set's first test message that gets the right name. The
whole page counts, also below the fold, but not the sidebar, the cells of a grid or a chart's numbers.
"""

import argparse
import tempfile
from pathlib import Path

from playwright.sync_api import Page

import authorship
from authorship.workspace import questions
from authorship.workspace.workspace import Workspace
from benchmarks.browser import chromium, running_app, settle
from benchmarks.sets import read_part
from pages.shared.navigation import PAGES

_COUNT = """() => {
    const main = document.querySelector('[data-testid="stMainBlockContainer"]');
    const shown = (element) => element.checkVisibility({visibilityProperty: true}) &&
        !element.closest('canvas, style, [aria-hidden="true"], [data-testid="stIconMaterial"], .modebar');
    const texts = document.createTreeWalker(main, NodeFilter.SHOW_TEXT);
    let words = 0;
    while (texts.nextNode())
        if (shown(texts.currentNode.parentElement) && !texts.currentNode.parentElement.closest("textarea"))
            words += texts.currentNode.data.split(/\\s+/).filter((word) => /\\p{L}/u.test(word)).length;
    const controls = [...main.querySelectorAll('button, input, textarea, select, summary, [role="tab"]')]
        .filter((one) => shown(one) && !one.closest('[data-testid="stElementToolbar"], .stSelectbox button'));
    return [words, controls.length];
}"""
_SCREENS = {"laptop": (1366, 768), "phone": (390, 800)}


def fill(workspace: Workspace, folder: Path) -> str:
    """Gives the address's query."""
    known, test = authorship.Corpus.from_frame(read_part(folder, "train")), read_part(folder, "test")[:200]
    corpus, model = workspace.add_corpus(known, folder.name), authorship.train(known)
    named = test["text"][model.attribute(test["text"])["answer"] == test["author"]]
    question = questions.keep(workspace, questions.Question(one=named.iloc[0]))
    id = workspace.add_model(model, folder.name, corpus=corpus)
    return f"corpus={corpus}&model={id}&question={question}"


def count(page: Page, address: str) -> list[int]:
    """Once the figures have stopped changing, since charts and indexes come late."""
    page.goto(address)
    before: list[int] = []
    while True:
        settle(page)
        page.wait_for_timeout(2000)
        now: list[int] = page.evaluate(_COUNT)
        if now == before and not page.get_by_role("button", name="Cancel").count():
            return now
        before = now


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--pictures", type=Path, help="also save each page as a laptop and a phone show it")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        query = fill(Workspace(Path(scratch)), chosen.folder)
        with running_app(Path(scratch)) as address, chromium() as browser:
            print("| Page | Words | Controls |\n|---|---|---|")
            for name in PAGES:
                for screen, (width, height) in _SCREENS.items():
                    if screen == "phone" and not chosen.pictures:
                        continue
                    page = browser.new_page(viewport={"width": width, "height": height})
                    words, controls = count(page, f"{address}/{'' if name == PAGES[0] else name}?{query}")
                    if screen == "laptop":
                        print(f"| {name.title()} | {words} | {controls} |", flush=True)
                    if chosen.pictures:
                        page.screenshot(path=chosen.pictures / f"{name}-{screen}.png")
                    page.close()


if __name__ == "__main__":
    main()
