"""A sound answer with any reference population, or with none."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import authorship
from authorship import Rule
from authorship.attribution import reference_wording
from authorship.attribution.batch import Batch
from authorship.decision import reference_fit
from tests.writers import of_another_circle, with_habits

SUSPECT = with_habits([0], 60)
OWN, STRANGERS = with_habits([0], 200, seed=1), with_habits(range(100, 130), 10)


def named(model, messages, size=10, strangers=0.2):
    """The share of each run of `size` messages that gets its writer's name, and that gets any."""
    runs = messages.assign(run=np.arange(len(messages)) // size)
    table = model.attribute(runs, by="run", strangers=strangers).sort_values("run")
    right = table["answer"].to_numpy() == messages["author"].to_numpy()[::size]
    return right.mean(), (table["answer"] != "").mean()


@pytest.fixture(scope="module")
def foreign():
    return of_another_circle(range(50, 70), 60)


@pytest.fixture(scope="module")
def pair():
    return authorship.train(with_habits([0, 1], 60))


@pytest.fixture(scope="module")
def fitting():
    return authorship.train(with_habits(range(20), 80), suspects=["w0"])


def test_a_foreign_reference_is_not_trusted(foreign):
    model = authorship.train(SUSPECT, reference=foreign)
    assert named(model, OWN)[0] > 0.6
    assert max(named(model, STRANGERS, size)[1] for size in (1, 10)) <= 0.1
    assert model.operating_point().strangers_named.value > 0
    words = reference_wording.summary(model)
    assert "20 authors" in words
    assert "could not be shown to fit" in words
    assert "Even three" in words


def test_trusting_it_would_name_the_whole_circle(foreign, monkeypatch):
    monkeypatch.setattr(reference_fit, "_INTERCEPT", 99.0)
    assert named(authorship.train(SUSPECT, reference=foreign), STRANGERS, 1)[1] > 0.4


def test_an_older_model_with_a_foreign_reference_gives_no_name_until_it_is_retrained(foreign, tmp_path):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reference_fit, "_INTERCEPT", 99.0)
        model = authorship.train(SUSPECT, reference=foreign)
    replace(model, population=replace(model.population, cohorts=None)).save(tmp_path / "old.model")
    opened = authorship.load(tmp_path / "old.model")
    table = opened.attribute(STRANGERS["text"][:10])
    assert table["candidate"].tolist() == model.attribute(STRANGERS["text"][:10])["candidate"].tolist()
    assert set(table["answer"]) == {""}
    assert table["reason"].str.contains("needs retraining").all()
    assert "needs retraining" in opened.operating_point().summary


def test_a_fitting_reference_is_trusted(fitting):
    answer = fitting.case(OWN["text"][:10]).answer()
    assert (answer.author, answer.reference_free) == ("w0", False)
    assert "It fits" in reference_wording.summary(fitting)
    assert "other authors" in reference_wording.basis(answer)


def test_a_reference_of_another_period_does_not_fit():
    known = with_habits(range(12), 40)
    days = pd.to_timedelta(np.arange(len(known)) % 40, "D")
    for start, fits in (("2020-01-01", True), ("2015-01-01", False)):
        times = pd.to_datetime(np.where(known["author"] == "w0", "2020-01-01", start)) + days
        model = authorship.train(known.assign(time=times), "naive-bayes", suspects=["w0"])
        assert model.population.measures_strangers == fits


def test_two_suspects_are_named_with_no_reference(pair, tmp_path):
    assert named(pair, OWN)[0] > 0.6
    assert max(named(pair, STRANGERS, size)[1] for size in (1, 10)) <= 0.1
    case = pair.case(OWN["text"][:10])
    assert case.operating_point().reference_free
    assert "not on a reference" in case.answer().notes[0]
    assert case.by_message()["so_far"].iloc[-1] == pytest.approx(case.answer().probability, abs=1e-4)
    pair.save(tmp_path / "pair.model")
    assert authorship.load(tmp_path / "pair.model").case(OWN["text"][:10]).answer() == case.answer()


def test_a_long_text_gets_no_name_with_no_reference(pair):
    answer = pair.case(" ".join(OWN["text"][:15])).answer(Rule(threshold=0))
    assert (answer.author, answer.candidate) == ("", "w0")
    assert "only for short messages" in answer.reason


def test_evaluate_gives_the_recall_that_attribute_does(pair, fitting):
    for model in (pair, fitting):
        assert model.evaluate(OWN)["recall"][0] == (model.attribute(OWN)["answer"] == "w0").mean()


def test_a_file_of_strangers_is_found_to_be_one(fitting):
    file = pd.concat([OWN.head(20), with_habits(range(100, 150), 20)], ignore_index=True)
    batch = Batch(fitting, file["text"])
    rule = batch.suited(fitting.rule)
    assert 0.95 < rule.strangers < 1
    assumed, estimated = (fitting.attribute(file["text"], strangers=share) for share in (0.2, None))
    assert ((assumed["answer"] != "") & (file["author"] != "w0")).sum() > 20
    assert ((estimated["answer"] != "") & (file["author"] != "w0")).sum() <= 1
    assert fitting.case(batch.texts_of(3)).answer(rule).probability == pytest.approx(
        estimated["probability"][3]
    )
    assert "as estimated" in reference_wording.file_share(rule.strangers, estimated, estimated=True)


def test_the_estimate_is_never_under_the_models_own_share_nor_made_from_a_few(fitting):
    assert Batch(fitting, OWN["text"]).suited(Rule(0.4)).strangers == 0.4
    assert Batch(fitting, STRANGERS["text"]).suited(Rule(0)).strangers == 0
    assert Batch(fitting, STRANGERS["text"][:5]).suited(Rule()).strangers == 0.2


@pytest.fixture(scope="module")
def with_twin():
    return pd.concat([with_habits(range(12), 80), with_habits([0], 80, seed=5).assign(author="twin")])


def test_two_suspects_who_are_one_person_are_answered_together(with_twin):
    model = authorship.train(with_twin)
    assert model.card.second_accounts == (("twin", "w0"),)
    assert "seem to be one person" in model.card.notes[0]
    assert named(model, OWN.assign(author="twin or w0"), 5)[0] > 0.7
    assert model.evaluate(OWN)["accuracy"][0] > 0.7
    assert named(authorship.train(with_twin, keep_apart=True), OWN, 5)[0] < 0.3


def test_a_suspects_second_account_leaves_the_reference(with_twin):
    model = authorship.train(with_twin, suspects=["w0"])
    assert (model.authors, model.card.reference_authors) == (("w0",), 11)
    assert "The reference account twin" in model.card.notes[0]
    assert named(model, OWN, 5)[0] > 0.7


def test_a_gap_longer_than_any_tested_gets_a_caution_and_no_promise():
    known = with_habits(range(10), 100)
    days = pd.to_timedelta(np.arange(len(known)) % 100, "D")
    model = authorship.train(known.assign(time=pd.Timestamp("2020-01-01") + days), "naive-bayes")
    soon, late = (OWN.head(3).assign(time=pd.Timestamp(day)) for day in ("2020-04-20", "2024-04-20"))
    assert not model.attribute(soon)["note"].str.contains("away from").any()
    assert model.attribute(late)["note"].str.contains("4 years away from").all()
    assert "no precision is promised" in model.case(late).operating_point().caveat
    assert "away from" not in model.case(soon).operating_point().caveat


def test_long_undated_texts_get_no_promise_and_each_name_must_reach_the_target():
    known = with_habits(range(8), 450)
    long = known.groupby(["author", np.arange(len(known)) // 30])["text"].agg(" ".join).reset_index("author")
    point = authorship.train(long, "naive-bayes").operating_point(Rule(0))
    assert "no precision is promised" in point.caveat
    assert point.threshold >= 0.9
