"""Model-written conversations in the layouts of many programs. The reader knows none of them by name."""

from datetime import datetime, timedelta

import pandas as pd
import pytest

from authorship.corpus import reasons
from authorship.corpus.options import ConversationError
from authorship.corpus.reading import read, read_questioned

SAID = [
    ("Ada Quill", "did the parcel come?"),
    ("Bo", "yes: a bit squashed, though"),
    ("Ada Quill", "oh no\nsee you at 9:30"),
    ("Cy O'Dell", "(what parcel) - nobody tells me"),
    ("Bo", "the one from Ada"),
]
TIMES = [datetime(2024, 3, 14, 21, 5) + timedelta(minutes=7 * n) for n in range(len(SAID))]
RULE = "=" * 62
# What stands above the first message, and each message.
LAYOUTS = {
    "Discord's exporter": (
        f"{RULE}\nGuild: Plots\nChannel: general\n{RULE}\n\n",
        "[%m/%d/%Y %I:%M %p] {0}\n{1}\n\n\n",
    ),
    "Discord, copied": ("", "{0} — %d/%m/%Y %H:%M\n{1}\n"),
    "Telegram, copied": ("", "{0}, [%d.%m.%Y %H:%M]\n{1}\n\n"),
    "KakaoTalk for Windows": (
        "Plots 님과 카카오톡 대화\n저장한 날짜 : 2024-03-20 11:22:00\n\n"
        "--------------- 2024년 3월 14일 목요일 ---------------\n",
        "[{0}] [오후 %I:%M] {1}\n",
    ),
    "KakaoTalk for iOS": (
        "Talk_2024.3.20 11:22-1.txt\n\n2024년 3월 14일 목요일\n",
        "%Y. %m. %d. 오후 %I:%M, {0} : {1}\n",
    ),
    "KakaoTalk in English": (
        "Date Saved : March 20, 2024 at 11:22 AM\n\n",
        "%B %d, %Y at %I:%M %p, {0} : {1}\n",
    ),
    "LINE in Japanese": (
        "[LINE] Plotsのトーク履歴\n保存日時：2024/03/20 11:22\n\n2024/03/14(木)\n",
        "%H:%M\t{0}\t{1}\n",
    ),
    "Pidgin": (
        "Conversation with bo at Thu 14 Mar 2024 09:00:00 PM GMT on ada (jabber)\n",
        "(%I:%M:%S %p) {0}: {1}\n",
    ),
    "Skype": ("", "[%d/%m/%Y %H:%M:%S] {0}: {1}\n"),
    "Yahoo": ("", "{0} (%m/%d/%Y %I:%M:%S %p): {1}\n"),
    "MSN": ("", "[%Y-%m-%d %H:%M] {0} says:\n{1}\n"),
    "Zoom": ("", "%Y-%m-%d %H:%M:%S From {0} to Everyone:\n\t{1}\n"),
    "old Zoom": ("2024-03-14\n", "%H:%M:%S\t From  {0} : {1}\n"),
    "Teams": ("", "[%d/%m/%Y %H:%M] {0}\n{1}\n"),
    "Slack, copied": ("Thursday, March 14th, 2024\n", "{0}  %I:%M %p\n{1}\n\n"),
    "Slack, name above": ("Thursday, March 14th, 2024\n\n", "{0}\n  %I:%M %p\n{1}\n\n"),
    "Element": ("", "%a, %b %d, %Y, %H:%M:%S - {0}: {1}\n"),
    "QQ": ("消息记录\n\n" + RULE + "\n消息对象:Plots\n" + RULE + "\n\n", "%Y-%m-%d %H:%M:%S {0}\n{1}\n\n"),
    "WeChat": ("", "{0} (%Y-%m-%d %H:%M:%S):{1}\n"),
    "Twitch": ("", "[%Y-%m-%d %H:%M:%S UTC] #plots {0}: {1}\n"),
    "Signal's exporter": ("", "[%Y-%m-%d %H:%M] {0}: {1}  \n"),
    "iMessage": ("", "%b %d, %Y  %I:%M:%S %p\n{0}\n{1}\n\n"),
    "labelled fields": ("", "Date: %Y-%m-%d %H:%M:%S\nFrom: {0}\nContent: {1}\n\n"),
    "a forum's print view": ("", "On %d %B %Y %H:%M, {0} wrote:\n{1}\n\n"),
    "an SMS app": ("", "Received from {0} on %d/%m/%Y %H:%M\n{1}\n\n"),
    "bars": ("", "%Y-%m-%dT%H:%M:%SZ | {0} | {1}\n"),
    "German months": ("", "14. März 2024 um %H:%M - {0}: {1}\n"),
}


def transcript(above, entry, said=SAID, times=TIMES):
    return above + "".join(time.strftime(entry).format(*one) for one, time in zip(said, times, strict=True))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_layout_is_inferred(layout, write, kept):
    path = write("Plots_chat.txt", transcript(*LAYOUTS[layout]).replace("\n", "\r\n"))
    assert kept(path) == SAID
    corpus = read(path)
    assert corpus.messages["time"].tolist() == [pd.Timestamp(time, tz="UTC") for time in TIMES]
    assert "NAME" in corpus.sources[0].note


@pytest.mark.parametrize(
    "entry",
    [
        "<{0}> {1}\n",
        "{0}: {1}\n",
        "%H:%M <{0}> {1}\n",
        "[%H:%M:%S] [Server thread/INFO]: <{0}> {1}\n",
        "%s <{0}> {1}\n",
    ],
)
def test_logs_with_or_without_stamps(entry, write, kept):
    said = [(name.split()[0], text.replace("\n", " ")) for name, text in SAID]
    assert kept(write("Plots_chat.txt", transcript("", entry.replace("%s", "1710450300"), said))) == said


@pytest.mark.parametrize(
    "entry",
    [
        "%H:%M {0} {1}\n",
        "{0} %H:%M:%S {1}\n",
        "{0}\n{1}\n%b %d, %Y %I:%M%p\n\n",
        "{0}: {1} (%H:%M)\n",
        "From: {0}\nType: incoming\nSent: %a, %d %b %Y %H:%M:%S +0000\n\n{1}\n\n",
        "Date: %Y-%m-%d %H:%M\nFrom: {0}\nTo: Plots\nText: {1}\n\n",
        "%d/%m/%Y,%H:%M:%S,{0},+15550100,{1}\n",
        "{0}\n{1}\n\n",
    ],
)
def test_an_unclear_conversation_is_never_one_document(entry, write, kept):
    path = write("Plots_chat.txt", transcript("", entry))
    with pytest.raises(ConversationError, match="looks like a conversation"):
        read(path)
    assert [author for author, _ in kept(path, one_per_line=False)] == ["Plots"]


def test_an_unclear_conversation_in_a_folder_is_named(write):
    write("c/Ada/essay.txt", "The pond froze early.")
    corpus = read(write("c/Bo/chat.txt", transcript("", "%H:%M {0} {1}\n")).parents[1])
    assert corpus.authors == ["Ada"]
    assert "c/Bo/chat.txt looks like a conversation" in corpus.sources[0].note


PARAGRAPH = "We walked back along the sea wall in silence, and nobody said what we all were thinking. " * 4


@pytest.mark.parametrize(
    "text",
    [
        f"{PARAGRAPH}\n\n" * 8 + "[09:30] <ada> tea?\n[09:31] <bo> yes\n\n" + f"{PARAGRAPH}\n\n" * 8,
        "".join(f"{day} March 2024\n\nDear diary\n{PARAGRAPH}\n\n" for day in range(1, 9)),
        "Soup\n\nIngredients: leeks\nTime: 20 minutes\nMethod: boil them\n\nServe hot.",
        "The train leaves at 9:30\nand gets in at 11:45\nso be early",
        "Dear Bo,\n\nNote: bring the keys.\nPS: and the map.\n\nAda",
        "John 3:16 is the verse.\nLuke 2:14 is the other one that she read.",
    ],
    ids=["an essay that quotes a log", "a diary", "a recipe", "times", "a letter", "verses"],
)
def test_a_document_stays_one(text, write, kept):
    assert kept(write("Ada_text.txt", text)) == [("Ada", text.strip())]


@pytest.mark.parametrize(
    "posts",
    [
        ["@bo: see you at 9:30", "RT @cy: rain again", "@bo: or not", "RT @cy: more rain", "Update: sun"],
        ["Now playing: rain", "Garden tip: water", "Now playing: sun", "Garden tip: weed"],
        ["[Live] The Kettles (04:14) on the radio"],
    ],
)
def test_a_list_of_questioned_posts_is_no_conversation(posts, write):
    assert read_questioned(write("q.txt", "\n".join(posts)))["text"].tolist() == posts


def test_what_an_exporter_lists_below_a_message_is_cut_and_counted(write, kept):
    chat = (
        "[3/14/2024 9:05 PM] ada (pinned)\nour beans\n\n{Attachments}\nhttps://example.org/a.png\n\n\n"
        "[3/14/2024 9:06 PM] bo\nJoined the server.\n\n\n"
        "[3/14/2024 9:07 PM] bo\nthey look well\n\n{Reactions}\n👍 (2)\n\n\n"
        f"[3/14/2024 9:08 PM] ada\nthanks\n\n\n{RULE}\nExported 4 message(s)\n{RULE}\n"
    )
    assert kept(path := write("a.txt", chat)) == [
        ("ada", "our beans"),
        ("bo", "they look well"),
        ("ada", "thanks"),
    ]
    assert len(read(path).changed) == 3


def test_an_indented_reply_is_its_writers_and_is_read_once(write, kept):
    chat = (
        "Mar 14, 2024  9:30:00 AM\n+15550100061\nthe bus leaves at six\n"
        "Tapbacks:\n    Loved by Me\n"
        "    Mar 14, 2024  9:31:00 AM\n    Me\n    save me a seat\n\n"
        "Mar 14, 2024  9:31:00 AM (Read by them after 2 minutes)\nMe\nsave me a seat\n"
        "This message responded to an earlier message.\n\n"
        "Mar 14, 2024  9:36:00 AM\n+15550100061\nwill do\n"
    )
    theirs = [("+15550100061", "the bus leaves at six"), ("+15550100061", "will do")]
    assert kept(path := write("a.txt", chat)) == theirs
    assert kept(path, owner="Ned") == [theirs[0], ("Ned", "save me a seat"), theirs[1]]


def test_date_lines_are_no_part_of_a_message(write, kept):
    chat = (
        "2024. 3. 14. 오후 9:05, Ada : one\n\n2024년 3월 15일 금요일\n"
        "2024. 3. 15. 오전 9:05, Bo : when?\n2024. 3. 15. 오전 9:06, Ada : on\n20/03/2024\n"
    )
    assert kept(write("a.txt", chat)) == [("Ada", "one"), ("Bo", "when?"), ("Ada", "on\n20/03/2024")]


def test_a_message_of_several_lines_loses_the_quotes_of_its_cell(write, kept):
    chat = '2024/03/14(Thu)\n09:00\tAda\t"one\ntwo"\n09:01\tBo\t"so" she said\n09:02\tAda\t[Sticker]\n'
    assert kept(write("a.txt", chat)) == [("Ada", "one\ntwo"), ("Bo", '"so" she said')]


def test_a_chat_in_another_layout_is_not_the_last_senders(write, kept):
    chat = "13/03/2024, 18:04 - Ada: hi\n" * 400 + "3/14/24 6:04 PM: Bo: not by Ada\n"
    assert set(kept(path := write("a.txt", chat))) == {("Ada", "hi")}
    assert len(read(path).changed) == 1


def test_long_posts_under_their_headers(write, kept):
    said = [
        (name, "\n".join(f"line {n} of {text}".replace("\n", " ") for n in range(25))) for name, text in SAID
    ]
    assert kept(write("Plots_thread.txt", transcript("", "{0} — %d/%m/%Y %H:%M\n{1}\n\n", said))) == said


def test_any_name_in_an_address_book(write):
    names = ["Ada", "Ada from work", "mum and dad", "Bo :)", ".", "Jo | Plumber", "🌸", "+1 (555) 010-0011"]
    chat = "".join(f"14/03/2024, 21:05 - {name}: hello\n" for name in names)
    assert read(write("a.txt", chat)).messages["author"].tolist() == names


@pytest.mark.parametrize(
    "chat",
    [
        "ada • 3h ago\none\n\nbo • 2 hours ago\ntwo\n\nada • 1h ago\nthree\n",
        "9:05 PM ada: one\nbo: not by ada\n9:06 PM bo: two\n9:07 PM ada: three\n",
        "ada — Today at 9:05 PM\none\nbo — Today at 9:07 PM\ntwo\n — Today at 9:08 PM\nby a bot\n"
        "ada — Today at 9:09 PM\nthree\n",
        "9:05 ada: one\n9:06 bo: two\n9:06 Sent to bo: the owner's\n9:07 ada: three\n9:08 Sent to bo: too\n",
    ],
    ids=["times ago", "a turn without a stamp", "a header without a name", "a direction for a name"],
)
def test_no_line_goes_to_the_wrong_sender(chat, write, kept):
    assert kept(write("Plots_chat.txt", chat)) == [("ada", "one"), ("bo", "two"), ("ada", "three")]


def test_a_large_group_with_long_names(write, kept):
    said = [(f"{'x' * 70}{letter}", f"hello from {letter}") for letter in "abcdefghijkl"]
    path = write("a.txt", transcript("", "{0} — %d/%m/%Y %H:%M\n{1}\n", said, TIMES[:1] * 12))
    with pytest.raises(ConversationError, match="an author of its own"):
        read(path)
    assert kept(path, layout="NAME — TIME ⟨new line⟩ TEXT") == said


def test_a_year_ends_in_a_log_without_years(write):
    log = "**** BEGIN LOGGING AT Sun Dec 31 23:00:00 2023\n"
    log += "Dec 31 23:59:00 <ada>\tbye\nJan 01 00:01:00 <bo>\thi\n"
    assert read(write("a.log", log)).messages["time"].dt.year.tolist() == [2023, 2024]


def test_an_event_with_a_colon_makes_no_author(write):
    chat = "13/03/2024, 18:04 - Ada: hi\n13/03/2024, 18:05 - Ada changed the subject: beans\n"
    corpus = read(write("a.txt", chat))
    assert (corpus.authors, corpus.left_out["reason"].tolist()) == (["Ada"], [reasons.SYSTEM])


def test_a_table_without_a_header_is_read_with_its_separator(write, kept):
    path = write(
        "Viber.txt", "14/03/2024,21:05:00,Ada,+1555,hello there\n14/03/2024,21:06:00,Bo,+1556,good day\n"
    )
    columns = {"author_column": "column 3", "text_column": "column 5"}
    assert kept(path, separator=",", header_row=0, **columns) == [("Ada", "hello there"), ("Bo", "good day")]
