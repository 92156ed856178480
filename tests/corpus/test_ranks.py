"""A lower rank never overrules a higher one, and what the analyst says is obeyed. All draws are seeded."""

from random import Random

import pandas as pd
import pytest

from authorship.cli.main import main
from authorship.corpus import reasons
from authorship.corpus.chit_chat import all_lines
from authorship.corpus.options import ConversationError, DirectionError
from authorship.corpus.reading import ReadOptions, read, read_questioned
from authorship.errors import SettingError
from benchmarks.round_trips import FORMATS, outcomes, round_trip, transcript

SAID = [
    ("Ada Quill", "did the parcel come?"),
    ("Bo", "yes, a bit squashed"),
    ("Ada Quill", "oh no\nthe cups"),
]


@pytest.fixture(scope="module")
def chats():
    lines = all_lines().head(1_500)
    lines = lines.assign(text=lines["text"].str.strip()).query("text != ''")
    found = [list(zip(one["author"], one["text"], strict=True)) for _, one in lines.groupby("conversation")]
    return Random(0).sample(found, 12)


@pytest.mark.parametrize("format", FORMATS)
def test_real_messages_come_back_under_awkward_names(format, chats, tmp_path):
    assert [one for seed, chat in enumerate(chats) for one in round_trip(tmp_path, format, chat, seed)] == []


def test_one_writers_lines_stay_as_typed(chats, write):
    for seed, chat in enumerate(chats):
        lines = [
            Random(seed + n).choice(["dave: ", "Kim: ", ""]) + " ".join(one[1].split())
            for n, one in enumerate(chat)
        ]
        assert read_questioned(write("q.txt", "\n".join(lines)))["text"].tolist() == lines


def test_a_made_up_conversation_comes_back_whole_or_can_be_corrected(tmp_path):
    found = list(outcomes(tmp_path, range(40)).values())
    assert all("exact" in one for one in found)
    assert found.count("exact") >= 35


UNRELATED = [
    "status",
    "system",
    "label",
    "stock",
    "out",
    "mine",
    "notes",
    "phone",
    "colour",
    "name",
    "harvest",
]
VALUES = [
    ["sent", "received"], ["in", "out"], ["incoming", "outgoing"], ["1", "0"], ["true", ""], ["Android"],
    ["retweet", "message", "system"], ["From: Ada", "To: Bo"], ["03/04/2024", "05/06/2024"],
    ["From: cy@example.org\nSubject: x\n\nHello"], ["a remark of several words", "and one more of them"],
    ["author", "text"],
]  # fmt: skip


@pytest.mark.parametrize("column", UNRELATED)
def test_an_unrelated_column_changes_nothing(column, write):
    table, draw = pd.DataFrame(SAID * 3, columns=["author", "text"]), Random(column)
    plain = read(write("a.csv", table.to_csv(index=False))).messages
    for values in VALUES:
        wider = table.copy()
        wider.insert(draw.randrange(3), column, draw.choices(values, k=len(table)))
        assert read(write("a.csv", wider.to_csv(index=False))).messages.equals(plain), values


@pytest.mark.parametrize(
    ("entry", "layout"),
    [
        ("%H:%M {0} {1}\n", "TIME NAME TEXT"),
        ("%H:%M {0} {1}\n", "TIME NAME{Ada Quill|Bo} TEXT"),
        ("{0} %H:%M:%S {1}\n", "NAME TIME TEXT"),
        ("{0}\n{1}\n%b %d, %Y %I:%M%p\n\n", r"NAME\nTEXT\nTIME"),
        ("{0}: {1} (%H:%M)\n", "NAME: TEXT (TIME)"),
        (
            "Date: %Y-%m-%d %H:%M\nFrom: {0}\nTo: Plots\nText: {1}\n\n",
            r"Date: TIME\nFrom: NAME\nTo: ...\nText: TEXT",
        ),
        ("%d/%m/%Y,%H:%M:%S,{0},+15550100,{1}\n", "TIME,NAME,…,TEXT"),
        ("{0}\n{1}\n\n", "NAME ⟨new line⟩ TEXT"),
    ],
)
def test_a_layout_reads_what_is_not_inferred(entry, layout, write, kept):
    assert kept(write("a.txt", transcript(entry, SAID)), layout=layout) == SAID


def test_a_layout_that_fits_no_line_is_refused(write):
    with pytest.raises(ConversationError, match="No line"):
        read(write("a.txt", transcript("%H:%M {0}: {1}\n", SAID)), options=ReadOptions(layout="<NAME> TEXT"))


def test_questioned_lines_are_split_if_the_analyst_asks(write):
    asked = read_questioned(write("q.txt", "Ada: tea?\nBo: yes"), options=ReadOptions(layout="NAME: TEXT"))
    assert asked[["author", "text"]].to_numpy().tolist() == [["Ada", "tea?"], ["Bo", "yes"]]


@pytest.mark.parametrize(
    "wrong", [{"layout": "NAME: NAME"}, {"layout": "TIME TEXT"}, {"author_pattern": "x.com/*"}]
)
def test_a_correction_must_say_where_the_name_is(wrong):
    with pytest.raises(SettingError, match="NAME"):
        ReadOptions(**wrong)


def test_the_commands_take_an_owner_for_each_file(write, capsys):
    table = "Direction,Contact,Message\n1,Ivy,are you home\n2,Ivy,{}\n3,Ivy,a draft\n1,Ivy,good\n"
    paths = [str(write(f"{name}/sms.csv", table.format(f"this is {name}"))) for name in ("ada", "bo")]
    main(
        [
            "read",
            *paths,
            "--sent-value",
            "2",
            "--owner",
            f"{paths[0]}=Ada",
            "--owner",
            "Bo",
            "--format",
            "csv",
        ]
    )
    shown = capsys.readouterr()
    assert "Ada,this is ada" in shown.out
    assert "Bo,this is bo" in shown.out
    assert f"2 {reasons.UNCLEAR_SENDER}" in shown.err


@pytest.mark.parametrize("suffix", ["csv", "json"])
def test_many_small_tables_are_read_as_each_would_be(suffix, write, tmp_path):
    paths = []
    for number in range(24):
        table = pd.DataFrame({"text": [f"note {number}", "Tea &amp; toast &amp; jam"], "date": "2024-03-14"})
        content = table.to_csv(index=False) if suffix == "csv" else table.to_json(orient="records")
        paths.append(write(f"c/user{number:02}.{suffix}", content + "\nstray,cells,here" * (number == 5)))
    options = ReadOptions(author_column="(file name)")
    together = read(tmp_path / "c", options=options)
    alone = pd.concat([read(path, options=options).messages for path in paths if "05" not in path.name])
    rest = together.messages[together.messages["author"] != "user05"]
    assert rest.to_numpy().tolist() == alone.assign(source="c/" + alone["source"]).to_numpy().tolist()
    assert len(together.left_out) == 1


def test_a_sender_known_only_by_name_is_the_one_with_that_name(write, tmp_path):
    write("c/a.eml", "From: Ada Quill <ada@example.org>\nSubject: x\n\nTea?")
    write("c/b.eml", "From: Ada Quill\nSubject: x\n\nToast?")
    assert read(tmp_path / "c").authors == ["ada@example.org"]


def test_a_contact_on_both_sides_of_an_unknown_kind_is_asked_about(write, kept):
    path = write("a.csv", "Type,Contact,Message\n1,Ivy,are you home\n2,Ivy,nearly\n1,Ivy,good")
    with pytest.raises(DirectionError, match=r"2 \(as for “nearly”"):
        read(path)
    assert len(kept(path, sent_value="(none)")) == 3


def test_whatsapps_events_make_no_author_and_hide_none(write, kept):
    lines = [
        'Ada created group "x: y"',
        "Ada added Bo",
        "Ada added Cy",
        "Ada hat den Betreff zu „a: b“ geändert",
    ]
    lines += ["that man from the garage: it is ready", "<3 Mum: good", "Bo: fine"]
    path = write("a.txt", "".join(f"14/03/2024, 10:00 - {line}\n" for line in lines))
    assert kept(path) == [("that man from the garage", "it is ready"), ("<3 Mum", "good"), ("Bo", "fine")]


@pytest.mark.parametrize(
    ("body", "own"),
    [
        ("Yes.\n\nSent from my iPhone\n\nBring the ladder.", "Yes.\n\nBring the ladder."),
        ("The script writes:\n| a | b |\nOdd.", "The script writes:\n| a | b |\nOdd."),
        ("On 4 March 2024, Bo wrote:\nHello all\n> Tea?\n\nYes.", "Yes."),
        ("Yes.\n------ Forwarded by Ada/HQ on 03/04/2001 10:00 AM\n------\n\nTea?", "Yes."),
    ],
)
def test_a_mail_keeps_all_its_own_words(body, own, write, kept):
    assert kept(write("a.eml", f"From: a@example.org\nSubject: x\n\n{body}")) == [("a@example.org", own)]
