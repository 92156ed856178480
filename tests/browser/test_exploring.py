import csv
import io
import re

from playwright.sync_api import expect

from authorship import Corpus
from authorship.workspace import questions
from authorship.workspace.questions import Pairing, Side, Wanted
from authorship.workspace.sample import add_sample
from tests.browser.actions import choose, rest, visit

NAME = "![a](a.png) <b>$x$</b>"


def entries(page):
    return page.locator(".ap-entry")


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
    expect(page.get_by_text("*zebra* <i>sees</i> $A/$B mud", exact=True)).to_be_visible()
    expect(page.locator(".ap-entry i, .ap-message i, .ap-message img")).to_have_count(0)
    entries(page).filter(has_text="quokka").click()
    for step in (lambda: None, page.reload):
        step()
        expect(page.get_by_text("wet quokka jumps", exact=True).locator("mark")).to_contain_text("quokka")

    page.get_by_test_id("stPopoverButton").filter(has_text="Download").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download these messages").click()
    assert "dry quokka jumps" in download.value.path().read_text(encoding="utf-8-sig")


def test_a_portrait_opens_to_its_messages(page, address, workspace):
    visit(page, address, "authors", corpus=add_sample(workspace), section="Portrait")
    choose(page, "How does this person write?", "dazza_of_wimble · 150 messages")
    row = page.locator("details", has_text="Sometimes writes “defo”.")
    expect(row.locator("mark").first).to_be_hidden()
    row.locator("summary").click()
    expect(row.locator("mark").first).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as a page").click()
    assert "Sometimes writes “defo”." in download.value.path().read_text(encoding="utf-8")


def test_the_list_follows_k_and_the_open_signature_stays_open(page, address, workspace):
    visit(page, address, "authors", corpus=add_sample(workspace), author="nanna_quibble")
    expect(entries(page).first).to_be_visible()
    many, curve = entries(page).count(), page.get_by_role("img", name="Signatures at each k")
    assert f" {many} at 2%" in curve.get_attribute("alt")
    opened = entries(page).nth(1).inner_text()
    entries(page).nth(1).click()
    rest(page)
    page.get_by_role("slider").press("ArrowRight")
    expect(entries(page)).not_to_have_count(many)
    assert f" {entries(page).count()} at 3%" in curve.get_attribute("alt")
    assert page.locator('.ap-entry[aria-pressed="true"]').inner_text() == opened

    page.get_by_role("tab", name="Flexible patterns").click()
    page.get_by_role("textbox", name="Type a pattern").fill("the ... of")
    page.keyboard.press("Enter")
    expect(entries(page).first).to_contain_text("major_grumbold")
    expect(page.locator("mark").first).to_have_text(re.compile("^[Tt]he .+ of$"))


def test_no_table_is_cut_off_at_1280_pixels(page, address, workspace, sample_corpus, toy_tagger):
    messages = sample_corpus.messages[["author", "text", "time"]]
    long_names = messages.assign(author=messages["author"].str.ljust(32, "0"))
    corpus = workspace.add_corpus(Corpus.from_frame(long_names), "Long names")
    workspace.remember("authors-pos", {"tagger": toy_tagger})
    first, second = (Side(account=name) for name in long_names["author"].unique()[:2])
    asked = {one.kind: questions.keep(workspace, one) for one in (Pairing(first, second), Wanted(first))}
    sections = ("Two sets of messages", "Search", "Likely pairs", "Handovers", "Who writes alike")
    for name, section in [("compare", section) for section in sections] + [("authors", "Sentence structure")]:
        visit(page, address, name, corpus=corpus, section=section, **asked)
        grids = page.locator(".dvn-scroller").filter(visible=True)
        expect(grids.first).to_be_visible()
        rest(page)
        assert grids.evaluate_all("all => all.every(grid => grid.scrollWidth <= grid.clientWidth)"), section
