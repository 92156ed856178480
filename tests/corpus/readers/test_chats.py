"""What real exports of chats hold beyond the samples."""

import json

import pandas as pd
import pytest

from authorship.corpus import reasons
from authorship.corpus.reading import read
from authorship.errors import InputError


def garbled(text):
    return text.encode().decode("latin-1")


def test_a_whole_messenger_download(write, kept):
    def thread(*messages):
        rows = [
            {"sender_name": garbled("Zoé Marchal"), "timestamp_ms": 1615714200000 + n} | one
            for n, one in enumerate(messages)
        ]
        return {"participants": [], "messages": rows}

    inbox = "meta/your_facebook_activity/messages/inbox"
    events = ["Zoé sent an attachment.", "Reacted 😂 to your message ", "Liked a message"]
    write(
        f"{inbox}/a_1/message_1.json",
        thread({"content": garbled("voilà")}, {"photos": []}, {"is_unsent": True}),
    )
    write(f"{inbox}/a_1/message_2.json", thread(*({"content": garbled(event)} for event in events)))
    write(
        f"{inbox}/b_2/message_1.json",
        thread({"content": "my mum sent a photo."}, {"content": "x", "call_duration": 3}),
    )
    write(f"{inbox}/b_2/files/Cy_Poem.txt", "Not by anyone here.")
    top = write(
        "meta/logged_information/searches.json", [{"name": "Cy", "text": "what I looked for"}]
    ).parents[1]
    assert kept(top) == [("Zoé Marchal", "voilà"), ("Zoé Marchal", "my mum sent a photo.")]


def test_messengers_encrypted_chats_are_not_garbled(write, kept):
    message = {"senderName": "Zoé", "text": "déjà là", "timestamp": 1615714200000, "type": "text"}
    assert kept(write("a.json", {"participants": ["Zoé"], "messages": [message]})) == [("Zoé", "déjà là")]


def test_telegram_pages(write, kept):
    def message(id, body, name=""):
        sender = f'<div class="from_name">\n{name}\n</div>' if name else ""
        time = '<div class="pull_right date details" title="04.03.2024 21:05:00 UTC+03:00">21:05</div>'
        kinds = "default clearfix" + " joined" * (not name)
        return f'<div class="message {kinds}" id="message{id}">{time}{sender}{body}</div>'

    text = '<div class="text">\n{}\n</div>'.format
    mention = '<a href="" onclick="return ShowMentionName()">Wren Hale</a> see <a href="http://a.it">a.it</a>'
    forward = f'<div class="forwarded body"><div class="from_name">Cy</div>{text("not mine")}</div>'
    first = [
        '<div class="message service" id="message-1"><div class="body details">4 March 2024</div></div>',
        message(1, text("tea &amp; toast<br><blockquote>not mine</blockquote>yes"), "Pim"),
        message(2, forward),
        message(3, text("a joke"), 'Pim <span class="details"> via @jokebot</span>'),
    ]
    write("export/messages.html", "<html>" + "".join(first))
    write("export/files/Cy_Poem.txt", "Not by anyone here.")
    folder = write("export/messages2.html", "<html>" + message(4, text(mention))).parent
    assert kept(folder) == [("Pim", "tea & toast\n\nyes"), ("Pim", "@Wren_Hale see https://a.it")]
    assert read(folder).messages["time"][0] == pd.Timestamp("2024-03-04 18:05", tz="UTC")


@pytest.mark.parametrize(
    ("name", "head", "said"),
    [
        (
            "#shed.log",
            "--- Log opened Thu Mar 14 09:00:00 2024\n21:04 -!- fern [a@b] has joined #shed",
            "21:05 <@{}> {}",
        ),
        ("2024-03-14.log", "[21:04:00] *** Joins: fern (a@b)", "[21:05:00] <{}> {}"),
        (
            "a.weechatlog",
            "2024-03-14 21:04:00\t-->\tfern (a@b) has joined #shed",
            "2024-03-14 21:05:00\t+{}\t{}",
        ),
        (
            "a.log",
            "**** BEGIN LOGGING AT Thu Mar 14 09:00:00 2024\nMar 14 21:04:00 *\tfern has joined",
            "Mar 14 21:05:00 <{}>\t{}",
        ),
    ],
)
def test_irc_logs(name, head, said, write, kept):
    lines = [
        ("moth", "fern, did it work\x0f"),
        ("gravel", "moth: yes"),
        ("ubottu", "a fact"),
        ("moth", "note: ok"),
    ]
    path = write(name, "\n".join([head, *(said.format(*line) for line in lines)]))
    assert kept(path) == [("moth", "@fern, did it work"), ("gravel", "@moth: yes"), ("moth", "note: ok")]
    assert set(read(path).messages["time"]) == {pd.Timestamp("2024-03-14 21:05", tz="UTC")}


def test_a_phones_backup(write, kept):
    backup = """<?xml version='1.0' ?><!--File Created By SMS Backup & Restore-->
<smses>
<sms address="+44 7700 900123" date="1615714200000" type="1" body="hi &#55357;&#56842;&#10;&lt;3&#0;"
 contact_name="Ivy"/>
<sms address="07700900123" date="1615714201000" type="1" body="Loved “my words”" contact_name="Ivy"/>
<sms address="5550100" date="1615714202000" type="1" body="who is this" contact_name="(Unknown)"/>
<mms address="07700900123~5550100" date="1615714203000" msg_box="1" contact_name="Ivy, Ned"><parts>
<part ct="application/smil" text="&lt;smil/&gt;"/><part ct="text/plain" text="to you all"/></parts>
<addrs><addr address="5550100" type="151"/><addr address="07700900123" type="137"/></addrs></mms>
</smses>"""
    assert kept(write("a.xml", backup)) == [
        ("Ivy", "hi 😊\n<3"),
        ("5550100", "who is this"),
        ("Ivy", "to you all"),
    ]
    with pytest.raises(InputError, match="incomplete"):
        read(write("a.xml", backup[:400]))


def test_a_capture_of_x(write):
    def post(id, legacy, **more):
        user = {"rest_id": "9", "core": {"screen_name": "ada"}}
        return {"rest_id": id, "core": {"user_results": {"result": user}}, "legacy": legacy, **more}

    long = {"note_tweet_results": {"result": {"text": "all of it, &amp; typed"}}}
    posts = [
        {"tweet": post("1", {"full_text": "tea &amp; toast"})},
        post("1", {"full_text": "tea &amp; toast"}),
        post("2", {"full_text": "all of"}, note_tweet=long),
        post("3", {"full_text": "not mine", "retweeted_status_result": {"result": {}}}),
    ]
    corpus = read(write("a.ndjson", "\n".join(json.dumps({"data": one}) for one in posts)))
    assert corpus.messages["text"].tolist() == ["tea & toast", "all of it, &amp; typed"]
    assert corpus.left_out["reason"].tolist() == [reasons.DUPLICATE, reasons.REPOST]


def test_a_convokit_folder(write, kept):
    utterance = {"id": "1", "user": "ada", "root": "1", "text": "> mine, as this is not Reddit", "meta": {}}
    write("c/users.json", {"ada": {"text": "about her"}, "bo": {"text": "about him"}})
    assert kept(write("c/utterances.jsonl", utterance).parent) == [("ada", utterance["text"])]


@pytest.mark.parametrize(
    ("clock", "hour"),
    [
        ("9:05", 9), ("12:05 SA", 0), ("9:05 du matin", 9), ("9:05 du.", 21), ("11:05 vormittags", 11),
        ("中午11:05", 11), ("रात 1:05", 1), ("दोपहर 1:05", 13), ("12:05 de la noche", 0), ("9:05 ip.", 21),
    ],
)  # fmt: skip
def test_words_for_the_time_of_day(clock, hour, write):
    chat, table = f"14/03/2024, {clock} - Ada: hi\n", f"author,text,time\nada,hi,14/03/2024 {clock}\n"
    for path in (write("chat.txt", chat), write("a.csv", table)):
        assert read(path).messages["time"][0] == pd.Timestamp(2024, 3, 14, hour, 5, tz="UTC")


def test_unknown_words_for_the_time_of_day_follow_the_chats_order(write):
    def chat(*clocks):
        return read(write("chat.txt", "".join(f"14/03/2024, {clock} - Ada: hi\n" for clock in clocks)))

    assert chat("12:30 yb", "9:00 yb", "12:30 yh", "9:00 yh").messages["time"].dt.hour.tolist() == [
        0,
        9,
        12,
        21,
    ]
    assert "12 hours" in chat("9:00 yh").sources[0].note


def test_a_conversation_pasted_below_a_messages_first_line(write):
    lines = [
        (28, "Ivy: look:"),
        (20, "Carl: not I"),
        (20, "Dora: yes you"),
        (28, "Ned: well"),
        (13, "Cy: another chat"),
    ]
    corpus = read(write("chat.txt", "".join(f"[2/{day}/24, 3:54:36 PM] {line}\n" for day, line in lines)))
    assert corpus.authors == ["Cy", "Ivy", "Ned"]
