"""What users of pandas, scikit-learn and notebooks expect of a package."""

import inspect
import pickle
import re
from importlib import resources

import pandas as pd
import plotly.graph_objects as go
import pytest

import authorship
from authorship.attribution import evidence
from authorship.charts.figures import FIGURES

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_model_and_a_case_can_be_pickled(sample_model, sample_questions):
    expected = sample_model.attribute(sample_questions)
    case = sample_model.case(sample_questions.head(2))
    answer = case.answer()
    model, case = pickle.loads(pickle.dumps((sample_model, case)))
    pd.testing.assert_frame_equal(model.attribute(sample_questions), expected)
    assert case.answer() == answer


def test_a_model_and_a_case_show_themselves(sample_model, sample_questions):
    assert "Held-out accuracy" in sample_model._repr_html_()
    case = sample_model.case(f"{sample_questions['text'][0]} {MARKUP}")
    assert repr(case) == "<Case: 1 text, nanna_quibble>"
    assert "points to nanna_quibble" in case._repr_html_()
    assert "<img" not in case._repr_html_()
    assert "has no words" in sample_model.case("🙂")._repr_html_()


@pytest.fixture(scope="module")
def portraits(sample_corpus):
    return authorship.portraits(sample_corpus)


@pytest.fixture(scope="module")
def results(sample_corpus, sample_model, sample_questions, portraits):
    return (
        sample_model,
        sample_model.case(sample_questions),
        portraits,
        authorship.find_phrase(sample_corpus, "the"),
    )


def test_only_what_is_documented_is_listed(results):
    assert dir(authorship) == sorted([*authorship.__all__, "__version__"])
    for held in results:
        assert [name for name in dir(held) if not name.startswith("_")] == sorted(held.__public__)


def test_reprs_are_short(results):
    for held in (*results, evidence.contrast(results[1]), results[1].questioned):
        assert len(repr(held)) < 100


def test_a_portrait_shows_itself(portraits):
    assert f"Portrait of {portraits.opening}" in portraits._repr_html_()
    assert "defo" in portraits.show("dazza_of_wimble")._repr_html_()
    assert "side by side" in portraits.show("dazza_of_wimble", "nanna_quibble")._repr_html_()
    with pytest.raises(authorship.AuthorshipError, match="no author 'nobody'"):
        portraits.show("nobody")


def test_a_frame_serves_wherever_a_corpus_does(sample_corpus, portraits):
    frame = sample_corpus.messages.set_axis(sample_corpus.messages.index[::-1])
    for ask in (
        lambda corpus: authorship.signatures(corpus, "nanna_quibble"),
        lambda corpus: authorship.find_phrase(corpus, "oh dear").users(),
        lambda corpus: authorship.clean(corpus).messages,
    ):
        pd.testing.assert_frame_equal(ask(frame), ask(sample_corpus))
    assert authorship.portraits(frame).portrait("nanna_quibble").equals(portraits.portrait("nanna_quibble"))


def test_the_apps_charts_come_as_figures(sample_corpus, sample_model, sample_questions):
    for shown in (sample_corpus, sample_model, sample_model.case(sample_questions.head(3))):
        for kind in (None, *FIGURES[type(shown)]):
            figure = authorship.plot(shown, kind)
            assert isinstance(figure, go.Figure) and figure.data
    assert authorship.plot(sample_corpus.messages) == authorship.plot(sample_corpus)
    for shown, kind, words in [
        (sample_model, "time", "Choose from threshold"),
        ("a text", None, "no chart of a str"),
        (sample_model.case("🙂"), None, "has no words"),
        (sample_corpus.messages[["author", "text"]], "time", "no times"),
    ]:
        with pytest.raises(authorship.AuthorshipError, match=words):
            authorship.plot(shown, kind)


def test_the_package_says_that_it_is_typed():
    assert resources.files(authorship).joinpath("py.typed").is_file()


def test_every_public_function_names_its_parameters_and_has_an_example():
    lacking = []
    for name in authorship.__all__:
        if inspect.isfunction(call := getattr(authorship, name)):
            words = set(re.findall(r"\w+|>>>", call.__doc__))
            lacking += [
                (name, one) for one in (*inspect.signature(call).parameters, ">>>") if one not in words
            ]
    assert not lacking
