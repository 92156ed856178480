import gzip
import json
from dataclasses import asdict
from datetime import date

import pandas as pd
import pytest

from authorship.cli.main import main
from authorship.corpus import reasons
from authorship.corpus.own_columns import for_answers
from authorship.corpus.questioned import QuestionedTexts
from authorship.corpus.readers.common import limits
from authorship.corpus.reading import ReadOptions, read, read_questioned
from authorship.corpus.streaming import read_in_parts
from authorship.errors import InputError, SettingError

DUMP = pd.DataFrame(
    {
        "author": [f"once{n}" if n % 6 else ("Ada", "bo")[n % 12 // 6] for n in range(180)],
        "body": [f"this is comment {n}" for n in range(180)],
        "created_utc": pd.date_range("2024-01-01 12:00", periods=180).as_unit("s").astype("int64"),
    }
)
CSV = DUMP.to_csv(index=False)
FORMS = {
    "csv": CSV,
    "gzip": gzip.compress(CSV.encode()),
    "json lines": DUMP.to_json(orient="records", lines=True),
    "reddit": DUMP.assign(subreddit="plots").to_json(orient="records", lines=True),
    "parquet": DUMP.to_parquet(),
    "tweets": "\n".join(
        json.dumps(
            {"id": n + 1, "text": text, "created_at": time, "user": {"id": f"u{name}", "screen_name": name}}
        )
        for n, (name, text, time) in enumerate(DUMP.to_numpy().tolist())
    ),
}
FILTERS = [
    ({"authors": ["@ada", "bo"]}, 30),
    ({"min_messages": 2}, 30),
    ({"since": "2024-02", "until": "2024-02"}, 29),
    ({"since": date(2024, 6, 1), "min_messages": 2}, 4),
    ({"until": "2024-01-02"}, 2),
]


@pytest.mark.parametrize(("options", "count"), FILTERS)
def test_filtered_rows_are_accounted_for(options, count, write):
    corpus = read(write("a.csv", CSV), options=ReadOptions(**options))
    assert (len(corpus), corpus.rows_in) == (count, len(DUMP))
    assert set(corpus.left_out["reason"]) <= {reasons.NOT_CHOSEN, reasons.OUTSIDE_DATES, reasons.TOO_FEW}
    assert len(read_questioned(write("a.csv", CSV), options=ReadOptions(**options))) == count


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("options", [FILTERS[0][0], FILTERS[3][0]])
def test_a_dump_past_the_limits_is_narrowed_to_the_same_rows(form, options, write, monkeypatch):
    path = write("dump", FORMS[form])
    whole = read(path, options=ReadOptions(**options))
    monkeypatch.setattr(limits, "MAX_ROWS", 50)
    if form != "parquet":
        monkeypatch.setattr(limits, "MAX_BYTES", 3_000)
    with pytest.raises(InputError, match="--min-messages"):
        read(path)
    narrowed = read(path, options=ReadOptions(**options))
    pd.testing.assert_frame_equal(narrowed.messages, whole.messages)
    assert f"{len(DUMP) - narrowed.rows_in} more rows" in narrowed.sources[0].note


def test_what_is_kept_must_still_fit(write, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROWS", 50)
    with pytest.raises(InputError, match="50 messages"):
        read(write("a.csv", CSV), options=ReadOptions(since="2024"))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"authors": ["ada", "cy"]}, "no message by 'cy'"),
        ({"since": "03/04/2024"}, "not a date"),
        ({"until": "2024-02-30"}, "not a date"),
        ({"since": "2024-03-02", "until": "2024-02"}, "Swap"),
        ({"min_messages": 0}, "1 or more"),
        ({"since": "2024"}, "no times"),
    ],
)
def test_a_filter_that_cannot_be_met(options, message, write):
    with pytest.raises(SettingError, match=message):
        read(write("a.csv", "author,text\nada,hello"), options=ReadOptions(**options))


def test_options_survive_json():
    options = ReadOptions(authors="ada", since=date(2024, 3, 1))
    assert ReadOptions(**json.loads(json.dumps(asdict(options)))) == options


def test_commands_take_the_filters(write, capsys):
    path = str(write("a.csv", CSV))
    assert (
        main(["read", path, "--author", "Ada", "--author", "bo", "--until", "2024-01", "--format", "json"])
        == 0
    )
    assert [row["author"] for row in json.loads(capsys.readouterr().out)] == ["Ada", "bo"] * 3
    assert main(["signatures", path, "--author", "Ada", "--min-messages", "2"]) == 0
    assert "30 kept, by 2 authors" in capsys.readouterr().err


def own_columns(frame):
    return for_answers(QuestionedTexts.of(frame).own)


def test_questioned_texts_keep_their_own_columns(write):
    path = write("q.csv", "id,Tweet,source,answer,author\n007,hello there,web,yes,ada\n008,,app,,\n")
    assert own_columns(read_questioned(path)).to_dict("list") == {
        "id": ["007", "008"],
        "source": ["web", "app"],
        "input_answer": ["yes", ""],
        "author": ["ada", ""],
    }
    assert own_columns(read_questioned(write("q.txt", "one\ntwo"))).shape == (2, 0)


def test_questioned_files_keep_their_names(write):
    write("q/b/two.txt", "Two.")
    folder = write("q/one.txt", "One.").parent
    assert own_columns(read_questioned(folder)).to_dict("list") == {"file": ["one.txt", "b/two.txt"]}


@pytest.mark.parametrize("suffix", ["csv", "csv.gz", "jsonl", "parquet"])
def test_a_dump_past_the_limits_is_handed_over_in_parts(suffix, tmp_path, monkeypatch):
    table = pd.DataFrame(
        {"author": ["ada", "bo", ""] * 100, "text": [f"tea &amp; {n} buns" for n in range(300)]}
    )
    path = tmp_path / f"a.{suffix}"
    if suffix == "jsonl":
        table.to_json(path, orient="records", lines=True)
    else:
        (table.to_parquet if suffix == "parquet" else table.to_csv)(path, index=False)
    whole = read(path).messages
    monkeypatch.setattr(limits, "MAX_ROWS", 60)
    parts, shares = [], []
    read_in_parts(path, take=parts.append, progress=lambda share, step: shares.append(share))
    assert [len(part) for part in parts] == [40] * 5
    pd.testing.assert_frame_equal(pd.concat(parts, ignore_index=True), whole[["author", "text", "time"]])
    assert len(shares) == 5 and all(0 < share <= 1 for share in shares)


def test_a_callers_error_is_not_blamed_on_the_file(write, monkeypatch):
    def cancel(share, step):
        raise InterruptedError

    monkeypatch.setattr(limits, "MAX_ROWS", 2)
    with pytest.raises(InterruptedError):
        read_in_parts(write("a.csv", "author,text\n" + "ada,hello\n" * 9), take=print, progress=cancel)
