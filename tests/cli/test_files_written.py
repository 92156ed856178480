"""Tables for a spreadsheet, and reports that name their case."""

import pandas as pd
import pytest

from authorship.cli.main import main
from authorship.corpus.export import spreadsheet_csv


@pytest.fixture
def messages(tmp_path):
    path = tmp_path / "exhibit 7.csv"
    path.write_text("author,text\n@ada,=SUM(1) is my sum\nbo,naïve and plain words\n", encoding="utf-8")
    return str(path)


def test_a_formula_stays_text(messages, tmp_path, capsys):
    written = tmp_path / "out.csv"
    assert main(["read", messages, "--spreadsheet", str(written)]) == 0
    assert capsys.readouterr().out == ""
    table = pd.read_csv(written, encoding="utf-8-sig")
    assert table["text"].tolist() == ["'=SUM(1) is my sum", "naïve and plain words"]
    assert main(["read", messages, "--spreadsheet", str(written)]) == 2
    assert main(["read", messages, "--spreadsheet", str(written), "--overwrite"]) == 0


def test_another_kind_of_file_is_refused_before_any_work(tmp_path, capsys):
    assert main(["read", "absent.csv", "--spreadsheet", str(tmp_path / "out.xlsx")]) == 2
    assert "written as CSV" in capsys.readouterr().err


def test_a_list_is_written_as_words():
    written = spreadsheet_csv(pd.DataFrame({"fillers": [["=a", "b"], ()]})).decode("utf-8-sig")
    assert written.splitlines() == ['"fillers"', '"\'=a | b"', '""']


def test_a_report_names_its_case_examiner_and_exhibit(messages, tmp_path, sample_model):
    model, report = tmp_path / "model", tmp_path / "report.html"
    sample_model.save(model)
    particulars = ["--case", "2027/<14>", "--examiner", "R. Oak"]
    assert main(["report", str(model), "--input", messages, "--output", str(report), *particulars]) == 0
    html = report.read_text(encoding="utf-8")
    assert all(f">{words}</td>" in html for words in ("2027/&lt;14&gt;", "R. Oak", "exhibit 7.csv"))
