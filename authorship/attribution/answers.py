"""A name or "don't know" for each case, with its probability, its reason and its notes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Floats, Ints
from authorship.attribution.key_words import KeyWords
from authorship.attribution.scoring import ScoredCases
from authorship.corpus.readers.common.limits import MAX_TEXT_LENGTH
from authorship.decision.posteriors import Abstention, Posteriors
from authorship.decision.threshold import NO_STRANGERS_TRIED, Rule
from authorship.errors import SettingError
from authorship.likelihood import mismatch
from authorship.plural import counted
from authorship.text.copies import COPY, EDITED_COPY, NO_MATCH, QUOTATION
from authorship.text.passages import passage_spans

if TYPE_CHECKING:
    from authorship.attribution.model import Model


AMONG_SUSPECTS = ["if_suspect", "runner_up", "lead"]
LARGEST_LEAD = 1000
"""As no chance is shown as more than 99.9%."""

_ADD_THEIR_KIND = (
    "Add a reference population of that kind, or state that the writer is among the known authors."
)
_REASONS = {
    Abstention.UNJUDGED: "",
    Abstention.NO_STRANGERS: NO_STRANGERS_TRIED,
    Abstention.UNLIKE: "The text is unlike the closest author's own texts. It may be by someone else, "
    "of another kind, or disguised.",
    Abstention.DIVIDED: "The messages, or the parts of the text, disagree with each other: they point to "
    "different authors. They may be by more than one writer.",
    Abstention.RARE_LANGUAGE: "So few of the known authors write in this language that anyone who does would "
    f"resemble them. {_ADD_THEIR_KIND}",
}
REFERENCE_FREE = (
    "This rests mainly on how well the text can be told from the suspect's own, not on a reference."
)
_SOMEONE_ELSE = "Someone who is not in the list is likelier than anyone who is."
_UNDER_THRESHOLD = "The best candidate's chance is under the threshold of {:.1%}."
_NO_SUPPORT = (
    "The text itself says too little either way. The chance is high only because few strangers are expected."
)


_COPIED = {
    COPY: "This is a copy: its wording",
    EDITED_COPY: "This may be an edited copy: most of its wording",
    QUOTATION: "This may quote or copy a known message: part of its wording",
}
_KNOWN = (
    "{} is already among the known messages, under {}. "
    "The model has learned it, and anyone can copy it, so a match says little about who sent it."
)
_LONG_GAP = (
    "This was written {} away from the closest author's known messages, and the model was tested on gaps of "
    "up to {}. People's writing changes, so the error rates shown do not hold, and no precision is promised."
)
_TOO_LONG = (
    "The text is far longer than the known messages, so its length is not taken as extra evidence. "
    "If it is several messages, give them as such. "
    "If it is another kind of writing, the error rates do not hold."
)


@dataclass(frozen=True, eq=False, repr=False)
class ScoredBatch:
    """Cases with all that does not depend on the rule, so that another rule costs little."""

    model: "Model"
    texts: list[str]
    """Each case's, one a line."""
    judged: list[tuple[str, ...]]
    """Those of each case's texts that were scored."""
    refusals: list[str]
    """Why a case cannot be judged, or ""."""
    notes: list[tuple[str, ...]]
    posteriors: Posteriors
    gap_cautions: list[str]
    """For each case, whether it lies further from the known messages than any tested one, or ""."""
    mismatches: list[str]
    """For each case, the mismatch in time or kind that drew its ratio towards 1, or ""."""

    @classmethod
    def of(cls, model: "Model", scored: ScoredCases, top: int) -> "ScoredBatch":
        """The one way from scores to posteriors, for a table's row and for a case by itself."""
        posteriors, gaps = model.posteriors(scored.probes, max(top, 2)), np.full(len(scored), np.nan)
        gaps[scored.judged_cases] = model.gaps(scored.probes, posteriors)
        judged = ["" if reason else text for text, reason in zip(scored.texts, scored.reasons, strict=True)]
        return cls(
            model,
            ["\n".join(texts) for texts in scored.by_case(scored.texts)],
            [tuple(filter(None, texts)) for texts in scored.by_case(judged)],
            [" ".join(dict.fromkeys(own)) if all(own) else "" for own in scored.by_case(scored.reasons)],
            notes_on(model, scored),
            posteriors.placed(scored.judged_cases, len(scored)),
            gap_cautions(model, gaps),
            mismatch_notes(model, scored, posteriors),
        )

    @classmethod
    def joined(cls, parts: Sequence["ScoredBatch"]) -> "ScoredBatch":
        return cls(
            parts[0].model,
            [text for part in parts for text in part.texts],
            [texts for part in parts for texts in part.judged],
            [refusal for part in parts for refusal in part.refusals],
            [note for part in parts for note in part.notes],
            Posteriors.joined([part.posteriors for part in parts]),
            [caution for part in parts for caution in part.gap_cautions],
            [note for part in parts for note in part.mismatches],
        )

    def table(self, rule: Rule, top: int) -> pd.DataFrame:
        """`text`, the columns of `decide`, `note`, and those of `among_suspects`."""
        decided = decide(self.model, self.posteriors, rule, top)
        cautions = self.cautions(rule, decided["answer"] != "")
        notes = [" ".join([*own, *more]) for own, more in zip(self.notes, cautions, strict=True)]
        reasons = decided["reason"] + np.array(self.refusals, object)
        table = pd.DataFrame({"text": self.texts, **decided, "reason": reasons, "note": notes})
        table = table.assign(**among_suspects(self.model, self.posteriors))
        return table.astype(dict.fromkeys(table.select_dtypes(exclude="number"), "str"))

    def cautions(self, rule: Rule, named: Bools) -> list[tuple[str, ...]]:
        """For each case, what must not be parted from its answer."""
        words = self._key_words.notes(named, rule.strangers)
        points, places = self.model.operating_points(rule, self.posteriors)
        bases = np.where(
            (self.posteriors.reference_free > 0.5) & (rule.strangers > 0), REFERENCE_FREE, ""
        ).tolist()
        mismatches = self.mismatches if rule.strangers else [""] * len(named)
        rows = zip(places.tolist(), named.tolist(), self.gap_cautions, mismatches, bases, strict=True)
        return [
            tuple(
                filter(
                    None,
                    (words.get(row), gap, mismatch, basis, points[place].caveat)
                    if given
                    else (gap, mismatch),
                )
            )
            for row, (place, given, gap, mismatch, basis) in enumerate(rows)
        ]

    @cached_property
    def _key_words(self) -> KeyWords:
        return KeyWords(self.model, self.judged, self.posteriors)


def decide(model: "Model", posteriors: Posteriors, rule: Rule, top: int) -> dict[str, np.ndarray]:
    """`answer, candidate, probability, reason`, and a candidate and a probability for each further rank."""
    thresholds = model.thresholds(rule, posteriors)
    named, abstentions = posteriors.named(rule.strangers, thresholds), posteriors.abstentions(rule.strangers)
    names = np.array([*model.authors, ""], object)[posteriors.candidates[:, :top]]
    chances = shown_chances(posteriors, rule.strangers)
    others = (posteriors.chance_in_set(rule.strangers) <= 0.5).tolist()
    reached = (chances[:, 0] >= thresholds).tolist()

    def reason(abstention: Abstention, other: bool, high: bool, threshold: float) -> str:
        if abstention:
            return _REASONS[abstention]
        if high:
            return _NO_SUPPORT
        return _SOMEONE_ELSE if other else _UNDER_THRESHOLD.format(threshold)

    rows = zip(named.tolist(), abstentions.tolist(), others, reached, thresholds.tolist(), strict=True)
    reasons = ["" if given else reason(*why) for given, *why in rows]
    columns = {
        "answer": np.where(named, names[:, 0], ""),
        "candidate": names[:, 0],
        "probability": chances[:, 0],
        "reason": np.array(reasons, object),
    }
    for place in range(1, names.shape[1]):
        columns |= {f"candidate_{place + 1}": names[:, place], f"probability_{place + 1}": chances[:, place]}
    return columns


def shown_chances(posteriors: Posteriors, strangers: float) -> Floats:
    """Cases × ranks, and NaN where someone else could not be weighed."""
    return np.where(posteriors.has_chances(strangers)[:, None], posteriors.chances(strangers), np.nan)


def among_suspects(model: "Model", posteriors: Posteriors) -> dict[str, np.ndarray]:
    """`if_suspect`, the candidate's chance if the writer is a suspect; the `runner_up`; and the `lead`, which
    is how many times as likely the candidate is.
    """
    chances = np.where(posteriors.candidates < 0, np.nan, posteriors.among_suspects)
    if chances.shape[1] < 2:
        runners_up, leads = np.full(len(posteriors), "", object), np.full(len(posteriors), np.nan)
    else:
        runners_up = np.array([*model.authors, ""], object)[posteriors.candidates[:, 1]]
        leads = chances[:, 0] / np.maximum(chances[:, 1], chances[:, 0] / LARGEST_LEAD)
    return dict(zip(AMONG_SUSPECTS, (chances[:, 0], runners_up, leads), strict=True))


def check_top(top: int) -> int:
    if top < 1:
        raise SettingError(f"The number of candidates to show is {top}; give 1 or more.")
    return top


def notes_on(model: "Model", scored: ScoredCases) -> list[tuple[str, ...]]:
    """For each case."""
    notes = _on_each_text(model, scored)
    return list(map(_on_case, scored.by_case(notes), scored.by_case(scored.reasons)))


def _on_each_text(model: "Model", scored: ScoredCases) -> list[str]:
    writers, kinds = copies_of(model, scored.texts)
    notes = [
        _KNOWN.format(_COPIED[kind], model.name_of(writer)) if kind else ""
        for writer, kind in zip(writers.tolist(), kinds.tolist(), strict=True)
    ]
    for at in np.flatnonzero(scored.sizes > 2 * model.validator.most_passages).tolist():
        notes[at] = f"{notes[at]} {_TOO_LONG}".strip()
    return notes


def _on_case(notes: tuple[str, ...], reasons: tuple[str, ...]) -> tuple[str, ...]:
    """Among several texts, each note says which it is about."""
    if len(notes) == 1:
        return tuple(filter(None, notes))
    if all(reasons) and len(set(reasons)) == 1:
        return ()  # The answer's reason says it all.
    numbers: dict[str, list[str]] = {}
    for number, (note, reason) in enumerate(zip(notes, reasons, strict=True), 1):
        numbers.setdefault(f"Not used. {reason}" if reason else note, []).append(str(number))
    return tuple(f"Message {', '.join(which)}: {note}" for note, which in numbers.items() if note)


def copies_of(model: "Model", texts: list[str]) -> tuple[Ints, Ints]:
    """For each text: who wrote the known message that it is most like, and the kind of match."""
    spans = [passage_spans(text[:MAX_TEXT_LENGTH]) for text in texts]
    index, writers = model.copy_index
    found = index.find(text[a:b] for text, own in zip(texts, spans, strict=True) for a, b in own)
    rows = np.repeat(np.arange(len(texts)), [len(own) for own in spans])
    order = np.lexsort((-found.kinds, rows))
    firsts = np.searchsorted(rows, np.arange(len(texts)))
    best, worst = order[firsts], order[np.append(firsts[1:], len(rows))[: len(texts)] - 1]
    # A text is no more of a copy than its least copied passage is.
    kinds = np.where(found.kinds[best] == NO_MATCH, NO_MATCH, np.maximum(found.kinds[worst], QUOTATION))
    return writers[found.rows[best]], kinds


def gap_cautions(model: "Model", gaps: Floats) -> list[str]:
    """For cases that lie `gaps` days from their best suspect's known messages; "" for a tested gap."""
    cautions = [""] * len(gaps)
    if not np.isnan(gaps).all():
        tested = model.longest_tested_gap
        for row in np.flatnonzero(gaps > tested).tolist():
            cautions[row] = _LONG_GAP.format(_time_in_words(gaps[row]), _time_in_words(tested))
    return cautions


def mismatch_notes(model: "Model", scored: ScoredCases, posteriors: Posteriors) -> list[str]:
    """For each case, the mismatch that drew its ratio towards 1, or "". `posteriors` are of the judged."""
    notes = np.full(len(scored), "", object)
    if scored.probes.messages and (posteriors.mismatches >= mismatch.WORTH_NAMING).any():
        kinds = (
            model.ratios.kinds.take(posteriors.candidates[:, 0]),
            scored.probes.messages.kinds(model.scorer.preprocessing),
        )
        notes[scored.judged_cases] = mismatch.in_words(posteriors.mismatches, *kinds)
    return list(notes)


def _time_in_words(days: float) -> str:
    """
    >>> [_time_in_words(days) for days in (45, 200, 1500)]
    ['45 days', '7 months', '4 years']
    """
    length, unit = (365.25, "year") if days >= 730 else (30.4, "month") if days >= 120 else (1, "day")
    return counted(round(days / length), unit)
