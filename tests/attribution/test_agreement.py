"""A text gets one answer, whatever its neighbours and wherever it is shown."""

import html
import json
import random

import numpy as np
import pandas as pd
import pytest

import authorship
from authorship.attribution import wording
from authorship.attribution.batch import Batch
from authorship.charts.report import case_report
from authorship.cli.main import main
from authorship.corpus.questioned import QuestionedTexts
from authorship.corpus.reading import read_questioned_texts
from tests.writers import written

SPOILERS = [
    str,
    "b'{}'".format,
    "{} &amp; more".format,
    "{} &amp;amp; more".format,
    "@Jack Frost {}".format,
    "@Nanna Quibble {}".format,
    "nanna_quibble: {}".format,
    "nanna_quibble, {}".format,
    "RT @bo: {}".format,
    "<p>{}</p>".format,
    "{} itâ€™s".format,
    lambda text: "🙂",
    lambda text: " ".join([text] * 9),
]


def write_table(path, texts):
    pd.DataFrame({"id": range(len(texts)), "text": texts}).to_csv(path := path / "asked.csv", index=False)
    return path


def write_chat(path, texts):
    lines = [
        f"13/03/2024, 18:{at:02} - {('Jack Frost', 'Bo')[at % 2]}: {one}\n" for at, one in enumerate(texts)
    ]
    (path := path / "chat.txt").write_text("".join(lines), encoding="utf-8")
    return path


@pytest.mark.parametrize("write", [write_table, write_chat])
@pytest.mark.parametrize("seed", range(2))
def test_a_row_the_opened_row_and_its_report_agree(write, seed, sample_model, sample_questions, tmp_path):
    dice, rule = random.Random(seed), sample_model.rule
    plain = [" ".join(text.split()) for text in sample_questions["text"]]
    texts = [spoil(dice.choice(plain)) for spoil in [*SPOILERS, *dice.choices(SPOILERS, k=6)]]
    dice.shuffle(texts)
    path = write(tmp_path, texts)
    batch, frame = Batch(sample_model, read_questioned_texts(path)), authorship.read_questioned(path)
    table = batch.table(rule)
    pd.testing.assert_frame_equal(sample_model.attribute(frame), table)
    assert len(table) == len(texts)
    for at, row in table.iterrows():
        opened = sample_model.case(batch.texts_of(at))
        in_a_file_by_itself = sample_model.case(read_questioned_texts(write(tmp_path, [texts[at]])))
        rebuilt = sample_model.case(pd.DataFrame([frame.iloc[at].to_dict()]))
        for answer in (opened.answer(), in_a_file_by_itself.answer(), rebuilt.answer()):
            assert (answer.author, answer.candidate, answer.reason, " ".join(answer.notes)) == tuple(
                row[["answer", "candidate", "reason", "note"]]
            )
            assert answer.probability == pytest.approx(row["probability"], abs=1e-5, nan_ok=True)
        report = html.unescape(case_report(opened))
        assert wording.verdict(opened.answer()) in report
        assert ("No author is named" in report) == (row["answer"] == "")


def test_what_was_typed_in_a_chat_is_not_mended_later(sample_model, tmp_path):
    typed = "b'defo goin down the pier l8r mate lol'"
    frame = authorship.read_questioned(write_chat(tmp_path, [typed, "ok"]))
    frame.to_parquet(tmp_path / "kept.parquet")
    for given in (frame.head(1), pd.read_parquet(tmp_path / "kept.parquet").head(1)):
        assert sample_model.case(given).questioned.texts == [typed]


def test_a_report_quotes_the_exhibit_as_it_was_given(sample_model):
    given = "Oh dear... tea &amp; toast on the bus again. Love Nanna x"
    report = case_report(sample_model.case(given))
    assert html.escape(given) in report
    assert "quoted as it was given" in report
    assert "quoted as it was given" not in case_report(sample_model.case(html.unescape(given)))


def test_times_come_from_a_frame_or_a_file(tmp_path):
    frame = pd.DataFrame({"text": ["one", "two"], "time": ["2024-03-13", "soon"]}, index=[5, 2])
    assert np.array_equal(QuestionedTexts.of(frame).times.dt.day, [13, np.nan], equal_nan=True)
    assert read_questioned_texts(write_chat(tmp_path, ["one"])).times.dt.day.tolist() == [13]
    assert QuestionedTexts.of(frame.assign(time="3/4/2024")).times.isna().all()


def test_the_report_command_quotes_a_files_own_text(sample_model, tmp_path, capsys):
    given = "b'Oh dear\\xe2\\x80\\xa6 the bus again. Love Nanna x'"
    sample_model.save(model := tmp_path / "town.model")
    asked, report = write_table(tmp_path, [given]), tmp_path / "case.html"
    assert main(["report", str(model), "--input", str(asked), "--output", str(report)]) == 0
    assert given in html.unescape(report.read_text(encoding="utf-8"))
    assert "Texts mended" in capsys.readouterr().err


def test_the_command_takes_the_share_of_strangers_that_the_file_suggests(
    sample_model, sample_questions, tmp_path, capsys
):
    strangers_texts = written(range(100, 104), 10)["text"].tolist()
    sample_model.save(model := tmp_path / "town.model")
    command = [
        "attribute",
        str(model),
        "--input",
        str(write_table(tmp_path, strangers_texts)),
        "--format",
        "json",
    ]
    for more, settings, words in [
        ([], {}, "as estimated"),
        (["--strangers", "0.2"], {"strangers": 0.2}, "as set"),
    ]:
        assert main(command + more) == 0
        printed, expected = capsys.readouterr(), sample_model.attribute(strangers_texts, **settings)
        assert [row["probability"] for row in json.loads(printed.out)] == pytest.approx(
            expected["probability"]
        )
        assert words in printed.err
