"""The download comes from a folder that stands in for the makers' site."""

import re
import shutil
import zipfile
from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from authorship.cli.main import main
from authorship.errors import MissingToolError
from authorship.text import tagger_store
from authorship.text.tagging import tag

NAME = "xx_toy_words_sm"
RELEASE = f"{NAME}-3.8.0"


@pytest.fixture
def wheel(tmp_path, monkeypatch, toy_tagger):
    monkeypatch.setenv(tagger_store.FOLDER_VARIABLE, str(tmp_path / "taggers"))
    monkeypatch.setenv("PATH", "")  # No micromamba.
    monkeypatch.setattr(tagger_store, "RELEASES", (tmp_path / "site").as_uri())
    path = tmp_path / "site" / RELEASE / f"{RELEASE}-py3-none-any.whl"
    path.parent.mkdir(parents=True)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(f"{NAME}/__init__.py", "raise SystemExit")
        for file in Path(toy_tagger).rglob("*"):
            archive.write(file, f"{NAME}/{RELEASE}/{file.relative_to(toy_tagger).as_posix()}")
    return path


def test_one_command_fetches_it_once(wheel, tmp_path, capsys):
    assert main(["tagger", NAME]) == 0
    assert tag(["the cat"], NAME).names == ("DT", "NN")
    assert [path.name for path in (tmp_path / "taggers").iterdir()] == [RELEASE]
    assert main(["tagger", NAME, "--again"]) == 0
    wheel.unlink()
    assert main(["tagger", NAME]) == 0
    assert "already installed" in capsys.readouterr().err


def test_without_a_connection_it_can_come_from_a_file(wheel, tmp_path, capsys):
    carried = wheel.rename(tmp_path / "carried.whl")
    assert main(["tagger", NAME]) == 2
    assert f"authorship tagger {NAME} --file" in capsys.readouterr().err
    assert main(["tagger", "xx_other_words_sm", "--file", str(carried)]) == 2
    assert main(["tagger", NAME, "--file", str(carried)]) == 0
    assert tagger_store.folder_of(NAME)


def test_a_broken_download_leaves_nothing(wheel, tmp_path, capsys):
    wheel.write_bytes(wheel.read_bytes()[:500])
    assert main(["tagger", NAME]) == 2
    assert "not the tagger" in capsys.readouterr().err
    assert list((tmp_path / "taggers").iterdir()) == []


def test_any_page_that_needs_it_offers_a_button(wheel):
    def page():
        import streamlit as st

        from authorship.text.tagging import tagger_version
        from pages.shared.mistakes import handled

        with handled():
            st.text(tagger_version("xx_toy_words_sm"))

    app = AppTest.from_function(page, default_timeout=60).run()
    assert not tagger_store.folder_of(NAME)
    app.button[0].click().run()
    assert [text.value for text in app.text] == [f"{NAME} 3.8.0"]


def test_its_terms_are_told(wheel, capsys):
    assert main(["tagger", NAME]) == 0
    assert "Its licence is not stated." in capsys.readouterr().err
    folder = tagger_store.folder_of(NAME)
    (folder / "meta.json").write_text('{"license": "CC BY-NC-SA 3.0", "requirements": ["sudachipy"]}')
    assert re.search("forbids commercial use.*further packages.*sudachipy", tagger_store.terms_of(folder))


def test_a_missing_package_is_not_called_damage(toy_tagger, tmp_path):
    folder = shutil.copytree(toy_tagger, tmp_path / "japanese")
    config = (folder / "config.cfg").read_text()
    (folder / "config.cfg").write_text(config.replace("spacy.Tokenizer.v1", "spacy.ja.JapaneseTokenizer"))
    with pytest.raises(MissingToolError, match=r"needs a further package.*SudachiPy"):
        tag(["the cat"], str(folder))
