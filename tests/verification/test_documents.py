"""Backgrounds of documents, and PAN's folders of problems."""

import io
import shutil

import pandas as pd
import pytest

import authorship
from authorship.cli.main import main
from tests.writers import documents


def text(author, seed):
    return documents([author], 1, seed)["text"][0]


def test_one_document_a_person_is_a_background():
    background = documents(range(10, 40), 1)
    same, other = (authorship.compare(background, [text(0, 0)], [text(author, 1)]) for author in (0, 1))
    assert same.evidence == "background" and same.log10_ratio > 0 > other.log10_ratio
    assert "30 have one document" in same.tested and len(same.errors)


@pytest.fixture
def problems(tmp_path):
    """Every other one has one writer. Neighbours share a known text, as in PAN's collections."""
    for number in range(12):
        (folder := tmp_path / "pan" / f"EN{number:03}").mkdir(parents=True)
        (folder / "known01.txt").write_text(text(number // 2, 0), encoding="utf-8-sig")
        (folder / "unknown.txt").write_text(text(50 + number if number % 2 else number // 2, 1), "utf-8")
    truth = "".join(f"EN{number:03} {'YN'[number % 2]}\r\n" for number in range(12))
    (tmp_path / "pan" / "truth.txt").write_bytes(truth.encode("utf-8-sig"))
    (tmp_path / "pan" / "contents.json").write_text('{"language": "English"}')
    return tmp_path / "pan"


def verified(path, capsys):
    assert main(["verify", "--problems", str(path), "--format", "csv"]) == 0
    said = capsys.readouterr()
    return pd.read_csv(io.StringIO(said.out)), said.err


def test_each_problem_gets_a_row_and_the_truth_only_gives_the_measures(problems, capsys):
    table, notes = verified(problems, capsys)
    assert table["problem"].tolist() == [f"EN{number:03}" for number in range(12)]
    assert table["truth"].tolist() == ["Y", "N"] * 6
    assert (table["answer"] == table["truth"]).mean() > 0.7
    assert "AUC 1.000, c@1" in notes and "Cllr" in notes
    (problems / "truth.txt").unlink()
    blind, notes = verified(shutil.make_archive(str(problems), "zip", problems), capsys)
    pd.testing.assert_frame_equal(blind, table.drop(columns="truth"))
    assert "AUC" not in notes


def test_a_faulty_folder_names_its_fault(problems, capsys):
    def error(*arguments):
        assert main(["verify", *arguments]) != 0
        return capsys.readouterr().err

    (problems / "EN003" / "unknown.txt").unlink()
    assert "EN003 has no unknown.txt" in error("--problems", str(problems))
    (problems / "truth.txt").write_text("EN000 Y\nEN001 maybe\n")
    assert "Line 2 of pan/truth.txt" in error("--problems", str(problems))
    assert "no verification problems" in error("--problems", str(problems / "contents.json"))
    assert "takes the place" in error("--problems", str(problems), "--known", str(problems))
    assert "Give both" in error("--known", str(problems))
