"""The answer follows the typing, and nothing that is typed is lost."""

import pytest
from playwright.sync_api import expect

from authorship.workspace import questions
from authorship.workspace.questions import Question
from authorship.workspace.sample import OPENING
from benchmarks.browser import settle
from tests.browser.actions import (
    click,
    headline,
    in_address,
    open_link,
    rest,
    shaded,
    unanswered,
    until,
    visit,
)

TYPED = ("Ever so windy at the bus stop dear... <b>my hat</b> has gone on ahead!! " * 3)[:200]


@pytest.fixture
def box(page, address, workspace, sample_model):
    page.set_viewport_size({"width": 1366, "height": 768})
    visit(page, address, "attribute", model=workspace.add_model(sample_model, "town"))
    return page.get_by_role("textbox", name="The message")


def stored(page, workspace):
    id = in_address(page, "question")
    return questions.read(workspace, Question, id).one if id else None


def test_quick_typing_arrives_whole_and_is_stored_once_it_is_over(page, workspace, box):
    box.press_sequentially(TYPED[:140])
    box.press_sequentially(TYPED[140:], delay=55)  # Answers now come back between the keys.
    until(page, lambda: stored(page, workspace) == TYPED)
    expect(box).to_have_value(TYPED)
    expect(box).to_be_focused()
    assert len(workspace.questions.all()) <= 3


def test_a_refresh_while_typing_loses_no_key(page, address, workspace, box):
    for words in ("Ever so windy", " at the bus stop"):
        box.press("End")
        with unanswered(address):
            box.press_sequentially(words)
        page.reload()
        expect(headline(page)).to_be_visible()
    expect(box).to_have_value("Ever so windy at the bus stop")
    until(page, lambda: stored(page, workspace) == "Ever so windy at the bus stop")
    assert page.evaluate("sessionStorage.length") == 0


def test_deleting_a_habit_moves_the_answer_but_not_the_cursor(page, workspace, box):
    box.fill(OPENING)
    expect(headline(page)).to_have_text("nanna_quibble")
    for shown in (box, headline(page), *map(page.locator, (".aw-bars", ".stSlider >> nth=0"))):
        expect(shown).to_be_in_viewport(ratio=0.99)
    end = OPENING.index(" my hat")
    box.evaluate("(box, end) => box.setSelectionRange(end, end)", end)
    before = page.locator(".aw-bars").inner_text()
    for _ in " dear...":
        box.press("Backspace", delay=80)
    until(page, lambda: stored(page, workspace) == OPENING.replace(" dear...", ""))
    rest(page)
    assert page.locator(".aw-bars").inner_text() != before
    assert box.evaluate("box => box.selectionStart") == end - len(" dear...")


def test_text_that_is_given_as_the_page_loads_is_answered(new_tab, address, workspace, sample_model):
    """The browser fetches the code for components last. No box may take text before it has come."""
    page, held = new_tab(), []
    page.route("**/BidiComponent.*.js", lambda route: held.append(route))
    page.goto(f"{address}/attribute?model={workspace.add_model(sample_model, 'town')}")
    settle(page)
    box = page.get_by_role("textbox", name="The message")
    until(page, lambda: held)
    assert not box.count()
    held[0].continue_()
    box.fill(OPENING)
    expect(headline(page)).to_be_visible()


def test_a_late_answer_takes_back_no_key(page, address, box):
    box.fill(OPENING)
    with unanswered(address):
        box.press_sequentially(" again", delay=80)
    box.press_sequentially(" and again", delay=80)
    rest(page)
    expect(box).to_have_value(f"{OPENING} again and again")


def test_a_draft_survives_a_change_of_page(page, box):
    box.press_sequentially("off to the shop")
    open_link(page, "Threshold")
    assert in_address(page, "question")
    open_link(page, "Attribute")
    expect(box).to_have_value("off to the shop")


def test_the_shading_lies_under_the_words_at_the_cursor(page, box):
    box.fill(f"{OPENING}. " * 14)
    box.press_sequentially("Oh dear...")
    rest(page)
    expect(shaded(page).last).to_be_in_viewport()
    layout = "one => [one.scrollTop, one.scrollHeight, one.clientWidth]"
    assert page.locator(".aw-box-shading").evaluate(layout) == box.evaluate(layout)
    assert box.evaluate("box => box.scrollTop") > 0


def test_on_a_phone_the_answer_stays_above_the_keyboard(page, box):
    page.set_viewport_size({"width": 390, "height": 420})
    box.fill(OPENING)
    expect(page.locator(".aw-box-answer")).to_contain_text("nanna_quibble")
    expect(page.locator(".aw-box-answer")).to_be_in_viewport(ratio=0.99)


def test_messages_keep_their_line_breaks_unless_each_line_is_one(page, box):
    page.get_by_role("radio", name="Several by one writer").click()
    several = page.get_by_role("textbox", name="The messages")
    several.fill(pasted := "Oh dear...\nthe bus again\n\nOff to bed now dears\nLove Nanna x")
    expect(page.get_by_text("2 messages, as numbered")).to_be_visible()
    page.reload()
    expect(several).to_have_value(pasted)
    click(page, "No, each line is one: 4 messages")
    expect(page.locator(".aw-box-shading [data-number]")).to_have_count(4)
    expect(several).to_have_value(pasted.replace("\n\n", "\n"))
