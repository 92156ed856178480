"""Mining and matching sequences of tags, with gaps (Pokou et al., section 3).

A pattern is one integer: its tags' numbers plus one, ten bits each, the first tag highest. So patterns sort
by length and then alphabetically, and dropping a pattern's last tag is a shift.

numba must know the type of an empty list, hence `[0][:0]`.
"""

import heapq
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from authorship.arrays import Ints, kernel
from authorship.text.tagging import MOST_TAGS, Tagged

LONGEST_PATTERN = 6
_BITS = 10
_LAST = (1 << _BITS) - 1


class PatternMatches(NamedTuple):
    """Where patterns occur: places among the patterns and sentences given, and the first and last word."""

    patterns: Ints
    sentences: Ints
    first: Ints
    last: Ints


def encode(tags: Iterable[int]) -> int:
    """The pattern of some tags' numbers."""
    pattern = 0
    for tag in tags:
        pattern = pattern << _BITS | tag + 1
    return pattern


def decode(pattern: int) -> list[int]:
    """The numbers of a pattern's tags.

    >>> decode(encode([3, 0, 7]))
    [3, 0, 7]
    """
    return [*decode(pattern >> _BITS), (pattern & _LAST) - 1] if pattern else []


def most_frequent(
    tagged: Tagged, sentences: Ints, *, top: int, shortest: int, longest: int, gap: int
) -> tuple[Ints, Ints]:
    """The `top` patterns that most of `sentences` hold, and how many hold each. Ties go to the lower."""
    return _mine(tagged.tags, tagged.sentences, sentences, top, shortest, longest, gap)


def find(tagged: Tagged, sentences: Ints, patterns: Ints, *, gap: int, once: bool = True) -> PatternMatches:
    """Match sorted `patterns`; with `once`, no more than once a sentence."""
    prefixes = np.unique(patterns[:, None] >> _BITS * np.arange(LONGEST_PATTERN))
    wanted = np.full(len(prefixes), -1)
    wanted[np.searchsorted(prefixes, patterns)] = np.arange(len(patterns))
    return PatternMatches(*_match(tagged.tags, tagged.sentences, sentences, prefixes, wanted, gap, once).T)


@kernel
def _mine(
    tags: Ints, bounds: Ints, sentences: Ints, top: int, shortest: int, longest: int, gap: int
) -> tuple[Ints, Ints]:
    """Best first, as in TKS: no pattern is more frequent than its prefix, so they leave the heap in order."""
    reaches = [_all_words(bounds, sentences)]
    heap = [(0, 0, 0, 0)][:0]  # Minus the count, the pattern, its length, and where its last tag may stand.
    _push_extensions(heap, tags, reaches[0], 0, 0, 0)
    patterns, counts = [0][:0], [0][:0]
    while len(heap) and len(patterns) < top:
        negative_count, pattern, length, reach = heapq.heappop(heap)
        if length >= shortest:
            patterns.append(pattern)
            counts.append(-negative_count)
        if length < longest:
            reaches.append(_words_after(tags, bounds, reaches[reach], (pattern & _LAST) - 1, gap))
            _push_extensions(heap, tags, reaches[-1], pattern, length, len(reaches) - 1)
    return np.array(patterns), np.array(counts)


@kernel
def _all_words(bounds: Ints, sentences: Ints) -> Ints:
    """Rows of a word and its sentence."""
    words = np.empty(((bounds[sentences + 1] - bounds[sentences]).sum(), 2), np.int64)
    count = 0
    for sentence in sentences:
        for word in range(bounds[sentence], bounds[sentence + 1]):
            words[count, 0], words[count, 1] = word, sentence
            count += 1
    return words


@kernel
def _words_after(tags: Ints, bounds: Ints, words: Ints, tag: int, gap: int) -> Ints:
    """The words that come within the gap after those of `words` that have the tag, each once."""
    after = np.empty((np.count_nonzero(tags[words[:, 0]] == tag) * (gap + 1), 2), np.int64)
    count = 0
    for at in range(len(words)):
        word, sentence = words[at, 0], words[at, 1]
        if tags[word] == tag:
            taken = after[count - 1, 0] if count and after[count - 1, 1] == sentence else word
            for following in range(max(word, taken) + 1, min(word + gap + 2, bounds[sentence + 1])):
                after[count, 0], after[count, 1] = following, sentence
                count += 1
    return after[:count]


@kernel
def _push_extensions(
    heap: list[tuple[int, int, int, int]], tags: Ints, words: Ints, pattern: int, length: int, reach: int
) -> None:
    counts, counted_in = np.zeros(MOST_TAGS + 1, np.int64), np.full(MOST_TAGS + 1, -1)
    for at in range(len(words)):
        tag = tags[words[at, 0]]
        if counted_in[tag] != words[at, 1]:
            counted_in[tag] = words[at, 1]
            counts[tag] += 1
    for tag in np.flatnonzero(counts):
        heapq.heappush(heap, (-counts[tag], pattern << _BITS | int(tag) + 1, length + 1, reach))


@kernel
def _match(
    tags: Ints, bounds: Ints, sentences: Ints, prefixes: Ints, wanted: Ints, gap: int, once: bool
) -> Ints:
    found = [np.int32(0)][:0]
    stack = [(0, 0)][:0]  # A prefix, and a word that may extend it.
    found_in = np.full(len(prefixes), -1)
    for place in range(len(sentences)):
        end = bounds[sentences[place] + 1]
        for first in range(bounds[sentences[place]], end):
            stack.append((0, first))
            while len(stack):
                prefix, word = stack.pop()
                pattern = prefix << _BITS | tags[word] + 1
                at = np.searchsorted(prefixes, pattern)
                if at == len(prefixes) or prefixes[at] != pattern:
                    continue
                stamp = place if once else first
                if wanted[at] >= 0 and found_in[at] != stamp:
                    found_in[at] = stamp
                    for value in (wanted[at], place, first, word):
                        found.append(np.int32(value))
                # The nearest word goes on top, so that the tightest match is the one kept.
                for following in range(min(word + gap + 1, end - 1), word, -1):
                    stack.append((pattern, following))
    return np.array(found).reshape(len(found) // 4, 4)
