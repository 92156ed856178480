"""What users of pandas, scikit-learn and notebooks expect of a package."""

import pickle

import pandas as pd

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


def test_only_what_is_documented_is_listed(sample_model):
    for held in (sample_model, sample_model.case("Off to bed now")):
        assert [name for name in dir(held) if not name.startswith("_")] == sorted(held.__public__)
