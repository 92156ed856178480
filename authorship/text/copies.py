"""Copies, edited copies and quotations, found by the pairs of words (shingles) that two texts share."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Hashes, Ints, components, kernel, positions_of, starts_of
from authorship.parallel import on_threads
from authorship.text.cells import as_strings
from authorship.text.near_copies import fixed_parts
from authorship.text.symbols import IDEOGRAPH, characters, kinds_of, words

NO_MATCH, QUOTATION, EDITED_COPY, COPY = range(4)
"""How much of one text another holds. A copy may differ in case, punctuation, numbers, links and mentions."""

_FEWEST_IN_A_COPY, _FEWEST_IN_AN_EXCERPT, _FEWEST_IN_A_ROW = 3, 6, 11
_HOLDERS_TRIED = 16
_TEXTS_COMPARED = 3
_TEXTS_AT_ONCE = 2_000


@dataclass(frozen=True)
class Matches:
    """For each text asked about, the indexed text that it is most like."""

    rows: Ints
    """-1 where there is no match."""
    kinds: Ints


@dataclass(frozen=True)
class CopyIndex:
    """Some texts' shingles. Give long texts as passages, or a copied page is lost among the rest.

    >>> index = CopyIndex.of(["Off to bed now", "The swan is outside my work again today"])
    >>> found = index.find(["the swan is RIGHT outside my work again today!", "Off to the shop"])
    >>> found.rows.tolist(), found.kinds.tolist() == [EDITED_COPY, NO_MATCH]
    ([1, -1], True)
    """

    shingles: Hashes
    starts: Ints
    holders: Ints
    buckets: Ints
    """A hash table: the places in `holders` of the texts whose shingles fall into each bucket."""

    @classmethod
    def of(cls, texts: Iterable[str]) -> "CopyIndex":
        shingles, starts = _shingles(texts)
        return cls(shingles, starts, *_table(shingles, starts))

    def take(self, rows: Ints) -> "CopyIndex":
        """The index of some of the texts."""
        at, starts = positions_of(self.starts, rows)
        shingles = self.shingles[at]
        return CopyIndex(shingles, starts, *_table(shingles, starts))

    def find(self, texts: Iterable[str]) -> Matches:
        shingles, starts = _shingles(texts)
        return self._matches(shingles, starts, np.full(len(starts) - 1, -1), np.zeros(len(self), np.int64))

    def between(self, owners: Ints) -> Matches:
        """For each indexed text, its match among those with another owner."""
        owners = owners.astype(np.int64)
        return self._matches(self.shingles, self.starts, owners, owners)

    def __len__(self) -> int:
        return len(self.starts) - 1

    def _matches(self, shingles: Hashes, starts: Ints, askers: Ints, owners: Ints) -> Matches:
        index = (self.shingles, self.starts, owners, self.holders, self.buckets)
        return Matches(*_match(shingles, starts, askers, *index))


def copy_groups(texts: Iterable[str], wholes: Ints | None = None) -> Ints:
    """A number for each text, shared with its copies and edited copies, and with theirs in turn.

    `wholes` numbers the messages that the texts are passages of; one message's passages share a number too.

    >>> copy_groups(["Ran 5 km in the rain", "Off to bed", "ran 12km in the cold rain"]).tolist()
    [0, 1, 0]
    """
    index = CopyIndex.of(texts)
    wholes = np.arange(len(index)) if wholes is None else wholes.astype(np.int64)
    found = index.between(wholes)
    copies = np.flatnonzero(found.kinds >= EDITED_COPY)
    labels = components(wholes[copies], wholes[found.rows[copies]], int(wholes.max(initial=-1)) + 1)
    return np.asarray(pd.factorize(labels[wholes])[0], np.int64)


def _shingles(texts: Iterable[str]) -> tuple[Hashes, Ints]:
    """Each text's pairs of neighbouring words, in order. Its start and its end count as words."""
    every = as_strings(texts)
    begins = range(0, len(every) or 1, _TEXTS_AT_ONCE)
    parts = on_threads(lambda begin: _shingles_at_once(every.iloc[begin : begin + _TEXTS_AT_ONCE]), begins)
    shingles, starts = zip(*parts, strict=True)
    return np.concatenate(shingles), starts_of(np.concatenate([np.diff(own) for own in starts]))


def _shingles_at_once(texts: Iterable[str]) -> tuple[Hashes, Ints]:
    chars = characters(fixed_parts(texts).to_pylist())
    found = words(chars)
    first = np.repeat(chars.starts[:-1], np.diff(found.starts)) + found.begins + 1
    kept = (kinds_of(chars)[np.minimum(first, len(chars.values) - 1)] <= IDEOGRAPH) | (
        found.begins == found.ends
    )
    return _pairs(found.values, found.starts, kept, _goes_on(found.values))


def _goes_on(values: Hashes) -> Bools:
    """Which letters of Thai, Lao and Khmer form a word with the next, and which vowel signs.

    `words` parts them all, and a pair of letters is too common to find a text by. Each run is cut where the
    last two letters say so, about every fourth, so that two texts with the same words are cut alike.
    """
    letters = ((values >= 0xE01) & (values <= 0xEFF)) | ((values >= 0x1780) & (values <= 0x17FF))
    if not letters.any():
        return letters
    mixed = (np.roll(values, 1) * np.uint64(31) + values) * np.uint64(0x9E3779B97F4A7C15)
    goes_on: Bools = letters & np.roll(letters, -1) & (mixed >> np.uint64(62) > 0)
    return goes_on


@kernel
def _pairs(values: Hashes, starts: Ints, kept: Bools, goes_on: Bools) -> tuple[Hashes, Ints]:
    pairs, bounds = np.empty(len(values), np.uint64), np.zeros(len(starts), np.int64)
    count = 0
    for text in range(len(starts) - 1):
        # A text without words is known by its signs, or all such texts would be copies of each other.
        wordless = kept[starts[text] : starts[text + 1]].sum() == 2
        last, word = values[starts[text]], np.uint64(0)
        for at in range(starts[text] + 1, starts[text + 1]):
            if kept[at] or wordless:
                word = word * np.uint64(0xD6E8FEB86659FD93) + values[at]
                if goes_on[at]:
                    continue
                mixed = (last * np.uint64(0x9E3779B97F4A7C15) + word) * np.uint64(0xBF58476D1CE4E5B9)
                pairs[count], last = mixed ^ (mixed >> np.uint64(32)), word
                word = np.uint64(0)
                count += 1
        bounds[text + 1] = count
    return pairs[:count].copy(), bounds


@kernel
def _table(shingles: Hashes, starts: Ints) -> tuple[Ints, Ints]:
    size = np.uint64(2 * len(shingles) + 1)
    buckets, holders = np.zeros(2 * len(shingles) + 2, np.int32), np.empty(len(shingles), np.int32)
    for shingle in shingles:
        buckets[shingle % size] += 1
    for bucket in range(1, len(buckets)):
        buckets[bucket] += buckets[bucket - 1]
    for text in range(len(starts) - 2, -1, -1):
        for shingle in shingles[starts[text] : starts[text + 1]]:
            buckets[shingle % size] -= 1
            holders[buckets[shingle % size]] = text
    return holders, buckets


@kernel
def _match(
    asked: Hashes,
    asked_starts: Ints,
    askers: Ints,
    shingles: Hashes,
    starts: Ints,
    owners: Ints,
    holders: Ints,
    buckets: Ints,
) -> tuple[Ints, Ints]:
    """Shingles vote for their holders, rare ones for more, and the few leaders are compared in full."""
    rows, kinds = np.full(len(askers), -1, np.int64), np.zeros(len(askers), np.int64)
    votes, size = np.zeros(len(owners), np.float32), np.uint64(len(buckets) - 1)
    for text in range(len(askers)):
        own = asked[asked_starts[text] : asked_starts[text + 1]]
        voted, count = np.empty(len(own) * _HOLDERS_TRIED, np.int32), 0
        for shingle in own:
            bucket = np.int64(shingle % size)
            begin, end = buckets[bucket], buckets[bucket + 1]
            for holder in holders[begin : min(end, begin + _HOLDERS_TRIED)]:
                if owners[holder] != askers[text]:
                    voted[count] = holder
                    count += int(votes[holder] == 0)
                    votes[holder] += 1 + 1 / (end - begin)
        best = 0.0
        for _ in range(min(_TEXTS_COMPARED, count)):
            leader = voted[0]
            for holder in voted[:count]:
                leader = holder if votes[holder] > votes[leader] else leader
            if votes[leader] < min(_FEWEST_IN_AN_EXCERPT, len(own) / 3):
                break
            votes[leader] = 0
            kind, share = _compare(own, shingles[starts[leader] : starts[leader + 1]])
            if kind != NO_MATCH and kind + share > best:
                rows[text], kinds[text], best = leader, kind, kind + share
        for holder in voted[:count]:
            votes[holder] = 0
    return rows, kinds


@kernel
def _compare(one: Hashes, other: Hashes) -> tuple[int, float]:
    """The kind of match, and the share of the longer text that is in it."""
    used = np.zeros(len(other), np.bool_)
    shared = run = longest = 0
    for shingle in one:
        held = 0
        for at in range(len(other)):
            held |= int(other[at] == shingle)
        run = (run + 1) * held
        longest = max(longest, run)
        for at in range(len(other) * held):
            if other[at] == shingle and not used[at]:
                used[at] = True
                shared += 1
                break
    shorter, longer = min(len(one), len(other)), max(len(one), len(other))
    share = shared / longer
    if shared == longer:
        return COPY, share
    if shared >= _FEWEST_IN_A_COPY and share > 0.5:
        return EDITED_COPY, share
    excerpt = shared >= max(_FEWEST_IN_AN_EXCERPT, 0.6 * shorter)
    return QUOTATION if excerpt or min(longest, shared) >= _FEWEST_IN_A_ROW else NO_MATCH, share
