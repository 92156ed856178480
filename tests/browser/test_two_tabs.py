"""Each tab acts on what it shows."""

import pytest
from playwright.sync_api import expect

from authorship import Corpus
from authorship.workspace.jobs import Job
from tests.browser.actions import (
    button,
    choose,
    click,
    open_link,
    paste,
    paused,
    subject,
    visit,
)


@pytest.fixture
def tabs(new_tab, address, workspace, sample_corpus):
    """A on the corpus X, and B, which was opened on X too, on the corpus Y."""
    others = sample_corpus.messages.assign(author=lambda rows: "y_" + rows["author"])
    y, x = workspace.add_corpus(Corpus.from_frame(others), "Y"), workspace.add_corpus(sample_corpus, "X")
    a, b = new_tab(), new_tab()
    for tab in (a, b):
        visit(tab, address, "")
    choose(b, "Corpus", "Y")
    expect(subject(b)).to_have_text("Corpus: Y")
    return a, b, x, y


def test_delete_takes_the_corpus_on_screen(tabs, workspace):
    a, b, _, y = tabs
    a.reload()
    expect(subject(a)).to_have_text("Corpus: X")
    click(a, "Delete")
    expect(a.get_by_text("Move “X” to the bin?")).to_be_visible()
    click(a, "Delete this corpus")
    assert [saved.id for saved in workspace.corpora.all()] == [y]

    b.go_back()
    expect(b.get_by_text("The corpus “X” is in the bin.")).to_be_visible()
    click(b, "Restore")
    expect(subject(b)).to_have_text("Corpus: X")
    b.go_forward()
    expect(subject(b)).to_have_text("Corpus: Y")


def test_run_and_its_results_belong_to_the_corpus_on_screen(tabs, workspace, keep_result):
    a, b, x, y = tabs
    keep_result(x), keep_result(y)
    for tab in (a, b):
        open_link(tab, "Experiments")
    choose(b, "What do you want to find out?", "Accuracy by number of authors")
    click(a, "Delete")
    click(a, "Delete this result")
    assert [saved.details["corpus"] for saved in workspace.experiments.all()] == [y]
    button(a, "Run").click()
    with paused(a, workspace, "experiment") as job:
        assert (job.saved.details["corpus"], job.saved.details["name"]) == (x, "accuracy-by-size")
        b.reload()
        expect(button(b, "Run")).to_be_enabled()
        click(a, "Cancel")
    assert Job.latest(workspace, "experiment", corpus=y) is None


def test_compare_keeps_each_tabs_text_and_account(tabs):
    a, b, *_ = tabs
    for tab, text, account in ((a, "typed in A", "nanna_quibble"), (b, "typed in B", "y_hal_brackwater")):
        open_link(tab, "Compare")
        tab.get_by_role("radio", name="Paste").first.click()
        tab.get_by_role("textbox", name="Messages").fill(text)
        click(tab, "Compare")
        choose(tab, "Account", account)
    for step in (lambda: click(a, "Compare"), a.reload):
        step()
        expect(a.get_by_role("textbox", name="Messages")).to_have_value("typed in A")
        expect(a.get_by_role("combobox", name="Account")).to_have_value("nanna_quibble")
        expect(subject(a)).to_have_text("Corpus: X")


def test_a_model_changed_or_deleted_in_another_tab_is_not_passed_over(
    new_tab, address, workspace, sample_model
):
    workspace.add_model(sample_model, "M")
    a, b = new_tab(), new_tab()
    visit(a, address, "attribute")
    visit(b, address, "threshold")
    choose(b, "Target precision", "80% of names right")
    paste(a, "Oh dear... the bus again. Love Nanna x")
    expect(a.get_by_text("were changed in another tab")).to_be_visible()
    open_link(b, "Train")
    click(b, "Delete")
    click(b, "Delete this model")
    a.get_by_role("slider", name="Threshold").press("End")
    expect(a.get_by_text("The model “M” is in the bin.", exact=True)).to_be_visible()
