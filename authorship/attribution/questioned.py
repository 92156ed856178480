"""Questioned texts: which of them can be judged at all, and their passages' scores."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Floats, Ints, starts_of
from authorship.attribution.trained import Trained
from authorship.corpus.cleaning import is_retweet
from authorship.corpus.mending import mend_questioned
from authorship.corpus.reasons import REPOST
from authorship.decision.probes import Probes, Runs, Scored
from authorship.errors import InputError
from authorship.parallel import on_threads
from authorship.text.cells import as_strings
from authorship.text.streams import Texts

Questions = str | Iterable[str] | pd.DataFrame
"""One text, several, or a frame with `text` and perhaps a `reason`, as `read_questioned` gives."""

_Result = TypeVar("_Result")
_CHUNK_CHARACTERS = 60_000


@dataclass(frozen=True)
class Questioned:
    texts: list[str]
    reasons: list[str]
    """Why a text cannot be judged, or ""."""
    spans: list[list[tuple[int, int]]]
    """Each text's passages; none where there is a reason."""
    scored: Scored
    counted: Ints
    """How many passages each judged text counts as."""

    @classmethod
    def of(cls, model: Trained, texts: list[str], given_reasons: Sequence[str] | None = None) -> "Questioned":
        objections, rare = model.screen.examine(texts)
        reasons = [given or own for given, own in zip(given_reasons or objections, objections, strict=True)]
        return cls._scored(model, texts, reasons, rare)

    @classmethod
    def unscreened(cls, model: Trained, texts: list[str]) -> "Questioned":
        """For texts that have passed the screen with a word more."""
        return cls._scored(model, texts, [""] * len(texts), np.zeros(len(texts), bool))

    @classmethod
    def _scored(cls, model: Trained, texts: list[str], reasons: list[str], rare: Bools) -> "Questioned":
        spans = [
            [] if reason else _trimmed_spans(model, text) for text, reason in zip(texts, reasons, strict=True)
        ]
        passages = Texts(text[a:b] for text, own in zip(texts, spans, strict=True) for a, b in own)
        seen = model.scorer.preprocessing.apply(passages)
        sizes = np.array([len(own) for own in spans], np.int64)
        nothing = np.zeros((0, len(model.population), len(model.card.members)), np.float32)
        profiles: Floats = np.zeros((len(passages), 0))
        centres: Floats = np.zeros((len(model.population), 0))
        if passages and model.profile and model.habitual:
            profiles, centres = (
                model.habitual.whitened(model.profile.vectors(seen)),
                model.habitual.centres,
            )
        scored = Scored(
            model.scorer.score(passages) if passages else nothing,
            model.calibration.weights,
            model.scorer.preprocessing.lengths(seen),
            rare.repeat(sizes),
            profiles,
            centres,
        )
        return cls(texts, reasons, spans, scored, model.screen.counted(sizes[sizes > 0]))

    @property
    def scores(self) -> Floats:
        """Passages × authors × members."""
        return self.scored.scores

    @property
    def sizes(self) -> Ints:
        return np.array([len(own) for own in self.spans], np.int64)

    @property
    def judged(self) -> Ints:
        """The positions of the texts without a reason."""
        return np.flatnonzero(self.sizes)

    def cases(self) -> Probes:
        """One case for each judged text."""
        return self.scored.cases(self._runs.mean, self.counted)

    def passage_cases(self) -> Probes:
        """One case for each passage."""
        ones = np.ones(len(self.scores), np.int64)
        return self.scored.cases(Runs(np.arange(len(ones)), ones).mean, ones)

    def joint_case(self) -> Probes:
        """All passages as one case, or no case if there is none."""
        return self.joint_cases(lambda rows: rows.sum(axis=0, keepdims=True)[: len(rows)])

    def joint_cases(self, totals: Callable[[np.ndarray], np.ndarray]) -> Probes:
        """Cases of several texts. `totals` turns a row for each judged text into a sum for each case."""
        runs = self._runs

        def mean(rows: np.ndarray) -> Floats:
            weights = runs.sizes.astype(np.float32).reshape(-1, *[1] * (rows.ndim - 1))
            return np.asarray(totals(runs.mean(rows) * weights) / totals(weights))

        return self.scored.cases(mean, totals(self.counted))

    @property
    def _runs(self) -> Runs:
        sizes = self.sizes[self.judged]
        return Runs(starts_of(sizes)[:-1], sizes)


def listed(questions: Questions, authors: Iterable[str] = ()) -> tuple[list[str], list[str]]:
    """The texts, and the reason, if any, for which each is known beforehand to be unusable.

    The texts may mention the `authors`.
    """
    if isinstance(questions, pd.DataFrame):
        if "text" not in questions:
            raise InputError("The table of questioned texts needs a column named text.")
        texts = as_strings(questions["text"])
        texts.attrs = questions.attrs
        given = as_strings(questions.get("reason", [""] * len(questions)))
    else:
        texts = as_strings([questions] if isinstance(questions, str) else questions)
        given = as_strings([""] * len(texts))
    texts = mend_questioned(texts, authors)
    reposts = is_retweet(texts).tolist()
    return texts.tolist(), [
        one or REPOST * repost for one, repost in zip(given.tolist(), reposts, strict=True)
    ]


def in_chunks(
    model: Trained, questions: Questions, work: Callable[[Questioned, int], _Result]
) -> list[_Result]:
    """Score a few hundred texts at a time, since all scores of a large file would not fit in memory.

    `work` gets each chunk and the position of its first text.
    """
    texts, given = listed(questions, model.authors)
    filled = np.cumsum([len(text) + 40 for text in texts]) // _CHUNK_CHARACTERS
    cuts = [0, *(np.flatnonzero(np.diff(filled)) + 1).tolist(), len(texts)]
    chunks = map(slice, cuts, cuts[1:])
    return on_threads(
        lambda chunk: work(Questioned.of(model, texts[chunk], given[chunk]), chunk.start), chunks
    )


def _trimmed_spans(model: Trained, text: str) -> list[tuple[int, int]]:
    """Known texts are read without the space around them, so a pasted line end must not count as a habit."""
    lead = len(text) - len(text.lstrip())
    spans = model.scorer.preprocessing.passage_spans(text.strip(), model.screen.passage_length)
    return [(lead + begin, lead + end) for begin, end in spans]
