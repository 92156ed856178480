import html
import re

import numpy as np
import pytest

from authorship.charts.highlight import marked, shaded, shading_key

TEXTS = ["", "plain words", '<img src="x"> & $a$ ![x](y)\n  it\'s', "नमस्ते 👩‍👩‍👧 é"]


def visible(markup):
    return html.unescape(re.sub("<[^>]*>", "", markup))


def marks(markup):
    return [html.unescape(found) for found in re.findall("<mark[^>]*>([^<]*)</mark>", markup)]


@pytest.mark.parametrize("text", TEXTS)
def test_the_text_stays_as_typed(text):
    weights = np.random.default_rng(0).normal(size=len(text))
    for markup in (marked(text, [(0, len(text) // 2)]), shaded(text, weights)):
        assert visible(markup) == text
        assert set(re.findall(r"<(\w+)", markup)) <= {"span", "mark"}


def test_overlapping_spans_merge():
    assert marks(marked("abcdefgh", [(6, 7), (2, 4), (0, 3), (1, 2)])) == ["abcd", "g"]


def test_a_long_line_is_cut_around_its_first_match():
    line = marked("x" * 50 + "hit" + "y" * 50 + "hit", [(50, 53), (103, 106)], context=2)
    assert visible(line) == "…xxhityyyy…"


def test_for_and_against_differ_by_more_than_colour():
    markup = shaded("yes so no", np.array([1, 1, 1, 0, 0, 0, 0, -1, -1.0]))
    assert marks(markup) == ["yes", "no"]
    assert re.findall("solid|dotted", markup) == ["solid", "dotted"]


@pytest.mark.parametrize(
    ("levels", "shown"), [([0], []), ([0, 2], ["for"]), ([-1], ["against"]), ([4, 0, -1], ["for", "against"])]
)
def test_the_key_has_only_the_shades_on_screen(levels, shown):
    assert marks(shading_key(levels, "for", "against")) == shown
