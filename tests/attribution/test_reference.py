"""A sound answer with any reference population, or with none."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import authorship
from authorship import Rule
from authorship.attribution import reference_wording
from authorship.attribution.batch import Batch
from authorship.attribution.reference_wording import Fit
from authorship.decision import suspect_ratios
from authorship.likelihood import population_fit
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
    assert "say so" in words


def test_trusting_it_would_name_the_whole_circle(foreign, monkeypatch):
    monkeypatch.setattr(population_fit, "as_doubt", np.zeros_like)
    assert named(authorship.train(SUSPECT, reference=foreign), STRANGERS, 1)[1] > 0.4


def test_a_false_statement_still_brings_doubt_and_a_warning(foreign):
    model = authorship.train(SUSPECT, reference=foreign, same_circle=True)
    assert reference_wording.verdict(model).fit == Fit.CONTRADICTED
    assert "say so" not in reference_wording.summary(model)
    assert named(model, STRANGERS, 1)[1] <= 0.15


def test_a_reference_that_is_said_to_fit_counts_as_one_file_does(fitting):
    known = with_habits(range(20), 80)
    own, others = known[known["author"] == "w0"], known[known["author"] != "w0"]
    stated = authorship.train(own, reference=others, same_circle=True)
    pd.testing.assert_frame_equal(stated.attribute(OWN.head(15)), fitting.attribute(OWN.head(15)))


def test_a_doubtful_reference_counts_for_less_and_not_for_nothing(monkeypatch):
    others, recalls = with_habits(range(1, 25), 60), []
    for doubt in (1.0, 0.4, 0.0):
        monkeypatch.setattr(
            population_fit, "as_doubt", lambda fit, doubt=doubt: np.where(fit > 0, doubt, 1.0)
        )
        recalls.append(named(authorship.train(SUSPECT, reference=others), OWN, 1)[0])
    assert recalls[0] + 0.05 < recalls[1] < recalls[2]


def test_nothing_jumps_with_one_more_author():
    shares = [
        authorship.train(with_habits(range(count), 30), "naive-bayes").population.reference_free.mean()
        for count in range(2, 10)
    ]
    assert shares[0] == 1
    assert ((np.diff(shares) < 0) & (np.diff(shares) > -0.3)).all()


def test_among_few_authors_the_classifier_is_steadied_by_the_other_ratio(monkeypatch):
    model, asked = authorship.train(with_habits(range(4), 40)), pd.concat([OWN.head(100), STRANGERS])

    def log_loss():
        table = model.attribute(asked["text"], strangers=0.75)
        right = table["candidate"] == asked["author"].to_numpy()
        return -np.log(table["probability"].where(right, 1 - table["probability"])).mean()

    fused = log_loss()
    monkeypatch.setattr(suspect_ratios, "fused", lambda classifier, *_: classifier)
    assert log_loss() != pytest.approx(fused, abs=0.01)


def test_a_text_like_both_suspects_counts_for_less_than_against_one(pair, monkeypatch):
    both = pd.concat([OWN.head(5), with_habits([1], 5, seed=1)])["text"]
    with_cohort = pair.posteriors(pair.case(both).pooled).log_ratios[0]
    monkeypatch.setattr(
        suspect_ratios.reference_free, "cohort_normalised", lambda cohort_ratios: cohort_ratios[:, 0]
    )
    assert pair.posteriors(pair.case(OWN["text"][:10]).pooled).log_ratios[0] > with_cohort
    assert pair.posteriors(pair.case(both).pooled).log_ratios[0] != pytest.approx(with_cohort, abs=0.05)


@pytest.fixture(scope="module")
def dated_pair():
    known = with_habits([0, 1], 60)
    days = pd.to_timedelta(np.arange(len(known)) % 60, "D")
    return authorship.train(known.assign(time=pd.Timestamp("2020-01-01") + days))


@settings(max_examples=20, deadline=None, derandomize=True)
@given(
    days=st.tuples(st.integers(0, 4000), st.integers(1, 4000)),
    size=st.sampled_from([1, 3, 10]),
    rule=st.sampled_from([{}, {"strangers": 0.01}, {"threshold": 0.5}]),
)
def test_a_later_date_never_moves_a_ratio_from_one_nor_brings_a_name(dated_pair, days, size, rule):
    asked = pd.concat([OWN.head(30), STRANGERS.head(60)], ignore_index=True)
    asked["run"], tables, ratios = np.arange(len(asked)) // size, [], []
    for gap in (days[0], sum(days)):
        dated = asked.assign(time=pd.Timestamp("2020-03-01") + pd.Timedelta(days=gap))
        tables.append(dated_pair.attribute(dated, by="run", **rule).sort_values("run"))
        ratios.append(dated_pair.posteriors(dated_pair.case(dated.tail(size)).pooled).in_set[0] + np.log(2))
    near, far = (table["answer"].to_numpy() != "" for table in tables)
    assert not (far & ~near).any()
    assert abs(ratios[1]) < abs(ratios[0])


def test_a_mismatch_is_named_in_the_answer(dated_pair):
    late = OWN.head(10).assign(time=pd.Timestamp("2030-01-01"))
    assert any("far apart in time" in note for note in dated_pair.case(late).answer().notes)
    linked = dated_pair.case(OWN["text"][:10] + " http://example.org/a").answer()
    assert any("messages with links" in note for note in linked.notes)
    assert not any("drawn towards" in note for note in dated_pair.case(OWN["text"][:10]).answer().notes)


def test_a_report_speaks_only_of_its_own_candidates_circle():
    known = pd.concat([with_habits(range(24), 40), of_another_circle([50], 40)])
    model = authorship.train(known, "naive-bayes")
    assert "w50" in reference_wording.summary(model)
    assert "w50" not in reference_wording.summary(model, model.case(OWN["text"][:10]))


def test_copies_count_once_in_a_files_share_of_strangers(fitting):
    file = pd.concat([OWN.head(40), STRANGERS.head(20)])["text"].tolist()
    once, often = (Batch(fitting, file + [STRANGERS["text"][99]] * count) for count in (1, 200))
    assert often.suited(Rule()) == once.suited(Rule())


def test_a_fitting_reference_is_trusted(fitting):
    answer = fitting.case(OWN["text"][:10]).answer()
    assert (answer.author, answer.reference_free) == ("w0", False)
    assert "The reference fits" in reference_wording.summary(fitting)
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


def test_the_space_around_a_pasted_text_is_no_habit(pair):
    bare, spaced = (pair.case(text).answer() for text in (OWN["text"][0], f" {OWN['text'][0]}\n"))
    assert spaced.probability == pytest.approx(bare.probability)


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
