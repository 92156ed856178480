"""Every button that changes something, clicked twice, acts once."""

import re

from playwright.sync_api import expect

from authorship import Rule
from authorship.workspace import bin, models, questions
from authorship.workspace.jobs import FILL_CACHE, Job
from authorship.workspace.questions import FILE, Question
from authorship.workspace.sample import SAMPLE_FOLDER, add_sample
from tests.browser.actions import (
    button,
    choose,
    click,
    click_twice,
    headline,
    in_address,
    open_link,
    paste,
    paused,
    rest,
    subject,
    visit,
)


def started(workspace):
    return [saved for saved in workspace.jobs.all() if saved.name != FILL_CACHE]


def names(store):
    return [saved.name for saved in store.all()]


def open_tab(page, name):
    page.get_by_role("tab", name=name).click()
    rest(page)


def pick(page, label, option):
    choose(page, label, option)
    page.keyboard.press("Escape")


def test_loading(page, address, workspace, tmp_path):
    (unclear := tmp_path / "unclear.csv").write_text(
        "author,x,y\nada,one two three,a b c\nbo,four five six,d e f\n"
    )
    visit(page, address, "authors")
    click_twice(page, "Use the sample")
    assert len(workspace.corpora.all()) == 1
    open_link(page, "Corpus")
    for path in (tmp_path / "absent.csv", unclear):
        click(page, "Load files")
        page.get_by_label("Or the path").fill(str(path))
        click_twice(page, "Read")
        if path != unclear:
            assert len(workspace.readings.all()) == 1
            click_twice(page, "Dismiss")
            expect(page.get_by_text("Problem:")).to_have_count(0)
    choose(page, "Text column", "x")
    click_twice(page, "Read again")
    expect(subject(page)).to_have_text("Corpus: unclear.csv")
    assert len(workspace.corpora.all()) == 2


def test_editing_and_undoing(page, address, workspace, sample_corpus):
    workspace.add_corpus(sample_corpus, "X")

    def gives(label, version, authors):
        click_twice(page, label)
        expect(subject(page)).to_have_text(f"Corpus: v{version} of X" if version > 1 else "Corpus: X")
        assert workspace.corpora.get(in_address(page, "corpus")).details["authors"] == authors

    visit(page, address, "")
    gives("Exclude these 2 authors", 2, 10)
    open_tab(page, "Left out")
    choose(page, "Rows left out as", "templated account")
    gives("Take these rows back", 3, 12)
    open_tab(page, "Bots and feeds")
    gives("Exclude this account", 4, 11)
    gives("Exclude all flagged", 5, 10)
    gives("Undo", 4, 11)
    open_tab(page, "Edit")
    pick(page, "Authors to leave out", "hal_brackwater")
    gives("Exclude", 6, 10)
    pick(page, "One author to rename", "nanna_quibble")
    page.get_by_label("New name").fill("nanna")
    gives("Rename or merge", 7, 10)
    page.get_by_role("spinbutton", name="Most messages").fill("50")
    gives("Apply to each author", 8, 10)
    click_twice(page, "Keep this period")
    expect(page.get_by_text("That would change no message")).to_have_count(1)
    assert len(workspace.corpora.all()) == 8

    click(page, "Delete")
    gives("Delete this version", 7, 10)
    assert len(workspace.corpora.all()) == 7
    click(page, "Delete")
    click_twice(page, "Delete all 7 versions")
    assert [len(deletion.items) for deletion in bin.contents(workspace)] == [7, 1]


def test_renaming_deleting_restoring_and_emptying(page, address, workspace, sample_corpus):
    for name in "ZYX":
        workspace.add_corpus(sample_corpus, name)
    visit(page, address, "")
    click(page, "Rename")
    page.get_by_label("Name of the corpus").fill("W")
    click_twice(page, "Save the name")
    expect(page.get_by_role("combobox", name="Corpus", exact=True)).to_have_value("W")
    click(page, "Delete")
    click_twice(page, "Delete this corpus")
    assert names(workspace.corpora) == ["Y", "Z"]
    click_twice(page, "Restore")
    assert names(workspace.corpora) == ["W", "Y", "Z"]

    for saved in workspace.corpora.all():
        bin.delete(workspace, "corpus", [saved.id])
    open_link(page, "Bin")
    click_twice(page, button(page, "Restore").first)
    assert names(workspace.corpora) == ["Z"]
    click(page, "Empty the bin")
    click_twice(page, "Erase for good")
    assert (names(workspace.corpora), bin.contents(workspace)) == (["Z"], [])


def test_training_and_models(page, address, workspace, sample_model):
    visit(page, address, "")
    click_twice(page, "Try the sample")
    expect(headline(page)).to_have_text("nanna_quibble")
    assert [*map(len, (workspace.corpora.all(), workspace.models.all(), started(workspace)))] == [1, 1, 1]
    first = workspace.last_model

    open_link(page, "Train")
    click_twice(page, "Train on this corpus")
    with paused(page, workspace, "train"):
        open_link(page, "Attribute")
    click_twice(page, "Use the new model")
    expect(subject(page)).to_have_text(f"Model: {first.name} (2)")
    assert len(started(workspace)) == 2

    open_link(page, "Threshold")
    choose(page, "Target precision", "80% of names right")
    click_twice(page, "Back to the first settings")
    assert models.tuned_rule(workspace, in_address(page, "model")) == Rule()

    open_link(page, "Train")
    choose(page, "Saved model", first.name)
    click_twice(page, "Use")
    expect(subject(page)).to_have_text(re.compile(f"Model: {re.escape(first.name)}$"))
    click(page, "Delete")
    click_twice(page, "Delete this model")
    assert names(workspace.models) == [f"{first.name} (2)"]


def test_training_from_attribute_and_stating_that_the_writer_is_listed(
    page, address, workspace, sample_corpus
):
    workspace.add_corpus(sample_corpus.without(sample_corpus.messages["author"] > "i", "excluded"), "few")
    visit(page, address, "attribute")
    click_twice(page, "Train a model")
    paste(page, sample_corpus.messages["text"][0] + " and so on")
    click_twice(page, "I know that the writer is one of them")
    expect(button(page, "Take that back")).to_be_visible()
    assert len(workspace.models.all()) == 1


def test_experiments(page, address, workspace, keep_result):
    corpus = add_sample(workspace)
    older, _ = keep_result(corpus), keep_result(corpus)
    visit(page, address, "experiments")
    click(page, "Delete")
    click_twice(page, "Delete this result")
    assert [saved.id for saved in workspace.experiments.all()] == [older]
    click_twice(page, "Run")
    with paused(page, workspace, "experiment"):
        click_twice(page, "Cancel")
    expect(page.get_by_text("Cancelled")).to_be_visible()
    click_twice(page, "Dismiss")
    expect(page.get_by_text("Cancelled")).to_have_count(0)
    assert [Job(workspace, saved).status().state for saved in started(workspace)] == ["cancelled"]


def test_questions_and_cases(page, address, workspace, sample_model):
    model = workspace.add_model(sample_model, "M")
    upload = workspace.add_file("asked.csv", (SAMPLE_FOLDER / "questioned.csv").read_bytes())
    visit(
        page,
        address,
        "attribute",
        model=model,
        question=questions.keep(workspace, Question(way=FILE, upload=upload)),
    )
    for opener, name, label in (
        ("Save as a case", "One", "Save the case"),
        ("Save or close", "Two", "Save as a new case"),
        ("Save or close", "Second", "Save the changes"),
    ):
        click(page, opener)
        page.get_by_label("Name of the case").fill(name)
        click_twice(page, label)
        expect(page.get_by_text(f"Case: {name} · saved")).to_be_visible()
    assert (names(workspace.cases), len(bin.contents(workspace))) == (["Second", "One"], 1)
    click_twice(page, "Remove the file")
    expect(page.get_by_text("saved about other texts")).to_be_visible()
    click(page, "Save or close")
    click_twice(page, "Close the case")
    page.get_by_role("radio", name="One message").click()
    click_twice(page, "Nothing to paste? Try an example")
    click_twice(page, "Draw another")
    assert questions.read(workspace, Question, in_address(page, "question")).draws == 1

    open_link(page, "Cases")
    button(page, "Delete").first.click()
    click_twice(page, "Delete this case")
    assert names(workspace.cases) == ["One"]
    click_twice(page, "Reopen")
    expect(page.get_by_text("Case: One · saved")).to_be_visible()
