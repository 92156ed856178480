"""What a release stored, every later one opens whole. These folders are never regenerated."""

import shutil
from pathlib import Path

import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

import authorship
from authorship.attribution import evidence
from authorship.workspace import versions
from authorship.workspace.tables import read_tables
from authorship.workspace.workspace import Workspace
from pages.shared.navigation import PAGES, path_of
from tests.pages.test_model_pages import component

FORMAT_1 = Path(__file__).with_name("format-1")
ANSWERS = pd.read_csv(FORMAT_1 / "answers.csv", dtype=str, keep_default_na=False)


@pytest.fixture
def workspace(workspace_folder):
    return Workspace(shutil.copytree(FORMAT_1 / "workspace", workspace_folder))


def test_the_models_give_the_candidates_that_they_gave(workspace, english_tagger):
    same = []
    for name, then in ANSWERS.groupby("model"):
        model = next(workspace.model(saved.id) for saved in workspace.models.all() if saved.name == name)
        now = model.attribute(then["text"])
        assert evidence.contrast(model.case(then["text"][:1])).candidate == now["candidate"].iloc[0]
        same.append(now["candidate"] == then["candidate"])
    assert pd.concat(same).mean() >= 0.85
    assert pd.concat(same)[ANSWERS["probability"].astype(float) > 0.5].all()


def test_a_model_of_format_1_saves_as_the_current_format(workspace, tmp_path):
    model, texts = workspace.model(workspace.last_model.id), ANSWERS["text"][:4]
    model.save(tmp_path / "again.model")
    again = authorship.load(tmp_path / "again.model")
    pd.testing.assert_frame_equal(again.attribute(texts), model.attribute(texts))
    assert again.card == model.card


def test_the_workspace_is_whole(workspace):
    corpus = workspace.corpus(workspace.last_corpus.id)
    assert (len(corpus), len(corpus.left_out), corpus.sources[0].text_column) == (32, 1, "text")
    assert corpus.authors[0] == "007"
    assert corpus.messages["time"].notna().all()
    assert (
        "major_grumbold" in workspace.corpus(versions.parent_of(workspace, workspace.last_corpus).id).authors
    )
    assert workspace.model(workspace.last_model.id).rule == authorship.Rule(strangers=0.3, precision=0.8)
    assert read_tables(workspace.experiments.all()[0], "table")[0]["method"].tolist() == ["delta"]


def test_every_page_shows_it(workspace):
    app = AppTest.from_file(str(Path(__file__).parents[1] / "pages" / "entry.py"), default_timeout=240).run()
    for name in PAGES:
        assert not app.switch_page(path_of(name)).run().exception
    app.switch_page(path_of("attribute")).run()
    assert (component(app)["text"], app.slider[0].value) == (ANSWERS["text"][0], 50)
