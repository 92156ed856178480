"""The compiled loops that extract and match flexible patterns.

Texts come as word numbers, with NONE for a rare word. A pattern is a row of up to six steps, padded with
NONE. A step is twice a word's number, plus one if a slot comes before that word.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from authorship.arrays import Bools, Floats, Ints, kernel
from authorship.text.ngrams import NONE

MOST_WORDS = 6
"""High-frequency words in a pattern (Schwartz et al., section 7)."""

LONGEST_SLOT = 10
"""Content words in a slot. A match then spans under 64 words, so a set of its positions is one integer."""

FEWEST_FOUND = 2
"""How many of a pattern's words a partial match needs."""


@kernel
def extract(words: Ints, starts: Ints, frequent: Bools, content: Bools) -> Ints:
    """A row of steps for every use of a pattern. The flags say, by position, what each word may serve as.

    Words that may serve as both are read twice: all as high-frequency words, and all as content words.
    Every mix of the two would give exponentially many patterns.
    """
    uses = np.empty((2 * (MOST_WORDS - 1) * frequent.sum(), MOST_WORDS), np.int32)
    steps = np.empty(MOST_WORDS, np.int32)
    count = 0
    for text in range(len(starts) - 1):
        for first in range(starts[text], starts[text + 1]):
            for as_content in (False, True):
                if not frequent[first] or (as_content and content[first]):
                    continue
                steps[:] = NONE
                steps[0] = 2 * words[first]
                length, previous, has_slot, is_new = 1, first, False, not as_content
                for at in range(first + 1, starts[text + 1]):
                    if length == MOST_WORDS or at - previous > LONGEST_SLOT + 1:
                        break
                    if not frequent[at] or (as_content and content[at]):
                        is_new |= frequent[at]  # From here on the second reading differs from the first.
                        continue
                    steps[length] = 2 * words[at] + (at > previous + 1)
                    has_slot |= at > previous + 1
                    length, previous = length + 1, at
                    if has_slot and is_new:
                        uses[count] = steps
                        count += 1
    return uses[:count]


@kernel
def _lower_bound(steps: Ints, depth: int, low: int, high: int, step: int) -> int:
    while low < high:
        middle = (low + high) >> 1
        if steps[middle, depth] < step:
            low = middle + 1
        else:
            high = middle
    return low


@kernel
def match_exactly(words: Ints, starts: Ints, common: Bools, steps: Ints) -> tuple[Ints, Ints]:
    """The shortest match of each pattern from each word: starts by text, and rows of pattern, first, last.

    `steps` is sorted, so the patterns that share a prefix are a range of it. The search visits a prefix
    once, with the set of all positions at which it can end, so repeated words cannot make it branch.
    `common` marks the words that fill no slot; its last entry stands for NONE.
    """
    roots = np.searchsorted(steps[:, 0].copy(), 2 * np.arange(len(common)))
    follows = np.zeros(2 * len(common), np.bool_)
    for step in steps[:, 1:].ravel():
        follows[step] = step != NONE
    found_starts, found = np.zeros(len(starts), np.int64), np.empty((len(steps) + 1024, 3), np.int32)
    text = count = 0
    first = starts[0]
    while True:
        text, first, count = _match_while_room(
            words, starts, common, steps, roots, follows, text, first, found_starts, found, count
        )
        if text == len(starts) - 1:
            return found_starts, found[:count]
        found = np.concatenate((found, np.empty_like(found)))


@kernel
def _match_while_room(
    words: Ints,
    starts: Ints,
    common: Bools,
    steps: Ints,
    roots: Ints,
    follows: Bools,
    from_text: int,
    from_word: int,
    found_starts: Ints,
    found: Ints,
    count: int,
) -> tuple[int, int, int]:
    stack = np.empty((2 * 64 * MOST_WORDS, 4), np.int64)  # A range, its depth, and where its prefix ends.
    for text in range(from_text, len(starts) - 1):
        end = starts[text + 1]
        for first in range(max(from_word, starts[text]), end):
            word = words[first]
            if word == NONE or roots[word] == roots[word + 1]:
                continue
            if count + len(steps) > len(found):
                return text, first, count
            stack[0, 0], stack[0, 1], stack[0, 2], stack[0, 3] = roots[word], roots[word + 1], 1, 1
            height = 1
            while height:
                height -= 1
                low, high, depth, ends = (
                    stack[height, 0],
                    stack[height, 1],
                    stack[height, 2],
                    stack[height, 3],
                )
                if depth == MOST_WORDS or steps[low, depth] == NONE:
                    found[count, 0], found[count, 1], found[count, 2] = (
                        low,
                        first,
                        first + trailing_zeros(ends),
                    )
                    count, low = count + 1, low + 1
                if low == high:
                    continue
                for slot in range(2):
                    places = _next_places(words, common, follows, first, end, ends, slot)
                    while places:
                        word = words[first + trailing_zeros(places)]
                        same = _places_of(words, first, places, word)
                        places ^= same
                        child = _lower_bound(steps, depth, low, high, 2 * word + slot)
                        if child < high and steps[child, depth] == 2 * word + slot:
                            stack[height, 0], stack[height, 2], stack[height, 3] = child, depth + 1, same
                            stack[height, 1] = _lower_bound(steps, depth, child, high, 2 * word + slot + 1)
                            height += 1
        found_starts[text + 1] = count
    return len(starts) - 1, 0, count


@kernel
def _next_places(
    words: Ints, common: Bools, follows: Bools, first: int, end: int, ends: int, slot: int
) -> int:
    """Where a pattern's next word may stand, at once or after a slot, as bits counted from `first`."""
    places = 0
    while ends:
        previous = first + trailing_zeros(ends)
        ends &= ends - 1
        for at in range(previous + 1 + slot, min(end, previous + 2 + slot * LONGEST_SLOT)):
            if slot and common[words[at - 1]]:
                break
            places |= (1 if follows[2 * words[at] + slot] else 0) << (at - first)
    return places


@kernel
def _places_of(words: Ints, first: int, places: int, word: int) -> int:
    same = 0
    while places:
        place = trailing_zeros(places)
        same |= (1 if words[first + place] == word else 0) << place
        places &= places - 1
    return same


@kernel
def _found_in_order(words: Ints, mask_rows: Ints, masks: Ints, found: Ints) -> None:
    """How many words of each pattern a text holds in order: bit-parallel LCS (Hyyrö 2004), a byte each."""
    found[:] = 0xFF
    for word in words:
        if mask_rows[word] != NONE:
            mask = masks[mask_rows[word]]
            for pattern in range(len(found)):
                state = found[pattern]
                found[pattern] = (state + (state & mask[pattern])) | (state & ~mask[pattern])
    for pattern in range(len(found)):
        zeros = 0
        for bit in range(MOST_WORDS):
            zeros += (~found[pattern] >> bit) & 1
        found[pattern] = zeros


@kernel
def _masks(steps: Ints, word_count: int) -> tuple[Ints, Ints]:
    """For each word that the patterns use, a row that has its places in each pattern as bits."""
    mask_rows, used = np.full(word_count + 1, NONE, np.int32), 0
    for step in steps.ravel():
        if step != NONE and mask_rows[step >> 1] == NONE:
            mask_rows[step >> 1] = used
            used += 1
    masks = np.zeros((used, len(steps)), np.uint8)
    for pattern in range(len(steps)):
        for place in range(MOST_WORDS):
            if steps[pattern, place] != NONE:
                masks[mask_rows[steps[pattern, place] >> 1], pattern] |= 1 << place
    return mask_rows, masks


@kernel
def weigh(
    words: Ints, starts: Ints, word_count: int, steps: Ints, partial: Ints, exact_starts: Ints, exact: Ints
) -> tuple[Ints, Ints, Floats]:
    """Rows of weights: 1 for the `exact` matches, 0.5 × found / expected for others among `partial`."""
    mask_rows, masks = _masks(steps[partial], word_count)
    unit = (0.5 / (steps[partial] != NONE).sum(axis=1)).astype(np.float32)
    lanes = np.full(len(steps), len(partial), np.int32)
    lanes[partial] = np.arange(len(partial))
    found = np.zeros(len(partial) + 1, np.uint8)
    room = len(exact) + (len(starts) - 1) * len(partial) + 1  # Only the pages written take memory.
    columns, values = np.empty(room, np.int32), np.empty(room, np.float32)
    row_starts, count = np.zeros(len(starts), np.int64), 0
    for text in range(len(starts) - 1):
        _found_in_order(words[starts[text] : starts[text + 1]], mask_rows, masks, found[:-1])
        for pattern in exact[exact_starts[text] : exact_starts[text + 1]]:
            columns[count], values[count], found[lanes[pattern]] = pattern, 1, 0
            count += 1
        for lane in range(len(partial)):
            columns[count], values[count] = partial[lane], unit[lane] * found[lane]
            count += found[lane] >= FEWEST_FOUND
        row_starts[text + 1] = count
    return row_starts, columns[:count], values[:count]


@kernel
def align(words: Ints, steps: Ints) -> Ints:
    """The positions in one text of as many of one pattern's words as it holds in order."""
    size = (steps != NONE).sum()
    longest = np.zeros((len(words) + 1, size + 1), np.int8)
    for at in range(len(words)):
        for place in range(size):
            both = longest[at, place] + (words[at] == steps[place] >> 1)
            longest[at + 1, place + 1] = max(both, longest[at, place + 1], longest[at + 1, place])
    at, place = len(words), size
    positions = np.empty(longest[at, place], np.int32)
    while longest[at, place]:
        if longest[at - 1, place] == longest[at, place]:
            at -= 1
        elif longest[at, place - 1] == longest[at, place]:
            place -= 1
        else:
            at, place = at - 1, place - 1
            positions[longest[at, place]] = at
    return positions
