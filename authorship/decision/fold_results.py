"""Which folds to train, and what each of them gives."""

from dataclasses import dataclass

import numpy as np

from authorship.arrays import Bools, Floats, Ints
from authorship.corpus.folds import PARTS, Fold, Passages, Splitter
from authorship.decision.calibration import STRANGER
from authorship.decision.population import Population
from authorship.decision.probes import Runs
from authorship.errors import CorpusError

FEW_AUTHORS = 20
"""Under this many, leaving authors out eases the task too much, so accuracy needs folds that keep all."""
TESTS_A_FOLD = 2000

_STRANGERS_WANTED = 100
_PASSAGES_IN_ALL_FOLDS = 150_000
_TESTS_A_SUSPECT = 100
_MOST_TESTED = 1250


@dataclass(frozen=True)
class FoldResult:
    """One fold's test passages that passed the screen, in order of author, with their scores."""

    candidates: Ints
    """The authors that it was trained on."""
    trained_on: Ints
    rows: Ints
    writers: Ints
    messages: Ints
    scores: Floats
    profiles: Floats
    centres: Floats
    refused: Ints
    """The first passage of each test message that did not pass."""
    counts_known: bool
    """Whether its listed authors' texts count towards the figures, or only towards spotting strangers."""

    def truth(self, runs: Runs) -> Ints:
        """For each case, a position in `candidates`, or STRANGER."""
        writers = self.writers[runs.begins]
        places = np.minimum(np.searchsorted(self.candidates, writers), len(self.candidates) - 1)
        return np.where(self.candidates[places] == writers, places, STRANGER)

    def whole_messages(self) -> Runs:
        begins = np.flatnonzero(np.diff(self.messages, prepend=-1))
        return Runs(begins, np.diff(begins, append=len(self.rows)))

    def runs(self, size: int) -> Runs:
        """Runs of one writer's passages. Those that overlap by more than half add little."""
        first = self.writers[: max(len(self.writers) - size + 1, 0)]
        begins = np.flatnonzero(self.writers[size - 1 :] == first)
        begins = begins[:: (size + 1) // 2]
        return Runs(begins, np.full(len(begins), size))


def stand_ins(population: Population) -> Bools:
    """Who takes turns at being a stranger: everyone but a lone suspect."""
    return np.asarray((np.arange(len(population)) >= population.suspects) | (population.suspects > 1))


def plan(
    passages: Passages, splitter: Splitter, population: Population, most_folds: int = PARTS
) -> list[tuple[Fold, bool]]:
    """As few folds as give enough test texts and enough different strangers, each with its `counts_known`."""
    authors = len(population)
    few = authors < FEW_AUTHORS or not population.measures_strangers
    wanted = -(-_STRANGERS_WANTED * PARTS // authors)
    fewest = 1 if population.suspects >= _STRANGERS_WANTED * PARTS else 2
    count = min(most_folds, max(fewest, min(PARTS, wanted, _PASSAGES_IN_ALL_FOLDS // len(passages.texts))))
    usual = np.median(np.bincount(passages.authors))
    most = np.full(authors, int(max(5, min(TESTS_A_FOLD / authors, usual))))
    # The figures rest on the suspects' tests alone.
    most[: population.suspects] = max(
        most[0], min(_TESTS_A_SUSPECT, TESTS_A_FOLD // population.suspects, usual)
    )
    # Every test has a score for every author, so past some number only a sample of the authors is tested.
    most[np.arange(authors) * _MOST_TESTED % authors >= _MOST_TESTED] = 0
    folds = []
    if few:
        numbers = range(1 if passages.timed.all() else count)
        folds += [(splitter.fold(number, strangers=False, most_tests=most), True) for number in numbers]
    if population.measures_strangers:
        numbers = range(min(PARTS if few else count, stand_ins(population).sum()))
        folds += [(splitter.fold(number, strangers=True, most_tests=most), not few) for number in numbers]
    tested = {
        author
        for fold, counts_known in folds
        for author in np.intersect1d(passages.authors[fold.test], passages.authors[fold.train])
        if counts_known
    }
    if len(tested) < 2 or min(tested) >= population.suspects:
        raise nothing_to_test()
    return [(fold, counts_known) for fold, counts_known in folds if len(fold.test)]


def repeats(authors: int, most_folds: int) -> float:
    """About how many times the model and the folds of `plan` go through a corpus, at most."""
    kept = 1 - 1 / PARTS
    if authors >= FEW_AUTHORS:
        return 1 + most_folds * kept**2
    return 1 + most_folds * kept + (authors > 2) * min(PARTS, authors) * kept * min(kept, 1 - 1 / authors)


def nothing_to_test() -> CorpusError:
    return CorpusError(
        "Nothing is left to test on, so no answer could be trusted: at least two authors, a suspect among "
        "them, need two or more different messages with words each, or one long text. "
        "50 an author is a good start."
    )
