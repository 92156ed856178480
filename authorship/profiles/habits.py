"""Evidence: which of a candidate's habits a questioned text shows, by the index that also lists them."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from authorship.arrays import Ints, positions_of
from authorship.features.encoded import Encoded
from authorship.features.family import Occurrences, Span
from authorship.features.patterns import FlexiblePatterns
from authorship.profiles.chance import FEWEST_OCCASIONS
from authorship.profiles.contrast import critical_keyness
from authorship.profiles.forms import WrittenForm
from authorship.profiles.index import Profiles
from authorship.profiles.known import DEFAULT_K, LEAST_KEYNESS, fewest_texts, keyness

LEAST_RATIO = 3
"""A distinctive pattern is three times as frequent as among the others, and has the `LEAST_KEYNESS`."""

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
    forms: list[WrittenForm]
    """The words in which the author's texts have it."""
    category: str
    description: str
    """As in `reading.Reading`."""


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
        self._profiles = Profiles(texts, authors, times=None if days is None else pd.Series(days))
        self.rates = self._profiles.rates
        """The habits of those texts that are documents."""

    def matched(
        self, text: str, author: Hashable, k: float = DEFAULT_K, *, chance: bool = True
    ) -> pd.DataFrame:
        """A row for each `Habit` in `text`: the author's k-signatures, then their distinctive patterns.

        Without `chance`, a signature must hold, and a pattern pass Bonferroni's correction.
        """
        profiles, questioned = self._profiles, Encoded.of([text])
        number = profiles.known.number(author)
        in_text = {kind: one.features.occurrences(questioned) for kind, one in profiles.postings.items()}
        chosen = {
            kind: np.intersect1d(columns, in_text[kind].columns)
            for kind, columns in profiles.signature_columns(author, k, holding=not chance).items()
        }
        kind = FlexiblePatterns.name
        distinctive = self._distinctive(number, np.unique(in_text[kind].columns), k, chance)
        chosen[kind] = np.union1d(chosen[kind], distinctive)
        table, places = profiles.habits(author, chosen)
        rows = [
            self._describe(text, number, habit, in_text[str(habit.kind)], places[str(habit.kind)])
            for habit in table.itertuples()
        ]
        return pd.DataFrame(rows, columns=Habit._fields)

    def _distinctive(self, author: int, columns: Ints, k: float, chance: bool) -> Ints:
        """Those of some patterns that the author uses often enough, and far more than the others do."""
        known, postings = self._profiles.known, self._profiles.postings[FlexiblePatterns.name]
        own = postings.counts_by(author, known.authors, columns)
        others = postings.counts[columns] - own
        own_size = int(known.sizes[author])
        others_size = len(known.texts) - own_size
        often = own >= fewest_texts(k, known.sizes)[author]
        frequent = own * others_size >= LEAST_RATIO * others * own_size
        least = LEAST_KEYNESS if chance else critical_keyness(len(postings.features))
        columns = columns[
            np.flatnonzero(often & frequent & (keyness(own, own_size, others, others_size) >= least))
        ]
        if chance or not len(columns):
            return columns
        positions, starts = positions_of(postings.starts, columns)
        tallies = self._profiles.occasions.tally(starts, postings.rows[positions])
        return columns[
            tallies.take((tallies.authors == author) & (tallies.occasions >= FEWEST_OCCASIONS)).columns
        ]

    def _describe(self, text: str, author: int, habit: Any, in_text: Occurrences, own: Occurrences) -> Habit:
        """`habit` is a row of `Profiles.habits`."""
        known, column = self._profiles.known, np.array([habit.column])
        holders = self._profiles.postings[habit.kind].holders(habit.column)
        by_author = known.authors[holders] == author
        rows, others_rows, size = (
            holders[by_author].tolist(),
            holders[~by_author].tolist(),
            known.sizes[author],
        )
        places = own.only(column)
        first = zip(np.flatnonzero(np.diff(places.starts))[:EXAMPLES].tolist(), rows, strict=False)
        return Habit(
            kind=habit.kind,
            feature=habit.feature,
            signature=not others_rows,
            spans=habit.margins.around(in_text.only(column).spans(0, text), text),
            texts=habit.texts,
            share=habit.share,
            others_texts=len(others_rows),
            others_share=len(others_rows) / (len(known.texts) - size),
            rows=rows,
            others_rows=others_rows,
            examples=[
                (row, habit.margins.around(places.spans(holder, known.texts[row]), known.texts[row]))
                for holder, row in first
            ],
            variants=habit.variants,
            holds=habit.holds,
            forms=habit.forms,
            category=habit.category,
            description=habit.description,
        )
