import bz2
import csv
import gzip
import io
import lzma
import pickle
import zipfile

import pandas as pd
import pytest
import zstandard

from authorship.corpus import reasons
from authorship.corpus.reading import (
    ColumnError,
    DateOrderError,
    ReadOptions,
    read,
    read_questioned,
    read_questioned_texts,
)
from authorship.errors import InputError, SettingError

ROWS = [
    ("Zoë", "Café is shut, again; what a “surprise”"),
    ("007", 'he said "no" to me\nand left'),
    ("NA", "null"),
    ("1", "=1+1 is not a sum here"),
    ("Zoë", "It’s raining on the leeks today"),
    ("007", "chips & gravy | for tea"),
]
TIMES = pd.date_range("2024-03-10 09:30", periods=6, freq="29h", tz="UTC")
TABLE = pd.DataFrame(ROWS, columns=["author", "text"]).assign(time=TIMES.tz_localize(None))
CSV = TABLE.to_csv(index=False, lineterminator="\n")


def saved(method, **options):
    buffer = io.BytesIO()
    getattr(TABLE.replace("^=", " =", regex=True), method)(buffer, **options)
    return buffer.getvalue()


SPELLINGS = {
    "plain": CSV,
    "semicolons": TABLE.to_csv(index=False, sep=";"),
    "tabs": TABLE.to_csv(index=False, sep="\t"),
    "pipes": TABLE.to_csv(index=False, sep="|"),
    "sep line": "sep=;\n" + TABLE.to_csv(index=False, sep=";"),
    "backslashes": TABLE.to_csv(index=False, doublequote=False, escapechar="\\", quoting=csv.QUOTE_ALL),
    "crlf": CSV.replace("\n", "\r\n"),
    "cr": CSV.replace("\n", "\r"),
    "bom": CSV.encode("utf-8-sig"),
    "utf-16": CSV.encode("utf-16"),
    "cp1252": CSV.encode("cp1252"),
    "decomposed": CSV.replace("é", "e\u0301").replace("ë", "e\u0308"),
    "title": "My export, March\n\n" + CSV,
    "empty rows": CSV.replace("\nNA,", "\n\n,,\nNA,") + "\n\n",
    "joined files": CSV.replace("\nNA,", "\nauthor,text,time\nNA,"),
    "other names": CSV.replace("author,text,time", "Screen Name,TWEET,Created_At"),
    "unknown names": CSV.replace("author,text,time", "who,what,stamp"),
    "no header": CSV.partition("\n")[2],
    "index": TABLE.to_csv(),
    "gzip": gzip.compress(CSV.encode()),
    "bzip2": bz2.compress(CSV.encode()),
    "xz": lzma.compress(CSV.encode()),
    "zstd": zstandard.compress(CSV.encode()),
    "parquet": saved("to_parquet"),
    "xlsx": saved("to_excel", startrow=2, startcol=1, index=False),
    "json lines": TABLE.to_json(orient="records", lines=True, date_format="iso"),
    "fenced": "```json\n" + TABLE.to_json(orient="records", lines=True, date_format="iso") + "```",
    **{
        f"json {orient}": TABLE.to_json(orient=orient, date_format="iso", indent=1)
        for orient in ("records", "columns", "index", "split", "table", "values")
    },
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_one_corpus_saved_in_many_ways(spelling, write, kept):
    path = write("table", SPELLINGS[spelling])
    assert kept(path) == ROWS
    assert read(path).messages["time"].tolist() == TIMES.tolist()


@pytest.mark.parametrize(
    "spelling",
    [
        "%d/%m/%Y %H:%M",
        "%m/%d/%y %I:%M %p",
        "%d.%m.%Y %H:%M:%S",
        "%a %b %d %H:%M:%S +0000 %Y",
        "%a, %d %b %Y %H:%M:%S GMT",
        "%B %d, %Y at %I:%M%p",
        "%d-%b-%y %H:%M",
        "%Y/%m/%d %H:%M",
        "%Y%m%d%H%M%S",
        "%Y-%m-%d %H:%M:%S UTC",
    ],
)
def test_date_spellings(spelling, write):
    path = write("a.csv", TABLE.assign(time=TIMES.strftime(spelling)).to_csv(index=False))
    assert read(path).messages["time"].tolist() == TIMES.tolist()


@pytest.mark.parametrize(
    "written",
    ["1709544600", "1709544600000", "45355.3958333", "2024-03-04T10:30+01:00", "2024-03-04 04:30 EST"],
)
def test_numbers_and_zones_as_times(written, write):
    times = read(write("a.csv", f"author,text,time\nada,hello,{written}")).messages["time"]
    assert times.tolist() == [pd.Timestamp("2024-03-04 09:30", tz="UTC")]


def test_a_date_and_a_time_column_are_joined_and_bad_times_are_noted(write):
    corpus = read(write("a.csv", "user,date,time,text\nada,2024-03-04,09:30,hi\nbo,soon,,ho"))
    assert corpus.messages["time"].tolist() == [pd.Timestamp("2024-03-04 09:30", tz="UTC"), pd.NaT]
    assert "'soon'" in corpus.sources[0].note


def test_an_unclear_day_month_order_is_asked_for(write):
    path = write("a.csv", "author,text,date\nada,hello,03/04/2024\nbo,goodbye,05/04/2024")
    with pytest.raises(DateOrderError, match="03/04/2024"):
        read(path)
    assert read(path, options=ReadOptions(day_first=False)).messages["time"].dt.month.tolist() == [3, 5]
    assert len(read_questioned(path)) == 2
    assert "so none is used" in read_questioned_texts(path).notes[0]


def test_columns_that_fit_equally_are_asked_for(write, kept):
    path = write("a.csv", "author,body,message\nada,one two three,four five six")
    with pytest.raises(ColumnError, match="body, message") as raised:
        read(path)
    error = pickle.loads(pickle.dumps(raised.value))  # As when it crosses from a background job.
    assert (error.role, error.columns[:3]) == ("text", ("author", "body", "message"))
    assert kept(path, text_column="Message") == [("ada", "four five six")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("author,likes\nada,3\nbo,4", "no text column"),
        ("text,lang\nhello there you,en\nand good day,en", "no author column"),
        ('author,text\nada,"never closed\nbo,not by ada\n', "line 2"),
        ("", "empty"),
    ],
)
def test_one_clear_message(content, message, write):
    with pytest.raises(InputError, match=message):
        read(write("a.csv", content))


def test_a_missing_file_and_a_wrong_encoding(write, tmp_path, kept):
    with pytest.raises(InputError, match="does not exist"):
        read(tmp_path / "nothing.csv")
    with pytest.raises(SettingError, match="klingon"):
        ReadOptions(encoding="klingon")
    path = write("a.csv", "author,text\nJörg,Grüße".encode("mac_roman"))
    with pytest.raises(InputError, match="not valid utf-8"):
        kept(path, encoding="utf-8")
    assert kept(path, encoding="mac_roman") == [("Jörg", "Grüße")]


def test_a_file_an_author(write, kept):
    paths = write("ada.csv", "text\nhello, you\n"), write("bo.csv", "text\ngoodbye\n")
    assert kept(*paths, author_column="(file name)") == [("ada", "hello, you"), ("bo", "goodbye")]


def test_unquoted_text(write, kept):
    assert kept(write("a.tsv", 'author\ttext\nada\t"so it opens\nbo\tand ends')) == [
        ("ada", '"so it opens'),
        ("bo", "and ends"),
    ]
    assert kept(write("a.csv", "author,text\nada,well, yes\nbo,no")) == [("ada", "well, yes"), ("bo", "no")]


def test_a_row_with_too_many_cells_is_not_given_to_a_wrong_author(write):
    corpus = read(write("a.csv", "text,author\nwell, yes,ada\nno,bo"))
    assert corpus.authors == ["bo"]
    assert corpus.left_out["reason"].tolist() == [reasons.MALFORMED]
    assert "line 2" in corpus.sources[0].note


def test_ids_stay_exact_and_odd_text_survives(write, kept, tmp_path):
    ids = pd.array([1764570000000001011, None], dtype="Int64")
    pd.DataFrame({"user_id": ids, "text": ["a", "b"]}).to_parquet(tmp_path / "a.parquet")
    assert kept(tmp_path / "a.parquet") == [("1764570000000001011", "a")]
    assert kept(write("a.json", [{"user": {"name": 7}, "text": "cut \ud83d"}])) == [("7", "cut \ufffd")]
    assert kept(write("a.csv", "author,text\nada," + "word " * 40_000))[0][1].count("word") == 40_000


def test_texts_listed_under_their_authors(write, kept):
    assert kept(write("a.json", {"ada": ["one", "two"], "bo": ["three"]})) == [
        ("ada", "one"),
        ("ada", "two"),
        ("bo", "three"),
    ]


def test_a_retweet_column_is_heeded(write, kept):
    assert kept(write("a.csv", "user,text,is_retweet\nada,not mine,TRUE\nada,mine,FALSE")) == [
        ("ada", "mine")
    ]


@pytest.mark.parametrize(
    ("column", "theirs", "own"),
    [
        ("isRetweet", "WAHR", "FALSCH"),
        ("Tweet Type", "Retweet", "Reply"),
        ("forwarded_from", "Cy", ""),
        ("Direction", "Outgoing", "Incoming"),
    ],
)
def test_other_columns_that_mark_someone_elses_words(column, theirs, own, write, kept):
    table = f"name,text,{column}\nada,not mine,{theirs}\nada,mine,{own}"
    assert kept(write("a.csv", table)) == [("ada", "mine")]


def test_a_sender_column_holds_in_both_directions(write, kept):
    table = "sender,text,type\nada,out,Sent\nbo,in,Received"
    assert kept(write("a.csv", table)) == [("ada", "out"), ("bo", "in")]


@pytest.mark.parametrize("first", ['"Soon" he said to me', '"never closed at all'])
def test_a_first_questioned_line_that_opens_with_a_quote_is_kept(first, write):
    texts = read_questioned(write("a.csv", f"{first}\nthe second line\n"))["text"]
    assert texts.tolist() == [first, "the second line"]


def test_sheets_with_one_header_are_joined(tmp_path, kept):
    with pd.ExcelWriter(tmp_path / "a.xlsx") as book:
        pd.DataFrame({"about": ["Collected in March"]}).to_excel(book, sheet_name="Cover", index=False)
        TABLE[:2].to_excel(book, sheet_name="March", index=False)
        TABLE[4:].to_excel(book, sheet_name="April", index=False)
    assert kept(tmp_path / "a.xlsx") == ROWS[:2] + ROWS[4:]
    assert "Cover" in read(tmp_path / "a.xlsx").sources[0].note


def test_ods(tmp_path, kept):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(
        f"<table:table-row>{cell.format(a)}{cell.format(b)}</table:table-row>"
        for a, b in [("author", "text"), ("007", "hello")]
    )
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        book.writestr(
            "content.xml", f'<office:body><table:table table:name="a">{rows}</table:table></office:body>'
        )
    assert kept(tmp_path / "a.ods") == [("007", "hello")]
