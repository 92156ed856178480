"""Reading a feature in one author's texts: the words that it stands in, and what it rests on."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from authorship.arrays import Bools, Ints
from authorship.features.encoded import Encoded
from authorship.features.family import Features, Occurrences
from authorship.features.patterns import Patterns
from authorship.features.style_runs import StyleNgrams
from authorship.profiles.describing import in_plain_words
from authorship.profiles.forms import InWords, Margins, WrittenForm, visible
from authorship.profiles.known import KnownTexts
from authorship.profiles.topic import StyleWords
from authorship.text.language_detector import NAMES
from authorship.text.masking import END, START, TAGS, has_unspaced

_MOSTLY = 2 / 3
_REACH = np.arange(-5, 9)
_FIXED_WORDS = 5
_LINKED_SHARE, _FIXED_BESIDE_LINK = 0.9, 3
_URL = ord(TAGS["URL"])
STYLE, TEMPLATE, SUBJECT, OTHER_LANGUAGE = CATEGORIES = ("style", "template", "subject", "other language")
"""What a signature may rest on, in the order in which they are listed."""


class FeatureReading(NamedTuple):
    example: str
    """Its commonest form, as one text has it."""
    forms: list[WrittenForm]
    """What is counted, inside the words where it occurs. A pattern or a masked run has one form: its name."""
    category: str
    description: str
    """A masked run in plain words. It is "" if that would take too many, and for any other feature."""
    margins: Margins
    """What the `forms` take in beside the feature itself, and what is therefore marked with it."""


class Templates:
    """Tells the fixed wording of an app or a feed from what a person types, in one author's texts."""

    def __init__(self, texts: Encoded) -> None:
        words = texts.lower_words
        every = np.arange(len(words.values))
        self._values, self._starts = words.values, words.starts
        self._ends = texts.extents(words, every, every)[1]
        self._linked: Bools = np.logical_or.reduceat(words.values == _URL, words.starts[:-1])

    def surround(self, begins: Ints) -> bool:
        """Whether the places that begin at these characters mostly stand amid the same words and signs.

        Five make a template. Apps post links, so three do if nearly every message has one, and one of the
        three is the link or the start of the message.
        """
        at = np.searchsorted(self._ends, begins, side="right")
        rows = np.searchsorted(self._starts, at, side="right") - 1
        near = at[:, None] + _REACH
        inside = (near >= self._starts[rows, None]) & (near < self._starts[rows + 1, None])
        values = np.where(inside, self._values[np.clip(near, 0, len(self._values) - 1)], 0)
        usual = np.sort(values, axis=0)[len(values) // 2]  # What most of a column hold is its median.
        fixed = usual[(usual != 0) & ((values == usual).mean(axis=0) >= _MOSTLY)].tolist()
        if sum(value not in (ord(START), ord(END)) for value in fixed) >= _FIXED_WORDS:
            return True
        anchored = _URL in fixed or ord(START) in fixed
        return anchored and len(fixed) >= _FIXED_BESIDE_LINK and self._linked[rows].mean() >= _LINKED_SHARE


class FeatureReader:
    """Reads features in `own`, the encoded texts of one author."""

    def __init__(self, known: KnownTexts, author: int) -> None:
        self.known, self.author, self.own = known, author, known.encode(known.rows[author])
        self.texts = [known.texts[row] for row in known.rows[author].tolist()]
        self._words = InWords(self.texts, self.own)

    @cached_property
    def _templates(self) -> Templates:
        return Templates(self.own)

    @cached_property
    def _in_minor_language(self) -> Bools:
        main = {"", *(NAMES.get(code) for code in self.known.language_codes)}
        return np.array([name not in main for name in self.known.other_languages(self.author)], bool)

    def read(self, features: Features, places: Occurrences, column: int) -> FeatureReading:
        at = np.flatnonzero(places.columns == column)
        begins, ends = self.own.extents(places.symbols, places.first[at], places.last[at])
        example, written, margins = self._words.read(begins, ends)
        masked = isinstance(features, StyleNgrams)
        forms = written
        if masked or isinstance(features, Patterns):
            forms = [WrittenForm("", visible(features.name(column)), "", len(at))]
            margins = Margins()
        rows, firsts = np.unique(np.searchsorted(places.starts, at, side="right") - 1, return_index=True)
        topic = StyleWords(self.known.language_codes).is_topic(written if masked else forms, masked=masked)
        if 2 * self._in_minor_language[rows].sum() > len(rows):
            category = OTHER_LANGUAGE
        elif self._templates.surround(begins[firsts]):
            category = TEMPLATE
        else:
            category = SUBJECT if topic else STYLE
        description = ""
        # The descriptions speak of words and their case, which Chinese does not show.
        if isinstance(features, StyleNgrams) and not has_unspaced(example):
            description = in_plain_words(features.spellings[column])
        return FeatureReading(example, forms, category, description, margins)
