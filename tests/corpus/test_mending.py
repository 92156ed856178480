import html
from pathlib import Path

import ftfy  # noqa: F401  It registers the "sloppy" code pages, in which every byte is a character.
import pandas as pd
import pytest

import authorship
from authorship.corpus import reasons, summary
from authorship.corpus.export import corpus_csv
from authorship.corpus.questioned import QuestionedTexts
from authorship.corpus.reading import read, read_questioned
from authorship.text.addresses import addressees, handle
from authorship.text.masking import mask, show

SAMPLE = Path(__file__).parents[2] / "sample_data"
TEXTS = [
    "It’s tea & toast <3",
    "Voilà",
    "Can't find it\nanywhere 🌧",
    'a "£5" café > none',
    "Кто идёт",
    "AT&T",
]
TOOLS = {
    "byte literals": lambda text: repr(text.encode()),
    "escaped byte literals": lambda text: repr(html.escape(text, quote=False).encode()),
    "Python 2": lambda text: "u" + ascii(text),
    "entities": html.escape,
    "numbered entities": lambda text: html.escape(text).encode("ascii", "xmlcharrefreplace").decode(),
    "comment markup": lambda text: "<p>" + html.escape(text).replace("\n", "<br />") + "</p>\ufeff",
    "Windows mojibake": lambda text: text.encode().decode("sloppy-windows-1252"),
    "Latin-1 mojibake": lambda text: text.encode().decode("latin-1"),
    "Mac mojibake": lambda text: text.encode().decode("mac_roman"),
    "mojibake twice": lambda text: text.encode().decode("latin-1").encode().decode("latin-1"),
    "R": lambda text: "".join(
        c if ord(c) < 256 else f"<U+{ord(c):0{4 + 4 * (ord(c) > 65535)}X}>" for c in text
    ),
    "a scraper": lambda text: "<span>" + html.escape(text).replace("\n", "<br>") + "</span>",
    "a terminal": lambda text: f"\x1b[32m{text}\x1b[0m\0",
    "Excel": lambda text: text.replace("\n", "_x000D_\n"),
}


@pytest.mark.parametrize("tool", TOOLS)
def test_one_authors_texts_saved_by_another_tool(tool, write, corpus_of):
    rows = [("ada", TOOLS[tool](text)) for text in TEXTS] + [("bo", text) for text in TEXTS]
    path = write("a.csv", pd.DataFrame(rows, columns=["author", "text"]).to_csv(index=False))
    for corpus in (corpus_of(rows), read(path)):
        assert corpus.messages["text"].tolist() == TEXTS * 2
        assert 0 < summary.mended(corpus)["texts"].max() <= len(TEXTS)
    assert read_questioned(path)["text"].tolist() == TEXTS * 2


@pytest.mark.parametrize("tool", TOOLS)
def test_a_pasted_text_is_mended(tool):
    assert QuestionedTexts.of(TOOLS[tool](TEXTS[2])).texts == [TEXTS[2]]


@pytest.fixture(scope="module")
def small():
    known = pd.read_csv(SAMPLE / "tweets.csv", dtype=str).groupby("author").head(30)
    return known[known["author"].isin(known["author"].unique()[:5])]


def answers(known, change):
    first = known["author"] == known["author"].iloc[0]
    known = known.assign(text=known["text"].mask(first, known["text"].map(change)))
    asked = pd.read_csv(SAMPLE / "questioned.csv", dtype=str)["text"].dropna().map(change)
    model = authorship.train(authorship.Corpus.from_frame(known))
    return model.attribute(asked)[["answer", "candidate", "probability"]]


@pytest.mark.parametrize("tool", ["byte literals", "entities", "Windows mojibake"])
def test_the_answers_are_those_of_the_clean_corpus(tool, small):
    pd.testing.assert_frame_equal(answers(small, TOOLS[tool]), answers(small, str))


def test_dotted_names_give_the_answers_of_plain_ones(small):
    plain, dotted = (answers(small, f"@pim{sign}oster {{}}".format) for sign in "_.")
    pd.testing.assert_frame_equal(dotted, plain)


@pytest.mark.parametrize(
    "typed",
    [
        "in HTML you write &amp; for that",
        "you need &amp; and not a bare & there",
        "just put &amp; there",
        "the <br> tag breaks a line",
        "b'abc'",
        'she <i>sees</i> <img src="x">',
        "oui\xa0! «\xa0non\xa0»",
        "in Python that is \\u00e9",
        "<sigh> see ?a=1&copy=2",
        "“curly” and 'straight', ＷＩＤＥ… ½",
        "IRMÃ E NÃO SÓ",
    ],
)
def test_what_a_person_typed_stays(typed, corpus_of, write, kept):
    rows = [("ada", typed), ("ada", "good morning"), ("ada", "good night"), ("bo", "tea & toast")]
    assert corpus_of(rows).messages["text"][0] == typed
    chat = write("chat.txt", f"13/03/2024, 18:04 - Ada: {typed}\n")
    assert kept(chat) == [("Ada", typed)]
    assert QuestionedTexts.of(read_questioned(chat)).texts == [typed]


@pytest.mark.parametrize(
    "typed",
    [
        "u'll see … the boys'",
        "u'll see the boys'",
        r"C:\backup\ubeda",
        "I use <p> for paragraphs",
        "a [quote] b",
    ],
)
def test_what_a_person_typed_stays_even_alone(typed, corpus_of):
    assert QuestionedTexts.of(typed).texts == corpus_of([("ada", typed)]).messages["text"].tolist() == [typed]


def test_a_pile_of_accents_stays_and_others_are_composed(corpus_of):
    pile = "\u0301\u0316" * 200
    corpus = corpus_of([("ada", f"cafe\u0301 x{pile}")])
    assert corpus.messages["text"][0] == f"café x{pile}"
    assert len(corpus.changed) == 1


def test_escaping_is_undone_once(corpus_of):
    texts = ["tea &amp; toast", "salt &amp; vinegar", "write &amp;amp; there"]
    assert corpus_of([("ada", text) for text in texts]).messages["text"][2] == "write &amp; there"


def test_names_are_mended_too(corpus_of):
    assert corpus_of([("b'Zo\\xc3\\xab'", "one"), ("ZoÃ«", "two"), ("\ufeffZoë", "three")]).authors == ["Zoë"]
    assert corpus_of([("<p>Zoë</p>", "one"), ("Zoë", "two")]).authors == ["<p>Zoë</p>", "Zoë"]


def test_emphasis_goes_where_a_files_comments_are_html(corpus_of):
    corpus = corpus_of(
        [("ada", "so <b>good</b>"), ("bo", "one<br>two"), ("cy", "copied\xa0from\xa0a\xa0page")]
    )
    assert corpus.messages["text"].tolist() == ["so good", "one\ntwo", "copied from a page"]


def test_a_book_loses_gutenbergs_words_also_by_the_line(write, kept):
    book = (
        "Title: Tides\n\n*** START OF THIS PROJECT GUTENBERG EBOOK TIDES,\nA TALE ***\n\n"
        "Produced by Some\nVolunteers\n\nThe tide came in.\n\nEnd of Project Gutenberg's Tides\n\n"
        "*** END OF THIS PROJECT GUTENBERG EBOOK ***\nTerms"
    )
    assert kept(write("Marlow_Tides.txt", book), one_per_line=True) == [("Marlow", "The tide came in.")]
    assert QuestionedTexts.of(book).texts[0].strip() == "The tide came in."


def test_a_tweet_that_trails_off_is_not_cut_off(corpus_of):
    cut, whole = "word " * 22 + "aftern… https://t.co/Ab3dE6gH1j", "so tired… https://t.co/Ab3dE6gH1j"
    corpus = corpus_of([("ada", cut), ("ada", whole)])
    assert corpus.left_out[["text", "reason"]].to_numpy().tolist() == [[cut, reasons.TRUNCATED]]


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("@pim.oster, @anne-marie and @sean.o'brien's dog.", "REF, REF and REF's dog."),
        ("@a.bsky.social @a.b@social.example @a#1234 <@!123> /u/some-one", "REF REF REF REF REF"),
        ("@राहुल.शर्मा ok...@ada...so", "REF ok...REF...so"),
        ("(example.co.uk), youtu.be/a?b=1 or a.example.org.", "(URL), URL or URL."),
        ("看example.com吧", "看URL吧"),
        ("看这个http://t.cn/abc真的很好笑", "看这个URL真的很好笑"),
        ("看www.example.org/a，真的 https://example.org/wiki/北京", "看URL，真的 URL"),
        ("ดูนี่https://t.co/aB3ตลกมาก @bobไปไหนมา", "ดูนี่URLตลกมาก REFไปไหนมา"),
        ("@小明同学爱吃饭 你好 回复@阿花:好 谢谢@老舟", "REF 你好 回复REF:好 谢谢REF"),
        ("@王小明你今天去哪里吃饭了", "REF你今天去哪里吃饭了"),
        ("thank u/love u, Hola.de nada", "thank u/love u, Hola.de nada"),
        ("thanks u/spez, see example.de.", "thanks REF, see URL."),
        ("done.it was e.g. 3.5km/h, a.m/p.m and/or ok.so", "done.it was e.g. 3.5km/h, a.m/p.m and/or ok.so"),
        ("ask pim.oster@mail.example.org", "ask pim.oster@mail.example.org"),
    ],
)
def test_addresses_are_masked_whole(text, masked):
    assert show(mask(text, numbers=False)) == masked


def test_a_table_mentions_its_authors_by_any_name(corpus_of):
    rows = [
        ("Wren Hale", "@pim o. thanks"),
        ("Pim O.", "ask @Wren Hale, @Wren Halest"),
        ("moth", "moths: no"),
    ]
    texts = corpus_of([*rows, ("Pim O.", "moth: did it work"), ("Pim O.", "moth, come here")]).messages[
        "text"
    ]
    masked = [show(mask(text)) for text in texts]
    assert masked == ["REF thanks", "ask REF, REF Halest", "moths: no", "REF: did it work", "moth, come here"]
    assert addressees(texts)[1][0] == handle("Wren Hale")


@pytest.mark.parametrize("name", ["Tony老师", "小明同学爱吃饭", "สมชาย ใจดี"])
def test_an_authors_name_is_masked_whole_in_a_script_without_spaces(name, corpus_of):
    corpus = corpus_of([(name, "好"), ("bo", f"谢谢@{name}")])
    assert show(mask(corpus.messages["text"][1])) == "谢谢REF"


def test_names_with_spaces_are_known_from_other_files_and_by_recurring(write):
    said = [
        "@Wren Hale look",
        "@Odo Finch yes",
        "ask @Odo Finch",
        "@Bo Thanks",
        "@Bo Thanks again",
        "thanks all",
    ]
    first = write("a.csv", "author,text\n" + "".join(f"pim,{text}\n" for text in said))
    texts = read(first, write("b.csv", "author,text\nwren_hale,hello")).messages["text"].tolist()
    assert texts[:4] == ["@Wren_Hale look", "@Odo_Finch yes", "ask @Odo_Finch", "@Bo Thanks"]


def test_an_exported_corpus_is_not_mended_again(write, kept):
    corpus = read(write("chat.txt", "13/03/2024, 18:04 - Ada: put &amp; there\n"))
    assert kept(write("a.csv", corpus_csv(corpus))) == [("Ada", "put &amp; there")]
