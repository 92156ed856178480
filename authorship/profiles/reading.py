"""Reading a feature in one author's texts: the words that it stands in, and what it rests on."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from authorship.arrays import Bools
from authorship.features.encoded import Encoded
from authorship.features.family import Features, Occurrences
from authorship.features.patterns import Patterns
from authorship.features.style_runs import StyleNgrams
from authorship.profiles.describing import in_plain_words
from authorship.profiles.forms import InWords, Margins, WrittenForm, visible
from authorship.profiles.known import KnownTexts
from authorship.profiles.templates import Templates
from authorship.profiles.topic import StyleWords
from authorship.text.language_detector import NAMES
from authorship.text.masking import has_unspaced

STYLE, TEMPLATE, SUBJECT, OTHER_LANGUAGE = CATEGORIES = ("style", "template", "subject", "other language")
"""What a signature may rest on, in the order in which they are listed."""


class Reading(NamedTuple):
    example: str
    """Its commonest form, as one text has it."""
    forms: list[WrittenForm]
    """What is counted, inside the words where it occurs. A pattern or a masked run has one form: its name."""
    category: str
    description: str
    """A masked run in plain words. It is "" if that would take too many, and for any other feature."""
    margins: Margins
    """What the `forms` take in beside the feature itself, and what is therefore marked with it."""


class Reader:
    """Reads features in `own`, the encoded texts of one author."""

    def __init__(self, known: KnownTexts, author: int, own: Encoded) -> None:
        self._known, self._author, self._own = known, author, own
        self._words = InWords([known.texts[row] for row in known.rows[author].tolist()], own)

    @cached_property
    def _templates(self) -> Templates:
        return Templates(self._own)

    @cached_property
    def _in_minor_language(self) -> Bools:
        main = {"", *(NAMES.get(code) for code in self._known.language_codes)}
        return np.array([name not in main for name in self._known.other_languages(self._author)], bool)

    def read(self, features: Features, places: Occurrences, column: int) -> Reading:
        at = np.flatnonzero(places.columns == column)
        begins, ends = self._own.extents(places.symbols, places.first[at], places.last[at])
        example, written, margins = self._words.read(begins, ends)
        masked = isinstance(features, StyleNgrams)
        forms = written
        if masked or isinstance(features, Patterns):
            forms = [WrittenForm("", visible(features.name(column)), "", len(at))]
            margins = Margins()
        rows, firsts = np.unique(np.searchsorted(places.starts, at, side="right") - 1, return_index=True)
        topic = StyleWords(self._known.language_codes).is_topic(written if masked else forms, masked=masked)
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
        return Reading(example, forms, category, description, margins)
