"""Questioned texts in cases: which of them can be judged at all, and their passages' scores.

A *case* is some neighbouring texts that are taken as one writer's. A lone text is a case of one.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, TypeVar

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Floats, Ints, starts_of
from authorship.corpus.questioned import QuestionedTexts
from authorship.decision.probes import ProbeMessages, Probes, Runs, Scored
from authorship.likelihood.mismatch import as_days
from authorship.parallel import on_threads
from authorship.progress import Progress, silent
from authorship.text.copies import copy_groups
from authorship.text.streams import Texts

if TYPE_CHECKING:
    from authorship.attribution.model import Model

MOST_CHARACTERS = 2_000_000
TOO_MUCH = f"One writer's texts may have {MOST_CHARACTERS:,} characters in all. Give fewer."
REPEATED = "It repeats an earlier message, which counts once."

_Result = TypeVar("_Result")
_CHUNK_CHARACTERS = 120_000
_AUTHORS_PER_CHARACTER = 4
"""A text's scores for so many authors take the memory of one character's n-grams."""
_COMPARED = 2_000


@dataclass(frozen=True, eq=False, repr=False)
class ScoredCases:
    texts: list[str]
    starts: Ints
    """Case `i` has the texts from `starts[i]` to `starts[i + 1]`."""
    reasons: list[str]
    """Why a text cannot be judged, or ""."""
    spans: list[list[tuple[int, int]]]
    """Each text's passages; none where there is a reason."""
    passages: Scored
    counted: Ints
    """How many passages each text counts as."""
    days: Floats
    """When each text was written, or NaN."""

    @classmethod
    def of(cls, model: "Model", questioned: QuestionedTexts, starts: Ints | None = None) -> "ScoredCases":
        """Without `starts`, each text is a case."""
        texts, given = questioned.texts, list(questioned.reasons)
        starts = np.arange(len(texts) + 1) if starts is None else starts
        for begin, end in pairwise(starts.tolist()):
            if end - begin > 1:
                given[begin:end] = _reasons_together(texts[begin:end], given[begin:end])
        objections, rare = model.validator.examine(texts)
        reasons = [one or objection for one, objection in zip(given, objections, strict=True)]
        return cls._scored(model, texts, starts, reasons, rare, as_days(questioned.times))

    @classmethod
    def without_validation(cls, model: "Model", cases: Sequence[Sequence[str]]) -> "ScoredCases":
        """For texts that have passed validation with a word more."""
        texts = [text for own in cases for text in own]
        starts = starts_of(np.array([len(own) for own in cases], np.int64))
        count = len(texts)
        return cls._scored(model, texts, starts, [""] * count, np.zeros(count, bool), np.full(count, np.nan))

    @classmethod
    def _scored(
        cls, model: "Model", texts: list[str], starts: Ints, reasons: list[str], rare: Bools, days: Floats
    ) -> "ScoredCases":
        spans = _trimmed_spans(model, texts, reasons)
        passages = Texts(text[a:b] for text, own in zip(texts, spans, strict=True) for a, b in own)
        seen = model.scorer.preprocessing.apply(passages)
        sizes = np.array([len(own) for own in spans], np.int64)
        nothing = np.zeros((0, len(model.population), len(model.card.members)), np.float32)
        profiles: Floats = np.zeros((len(passages), 0))
        centres: Floats = np.zeros((len(model.population), 0))
        if passages:
            profiles, centres = (
                model.whitening.whitened(model.profile.vectors(seen)),
                model.whitening.centres,
            )
        scored = Scored(
            model.scorer.score(passages) if passages else nothing,
            model.calibration.weights,
            model.scorer.preprocessing.lengths(seen),
            rare.repeat(sizes),
            profiles,
            centres,
            model.calibration.style_weights,
        )
        return cls(texts, starts, reasons, spans, scored, model.validator.counted(sizes), days)

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def sizes(self) -> Ints:
        """How many passages each text has."""
        return np.array([len(own) for own in self.spans], np.int64)

    @property
    def judged_texts(self) -> Ints:
        """The positions of the texts without a reason."""
        return np.flatnonzero(self.sizes)

    @property
    def judged_cases(self) -> Ints:
        """The positions of the cases with such a text."""
        return np.flatnonzero(self._case_totals(self.sizes))

    def by_case(self, values: list[_Result]) -> list[tuple[_Result, ...]]:
        """Split a value for each text by case."""
        every = tuple(values)  # The garbage collector soon stops visiting tuples of strings, but never lists.
        return [every[begin:end] for begin, end in pairwise(self.starts.tolist())]

    @cached_property
    def probes(self) -> Probes:
        """One for each judged case."""
        judged = self.judged_cases
        runs = _runs(self._case_totals(self.sizes)[judged])
        probes = self.passages.cases(runs.mean, self._case_totals(self.counted)[judged])
        return self._of_texts(probes, self.judged_texts, _runs(self._case_totals(self.sizes > 0)[judged]))

    def text_probes(self) -> Probes:
        """One for each judged text."""
        judged = self.judged_texts
        probes = self.passages.cases(_runs(self.sizes[judged]).mean, self.counted[judged])
        return self._of_texts(probes, judged, _runs(np.ones_like(judged)))

    def passage_probes(self) -> Probes:
        """One for each passage."""
        texts = np.arange(len(self.texts)).repeat(self.sizes)
        each = _runs(np.ones_like(texts))
        return self._of_texts(self.passages.cases(each.mean, each.sizes), texts, each)

    def so_far_probes(self) -> Probes:
        """For each judged text, one of it and those before it."""
        judged = self.judged_texts
        runs = Runs(np.zeros_like(judged), np.arange(1, len(judged) + 1))
        return self._of_texts(self._joint(lambda rows: rows.cumsum(axis=0)), judged, runs)

    def leave_one_out_probes(self) -> Probes:
        """For each of two or more judged texts, one of all the others."""
        judged = self.judged_texts
        round_from_next = Runs(np.arange(1, len(judged) + 1), np.full_like(judged, len(judged) - 1))
        return self._of_texts(
            self._joint(lambda rows: rows.sum(axis=0) - rows), np.tile(judged, 2), round_from_next
        )

    def _joint(self, totals: Callable[[np.ndarray], np.ndarray]) -> Probes:
        """For any sets of texts. `totals` turns a row for each judged text into a sum for each set."""
        judged = self.judged_texts
        runs = _runs(self.sizes[judged])

        def mean(rows: np.ndarray) -> Floats:
            weights = runs.sizes.astype(np.float32).reshape(-1, *[1] * (rows.ndim - 1))
            return np.asarray(totals(runs.mean(rows) * weights) / totals(weights))

        return self.passages.cases(mean, totals(self.counted[judged]))

    def _of_texts(self, probes: Probes, texts: Ints, runs: Runs) -> Probes:
        stripped = [text.strip() for text in self.texts]
        return replace(probes, messages=ProbeMessages(stripped, texts, runs, self.days))

    def _case_totals(self, counts: np.ndarray) -> Ints:
        return np.diff(starts_of(counts)[self.starts])


def in_chunks(
    model: "Model",
    questioned: QuestionedTexts,
    work: Callable[[ScoredCases, slice], _Result],
    starts: Ints | None = None,
    progress: Progress = silent,
) -> list[_Result]:
    """Score some hundred texts at a time, since all scores of a large file would not fit in memory.

    `work` gets each chunk of whole cases, and where its texts are in `questioned`.
    """
    bounds = np.arange(len(questioned) + 1) if starts is None else starts
    lengths = questioned.rows["text"].str.len().to_numpy(np.int64)

    def scored(cases: slice) -> _Result:
        own = bounds[cases.start : cases.stop + 1]
        texts = slice(int(own[0]), int(own[-1]))
        progress(texts.start / max(len(questioned), 1), "Weighing the texts")
        return work(ScoredCases.of(model, questioned.take(texts), own - own[0]), texts)

    return on_threads(scored, chunks_of(model, np.diff(starts_of(lengths)[bounds]), np.diff(bounds)))


def chunks_of(model: "Model", lengths: Ints, texts: Ints | int = 1) -> list[slice]:
    """Runs of items to score at once, at least one. Each item has `lengths` characters in so many `texts`."""
    sizes = lengths + texts * (len(model.population) // _AUTHORS_PER_CHARACTER + 2)
    filled = np.cumsum(sizes) // _CHUNK_CHARACTERS
    cuts = [0, *(np.flatnonzero(np.diff(filled)) + 1).tolist(), len(filled)]
    return list(map(slice, cuts, cuts[1:]))


def _reasons_together(texts: list[str], reasons: list[str]) -> list[str]:
    """`reasons`, with those that arise from taking the texts as one writer's."""
    if sum(map(len, texts)) > MOST_CHARACTERS:
        return [TOO_MUCH] * len(texts)
    repeats = pd.Index(copy_groups([text[:_COMPARED] for text in texts])).duplicated().tolist()
    return [
        REPEATED if again and text.strip() and not reason else reason
        for text, reason, again in zip(texts, reasons, repeats, strict=True)
    ]


def _runs(sizes: Ints) -> Runs:
    return Runs(starts_of(sizes)[:-1], sizes)


def _trimmed_spans(model: "Model", texts: list[str], reasons: list[str]) -> list[list[tuple[int, int]]]:
    """Known texts are read without the space around them, so a pasted line end must not count as a habit."""
    cut, length = model.scorer.preprocessing.passage_spans, model.validator.passage_length

    def spans(text: str) -> list[tuple[int, int]]:
        found, lead = cut(text.strip(), length), len(text) - len(text.lstrip())
        return [(lead + begin, lead + end) for begin, end in found] if lead else found

    return [[] if reason else spans(text) for text, reason in zip(texts, reasons, strict=True)]
