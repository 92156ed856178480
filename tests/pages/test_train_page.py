import authorship
from authorship.corpus.edits import Rename
from authorship.workspace import models, questions, versions
from authorship.workspace.questions import ChosenRoles
from authorship.workspace.sample import add_sample
from tests.pages.test_model_pages import click, finish_training, labelled, said
from tests.writers import of_another_circle, with_habits


def test_the_analyst_can_state_the_circle_and_is_warned_if_the_texts_speak_against_it(open_page, workspace):
    other = workspace.add_corpus(authorship.Corpus.from_frame(of_another_circle(range(50, 60), 30)), "other")
    workspace.add_corpus(authorship.Corpus.from_frame(with_habits([0], 40)), "suspect")
    app = open_page("train")
    labelled(app.selectbox, "Reference population").set_value(other).run()
    app.checkbox[0].check().run()
    click(app, "Train on this corpus")
    finish_training(workspace)
    assert workspace.model(workspace.last_model.id).card.same_circle
    assert "but the texts speak against that" in said(app.run())


def test_two_chosen_suspects_who_are_merged_stay_chosen(open_page, workspace):
    first = workspace.corpora.needed(add_sample(workspace), "corpus")
    roles = questions.keep(workspace, ChosenRoles(first.root, ("nanna_quibble", "major_grumbold")))
    merged = versions.edit(workspace, first, "Merged", Rename({"major_grumbold": "nanna_quibble"}))
    app = open_page("train", corpus=merged, roles=roles)
    assert app.multiselect[0].value == ["nanna_quibble"]
    assert not labelled(app.button, "Train on this corpus").disabled


def test_a_model_from_a_file_is_not_taken_for_the_corpus(open_page, workspace, sample_model, tmp_path):
    corpus = add_sample(workspace)
    sample_model.save(tmp_path / "theirs.model")
    model = models.import_model(workspace, "theirs.model", (tmp_path / "theirs.model").read_bytes())
    assert "not of this corpus" in said(open_page("train", corpus=corpus, model=model))
