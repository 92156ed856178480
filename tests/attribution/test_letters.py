"""A long text has two questions: whom it is most like, and whether it could be someone else."""

import numpy as np
import pandas as pd
import pytest

import authorship
from authorship import Rule
from authorship.attribution import wording
from authorship.charts import case_html
from authorship.charts.report import case_report
from tests.writers import documents

LETTER = documents([0], 1, seed=1)["text"][0]


@pytest.fixture(scope="module")
def three():
    return authorship.train(documents(range(3), 8))


def test_with_three_suspects_only_the_first_question_is_answered(three):
    row = three.attribute([LETTER], top=2, threshold=0).iloc[0]
    assert (row["answer"], row["candidate"], row["runner_up"]) == ("", "w0", row["candidate_2"])
    assert np.isnan([row["probability"], row["probability_2"]]).all()
    assert row["if_suspect"] > 0.9 and row["lead"] > 10
    assert "eight or more people" in row["reason"]
    case = three.case(LETTER)
    assert case.candidates()["probability"].isna().all()
    assert case.candidates()["if_suspect"].sum() == pytest.approx(1)
    assert case.along_text()["probability"].isna().all()
    assert np.isnan([case.answer().someone_else, case.answer().log10_ratio]).all()


def test_a_letter_is_never_certain_to_be_by_the_closest_suspect(three):
    assert 0.9 < three.case(LETTER).answer().if_suspect < 0.99


def test_the_report_and_the_bars_say_that_the_figure_is_conditional(three):
    case = three.case(LETTER)
    report, answer = case_report(case), case.answer()
    assert report.index(wording.FIRST_QUESTION) < report.index(wording.SECOND_QUESTION)
    assert f"the chance that it was w0 is {wording.chance(answer.if_suspect)}" in report
    assert "cannot be weighed" in report and "nan%" not in report
    assert "only if one of the suspects" in case_html.candidates(case.candidates(), answer, three.rule)
    assert "if the writer is a suspect" in wording.answer_in_a_line(answer)


def test_stating_that_the_writer_is_a_suspect_makes_it_the_chance(three):
    answer = three.case(LETTER).answer(Rule(strangers=0))
    assert answer.probability == pytest.approx(answer.if_suspect)


def test_the_report_gives_the_likelihood_ratio_beside_the_chance(sample_model, sample_questions):
    case = sample_model.case(sample_questions["text"][0])
    ratios = [case.answer(Rule(strangers=share)).log10_ratio for share in (0.2, 0.8)]
    assert ratios[0] == ratios[1] > 0
    assert f"{wording.times(10 ** ratios[0])} as likely if nanna_quibble wrote it" in case_report(case)


def test_the_runner_up_is_the_same_however_many_are_listed(sample_model, sample_questions):
    few, many = (sample_model.attribute(sample_questions, top=top) for top in (1, 5))
    assert few["runner_up"].tolist() == many["runner_up"].tolist() == many["candidate_2"].tolist()


def test_ten_authors_of_different_years_have_their_strangers_weighed():
    known = documents(range(10), 6)
    years = known["author"].str[1].astype(int) * 2 + 2000
    model = authorship.train(known.assign(time=pd.to_datetime(years.astype(str))), "naive-bayes")
    assert model.attribute([LETTER])["probability"][0] > 0.8


def test_ten_authors_are_weighed_however_doubtful_they_are(monkeypatch):
    monkeypatch.setattr("authorship.decision.population.population_fit.as_doubt", lambda fit: fit * 0 + 0.6)
    answer = authorship.train(documents(range(10), 6), "naive-bayes").case(LETTER).answer()
    assert answer.author == "" and 0 < answer.probability < 0.5
