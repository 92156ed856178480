import csv
import io

from playwright.sync_api import expect

from authorship.workspace.sample import add_sample
from benchmarks.browser import settle
from tests.browser.actions import choose, rest, visit

NAME = "![a](a.png) <b>$x$</b>"


def corpus_file():
    rows = [(NAME, f"*zebra* <i>sees</i> $A/$B {word}") for word in ("mud", "fog", "sun", "ice")]
    rows += [(NAME, f"{word} quokka jumps") for word in ("wet", "dry")]
    rows += [("bo", f"nothing but {word} here") for word in ("mud", "fog", "sun", "ice", "wet", "dry")]
    text = io.StringIO()
    csv.writer(text).writerows([("author", "text"), *rows])
    return {"name": "**mine**.csv", "mimeType": "text/csv", "buffer": text.getvalue().encode()}


def test_a_click_on_a_signature_lists_its_messages_as_typed(page, address):
    page.goto(address)
    page.locator("input[type=file]").set_input_files(corpus_file())
    expect(page.get_by_text(f"usable texts by {NAME}")).to_be_visible()
    page.get_by_role("button", name="See how they write").click()
    choose(page, "How does this person write?", f"{NAME} · 6 messages")
    page.get_by_role("tab", name="Signatures").click()
    page.get_by_text("Show the paper’s full list").click()
    expect(page.get_by_text("*zebra* <i>sees</i> $A/$B mud", exact=True)).to_be_visible()
    settle(page)

    # The table is a canvas, so a row is clicked by its place. The rarest habit comes last.
    grid = page.get_by_test_id("stDataFrame").locator(".dvn-scroller")
    expect(page.get_by_role("gridcell", name="quokka", include_hidden=True).first).to_be_attached()
    settle(page)
    grid.click(position={"x": 40, "y": grid.bounding_box()["height"] - 17})
    expect(page.get_by_text("wet quokka jumps", exact=True).locator("mark")).to_contain_text("quokka")

    with page.expect_download() as download:
        page.get_by_role("button", name="Download these messages").click()
    assert "dry quokka jumps" in download.value.path().read_text(encoding="utf-8-sig")


def test_a_portrait_opens_to_its_messages_and_nothing_is_cut_off_at_1024_pixels(page, address, workspace):
    add_sample(workspace)
    page.set_viewport_size({"width": 1024, "height": 768})
    visit(page, address, "authors")
    choose(page, "How does this person write?", "dazza_of_wimble · 150 messages")
    row = page.locator("details", has_text="Sometimes writes “defo”.")
    expect(row.locator("mark").first).to_be_hidden()
    row.locator("summary").click()
    expect(row.locator("mark").first).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as a page").click()
    assert "Sometimes writes “defo”." in download.value.path().read_text(encoding="utf-8")

    def fits():
        grid = page.get_by_test_id("stDataFrame").locator(".dvn-scroller").filter(visible=True)
        expect(grid).to_be_visible()
        rest(page)
        return grid.evaluate("grid => grid.scrollWidth <= grid.clientWidth")

    page.get_by_role("tab", name="Signatures").click()
    page.get_by_text("Show the paper’s full list").click()
    assert fits()
    page.get_by_role("tab", name="Frames").click()
    expect(page.get_by_text("A frame, or flexible pattern")).to_be_visible()
    assert fits()
    page.get_by_role("tab", name="Search a phrase").click()
    page.get_by_role("textbox").fill("the")
    page.keyboard.press("Enter")
    assert fits()
