"""Showing one habit once. A single turn of phrase yields dozens of overlapping n-grams and patterns."""

import re
from collections.abc import Mapping, Sequence

import numpy as np

from authorship.arrays import Bools, Floats, Ints, kernel, starts_of
from authorship.features.encoded import Encoded
from authorship.features.family import Occurrences
from authorship.features.ngrams import CharacterNgrams
from authorship.features.patterns import SLOT, FlexiblePatterns
from authorship.features.style_runs import StyleRuns
from authorship.profiles.forms import WrittenForm
from authorship.profiles.topic import StyleWords
from authorship.text.masking import END, START, show

NEARLY_AS_OFTEN = 0.8
"""A longer string stands for a habit only if it is in this share of the texts of the commonest one."""

_SIGN = re.compile(r"[^\w ]")


def group_overlapping(
    texts: Encoded, found: Mapping[str, tuple[Occurrences, Ints]], counts: Ints, merits: Floats | Ints
) -> Ints:
    """Number the habits of one author's `texts`, the best first, and give each feature's.

    `found` gives by family the occurrences and the chosen columns, in rising order. `counts` (of texts) and
    `merits` follow those columns. A feature joins a habit that half of its occurrences overlap.
    """
    parts, shift = [], 0
    for occurrences, columns in found.values():
        kept = occurrences.only(columns)
        numbers = shift + np.searchsorted(columns, kept.columns)
        parts.append(np.stack([numbers, *texts.extents(kept.symbols, kept.first, kept.last)]))
        shift += len(columns)
    joined = np.concatenate(parts, axis=1)
    features, begins, ends = np.take(joined, np.argsort(joined[0], kind="stable"), axis=1)
    starts = starts_of(np.bincount(features, minlength=shift))
    # Equals go from left to right, so that each piece of a long phrase meets the piece before it.
    order = np.lexsort((-ends[starts[:-1]], begins[starts[:-1]], -merits))
    solid = np.concatenate([np.full(len(found[kind][1]), kind != FlexiblePatterns.name) for kind in found])
    habits = _group(order, starts, begins, ends, counts, solid, len(texts.characters.values))
    return np.unique(habits, return_inverse=True)[1]


def habits_and_leaders(
    texts: Encoded,
    found: Mapping[str, tuple[Occurrences, Ints]],
    names: Sequence[str],
    *,
    counts: Ints,
    merits: Floats,
    tiers: Ints,
    style: StyleWords,
) -> tuple[Ints, Bools]:
    """`group_overlapping`, and which feature stands for each habit.

    A masked run overlaps whatever words fill it. Where it leads, those words are habits of their own.
    """
    kinds = np.repeat(list(found), [len(columns) for _, columns in found.values()])
    masked = kinds == StyleRuns.name
    habits = group_overlapping(texts, found, counts, merits)
    leads = _leaders(habits, counts, names, tiers, masked, style)
    under_masked = np.isin(habits, habits[masked & leads])
    fillers = np.zeros(len(habits), bool)
    for at in np.flatnonzero(under_masked & ~masked).tolist():
        # The "ay:)" of "Friday:)" and "today:)" is only the masked run's sign again.
        is_sign = kinds[at] == CharacterNgrams.name and _SIGN.search(names[at]) is not None
        fillers[at] = not is_sign and _has_content(names[at], style)
    if fillers.any():
        rest = fillers | ~under_masked
        again = {kind: (places, columns[rest[kinds == kind]]) for kind, (places, columns) in found.items()}
        habits[rest] = habits.max() + 1 + group_overlapping(texts, again, counts[rest], merits[rest])
        leads = _leaders(habits, counts, names, tiers, masked, style)
    return habits, leads


def _has_content(name: str, style: StyleWords) -> bool:
    return style.is_topic([WrittenForm("", name, "", 1)])


def _leaders(
    habits: Ints, counts: Ints, names: Sequence[str], tiers: Ints, masked: Bools, style: StyleWords
) -> Bools:
    """Which feature stands for each habit, among the commonest of its highest tier.

    That is the longest `masked` run, unless a feature with a content word is as frequent or there is no such
    run. Then it is the longest string.
    """
    most = np.zeros((len(habits), tiers.max(initial=0) + 1), np.int64)
    np.maximum.at(most, (habits, tiers), counts)
    often = counts >= NEARLY_AS_OFTEN * most[habits, tiers]
    lengths, ranks = np.zeros(len(names), np.int64), masked.astype(np.int64)
    for at in np.flatnonzero(often).tolist():
        lengths[at] = len(names[at]) if masked[at] else _length(names[at])
    most_masked = np.zeros(len(habits), np.int64)
    np.maximum.at(most_masked, habits[masked & often], counts[masked & often])
    contested = ~masked & often & (most_masked[habits] > 0) & (counts >= most_masked[habits])
    for at in np.flatnonzero(contested).tolist():
        ranks[at] = 2 if _has_content(names[at], style) else 0
    order = np.lexsort((-counts, -lengths, -ranks, ~often, -tiers))
    leads = np.zeros(len(habits), bool)
    leads[order[np.unique(habits[order], return_index=True)[1]]] = True
    return leads


def variants_of(habits: Ints, leads: Bools, names: Sequence[str]) -> list[list[str]]:
    """For each leading feature, in order, the other names in its habit."""
    beneath: dict[int, list[str]] = {habit: [] for habit in habits[leads].tolist()}
    for habit, lead, name in zip(habits.tolist(), leads.tolist(), names, strict=True):
        if not lead:
            beneath[habit].append(name)
    return list(beneath.values())


def _length(name: str) -> int:
    """Visible characters. A mark counts as one, and a slot counts against, as harder to read."""
    plain = name.replace(" ", "").replace(show(START), "^").replace(show(END), "$")
    return len(plain) - 3 * plain.count(SLOT)


@kernel
def _group(
    order: Ints, starts: Ints, begins: Ints, ends: Ints, counts: Ints, solid: Bools, length: int
) -> Ints:
    """Each feature's habit, known by the place in `order` of the feature that founded it."""
    unclaimed = len(order)
    claims = np.full(length, unclaimed, np.int32)
    parents = np.arange(len(order))
    for place, feature in enumerate(order):
        own = slice(starts[feature], starts[feature + 1])
        met, times = _mostly_overlapped(begins[own], ends[own], claims, parents)
        if len(met):
            parents[place] = met[0]
        for at in range(1, len(met) if solid[feature] else 0):
            # Two pieces of one long word or phrase may each have founded a habit before this joined them.
            if 2 * times[at] >= counts[order[met[at]]]:
                parents[met[at]] = met[0]
        if 2 * counts[feature] >= counts[order[parents[place]]]:  # A rare continuation widens no habit.
            for at in range(starts[feature], starts[feature + 1]):
                for position in range(begins[at], ends[at]):
                    if claims[position] == unclaimed:
                        claims[position] = parents[place]
    habits = np.empty(len(order), np.int64)
    for place, feature in enumerate(order):
        habits[feature] = _root(parents, place)
    return habits


@kernel
def _root(parents: Ints, place: int) -> int:
    while parents[place] != place:
        place = parents[place]
    return place


@kernel
def _mostly_overlapped(begins: Ints, ends: Ints, claims: Ints, parents: Ints) -> tuple[Ints, Ints]:
    """The habits that at least half of some occurrences overlap, oldest first, and how many overlap each."""
    times, last_met = {-1: 0}, {-1: 0}
    for at in range(len(begins)):
        previous = len(parents)
        for claim in claims[begins[at] : ends[at]]:
            if claim != previous and claim < len(parents):
                previous, habit = claim, _root(parents, claim)
                if last_met.get(habit, -1) != at:
                    last_met[habit], times[habit] = at, times.get(habit, 0) + 1
    met = np.sort(np.array([habit for habit in times if 2 * times[habit] >= len(begins)], np.int64))
    return met, np.array([times[habit] for habit in met], np.int64)
