import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from authorship.corpus import reasons
from authorship.corpus.cleaning import clean
from authorship.corpus.corpus import Corpus
from authorship.errors import InputError
from authorship.text.near_copies import near_copy_groups


def test_the_papers_filters(corpus_of):
    texts = [
        "RT @bo: not my words",
        "so true RT @bo: nor these",
        "two words",
        "RT if you agree",
        "I ran 5 km",
    ]
    cleaned = clean(corpus_of([("ada", text) for text in [*texts, "I ran 6 km", "I ran 5 km"]]))
    assert cleaned.messages["text"].tolist() == ["RT if you agree", "I ran 5 km", "I ran 6 km"]
    assert cleaned.left_out["reason"].tolist() == [reasons.REPOST] * 2 + [reasons.TOO_SHORT, reasons.COPY]


def test_a_copy_counts_within_seven_days_whoever_wrote_it(corpus_of):
    rows = [("bo", "2024-03-08"), ("ada", "2024-03-01"), ("cy", "2024-03-16")]
    assert clean(corpus_of([(author, "the same words", day) for author, day in rows])).authors == [
        "ada",
        "cy",
    ]


def test_thousands_of_short_chinese_messages_all_stay(write):
    from authorship.corpus.reading import read

    texts = [f"今天去{chr(0x4E00 + n)}吗" for n in range(3_000)] + ["ok", "88"]
    table = "".join(f"用户{n % 9},{text}\n" for n, text in enumerate(texts))
    assert clean(read(write("a.csv", table))).messages["text"].tolist() == texts


@pytest.mark.parametrize("text", ["καλημέρα σε όλους σας", "صباح الخير يا أصدقاء", "one\u00a0two\u3000three"])
def test_words_are_counted_in_any_script(text, corpus_of):
    assert clean(corpus_of([("a", text), ("b", text.split()[0])])).authors == ["a"]


@settings(derandomize=True, database=None, deadline=None, max_examples=60)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(["ada", "bo", ""]),
            st.sampled_from(["a b c", "d e f", "g h i", "ok", "你好", "RT @a b c", ""]),
            st.sampled_from([None, "2024-03-01", "2024-03-06", "2024-03-11", "2024-04-01"]),
        ),
        max_size=15,
    )
)
def test_cleaning_is_idempotent_and_loses_no_row(rows):
    once = clean(Corpus.from_frame(pd.DataFrame(rows, columns=["author", "text", "time"])))
    assert once.rows_in == len(rows)
    pd.testing.assert_frame_equal(clean(once).messages, once.messages)


def test_any_frame_becomes_a_corpus():
    frame = pd.DataFrame({"author": [1.0, None, 7.0], "text": ["a", "b", None]}, index=[9, 9, 2])
    corpus = Corpus.from_frame(frame)
    assert corpus.authors == ["1"]
    assert corpus.left_out["reason"].tolist() == [reasons.NO_AUTHOR, reasons.NO_TEXT]
    assert corpus.messages.dtypes.astype(str).tolist() == ["str", "str", "datetime64[us, UTC]", "str"]
    with pytest.raises(InputError, match="text"):
        Corpus.from_frame(frame[["author"]])


def test_near_copies():
    texts = ["@ada I won 5 at 9:30", "@bo  i WON 1,200 at 10pm", "I lost 5", "@ada", "@bo", "@bo"]
    assert near_copy_groups(texts).tolist() == [0, 0, 1, 2, 3, 3]
    assert near_copy_groups([]).tolist() == []
