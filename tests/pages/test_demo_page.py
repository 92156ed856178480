from authorship.workspace.sample import unseen_messages
from tests.pages.test_model_pages import click, finish_training, labelled, said


def game(app, model):
    return app.session_state[f"game-{model}"]


def test_the_room_guesses_first_and_the_score_is_kept(open_page, workspace, sample_model):
    model = workspace.add_model(sample_model, "town", sample=True, corpus_version=1)
    app = open_page("demo")
    writer = game(app, model).rounds[-1].writer
    assert writer.texts[0] in said(app) and writer.texts[1] not in said(app)
    assert "Someone else" not in said(app)
    wrong = next(name for name in sample_model.authors if name != writer.name)
    labelled(app.selectbox, "The room's guess").set_value(wrong).run()
    click(app, "Ask the model")
    assert "Someone else" in said(app) and "It was" not in said(app)
    assert labelled(app.selectbox, "The room's guess").disabled
    assert writer.texts[1] in said(app.button("next-message").click().run())
    click(app, "Reveal the writer")
    assert f"It was {writer.name}" in said(app)
    click(app, "Next writer")
    assert "**The room:** 0 right, 1 wrong, 0 passed" in [one.value for one in app.markdown]
    assert labelled(app.selectbox, "The room's guess").value is None


def test_any_corpus_gives_a_demo_once_messages_are_kept_out(
    open_page, workspace, sample_corpus, sample_model
):
    corpus = workspace.add_corpus(sample_corpus, "mine")
    first = workspace.add_model(sample_model, "whole", corpus=corpus)
    app = open_page("demo")
    click(app, "Keep some out, and train again")
    finish_training(workspace)
    assert "The room" in app.run().markdown[0].value
    saved = workspace.last_model
    model = workspace.model(saved.id)
    unseen = unseen_messages(workspace, saved, model)
    assert saved.id != first and workspace.models.get(first)
    assert sorted([*unseen["text"], *model.texts]) == sorted(sample_model.texts)
    assert len(set(unseen["author"]) - set(model.authors)) == 2
    click(app, "Ask the model")
    assert "points to" in said(app)
