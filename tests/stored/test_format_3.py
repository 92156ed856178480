"""Model format 3, as release 0.3.0 stored it. The folder is never regenerated."""

import json
import zipfile
from pathlib import Path

import pandas as pd
import pytest

import authorship

FORMAT_3 = Path(__file__).with_name("format-3")
ANSWERS = pd.read_csv(FORMAT_3 / "answers.csv", keep_default_na=False)


@pytest.mark.parametrize("name", ["no-reference", "reference"])
def test_a_model_gives_the_candidates_that_it_gave(name):
    model, then = authorship.load(FORMAT_3 / f"{name}.model"), ANSWERS[ANSWERS["model"] == name]
    texts = then.loc[~then["together"], "text"]
    now = pd.concat([model.attribute(texts), model.attribute(texts[:6], together=True)])
    assert (now["candidate"].to_numpy() == then["candidate"]).mean() >= 0.85


@pytest.mark.parametrize("name", ["no-reference", "reference"])
def test_what_the_analyst_gave_is_kept_and_the_file_is_untouched(name):
    path = FORMAT_3 / f"{name}.model"
    before, model = path.read_bytes(), authorship.load(path)
    with zipfile.ZipFile(path) as archive:
        card, body, choices = (
            json.loads(archive.read(f"{one}.json")) for one in ("card", "model", "choices")
        )
    assert (list(model.texts), list(model.authors)) == (body["texts"], card["card"]["authors"])
    assert (model.rule, model.card.remark) == (authorship.Rule(**choices["rule"]), choices["remark"])
    assert model.card.corpus_hash == card["card"]["corpus_hash"]
    assert "trained again" in model.card.notes[-1]
    assert path.read_bytes() == before
