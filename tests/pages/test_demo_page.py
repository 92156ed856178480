from authorship import Rule
from authorship.workspace import models
from authorship.workspace.sample import unseen_messages
from tests.pages.test_model_pages import click, component, finish_training, said, send


def writer_of(app, model):
    return app.session_state[f"game-{model}"].rounds[-1].writer


def test_the_room_guesses_first_and_the_score_is_kept(open_page, workspace, sample_model):
    model = workspace.add_model(sample_model, "town", sample=True, corpus_version=1)
    app = open_page("demo")
    writer = writer_of(app, model)
    first, second = (" ".join(text.split()) for text in writer.texts[:2])
    assert first in said(app) and second not in said(app)
    assert "Someone else" not in said(app)
    wrong = next(name for name in sample_model.authors if name != writer.name)
    send(app, action="guess", name=wrong)
    send(app, action="step")
    assert "Someone else" in said(app) and "It was" not in said(app)
    assert component(send(app, action="guess", name=writer.name))["guess"] == wrong
    assert second in said(send(app, action="message"))
    assert f"It was {writer.name}" in said(send(app, action="step"))
    send(app, action="step")
    assert "**The room:** 0 right, 1 wrong, 0 passed" in [one.value for one in app.markdown]
    assert component(app)["guess"] == ""


def test_a_round_follows_the_threshold_until_the_reveal_and_then_stands(open_page, workspace, sample_model):
    model = workspace.add_model(sample_model, "town", sample=True, corpus_version=1)
    app = open_page("demo")
    models.tune(workspace, model, Rule(threshold=1.0))
    assert "No author is named" in said(send(app, action="step"))
    assert 'class="aw-line" style="left:100.0%"' in "".join(one.proto.body for one in app.get("html"))
    revealed = said(send(app, action="step"))
    models.tune(workspace, model, Rule(strangers=0.0, threshold=0.0))
    assert said(send(app, action="message")) == revealed


def test_any_corpus_gives_a_demo_once_messages_are_kept_out(
    open_page, workspace, sample_corpus, sample_model
):
    corpus = workspace.add_corpus(sample_corpus, "mine")
    first = workspace.add_model(sample_model, "whole", corpus=corpus)
    models.tune(workspace, first, tuned := Rule(0.4).with_threshold_for(1, 0.7))
    app = open_page("demo")
    click(app, "Keep some out, and train again")
    click(app, "Cancel")
    assert "Model: whole" in said(app)
    click(app, "Keep some out, and train again")
    finish_training(workspace)
    assert "The room" in app.run().markdown[0].value
    saved = workspace.last_model
    model = workspace.model(saved.id)
    unseen = unseen_messages(workspace, saved, model)
    assert saved.id != first and workspace.models.get(first)
    assert sorted([*unseen["text"], *model.texts]) == sorted(sample_model.texts)
    assert len(set(unseen["author"]) - set(model.authors)) == 2
    assert models.tuned_rule(workspace, saved.id) == tuned
    assert "points to" in said(send(app, action="step"))
