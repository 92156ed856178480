"""A case is a document: it holds one question, and changes nothing else."""

import pytest
from playwright.sync_api import expect

import authorship
from authorship.workspace import bin, case_files, models
from authorship.workspace.jobs import Job
from authorship.workspace.sample import SAMPLE_FOLDER, add_sample
from tests.browser.actions import (
    button,
    choose,
    click,
    disclose,
    download,
    headline,
    open_link,
    paste,
    rest,
    visit,
)

NANNA = "Oh dear... the bus again. Love Nanna x"
OTHER = "A wholly different text about quinces"


def save_case(page, name):
    click(page, "Save as a case")
    page.get_by_label("Name of the case").fill(name)
    click(page, "Save the case")
    expect(standing(page)).to_have_text(f"Case: {name} · saved")


def standing(page):
    return page.locator(".st-key-case-bar .stHtml")


def report(page):
    return download(page, "Download the case report").path().read_text(encoding="utf-8")


def target(page):
    return page.get_by_role("combobox", name="Target precision")


@pytest.fixture
def model(workspace, sample_model):
    return workspace.add_model(sample_model, "M")


def test_a_case_keeps_its_rule_its_name_and_its_exhibit_to_itself(page, address, workspace, model):
    visit(page, address, "attribute")
    page.get_by_role("radio", name="A file").click()
    page.locator("input[type=file]").set_input_files(SAMPLE_FOLDER / "questioned.csv")
    expect(button(page, "Remove the file")).to_be_visible()
    page.get_by_role("radio", name="One message").click()
    paste(page, NANNA)
    expect(headline(page)).to_be_visible()
    save_case(page, "Parish")
    assert "Parish" in report(page)
    assert "questioned.csv" not in str(case_files.summary(workspace, workspace.cases.all()[0]))
    open_link(page, "Bin")
    click(page, "Empty the bin")
    click(page, "Erase for good")
    assert workspace.uploads.all() == []
    open_link(page, "Attribute")

    choose(page, "Target precision", "70% of names right")
    expect(standing(page)).to_contain_text("changed, not yet saved")
    open_link(page, "Threshold")
    expect(target(page)).to_have_value("90% of names right")
    choose(page, "Target precision", "95% of names right")
    open_link(page, "Train")
    assert authorship.load(download(page, "Download (holds").path()).rule.precision == 0.95
    open_link(page, "Attribute")
    expect(target(page)).to_have_value("70% of names right")

    paste(page, OTHER)
    expect(standing(page)).to_contain_text("saved about other texts")
    expect(target(page)).to_have_value("95% of names right")
    assert "Parish" not in report(page)
    click(page, "Back to the case")
    expect(page.get_by_role("textbox", name="The message")).to_have_value(NANNA)
    expect(target(page)).to_have_value("90% of names right")


def test_what_happens_to_an_open_case_is_said(new_tab, address, workspace, model, sample_model):
    a, b = new_tab(), new_tab()
    workspace.add_model(sample_model, "Another")
    visit(a, address, "attribute", model=model)
    paste(a, NANNA)
    save_case(a, "Parish")
    b.goto(a.url)
    for tab, notes in ((a, "typed in A"), (b, "typed in B")):
        click(tab, "Save or close")
        tab.get_by_label("Notes").fill(notes)
    for tab in (b, a):
        click(tab, "Save the changes")
    expect(a.get_by_text("was changed in another tab, so nothing was saved")).to_be_visible()
    expect(a.get_by_label("Notes")).to_have_value("typed in A")
    expect(standing(a)).to_contain_text("changed in another tab")
    assert [case.details["notes"] for case in workspace.cases.all()] == ["typed in B"]

    job = Job.start(workspace, "train", corpus=add_sample(workspace), name="New", method="delta")
    b.goto(f"{b.url}&training={job.saved.id}".replace("/attribute", "/train"))
    expect(button(b, "Use the new model")).to_be_visible()
    open_link(b, "Attribute")
    expect(standing(b)).to_have_text("Case: Parish · saved")
    choose(b, "Model", "Another")
    expect(standing(b)).to_contain_text("saved with another model")
    click(b, "Back to the case")
    bin.delete(workspace, "case", [workspace.cases.all()[0].id])
    b.reload()
    expect(standing(b)).to_contain_text("in the bin")
    click(b, "Restore")
    expect(standing(b)).to_have_text("Case: Parish · saved")


def test_a_statement_holds_for_one_text(page, address, workspace, sample_corpus):
    two = sample_corpus.messages[sample_corpus.messages["author"].isin(sample_corpus.authors[:2])]
    model = workspace.add_model(authorship.train(two, "naive-bayes"), "Two")
    visit(page, address, "attribute")
    paste(page, OTHER)
    click(page, "I know that the writer is one of them")
    disclose(page, "More settings")
    strangers = page.get_by_role("slider", name="Share of strangers")
    expect(strangers).to_have_value("0")
    paste(page, f"{OTHER} and medlars")
    rest(page)
    expect(strangers).to_have_value("20")
    expect(button(page, "I know that the writer is one of them")).to_be_visible()
    assert models.tuned_rule(workspace, model) is None
