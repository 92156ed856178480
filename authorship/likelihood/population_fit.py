"""Whether a population can stand for other people of a writer's own circle.

A score that measures a writer against people of another circle, platform or period measures the circle, and
takes any stranger of that circle for the writer. So the writer's nearest members of the population must be as
near as people of one circle are. The result is a *doubt*: the chance that the population does not fit.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from authorship.arrays import Bools, Floats, Ints, sigmoid, starts_of
from authorship.likelihood.cohort import Cohort
from authorship.likelihood.fitted import Terms, fitted, log_odds
from authorship.likelihood.sets import TextSets, sample
from authorship.text.language import Languages
from authorship.text.masking import TAGS
from authorship.text.streams import Streams
from authorship.text.symbols import Symbols

DISTANCES = ("vocabulary", "length", "platform marks")
NEIGHBOURS = 7
"""How many of the nearest members the test reads."""

_SPREADS = np.array([0.3, 0.8, 0.7], np.float32)
"""How much each of the `DISTANCES` varies among the writers of the fit."""
_NEGLIGIBLE = 0.05
"""A doubt this near to 0 or 1 is taken for that, so that only one of the two scores has to be worked out."""
_MIXED_SAMPLE, _MIXED_SHARE = 30, 0.08
"""A set is in two languages if over this share of so many of its texts is in another. Set by judgement."""
_PIECES, _PIECE_LENGTH = 40, 300
"""A writer is read in so many pieces, of so many characters. A budget of time."""
_LONGEST = 1000
"""In characters. Longer texts count as this long, as in `mismatch.py`."""
_USUAL_WORDS = 800
"""It only centres a term of the regression."""
_BUCKET_BITS = 11
"""Words are hashed into so few buckets. A budget of memory."""
_MARKS = (TAGS["REF"], TAGS["URL"], "#")


@dataclass(frozen=True)
class WriterProfiles:
    """A rough description of each author's texts, cheap enough to compare every author with every other."""

    vocabulary: Floats
    """Authors × hashed words: the roots of the shares of use, so that each row has length 1."""
    lengths: Floats
    """The log of the length of their longer texts, which follows a platform's limit."""
    marks: Floats
    """Authors × the roots of the shares of texts with a mention, a link, a hashtag."""
    sizes: Floats
    """The log of the number of words read, over a usual number. Fewer make a vocabulary seem further."""

    @classmethod
    def of(cls, sets: Sequence[Sequence[str]]) -> "WriterProfiles":
        """A set of texts for each author."""
        samples = [sample(texts, _PIECES) for texts in sets]
        pieces = [_pieces(texts) for texts in samples]
        sizes = np.array([len(own) for own in pieces])
        streams = Streams([piece for own in pieces for piece in own])
        characters = streams.characters
        has = [np.add.reduceat(characters.values == ord(mark), characters.starts[:-1]) > 0 for mark in _MARKS]
        marks = np.add.reduceat(np.column_stack(has), starts_of(sizes)[:-1]) / sizes[:, None]
        longer = [sorted(map(len, texts))[len(texts) * 9 // 10] for texts in samples]
        lengths = np.log1p(np.minimum(longer, _LONGEST))
        words = np.diff(streams.words.starts[starts_of(sizes)])
        return cls(_vocabulary(streams.words, sizes), lengths, np.sqrt(marks), np.log(words / _USUAL_WORDS))

    def distances(self) -> Floats:
        """Authors × authors × `DISTANCES`, as logs."""
        found = np.empty((len(self.lengths), len(self.lengths), len(DISTANCES)), np.float32)
        found[:, :, 0] = self.vocabulary_distances()
        found[:, :, 1] = np.log(0.1 + np.abs(self.lengths[:, None] - self.lengths))
        found[:, :, 2] = np.log(0.1 + np.sqrt(sum((mark[:, None] - mark) ** 2 for mark in self.marks.T)))
        return found

    def vocabulary_distances(self) -> Floats:
        """Authors × authors: the log of the squared Hellinger distance."""
        return np.asarray(np.log(1.001 - self.vocabulary @ self.vocabulary.T))


def terms(profiles: WriterProfiles, writers: Ints, members: Ints) -> tuple[Ints, Terms]:
    """For each of `writers`, the positions in `members`, nearest first; and terms of writers × members.

    The terms are the distances, and by how much they exceed those between the member and their own nearest,
    as in the local outlier factor (Breunig et al. 2000). A writer who is a member comes last.
    """
    distances = profiles.distances()[:, members]
    overall = np.einsum("ijd,d->ij", distances, 1 / _SPREADS)
    overall[members, np.arange(len(members))] = np.inf
    nearest = np.argsort(overall, axis=1, kind="stable")
    neighbours = nearest[members, : max(min(NEIGHBOURS, len(members) - 1), 1)]
    usual = np.take_along_axis(distances[members], neighbours[:, :, None], axis=1).mean(axis=1)
    found = [
        ("writer's size", profiles.sizes[writers, None].repeat(len(members), axis=1)),
        ("member's size", profiles.sizes[None, members].repeat(len(writers), axis=0)),
    ]
    for at, name in enumerate(DISTANCES):
        own = distances[writers, :, at]
        found += [(f"distance in {name}", own), (f"excess in {name}", own - usual[:, at])]
    return nearest[writers], found


def log_ratios(profiles: WriterProfiles, writers: Ints, members: Ints) -> tuple[Ints, Floats]:
    """As `terms`, with the log likelihood ratio of one circle against two for each writer and member."""
    nearest, described = terms(profiles, writers, members)
    return nearest, log_odds(fitted().population_fit, described)


def chance_of_fit(ranked: Floats) -> Floats:
    """From each writer's log odds with the members, nearest first. NaN stands for one who does not count."""
    counts = ~np.isnan(ranked)
    chosen = counts & (counts.cumsum(axis=1) <= NEIGHBOURS)
    means = np.where(chosen, ranked, 0).sum(axis=1) / np.maximum(chosen.sum(axis=1), 1)
    return np.where(chosen.any(axis=1), sigmoid(means), 0.0)


def as_doubt(fit: Floats) -> Floats:
    return np.asarray(np.interp(fit, [_NEGLIGIBLE, 1 - _NEGLIGIBLE], [1.0, 0.0]))


def doubts_of(cohort: Cohort, first: TextSets, second: TextSets) -> Floats:
    """First × second. The larger set of a pair tells best whether the cohort fits."""
    profiles = WriterProfiles.of(cohort.members.sets.texts + first.texts + second.texts)
    members, writers = np.split(np.arange(len(profiles.lengths)), [len(cohort)])
    nearest, logs = log_ratios(profiles, writers, members)
    doubts = as_doubt(chance_of_fit(np.take_along_axis(logs, nearest, axis=1)))
    return np.where(first.sizes[:, None] > second.sizes, doubts[: len(first), None], doubts[len(first) :])


def share_a_second_language(cohort: Cohort, first: TextSets, second: TextSets, alike: Bools) -> Bools:
    """First × second: the pairs that no cohort fits, since any two who mix in that language look alike.

    Detection is slow, so only the sets of pairs that are `alike` are looked at.
    """
    for sets, table in ((first, alike), (second, alike.T)):
        for at in np.flatnonzero(table.any(axis=1)):
            table[at] &= _is_mixed(cohort.languages, sets.texts[at])
    return alike


def _is_mixed(languages: Languages, texts: Sequence[str]) -> bool:
    """Whether a fair share of some texts, or all, are in another language."""
    some = texts[:: len(texts) // _MIXED_SAMPLE + 1]
    return sum(bool(languages.objection(text)) for text in some) > _MIXED_SHARE * len(some)


def by_writer(texts: Iterable[str], writers: Ints, authors: int = 0) -> list[list[str]]:
    """The texts of each writer from 0, for at least so many `authors`. A negative writer is left out."""
    sets: list[list[str]] = [[] for _ in range(max(writers.max() + 1, authors))]
    for writer, text in zip(writers.tolist(), texts, strict=True):
        if writer >= 0:
            sets[writer].append(text)
    return sets


def _pieces(texts: list[str]) -> list[str]:
    """As many from each text, so that a few long texts give as much to go by as many short ones."""
    reach = _PIECE_LENGTH * (_PIECES // len(texts))
    return [
        text[begin : begin + _PIECE_LENGTH]
        for text in texts
        for begin in range(0, min(max(len(text), 1), reach), _PIECE_LENGTH)
    ]


def _vocabulary(words: Symbols, sizes: Ints) -> Floats:
    """A word counts once in each text. `sizes` are the authors' numbers of texts."""
    width = 1 << _BUCKET_BITS
    buckets = (words.values * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(64 - _BUCKET_BITS)
    uses = np.sort(np.repeat(np.arange(len(words)) * width, np.diff(words.starts)) + buckets.astype(np.int64))
    texts, buckets = np.divmod(uses[np.diff(uses, prepend=-1) > 0], width)
    authors = np.repeat(np.arange(len(sizes)), sizes)[texts]
    counts = np.bincount(authors * width + buckets, minlength=len(sizes) * width).reshape(-1, width)
    return np.asarray(np.sqrt(counts / counts.sum(axis=1, keepdims=True)), np.float32)
