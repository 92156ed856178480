"""Train, Attribute and Threshold."""

import html
import json
import re
import time

import pandas as pd
import pytest

import authorship
from authorship.attribution import wording
from authorship.charts.particulars import Particulars
from authorship.methods.registry import METHODS
from authorship.progress import silent
from authorship.workspace import bin, case_files, models, questions, tasks
from authorship.workspace.case_files import CaseFile
from authorship.workspace.jobs import Job
from authorship.workspace.questions import FILE, HELD_OUT, SEVERAL, Question
from authorship.workspace.sample import add_sample
from pages.shared.navigation import path_of
from tests.writers import written


def said(app):
    assert not app.exception
    markup = re.sub(r"(?s)<style>.*?</style>", "", " ".join(one.proto.body for one in app.get("html")))
    return " ".join(html.unescape(re.sub("<[^>]*>", "", markup)).split())


def labelled(widgets, label):
    return next(one for one in widgets if one.label == label)


def click(app, label):
    labelled(app.button, label).click().run()


def threshold(app):
    return next(one for one in app.slider if one.label.startswith("Threshold for"))


def component(app):
    """What the page's one component is given."""
    [found] = app.get("bidi_component")
    return json.loads(found.proto.json or found.proto.mixed.json)


def send(app, **message):
    """As that component does from a browser."""
    given = component(app)
    app.session_state[given["key"]] = {
        "sent": {"tab": given["tab"], "messages": [[given["heard"] + 1, message]]}
    }
    return app.run()


def disclosed(app, section=""):
    """With every expander open."""
    app.session_state["tab"].disclosed |= dict.fromkeys(["evidence-False", "closest", "rates"], True)
    app.session_state["tab"].address["section"] = section
    return app.run()


def asking(workspace, **fields):
    """The address of a question to the last model."""
    return {"model": workspace.last_model.id, "question": questions.keep(workspace, Question(**fields))}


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
    card = workspace.model(workspace.last_model.id).card
    assert '"families": ["words"], "cost": 0.5' in card.settings
    assert labelled(app.run().metric, "Accuracy").value == f"{card.accuracy.value:.0%}"
    assert app.dataframe[-1].value["model"][0].startswith("svm (Features: runs of words, C: 0.5) on")


def test_one_author_gives_one_message_and_loses_nothing(open_page, workspace, sample_corpus, model_id):
    alone = sample_corpus.messages.query("author == 'nanna_quibble'")
    workspace.add_corpus(authorship.Corpus.from_frame(alone), "alone")
    app = open_page("train")
    click(app, "Train on this corpus")
    finish_training(workspace)
    assert said(app.run()).count("The corpus has only one author") == 1
    assert workspace.last_model.id == model_id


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
    app.session_state["tab"].address["section"] = tab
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
    assert workspace.last_model.name == "theirs"


def test_a_deleted_model_can_be_restored_in_a_tab_that_was_using_it(open_page, workspace, model_id):
    using, deleting = open_page("threshold"), open_page("train")
    click(deleting, "Delete this model")
    assert workspace.models.all() == []
    assert "The model “mine” is in the bin" in said(threshold(using).set_value(9.0).run())
    click(using, "Restore")
    assert labelled(using.selectbox, "Target precision").value == 0.9


def test_a_training_that_ends_changes_no_open_answer(open_page, workspace, model_id):
    add_sample(workspace)
    app = open_page("train")
    app.selectbox("method").set_value("naive-bayes").run()
    click(app, "Train on this corpus")
    finish_training(workspace)
    app.switch_page(path_of("attribute")).run()
    assert "Model: mine" in said(app) and "is ready" in said(app)
    click(app, "Use the new model")
    assert "Model: naive-bayes on Sample" in said(app)


def test_any_row_of_a_file_can_be_found_and_opened(open_page, workspace, model_id, sample_questions):
    rows = pd.DataFrame({"ref": [f"E{n}" for n in range(1200)], "text": "the bus is late again"})
    rows.loc[1100, "text"] = sample_questions["text"][0]
    upload = workspace.add_file("asked.csv", rows.to_csv(index=False).encode())
    app = open_page("attribute", **asking(workspace, way=FILE, upload=upload))
    labelled(app.selectbox, "Sort by").set_value("Best chance, highest first").run()
    assert app.dataframe[0].value.iloc[0, :2].tolist() == [1101, "E1100"]
    labelled(app.text_input, "Find").set_value("e119").run()
    assert len(app.dataframe[0].value) == 11
    assert "asked.csv, row 1,200" in said(labelled(app.number_input, "Open row").set_value(1200).run())


def test_an_opened_row_has_the_answer_of_the_table(open_page, workspace, model_id):
    line = "13/03/2024, 18:04 - Ada: b'defo goin down the pier l8r mate lol'\n"
    upload = workspace.add_file("chat.txt", (line + "13/03/2024, 18:05 - Bo: see you there\n").encode())
    app = open_page("attribute", **asking(workspace, way=FILE, upload=upload))
    assert app.dataframe[0].value["answer"][0] == "Don't know"
    assert "No author is named" in said(app)


def test_a_file_gives_an_answer_for_each_account(open_page, workspace, model_id, sample_questions):
    rows = sample_questions[["text"]].assign(handle="x_" + sample_questions["author"])
    upload = workspace.add_file("asked.csv", rows.to_csv(index=False).encode())
    app = open_page("attribute", **asking(workspace, way=FILE, upload=upload))
    table = (
        labelled(app.selectbox, "The column with the account").set_value("handle").run().dataframe[0].value
    )
    assert len(table) == rows["handle"].nunique()
    account, answer = table.iloc[0][["own 0", "answer"]]
    assert account == f"x_{answer}"
    assert f"asked.csv, handle {account}" in said(app)
    assert f"Most likely written by {answer}" in said(app)


def test_the_separator_and_the_header_row_can_be_given(open_page, workspace, model_id):
    upload = workspace.add_file("asked.csv", b"a,b,c\nref|text\n1|well, the bus, again\n2|oh, dear, me\n")
    app = open_page("attribute", **asking(workspace, way=FILE, upload=upload))
    labelled(app.selectbox, "Separator between cells").set_value("|").run()
    labelled(app.number_input, "Row with the columns’ names (0 for none)").set_value(2).run()
    assert app.dataframe[0].value["text"].tolist() == ["well, the bus, again", "oh, dear, me"]


def test_an_opened_row_takes_the_share_of_strangers_of_its_file(
    open_page, workspace, model_id, sample_model, sample_questions
):
    strangers_texts = written(range(100, 104), 10)["text"].tolist()
    texts = [" ".join(sample_questions["text"][0].split()[:9]), *strangers_texts]
    upload = workspace.add_file("asked.csv", pd.DataFrame({"text": texts}).to_csv(index=False).encode())
    app = open_page("attribute", **asking(workspace, way=FILE, upload=upload))
    estimated, as_set = (
        sample_model.attribute(texts, strangers=one)["probability"][0] for one in (None, 0.2)
    )
    assert wording.chance(estimated) != wording.chance(as_set)
    assert "as estimated" in said(app) and wording.chance(estimated) in said(app)
    assert app.dataframe[0].value["probability"][0] == pytest.approx(estimated, abs=1e-3)
    assert labelled(app.slider, "Share of strangers").value > 50
    labelled(app.checkbox, "Estimate the share of strangers").uncheck().run()
    assert "20% of these" in said(app) and wording.chance(as_set) in said(app)
    assert models.tuned_rule(workspace, model_id) is None


def test_a_guessed_text_column_is_said(open_page, workspace, model_id, sample_questions):
    rows = pd.DataFrame({"n": range(5), "what_was_said": sample_questions["text"][:5]})
    upload = workspace.add_file("asked.csv", rows.to_csv(index=False).encode())
    assert "what_was_said" in said(open_page("attribute", **asking(workspace, way=FILE, upload=upload)))


def test_the_text_and_the_rule_outlast_the_session(open_page, model_id, sample_questions):
    app = open_page("attribute")
    send(app, field="one", text=sample_questions["text"][0], over=False)
    assert "Most likely written by nanna_quibble" in said(app)
    threshold(app).set_value(100.0).run()
    again = open_page("attribute")
    assert component(again)["text"] == sample_questions["text"][0]
    assert "No author is named Don't know" in said(again)
    assert wording.ONLY_CLOSEST in said(again) and "is ahead of" not in said(again)
    assert wording.NOT_AN_ANSWER in said(disclosed(again))
    assert threshold(open_page("threshold")).value == 100.0


def test_the_evidence_follows_the_rival_and_the_tab(open_page, workspace, model_id, sample_questions):
    several = "\n\n".join(sample_questions.query("author == 'nanna_quibble'")["text"])
    app = open_page("attribute", **asking(workspace, way=SEVERAL, several=several))
    assert not re.search(r"1 in \d|almost none|Dots|\d points", said(app))
    labelled(disclosed(app).selectbox, "Compared with").set_value("wimble_wx_bot").run()
    assert "nanna_quibble is ahead of wimble_wx_bot" in said(disclosed(app, "Exact figures"))
    assert "Dots" in said(app)
    tabs = {"Habits": "Questioned", "Track record": "Judged by style", "Message by message": "this result"}
    for tab, words in tabs.items():
        app.session_state["tab"].address["section"] = tab
        assert words in said(app.run()).replace("This", "this")
    assert labelled(disclosed(open_page("attribute")).selectbox, "Compared with").value == "wimble_wx_bot"


def test_a_file_gives_a_row_for_every_text_or_one_answer(open_page, workspace, model_id, sample_questions):
    app = open_page("attribute", **asking(workspace, way=FILE))
    content = f'text\n"{sample_questions["text"][0]}"\n🙂\n'.encode()
    app.file_uploader[0].set_value(("asked.csv", content, "text/csv")).run()
    assert app.dataframe[0].value["answer"].tolist() == ["nanna_quibble", "Don't know"]
    labelled(app.toggle, "All by one writer").set_value(True).run()
    assert "Message 2: Not used. The text has no words" in said(app)
    app = open_page(
        "attribute",
        **asking(workspace, way=FILE, upload=workspace.uploads.all()[0].id, text_column="missing"),
    )
    assert said(app).count("Problem:") == 1
    assert str(workspace.folder) not in said(app)
    click(app, "Remove the file")
    assert app.file_uploader


@pytest.mark.parametrize(
    ("details", "has_evidence"),
    [
        ({}, False),
        ({"sample": True, "corpus_version": 1}, True),
        ({"sample": True, "corpus_version": 2}, False),
    ],
)
def test_a_held_out_message_is_replayed_or_was_never_trained_on(
    open_page, workspace, sample_model, details, has_evidence
):
    workspace.add_model(sample_model, "model", **details)
    app = open_page("attribute", **asking(workspace, way=HELD_OUT))
    first = said(app)
    assert "It was written by" not in first
    assert any(text in first for text in sample_model.texts) != has_evidence
    assert bool(disclosed(app).tabs) == has_evidence
    assert "It was written by" in said(labelled(app.toggle, "Reveal the author").set_value(True).run())
    click(app, "Draw another")
    assert "It was written by" not in said(app)
    assert said(app) != first


def test_a_target_sets_the_threshold_and_stays_with_the_model(open_page, workspace, model_id, sample_model):
    app, rule = open_page("threshold"), authorship.Rule(strangers=0.1, precision=0.8)
    labelled(app.selectbox, "Target precision").set_value(0.8).run()
    labelled(app.slider, "Share of strangers").set_value(10).run()
    point = sample_model.operating_point(rule)
    assert threshold(app).value == pytest.approx(100 * point.threshold)
    assert labelled(disclosed(app).metric, "Recall").value == f"{point.recall.value:.0%}"
    assert models.tuned_rule(workspace, model_id) == rule
    labelled(app.selectbox, "Target precision").set_value(0.99).run()
    assert "so that is not promised" in said(app)
    click(app, "Back to the first settings")
    assert labelled(app.selectbox, "Target precision").value == 0.9


def test_the_slider_sets_the_threshold_for_the_size_on_screen(
    open_page, workspace, model_id, sample_questions
):
    texts = sample_questions.query("author == 'nanna_quibble'")["text"].tolist()
    alone = asking(workspace, one=texts[0])
    before = threshold(open_page("attribute", **alone)).value
    app = open_page("attribute", **asking(workspace, way=SEVERAL, several="\n".join(texts)))
    assert threshold(threshold(app).set_value(12.0).run()).value == 12.0
    assert threshold(open_page("attribute", **alone)).value == before


def test_a_case_of_an_earlier_release_is_still_as_saved(open_page, workspace, model_id):
    asked = Question(one="Oh dear", rule={"strangers": 0.2, "precision": 0.9, "threshold": 0.6})
    case = case_files.save(workspace, asked, model_id, Particulars("Old"), None)
    app = open_page("attribute", **case.address)
    assert "Case: Old · saved " in said(app) and threshold(app).value == 60


def test_the_first_example_says_that_it_was_chosen(open_page, workspace, sample_model):
    workspace.add_model(sample_model, "town", sample=True, corpus_version=1)
    app = open_page("attribute", **asking(workspace, way=HELD_OUT))
    assert app.main.caption[0].value.startswith("Chosen as a typical success")
    assert "The answer is right" in said(labelled(app.toggle, "Reveal the author").set_value(True).run())
    click(app, "Draw another")
    assert app.main.caption[0].value.startswith("Drawn at random")


def test_each_model_has_its_own_rule(open_page, workspace, model_id, sample_model):
    threshold(open_page("threshold")).set_value(100.0).run()
    workspace.add_model(sample_model, "another")
    assert labelled(open_page("threshold").selectbox, "Target precision").value == 0.9


def test_a_reference_deleted_in_another_tab_holds_the_training(open_page, workspace, sample_corpus):
    reference = workspace.add_corpus(sample_corpus, "others")
    app = open_page("train", corpus=add_sample(workspace))
    labelled(app.selectbox, "Reference population").set_value(reference).run()
    bin.delete(workspace, "corpus", [reference])
    click(app, "Train on this corpus")
    assert "The reference population “others” is in the bin" in said(app)
    assert Job.latest(workspace, "train") is None

    bin.restore(workspace, reference)
    assert labelled(app.run().selectbox, "Reference population").value == reference
    bin.delete(workspace, "corpus", [reference])
    click(app.run(), "Do without one")
    assert not labelled(app.button, "Train on this corpus").disabled


def test_train_reopens_on_the_suspects_of_its_model(open_page, workspace):
    corpus = add_sample(workspace)
    model = tasks.train(
        workspace, silent, corpus=corpus, name="one", method="delta", suspects=["nanna_quibble"]
    )
    app = open_page("train", corpus=corpus, model=model)
    assert labelled(app.multiselect, "Suspects").value == ["nanna_quibble"]
    assert "1 suspect and 11 reference authors" in said(app)
    assert labelled(app.multiselect, "Suspects").set_value([]).run().multiselect[0].value == []


def test_a_questioned_file_is_split_by_the_layout_given(open_page, workspace, model_id, sample_questions):
    app = open_page("attribute", **asking(workspace, way=FILE))
    content = f"Ada: {sample_questions['text'][0]}\nBo: 🙂\n".encode()
    app.file_uploader[0].set_value(("asked.txt", content, "text/plain")).run()
    labelled(app.text_input, "How each message is written").set_value("NAME: TEXT").run()
    click(app, "Read again")
    assert "NAME: TEXT" in said(app)
    assert app.dataframe[0].value["answer"].tolist() == ["nanna_quibble", "Don't know"]


def test_a_case_on_attribute_keeps_its_answer(open_page, workspace, model_id, sample_questions):
    app = open_page("attribute", **asking(workspace, one=sample_questions["text"][0]))
    labelled(app.text_input, "Name of the case").set_value("Kept")
    click(app, "Save the case")
    (saved,) = workspace.cases.all()
    assert "nanna_quibble" in saved.details["answer"] and "When this case was saved" not in said(app)
    workspace.cases.update(saved.id, answer="Don't know.")
    assert "the answer was: Don't know. Today it is" in said(
        open_page("attribute", **CaseFile.of(saved).address)
    )
