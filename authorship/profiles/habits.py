"""Evidence: which of a candidate's habits some questioned texts show.

Only what the candidate repeats and the questioned texts hold is looked for among the other authors. That
takes a fraction of the time of an index of everyone.
"""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from authorship.arrays import Ints
from authorship.features.encoded import Encoded
from authorship.features.family import Features, Occurrences, Span
from authorship.features.patterns import FlexiblePatterns, Patterns, Vocabulary
from authorship.parallel import on_threads
from authorship.profiles.chance import FEWEST_OCCASIONS, Occasions, occasions_needed
from authorship.profiles.contrast import critical_keyness
from authorship.profiles.forms import WrittenForm
from authorship.profiles.habit_table import FeatureCounts, Grouped, as_frame, leading
from authorship.profiles.known import (
    DEFAULT_K,
    FEWEST_TEXTS,
    LEAST_KEYNESS,
    KnownTexts,
    fewest_texts,
    keyness,
)
from authorship.profiles.postings import Postings, families
from authorship.profiles.rates import Rates
from authorship.profiles.reading import FeatureReader

LEAST_RATIO = 3
"""A distinctive pattern is three times as frequent as among the others, and has the `LEAST_KEYNESS`."""

EXAMPLES = 3

_TEXTS_AT_ONCE = 2_000
"""For speed: the first so many of the others' texts mostly leave no n-gram to look for."""
_PATTERNS = FlexiblePatterns.name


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
    forms: list[WrittenForm]
    """The words in which the author's texts have it."""
    category: str
    description: str
    """As in `reading.FeatureReading`."""
    message: int
    """The questioned text's position."""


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
        self._known = KnownTexts(texts, authors, None if days is None else pd.Series(days))

    def rates(self) -> Rates:
        """The habits of those texts that are documents."""
        known = self._known
        return Rates.of(known, Occasions.of(known.texts, known.authors))

    def matched(
        self, texts: str | Sequence[str], author: Hashable, k: float = DEFAULT_K, *, chance: bool = True
    ) -> pd.DataFrame:
        """A row for each `Habit` in each text: the author's k-signatures, then their distinctive patterns.

        Without `chance`, a signature must hold, and a pattern pass Bonferroni's correction.
        """
        texts = [texts] if isinstance(texts, str) else texts
        vocabulary, number = self._vocabulary, self._known.number(author)
        reader, needed = FeatureReader(self._known, number), int(occasions_needed(self._known)[number])
        fewest, questioned = int(fewest_texts(k, self._known.sizes)[number]), Encoded.of(texts)
        features = _repeated(reader, vocabulary, fewest)
        asked = {kind: own.occurrences(questioned) for kind, own in features.items()}
        own = _own_usage(reader, features, asked, fewest)
        patterns, holders = self._distinctive(number, own.pop(_PATTERNS), needed, chance)
        if not chance:
            own = {kind: one.take(one.occasions >= needed) for kind, one in own.items()}
        used = self._by_nobody_else(number, own) | {_PATTERNS: patterns}
        rows = []
        for at, text in enumerate(texts):
            here = {
                kind: used[kind].among(one.columns[one.starts[at] : one.starts[at + 1]])
                for kind, one in asked.items()
            }
            found = Grouped.of(reader, here, needed)
            for habit in as_frame(found.read(leading(found.table))).itertuples():
                kind, column = str(habit.kind), np.array([habit.column])
                spans = asked[kind].only(column).spans(at, text)
                others = holders.get(column.item(), []) if kind == _PATTERNS else []
                rows.append(_habit(at, text, spans, habit, reader, found.places[kind].only(column), others))
        return pd.DataFrame(rows, columns=Habit._fields)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary.of(self._known.encoded, self._known.min_word_count)

    def _by_nobody_else(self, author: int, used: dict[str, FeatureCounts]) -> dict[str, FeatureCounts]:
        """Those of an author's features that are in no other author's text."""
        others, left = np.flatnonzero(self._known.authors != author), dict(used)
        parts = len(others) // _TEXTS_AT_ONCE + 1

        def seen_in(part: int) -> dict[str, Ints]:
            if not (kinds := [kind for kind, one in left.items() if len(one.columns)]):
                return {}
            texts = self._known.encode(others[part::parts])
            return {kind: left[kind].features.occurrences(texts).columns for kind in kinds}

        for chosen in (range(1), range(1, parts)):
            for seen in on_threads(seen_in, chosen):
                left |= {kind: left[kind].take(~np.isin(left[kind].columns, seen[kind])) for kind in seen}
        return left

    def _distinctive(
        self, author: int, own: FeatureCounts, needed: int, chance: bool
    ) -> tuple[FeatureCounts, dict[int, list[int]]]:
        """The patterns that the author uses alone or far more than others, and the others' rows of each."""
        known = self._known
        assert isinstance(own.features, Patterns)
        if not len(own.columns):
            return own, {}
        asked = own.features.only(own.columns)
        postings = Postings.at(asked, asked.occurrences(known.encoded), known.authors)
        own = own._replace(others_texts=postings.counts - own.texts)
        size = int(known.sizes[author])
        others_size = len(known.texts) - size
        least = LEAST_KEYNESS if chance else critical_keyness(len(own.features) * len(known.names))
        distinctive = (
            (own.texts * others_size >= LEAST_RATIO * own.others_texts * size)
            & (keyness(own.texts, size, own.others_texts, others_size) >= least)
            & (chance | (own.occasions >= FEWEST_OCCASIONS))
        )
        chosen = distinctive | ((own.others_texts == 0) & (chance | (own.occasions >= needed)))
        holders = {int(own.columns[at]): postings.holders(at) for at in np.flatnonzero(chosen).tolist()}
        return own.take(chosen), {
            at: rows[known.authors[rows] != author].tolist() for at, rows in holders.items()
        }


def _repeated(reader: FeatureReader, vocabulary: Vocabulary, fewest: int) -> dict[str, Features]:
    """By kind, what one author repeats. Which words can fill a slot depends on the whole corpus."""
    own, writers = reader.own, np.zeros(len(reader.own), np.int64)
    steps, _ = vocabulary.patterns_of(vocabulary.number(own), own.words.starts, FEWEST_TEXTS)
    return {
        kind: Patterns(vocabulary, steps, writers[:0]) if kind == _PATTERNS else family.fit(own, writers)
        for kind, family in families(reader.known, fewest).items()
    }


def _own_usage(
    reader: FeatureReader, features: dict[str, Features], asked: dict[str, Occurrences], fewest: int
) -> dict[str, FeatureCounts]:
    """The features that were `asked` about and are in `fewest` of the author's texts, the others unseen."""
    writers, times = np.zeros(len(reader.own), np.int64), reader.known.times[reader.known.rows[reader.author]]
    occasions, used = Occasions.of(reader.texts, writers, pd.Series(times)), {}
    for kind, own in features.items():
        places = own.occurrences(reader.own).only(asked[kind].columns)
        found = Postings.at(own, places, writers)
        columns = np.flatnonzero(found.counts >= fewest)
        texts, separate = found.counts[columns], occasions.count(found.starts, found.rows, columns)
        used[kind] = FeatureCounts(own, columns, places, texts, np.zeros_like(texts), separate)
    return used


def _habit(
    message: int,
    text: str,
    spans: list[Span],
    habit: Any,
    reader: FeatureReader,
    places: Occurrences,
    others: list[int],
) -> Habit:
    """`habit` is a row of the author's table, `places` are in their texts, and `others` the other holders."""
    known, holders = reader.known, np.flatnonzero(np.diff(places.starts))
    rows = known.rows[reader.author][holders].tolist()
    return Habit(
        message=message,
        kind=habit.kind,
        feature=habit.feature,
        signature=not others,
        spans=habit.margins.around(spans, text),
        texts=habit.texts,
        share=habit.share,
        others_texts=len(others),
        others_share=len(others) / (len(known.texts) - len(reader.own)),
        rows=rows,
        others_rows=others,
        examples=[
            (row, habit.margins.around(places.spans(holder, known.texts[row]), known.texts[row]))
            for holder, row in zip(holders[:EXAMPLES].tolist(), rows, strict=False)
        ],
        variants=habit.variants,
        holds=habit.holds,
        forms=habit.forms,
        category=habit.category,
        description=habit.description,
    )
