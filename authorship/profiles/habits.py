"""Evidence: which of a candidate's habits a questioned text shows.

No index is built. The few features that the text shares with the candidate are counted in the corpus anew.
"""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, cast

import numpy as np
import pandas as pd

from authorship.arrays import Ints
from authorship.features.encoded import Encoded, positions_of
from authorship.features.family import Features, Occurrences, Span
from authorship.features.ngrams import CharacterNgrams, NgramFamily, WordNgrams
from authorship.features.patterns import FlexiblePatterns, Patterns, Vocabulary
from authorship.parallel import on_threads
from authorship.profiles.chance import Occasions, occasions_needed
from authorship.profiles.forms import Form, InWords
from authorship.profiles.grouping import group_overlapping, longest_of_each, variants_of
from authorship.profiles.known import DEFAULT_K, FEWEST_TEXTS, KnownTexts, fewest_texts, keyness
from authorship.profiles.scan import occurs_at_most

LEAST_RATIO, LEAST_KEYNESS = 3, 10.83
"""A distinctive pattern is three times as frequent as among the others, at p < 0.001."""

EXAMPLES = 3


class Habit(NamedTuple):
    """A row of `Habits.matched`."""

    kind: str
    feature: str
    signature: bool
    """True if no other author uses it; else it is a distinctive flexible pattern."""
    spans: list[Span]
    """Where it is in the questioned text."""
    texts: int
    share: float
    others_texts: int
    others_share: float
    rows: list[int]
    others_rows: list[int]
    """The known texts that hold it."""
    examples: list[tuple[int, list[Span]]]
    """The first few `rows`, each with the spans in that text."""
    variants: list[str]
    holds: bool
    """True for a signature in too many texts for chance, near-copies and one day's counted once."""
    forms: list[Form]
    """The words in which the author's texts have it."""


@dataclass(frozen=True)
class _Shared:
    """One family's habits of the candidate that are in the questioned text."""

    kind: str
    features: Features
    columns: Ints
    counts: Ints
    own: Occurrences
    questioned: Occurrences
    others_rows: list[Ints]


class Habits:
    """Matches questioned texts against the habits of the authors of some known texts.

    >>> habits = Habits(["gurl yew ok", "so yew going", "gurl you ok"], ["Ada", "Ada", "Bo"])
    >>> habits.matched("are yew", "Ada")[["feature", "spans", "rows"]].values.tolist()
    [[' yew', [(3, 7)], [0, 1]]]
    """

    def __init__(
        self, texts: Iterable[str], authors: Iterable[Hashable], days: np.ndarray | None = None
    ) -> None:
        """With `days`, as NumPy dates, an author's texts of one day count as one occasion."""
        self._days = days
        self._known = known = KnownTexts(texts, authors)
        self._vocabulary = Vocabulary.of(known.encoded, known.min_word_count)
        self._words = self._vocabulary.number(known.encoded)
        self._occasions_needed = occasions_needed(known)

    def matched(self, text: str, author: Hashable, k: float = DEFAULT_K) -> pd.DataFrame:
        """A row for each `Habit` in `text`: the author's k-signatures, then their distinctive patterns."""
        number = self._known.number(author)
        needed = int(fewest_texts(k, self._known.sizes)[number])
        own, questioned = self._known.encoded.take(self._known.rows[number]), Encoded.of([text])
        searches = [partial(self._own_patterns, number)]
        searches += [partial(self._ngrams, family(1)) for family in (CharacterNgrams, WordNgrams)]
        patterns, *ngrams = on_threads(lambda search: search(own, questioned, needed), searches)
        shared = [*ngrams, self._distinctive(number, patterns)]
        words = InWords([self._known.texts[row] for row in self._known.rows[number]], own)
        rows = [self._describe(text, number, words, *lead) for lead in self._one_of_each(own, shared)]
        return pd.DataFrame(rows, columns=Habit._fields)

    def _one_of_each(self, own: Encoded, shared: list[_Shared]) -> list[tuple[_Shared, int, list[str]]]:
        """For each habit, strongest first: the family and place of its leading feature, and its variants."""
        members = [(found, at) for found in shared for at in range(len(found.columns))]
        names = [found.features.name(found.columns[at]) for found, at in members]
        counts = np.concatenate([found.counts for found in shared])
        others = np.array([len(found.others_rows[at]) for found, at in members], np.int64)
        strengths = keyness(counts, len(own), others, len(self._known.texts) - len(own))
        merits = np.where(others == 0, counts + strengths.max(initial=0), strengths)
        habits = group_overlapping(
            own, {found.kind: (found.own, found.columns) for found in shared}, counts, merits
        )
        leads = longest_of_each(habits, counts, names, others == 0)
        places, variants = np.flatnonzero(leads).tolist(), variants_of(habits, leads, names)
        ranked = sorted(zip(habits[leads].tolist(), places, variants, strict=True))
        return [(*members[int(place)], beneath) for _, place, beneath in ranked]

    def _describe(
        self, text: str, author: int, words: InWords, found: _Shared, at: int, variants: list[str]
    ) -> Habit:
        known, column, others_rows = self._known, found.columns[at : at + 1], found.others_rows[at].tolist()
        places, size = found.own.only(column), len(known.rows[author])
        holders = np.flatnonzero(np.diff(places.starts))
        rows = known.rows[author][holders].tolist()
        first = zip(holders[:EXAMPLES].tolist(), rows, strict=False)
        name, needed = found.features.name(column[0]), self._occasions_needed[author]
        possible = not others_rows and len(rows) >= needed
        return Habit(
            kind=found.kind,
            feature=name,
            signature=not others_rows,
            spans=found.questioned.only(column).spans(0, text),
            texts=len(rows),
            share=len(rows) / size,
            others_texts=len(others_rows),
            others_share=len(others_rows) / (len(known.texts) - size),
            rows=rows,
            others_rows=others_rows,
            examples=[(row, places.spans(holder, known.texts[row])) for holder, row in first],
            variants=variants,
            holds=bool(possible and self._occasions(rows) >= needed),
            forms=words.read(found.kind, name, places, int(column[0]))[1],
        )

    def _occasions(self, rows: list[int]) -> int:
        times = None if self._days is None else pd.Series(self._days[rows])
        own = Occasions.of([self._known.texts[row] for row in rows], np.zeros(len(rows), np.int64), times)
        return int(own.totals().occasions[0])

    def _ngrams(self, family: NgramFamily, own: Encoded, questioned: Encoded, needed: int) -> _Shared:
        features = family.fit(questioned, np.zeros(1, np.int64))
        places = features.occurrences(own)
        counts = places.text_counts(len(features))
        columns, examples = np.flatnonzero(counts >= needed), np.zeros(len(features), np.int64)
        examples[places.columns] = np.arange(len(places.columns))
        first, last = places.first[examples[columns]], places.last[examples[columns]]
        uses = np.bincount(places.columns, minlength=len(features))[columns]
        corpus = features.symbols(self._known.encoded).values
        columns = columns[occurs_at_most(corpus, places.symbols.values, first, last, uses, family.shortest)]
        nobody: list[Ints] = [columns[:0]] * len(columns)
        return _Shared(
            family.name, features, columns, counts[columns], places, features.occurrences(questioned), nobody
        )

    def _own_patterns(self, author: int, own: Encoded, questioned: Encoded, needed: int) -> _Shared:
        """Those that the author uses often enough, whoever else does."""
        known = self._known
        positions, starts = positions_of(known.encoded.words.starts, known.rows[author])
        words = self._words[positions]
        steps, _ = self._vocabulary.patterns_of(
            words, starts, FEWEST_TEXTS, self._vocabulary.number(questioned)
        )
        patterns = Patterns(self._vocabulary, steps, np.zeros(0, np.int64))
        patterns = patterns.only(np.unique(patterns.occurrences(questioned).columns))
        counts = patterns.occurrences_in(own.words, words).text_counts(len(patterns))
        patterns, counts = patterns.only(np.flatnonzero(counts >= needed)), counts[counts >= needed]
        places = patterns.occurrences_in(own.words, words), patterns.occurrences(questioned)
        return _Shared(FlexiblePatterns.name, patterns, np.arange(len(counts)), counts, *places, [])

    def _distinctive(self, author: int, found: _Shared) -> _Shared:
        known, patterns, counts = self._known, cast(Patterns, found.features), found.counts
        holders = patterns.occurrences_in(known.encoded.words, self._words).binary(len(patterns))
        rows = np.repeat(np.arange(len(holders)), np.diff(holders.starts))
        others = np.bincount(holders.columns, minlength=len(patterns)) - counts
        own_size = int(known.sizes[author])
        others_size = len(known.texts) - own_size
        frequent = counts * others_size >= LEAST_RATIO * others * own_size
        distinctive = frequent & (keyness(counts, own_size, others, others_size) >= LEAST_KEYNESS)
        columns = np.flatnonzero((others == 0) | distinctive)
        by_others = known.authors[rows] != author
        others_rows = [rows[by_others & (holders.columns == column)] for column in columns]
        return replace(found, columns=columns, counts=counts[columns], others_rows=others_rows)
