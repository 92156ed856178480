"""The game for a room takes every click and every guess."""

import pytest
from playwright.sync_api import expect

import authorship
from tests.browser.actions import button, choose, click_twice, open_link, rest, unanswered, visit


@pytest.fixture
def guess(page, address, workspace, sample_model):
    page.set_viewport_size({"width": 1366, "height": 768})
    visit(
        page, address, "demo", model=workspace.add_model(sample_model, "town", sample=True, corpus_version=1)
    )
    return page.get_by_role("combobox", name="The room's guess")


def test_a_guess_counts_without_enter_and_outlasts_another_page(page, guess):
    guess.focus()
    page.keyboard.type("nanna")
    open_link(page, "Threshold")
    open_link(page, "Demo")
    expect(guess).to_have_value("nanna_quibble")
    click_twice(page, "Ask the model")
    expect(guess).to_be_disabled()
    button(page, "Reveal the writer").press("Enter")
    expect(page.get_by_text("The room was")).to_be_visible()


def test_quick_clicks_all_count_and_the_focus_stays(page, address, guess):
    with unanswered(address):
        page.get_by_role("button", name="Next message").click(click_count=3)
        guess.select_option("nanna_quibble")
        button(page, "Ask the model").press("Enter")
    expect(page.locator(".aw-words .aw-message")).to_have_count(4)
    expect(guess).to_have_value("nanna_quibble")
    for label in ("Reveal the writer", "Next writer", "Ask the model"):
        expect(button(page, label)).to_be_focused()
        page.keyboard.press("Enter")
        rest(page)


def test_another_model_brings_its_own_authors(page, workspace, guess, sample_corpus):
    two = sample_corpus.messages[sample_corpus.messages["author"].isin(sample_corpus.authors[:2])]
    workspace.add_model(authorship.train(two, "delta"), "Two", sample=True, corpus_version=1)
    page.reload()
    choose(page, "Model", "Two")
    expect(guess.locator("option")).to_have_text(
        ["The room's guess", *sample_corpus.authors[:2], "Someone else"]
    )


def test_presenting_has_no_sidebar_and_known_messages_in_large_type(page, guess):
    known = page.locator(".aw-known-messages > div").first
    size = "one => parseFloat(getComputedStyle(one).fontSize)"
    before = known.evaluate(size)
    page.get_by_text("Present", exact=True).click()
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    assert known.evaluate(size) > 1.2 * before
    assert page.locator(".aw-known-messages").evaluate("all => all.scrollWidth <= all.clientWidth")
    page.get_by_text("Present", exact=True).click()
    expect(page.get_by_test_id("stSidebar")).to_be_visible()
