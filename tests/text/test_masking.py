import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from authorship.text.masking import TAGS, mask, original_offsets, show
from authorship.text.ngrams import NONE, number_ngrams
from authorship.text.passages import passage_spans
from authorship.text.streams import Streams
from authorship.text.symbols import characters

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
pieces = st.sampled_from(
    ["@a", "http://x.y", " ", "12", ":30", "a", "B", "\r\n", "\ufdd1", "\ud83d", "好", "'", "🙂"]
)
texts = st.lists(pieces, max_size=12).map("".join)


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("mail ada@example.org", "mail ada@example.org"),
        ("@ada@social.example hi @bo.bsky.social.", "REF hi REF."),
        ("see www.example.org/a and HTTPS://EXAMPLE.ORG", "see URL and URL"),
        ("at 7pm or 19:05:10", "at TIME or TIME"),
        ("2024-01-02, 2.1.2024, 1,250.5 and gr8", "DATE, DATE, NUM and gr8"),
    ],
)
def test_tags(text, masked):
    assert show(mask(text)) == masked


def test_no_typed_text_equals_a_tag():
    assert mask("REF") != TAGS["REF"]
    assert not set(mask("".join(TAGS.values()))) & set(TAGS.values())


@seeded
@given(texts, st.booleans())
def test_offsets_lead_back_to_the_original(text, numbers):
    masked, offsets = mask(text, numbers=numbers), original_offsets(text, numbers=numbers)
    assert (len(offsets), offsets[-1]) == (len(masked) + 1, len(text))
    for char, begin in zip(masked, offsets, strict=False):
        assert char == text[begin] or char in [*TAGS.values(), "\ufffd", "\n"]


@seeded
@given(st.lists(st.text("ab ", max_size=9), min_size=1, max_size=5))
def test_ngrams_get_one_number_each(some):
    lexicon, numbers = number_ngrams(characters(some), 3)
    marked = [f"<{text}>" for text in some]
    ngrams = [
        text[end - n : end] if n <= end else None
        for text in marked
        for end in range(1, len(text) + 1)
        for n in (1, 2, 3)
    ]
    pairs = set(zip(ngrams, numbers.ravel().tolist(), strict=True)) - {(None, NONE)}
    assert len(pairs) == len(set(ngrams) - {None}) == len(lexicon)
    assert (lexicon.find(characters(some)) == numbers).all()


def test_shape_keeps_case_and_signs_but_no_letters():
    shape = Streams(["Hello WORLD, it's 42!"]).shape
    assert "".join(map(chr, shape.values[1:-1].tolist())) == "Aa AA, a'a 00!"


@pytest.mark.parametrize("text", ["", "short", "word " * 1000, "好" * 5000])
def test_passages_cover_the_text(text):
    spans = passage_spans(text)
    assert "".join(text[begin:end] for begin, end in spans) == text
    assert max(end - begin for begin, end in spans) <= 1500
