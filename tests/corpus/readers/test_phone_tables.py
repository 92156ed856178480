"""Model-written tables in the shapes of phone and forensic tools."""

import pandas as pd
import pytest

import authorship
from authorship.corpus import reasons
from authorship.corpus.reading import ReadOptions, read, read_questioned

# The header, a row that Ivy sent, and one that the phone's owner sent. Both are from 09:30 UTC.
TABLES = {
    "AXIOM": (
        "Record,Partner,Direction,Message Sent Date/Time - UTC+02:00 (dd/MM/yyyy),Message,Status",
        "1,Ivy,Incoming,04/03/2024 11:30:00,{},Read",
        "2,Ivy,Outgoing,04/03/2024 11:30:00,{},Sent",
    ),
    "AXIOM, a local user": (
        "Sender,Recipient(s),Received Date/Time - UTC-05:00 (M/d/yyyy),Message",
        "Ivy,Local User <phone.zip>,3/4/2024 4:30:00 AM,{}",
        "Local User <phone.zip>,Ivy,3/4/2024 4:30:00 AM,{}",
    ),
    "Cellebrite's SMS": (
        "#,Party,Date,Time,Folder,Status,Message",
        "1,From: Ivy,04.03.2024,04.03.2024 10:30:00(UTC+1),Inbox,Read,{}",
        "2,To: Ivy,04.03.2024,04.03.2024 10:30:00(UTC+1),Sent,Sent,{}",
    ),
    "iMazing": (
        "Chat Session,Message Date,Read Date,Type,Sender ID,Sender Name,Status,Text",
        "Ivy,2024-03-04 09:30:00,2024-03-05 10:00:00,Incoming,+15550100,Ivy,Read,{}",
        "Ivy,2024-03-04 09:30:00,,Outgoing,,,Sent,{}",
    ),
    "an iPhone's database": (
        "ROWID,text,handle,date,date_read,is_from_me",
        "1,{},Ivy,731237400000000000,731300000000000000,0",
        "2,{},Ivy,731237400000000000,0,1",
    ),
    "Android's database": (
        "_id,address,date,read,type,body",
        "1,Ivy,1709544600000,1,1,{}",
        "2,Ivy,1709544600000,1,2,{}",
    ),
    "WhatsApp's database": (
        "key_remote_jid,key_from_me,timestamp,text_data",
        "Ivy,0,1709544600000,{}",
        "Ivy,1,1709544600000,{}",
    ),
    "Signal": (
        "conversationName,type,sent_at,body,contact",
        "Ivy,incoming,1709544600000,{},Ivy",
        "Ivy,outgoing,1709544600000,{},Ivy",
    ),
    "WeChat": (
        "talker,isSend,createTime,status,content",
        "Ivy,0,1709544600000,4,{}",
        "Ivy,1,1709544600000,2,{}",
    ),
    "arrows": ("Contact,Dir,Date,Message", "Ivy,←,2024-03-04 09:30,{}", "Ivy,→,2024-03-04 09:30,{}"),
    "German": (
        "Name,Richtung,Datum,Nachricht",
        "Ivy,Empfangen,04.03.2024 09:30,{}",
        "Ivy,Gesendet,04.03.2024 09:30,{}",
    ),
    "a sender on both sides": (
        "Sender,In/Out,Time (CET),Text",
        "Ivy,in,2024-03-04 10:30,{}",
        "Ivy,out,2024-03-04 10:30,{}",
    ),
}
HERS, OWNERS = "are you home yet", "ten minutes away now"


@pytest.mark.parametrize("tool", TABLES)
def test_the_owners_messages_never_go_to_the_contact(tool, write, kept):
    header, hers, owners = TABLES[tool]
    path = write("report.csv", f"{header}\n{hers.format(HERS)}\n{owners.format(OWNERS)}\n")
    assert kept(path) == [("Ivy", HERS)]
    assert "--owner" in read(path).sources[0].note
    assert kept(path, owner="Ned") == [("Ivy", HERS), ("Ned", OWNERS)]
    times = read(path, options=ReadOptions(owner="Ned")).messages["time"]
    assert set(times) == {pd.Timestamp("2024-03-04 09:30", tz="UTC")}
    assert read_questioned(path)[["text", "reason"]].to_numpy().tolist() == [[HERS, ""], [OWNERS, ""]]


def test_the_owner_of_an_sms_backup(write, kept):
    sms = '<sms address="+15550100" date="161571420000{0}" type="{0}" body="{1}" contact_name="Ivy"/>'.format
    path = write("a.xml", f"<smses>{sms(1, HERS)}{sms(2, OWNERS)}{sms(2, f'Liked “{HERS}”')}</smses>")
    assert kept(path, owner="Ned") == [("Ivy", HERS), ("Ned", OWNERS)]


def test_mixed_spellings_do_not_hide_the_direction(write, kept):
    rows = "".join(f"Ivy,text {n},{flag}\n" for n, flag in enumerate(["0", "1", "TRUE", "yes", "FALSE"]))
    assert kept(write("a.csv", f"User ID,Message,Is From Me\n{rows}")) == [
        ("Ivy", "text 0"),
        ("Ivy", "text 4"),
    ]


def test_a_folder_of_sent_messages_is_all_the_owners(write, kept):
    assert kept(write("a.csv", f"Name,Type,Message\nIvy,Sent,{OWNERS}"), owner="Ned") == [("Ned", OWNERS)]


def test_a_file_named_after_the_contact(write, kept):
    path = write("Ivy.csv", f"Type,Message\nReceived,{HERS}\nSent,{OWNERS}")
    assert kept(path, author_column="(file name)") == [("Ivy", HERS)]


def test_a_table_that_names_both_sides_is_believed(write, kept):
    table = (
        f"From,To,Direction,Body\nIvy,Ned,Incoming,{HERS}\nNed,Ivy,Outgoing,{OWNERS}\nIvy,Cy,Outgoing,a b c"
    )
    assert [author for author, _ in kept(write("a.csv", table))] == ["Ivy", "Ned", "Ivy"]


def test_a_contact_without_a_name_goes_by_the_number(write, kept):
    table = "Type,Sender ID,Sender Name,Text\nIncoming,+1555,,who is this\nNotification,+1556,Ivy,Ivy left"
    assert kept(path := write("a.csv", table)) == [("+1555", "who is this")]
    assert read(path).left_out["reason"].tolist() == [reasons.SYSTEM]


@pytest.mark.parametrize(
    ("column", "values"),
    [("forwards", "3,12"), ("status", "sent,sent"), ("type", "service,review"), ("system", "Linux,Mac")],
)
def test_a_column_that_only_looks_like_a_mark_drops_nothing(column, values, write, kept):
    first, second = values.split(",")
    assert len(kept(write("a.csv", f"author,text,{column}\nada,a b c,{first}\nbo,d e f,{second}"))) == 2


def test_a_guessed_text_column_is_said(write):
    table = "sender,Status,msg_content\nada,Delivered,one two three\nbo,Read,four five six"
    assert "text is taken from 'msg_content'" in read(write("a.csv", table)).sources[0].note


def test_a_direction_that_is_neither_yes_nor_no_is_refused(tmp_path):
    rows = "contact,text,is_from_me\nWren,is the van free,about 0\nWren,it is after two,1\nWren,good news,0\n"
    (tmp_path / "phone.csv").write_text(rows)
    with pytest.raises(authorship.AuthorshipError, match="about 0"):
        authorship.read(tmp_path / "phone.csv")
