"""Nothing changes unasked, and no edit is lost."""

from functools import partial

import pytest
from playwright.sync_api import expect

from authorship import Corpus
from authorship.workspace import bin
from tests.browser.actions import (
    button,
    choose,
    click,
    click_row,
    disclose,
    in_address,
    insisting,
    link,
    open_link,
    paused,
    rest,
    subject,
    visit,
)


@pytest.fixture
def corpora(workspace, sample_corpus):
    """X, and Y, which is newer and so comes first in the sidebar."""
    others = sample_corpus.messages.assign(author=lambda rows: "y_" + rows["author"])
    return workspace.add_corpus(sample_corpus, "X"), workspace.add_corpus(Corpus.from_frame(others), "Y")


def add_file(page, content, only=None):
    click(page, "Load files")
    page.get_by_text("Add to this corpus").click()
    rest(page)
    if only:
        choose_authors(page, only)
    upload(page, content)


def choose_authors(page, *names):
    disclose(page, "Only some authors or dates")  # Its unfolding would close the list.

    def enter(name):  # So does scrolling to the box, which also empties it.
        page.get_by_role("combobox", name="Only these authors").fill("")
        page.keyboard.type(name)
        page.get_by_role("option").filter(has_text=name).click(timeout=2000)

    for name in names:
        insisting(page, partial(enter, name))
        rest(page)


def upload(page, content):
    page.locator("input[type=file]").set_input_files(
        {"name": "log.csv", "mimeType": "text/csv", "buffer": content.encode()}
    )
    rest(page)


def log(day, *authors):
    return "author,time,text\n" + "".join(f"{one},{day},a note from {one} on {day}\n" for one in authors)


def test_files_and_edits_add_up_in_any_order(page, address, workspace):
    def authors_of(version):
        expect(subject(page)).to_contain_text(f"v{version} of")
        rest(page)
        return workspace.corpus(in_address(page, "corpus")).authors

    first = log("2024-01-20", "ada", "bo", "cy") + log("2024-02-20", "ada", "bo", "cy").partition("\n")[2]
    visit(page, address, "")
    choose_authors(page, "ada", "bo")
    upload(page, first)
    add_file(page, first, only="cy")
    assert authors_of(2) == ["ada", "bo", "cy"]

    add_file(page, "author,time,text\ndi,2024-01-21,\n,2024-01-21,no name on this\n")
    expect(page.get_by_text("No message was found, so nothing was changed")).to_be_visible()

    add_file(page, log("03/04/2024", "bo", "di"))
    expect(page.get_by_text("comes first")).not_to_contain_text("--")
    page.get_by_role("tab", name="Edit").click()
    choose(page, "Authors to leave out", "bo")
    page.keyboard.press("Escape")
    click(page, "Exclude")
    choose(page, "The date 03/04 means", "3 April (day first)")
    click(page, "Read again")
    assert authors_of(4) == ["ada", "cy", "di"]

    page.get_by_role("spinbutton", name="Fewest messages").fill("2")
    click(page, "Apply to each author")
    assert authors_of(5) == ["ada", "cy"]
    add_file(page, log("2024-05-20", "di"))
    assert authors_of(6) == ["ada", "cy", "di"]


def test_the_sidebar_and_its_links_stay_with_the_tabs_corpus(page, address, workspace, corpora):
    x, y = corpora
    visit(page, address, "", corpus=y)
    choose(page, "Corpus", "X")
    click(page, "Delete")
    click(page, "Delete this corpus")
    click(page, "Restore")
    expect(page.get_by_role("combobox", name="Corpus")).to_have_value("X")
    page.get_by_role("tab", name="Left out").click()
    rest(page)
    expect(subject(page)).to_have_text("Corpus: X")

    workspace.remember("address", {"corpus": y})
    with page.context.expect_page() as opened:
        link(page, "Experiments").click(button="middle")
    expect(subject(opened.value)).to_have_text("Corpus: X")

    bin.delete(workspace, "corpus", [x])
    button(page, "Export").click()
    expect(page.get_by_text("The corpus “X” is in the bin.")).to_be_visible()


def test_the_suspects_outlast_a_refresh_during_training(page, address, workspace, corpora):
    visit(page, address, "train", corpus=corpora[0])
    choose(page, "Suspects", "nanna_quibble")
    page.keyboard.press("Escape")
    choose(page, "Reference population", "Y")
    button(page, "Train on this corpus").click()
    with paused(page, workspace, "train"):
        expect(button(page, "Cancel")).to_be_visible()
        page.reload()
        expect(page.get_by_test_id("stMultiSelect")).to_contain_text("nanna_quibble")
        expect(page.get_by_role("combobox", name="Reference population")).to_have_value("Y")
        click(page, "Cancel")


def test_back_returns_to_the_clicked_row_and_no_result_outlives_its_corpus(page, address, corpora):
    visit(page, address, "", corpus=corpora[0], section="Bots and feeds")
    details = page.locator(".st-key-opened-row .stHtml").first
    names = [details.inner_text()]
    for place in (1, 2):
        click_row(page, "accounts", place)
        expect(details).not_to_have_text(names[-1])
        names.append(details.inner_text())
    open_link(page, "Cases")
    page.go_back()
    expect(details).to_have_text(names[2])
    rest(page)

    page.evaluate(
        """(name) => {
            const look = () => {
                const old = [...document.querySelectorAll(".st-key-opened-row .stHtml")].some(
                    (one) => one.textContent.trim() === name &&
                        one.checkVisibility({visibilityProperty: true}));
                window.lingered ||= old && document.querySelector(".aw-subject").textContent.endsWith("Y");
                requestAnimationFrame(look);
            };
            look();
        }""",
        names[2],
    )
    choose(page, "Corpus", "Y")
    expect(details).to_contain_text("y_")
    assert not page.evaluate("window.lingered")


def test_an_experiments_settings_are_its_own_and_outlast_a_refresh(page, address, workspace, corpora):
    visit(page, address, "experiments")
    page.get_by_role("radio", name="As in the paper").click()
    page.get_by_text("Expert settings").click()
    rest(page)
    seed = page.get_by_role("spinbutton", name="Seed")
    seed.fill("7")
    seed.press("Enter")
    expect(page.get_by_text("Not as usual.")).to_contain_text(": 7.")
    page.reload()
    expect(page.get_by_role("radio", name="As in the paper")).to_be_checked()
    expect(page.get_by_text("Not as usual.")).to_contain_text(": 7.")
    choose(page, "What do you want to find out?", "Accuracy by number of authors")
    page.get_by_text("Expert settings").click()
    expect(seed).to_have_value("0")


def test_on_a_phone_the_sidebar_makes_way(page, address, corpora):
    page.set_viewport_size({"width": 390, "height": 800})
    visit(page, address, "")
    sidebar = page.get_by_test_id("stSidebar")
    for act in (lambda: open_link(page, "Experiments"), lambda: choose(page, "Corpus", "X")):
        page.get_by_test_id("stExpandSidebarButton").click()
        act()
        expect(sidebar).to_have_attribute("data-collapsed", "true")
