"""Finding a phrase, however its apostrophes, quotes, dashes and dots were typed, or a flexible pattern."""

import re
import unicodedata
from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from authorship.arrays import Ints, starts_of
from authorship.errors import SettingError
from authorship.features.patterns import Vocabulary
from authorship.plural import counted
from authorship.profiles.known import KnownTexts
from authorship.profiles.typed_patterns import LITERAL_DOTS, TypedPattern, parts_between_slots
from authorship.public import Public
from authorship.text.symbols import ACCENT, LOWER, characters, kinds_of

LONGEST_PHRASE = 300
FILLERS = 8
"""How many of the words in a pattern's slots are listed."""

_APOSTROPHES = "'’‘ʼ`´′"
_ANY_FORM = {" ": r"\s++", "…": r"(?:…|\.\.\.)"} | {
    sign: f"[{re.escape(signs)}]" for signs in (_APOSTROPHES, '"“”„″', "-‐‑–—") for sign in signs
}


@dataclass(frozen=True, eq=False, repr=False)
class Uses(Public):
    """Each use of a phrase: its row, its span in that text, and how it is written there."""

    __public__ = ("concordance", "fillers", "forms", "users")

    known: KnownTexts
    rows: Ints
    spans: Ints
    written: list[str]
    pattern: TypedPattern | None = None
    """None for a phrase without a slot."""

    def users(self) -> pd.DataFrame:
        """Who uses it: in how many `texts`, what `share` of theirs, how many `uses`, and in which `forms`."""
        known = self.known
        texts, uses = (
            np.bincount(known.authors[at], minlength=len(known.names))
            for at in (np.unique(self.rows), self.rows)
        )
        forms: list[list[str]] = [[] for _ in known.names]
        for author, form, count in self._by_form().itertuples(index=False):
            forms[author].append(f"{told_apart(form)} ({count:,})")
        table = pd.DataFrame(
            {"author": known.names, "texts": texts, "share": texts / known.sizes, "uses": uses}
        )
        table["forms"] = [", ".join(own) for own in forms]
        return table[texts > 0].sort_values("share", ascending=False, kind="stable", ignore_index=True)

    def forms(self) -> pd.DataFrame:
        """Each `form`, the commonest first, with its `uses` and its `authors`, the keenest first."""
        counts = self._by_form()
        counts["author"] = self.known.names[counts["author"]]
        table = counts.groupby("form").agg(uses=("count", "sum"), authors=("author", list))
        return table.sort_values("uses", ascending=False, kind="stable").reset_index()

    def fillers(self, author: Hashable | None = None, most: int = FILLERS) -> list[str]:
        """The commonest words in a pattern's slots, by anyone or by one author."""
        rows = self.known.written_by(self.rows, author, others=False)
        return self.pattern.fillers(rows, most) if self.pattern else []

    def concordance(
        self, author: Hashable | None = None, limit: int = 200, *, others: bool = False
    ) -> pd.DataFrame:
        """The first messages that hold it: anyone's, an author's, or with `others` everyone else's."""
        rows = self.known.written_by(np.unique(self.rows), author, others)[:limit]
        lows, highs = np.searchsorted(self.rows, rows), np.searchsorted(self.rows, rows, side="right")
        spans = [
            [(a, b) for a, b in self.spans[low:high].tolist()] for low, high in zip(lows, highs, strict=True)
        ]
        return self.known.concordance(rows, spans)

    def __repr__(self) -> str:
        authors = len(np.unique(self.known.authors[self.rows]))
        return f"<Uses: {counted(len(self.rows), 'use')} of a phrase by {counted(authors, 'author')}>"

    def _by_form(self) -> pd.DataFrame:
        uses = pd.DataFrame({"author": self.known.authors[self.rows], "form": pd.array(self.written, "str")})
        return uses.value_counts().reset_index()


class PhraseFinder:
    """A phrase is sought in the texts as written, so a number or a mention finds only itself.

    A pattern is sought in the masked texts, as the index seeks its own.
    """

    def __init__(self, known: KnownTexts) -> None:
        self._known = known
        self._joined = "\0".join(known.texts)
        self._starts = starts_of(np.array([len(text) + 1 for text in known.texts]))
        self._letter = f"(?-i:[a{_word_characters(self._joined)}])"

    def find(self, phrase: str, *, match_case: bool = False, whole_words: bool = True) -> Uses:
        """Any white space matches any other. An apostrophe between letters is inside a word."""
        phrase = " ".join(unicodedata.normalize("NFC", phrase).split())
        if not 0 < len(phrase) <= LONGEST_PHRASE or "\0" in phrase:
            raise SettingError(f"Type a phrase of 1 to {LONGEST_PHRASE} visible characters to search for.")
        if len(between := parts_between_slots(phrase)) == 1:
            return self._phrase(
                phrase.replace(LITERAL_DOTS, "…").replace("...", "…"), match_case, whole_words
            )
        if match_case or not whole_words:
            raise SettingError(
                "A pattern with a slot always finds whole words, with or without capitals. "
                "Search with the usual settings, or without the slot."
            )
        return self._pattern(between)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary.of(self._known.encoded, 1)

    def _pattern(self, between: list[list[str]]) -> Uses:
        texts = self._known.texts
        found = TypedPattern.find(between, self._known.encoded, self._vocabulary)
        rows = found.rows
        bounds = [found.places.bounds(row, texts[row]) for row in np.unique(rows).tolist()]
        spans = np.concatenate([np.zeros((2, 0), np.int64), *bounds], axis=1).T
        written = [
            " ".join(texts[row][begin:end].split())
            for row, (begin, end) in zip(rows.tolist(), spans.tolist(), strict=True)
        ]
        return Uses(self._known, rows, spans, written, found)

    def _phrase(self, phrase: str, match_case: bool, whole_words: bool) -> Uses:
        parts = [_ANY_FORM.get(char) or re.escape(char) for char in phrase]
        letter, apostrophe = self._letter, _ANY_FORM["'"]
        if whole_words and _word_characters(phrase[0]):
            # After the first character, it is tried far less often.
            parts.insert(1, f"(?<!{letter}.)(?<!{letter}{apostrophe}.)")
        if whole_words and _word_characters(phrase[-1]):
            parts.append(f"(?!{apostrophe}?{letter})")
        matches = list(re.finditer("".join(parts), self._joined, 0 if match_case else re.IGNORECASE))
        spans = np.array([match.span() for match in matches], np.int64).reshape(-1, 2)
        rows = np.searchsorted(self._starts, spans[:, 0], side="right") - 1
        written = [" ".join(match[0].split()) for match in matches]
        return Uses(self._known, rows, spans - self._starts[rows, None], written)


def told_apart(form: str) -> str:
    """In most typefaces a curly apostrophe or quote can hardly be told from a straight one."""
    return f"{form} [curly]" if set(form) & set("’‘“”") else form


def _word_characters(text: str) -> str:
    """The distinct characters of `text` that run together into words, which Chinese ones do not."""
    distinct = "".join(set(text) - set(_APOSTROPHES)).encode(errors="ignore").decode()
    kinds = kinds_of(characters([distinct]))[1:-1]
    return "".join(char for char, kind in zip(distinct, kinds, strict=True) if LOWER <= kind <= ACCENT)
