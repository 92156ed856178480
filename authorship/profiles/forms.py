"""A feature inside the words where it occurs: `onna` as gonna and Donna, `uelp` as #Guelph."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from authorship.features.encoded import Encoded, ranges
from authorship.features.family import Occurrences
from authorship.features.patterns import FlexiblePatterns
from authorship.text.masking import original_offsets, show

_NO_OTHER_WORD = re.compile(r"^#|(?<= ) |(?<=\w{4})['’]s$")
"""A hashtag's sign, a second space, a possessive."""


class WrittenForm(NamedTuple):
    """A feature with the rest of its first and last word, and how often it stands so."""

    before: str
    match: str
    after: str
    uses: int


class InWords:
    """Reads features in some texts.

    >>> from authorship.features.ngrams import CharacterNgrams
    >>> texts = ["so happy", "unhappy now", "very happy"]
    >>> encoded = Encoded.of(texts)
    >>> found = CharacterNgrams(3).fit(encoded, np.zeros(3, int))
    >>> column = [found.name(at) for at in range(len(found))].index("happ")
    >>> words = InWords(texts, encoded)
    >>> example, forms = words.read("characters", "happ", found.occurrences(encoded), column)
    >>> example, in_brackets(forms)
    ('happy', '[happ]y, un[happ]y')
    """

    def __init__(self, texts: Sequence[str], encoded: Encoded) -> None:
        self._texts, self._encoded = texts, encoded

    @cached_property
    def _masked(self) -> str:
        return self._encoded.characters.values.astype("<u4").tobytes().decode("utf-32-le")

    @cached_property
    def _word_bounds(self) -> np.ndarray:
        """Where the word of each character begins and ends. A hashtag's begins at the sign."""
        codes, every = self._encoded.characters.values, np.arange(len(self._encoded.words.values))
        begins, ends = self._encoded.extents(self._encoded.words, every, every)
        bounds = np.arange(len(codes)) + np.array([[0], [1]])
        tagged = codes[begins - 1] == ord("#")
        bounds[:, ranges(begins, ends)] = np.repeat([begins - tagged, ends], ends - begins, axis=1)
        return np.asarray(bounds)

    def read(self, kind: str, name: str, places: Occurrences, column: int) -> tuple[str, list[WrittenForm]]:
        """The commonest form as one text has it, and all forms, the commonest first.

        A feature that is always in the same words has one form: those words. A pattern's is its `name`.
        """
        own = np.flatnonzero(places.columns == column)
        begins, ends = self._encoded.extents(places.symbols, places.first[own], places.last[own])
        bounds = np.stack([self._word_bounds[0, begins], begins, ends, self._word_bounds[1, ends - 1]])
        text = self._masked
        parts = [(text[a:b], text[b:c], text[c:d]) for a, b, c, d in bounds.T.tolist()]
        counts = Counter(parts).most_common()
        left, _, _, right = bounds[:, parts.index(counts[0][0])].tolist()
        wholes = ["".join(form) for form, _ in counts]
        if kind == FlexiblePatterns.name:
            forms = [WrittenForm("", name, "", len(parts))]
        elif len({_NO_OTHER_WORD.sub("", whole).casefold() for whole in wholes}) == 1:
            forms = [WrittenForm("", _visible(wholes[0]), "", len(parts))]
        else:
            forms = [WrittenForm(show(a), _visible(b), show(c), uses) for (a, b, c), uses in counts]
        return self._as_written(left, right), forms

    def _as_written(self, left: int, right: int) -> str:
        starts = self._encoded.characters.starts
        row = int(np.searchsorted(starts, left, side="right")) - 1
        offsets = original_offsets(self._texts[row])
        begin, end = (offsets[min(max(at - starts[row] - 1, 0), len(offsets) - 1)] for at in (left, right))
        written = self._texts[row][begin:end]
        return written.strip() or written


def in_brackets(forms: Sequence[WrittenForm], room: int = 32) -> str:
    """As many forms as fit in a table's cell, as plain text."""
    if len(forms) == 1:
        return forms[0].match
    text, *more = (f"{form.before}[{form.match}]{form.after}" for form in forms[:3])
    for form in more:
        if len(text) + len(form) + 2 <= room:
            text += f", {form}"
    return text


def visible(feature: str) -> str:
    """Show the white space that would be lost: at either end, and in runs."""
    return re.sub(r"^ | $|(?<= ) | (?= )", "␣", feature).replace("\n", "↵").replace("\t", "⇥")


def _visible(masked: str) -> str:
    return visible(show(masked))
