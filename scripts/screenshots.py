"""Take the manual's pictures, for the worked case and the guide: `python -m scripts.screenshots`."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import FloatRect, Locator, Page

from authorship.workspace.sample import OPENING, sample_questions
from benchmarks.browser import chromium, running_app, settle

DOCS = Path(__file__).parents[1] / "docs"
SUSPECTS = ("hal_brackwater", "major_grumbold", "rowan_mudlark")
WRITER = "rowan_mudlark"
_MARGIN = 12
_NO_TOASTS = '[data-testid="stToastContainer"] { display: none }'
_NO_DOWNLOADS = ".stDownloadButton { visibility: hidden }"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, running_app(Path(folder)) as address, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 1300})
        page.set_default_timeout(180_000)
        page.goto(address)
        first_minute(page)
        guide(page)
        corpus(page)
        train(page)
        ask(page)
        report(page, Path(folder) / "report.html")
        page.goto(address)
        pairs(page)


def first_minute(page: Page) -> None:
    """The README's animation: a message is typed, and then its habits are taken out."""
    press(page, "Try the sample")
    page.locator(".aw-ranking").wait_for()
    box, words = page.get_by_role("textbox", name="The message"), OPENING.split()
    area = _area(page.locator(".st-key-heading"), box, page.get_by_text("A name needs the dashed line"))
    typed = [" ".join(words[:count]) for count in range(3, len(words) + 1)]
    plainer = [OPENING.replace("...", ","), OPENING.replace(" dear...", ",")]
    plainer.append(plainer[-1].replace("Ever so", "Very"))
    frames = []
    for text in (OPENING, *plainer, *typed[:-1]):
        box.fill(text)
        rest(page)
        frames.append(_picture(page, area, _NO_DOWNLOADS))
    milliseconds = [2500, 1500, 1500, 2500] + [450] * len(typed[:-1])
    frames[0].save(
        DOCS / "typing.gif", save_all=True, append_images=frames[1:], duration=milliseconds, loop=0
    )


def guide(page: Page) -> None:
    page.get_by_role("link", name="Authors", exact=True).click()
    take(page, "guide-signatures", page.locator("h1"), page.get_by_role("button", name="Download").first)
    page.get_by_role("link", name="Threshold", exact=True).click()
    take(page, "guide-threshold", page.locator("h1"), page.get_by_text("Click or drag on either picture"))


def pairs(page: Page) -> None:
    """It changes the corpus, and so comes last."""
    page.get_by_role("link", name="Compare", exact=True).click()
    page.get_by_role("tab", name="Likely pairs").click()
    press(page, "Add a second account and a handover")
    take(page, "guide-pairs", page.locator("h1"), page.get_by_text("Among many pairs"))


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
    page.get_by_text(f"{len(texts)} messages, as numbered").wait_for()
    page.locator("h1").click()
    evidence = page.locator("summary", has_text="Evidence")
    take(page, "case-answer", page.get_by_text("Several by one writer"), evidence)
    evidence.click()
    page.get_by_role("tab", name="Habits").click()
    take(page, "case-evidence", page.get_by_role("tab", name="Habits"), page.locator(".aw-habit").first)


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
    _save(page, "case-report", page.locator("body"), page.locator("h1"), page.locator(".aw-ranking"))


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
    _picture(page, _area(width, top, bottom)).save(DOCS / f"{name}.png", optimize=True)


def _area(width: Locator, top: Locator, bottom: Locator) -> FloatRect:
    bottom.wait_for()
    across, first, last = width.bounding_box(), top.bounding_box(), bottom.bounding_box()
    assert across and first and last
    return {
        "x": across["x"] - _MARGIN,
        "y": first["y"] - _MARGIN,
        "width": across["width"] + 2 * _MARGIN,
        "height": last["y"] + last["height"] - first["y"] + 2 * _MARGIN,
    }


def _picture(page: Page, area: FloatRect, style: str = "") -> Image.Image:
    shot = Image.open(io.BytesIO(page.screenshot(style=_NO_TOASTS + style, clip=area)))
    return shot.convert("RGB").quantize(method=Image.Quantize.MAXCOVERAGE)


if __name__ == "__main__":
    main()
