"""Train, Attribute and Threshold."""

import html
import re
import time

import pytest

import authorship
from authorship.attribution import wording
from authorship.methods.registry import METHODS
from authorship.workspace.jobs import Job
from authorship.workspace.sample import SAMPLE_NAME, add_sample
from pages.shared import question


def said(app):
    assert not app.exception
    markup = re.sub(r"(?s)<style>.*?</style>", "", " ".join(one.proto.body for one in app.get("html")))
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())


def labelled(widgets, label):
    return next(one for one in widgets if one.label == label)


def click(app, label):
    labelled(app.button, label).click().run()


def finish_training(workspace):
    deadline = time.monotonic() + 300
    while Job.latest(workspace, "train").status().state == "running":
        assert time.monotonic() < deadline
        time.sleep(0.1)


@pytest.fixture
def model_id(workspace, sample_model):
    return workspace.add_model(sample_model, "mine")


def test_a_model_is_trained_with_the_chosen_settings(open_page, workspace):
    add_sample(workspace)
    app = open_page("train")
    for method in METHODS:
        assert not app.selectbox("method").set_value(method).run().exception
    app.selectbox("method").set_value("svm").run()
    labelled(app.multiselect, "Features").set_value(["words"]).run()
    labelled(app.number_input, "C").set_value(0.5).run()
    click(app, "Train on this corpus")
    finish_training(workspace)
    card = workspace.model(workspace.current_model.id).card
    assert '"families": ["words"], "cost": 0.5' in card.settings
    assert labelled(app.run().metric, "Accuracy").value == f"{card.accuracy.value:.0%}"
    assert app.dataframe[-1].value["model"][0].startswith("svm (families: words, cost: 0.5) on")


def test_one_author_gives_one_message_and_loses_nothing(open_page, workspace, sample_corpus, model_id):
    alone = sample_corpus.messages.query("author == 'nanna_quibble'")
    workspace.add_corpus(authorship.Corpus.from_frame(alone), "alone")
    app = open_page("train")
    click(app, "Train on this corpus")
    finish_training(workspace)
    assert said(app.run()).count("Problem: The corpus has only one author") == 1
    assert workspace.current_model.id == model_id


def test_cancelling_saves_nothing(open_page, workspace):
    add_sample(workspace)
    app = open_page("train")
    click(app, "Train on this corpus")
    click(app, "Cancel")
    assert "Cancelled" in said(app)
    assert workspace.models.all() == []


@pytest.mark.parametrize("tab", ["By length", "By rank", "Most confused"])
def test_each_breakdown_can_be_downloaded(open_page, model_id, tab):
    app = open_page("train")
    before = {one.key for one in app.download_button}
    app.session_state["figures"] = tab
    assert not app.run().exception
    assert len({one.key for one in app.download_button} - before) == 1


@pytest.mark.parametrize("page", ["train", "attribute", "threshold"])
def test_a_damaged_model_gives_one_message(open_page, workspace, model_id, page):
    workspace.model_path(model_id).write_bytes(b"not a model")
    assert said(open_page(page)).count("is damaged") == 1
    assert workspace.model_path(model_id).read_bytes() == b"not a model"


def test_a_model_file_opens_and_a_damaged_one_leaves_no_trace(open_page, workspace, model_id):
    content, app = workspace.model_path(model_id).read_bytes(), open_page("train")
    app.file_uploader[0].set_value(("cut.model", content[:-99], "application/zip")).run()
    assert "Problem: cut.model is damaged" in said(app)
    assert [path.name for path in workspace.models.folder.iterdir()] == [model_id]
    app.file_uploader[0].set_value(("theirs.model", content, "application/zip")).run()
    assert [one.name for one in workspace.models.all()] == ["theirs", "mine"]
    assert workspace.current_model.name == "theirs"


def test_deleting_asks_first(open_page, workspace, model_id):
    app = open_page("train")
    click(app, "Delete…")
    click(app, "Keep it")
    assert workspace.current_model.id == model_id
    click(app, "Delete…")
    click(app, "Delete it")
    assert not app.exception
    assert workspace.models.all() == []


def test_the_text_and_the_rule_outlast_the_session(open_page, model_id, sample_questions):
    app = open_page("attribute")
    app.text_area[0].set_value(sample_questions["text"][0]).run()
    assert "Most likely written by nanna_quibble" in said(app)
    labelled(app.slider, "Threshold").set_value(100.0).run()
    again = open_page("attribute")
    assert again.text_area[0].value == sample_questions["text"][0]
    assert "No author is named Don't know" in said(again)
    assert "points to" not in said(again)
    assert wording.NOT_AN_ANSWER in said(again.toggle("closest").set_value(True).run())
    assert labelled(open_page("threshold").slider, "Threshold").value == 100.0


def test_the_evidence_follows_the_rival_and_the_tab(open_page, model_id, sample_questions):
    question.change(
        way=question.SEVERAL, several="\n\n".join(sample_questions.query("author == 'nanna_quibble'")["text"])
    )
    app = open_page("attribute")
    labelled(app.selectbox, "Compared with").set_value("wimble_wx_bot").run()
    assert "nanna_quibble is ahead of wimble_wx_bot" in said(app)
    tabs = {"Habits": "Questioned", "Track record": "Judged by style", "Message by message": "this result"}
    for tab, words in tabs.items():
        app.session_state[f"evidence-{list(tabs)}"] = tab
        assert words in said(app.run()).replace("This", "this")


def test_a_file_gives_a_row_for_every_text_or_one_answer(open_page, workspace, model_id, sample_questions):
    question.change(way=question.FILE)
    app = open_page("attribute")
    content = f'text\n"{sample_questions["text"][0]}"\n🙂\n'.encode()
    app.file_uploader[0].set_value(("asked.csv", content, "text/csv")).run()
    assert app.dataframe[0].value["answer"].tolist() == ["nanna_quibble", "Don't know"]
    labelled(app.toggle, "All by one writer").set_value(True).run()
    assert "Message 2: Not used. The text has no words" in said(app)
    question.change(text_column="missing")
    assert said(app.run()).count("Problem:") == 1
    click(app, "Remove the file")
    assert workspace.uploads.all() == []


@pytest.mark.parametrize(
    ("name", "has_evidence"),
    [("mine", False), (SAMPLE_NAME, True), (f"ensemble on v2 of {SAMPLE_NAME}", False)],
)
def test_a_held_out_message_is_replayed_or_was_never_trained_on(
    open_page, workspace, sample_model, name, has_evidence
):
    workspace.add_model(sample_model, name)
    question.change(way=question.HELD_OUT)
    app = open_page("attribute")
    first = said(app)
    assert "It was written by" not in first
    assert any(text in first for text in sample_model.texts) != has_evidence
    assert any(one.value == "Evidence" for one in app.subheader) == has_evidence
    assert "It was written by" in said(labelled(app.toggle, "Reveal the author").set_value(True).run())
    click(app, "Another message")
    assert "It was written by" not in said(app)
    assert said(app) != first


def test_a_target_sets_the_threshold_and_can_be_saved(open_page, workspace, model_id, sample_model):
    app, rule = open_page("threshold"), authorship.Rule(strangers=0.1, precision=0.8)
    labelled(app.selectbox, "Target precision").set_value(0.8).run()
    labelled(app.slider, "Share of strangers").set_value(10).run()
    point = sample_model.operating_point(rule)
    assert labelled(app.slider, "Threshold").value == pytest.approx(100 * point.threshold)
    assert labelled(app.metric, "Recall").value == f"{point.recall.value:.0%}"
    assert workspace.model(model_id).rule == authorship.Rule()
    click(app, "Save with the model")
    assert workspace.model(model_id).rule == rule
    assert labelled(app.button, "Save with the model").disabled
    labelled(app.selectbox, "Target precision").set_value(0.99).run()
    assert "so that is not promised" in said(app)
    click(app, "Back to the saved settings")
    assert labelled(app.selectbox, "Target precision").value == 0.8


def test_each_model_has_its_own_rule(open_page, workspace, model_id, sample_model):
    labelled(open_page("threshold").slider, "Threshold").set_value(100.0).run()
    workspace.add_model(sample_model, "another")
    assert labelled(open_page("threshold").selectbox, "Target precision").value == 0.9
