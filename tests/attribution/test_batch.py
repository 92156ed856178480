import pandas as pd
import pytest

from authorship import Rule
from authorship.attribution import batch


@pytest.mark.parametrize("room", [0, 10**9])
def test_kept_or_not_it_answers_as_the_model_does(sample_model, sample_questions, monkeypatch, room):
    monkeypatch.setattr(batch, "_MOST_SCORES_KEPT", room)
    texts = ["", *sample_questions["text"], sample_model.texts[0]]
    table = batch.Batch(sample_model, texts).table(Rule(strangers=0.4, threshold=0.6))
    pd.testing.assert_frame_equal(table, sample_model.attribute(texts, strangers=0.4, threshold=0.6))
