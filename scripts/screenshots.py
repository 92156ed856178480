"""Take the manual's pictures, by working through docs/worked-case.md: `python -m scripts.screenshots`."""

import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import Locator, Page

from authorship.workspace.sample import sample_questions
from benchmarks.browser import chromium, running_app, settle

DOCS = Path(__file__).parents[1] / "docs"
SUSPECTS = ("hal_brackwater", "major_grumbold", "rowan_mudlark")
WRITER = "rowan_mudlark"
_MARGIN = 12
_NO_TOASTS = '[data-testid="stToastContainer"] { display: none }'


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, running_app(Path(folder)) as address, chromium() as browser:
        page = browser.new_page(viewport={"width": 1240, "height": 1300})
        page.set_default_timeout(180_000)
        page.goto(address)
        first_minute(page)
        corpus(page)
        train(page)
        ask(page)
        report(page, Path(folder) / "report.html")


def first_minute(page: Page) -> None:
    press(page, "Try the sample")
    page.locator(".aw-message").wait_for()
    take(page, "attribute", page.get_by_text("One message", exact=True), page.locator(".aw-message"))


def corpus(page: Page) -> None:
    page.get_by_role("link", name="Corpus", exact=True).click()
    take(page, "case-corpus", page.locator("h1"), page.get_by_text("follow templates"))


def train(page: Page) -> None:
    press(page, "Train a model")
    for name in SUSPECTS:
        rest(page)
        page.get_by_role("combobox", name="Suspects").fill(name)
        page.get_by_role("option", name=name, exact=True).click()
    page.keyboard.press("Escape")
    page.locator("h1").click()
    press(page, "Train on this corpus")
    page.get_by_text("3 suspects and").wait_for()
    take(
        page, "case-train", page.get_by_text("Suspects", exact=True), page.get_by_text("Among these suspects")
    )
    press(page, "Attribute a message")


def ask(page: Page) -> None:
    page.get_by_text("Several by one writer").click()
    texts = [row["text"] for row in sample_questions() if row["author"] == WRITER]
    page.get_by_role("textbox", name="The messages").fill("\n".join(texts))
    press(page, "Who wrote this?")
    messages = page.locator(".aw-message")
    messages.nth(len(texts) - 1).wait_for()
    take(page, "case-answer", page.get_by_text("Several by one writer"), page.locator(".aw-note").last)
    take(page, "case-evidence", page.get_by_role("tab", name="Words"), messages.last)


def report(page: Page, path: Path) -> None:
    press(page, "Save as a case")
    page.get_by_role("textbox", name="Name of the case").fill("The eel plaque posts")
    page.get_by_role("textbox", name="Reference").fill("DEMO-1")
    press(page, "Save the case")
    page.get_by_text("Case: The eel plaque posts").wait_for()
    with page.expect_download() as started:
        press(page, "Download the case report")
    started.value.save_as(path)
    page.goto(path.as_uri())
    _save(page, "case-report", page.locator("body"), page.locator("h1"), page.locator(".aw-note").nth(1))


def press(page: Page, name: str) -> None:
    rest(page)
    page.get_by_role("button", name=name).click()


def rest(page: Page) -> None:
    page.wait_for_timeout(700)
    settle(page)


def take(page: Page, name: str, top: Locator, bottom: Locator) -> None:
    page.mouse.move(0, 0)
    rest(page)
    _save(page, name, page.locator(".st-key-heading"), top, bottom)


def _save(page: Page, name: str, width: Locator, top: Locator, bottom: Locator) -> None:
    bottom.wait_for()
    across, first, last = width.bounding_box(), top.bounding_box(), bottom.bounding_box()
    assert across and first and last
    path = DOCS / f"{name}.png"
    page.screenshot(
        path=path,
        style=_NO_TOASTS,
        clip={
            "x": across["x"] - _MARGIN,
            "y": first["y"] - _MARGIN,
            "width": across["width"] + 2 * _MARGIN,
            "height": last["y"] + last["height"] - first["y"] + 2 * _MARGIN,
        },
    )
    Image.open(path).convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE).save(path, optimize=True)


if __name__ == "__main__":
    main()
