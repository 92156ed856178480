import pytest
from playwright.sync_api import expect

import authorship
from authorship.places import APP_FOLDER
from benchmarks.browser import running_app
from pages.shared.navigation import PAGES
from tests.browser.actions import (
    button,
    disclose,
    headline,
    open_link,
    paste,
    paused,
    rest,
    visit,
)

NAME = "**N** ![a](http://x.invalid/a) <i>$x$</i>"
MESSAGE = "Oh dear... ![b](http://x.invalid/b) <img src=//x.invalid/c> **$AAPL/$TSLA** R&D  Love Nanna x"


def test_upload_train_refresh_paste_and_move_the_slider(page, address, workspace, sample_questions):
    page.goto(address)
    page.locator("input[type=file]").set_input_files(APP_FOLDER / "sample_data" / "tweets.csv")
    page.get_by_role("tab", name="Overview").wait_for()
    open_link(page, "Train")
    page.get_by_role("button", name="Train on this corpus").click()
    with paused(page, workspace, "train"):
        page.get_by_role("button", name="Cancel").wait_for()
        page.reload()
        expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    page.get_by_role("button", name="Attribute a message").click()
    paste(page, sample_questions["text"][0])
    expect(headline(page)).to_have_text("nanna_quibble")

    rest(page)
    page.get_by_role("slider", name="Threshold").press("End")
    expect(headline(page)).to_have_text("Don't know")
    open_link(page, "Threshold")
    expect(page.get_by_text("A name is given at a chance of 100.0%")).to_be_visible()
    open_link(page, "Attribute")
    expect(page.get_by_role("textbox", name="The message")).to_have_value(sample_questions["text"][0])
    page.reload()
    expect(headline(page)).to_have_text("Don't know")


def test_one_click_leads_to_a_ranked_answer(page, address):
    page.goto(address)
    page.get_by_role("button", name="Try the sample").click()
    expect(headline(page)).to_have_text("nanna_quibble")
    expect(page.locator(".aw-bars")).to_contain_text("Someone else")
    expect(page.get_by_text("model-written fiction, for trying things out")).to_be_visible()


@pytest.mark.slow
def test_a_deep_link_to_a_fresh_server(new_tab, workspace_folder):
    page = new_tab()
    with running_app(workspace_folder) as address:
        for name in reversed(PAGES):
            visit(page, address, name)
            expect(page.get_by_text("Everything stays on this computer.")).to_be_visible()


def test_markup_is_shown_as_typed_and_fetches_nothing(page, address, workspace, sample_corpus):
    messages = sample_corpus.messages.replace({"author": {"nanna_quibble": NAME}})
    model = authorship.train(messages).with_rule(authorship.Rule(0, threshold=0.0))
    workspace.add_model(model, NAME)
    page.goto(f"{address}/attribute")
    paste(page, MESSAGE)
    assert headline(page).inner_text() == NAME
    assert page.locator(".aw-box-shading").text_content() == f"{MESSAGE}\n"
    disclose(page, "Evidence")
    assert page.locator(".aw-message").inner_text() == MESSAGE
    for tab, words in {"Habits": f"messages by {NAME},", "Track record": f"{NAME} comes first"}.items():
        page.get_by_role("tab", name=tab).click()
        expect(page.get_by_text(words).first).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the case report").click()
    report = download.value.path().read_text(encoding="utf-8")

    open_link(page, "Train")
    expect(page.locator(".ytick text", has_text="**N** ![a](http://")).to_be_visible()
    button(page, "Delete").click()
    expect(page.get_by_text(f"Move “{NAME}” to the bin")).to_be_visible()

    page.goto("about:blank")
    page.set_content(report)
    assert headline(page).inner_text() == NAME
    assert page.locator(".aw-message").first.inner_text() == MESSAGE
