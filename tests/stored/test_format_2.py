"""Format 2, as release 0.2.0 stored it. The folder is never regenerated."""

import shutil
from pathlib import Path

import pandas as pd
import pytest

import authorship
from authorship.workspace import bin, models, questions, versions
from authorship.workspace.case_files import CaseFile
from authorship.workspace.tables import read_tables
from authorship.workspace.workspace import Workspace

FORMAT_2 = Path(__file__).with_name("format-2")
ANSWERS = pd.read_csv(FORMAT_2 / "answers.csv", keep_default_na=False)


def check_answers(model, name):
    then = ANSWERS[ANSWERS["model"] == name]
    texts = then.loc[~then["together"], "text"]
    now = pd.concat([model.attribute(texts), model.attribute(texts[:4], together=True)])
    assert (now["candidate"].to_numpy() == then["candidate"]).mean() >= 0.85
    assert model.card.method == name.replace("libsvm", "svm")
    assert (len(model.authors), model.card.reference_authors) == (3, 6)


@pytest.fixture
def workspace(workspace_folder):
    return Workspace(shutil.copytree(FORMAT_2 / "workspace", workspace_folder))


@pytest.mark.parametrize("name", sorted(set(ANSWERS["model"]) - {"deep"}))
def test_a_model_gives_the_candidates_that_it_gave(workspace, name, request):
    if name == "pos":
        request.getfixturevalue("english_tagger")
    check_answers(next(workspace.model(one.id) for one in workspace.models.all() if one.name == name), name)


def test_the_workspace_is_whole(workspace):
    corpus = workspace.corpus(workspace.last_corpus.id)
    assert (len(corpus), len(corpus.left_out)) == (90, 11)
    assert len(workspace.corpus(versions.parent_of(workspace, workspace.last_corpus).id)) == 100
    assert models.tuned_rule(workspace, workspace.last_model.id) == authorship.Rule(0.3, 0.8)
    assert read_tables(workspace.experiments.all()[0], "table")[0]["method"].tolist() == ["delta"]
    assert [deletion.name for deletion in bin.contents(workspace)] == ["deleted"]


def test_its_cases_reopen(workspace):
    cases = {case.name: case for case in map(CaseFile.of, workspace.cases.all())}
    asked = {name: questions.read(workspace, case.kind, case.question) for name, case in cases.items()}
    letter, texts = asked["The letter"], ANSWERS["text"]
    assert (cases["The letter"].reference, cases["The letter"].notes) == ("2027/1", "A note")
    assert (letter.rival, letter.rule["strangers"]) == ("major_grumbold", 0.5)
    assert workspace.file(letter.upload).read_text(encoding="utf-8") == texts[0]
    assert (asked["Two sets"].questioned.text, asked["A search"].wanted.text) == (texts[0], texts[1])


def test_a_workspace_upgrades_a_model_once_and_keeps_the_original(workspace, monkeypatch):
    id = next(one.id for one in workspace.models.all() if one.name == "delta")
    before, first = workspace.model_path(id).read_bytes(), workspace.model(id)
    monkeypatch.delattr("authorship.attribution.file.upgrade.upgraded")
    assert workspace.model(id).fingerprint == first.fingerprint
    assert workspace.model_path(id).read_bytes() == before
