import io
import zipfile

import pytest
import zstandard

from authorship.corpus import reasons
from authorship.corpus.cleaning import clean
from authorship.corpus.readers import mail_quotes
from authorship.corpus.readers.base import Row
from authorship.corpus.reading import ColumnError, ReadOptions, read
from authorship.errors import InputError


def own_words(body):
    return mail_quotes.own_words(Row(text=body)).text


@pytest.mark.parametrize("share", [0.3, 0.999])
def test_a_cut_zstd_file(share, write):
    packed = zstandard.compress(
        ("author,text\n" + "".join(f"a{n},text {n**3}\n" for n in range(30_000))).encode()
    )
    with pytest.raises(InputError, match="incomplete"):
        read(write("a.csv.zst", packed[: int(len(packed) * share)]))


@pytest.mark.parametrize("encoding", [None, "utf-8"])
@pytest.mark.parametrize("text", ["it’s a café 🙂", "Кто идёт на каток", "今天去吃饭吗", "voilà"])
def test_one_bad_byte_spoils_one_text(text, encoding, write):
    rows = f"Zoë,{text}\n".encode() * 100
    corpus = read(
        write("a.csv", b"author,text\n" + rows + b"bo,caf\xe9 noir\n" + rows),
        options=ReadOptions(encoding=encoding),
    )
    assert corpus.messages["text"].tolist() == [text] * 100 + ["caf\ufffd noir"] + [text] * 100
    assert corpus.authors == ["Zoë", "bo"]
    assert "row 101" in corpus.sources[0].note


@pytest.mark.parametrize("name", ["Вера", "李明", "Zoe\u0308"])
def test_any_script_in_a_zip_from_macos(name, write):
    stand_in = "Q" * len(name.encode())
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(f"{stand_in}/a.txt", "One.")
        archive.writestr("Ada/a.txt", "Two.")
    corpus = read(write("c.zip", buffer.getvalue().replace(stand_in.encode(), name.encode())))
    assert corpus.authors == ["Ada", name.replace("e\u0308", "ë")]


@pytest.mark.parametrize(
    ("name", "content", "kind"),
    [
        ("a.html", "<!DOCTYPE html>\n<html><body><p>author, text</p></body></html>", "HTML"),
        ("a.xml", "<posts>\n<row a='1'/>\n</posts>", "XML"),
        ("download", '<?xml version="1.0"?><calls><call/></calls>', "XML"),
    ],
)
def test_other_markup_has_no_reader(name, content, kind, write):
    with pytest.raises(InputError, match=f"{kind} of a kind that has no reader"):
        read(write(name, content))


@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("label,text", "topic{few},some words {n} here"),
        ("", "positive,some words {n} here"),
        ("a,b,text", "7{few},x{few},some words {n} here"),
    ],
)
def test_a_label_is_not_taken_for_the_author(header, row, write):
    rows = [row.format(n=n, few=n % 3) for n in range(30)]
    with pytest.raises(ColumnError, match="author"):
        read(write("a.csv", "\n".join([header, *rows])))


@pytest.mark.parametrize(("name", "content"), [("a.csv", "text\nhello there"), ("a.txt", "hello there")])
def test_a_named_file_has_a_folder_too(name, content, write, kept):
    assert kept(write(f"Ada/{name}", content), author_column="(folder name)") == [("Ada", "hello there")]


def test_an_emoji_only_corpus_is_kept(write):
    texts = ["🙂" * n + "🌧" for n in range(12)]
    rows = "".join(f"a{n % 2},{text},sent\n" for n, text in enumerate(texts))
    assert clean(read(write("a.csv", "author,text,status\n" + rows))).messages["text"].tolist() == texts


def test_a_long_post_that_opens_as_a_retweet_is_one(corpus_of):
    assert clean(corpus_of([("ada", "RT @bo: " + "word " * 200)])).left_out["reason"][0] == reasons.REPOST


@pytest.mark.parametrize(
    "line",
    [
        "Sent from my iPhone",
        "Sent from my Samsung Galaxy smartphone.",
        "Sent from my Verizon, Samsung Galaxy smartphone",
        "Sent from my phone, please excuse any typos",
        "Sent with Proton Mail secure email.",
        "Get Outlook for iOS<https://example.org/a>",
        "Von meinem iPhone gesendet",
        "Envoyé de mon iPad",
        "发自我的iPhone",
    ],
)
def test_a_devices_footer_goes(line):
    assert own_words(f"Mine.\n\n{line}") == own_words(f"{line}\n\n> Tea?\nMine.") == "Mine."


@pytest.mark.parametrize(
    "line",
    [
        "Sent from my office.",
        "Sent from my phone yesterday, did you get it?",
        "Sent from my iPhone by mistake, ignore that one.",
        "Get mail from the box please",
        "On the form he wrote:",
        "From: the shed\nTo: the gate",
        "From here on\nNote: it gets muddy",
    ],
)
def test_a_sentence_that_opens_like_a_programs_line_stays(line, write, kept):
    body = f"Mine.\n\n{line}\n\nMore of mine."
    mbox = f"From ada Mon Mar  4 09:00:00 2024\nFrom: ada@example.org\nSubject: x\n\n{body}\n"
    assert kept(write("a.mbox", mbox)) == [("ada@example.org", body)]


@pytest.mark.parametrize("end", ["\r", "\r\n"])
def test_a_mailbox_with_other_line_ends(end, samples, write, kept):
    box = (samples / "mail.mbox").read_bytes().decode("ascii", "ignore").replace("\r\n", "\n")
    assert kept(write("a.mbox", box.replace("\n", end))) == kept(write("b.mbox", box))


def test_spaces_gained_in_transit_do_not_spoil_quoted_printable(write, kept):
    mail = (
        "From: ada@example.org\nTo: x\nContent-Transfer-Encoding: quoted-printable \n\ncaf=C3=A9 no= \nir\n"
    )
    assert kept(write("a.eml", mail)) == [("ada@example.org", "café noir")]


def test_list_members_stay_apart_when_replies_go_to_the_list(write, kept):
    mail = "From \nFrom: {} via Plots <plots@example.org>\nReply-To: talk@example.org\nTo: x\n\nHi\n\n".format
    assert [author for author, _ in kept(write("a.mbox", mail("Ada") + mail("Bo")))] == ["ada", "bo"]


def test_mails_of_several_character_sets_in_one_box(write, kept):
    mail = "From \nFrom: ada@example.org\nSubject: x\nContent-Type: text/plain; charset={}\n\n{}\n\n".format
    texts = {"utf-8": "今天去吃饭吗", "koi8-r": "Кто идёт", "iso-8859-1": "café"}
    box = b"".join(mail(charset, text).encode(charset) for charset, text in texts.items())
    assert [text for _, text in kept(write("a.mbox", box))] == list(texts.values())


@pytest.mark.parametrize("column", ["date", "stamp"])
def test_times_that_only_read_month_first_are_found(column, write):
    corpus = read(
        write("a.csv", f"author,text,{column}\nada,hello,3/14/2021 09:30\nbo,goodbye,3/15/2021 09:30")
    )
    assert corpus.messages["time"].dt.day.tolist() == [14, 15]
