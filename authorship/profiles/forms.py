"""A feature inside the words where it occurs: `onna` as gonna and Donna, `uelp` as Guelph and #Guelph."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from authorship.arrays import Ints, ranges
from authorship.features.encoded import Encoded
from authorship.features.family import Span
from authorship.text.masking import original_offsets, show
from authorship.text.spans import joined


class WrittenForm(NamedTuple):
    """What was counted, with the rest of its first and last word, and how often it stands so."""

    before: str
    match: str
    after: str
    uses: int


class Margins(NamedTuple):
    """The letters that every use of a feature has before and after it. They count as a part of it."""

    before: str = ""
    after: str = ""

    def around(self, spans: Sequence[Span], text: str) -> list[Span]:
        """The feature's spans, with the margins where the text has them.

        >>> Margins("e", "").around([(2, 6), (9, 13)], "rescue miscue")
        [(1, 6), (9, 13)]
        """
        return joined(
            (
                begin - len(self.before) * text.endswith(self.before, 0, begin),
                end + len(self.after) * text.startswith(self.after, end),
            )
            for begin, end in spans
        )


class InWords:
    """Reads features in some texts.

    >>> texts = ["happy", "unhappy", "happy"]
    >>> words = InWords(texts, Encoded.of(texts))
    >>> example, forms, _ = words.read(np.array([1, 10, 17]), np.array([5, 14, 21]))
    >>> example, in_brackets(forms)
    ('happy', '[happy], un[happy]')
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

    def read(self, begins: Ints, ends: Ints) -> tuple[str, list[WrittenForm], Margins]:
        """For a feature at these characters: an example as one text has it, its forms and its margins.

        A form's `match` takes in the letters that every use has beside the feature, and no others. It is
        then in exactly the texts that hold the feature.
        """
        bounds = np.stack([self._word_bounds[0, begins], begins, ends, self._word_bounds[1, ends - 1]])
        text = self._masked
        parts = [(text[a:b], text[b:c], text[c:d]) for a, b, c, d in bounds.T.tolist()]
        counts = Counter(parts).most_common()
        left, _, _, right = bounds[:, parts.index(counts[0][0])].tolist()
        ahead = _shared_start([before[::-1] for (before, _, _), _ in counts])
        behind = _shared_start([after for (_, _, after), _ in counts])
        forms = []
        for (before, match, after), uses in counts:
            cut = len(before) - ahead
            counted = visible(show(before[cut:] + match + after[:behind]))
            forms.append(WrittenForm(show(before[:cut]), counted, show(after[behind:]), uses))
        before, _, after = counts[0][0]
        return self._as_written(left, right), forms, Margins(before[len(before) - ahead :], after[:behind])

    def _as_written(self, left: int, right: int) -> str:
        starts = self._encoded.characters.starts
        row = int(np.searchsorted(starts, left, side="right")) - 1
        offsets = original_offsets(self._texts[row])
        begin, end = (offsets[min(max(at - starts[row] - 1, 0), len(offsets) - 1)] for at in (left, right))
        written = self._texts[row][begin:end]
        return written.strip() or written


def _shared_start(strings: Sequence[str]) -> int:
    """How many characters they all begin with."""
    first, last = min(strings), max(strings)
    return next((at for at, (a, b) in enumerate(zip(first, last, strict=False)) if a != b), len(first))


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
