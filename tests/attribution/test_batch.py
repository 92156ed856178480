import pandas as pd

from authorship import Rule
from authorship.attribution.batch import Batch


def test_one_batch_answers_under_any_rule_as_the_model_does(sample_model, sample_questions):
    texts = ["", *sample_questions["text"], sample_model.texts[0]]
    batch = Batch(sample_model, texts)
    for settings in ({"strangers": 0.4, "threshold": 0.6}, {"strangers": 0}):
        pd.testing.assert_frame_equal(
            batch.table(Rule(**settings)), sample_model.attribute(texts, **settings)
        )


def test_a_frame_keeps_its_own_columns_after_the_note(sample_model):
    table = sample_model.attribute(
        pd.DataFrame({"id": ["007"], "text": ["Off to bed now"]}, index=[9]), top=2
    )
    assert table.columns.tolist()[4:] == ["reason", "candidate_2", "probability_2", "note", "id"]
    assert table["id"].tolist() == ["007"]
