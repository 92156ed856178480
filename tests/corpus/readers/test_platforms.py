"""Behaviour of real exports that the samples do not show."""

import zipfile

import pandas as pd
import pytest

from authorship.corpus import reasons
from authorship.corpus.readers import mail_quotes
from authorship.corpus.readers.base import Row
from authorship.corpus.reading import read
from authorship.errors import InputError


def own_words(body):
    return mail_quotes.own_words(Row(text=body)).text


@pytest.mark.parametrize(
    "stamp",
    [
        "13/03/2024, 18:04 - ",
        "13/3/24 6:04 p.\u00a0m. - ",
        "13-03-2024 18:04 - ",
        "13/03/24 18.04 - ",
        "2024-03-13, 6:04 p.m. - ",
        "2024/3/13 下午6:04 - ",
        "2024. 3. 13. 오후 6:04 - ",
        "١٣\u200f/٣\u200f/٢٠٢٤، ٦:٠٤ م - ",
        "[3/13/24, 6:04:00\u202fPM] ",
        "[13.03.24, 18:04:00] ",
        "[18:04, 13/03/2024] ",
        "18:04, 13/03/2024 - ",
        "13/03/2024 à 18:04 - ",
        "2024-03-13 18 h 04 - ",
        "13.03.24 г., 18:04 ч. - ",
        "13/03/24 6:04 da tarde - ",
        "13/03/2024, 6:04 in the evening - ",
        "13/3/24, 6:04 अपराह्न - ",
        "3/13/24, 6:04:00 PM: ",
    ],
)
def test_whatsapp_stamps(stamp, write):
    messages = read(write("chat.txt", f"{stamp}Ada: one\ntwo\n{stamp}Bo: a: b\n")).messages
    assert messages[["author", "text"]].to_numpy().tolist() == [["Ada", "one\ntwo"], ["Bo", "a: b"]]
    assert set(messages["time"]) == {pd.Timestamp("2024-03-13 18:04", tz="UTC")}


@pytest.mark.parametrize(
    ("body", "typed"),
    [
        ("<Multimedia omitido>", None),
        ("<Médias omis>\nregarde ça", "regarde ça"),
        ("IMG-20240313-WA0001.jpg (archivo adjunto)", None),
        ("Se eliminó este mensaje.", None),
        ("vale <Se editó este mensaje.>", "vale"),
        ("POLL:\nTea?\nOPTION: yes (2 votes)", None),
        ("Missed voice call", None),
        ("location: https://maps.google.com/?q=1,2", None),
        ("our beans \u200eimage omitted", "our beans"),
        ("rota.pdf • \u200e2 pages \u200edocument omitted", None),
        ("look\n[12/03, 10:00] Cy: not by Ada", "look"),
        ("look: [12/03 à 10:00] Cy: not by Ada", "look:"),
        ("see [chapter 12.3 of it] first: good", "see [chapter 12.3 of it] first: good"),
        ("<sigh>", "<sigh>"),
        ("try example.org (really good)", "try example.org (really good)"),
    ],
)
def test_whatsapp_keeps_only_what_was_typed(body, typed, write, kept):
    assert kept(write("chat.txt", f"13/03/2024, 18:04 - Ada: {body}\n")) == (
        [("Ada", typed)] if typed else []
    )


def test_lines_above_a_whatsapp_chat_are_accounted_for(write):
    corpus = read(write("chat.txt", "Exhibit: 4\n13/03/2024, 18:04 - Ada: hi\n"))
    assert corpus.authors == ["Ada"]
    assert corpus.left_out[["text", "reason"]].to_numpy().tolist() == [["Exhibit: 4", reasons.NOT_A_POST]]


def test_whatsapp_orders_unclear_dates_by_their_sequence_and_skips_attachments(write, kept):
    chat = write(
        "export/chat.txt", "3/4/24, 9:00 - Ada: hi\n3/5/24, 9:00 - Bo: Cy_Poem.txt (file attached)\n"
    )
    write("export/Cy_Poem.txt", "Not by anyone in the chat.")
    write("export/Di_Poem.txt (1).jpg", b"\xff\xd8")
    corpus = read(chat.parent)
    assert kept(chat.parent) == [("Ada", "hi")]
    assert corpus.messages["time"][0].month == 3
    assert "month" in corpus.sources[0].note


@pytest.mark.parametrize(
    ("body", "own"),
    [
        ("Am 4. März 2024 schrieb Ada <a@example.org>:\n> Tee?\n\nJa, gern.", "Ja, gern."),
        ("Sí.\n\nEl lun, 4 mar 2024, Ada escribió:\n> ¿Té?", "Sí."),
        ("Yes.\n\nOn Monday, 4 March 2024, Ada wrote:\n\nTea, unmarked?", "Yes."),
        ("Yes.\n\nFrom: Ada\nSent: 4 March 2024\nTo: Bo\nSubject: Tea\n\nTea?", "Yes."),
        ("See this.\n\nBegin forwarded message:\n\nNot mine.", "See this."),
        ("Hi,\nThanks, that works.\n- tea\n- cake", "Hi,\nThanks, that works.\n- tea\n- cake"),
        ("It is done.\n\nKind regards,\nBo Brown\nPlot 9", "It is done."),
        ("Data: 12 rows\nmore below", "Data: 12 rows\nmore below"),
        ("I have 2 answers:\n> Tea?\nYes.", "I have 2 answers:\nYes."),
    ],
)
def test_mail_keeps_only_the_senders_words(body, own):
    assert own_words(body) == own


@pytest.mark.parametrize(
    "header",
    [
        "-----Original Appointment-----\nFrom: Ada\nSent: Monday",
        "From: Ada Lovelace\nSent: Monday\nTo: Bo\nSubject: Tea",
        "Ada Lovelace@HQ\n03/14/2001 10:00 AM\nTo: Bo\ncc:\nSubject: Tea",
        "-------- Пересылаемое сообщение --------\n14.03.2024, 10:00, Ada <a@example.org>:",
        "Lähettäjä: Ada <a@example.org>\nLähetetty: 14. maaliskuuta 2024\nVastaanottaja: Bo\nAihe: Tee",
        "------ 原始邮件 ------\n发件人: Ada<a@example.org>;\n发送时间: 2024年3月14日",
        "---- On Thu, 14 Mar 2024 10:00:00 +0100 Ada <a@example.org> wrote ----",
        "--- On Thu, 3/14/09, Ada <a@example.org> wrote:",
        "Em qui., 14 de mar. de 2024 às 10:00, Ada <a@example.org>\nescreveu:\n\n> Chá?",
    ],
)
def test_a_quoted_mail_is_known_by_its_layout_in_any_language(header):
    quoted = "" if "\n>" in header else "\n\nNot mine."
    assert own_words(f"Mine.\n\n{header}{quoted}") == "Mine."


@pytest.mark.parametrize(
    "body",
    [
        "The plan.\n\n--- Saturday ---\nDigging, then tea.",
        "Come along.\n\nWhat: tea\nWhen: 10:00\nWhere: the shed\nAsk: bo@example.org",
    ],
)
def test_a_senders_own_headings_and_lists_stay(body):
    assert own_words(body) == body


@pytest.mark.parametrize(
    ("headers", "author"),
    [
        ("From: Ada Lovelace", "ada lovelace"),
        ("From: Lovelace, Ada", "lovelace, ada"),
        ("From: ada at example.org (Ada)", "ada@example.org"),
        ("From: Ada via Plots <plots@example.org>\nReply-To: ada@example.org", "ada@example.org"),
        ("From: Ada B via Plots <plots@example.org>\nReply-To: plots@example.org", "ada b"),
    ],
)
def test_senders_without_an_address_of_their_own_stay_apart(headers, author, write, kept):
    assert kept(write("a.eml", f"{headers}\nSubject: Tea\n\nMine.")) == [(author, "Mine.")]


@pytest.mark.parametrize(
    ("label", "encoding", "text"),
    [
        ("; charset=ISO-8859-1", "cp1252", "It’s café time."),
        ("; charset=ks_c_5601-1987", "cp949", "안녕하세요 여러분."),
        ("; charset=windows-874", "cp874", "สวัสดีครับ"),
        ("; charset=unknown-8bit", "utf-8", "It’s café time."),
        ("", "utf-8", "It’s café time."),
    ],
)
def test_a_mails_character_set_means_what_mail_programs_take_it_for(label, encoding, text, write, kept):
    mail = f"From: ada@example.org\nSubject: x\nContent-Type: text/plain{label}\n\n{text}\n"
    assert kept(write("a.eml", mail.encode(encoding))) == [("ada@example.org", text)]


def test_an_attached_mail_is_not_the_senders(write, kept):
    mail = (
        "From: ada@example.org\nSubject: x\nContent-Type: multipart/mixed; boundary=b\n\n"
        "--b\nContent-Type: message/rfc822\n\nFrom: bo@example.org\n\nNot by Ada.\n"
        "--b\nContent-Type: text/plain; format=flowed\n\nHave a \nlook.\n--b--\n"
    )
    assert kept(write("a.eml", mail)) == [("ada@example.org", "Have a look.")]


def test_an_x_archive_unpacked_or_in_loose_files(samples, tmp_path, kept):
    with zipfile.ZipFile(samples / "x_archive_marit.zip") as archive:
        archive.extractall(tmp_path)
    whole = sorted(kept(samples / "x_archive_marit.zip"))
    assert sorted(kept(tmp_path)) == sorted(kept(*sorted(tmp_path.glob("data/*.js")))) == whole
    with pytest.raises(InputError, match=r"account\.js"):
        read(tmp_path / "data/tweets.js")


def test_a_tweet_in_two_files_is_read_once_and_the_last_edit_wins(write, kept):
    def page(id, text, history):
        tweet = {"id": id, "author_id": "9", "text": text, "edit_history_tweet_ids": history}
        return {"data": [tweet], "includes": {"users": [{"id": "9", "username": "ada"}]}}

    first = write("a.json", [page("1", "teh", ["1"]), page("2", "the", ["1", "2"])])
    assert kept(first, write("b.json", page("2", "the", ["1", "2"]))) == [("ada", "the")]


def test_two_telegram_accounts_of_one_name_stay_apart(write, kept):
    messages = [
        {
            "id": n,
            "type": "message",
            "date": "2024-03-04",
            "from": "Alex",
            "from_id": f"user{n}",
            "text": "hi",
        }
        for n in (1, 2)
    ]
    messages.append({"id": 3, "type": "message", "date": "2024-03-04", "from": "Bo", "from_id": "user3"})
    assert kept(write("result.json", {"messages": messages})) == [
        ("Alex (user1)", "hi"),
        ("Alex (user2)", "hi"),
    ]


def test_the_signed_posts_of_a_telegram_channel_stay_apart(write, kept):
    post = {"type": "message", "date": "2024-03-04", "from": "News", "from_id": "channel9", "text": "hi"}
    messages = [post | {"id": 1, "author": "Cy"}, post | {"id": 2, "author": "Di"}]
    assert kept(write("result.json", {"messages": messages})) == [("News/Cy", "hi"), ("News/Di", "hi")]


def test_a_discord_table_has_one_day_month_order(write):
    rows = "".join(f"1,ada,03/{day}/2021 09:05 PM,hi,\n" for day in ("04", "14"))
    corpus = read(write("a.csv", f"AuthorID,Author,Date,Content,Attachments\n{rows}"))
    assert corpus.messages["time"].dt.strftime("%m-%d %H").tolist() == ["03-04 21", "03-14 21"]


def test_a_slack_canvas_is_not_a_day_of_messages(write, kept):
    message = {"type": "message", "user": "U1", "ts": "1710410400.1", "text": "mine"}
    users = write("export/users.json", [{"id": "U1", "name": "ada"}])
    write("export/a/canvas_in_the_conversation.json", [message | {"ts": "1710410400.2", "text": "anyone's"}])
    write("export/b/2024-03-14.json", [message])
    assert kept(users.parent) == [("ada", "mine")]


def test_a_reddit_listing_with_nested_replies(write, kept):
    def listing(author, replies=""):
        comment = {"author": author, "body": f"by {author}", "subreddit": "x", "replies": replies}
        return {"kind": "Listing", "data": {"children": [{"kind": "t1", "data": comment}]}}

    assert kept(write("a.json", listing("ada", listing("bo")))) == [("ada", "by ada"), ("bo", "by bo")]


def test_reddit_comments_in_a_table_with_other_columns(write, kept):
    table = 'user,comment,subreddit\nada,"> not mine\n\nmine",x\n[deleted],by anyone,x\nbo,[removed],x\n'
    assert kept(write("a.csv", table)) == [("ada", "mine")]


def test_mastodon_statuses_from_the_api(write):
    account = {"acct": "ada", "url": "https://social.example/@ada"}
    statuses = [
        {"account": account, "content": "<p>mine</p>"},
        {"account": account, "reblog": {"content": "x"}},
    ]
    corpus = read(write("a.json", statuses))
    assert corpus.messages[["author", "text"]].to_numpy().tolist() == [["ada@social.example", "mine"]]
    assert corpus.left_out["reason"].tolist() == [reasons.REPOST]


def test_a_platforms_table_saved_as_a_workbook(samples, tmp_path, kept):
    for name in ("twarc.csv", "discord.csv"):
        pd.read_csv(samples / name, dtype=str, keep_default_na=False).to_excel(
            tmp_path / "a.xlsx", index=False
        )
        assert kept(tmp_path / "a.xlsx") == kept(samples / name)


@pytest.mark.parametrize(
    ("charset", "text"), [("cp932", "①番の髙橋です。"), ("Shift_JIS", "①番です"), ("utf-7", "It’s café £5")]
)
def test_character_sets_that_browsers_lack(charset, text, write, kept):
    head = f"From: ada@example.org\nSubject: x\nContent-Type: text/plain; charset={charset}\n\n".encode()
    body = text.encode("utf-7" if charset == "utf-7" else "cp932")
    assert kept(write("a.eml", head + body)) == [("ada@example.org", text)]


def test_apple_mails_own_file(write, kept):
    mail = "From: ada@example.org\nSubject: x\n\nMine.\n"
    flags = '<?xml version="1.0"?>\n<plist><dict><key>flags</key></dict></plist>\n'
    folder = write("Messages/12.emlx", f"{len(mail)}     \n{mail}{flags}").parent
    assert kept(folder) == [("ada@example.org", "Mine.")]


def test_what_gmail_labels_as_spam_is_left_out(write):
    mail = (
        "From x Mon Mar  4 09:00:00 2024\nX-Gmail-Labels: {}\nFrom: ada@example.org\nTo: x\n\nHi\n\n".format
    )
    corpus = read(write("a.mbox", mail("Spam,Unread") + mail("Inbox,Not spam")))
    assert (len(corpus), corpus.left_out["reason"].tolist()) == (1, [reasons.SPAM])
