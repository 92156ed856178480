import gzip
import io
import subprocess
import sys
import zipfile
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from authorship.corpus.cleaning import clean
from authorship.corpus.readers.common import limits
from authorship.corpus.reading import read, read_questioned
from authorship.errors import InputError
from authorship.text.masking import TAGS, mask

SAMPLES = sorted(path for path in (Path(__file__).parent / "samples").glob("*.*") if path.stem != "expected")
CSV = "author,text\n" + "ada,a few words\n" * 100
seeded = settings(
    derandomize=True, database=None, deadline=None, max_examples=120, suppress_health_check=list(HealthCheck)
)


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def read_or_refuse(path):
    """Anything but our own error escapes and fails the test."""
    try:
        corpus = clean(read(path))
        assert corpus.rows_in == sum(source.rows for source in corpus.sources)
        assert (corpus.messages[["author", "text"]] != "").all(axis=None)
    except InputError as error:
        assert path.name in str(error) or path.stem in str(error)
    try:
        rows = read_questioned(path)
        assert ((rows["text"] != "") | (rows["reason"] != "")).all()
    except InputError as error:
        assert path.stem in str(error)


@seeded
@given(
    start=st.sampled_from(
        [b"", b"PAR1\x15", b"PK\x03\x04", b"%PDF-", b"\x1f\x8b\x08", b"author,text\n", b'{"']
    ),
    rest=st.binary(max_size=200) | st.text('a1 ,;"\n\t{}[]:\\é\0', max_size=80).map(str.encode),
    suffix=st.sampled_from(["", ".csv", ".json", ".txt", ".xlsx", ".docx"]),
)
def test_any_bytes(start, rest, suffix, write):
    read_or_refuse(write(f"input{suffix}", start + rest))


@seeded
@given(
    sample=st.sampled_from(SAMPLES),
    place=st.floats(0, 1),
    cut=st.sampled_from([0, 1, 20, 10**6]),
    inserted=st.binary(max_size=4),
)
@pytest.mark.slow
def test_any_damage_to_a_sample(sample, place, cut, inserted, write):
    data = sample.read_bytes()
    at = int(place * len(data))
    read_or_refuse(write(f"input{sample.suffix}", data[:at] + inserted + data[at + cut :]))


@pytest.mark.parametrize(
    "run",
    [
        "a",
        "!",
        " ",
        "<",
        "> ",
        "On ",
        "1/",
        "\u200e",
        "a.",
        "@a-",
        "<p",
        "\nFrom x",
        "[1/1 1:11] ",
        "<a b=",
        "<!--",
        "[quote]",
        "\u0301\u0316",
    ],
)
@pytest.mark.slow
def test_a_long_run_of_one_thing_is_read(run, write, kept):
    """A pattern that backtracks would not come back from these."""
    text = "x" + run * 100_000 + "x"
    carriers = {
        "a.csv": f"who,what\nada,a b {text}\nada,c d e",
        "chat.txt": f"13/03/2024, 18:04 - Ada: {text}",
        "a.eml": f"From: ada@example.org\nSubject: x\n\nOn {text}:\n> quoted",
        "a.json": {"author": "ada", "subreddit": "x", "body": text},
        "irc.log": f"[12:10] <ada> {text.replace(chr(10), ' ')}",
        "1.xml": f"<Blog><post>{text}</post>",
    }
    for name, content in carriers.items():
        assert kept(write(name, content)), name
    assert mask(f"{text} example.org").endswith(TAGS["URL"])


@pytest.mark.parametrize(
    ("limit", "content", "message"),
    [
        ("MAX_ROWS", CSV, "50 messages"),
        ("MAX_ROWS", [{"author": "a", "text": "b"}] * 51, "50 messages"),
        ("MAX_ROWS", "13/03/2024, 18:04 - Ada: hi\n" * 51, "50 messages"),
        ("MAX_BYTES", CSV, "unpacked data"),
        ("MAX_BYTES", gzip.compress(CSV.encode()), "unpacked data"),
        ("MAX_BYTES", zipped({"a.csv": CSV}), "unpacked data"),
        ("MAX_FILES", zipped({f"{n}.txt": "" for n in range(51)}), "50 files"),
        ("MAX_TEXT_LENGTH", "author,text\nada," + "a" * 51, "50 characters"),
        ("MAX_COLUMNS", "author,text" + ",x" * 50, "50 columns"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 20 else "",
)
def test_past_a_limit(limit, content, message, write, monkeypatch):
    monkeypatch.setattr(limits, limit, 50)
    with pytest.raises(InputError, match=message):
        read(write("input", content))


def test_parquet_is_measured_as_unpacked(tmp_path, monkeypatch):
    pd.DataFrame({"author": "ada", "text": ["word " * 1_000] * 1_000}).to_parquet(tmp_path / "a.parquet")
    monkeypatch.setattr(limits, "MAX_BYTES", 1_000_000)
    with pytest.raises(InputError, match="unpacked data"):
        read(tmp_path / "a.parquet")


def test_deep_nesting(write):
    with pytest.raises(InputError, match="nested too deeply"):
        read(write("a.json", "[" * 100_000))
    archive = CSV
    for _ in range(limits.MAX_ARCHIVE_DEPTH + 1):
        archive = zipped({"inner.zip": archive})
    with pytest.raises(InputError, match="one inside the other"):
        read(write("a.zip", archive))


def test_an_archive_writes_nothing(write, tmp_path, monkeypatch):
    path = write("inner/a.zip", zipped({"../escaped.csv": CSV}))
    monkeypatch.chdir(path.parent)
    assert set(read(path).messages["source"]) == {"a.zip/escaped.csv"}
    assert sorted(tmp_path.rglob("*")) == [path.parent, path]


def test_a_table_is_read_without_heavy_imports(write):
    script = (
        "import sys; from authorship.corpus import cleaning, reading;"
        "cleaning.clean(reading.read(sys.argv[1])); print(*sys.modules)"
    )
    run = subprocess.run(
        [sys.executable, "-c", script, write("a.csv", CSV)], capture_output=True, text=True, check=True
    )
    heavy = {"numba", "scipy", "sklearn", "clevercsv", "pypdf", "ftfy", "python_calamine", "fasttext"}
    assert not heavy & set(run.stdout.split())


def test_a_stray_cell_far_out_in_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["author", "text"])
    book.active["AZ900000"] = "stray"
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(InputError, match="column AZ and row 900,000"):
        read(tmp_path / "a.xlsx")
