"""Whether a lead rests on one word, which anyone could have added: the case is scored again without it."""

import re
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from authorship.arrays import Bools, Floats, Ints, starts_of
from authorship.attribution.scoring import ScoredCases, chunks_of
from authorship.decision.posteriors import Posteriors
from authorship.decision.probes import weighted
from authorship.parallel import on_threads

if TYPE_CHECKING:
    from authorship.attribution.model import Model

_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff"
_WORD = re.compile(rf"(?:https?://|www\.|@)\S+|(#?[^\W{_UNSPACED}]+(?:['’][^\W{_UNSPACED}]+)*)")
_LONGEST_CASE = 3_000
"""In characters. In more text than this, no single word carries a lead."""
_LEAST_DROP = 0.2


@dataclass(frozen=True, eq=False, repr=False)
class _Ablated:
    """The cases that have been scored again."""

    rows: Ints
    words: list[str]
    """The word that speaks most for each one's candidate; empty where there is none to take out."""
    posteriors: Posteriors
    """Without that word, and with the case's own candidate as the only one."""


class KeyWords:
    """Scoring again costs as much as the answer did, so it waits until a rule names the case."""

    def __init__(self, model: "Model", cases: list[tuple[str, ...]], posteriors: Posteriors) -> None:
        """`cases` has the judged texts of each of `posteriors`."""
        self._model, self._cases, self._posteriors = model, cases, posteriors
        lengths = np.array([sum(map(len, texts)) + len(texts) - 1 for texts in cases], np.int64)
        self._eligible = (posteriors.among_suspects[:, 0] >= 0.5) & (lengths <= _LONGEST_CASE)
        self._ablated = _Ablated(np.zeros(0, np.int64), [], Posteriors.unjudged(np.zeros(0, np.int64)))

    def notes(self, named: Bools, strangers: float) -> dict[int, str]:
        """For each named case whose candidate would be likelier wrong than right without the word."""
        ablated = self._with(np.flatnonzero(named & self._eligible))
        chances = self._posteriors.chances(strangers)[ablated.rows, 0]
        rest = ablated.posteriors.chances(strangers)[:, 0]
        tried = named[ablated.rows] & (ablated.posteriors.candidates[:, 0] >= 0)
        return {
            int(ablated.rows[at]): f"The lead rests on one word, “{ablated.words[at]}”, which anyone could "
            f"add. Without it the chance is {rest[at]:.0%}."
            for at in np.flatnonzero(tried & (rest < np.minimum(0.5, chances - _LEAST_DROP))).tolist()
        }

    def _with(self, rows: Ints) -> _Ablated:
        """What is known is replaced and never changed, for several threads may ask at once."""
        known = self._ablated
        if len(new := np.setdiff1d(rows, known.rows)):
            cases, candidates = (
                [self._cases[row] for row in new.tolist()],
                self._posteriors.candidates[new, 0],
            )
            words = strongest_words(self._model, ["\n".join(texts) for texts in cases], candidates)
            posteriors = _posteriors_without(self._model, cases, words, candidates)
            known = self._ablated = _Ablated(
                np.append(known.rows, new),
                known.words + words,
                Posteriors.joined([known.posteriors, posteriors]),
            )
        return known


def strongest_words(model: "Model", texts: list[str], candidates: Ints) -> list[str]:
    """The word of each text that speaks most for its candidate, or "" if it has none."""
    vocabulary, numbers, rows = _words_of(texts)
    # A word that the method never sees is no reason for a lead: any other of its shape would do the same.
    seen = model.scorer.preprocessing.keeps(vocabulary)[numbers]
    numbers, rows = numbers[seen], rows[seen]
    pulls = pd.Series(_pulls(model, vocabulary, numbers, candidates[rows]))
    strongest = [""] * len(texts)
    for at in pulls.groupby(rows).idxmax().tolist():
        strongest[rows[at]] = vocabulary[numbers[at]]
    return strongest


def _words_of(texts: list[str]) -> tuple[list[str], Ints, Ints]:
    """The distinct words, and for each use of one, its number and its text's."""
    # No word spans a space, so each distinct run between spaces is searched once.
    split = pc.ascii_split_whitespace(pa.array(texts, pa.large_string()))
    runs = pc.dictionary_encode(split.flatten())
    found = [list(filter(None, _WORD.findall(run))) for run in runs.dictionary.to_pylist()]
    numbers, vocabulary = pd.factorize(np.array(list(chain.from_iterable(found)), object))
    counts, used = np.array([len(own) for own in found], np.int64), runs.indices.to_numpy()
    uses = starts_of(counts[used])
    places = np.arange(uses[-1]) + np.repeat(starts_of(counts)[used] - uses[:-1], counts[used])
    rows = np.repeat(split.value_parent_indices().to_numpy(), counts[used])
    return vocabulary.tolist(), numbers[places], rows


def _pulls(model: "Model", vocabulary: list[str], numbers: Ints, authors: Ints) -> Floats:
    """How far the word of each of `numbers` favours the matching one of `authors` over the average author.

    Each word is scored as a text by itself, which any method can do.
    """
    order = np.argsort(numbers)
    firsts = np.searchsorted(numbers[order], np.arange(len(vocabulary) + 1))
    pulls = np.zeros(len(numbers), np.float32)

    def fill(words: slice) -> None:
        uses = order[firsts[words.start] : firsts[words.stop]]
        scores = weighted(model.scorer.score(vocabulary[words]), model.calibration.weights)
        scores -= scores.mean(axis=1, keepdims=True)
        pulls[uses] = scores[numbers[uses] - words.start, authors[uses]]

    if vocabulary:
        on_threads(fill, chunks_of(model, np.array([len(word) for word in vocabulary])))
    return pulls


def _posteriors_without(
    model: "Model", cases: list[tuple[str, ...]], words: list[str], candidates: Ints
) -> Posteriors:
    rows = np.flatnonzero([bool(word) for word in words])

    def weigh(chunk: slice) -> Posteriors:
        own = rows[chunk]
        rest = [[_without(text, words[row]) for text in cases[row]] for row in own.tolist()]
        probes = ScoredCases.without_validation(model, rest).probes
        return model.posteriors(probes, len(model.authors)).only(candidates[own])

    lengths = np.array([sum(map(len, cases[row])) for row in rows.tolist()], np.int64)
    return Posteriors.joined(on_threads(weigh, chunks_of(model, lengths))).placed(rows, len(cases))


def _without(text: str, word: str) -> str:
    """
    >>> _without("Tea? I love tea, said @tea to a teacher", "tea")
    '? I love, said @tea to a teacher'
    """
    word = word.lower()

    def cut(run: str) -> str:
        pieces, done = [], 0
        for match in _WORD.finditer(run):
            if match[1] and match[1].lower() == word:
                pieces.append(run[done : match.start()].removesuffix(" "))
                done = match.end()
        return "".join([*pieces, run[done:]])

    # Only the few runs between spaces that hold these letters are searched.
    first, *others = text.split(" ")
    return cut(first) + "".join([cut(f" {run}") if word in run.lower() else f" {run}" for run in others])
