"""Which markers set an author apart, from everyone else or from one other."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np

from authorship.arrays import Bools, Floats, Ints
from authorship.profiles.chance import Occasions, Tallies
from authorship.profiles.known import keyness
from authorship.profiles.markers import ALL, Kind, Markers
from authorship.profiles.traits import TRAITS

FEWEST_USES = 4
"""Occasions for a word or frame; texts that are no near-copies for a fixed question."""

_FEWEST_DAYS = 3
_LEAST_SHARE, _LEAST_ODDS = 0.02, 2.5
_LEAST_AVOIDED = 0.05
"""Doing without something is worth saying only if others do it in this share of their messages."""
_SIGNIFICANCE = 0.01
_MOST_OF_A_KIND = {Kind.SIGN: 3, Kind.EMOJI: 4, Kind.SPELLING: 5, Kind.WORD: 6, Kind.FRAME: 4}
_MOST_AVOIDED = 5
_MOST_WEIGHED = 150
_FRAME_BONUS = 1.2
"""A phrase goes before its words, if it is nearly as telling."""


@dataclass(frozen=True)
class Writers:
    """For each author, their messages, how many are independent, and their characters."""

    sizes: Ints
    originals: Ints
    occasions: Ints
    characters: Ints
    in_scope: Ints
    """Scopes × authors: their messages among which a marker of that scope is counted."""

    @classmethod
    def of(cls, occasions: Occasions, lengths: Ints, members: Bools) -> "Writers":
        """`members` is scopes × messages."""
        totals = occasions.totals()
        counts = np.array([np.bincount(occasions.authors, one) for one in (lengths, *members)], np.int64)
        return cls(totals.texts, totals.originals, totals.occasions, counts[0], counts[1:])

    def bases(self, authors: Ints, scopes: Ints, rival: int | None = None) -> tuple[Ints, Ints]:
        """The messages that could have each marker: the author's, and the rival's or everyone else's."""
        own = self.in_scope[scopes, authors]
        return own, self.in_scope.sum(axis=1)[scopes] - own if rival is None else self.in_scope[scopes, rival]

    def shared(self, counts: Ints, scope: int, author: int) -> bool:
        """Whether a third of the authors, who have a marker in `counts` messages, differ as this one does.

        They go at least as far from the others' share, or far enough to be told so themselves.
        """
        sizes = self.in_scope[scope]
        share = counts[author] / sizes[author]
        rest = (counts.sum() - counts[author]) / max(sizes.sum() - sizes[author], 1)
        shares = counts[sizes >= FEWEST_USES] / sizes[sizes >= FEWEST_USES]
        usual = np.full(len(shares), rest)
        if share > rest:
            alike = (shares >= share) | _far_above(shares, usual)
        else:
            alike = (shares <= share) | _far_above(usual, shares)
        return bool(alike.sum() > 1 and 3 * alike.sum() >= len(shares))

    def favour(
        self, own: Tallies, others: Ints, tried: int, markers: Markers | None = None, rival: int | None = None
    ) -> Floats:
        """The log-likelihood ratio of each tally against the `others` messages with its marker, or 0.

        It is 0 unless the difference is large, passes Bonferroni's correction for the `tried` words and
        frames or for the fixed questions, and is not explained by the length of the messages. It is negative
        for a fixed question that the author avoids. Without the `markers` that the tallies count, all are
        frames.
        """
        kinds, scopes = np.full(len(others), Kind.FRAME), np.full(len(others), ALL)
        if markers is not None:
            kinds, scopes = markers.kinds[own.columns], markers.scopes[own.columns]
        fixed, authors = kinds <= Kind.HOURS, own.authors
        bases = self.bases(authors, scopes, rival)
        size, others_size = (np.maximum(one, 1) for one in bases)
        share, others_share = own.texts / size, others / others_size
        rest = self.characters.sum() - self.characters[authors] if rival is None else self.characters[rival]
        written, others_written = self.bases(authors, np.full_like(scopes, ALL), rival)
        room = (self.characters[authors] / written) / np.maximum(rest / others_written, 1)
        room = np.where(_anywhere(kinds, own.columns), room, 1)
        by_length = 1 - (1 - others_share) ** room
        more = share > others_share
        expected = np.where(more, np.maximum(others_share, by_length), np.minimum(others_share, by_length))

        # A burst shrinks the evidence and the sample alike, so that it keeps its share but proves little.
        worth = np.where(fixed, 1, np.maximum(own.occasions, 1) / np.maximum(own.originals, 1))
        sample = np.maximum(size * self.originals[authors] / self.sizes[authors], own.originals) * worth
        as_long = others_size / np.where(more, np.maximum(room, 1), 1)  # Short messages make fewer long ones.
        ratio = keyness(own.originals * worth, sample, expected * as_long, as_long)
        spread = np.where(fixed, np.minimum(_FEWEST_DAYS, self.occasions[authors]), FEWEST_USES)
        favoured = (own.originals >= FEWEST_USES) & (own.occasions >= spread) & (share >= _LEAST_SHARE)
        favoured &= (ratio > 0) & _far_above(share, expected)
        avoided = fixed & (ratio < 0) & (others_share >= _LEAST_AVOIDED) & _far_above(expected, share)
        avoided &= kinds != Kind.LANGUAGE
        critical = np.where(fixed, critical_keyness(len(TRAITS)), critical_keyness(tried))
        comparable = np.all(bases, axis=0)  # One side may have no times, or not write the language.
        return np.where(comparable & (favoured | avoided) & (np.abs(ratio) >= critical), ratio, 0)


def most_telling(markers: Markers, columns: Ints, strengths: Floats, own: Bools) -> list[int]:
    """Places in `columns`, the strongest first: a few of each kind, and none that repeats a stronger one.

    `own` marks the author's messages.
    """
    kinds = markers.kinds[columns]
    merits = np.abs(strengths) * np.where(kinds == Kind.FRAME, _FRAME_BONUS, 1)
    order = np.lexsort((-merits, kinds > Kind.HOURS))
    kept: list[int] = []
    said: list[tuple[set[str], set[int]]] = []
    counts: Counter[tuple[int, bool, bool]] = Counter()
    for at in order[merits[order] > 0][:_MOST_WEIGHED].tolist():
        marker, kind = columns[at], Kind(kinds[at])
        heading = (kind, bool(markers.topics[marker]), bool(strengths[at] < 0))
        most = _MOST_AVOIDED if strengths[at] < 0 else _MOST_OF_A_KIND.get(kind, len(markers))
        if counts[heading] >= most:
            continue
        if strengths[at] > 0 and kind not in (Kind.LENGTH, Kind.LANGUAGE, Kind.HOURS):
            holders = markers.holders(marker)
            rows = set(holders[own[holders]].tolist())
            words = set() if kind == Kind.TRAIT else set(markers.labels[marker].lower().split()) - {"…"}
            if kind != Kind.TRAIT and _repeats(words, rows, said):
                continue
            said.append((words, rows))
        counts[heading] += 1
        kept.append(at)
    return sorted(kept, key=lambda at: -merits[at])


def _repeats(words: set[str], rows: set[int], said: Iterable[tuple[set[str], set[int]]]) -> bool:
    """Whether something said is in much the same messages, or shares a word and covers most of them."""
    for earlier_words, earlier in said:
        both = len(rows & earlier)
        if both >= 0.8 * max(len(rows), len(earlier)) or (words & earlier_words and both >= 0.6 * len(rows)):
            return True
    return False


def _anywhere(kinds: Ints, columns: Ints) -> Bools:
    """Traits are the first markers, in their order."""
    traits = np.array([trait.anywhere for trait in TRAITS])[np.where(kinds == Kind.TRAIT, columns, 0)]
    return np.where(kinds == Kind.TRAIT, traits, kinds > Kind.HOURS)


def _far_above(high: Floats, low: Floats) -> Bools:
    return (high * (1 - low) >= _LEAST_ODDS * low * (1 - high)) & (high - low >= _LEAST_SHARE / 2)


def critical_keyness(tried: int) -> float:
    """The log-likelihood ratio that passes Bonferroni's correction for so many tests."""
    return NormalDist().inv_cdf(_SIGNIFICANCE / (2 * max(tried, 1))) ** 2
