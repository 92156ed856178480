"""The habits that two sets share, and those that only one has. They only illustrate the ratio."""

import numpy as np
import pandas as pd

from authorship.arrays import Ints
from authorship.features.encoded import Encoded
from authorship.features.views import View
from authorship.profiles.known import keyness
from authorship.profiles.traits import LINE_BREAKS, TRAITS, trait_counts
from authorship.text.language import author_languages
from authorship.text.masking import END, START, TAGS
from authorship.text.preprocessing import Preprocessing
from authorship.text.streams import Streams
from authorship.text.symbols import Symbols

BOTH, ONLY_KNOWN, ONLY_QUESTIONED = "both", "known", "questioned"

_TAGS = frozenset(TAGS.values())
_LEAST_SHARED, _LEAST_APART = 2.0, 3.84
"""Keyness: each set against the background for a shared habit, and one set against the other (p < 0.05). The
first is set by judgement. Neither enters a ratio."""

_MOST_SHARED, _MOST_APART = 12, 6
"""The lengths of the lists shown."""


def shared_habits(
    known: list[str], questioned: list[str], others: list[str], preprocessing: Preprocessing
) -> pd.DataFrame:
    """`found_in`, `habit`, and the share of passages that have it: `known`, `questioned` and `background`.

    The background is the texts of `others`. Without any, no habit counts as shared, for none is known to be
    unusual. The strongest habits of each kind come first. Masked wordings are left out.
    """
    groups = known, questioned, others
    names, tokens, counts = _wordings(known, questioned, Streams(others).words)
    asked = _askable(known, questioned)
    of_traits = np.array([trait_counts(texts) * asked for texts in groups])
    # A wording with a trait's very counts is most likely that trait again, as the “P” of “:P” is.
    repeats = (counts[:, :, None] == of_traits[:, None]).all(axis=0).any(axis=1)
    seen = np.flatnonzero(~repeats & preprocessing.keeps([" ".join(words) for words in tokens]))
    names = [*(one.words for one in TRAITS), *(names[at] for at in seen)]
    tokens = [*({one.group} for one in TRAITS), *(tokens[at] for at in seen)]
    counts = np.hstack([of_traits, counts[:, seen]])
    sizes = np.array([len(texts) for texts in groups])
    apart = keyness(counts[0], sizes[0], counts[1], sizes[1])
    unusual = np.array([apart, -apart])
    if others:
        unusual = np.array([keyness(counts[side], sizes[side], counts[2], sizes[2]) for side in (0, 1)])
    shared = (unusual.min(axis=0) >= _LEAST_SHARED) & (counts[0] + counts[1] > 2)
    merits = {BOTH: (unusual.sum(axis=0) * shared, _MOST_SHARED)}
    for side, (kind, lead) in enumerate({ONLY_KNOWN: apart, ONLY_QUESTIONED: -apart}.items()):
        lone = (lead >= _LEAST_APART) & (unusual[side] > 0) & (unusual[1 - side] <= 0) & (counts[side] > 1)
        merits[kind] = lead * lone, _MOST_APART
    rows = [
        (kind, names[habit], *(counts[:, habit] / np.where(sizes > 0, sizes, np.nan)))
        for kind, (merit, most) in merits.items()
        for habit in _leading(merit, tokens, most)
    ]
    return pd.DataFrame(rows, columns=["found_in", "habit", "known", "questioned", "background"])


def _askable(*sets: list[str]) -> list[bool]:
    """For each trait, whether all the sets could show it.

    Italian “i” is no small “I”, and messages that were given one to a line have lost their line breaks.
    """
    messages = pd.DataFrame({"author": range(len(sets)), "text": sets}).explode("text", ignore_index=True)
    english = author_languages(messages).isin(["English", ""]).all()
    with_lines = all(any("\n" in text for text in texts) for texts in sets)
    return [(english or not one.english) and (with_lines or one is not LINE_BREAKS) for one in TRAITS]


def _wordings(
    known: list[str], questioned: list[str], others: Symbols
) -> tuple[list[str], list[set[str]], Ints]:
    """The words and word pairs that recur in the two sets: names, words, and three rows of counts."""
    streams = Streams(known + questioned)
    view = View.learn(streams.words, 2)
    first, second = np.split(view.distinct, [view.distinct_starts[len(known)]])
    found = first, second, View.under(view.lexicon, others).distinct
    counts = np.array([np.bincount(ngrams, minlength=len(view.lexicon)) for ngrams in found])
    recurring = np.flatnonzero(counts[0] + counts[1] > 1)
    numbers, places = np.unique(view.numbers, return_index=True)
    last, back = np.divmod(places[numbers >= 0][recurring], 2)
    spell = Encoded(streams.characters, streams.words, streams.words).spell
    whole, opening, closing = (
        spell(streams.words, *ends) for ends in ((last - back, last), (last - back,) * 2, (last,) * 2)
    )
    # Links and mentions are among the traits, and every text has a start and an end.
    kept = [
        at for at in range(len(recurring)) if whole[at].strip(START + END) and _TAGS.isdisjoint(whole[at])
    ]
    tokens = [{opening[at].lower(), closing[at].lower()} - {START, END} for at in kept]
    return [_name(whole[at]) for at in kept], tokens, counts[:, recurring[kept]]


def _name(wording: str) -> str:
    place = "starts with " if START in wording else "ends with " if END in wording else ""
    return f"{place}“{wording.strip(START + END)}”"


def _leading(merits: np.ndarray, tokens: list[set[str]], most: int) -> list[int]:
    """The best habits, leaving out any that has a word of a better one."""
    chosen: list[int] = []
    for habit in np.argsort(-merits, kind="stable")[: np.count_nonzero(merits > 0)].tolist():
        if len(chosen) < most and not any(tokens[habit] & tokens[other] for other in chosen):
            chosen.append(habit)
    return chosen
