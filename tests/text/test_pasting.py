import random

import pytest

from authorship.text.pasting import as_typed, delimited, message_spans


def messages(text):
    return [as_typed(text)[begin:end] for begin, end in message_spans(text)]


@pytest.mark.parametrize(
    ("between", "within"),
    [("\n", " "), ("\n\n", "\n"), ("\n \n\n", "\n"), ("\n---\n", "\n\n"), ("\n\n-----\n\n", "\n")],
)
def test_ten_tweets_stay_ten(between, within):
    tweets = [f"tweet {number}{within * (number % 3 > 0)}-- read on" for number in range(10)]
    assert messages(delimited(f"\n{between.join(tweets)}\n\n")) == tweets


def test_the_box_gets_back_exactly_what_was_typed():
    luck = random.Random(0)
    for _ in range(500):
        typed = "".join(luck.choices(["a", "b c", " ", "\t", "\n", "\n", "---", "-"], k=luck.randrange(14)))
        assert as_typed(delimited(typed)) == typed


def test_a_question_of_an_earlier_release_keeps_a_message_on_each_line():
    assert messages("one\ntwo\n\nthree") == ["one", "two", "three"]
