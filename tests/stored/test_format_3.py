"""Model format 3, as release 0.3.0 stored it. The folder is never regenerated."""

from pathlib import Path

import pandas as pd
import pytest

import authorship

FORMAT_3 = Path(__file__).with_name("format-3")
ANSWERS = pd.read_csv(FORMAT_3 / "answers.csv", keep_default_na=False)


@pytest.mark.parametrize(("name", "reference_free"), [("no-reference", True), ("reference", False)])
def test_a_model_gives_the_answers_that_it_gave(name, reference_free):
    model, then = authorship.load(FORMAT_3 / f"{name}.model"), ANSWERS[ANSWERS["model"] == name]
    texts = then.loc[~then["together"], "text"]
    now = pd.concat([model.attribute(texts), model.attribute(texts[:6], together=True)])
    for column in ("answer", "candidate"):
        assert now[column].tolist() == then[column].tolist()
    assert now["probability"].tolist() == pytest.approx(then["probability"].tolist(), abs=2e-3)
    assert model.case(texts[:6]).answer().reference_free == reference_free
