"""Other people's words and boilerplate, in wordings that no list holds."""

import tracemalloc

import pandas as pd
import pytest

from authorship.corpus import reasons
from authorship.corpus.own_words import quotations
from authorship.corpus.own_words.quotations import without_marked_lines, without_repeated_words
from authorship.corpus.reading import read

FIRST, REPLY = "Neatsfoot oil darkens the leather for good.", "mine went back to tan after a year"
NOTICE = "Residents are advised that collections move to Thursdays from March, weather and crews permitting."
LINK = "https://example.org/how-to-oil-a-saddle"


@pytest.fixture
def table(write):
    return lambda rows: write("a.csv", pd.DataFrame(rows, columns=["author", "text"]).to_csv(index=False))


@pytest.fixture
def chat(write):
    def save(rows):
        return write("a.txt", "".join(f"14/03/2024, 09:{n:02} - {a}: {t}\n" for n, (a, t) in enumerate(rows)))

    return save


@pytest.fixture
def mailbox(write):
    mail = "From x Mon Mar  4 09:00:00 2024\nFrom: {}@example.org\nSubject: x\n\n{}\n\n".format
    return lambda rows: write("a.mbox", "".join(mail(*row) for row in rows))


@pytest.mark.parametrize(
    "quoting",
    [
        f'[QUOTE="saddler, post: 1"]\n{FIRST}\n[/QUOTE]\n{REPLY}',
        f"[quote author=saddler link=topic=1.msg1#msg1 date=1]{FIRST}[/quote]{REPLY}",
        f"<blockquote>{FIRST}</blockquote>{REPLY}",
        f'<aside class="quote no-group"><div class="title">saddler:</div>'
        f"<blockquote><p>{FIRST}</p></blockquote></aside><p>{REPLY}</p>",
        f"saddler said:\n{FIRST}\nClick to expand...\n{REPLY}",
        f"saddler said: ↑ {FIRST} Click to expand... {REPLY}",
        f"Quote:\nOriginally Posted by saddler\n{FIRST}\n{REPLY}",
        f"saddler kirjoitti:\n{FIRST}\n\n{REPLY}",
        f"> darkens the leather\n\n{REPLY}",
        f"saddler wrote:\n> {FIRST}\n{REPLY}",
    ],
)
def test_a_forums_quotation_is_cut_and_shown(quoting, table):
    corpus = read(table([("saddler", FIRST), ("inkle", quoting)]))
    assert corpus.messages["text"].tolist() == [FIRST, REPLY]
    assert corpus.changed[["verbatim", "text"]].to_numpy().tolist() == [[quoting, REPLY]]
    assert corpus.sources[0].mended[0][1] == 1


@pytest.mark.parametrize(
    "typed",
    [
        ">be me\n>buy the wrong oil",
        f"{FIRST}\nSo say I too.",
        "saddler said: nothing of the kind",
        '"for good" indeed',
    ],
)
def test_a_tables_own_words_stay(typed, table, kept):
    rows = [("saddler", FIRST), ("inkle", typed)]
    assert kept(table(rows)) == rows


@pytest.mark.parametrize(
    "frame", ["„{}“ gefällt mir", "Le encantó “{}”", "「{}」に「いいね」", 'Gillade "{}"', "Нравится «{}»"]
)
def test_a_reaction_in_any_language(frame, chat):
    corpus = read(chat([("Ada", FIRST), ("Bo", frame.format(FIRST)), ("Bo", 'I said "no"'), ("Ada", "no")]))
    assert corpus.left_out["reason"].tolist() == [reasons.REACTION]
    assert len(corpus) == 3


def test_an_unmarked_forward_and_a_pasted_message(chat, kept):
    rows = [("Ada", NOTICE), ("Bo", NOTICE), ("Ada", FIRST), ("Bo", f"{FIRST}\n{REPLY}")]
    wishes = [("Ada", "Happy birthday to you, Cy!"), ("Bo", "Happy birthday to you, Cy!")]
    assert kept(chat(rows + wishes)) == [rows[0], rows[2], ("Bo", REPLY), *wishes]


def frame_of(rows, times=None):
    return pd.DataFrame(rows, columns=["author", "text"]).assign(time=pd.to_datetime(times, unit="D"))


def own_words(rows, times=None, unannounced=True):
    """What is left of the last message."""
    frame = frame_of(rows, times)
    return without_repeated_words(frame, unannounced=unannounced).get(len(rows) - 1, rows[-1][1])


@pytest.mark.parametrize(
    ("earlier", "typed"),
    [
        pytest.param(("Bo", NOTICE), f"{NOTICE}\n{REPLY}", id="their own words again"),
        pytest.param(("Ada", FIRST), FIRST, id="me too"),
        pytest.param(
            ("Ada", "Good morning to you all!"), f"Good morning to you all!\n{REPLY}", id="greeting"
        ),
        pytest.param(("Ada", f"{FIRST} Or so I hear."), f"{FIRST}\n{REPLY}", id="a short part"),
        pytest.param(("Ada", NOTICE), f"{NOTICE} And so say I.", id="within a line"),
        pytest.param(("Ada", LINK), f"Ada said: {LINK}", id="link"),
        pytest.param(
            ("Ada", "The incomprehensibility"), "Ada said: The incomprehensibilities", id="one word"
        ),
        pytest.param(("Ada", FIRST), f"Ada is right.\n{FIRST} I checked.", id="named without a colon"),
        pytest.param(("Ada", FIRST), f"Cy said: {FIRST}", id="another name"),
        pytest.param(("Ada", FIRST), f"Ada and I {'really ' * 12}agree: {FIRST}", id="named in a sentence"),
    ],
)
def test_a_repetition_that_is_no_quotation_stays(earlier, typed):
    assert own_words([earlier, ("Cy", "Hello"), ("Bo", typed)]) == typed


def test_nobody_quotes_a_later_message():
    rows = [("Ada", FIRST), ("Bo", f"Ada said: {FIRST}\n{REPLY}")]
    assert own_words(rows, times=[1, 2]) == REPLY
    assert own_words(rows, times=[2, 1]) == rows[1][1]


def test_a_quotation_within_a_quotation_is_cut_once():
    rows = [("Cy", NOTICE), ("Ada", f"{FIRST}\n{NOTICE}\nThat is all that I know.")]
    assert own_words([*rows, ("Bo", f"Ada said:\n{rows[1][1]}\n{REPLY}")]) == REPLY


def test_a_text_of_many_quoted_lines_is_held_once():
    text = "\n".join(f"{number:04} is the number of this line" for number in range(1000))
    tracemalloc.start()
    try:
        assert own_words([("Ada", text), ("Bo", f"Ada said:\n{text}\n{REPLY}")]) == REPLY
        assert tracemalloc.get_traced_memory()[1] < 200 * len(text)
    finally:
        tracemalloc.stop()


def test_a_table_that_announces_no_quotation_is_not_searched(monkeypatch):
    monkeypatch.delattr(quotations, "_origins")
    assert own_words([("Ada", NOTICE), ("Bo", NOTICE)], unannounced=False) == NOTICE


def test_in_a_table_only_an_announced_repetition_is_cut():
    typed = f"This is the rule:\n{NOTICE}"
    assert own_words([("Ada", NOTICE), ("Bo", typed)], unannounced=False) == typed


@pytest.mark.parametrize(
    "rows",
    [
        pytest.param([("Bo", FIRST), ("Bo", f"> {FIRST}")], id="their own words"),
        pytest.param([("Ada", f"> {FIRST}"), ("Bo", f"> {FIRST}")], id="marked by both"),
        pytest.param([("Ada", "it would be me"), ("Bo", ">be me")], id="short"),
        pytest.param([("Ada", LINK), ("Bo", f"> {LINK}")], id="link"),
        pytest.param([("Ada", FIRST), ("Bo", "so cross\n>:(\n>")], id="no words"),
    ],
)
def test_a_marked_line_that_repeats_nobody_stays(rows):
    assert without_marked_lines(frame_of(rows)).empty


@pytest.mark.parametrize(("stories", "cut"), [(1, 2), (2, 1)])
def test_all_marked_lines_go_only_if_half_are_quotations(stories, cut):
    rows = [("Ada", FIRST), ("Bo", f"> {FIRST}\n{REPLY}"), *[("Cy", ">buy the wrong oil")] * stories]
    assert len(without_marked_lines(frame_of(rows))) == cut


@pytest.mark.parametrize("relay", ["<{}> {}", "[{}] {}", "[discord] <{}> {}", "<@{}> {}"])
def test_lines_relayed_by_a_bridge_are_not_its_own(relay, write, kept):
    lines = [
        ("moth", "[OT] anyone here"),
        ("gate", relay.format("ivy", "I am")),
        ("gate", relay.format("ned", "me too")),
    ]
    path = write("a.log", "".join(f"[09:00] <{nick}> {text}\n" for nick, text in lines))
    assert kept(path) == lines[:1]


def test_an_event_in_any_language_is_the_same_but_for_the_name(chat, kept):
    rows = [("Ada Quill", "Ada lähetti liitteen."), ("Bo", "Bo lähetti liitteen."), ("Bo", "Bo is my name.")]
    assert kept(chat(rows)) == rows[2:]


BODIES = [
    "Hi Bo,\n\nThe samples left today.",
    "Hi Bo,\n\nIs Friday any good?",
    "No, not at all.",
    "Hi Bo,\n\nIt is done.",
]


@pytest.mark.parametrize(
    "stamped",
    [
        "VAROITUS: Tämä viesti tuli organisaation ulkopuolelta.\n\n{body}",
        "{body}\n\nTämä viesti lähetettiin osoitteeseen {name}@example.org\nPeru tilaus: https://example.org/{name}",
        "{body}\n\n{name} Oy, Rantatie 4\nPuhelin 040 123 4567",
    ],
)
def test_boilerplate_is_known_by_recurring(stamped, mailbox):
    senders = ["ada", "cy", "ada", "di"]
    corpus = read(
        mailbox(
            (name, stamped.format(body=body, name=name)) for name, body in zip(senders, BODIES, strict=True)
        )
    )
    assert corpus.messages["text"].tolist() == BODIES
    assert corpus.sources[0].mended == (("signatures, banners and footers cut out", 4),)


def test_one_senders_signature_goes_from_mail_but_a_habit_stays_in_a_table(mailbox, table):
    signed = [("ada", f"{body}\n\nAda Quill, Keeper of the Plots") for body in BODIES]
    assert read(mailbox(signed)).messages["text"].tolist() == BODIES
    assert read(table(signed)).changed.empty


def test_a_phrase_that_people_sometimes_end_with_stays(mailbox):
    rows = [(f"p{n % 2}", f"Point {'abcdefghijkl'[n]} is made.") for n in range(12)]
    rows[:3] = [(name, f"{text}\nLet me know if you have any questions.") for name, text in rows[:3]]
    assert read(mailbox(rows)).changed.empty


@pytest.mark.parametrize(
    "line",
    [
        "This message is confidential, so keep it to yourself.",
        "Warning: the outside tap is broken.",
        "-- a message for Bo --",
        "Notice: I never intended that.",
    ],
)
def test_wording_alone_cuts_no_sentence(line, mailbox):
    body = f"Hello all\n\n{line}\nMore of mine."
    assert read(mailbox([("ada", body), ("bo", f"{line}\n\nAnd mine.")])).changed.empty


def test_every_cut_from_a_mail_is_counted(mailbox):
    corpus = read(mailbox([("ada", "Yes.\n\n> Tea?"), ("bo", "No.\n-- \nBo"), ("cy", "Perhaps.")]))
    assert [count for _, count in corpus.sources[0].mended] == [1, 1]
    assert corpus.changed["verbatim"].str.strip().tolist() == ["Yes.\n\n> Tea?", "No.\n-- \nBo"]
