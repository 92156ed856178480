import psutil
import pytest
from playwright.sync_api import expect

import authorship
from authorship.places import APP_FOLDER
from authorship.workspace.jobs import Job
from authorship.workspace.shelf import read_json
from authorship.workspace.workspace import Workspace
from benchmarks.browser import settle
from pages.shared.navigation import PAGES

NAME = "**N** ![a](http://x.invalid/a) <i>$x$</i>"
MESSAGE = "Oh dear... ![b](http://x.invalid/b) <img src=//x.invalid/c> **$AAPL/$TSLA** &amp;  Love Nanna x"


def headline(page):
    return page.locator(".aw-headline")


def open_link(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    expect(page.locator("h1")).to_have_text(name)
    settle(page)


def paste(page, text):
    page.get_by_role("textbox", name="The message").fill(text)
    page.get_by_role("button", name="Who wrote this?").click()


def test_upload_train_refresh_paste_and_move_the_slider(page, address, workspace_folder, sample_questions):
    page.goto(address)
    page.locator("input[type=file]").set_input_files(APP_FOLDER / "sample_data" / "tweets.csv")
    page.get_by_role("tab", name="Overview").wait_for()
    open_link(page, "Train")
    page.get_by_role("button", name="Train on this corpus").click()
    page.get_by_role("button", name="Cancel").wait_for()
    # Paused, or the job could end before the refresh does.
    job = Job.latest(Workspace(workspace_folder), "train")
    worker = psutil.Process(read_json(job.saved.folder / "process.json")["pid"])
    worker.suspend()
    try:
        page.reload()
        expect(page.get_by_role("button", name="Cancel")).to_be_visible()
    finally:
        worker.resume()
    page.get_by_role("button", name="Attribute a message").click()
    paste(page, sample_questions["text"][0])
    expect(headline(page)).to_have_text("nanna_quibble")

    settle(page)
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


@pytest.mark.parametrize("name", PAGES)
def test_a_deep_link_to_a_fresh_server(page, address, name):
    page.goto(f"{address}/{name}")
    expect(page.locator("h1")).to_have_text(name.title())
    settle(page)
    expect(page.get_by_text("Everything stays on this computer.")).to_be_visible()
    expect(page.get_by_test_id("stException")).to_have_count(0)


def test_markup_is_shown_as_typed_and_fetches_nothing(page, address, workspace_folder, sample_corpus):
    messages = sample_corpus.messages.replace({"author": {"nanna_quibble": NAME}})
    model = authorship.train(messages).with_rule(authorship.Rule(threshold=0.0))
    Workspace(workspace_folder).add_model(model, NAME)
    page.goto(f"{address}/attribute")
    paste(page, MESSAGE)
    assert headline(page).inner_text() == NAME
    assert page.locator(".aw-message").inner_text() == MESSAGE
    for tab, words in {"Habits": f"messages by {NAME},", "Track record": f"{NAME} comes first"}.items():
        page.get_by_role("tab", name=tab).click()
        expect(page.get_by_text(words).first).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the case report").click()
    report = download.value.path().read_text(encoding="utf-8")

    open_link(page, "Train")
    expect(page.locator(".ytick text", has_text="**N** ![a](http://")).to_be_visible()
    page.get_by_role("button", name="Delete", exact=True).click()
    expect(page.get_by_text(f"Move “{NAME}” to the bin")).to_be_visible()

    page.goto("about:blank")
    page.set_content(report)
    assert headline(page).inner_text() == NAME
    assert page.locator(".aw-message").first.inner_text() == MESSAGE
