import random
import re

import pandas as pd
import pyarrow as pa
import pytest

import authorship
from authorship.charts.portrait import portrait_page
from authorship.errors import SettingError
from authorship.profiles.portraying import portray
from authorship.profiles.traits import TRAITS, unlinked
from authorship.text.masking import show


@pytest.fixture(scope="module")
def portraits(sample_corpus):
    return authorship.portraits(sample_corpus)


def of(rows):
    return portray(authorship.Corpus.from_frame(pd.DataFrame(rows, columns=["author", "text", "time"])))


def noise(luck, words):
    return " ".join(luck.choices([a + b + c for a in "bdgk" for b in "aeiou" for c in "lmnprs"], k=words))


@pytest.mark.parametrize(
    ("author", "group", "words"),
    [
        ("dazza_of_wimble", "Spelling", "leaves out apostrophes"),
        ("dazza_of_wimble", "Spelling", "“defo”"),
        ("fizz_fennimoor", "Emoji", "uses 😭"),
        ("fizz_fennimoor", "Capitals", "starts with a small letter"),
        ("fizz_fennimoor", "Endings", "Rarely ends with a full stop"),
        ("major_grumbold", "Punctuation", "semicolons"),
        ("major_grumbold", "Flexible patterns", "of the"),
        ("ines_puddifoot", "Favourite words", "“actually”"),
        ("tilly_twospokes", "Topics and names", "“miles”"),
    ],
)
def test_the_samples_habits_are_found(portraits, author, group, words):
    table = portraits.portrait(author)
    assert table.loc[table["group"] == group, "sentence"].str.contains(words).any()


def test_each_figure_is_the_count_of_its_messages(portraits, sample_corpus):
    messages = authorship.clean(sample_corpus).messages
    own = messages["author"] == "major_grumbold"
    table = portraits.portrait("major_grumbold")
    for row in table.itertuples():
        assert len(portraits.messages(row.marker, "major_grumbold")) == row.texts
        assert len(portraits.messages(row.marker, "major_grumbold", others=True)) == row.others_texts
    (row,) = table[table["sentence"].str.contains("semicolons")].itertuples()
    has = messages["text"].str.contains(";")
    assert (row.share, row.others_share) == pytest.approx((has[own].mean(), has[~own].mean()))
    assert {one.text[slice(*one.spans[0])] for one in portraits.quotations(row.marker)} == {";"}


@pytest.mark.parametrize(
    ("words", "text", "match", "without"),
    [
        ("starts with a small letter", "@bo école is out", "é", "@bo École is out"),
        ("ends with a full stop", "Déjà vu. http://example.org @bo", ".", "Well..."),
        ("ends on a word", "😀 so be it http://example.org", "t", "So be it! http://example.org"),
        ("ends with an emoji", "Fine 👍🏽", "👍🏽", "👍 fine"),
        ("in CAPITALS", "@BOB it is SO VERY late", "VERY", "@BOB see http://example.org/ABC"),
        ("“i” for “I”", "so i’m off", "i", "it is, i.e. not"),
        ("leaves out apostrophes", "I dont", "dont", "I don't know him"),
        ("three times", "sooo good", "ooo", "so good"),
        ("uses colons", "Says @bo: at nine", ":", "see http://example.org"),
        ("hashtags", "day one of #100days", "#100days", "we are #1"),
        ("round brackets", "nice one (@bo)", "(REF)", "nice one :)"),
        ("ends on a word", "gate 12", "2", "gate twelve :D"),
    ],
)
def test_traits(words, text, match, without):
    (trait,) = [trait for trait in TRAITS if words in trait.words]
    masked = [unlinked(text), unlinked(without)]
    assert trait.rows(pa.array(masked)).tolist() == [0]
    assert show(masked[0][slice(*trait.spans(masked[:1])[0])]) == match


def test_long_messages_alone_make_no_word_a_favourite():
    luck = random.Random(0)
    found = of(
        [
            (name, noise(luck, luck.randint(40, 80) if name == "Ada" else luck.randint(4, 8)), None)
            for name in ["Ada", "Bo", "Cy"] * 150
        ]
    )
    assert set(found.portrait("Ada")["group"]) == {"Length"}


def test_hours_count_only_messages_with_a_time_of_day():
    luck = random.Random(0)
    clocks = {"Ada": "T03:10:00Z", "Bo": "T15:10:00Z", "Cy": "T00:00:00Z"}
    found = of(
        [(name, noise(luck, 8), f"2024-01-{day:02}{clocks[name]}") for name in clocks for day in range(1, 31)]
    )
    night = found.portrait("Ada").set_index("sentence").loc["Always writes between midnight and 6 am (UTC)."]
    assert (night["share"], night["others_share"]) == (1, 0)
    assert found.portrait("Cy").empty
    assert found.differences("Ada", "Cy").empty
    assert not found.by_hour("Cy").any()


def test_a_message_at_exactly_midnight_has_a_time():
    rows = [(name, f"{name} {day}", f"2024-01-{day:02}T03:10:00Z") for name in "AB" for day in range(1, 9)]
    found = of([*rows, ("A", "on the stroke", "2024-01-09T00:00:00Z"), ("C", "once", "2024-01-09T00:00:00Z")])
    assert found.by_hour("A")[[0, 3]].tolist() == [1, 8]
    assert found.by_hour("C")[0] == 1


def test_a_legend_has_only_the_symbols_that_are_shown(portraits):
    for author in portraits.authors:
        body, _, key = portrait_page(portraits, author).partition('<p class="ap-legend"')
        lines = " ".join(re.findall("<summary>.*?</summary>", body, re.DOTALL))
        for symbol in ("␣", "↵", "⟨start⟩", "⟨end⟩", "REF", "URL", "NUM", "DATE"):
            assert (f"<b>{symbol}</b>" in key) == (symbol in lines)


def test_differences_are_between_the_two_alone(portraits):
    table = portraits.differences("ines_puddifoot", "joss_thimbleby")
    assert (table["author"][0], table["sentence"][0]) == ("ines_puddifoot", "Often uses question marks.")
    assert table["others_texts"][0] == len(portraits.messages(table["marker"][0], "joss_thimbleby"))
    assert (table["share"] > table["others_share"]).all()
    assert set(table["author"]) == {"ines_puddifoot", "joss_thimbleby"}


def test_the_signatures_are_those_that_hold_in_the_full_list(portraits, sample_corpus):
    every = authorship.signatures(sample_corpus).query("holds")
    for author in portraits.authors:
        columns = ["example", "texts"]
        assert (
            portraits.signatures(author)[columns].values.tolist()
            == every.loc[every["author"] == author, columns].values.tolist()
        )
    assert len(every) > 10


def test_the_page_keeps_text_as_text(tmp_path):
    luck, name = random.Random(0), "<script>ada</script>"
    rows = [(name, f"{noise(luck, 5)} <img src=x> {noise(luck, 5)}", None) for _ in range(40)]
    found = of(rows + [("Bo", noise(luck, 12), None) for _ in range(40)])
    for beside in (None, "Bo"):
        authorship.write_portrait(found, name, tmp_path / "ada.html", beside=beside, overwrite=True)
        page = (tmp_path / "ada.html").read_text(encoding="utf-8")
        assert "&lt;script&gt;ada" in page
        assert "src" in page
        assert "<script" not in page
        assert "<img" not in page


def test_a_tiny_corpus_has_empty_portraits_that_say_why():
    found = of([("Ada", "a", None), ("Bo", "🙂", None)])
    assert found.portrait("Ada").empty
    assert found.signatures("Ada").empty
    assert found.differences("Ada", "Bo").empty
    assert "only one usable message" in portrait_page(found, "Ada")


def test_mistakes_are_explained(portraits):
    with pytest.raises(SettingError, match="no author 'Di'"):
        portraits.portrait("Di")
    with pytest.raises(SettingError, match="two different"):
        portraits.differences("hal_brackwater", "hal_brackwater")
    with pytest.raises(SettingError, match="no marker"):
        portraits.messages(-1)
