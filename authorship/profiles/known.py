"""Texts by known authors, and what it takes for a feature to be one author's habit."""

from collections.abc import Hashable, Iterable
from functools import cached_property

import numpy as np
import pandas as pd

from authorship.arrays import Floats, Ints
from authorship.errors import CorpusError, SettingError
from authorship.features.encoded import Encoded, rows_by_author
from authorship.features.family import Span
from authorship.features.patterns import FlexiblePatterns
from authorship.text.language import main_language_codes, other_languages
from authorship.text.language_detector import NAMES

Amounts = Ints | Floats

FEWEST_TEXTS = 2
"""Nearly every text holds something that no other does, so one text shows no habit."""

DEFAULT_K = 2.0
"""The lowest k of Schwartz et al., in percent."""

LEAST_KEYNESS = 10.83
"""The log-likelihood ratio for p < 0.001."""


class KnownTexts:
    """Encoded texts and their authors. A row is a position in the lists given."""

    def __init__(
        self, texts: Iterable[str], authors: Iterable[Hashable], times: "pd.Series | None" = None
    ) -> None:
        self.texts = list(texts)
        self.times = np.full(len(self.texts), "NaT", "datetime64[us]")
        """In UTC."""
        if times is not None:
            self.times[:] = times.to_numpy("datetime64[us]")
        self.authors, names = pd.Series(list(authors)).factorize(sort=True)
        self.names = pd.Index(names)
        if len(self.authors) != len(self.texts) or (self.authors < 0).any():
            raise CorpusError("Some texts have no author. Give one author for each text.")
        if len(self.names) < 2:
            raise CorpusError("Habits are found by comparing authors. Add texts by at least two.")
        self.rows = rows_by_author(self.authors)
        self.sizes = np.bincount(self.authors)
        self.min_word_count = FlexiblePatterns().paper_count(self.authors)
        """How often an author uses a word that stands in their patterns."""
        self._other_languages: dict[int, list[str]] = {}

    @cached_property
    def encoded(self) -> Encoded:
        return Encoded.of(self.texts)

    def encode(self, rows: Ints) -> Encoded:
        """Some of the texts. They are taken from `encoded` if that is at hand."""
        if "encoded" in vars(self):
            return self.encoded.take(rows)
        return Encoded.of([self.texts[row] for row in rows.tolist()])

    @cached_property
    def language_codes(self) -> list[str]:
        """Those of the main languages, the commonest first."""
        return main_language_codes(self.texts)

    def other_languages(self, author: int) -> list[str]:
        """For each of an author's texts, its language, or "" for the corpus's commonest."""
        if author not in self._other_languages:
            texts = [self.texts[row] for row in self.rows[author].tolist()]
            self._other_languages[author] = other_languages(texts, self.language)
        return self._other_languages[author]

    @property
    def language(self) -> str:
        """The name of the commonest language, or "" if none is clear."""
        return NAMES.get(self.language_codes[0], "") if self.language_codes else ""

    def number(self, author: Hashable) -> int:
        if author not in self.names:
            raise SettingError(
                f"There is no author {author!r}. Choose one of the corpus, such as {self.names[0]!r}."
            )
        return int(np.asarray(self.names.get_loc(author)))

    def written_by(self, rows: Ints, author: Hashable | None, others: bool) -> Ints:
        """Those of `rows` by anyone, by an author, or with `others` by everyone else."""
        if author is None:
            return rows
        kept: Ints = rows[(self.authors[rows] == self.number(author)) != others]
        return kept

    def concordance(self, rows: Ints, spans: list[list[Span]]) -> pd.DataFrame:
        """`row, author, text, spans, time`."""
        texts = pd.Series([self.texts[row] for row in rows], dtype=str)
        table = {"row": rows, "author": self.names[self.authors[rows]], "text": texts}
        times = pd.to_datetime(self.times[rows], utc=True)
        return pd.DataFrame(table).assign(spans=pd.Series(spans, dtype=object), time=times)


def fewest_texts(k: float, sizes: Ints) -> Ints:
    """How many texts a k-signature needs, for authors with these numbers of texts.

    >>> fewest_texts(7, np.array([10, 100, 101])).tolist()
    [2, 7, 8]
    """
    if not 0 <= k <= 100:
        raise SettingError(f"k is {k:g}. Give a percentage from 0 to 100.")
    needed: Ints = np.maximum(np.ceil(np.round(k * sizes / 100, 9)), FEWEST_TEXTS).astype(np.int64)
    return needed


def keyness(own: Amounts, own_size: Amounts | int, others: Amounts, others_size: Amounts | int) -> Floats:
    """Dunning's log-likelihood ratio G² between two shares of texts, negative if the others' is higher."""
    observed = np.array([[own, own_size - own], [others, others_size - others]], float)
    expected = observed.sum(axis=0) * observed.sum(axis=1, keepdims=True) / (own_size + others_size)
    ratios = np.divide(observed, expected, out=np.ones_like(observed), where=observed > 0)
    signed: Floats = (
        2 * (observed * np.log(ratios)).sum(axis=(0, 1)) * np.sign(own / own_size - others / others_size)
    )
    return signed
