"""What is on screen is what is kept, downloaded and opened again."""

import re

import pandas as pd
import pytest
from playwright.sync_api import expect

import authorship
from authorship import Rule
from authorship.workspace import models
from authorship.workspace.sample import SAMPLE_FOLDER, add_sample
from authorship.workspace.workspace import Workspace
from benchmarks.browser import running_app
from tests.browser.actions import (
    button,
    choose,
    click,
    click_row,
    click_twice,
    disclose,
    download,
    headline,
    open_link,
    paste,
    rest,
    subject,
    visit,
)

NANNA = "Oh dear... the bus again. Love Nanna x"


def hold(page, slider, key, steps):
    """A key that repeats, with pauses in which the browser sends a value while it awaits an answer."""
    slider.focus()
    for step in range(steps):
        page.keyboard.down(key)
        page.wait_for_timeout(215 if step % 3 == 2 else 30)
    page.keyboard.up(key)
    rest(page)


@pytest.mark.parametrize("name", ["attribute", "threshold"])
def test_held_keys_change_only_their_own_slider(page, address, workspace, sample_model, name):
    model = workspace.add_model(sample_model, "M")
    visit(page, address, name)
    if name == "attribute":
        paste(page, NANNA)
    choose(page, "Target precision", "95% of names right")
    threshold, strangers = (
        page.get_by_role("slider", name=one) for one in ("Threshold", "Share of strangers")
    )
    hold(page, strangers, "ArrowRight", 30)
    assert models.tuned_rule(workspace, model) == Rule(0.5, 0.95)
    expect(page.get_by_role("combobox", name="Target precision")).to_have_value("95% of names right")

    before = float(threshold.input_value())
    hold(page, threshold, "ArrowLeft", 15)
    rule = models.tuned_rule(workspace, model).for_size(1)
    assert (rule.strangers, 100 * rule.threshold) == (0.5, pytest.approx(float(threshold.input_value())))
    assert before / 100 - rule.threshold == pytest.approx(0.075, abs=0.005)
    expect(page.get_by_role("combobox", name="Target precision")).to_have_value("None: set by hand")


def test_held_keys_on_the_authors_page(page, address, workspace, toy_tagger):
    add_sample(workspace)
    workspace.remember("authors-pos", {"tagger": toy_tagger})
    visit(page, address, "authors")
    hold(page, page.get_by_role("slider"), "ArrowRight", 12)
    expect(page.get_by_text("No signature at k = 50%")).to_be_visible()
    page.get_by_role("tab", name="More").click()
    page.get_by_role("radio", name="Sentence structure").click()
    page.get_by_text("Expert settings").click()
    expect(page.get_by_role("slider")).to_have_count(4)
    for slider in page.get_by_role("slider").all():
        hold(page, slider, "ArrowLeft", 6)
    click_twice(page, "Apply")
    chosen = workspace.recall("authors-pos")
    assert (chosen["shortest"], chosen["longest"], chosen["gap"]) == (1, 1, 0)


def test_a_tuned_model_is_downloaded_and_reopened_as_tuned(page, address, workspace):
    visit(page, address, "")
    button(page, "Try the sample").click()
    expect(headline(page)).to_be_visible()
    choose(page, "Target precision", "95% of names right")
    hold(page, page.get_by_role("slider", name="Share of strangers"), "ArrowRight", 30)
    open_link(page, "Train")
    file = download(page, "Download (holds")
    assert file.suggested_filename == "ensemble-on-Sample-model-written-fiction-authorship.model"
    assert authorship.load(file.path()).rule == Rule(0.5, 0.95)

    page.get_by_text("Open a model from a file").click()
    content = {"name": "theirs.model", "mimeType": "application/zip", "buffer": file.path().read_bytes()}
    page.locator("input[type=file]").set_input_files(content)
    expect(subject(page)).to_contain_text("Model: theirs")
    open_link(page, "Attribute")
    disclose(page, "More settings")
    expect(page.get_by_role("combobox", name="Target precision")).to_have_value("95% of names right")
    expect(page.get_by_role("slider", name="Share of strangers")).to_have_value("50")
    expect(page.get_by_text("model-written fiction, for trying things out")).to_be_visible()
    assert "model-written fiction" in download(page, "Download the case report").path().read_text(
        encoding="utf-8"
    )


def test_export_is_the_messages_tab(page, address, sample_corpus):
    kept = authorship.clean(sample_corpus).messages[["author", "text", "time"]]
    noise = [
        kept[:90].assign(text=lambda rows: "RT @x: " + rows["text"]),
        kept[:40],
        kept[:25].assign(text="lol"),
    ]
    tweets = pd.concat([kept, *noise]).to_csv(index=False).encode()
    visit(page, address, "")
    page.locator("input[type=file]").set_input_files(
        {"name": "raw.csv", "mimeType": "text/csv", "buffer": tweets}
    )
    page.get_by_role("tab", name="Messages").click()
    listed, exported = download(page, f"Download all {len(kept):,} rows"), download(page, "Export")
    assert exported.suggested_filename == "raw-csv-messages.csv"
    assert exported.path().read_bytes() == listed.path().read_bytes()
    assert authorship.read(exported.path()).messages["text"].tolist() == kept["text"].tolist()


def test_a_download_straight_after_an_edit_is_of_the_new_text(page, address, workspace, sample_model):
    workspace.add_model(sample_model, "M")
    visit(page, address, "attribute")
    paste(page, NANNA)
    expect(headline(page)).to_be_visible()
    page.get_by_role("textbox", name="The message").fill("A wholly different text about quinces")
    assert "about quinces" in download(page, "Download the case report").path().read_text(encoding="utf-8")
    page.go_back()
    expect(page.get_by_role("textbox", name="The message")).to_have_value(NANNA)


def test_a_case_gives_the_same_report_after_a_restart(
    new_tab, workspace_folder, sample_model, sample_questions
):
    workspace, page = Workspace(workspace_folder), new_tab()
    model = workspace.add_model(sample_model, "M")
    rival = sample_model.case(sample_questions["text"][1]).candidates()["author"][3]
    typed = {
        "Name of the case": "Parish letters",
        "Reference": "2027/14",
        "Examiner": "R. Oak",
        "Notes": "<b>x",
    }
    with running_app(workspace_folder) as address:
        visit(page, address, "attribute")
        page.get_by_role("radio", name="A file").click()
        page.locator("input[type=file]").set_input_files(SAMPLE_FOLDER / "questioned.csv")
        choose(page, "Target precision", "70% of names right")
        click_row(page, "answers", 1)
        expect(page.get_by_text("questioned.csv, row 2")).to_be_visible()
        expect(headline(page)).to_be_in_viewport()
        disclose(page, re.compile("Evidence|Why the closest"))
        choose(page, "Compared with", rival)
        page.get_by_role("tab", name="Habits").click()
        click(page, "Save as a case")
        for label, words in typed.items():
            page.get_by_label(label, exact=True).fill(words)
        click(page, "Save the case")
        report = download(page, "Download the case report").path().read_text(encoding="utf-8")
        page.close()
    for words in (
        "Parish letters",
        "2027/14",
        "R. Oak",
        "&lt;b&gt;x",
        "questioned.csv, row 2",
        f"ahead of {rival}",
    ):
        assert words in report

    models.tune(workspace, model, Rule(threshold=1.0))
    workspace.add_model(sample_model, "Another")
    workspace.remember("address", {})
    with running_app(workspace_folder) as address:
        visit(page := new_tab(), address, "bin")
        click(page, "Empty the bin")
        click(page, "Erase for good")
        open_link(page, "Cases")
        click(page, "Reopen")
        expect(page.get_by_text("Case: Parish letters · saved")).to_be_visible()
        assert download(page, "Download the case report").path().read_text(encoding="utf-8") == report


def test_settings_outlast_a_change_of_page_and_dark_outlasts_a_reload(page, address, workspace):
    add_sample(workspace)
    visit(page, address, "experiments")
    page.get_by_text("Expert settings").click()
    page.get_by_role("spinbutton", name="Seed").fill("7")
    open_link(page, "Train")
    page.get_by_test_id("stMainMenu").get_by_role("button").click()
    page.get_by_role("menuitemradio", name="Dark").click()
    page.keyboard.press("Escape")
    open_link(page, "Experiments")
    page.get_by_text("Expert settings").click()
    expect(page.get_by_role("spinbutton", name="Seed")).to_have_value("7")
    open_link(page, "Cases")
    page.reload()
    expect(page.get_by_test_id("stApp")).to_have_css("background-color", "rgb(17, 22, 29)")


def test_an_answer_for_each_account_opens_the_likeliest(
    page, address, workspace, sample_model, sample_questions
):
    workspace.add_model(sample_model, "M")
    rows = sample_questions[["author", "text"]].iloc[1:]
    likeliest = sample_model.attribute(rows, by="author")["author"].iloc[0]
    assert likeliest != rows["author"].iloc[0]
    visit(page, address, "attribute")
    page.get_by_role("radio", name="A file").click()
    file = {"name": "posts.csv", "mimeType": "text/csv", "buffer": rows.to_csv(index=False).encode()}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.get_by_text("posts.csv, row 1")).to_be_visible()
    choose(page, "The column with the account", "An answer for each author")
    expect(page.get_by_text(f"posts.csv, author {likeliest}")).to_be_visible()
