"""Model format 4, as release 0.4.0 stored it. The folder is never regenerated."""

import zipfile
from pathlib import Path

import pandas as pd
import pytest

import authorship

FORMAT_4 = Path(__file__).with_name("format-4")
ANSWERS = pd.read_csv(FORMAT_4 / "answers.csv", keep_default_na=False)


@pytest.mark.parametrize("name", ["no-reference", "stated-reference"])
def test_a_model_gives_the_answers_that_it_gave(name):
    model, then = authorship.load(FORMAT_4 / f"{name}.model"), ANSWERS[ANSWERS["model"] == name]
    texts = then.loc[~then["together"], "text"]
    now = pd.concat([model.attribute(texts), model.attribute(texts[:4], together=True)])
    for column in ("answer", "candidate"):
        assert now[column].tolist() == then[column].tolist()
    assert now["probability"].tolist() == pytest.approx(then["probability"].tolist(), abs=2e-3)


def test_what_the_analyst_said_is_kept():
    model = authorship.load(FORMAT_4 / "stated-reference.model")
    assert (model.card.same_circle, model.card.remark) == (True, "A remark")
    assert model.rule == authorship.Rule(0.3).with_threshold_for(1, 0.7)


@pytest.mark.parametrize("name", ["no-reference", "stated-reference"])
def test_a_model_is_written_again_as_it_was_stored_so_its_fingerprint_holds(name, tmp_path):
    authorship.load(FORMAT_4 / f"{name}.model").save(tmp_path / "again")
    with zipfile.ZipFile(FORMAT_4 / f"{name}.model") as then, zipfile.ZipFile(tmp_path / "again") as now:
        assert {one: now.read(one) for one in now.namelist()} == {
            one: then.read(one) for one in then.namelist()
        }
