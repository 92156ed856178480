"""Accounts that seem to be one person's. A classifier splits their chance, and then names neither."""

from collections.abc import Sequence

import numpy as np

from authorship.arrays import Ints
from authorship.likelihood.cohort import SAMPLE, Cohort
from authorship.likelihood.population_fit import WriterProfiles
from authorship.likelihood.ratios import Ratios, fused, without_population
from authorship.likelihood.reference_free import MOST_QUESTIONED
from authorship.likelihood.sets import TextSets, sample
from authorship.text.language import Languages
from authorship.text.preprocessing import Preprocessing

COHORT_WEIGHT = 2 / 3
"""The cohort's score against the reference-free ratio. Chosen with the bars below."""
AUTHORS, LEAST_LOG_RATIOS = (5, 12), (4.0, 5.7)
"""For the two scores fused. The bar rises with the cohort, as the scores of two lookalikes do.

The numbers were chosen on accounts halved within the training files, and on the sample of chat.
"""
LEAST_REFERENCE_FREE = 1.0
"""Two people who share a topic or a language stand out in a cohort, but can be told apart. Chosen with the
bars above."""

_FEWEST_IN_A_COHORT = 4
"""A pair needs two other authors for a mean and a spread."""
_MOST_COMPARED = 20
"""The likeliest pairs that also get the reference-free ratio. A budget of training time."""
_USUAL_NEIGHBOUR = 3
"""The fourth nearest author shows an author's usual distance, even if three accounts are their own."""
_LONGEST_READ = 500
"""In characters. The ratio does not hold for longer messages, so there is no need to count them whole."""


def second_accounts(sets: Sequence[Sequence[str]], profiles: WriterProfiles, suspects: int) -> Ints:
    """Pairs of a suspect and a later author, each a position in `sets`, which has the suspects first."""
    authors = _worth_comparing(profiles, len(sets), suspects)
    read = TextSets.of_messages(
        [[text[:_LONGEST_READ] for text in sample(sets[author], MOST_QUESTIONED)] for author in authors]
    )
    pairs = np.column_stack(np.triu_indices(len(authors), 1))
    pairs = pairs[authors[pairs[:, 0]] < suspects]
    in_cohort = np.full(len(pairs), np.nan)
    if len(authors) >= _FEWEST_IN_A_COHORT:
        cohort = Cohort.of(read, Preprocessing(), Languages())
        in_cohort = Ratios.of(cohort, cohort.members, cohort.members, in_domain=True).unbounded[*pairs.T]
    likeliest = np.sort(np.argsort(-in_cohort, kind="stable")[:_MOST_COMPARED])
    pairs, in_cohort = pairs[likeliest], in_cohort[likeliest]
    without = without_population(read, read, pairs, Preprocessing())
    # Among many authors, the ratio must also outweigh the number of pairs that were looked at.
    looked_at = suspects * (len(sets) - (suspects + 1) / 2)
    least = max(np.interp(len(sets), AUTHORS, LEAST_LOG_RATIOS), np.log(looked_at))
    found = (fused(in_cohort, without, np.array(COHORT_WEIGHT)) >= least) & (without >= LEAST_REFERENCE_FREE)
    return authors[pairs[found]]


def _worth_comparing(profiles: WriterProfiles, count: int, suspects: int) -> Ints:
    """All, or among many those of the pairs with a suspect whose vocabularies stand out as nearest."""
    if count <= SAMPLE:
        return np.arange(count)
    distances = profiles.vocabulary_distances()[:count, :count]
    np.fill_diagonal(distances, np.inf)
    usual = np.partition(distances, _USUAL_NEIGHBOUR, axis=1)[:, _USUAL_NEIGHBOUR]
    excess = (distances - (usual[:, None] + usual) / 2)[:suspects]
    nearest = np.unravel_index(np.argsort(excess, axis=None, kind="stable")[: SAMPLE // 2], excess.shape)
    return np.unique(nearest)
