"""What the reader must know about a case, whatever the answer."""

import numpy as np

from authorship.arrays import Floats, Ints
from authorship.attribution.scoring import ScoredCases
from authorship.attribution.trained import Trained
from authorship.corpus.readers.common.limits import MAX_TEXT_LENGTH
from authorship.decision.findings import Findings
from authorship.likelihood import mismatch
from authorship.plural import counted
from authorship.text.copies import COPY, EDITED_COPY, NO_MATCH, QUOTATION
from authorship.text.passages import passage_spans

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


def notes_on(model: Trained, scored: ScoredCases) -> list[tuple[str, ...]]:
    """For each case."""
    notes = _on_each_text(model, scored)
    return list(map(_on_case, scored.by_case(notes), scored.by_case(scored.reasons)))


def _on_each_text(model: Trained, scored: ScoredCases) -> list[str]:
    writers, kinds = copies_of(model, scored.texts)
    notes = [
        _KNOWN.format(_COPIED[kind], model.name_of(writer)) if kind else ""
        for writer, kind in zip(writers.tolist(), kinds.tolist(), strict=True)
    ]
    for at in np.flatnonzero(scored.sizes > 2 * model.screen.most_passages).tolist():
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


def copies_of(model: Trained, texts: list[str]) -> tuple[Ints, Ints]:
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


def gap_cautions(model: Trained, gaps: Floats) -> list[str]:
    """For cases that lie `gaps` days from their best suspect's known messages; "" for a tested gap."""
    cautions = [""] * len(gaps)
    if not np.isnan(gaps).all():
        tested = model.longest_tested_gap
        for row in np.flatnonzero(gaps > tested).tolist():
            cautions[row] = _LONG_GAP.format(_time_in_words(gaps[row]), _time_in_words(tested))
    return cautions


def mismatch_notes(model: Trained, scored: ScoredCases, findings: Findings) -> list[str]:
    """For each case, the mismatch that drew its ratio towards 1, or "". `findings` are of the judged ones."""
    notes = np.full(len(scored), "", object)
    if scored.probes.messages and (findings.mismatches >= mismatch.WORTH_NAMING).any():
        kinds = (
            model.ratios.kinds.take(findings.candidates[:, 0]),
            scored.probes.messages.kinds(model.scorer.preprocessing),
        )
        notes[scored.judged_cases] = mismatch.in_words(findings.mismatches, *kinds)
    return list(notes)


def _time_in_words(days: float) -> str:
    """
    >>> [_time_in_words(days) for days in (45, 200, 1500)]
    ['45 days', '7 months', '4 years']
    """
    length, unit = (365.25, "year") if days >= 730 else (30.4, "month") if days >= 120 else (1, "day")
    return counted(round(days / length), unit)
