"""Model-written files in shapes that real tools write, each with the rows to keep."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

from authorship.corpus import reasons
from authorship.corpus.cleaning import clean
from authorship.corpus.reading import ColumnError, ReadOptions, read, read_questioned
from authorship.errors import InputError
from authorship.text.masking import mask, show

FOLDER = Path(__file__).with_name("troubles")
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
OPTIONS = {
    "statustext.csv": ReadOptions(author_column="NickName"),
    "unsent.csv": ReadOptions(owner="Dana"),
    "assignments.zip": ReadOptions(author_pattern="NAME_*_assignsubmission*"),
    "gradebook.zip": ReadOptions(author_pattern="*_NAME_attempt_*"),
    "urlauthor.csv": ReadOptions(author_pattern="twitter.com/NAME"),
    "numbered.txt": ReadOptions(layout="#... | TIME | NAME >> TEXT"),
    "discordpackage.zip": ReadOptions(author_column="(owner)", owner="wren_hale"),
}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_file_gives_exactly_its_rows(name):
    corpus = read(FOLDER / name, options=OPTIONS.get(name, ReadOptions()))
    assert corpus.messages[["author", "text"]].to_numpy().tolist() == [
        [row["author"], row["text"]] for row in EXPECTED[name]
    ]
    for time, row in zip(corpus.messages["time"], EXPECTED[name], strict=True):
        assert "time" not in row or time == pd.Timestamp(row["time"])
    assert sum(source.rows for source in corpus.sources) == corpus.rows_in


@pytest.mark.parametrize("name", EXPECTED)
def test_questioned_texts_are_mended_alike(name):
    layout = ReadOptions(layout=OPTIONS.get(name, ReadOptions()).layout)
    texts = read_questioned(FOLDER / name, options=layout).query("reason == ''")["text"].tolist()
    assert all(row["text"] in texts for row in EXPECTED[name])


@pytest.mark.parametrize(
    "name",
    [
        "metajson.json",
        "telegram_messages.html",
        "irc.txt",
        "sms_backup.xml",
        "zeeschuimer.ndjson",
        "outlook.msg",
    ],
)
def test_the_format_is_recognised_from_the_content(name, tmp_path, kept):
    assert kept(shutil.copy(FOLDER / name, tmp_path / "download")) == kept(FOLDER / name)


@pytest.mark.parametrize(
    ("name", "masked"),
    [
        ("bluesky_facets.json", "Café list is up URL thanks REF"),
        ("slack", "REF see URL for the rota"),
        ("telegram_mention.json", "REF did you shut it"),
        ("discord_mention.json", "REF did you shut it"),
        ("whatsapp_mention.txt", "REF did you shut it"),
    ],
)
def test_mentions_and_links_are_masked_whole(name, masked):
    assert show(mask(read(FOLDER / name).messages["text"][0])) == masked


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("cutoff.csv", [reasons.TRUNCATED] * 2),
        ("reddit_marks.ndjson", [reasons.DELETED, reasons.NO_TEXT, reasons.DELETED]),
        ("convokit.jsonl", [reasons.DELETED, reasons.BOT]),
        ("mail_auto_encoded.eml", [reasons.BOT]),
        ("sms_backup.xml", [reasons.NO_AUTHOR]),
        ("rtdocument.zip", []),
        ("rtbanner.csv", [reasons.REPOST] * 3),
    ],
)
def test_why_rows_are_left_out(name, why):
    assert clean(read(FOLDER / name)).left_out["reason"].tolist() == why


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("assignments.zip", "--author-pattern"),
        ("gradebook.zip", "--author-pattern"),
        ("urlauthor.csv", "--author-pattern"),
        ("numbered.txt", "--layout"),
        ("discordpackage.zip", "--owner"),
        ("direction.csv", "--sent-value"),
        ("scoreauthor.csv", "no author column"),
        ("captions.vtt", "speech"),
    ],
)
def test_what_is_unclear_is_asked(name, advice):
    with pytest.raises(InputError, match=advice):
        read(FOLDER / name)


def test_the_people_addressed_are_not_the_writers():
    asked = read_questioned(path := FOLDER / "addressed.txt")
    assert asked["text"].tolist() == path.read_text(encoding="utf-8").splitlines()
    assert not asked["author"].any()


def test_a_search_query_is_not_taken_for_the_author():
    with pytest.raises(ColumnError, match="could be the author: c3, c4"):
        read(FOLDER / "authorguess.csv")


@pytest.mark.parametrize(
    ("name", "times"),
    [
        ("forensictime.xlsx", ["2024-01-13 08:00", "2024-03-14 09:30", "2024-03-20 21:00"]),
        ("ircmidnight.zip", ["2024-03-14 23:57", "2024-03-14 23:59", "2024-03-15 00:01", "2024-03-15 00:04"]),
        ("ircdates.log", ["2024-03-04 09:00", "2024-03-05 10:00", "2024-03-19 11:00"]),
    ],
)
def test_each_message_has_its_own_time(name, times):
    assert read(FOLDER / name).messages["time"].dt.strftime("%Y-%m-%d %H:%M").tolist() == times


def test_a_forums_section_is_not_taken_for_the_author():
    with pytest.raises(ColumnError, match="no author column"):
        read(FOLDER / "notauthor.csv")
