"""Ratios among accounts of which several may have one writer.

The cohort's regression removes what other accounts share, so a writer's further accounts would erase the
likeness of any two of them. Accounts are therefore first clustered by a score that needs no cohort, and each
cluster is weighed with its members out of the cohort. What does not hold together then is put back.

The constants were chosen on the tuning corpora of `benchmarks.groups`.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from scipy.cluster.hierarchy import linkage
from scipy.spatial.distance import squareform

from authorship.arrays import Bools, Floats, Ints, SparseRows
from authorship.likelihood import cohort_score
from authorship.likelihood.cohort import OUTSIDER, RIDGE, SAMPLE, Cohort, Residuals, places_among
from authorship.likelihood.ngram_counts import inner_products
from authorship.likelihood.population_fit import share_a_second_language
from authorship.likelihood.ratios import Ratios, bounded, towards_one, without_population
from authorship.verification.background import FEWEST_ACCOUNTS

REFERENCE_FREE_WEIGHT, CLOSENESS_WEIGHT = 0.5, 3.5
"""In the link score. A logistic regression weighs the two log ratios about equally."""

LEAST_LINK = 3.0
"""The mean link score at which accounts hold together. A lower one gave more false links."""

CANDIDATE_CUT = 2.0
"""The mean cohort-free score at which accounts are tried as a group. A lower cut found no more."""

NEAREST = 40
"""An account gets a reference-free ratio with so many others, since that is slow for all pairs. A budget of
time."""

_COSINE_WEIGHT = 0.5
"""Of the standardised cosine in the cohort-free score, beside the reference-free log ratio."""
_NORMAL_SCALE = 1.4826
"""From a median absolute deviation to a standard deviation."""


def link_scores(log_ratios: Floats, reference_free: Floats, closeness: Floats) -> Floats:
    """What accounts are linked by. It is no ratio: it ranks pairs, and its tail is measured in each corpus.

    People who share a subject have a high ratio against the cohort, and people who write plainly have a high
    reference-free one. Mostly only one writer's accounts have both. No pair reaches `LEAST_LINK` without a
    ratio over 1. Where there is no reference-free ratio (NaN), as for documents, closeness would follow the
    subject unchecked, so only the cohort's ratio counts.
    """
    support = REFERENCE_FREE_WEIGHT * reference_free + CLOSENESS_WEIGHT * (closeness.clip(0, 1) - 0.5)
    scores = (1 - REFERENCE_FREE_WEIGHT) * log_ratios + np.nan_to_num(support)
    return np.asarray(np.minimum(scores, LEAST_LINK + log_ratios))


def merges(scores: Floats, least: float) -> Iterator[tuple[Ints, Ints, float]]:
    """Average linkage on a square table of scores: two clusters and their mean score, down to `least`.

    >>> [(len(a) + len(b), mean) for a, b, mean in merges(np.array([[0, 5, 1], [5, 0, 3], [1, 3, 0]]), 0)]
    [(2, 5.0), (3, 2.0)]
    """
    condensed, clusters = squareform(scores, checks=False), list(np.arange(len(scores))[:, None])
    highest = condensed.max()
    for one, other, distance, _ in linkage(highest - condensed, "average"):
        if highest - distance < least:
            return
        ends = clusters[int(one)], clusters[int(other)]
        clusters.append(np.concatenate(ends))
        yield *ends, float(highest - distance)


@dataclass(frozen=True, eq=False)
class GroupedRatios:
    """Tables of first sets × second sets, in which a group's pairs are weighed without the rest of it."""

    ratios: Ratios
    to_group: Floats
    """For a pair that is in one group: the mean log ratio of either set with the rest of that group,
    whichever is lower. NaN for other pairs. A group has three sets or more."""

    @property
    def together(self) -> Bools:
        return np.asarray(np.isfinite(self.to_group))

    @classmethod
    def of(
        cls, cohort: Cohort, first: Residuals, second: Residuals, reference_free: Floats | None = None
    ) -> "GroupedRatios":
        """One side at least is of the cohort's own accounts, which therefore fits.

        Those accounts are grouped once for all, and any other set is grouped with them by itself. So a pair
        has one ratio, whatever else is asked. `reference_free` is that of `reference_free_among` the members.
        """
        found = cls(
            Ratios.of(cohort, first, second, in_domain=True),
            np.full((len(first.sets), len(second.sets)), np.nan),
        )
        added_members = np.flatnonzero(first.own_side | second.own_side)
        rows, columns = (
            np.where(np.isin(own.places, added_members), OUTSIDER, own.places) for own in (first, second)
        )
        if (rows != OUTSIDER).any() and (columns != OUTSIDER).any():
            if reference_free is None:
                reference_free = reference_free_among(cohort, cohort.members)
            for group in _groups(cohort, cohort.members, reference_free, holding=rows):
                found._enter(group, _positions(group.places, rows), _positions(group.places, columns))
        if (columns != OUTSIDER).any():
            # Of many writers, who are mostly different people, an account can join only the one it fits best.
            barred = np.zeros((len(rows), len(cohort)), bool) | first.own_side
            if len(added_members):
                logs = np.nan_to_num(found.ratios.unbounded[:, columns != OUTSIDER])
                barred[:, columns[columns != OUTSIDER]] = logs < logs.max(axis=0)
            for at, group in _groups_around(cohort, first, np.flatnonzero(rows == OUTSIDER), barred):
                found._enter(group, (np.array([at]), np.array([0])), _positions(group.places, columns))
        if (rows != OUTSIDER).any():
            for at, group in _groups_around(
                cohort, second, np.flatnonzero(columns == OUTSIDER), second.own_side
            ):
                found._enter(group, _positions(group.places, rows), (np.array([at]), np.array([0])))
        return found

    def _enter(self, group: "_Group", rows: tuple[Ints, Ints], columns: tuple[Ints, Ints]) -> None:
        """`rows` and `columns` are some positions in these tables, and the same sets' in the group's."""
        cells, own = np.ix_(rows[0], columns[0]), np.ix_(rows[1], columns[1])
        ratios, logs = self.ratios, group.log_ratios[own]
        held = towards_one(bounded(logs, group.population), ratios.mismatches[cells])
        for table, values in (
            (ratios.unbounded, logs),
            (ratios.log_ratios, held),
            (ratios.disattenuated, group.closeness[own]),
        ):
            table[cells] = np.where(group.in_second_language[own], table[cells], values)
        among = bounded(group.log_ratios, group.population)
        among = np.where(group.in_second_language, np.minimum(among, 0), among)
        means = (among.sum(axis=1) - among.diagonal()) / (len(among) - 1)
        weaker = np.minimum.outer(means[rows[1]], means[columns[1]])
        self.to_group[cells] = towards_one(weaker, ratios.mismatches[cells])


@dataclass(frozen=True, eq=False)
class _Group:
    places: Ints
    """Of its sets, among the cohort's members."""
    population: int
    """The number of other accounts."""
    log_ratios: Floats
    closeness: Floats
    in_second_language: Bools
    """Its sets × its sets. No cohort fits a pair that shares a second language, so that keeps its ratio."""


def reference_free_among(cohort: Cohort, pool: Residuals) -> Floats:
    """Sets × sets: log ratios for near pairs. The others have NaN, as have long texts and tiny sets."""
    near = _nearest(_standardised_cosines(cohort, pool, pool))
    pairs = np.argwhere(np.triu(near | near.T, 1))
    table = np.full(near.shape, np.nan)
    table[*pairs.T] = without_population(pool.sets, pool.sets, pairs, cohort.preprocessing)
    return np.asarray(np.fmax(table, table.T))


def _groups(cohort: Cohort, pool: Residuals, reference_free: Floats, holding: Ints) -> Iterator[_Group]:
    """The groups among some sets, if they have one of those at the positions `holding`."""
    # Documents on one subject would pass for one writer's by their cosine alone, so they form no cluster.
    cohort_free = np.nan_to_num(reference_free + _COSINE_WEIGHT * _standardised_cosines(cohort, pool, pool))
    candidates = _clusters(cohort_free, CANDIDATE_CUT)
    while candidates:
        chosen = candidates.pop()
        others = np.flatnonzero(~np.isin(cohort.members.places, pool.places[chosen]))
        if len(others) < FEWEST_ACCOUNTS - 1 or not np.isin(chosen, holding).any():
            continue
        logs, closeness = _weighed_against(cohort, others, pool, chosen)
        parts = _clusters(link_scores(logs, reference_free[np.ix_(chosen, chosen)], closeness), LEAST_LINK)
        if [len(part) for part in parts] == [len(chosen)]:
            sets = pool.sets.take(chosen)
            mixed = share_a_second_language(cohort, sets, sets, np.ones(logs.shape, bool))
            yield _Group(
                pool.places[chosen], cohort.population - len(cohort) + len(others), logs, closeness, mixed
            )
        else:
            candidates += [chosen[part] for part in parts]


def _groups_around(
    cohort: Cohort, side: Residuals, chosen: Ints, barred: Bools
) -> Iterator[tuple[int, _Group]]:
    """For each of some sets that forms a group with members: its position, and the group, which it heads.

    `barred` is the side's sets × the members that may not join them.
    """
    if not len(chosen):
        return
    members = cohort.members
    cosines = np.where(barred, -np.inf, _standardised_cosines(cohort, side, members))[chosen]
    pairs = np.argwhere(_nearest(cosines))
    logs = without_population(side.sets.take(chosen), members.sets, pairs, cohort.preprocessing)
    pairs = pairs[logs + _COSINE_WEIGHT * cosines[*pairs.T] >= CANDIDATE_CUT]
    for row in np.flatnonzero(np.bincount(pairs[:, 0]) > 1):
        own, near = chosen[[row]], pairs[pairs[:, 0] == row, 1]
        sets, places = side.sets.take(own) + members.sets.take(near), np.append(side.places[own], near)
        pool = cohort.residuals(sets, places, added_members=np.flatnonzero(side.own_side))
        for group in _groups(cohort, pool, reference_free_among(cohort, pool), holding=np.array([0])):
            yield own.item(), group


def _weighed_against(cohort: Cohort, others: Ints, pool: Residuals, chosen: Ints) -> tuple[Floats, Floats]:
    """Chosen × chosen sets: log ratios and closeness, with only the `others` as the cohort.

    Of very many others, the nearest are taken: they explain the most, and the rest would only cost time.
    """
    others = np.sort(others[np.argsort(-pool.cosines[chosen].mean(axis=0)[others], kind="stable")[:SAMPLE]])
    members, cosines = cohort.members, cohort.members.cosines[np.ix_(others, others)]
    precision = np.linalg.inv(cosines + RIDGE * np.eye(len(others)))

    def regressed(own: Residuals, rows: Ints, places: Ints, vectors: SparseRows) -> Residuals:
        cosines = own.cosines[np.ix_(rows, others)]
        return Residuals(
            sets=own.sets.take(rows),
            places=places,
            own_side=own.own_side[others],
            vectors=vectors,
            noise=own.noise[rows],
            shapes=own.shapes.take(rows),
            shape_noise=own.shape_noise[rows],
            shape_counts=own.shape_counts.take(rows),
            cosines=cosines,
            coefficients=cosines @ precision,
            shrinkage=np.where(places == OUTSIDER, 1, RIDGE * precision.diagonal()[places]),
        )

    # Members are scored from their cosines, so their vectors need not be copied.
    rest = regressed(members, others, np.arange(len(others)), members.vectors.take(others[:0]))
    smaller = replace(cohort, precision=precision, members=rest)
    outside = regressed(pool, chosen, np.full(len(chosen), OUTSIDER), pool.vectors.take(chosen))
    scores = cohort_score.Scores.of(smaller, outside, outside)
    # The calibration allows for a member's having shaped the weights of the n-grams, and these still have.
    as_before = replace(outside, places=pool.places[chosen])
    return cohort_score.log_ratios(smaller, as_before, as_before, scores), scores.disattenuated


def _standardised_cosines(cohort: Cohort, first: Residuals, second: Residuals) -> Floats:
    """First × second: cosines about the members' mean, as robust z-scores among theirs."""
    members = cohort.members
    centre = members.cosines.mean()

    def centred(cosines: Floats, row_means: Floats, column_means: Floats) -> Floats:
        lengths = (np.sqrt((1 - 2 * means + centre).clip(1e-9)) for means in (row_means, column_means))
        return np.asarray((cosines - row_means[:, None] - column_means + centre) / np.outer(*lengths))

    sample = members.places[:: len(cohort) // SAMPLE + 1]
    means = members.cosines[sample].mean(axis=1)
    usual = squareform(centred(members.cosines[np.ix_(sample, sample)], means, means), checks=False)
    spread = max(_NORMAL_SCALE * np.median(np.abs(usual - np.median(usual))), 1e-9)
    cosines = first.cosines if second is members else inner_products(first.vectors, second.vectors)
    found = centred(cosines, first.cosines.mean(axis=1), second.cosines.mean(axis=1))
    return np.asarray((found - np.median(usual)) / spread)


def _nearest(likeness: Floats) -> Bools:
    """The `NEAREST` cells of each row."""
    count = min(NEAREST, likeness.shape[1])
    return np.asarray(likeness >= np.partition(likeness, -count, axis=1)[:, [-count]]) & np.isfinite(likeness)


def _clusters(scores: Floats, cut: float) -> list[Ints]:
    """Those of three or more. A pair has no further account to leave out."""
    labels = np.arange(len(scores))
    for one, other, _ in merges(scores, cut):
        labels[other] = labels[one[0]]
    return [np.flatnonzero(labels == label) for label in np.flatnonzero(np.bincount(labels) > 2)]


def _positions(group: Ints, places: Ints) -> tuple[Ints, Ints]:
    """Of the members that both have: the positions in `places`, and in the `group`."""
    inside = np.where(places == OUTSIDER, OUTSIDER, places_among(group, places))
    return np.flatnonzero(inside != OUTSIDER), inside[inside != OUTSIDER]
