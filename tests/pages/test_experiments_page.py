import time

import pytest

from authorship.corpus.corpus import Corpus
from authorship.experiments.registry import EXPERIMENTS
from authorship.progress import silent
from authorship.workspace import tasks
from authorship.workspace.jobs import Job


def press(app, label):
    next(button for button in app.button if button.label == label).click().run()
    assert not app.exception


def shown(app):
    return " ".join(element.proto.body for element in app.get("html"))


@pytest.fixture
def corpus(workspace, toy_messages):
    return workspace.add_corpus(Corpus.from_frame(toy_messages), "toy")


def test_a_run_is_kept_and_says_where_its_grid_shrank(workspace, corpus, open_page):
    app = open_page("experiments")
    app.multiselect(key="experiment-accuracy-by-size-methods-quick").set_value(["naive-bayes"])
    press(app, "Run")
    while Job.latest(workspace, "experiment").status().state == "running":
        time.sleep(0.1)
    app = open_page("experiments")
    assert set(app.dataframe[0].value["method"]) == {"naive-bayes"}
    assert "too small for 25 / 50 / 100 messages" in shown(app)
    press(app, "Delete this result")
    assert workspace.experiments.all() == []


def test_a_cancelled_run_keeps_nothing(workspace, corpus, open_page):
    app = open_page("experiments")
    press(app, "Run")
    press(app, "Cancel")
    assert "Cancelled" in shown(app)
    assert "Cancelled" not in shown(open_page("experiments", corpus=corpus, experiment="feature-sets"))
    press(app, "Dismiss")
    assert "Cancelled" not in shown(app)
    assert workspace.experiments.all() == []


def test_a_bad_setting_is_refused_before_a_job_starts(workspace, corpus, open_page):
    app = open_page("experiments")
    app.multiselect(key="experiment-accuracy-by-size-sizes-quick").set_value([])
    press(app, "Run")
    assert "“Numbers of messages an author” is empty" in shown(app)
    assert workspace.jobs.all() == []


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_every_result_is_drawn(workspace, corpus, open_page, toy_tagger, name):
    settings = {"methods": ["naive-bayes"], "sizes": [20], "author_counts": [3], "folds": 3, "gaps": [0]}
    tasks.experiment(
        workspace, silent, corpus=corpus, name=name, settings=settings | {"pos": {"tagger": toy_tagger}}
    )
    app = open_page("experiments", corpus=corpus, experiment=name)
    assert app.get("plotly_chart")
    assert len(app.dataframe[0].value)


def test_another_corpuss_result_is_not_shown_unasked(workspace, corpus, open_page, toy_messages):
    settings = {"methods": ["naive-bayes"], "sizes": [20], "folds": 3}
    tasks.experiment(workspace, silent, corpus=corpus, name="accuracy-by-size", settings=settings)
    workspace.add_corpus(Corpus.from_frame(toy_messages), "other")
    assert not open_page("experiments").dataframe
