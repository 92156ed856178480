"""Every experiment from its name to its chart, on this computer and on a cluster."""

import random
import socket
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from authorship.charts.experiments import EXPERIMENT_CHARTS
from authorship.cluster import run_cells
from authorship.corpus.folds import Passages
from authorship.errors import CorpusError, MissingToolError, SettingError
from authorship.experiments import cross_validation
from authorship.experiments.experiment import ExperimentSettings
from authorship.experiments.registry import EXPERIMENTS, experiment_named
from authorship.methods.pos import Pos
from authorship.methods.scap import Scap


@pytest.fixture
def settings(toy_tagger):
    return ExperimentSettings(sizes=(10, 40), folds=3, pos=Pos(tagger=toy_tagger), gaps=(0, 1))


@pytest.fixture(scope="module")
def cluster():
    distributed = pytest.importorskip("distributed")
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    ) as running:
        yield running


def noise(authors, count, seed=0):
    """Messages that say nothing of their authors."""
    rng = random.Random(seed)
    texts = ["".join(rng.choices("abcdefgh ", k=40)) for _ in range(authors * count)]
    return pd.DataFrame(
        {"author": [f"a{n % authors}" for n in range(len(texts))], "text": texts, "time": pd.NaT}
    )


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_each_experiment_gives_a_table_notes_progress_and_a_chart(name, toy_messages, settings):
    shares = []
    result = EXPERIMENTS[name](toy_messages, settings, lambda share, _: shares.append(share))
    figure = result.table.filter(["accuracy", "precision", "success", "r1"]).iloc[:, 0]
    assert figure.between(0, 1).all()
    assert figure.mean() > 0.6
    assert result.notes
    assert shares == sorted(shares)
    assert shares[-1] == pytest.approx(1)
    chart = EXPERIMENT_CHARTS[name](result.table)
    assert chart.data
    assert chart.layout.paper_bgcolor is None
    assert "<b>" not in str(chart.data)


@pytest.mark.parametrize("name", ["feature-sets", "precision-by-authors"])
def test_the_smallest_corpus_is_enough(name):
    table = EXPERIMENTS[name](noise(2, 2)).table
    assert set(table["authors"]) == set(table["messages"]) == {2}


def test_noise_gives_chance_even_when_each_message_has_near_copies():
    messages = pd.concat([noise(4, 40).assign(text=lambda own, n=n: own.text + f" {n}") for n in range(3)])
    settings = ExperimentSettings(methods=("scap",), sizes=(120,))
    row = EXPERIMENTS["accuracy-by-size"](messages, settings).table.iloc[0]
    assert row["chance"] == 0.25
    assert row["low"] < row["accuracy"] < min(row["high"], 0.4)


def test_folds_hold_equally_much_of_each_author():
    passages = Passages.of(noise(3, 20))
    assert (pd.crosstab(passages.authors, cross_validation.folds_of(passages, 10)) == 2).all(axis=None)


def test_a_long_message_is_one_test_and_folds_in_rounds_give_the_same_answers(toy_messages, monkeypatch):
    messages = toy_messages.assign(text=toy_messages.text * 25)
    whole = cross_validation.cross_validate(Scap(), messages, 5)
    monkeypatch.setattr(cross_validation, "_MOST_SCORES", 0)
    assert len(whole) == len(messages)
    assert cross_validation.cross_validate(Scap(), messages, 5)["right"].equals(whole["right"])


def test_a_curve_starts_at_the_accuracy_and_loses_recall(toy_messages, settings):
    messages = pd.concat([toy_messages, noise(2, 40)])
    settings = replace(settings, methods=("naive-bayes",), sizes=(40,))
    curve = EXPERIMENTS["precision-by-size"](messages, settings).table
    accuracy = EXPERIMENTS["accuracy-by-size"](messages, settings).table["accuracy"].item()
    assert curve["precision"].iloc[0] == curve["recall"].iloc[0] == accuracy < curve["precision"].iloc[-1]
    assert curve["recall"].is_monotonic_decreasing


def test_feature_sets_are_compared_with_the_first(toy_messages, settings):
    settings = replace(settings, methods=("characters + words", "delta", "pos"), sizes=(40,))
    table = EXPERIMENTS["feature-sets"](toy_messages, settings).table
    assert table["method"].tolist() == list(settings.methods)
    np.testing.assert_allclose(table["accuracy"] + table["behind"], table["accuracy"][0])
    assert np.isnan(table["p_value"][0])


def test_two_authors_who_write_alike_share_the_mistakes(toy_messages, settings):
    twin = toy_messages[toy_messages.author == "ann"].assign(author="twin")
    mute = pd.DataFrame({"author": ["mute"], "text": ["the cat."]})
    messages, settings = pd.concat([toy_messages, twin, mute]), replace(settings, lengths=((2, 2),))
    result = EXPERIMENTS["success-by-author"](messages, settings)
    table = result.table.set_index("author")
    assert table["success"].to_dict() == {"<b>cy": 1, "ann": 1, "bob": 1, "twin": 0}
    assert table["accuracy"].to_dict() == {"<b>cy": 1, "ann": 0.75, "bob": 1, "twin": 0.75}
    assert "under 5 sentences: 1" in result.notes[1]
    assert EXPERIMENTS["success-by-rank"](messages, settings).table["success"].tolist() == [0.75, 1, 1, 1]


def test_mistakes_are_named(toy_messages, settings):
    with pytest.raises(SettingError, match="accuracy-by-size"):
        experiment_named("figure-3")
    for name in ("magic", "words + magic"):
        with pytest.raises(SettingError, match="magic"):
            EXPERIMENTS["feature-sets"](toy_messages, replace(settings, methods=(name,)))
    with pytest.raises(CorpusError, match="copies"):
        EXPERIMENTS["feature-sets"](toy_messages.assign(text="the same"), settings)
    with pytest.raises(CorpusError, match="two authors"):
        EXPERIMENTS["success-by-rank"](toy_messages.head(3), settings)


@pytest.mark.parametrize("name", ["precision-by-size", "success-by-rank"])
def test_a_cluster_gives_the_same_results(name, toy_messages, settings, cluster):
    before = cluster.scheduler.n_tasks
    there = EXPERIMENTS[name](toy_messages, replace(settings, scheduler=cluster.scheduler_address))
    assert cluster.scheduler.n_tasks > before
    pd.testing.assert_frame_equal(there.table, EXPERIMENTS[name](toy_messages, settings).table)


def test_an_unreachable_scheduler_is_a_clear_error(monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("authorship.cluster.WAIT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(SettingError, match="Cannot reach"):
            run_cells(abs, [1], scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")


def test_a_scheduler_without_dask_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(MissingToolError, match="pip install"):
        run_cells(abs, [1], scheduler="unused")
