"""Questioned texts: which of them can be judged at all, and their passages' scores."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Floats, Ints, starts_of
from authorship.corpus.cleaning import is_retweet
from authorship.corpus.corpus import as_strings
from authorship.corpus.limits import MAX_TEXT_LENGTH
from authorship.corpus.mending import mend_questioned
from authorship.corpus.reasons import REPOST
from authorship.decision.calibration import Cases
from authorship.errors import InputError
from authorship.parallel import on_threads
from authorship.text.masking import TAGS, mask
from authorship.text.passages import PASSAGE_CHARACTERS, passage_spans

if TYPE_CHECKING:
    from authorship.attribution.model import Model

Questions = str | Iterable[str] | pd.DataFrame
"""One text, several, or a frame with `text` and perhaps a `reason`, as `read_questioned` gives."""

LETTER = re.compile(r"[^\W\d_]")
"""A masked text without one has no words."""

_Result = TypeVar("_Result")
_CHUNK_CHARACTERS = 60_000
_RARE_SHARE = 0.3


@dataclass(frozen=True)
class Questioned:
    texts: list[str]
    reasons: list[str]
    """Why a text cannot be judged, or ""."""
    spans: list[list[tuple[int, int]]]
    """Each text's passages; none where there is a reason."""
    scores: Floats
    """Passages × authors × members."""
    rare_language: Bools
    """For each text, whether it is in a language that only a few of the authors write."""
    most_passages: int
    """The most that one text counts as. Its passages share a topic and a kind, and so share their errors;
    how far is known only up to the length of the texts that the model was tested on."""

    @classmethod
    def of(cls, model: "Model", texts: list[str], given_reasons: list[str]) -> "Questioned":
        # Texts are judged only in pieces of a length that the model was tested on.
        shortest, longest = np.expm1(model.calibration.levels[0].log_lengths)
        length = int(np.clip(longest, 40, PASSAGE_CHARACTERS))
        reasons = [
            given or _objection(model, text, shortest)
            for text, given in zip(texts, given_reasons, strict=True)
        ]
        spans = [
            [] if reason else _trimmed_spans(text, length)
            for text, reason in zip(texts, reasons, strict=True)
        ]
        passages = [text[begin:end] for text, own in zip(texts, spans, strict=True) for begin, end in own]
        nothing = np.zeros((0, len(model.authors), len(model.card.members)), np.float32)
        scores = model.scorer.score(passages) if passages else nothing
        most = max(1, round(np.quantile(model.record.lengths, 0.99) / PASSAGE_CHARACTERS))
        return cls(texts, reasons, spans, scores, model.languages.in_rare_language(texts), most)

    @property
    def sizes(self) -> Ints:
        return np.array([len(own) for own in self.spans], np.int64)

    @property
    def lengths(self) -> Ints:
        return np.array([end - begin for own in self.spans for begin, end in own], np.int64)

    @property
    def judged(self) -> Ints:
        """The positions of the texts without a reason."""
        return np.flatnonzero(self.sizes)

    def cases(self) -> Cases:
        """One case for each judged text."""
        sizes = self.sizes[self.judged]
        pooled = Cases.pooled(self.scores, self.lengths, starts_of(sizes)[:-1], sizes)
        counted = np.minimum(sizes, self.most_passages)
        return Cases(pooled.scores, counted, pooled.lengths, self.rare_language[self.judged])

    def passage_cases(self) -> Cases:
        """One case for each passage."""
        ones = np.ones(len(self.scores), np.int64)
        return Cases(self.scores, ones, self.lengths.astype(float), self.rare_language.repeat(self.sizes))

    def joint_cases(self, totals: Callable[[np.ndarray], np.ndarray]) -> Cases:
        """Cases of several texts. `totals` turns a row for each judged text into a sum for each case."""
        alone, sizes = self.cases(), self.sizes[self.judged]
        weights, passages = sizes[:, None, None].astype(np.float32), totals(sizes)
        return Cases(
            totals(alone.scores * weights) / totals(weights),
            totals(alone.sizes),
            totals(alone.lengths * sizes) / passages,
            totals(self.rare_language[self.judged] * sizes) / passages >= _RARE_SHARE,
        )


def listed(questions: Questions) -> tuple[list[str], list[str]]:
    """The texts, and the reason, if any, for which each is known beforehand to be unusable."""
    if isinstance(questions, pd.DataFrame):
        if "text" not in questions:
            raise InputError("The table of questioned texts needs a column named text.")
        texts, given = (
            as_strings(questions["text"]),
            as_strings(questions.get("reason", [""] * len(questions))),
        )
    else:
        texts = as_strings([questions] if isinstance(questions, str) else questions)
        given = as_strings([""] * len(texts))
    texts = mend_questioned(texts)
    reposts = is_retweet(texts).tolist()
    return texts.tolist(), [
        one or REPOST * repost for one, repost in zip(given.tolist(), reposts, strict=True)
    ]


def in_chunks(
    model: "Model", questions: Questions, work: Callable[[Questioned, int], _Result]
) -> list[_Result]:
    """Score a few hundred texts at a time, since all scores of a large file would not fit in memory.

    `work` gets each chunk and the position of its first text.
    """
    texts, given = listed(questions)
    filled = np.cumsum([len(text) + 40 for text in texts]) // _CHUNK_CHARACTERS
    cuts = [0, *(np.flatnonzero(np.diff(filled)) + 1).tolist(), len(texts)]
    chunks = map(slice, cuts, cuts[1:])
    return on_threads(
        lambda chunk: work(Questioned.of(model, texts[chunk], given[chunk]), chunk.start), chunks
    )


def _trimmed_spans(text: str, length: int) -> list[tuple[int, int]]:
    """Known texts are read without the space around them, so a pasted line end must not count as a habit."""
    lead = len(text) - len(text.lstrip())
    return [(lead + begin, lead + end) for begin, end in passage_spans(text.strip(), length)]


def _objection(model: "Model", text: str, shortest_tested: float) -> str:
    if len(text) > MAX_TEXT_LENGTH:
        return f"The text is longer than {MAX_TEXT_LENGTH:,} characters. Give a part of it."
    masked = mask(text.strip(), numbers=False)
    if not masked:
        return "The text is empty."
    if not LETTER.search(masked):
        has = {"links": TAGS["URL"] in masked, "mentions": TAGS["REF"] in masked}
        has["emoji, signs or numbers"] = bool("".join(masked.split()).strip(TAGS["URL"] + TAGS["REF"]))
        return f"The text has no words, only {' and '.join(name for name in has if has[name])}."
    if len(text.strip()) < shortest_tested / 4:
        return "The text is far shorter than any that this model was tested on."
    return model.languages.objection(text)
