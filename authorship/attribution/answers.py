"""A name or "don't know" for each case, with its probability, reason and notes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Floats
from authorship.attribution.key_words import KeyWords
from authorship.attribution.notes import gap_cautions, mismatch_notes, notes_on
from authorship.attribution.scoring import ScoredCases
from authorship.attribution.trained import Trained
from authorship.decision.findings import Abstention, Findings
from authorship.decision.threshold import NO_STRANGERS_TRIED, Rule
from authorship.errors import SettingError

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


@dataclass(frozen=True, eq=False, repr=False)
class Weighed:
    """Cases with all that does not depend on the rule, so that another rule costs little."""

    model: Trained
    texts: list[str]
    """Each case's, one a line."""
    judged: list[tuple[str, ...]]
    """Those of each case's texts that were scored."""
    refusals: list[str]
    """Why a case cannot be judged, or ""."""
    notes: list[tuple[str, ...]]
    findings: Findings
    gap_cautions: list[str]
    """For each case, whether it lies further from the known messages than any tested one, or ""."""
    mismatches: list[str]
    """For each case, the mismatch in time or kind that drew its ratio towards 1, or ""."""

    @classmethod
    def of(cls, model: Trained, scored: ScoredCases, top: int) -> "Weighed":
        """The one way from scores to findings, for a table's row and for a case by itself."""
        findings, gaps = model.findings(scored.probes, max(top, 2)), np.full(len(scored), np.nan)
        gaps[scored.judged_cases] = model.gaps(scored.probes, findings)
        judged = ["" if reason else text for text, reason in zip(scored.texts, scored.reasons, strict=True)]
        return cls(
            model,
            ["\n".join(texts) for texts in scored.by_case(scored.texts)],
            [tuple(filter(None, texts)) for texts in scored.by_case(judged)],
            [" ".join(dict.fromkeys(own)) if all(own) else "" for own in scored.by_case(scored.reasons)],
            notes_on(model, scored),
            findings.placed(scored.judged_cases, len(scored)),
            gap_cautions(model, gaps),
            mismatch_notes(model, scored, findings),
        )

    @classmethod
    def joined(cls, parts: Sequence["Weighed"]) -> "Weighed":
        return cls(
            parts[0].model,
            [text for part in parts for text in part.texts],
            [texts for part in parts for texts in part.judged],
            [refusal for part in parts for refusal in part.refusals],
            [note for part in parts for note in part.notes],
            Findings.joined([part.findings for part in parts]),
            [caution for part in parts for caution in part.gap_cautions],
            [note for part in parts for note in part.mismatches],
        )

    def table(self, rule: Rule, top: int) -> pd.DataFrame:
        """`text`, the columns of `decide`, `note`, and those of `among_suspects`."""
        decided = decide(self.model, self.findings, rule, top)
        cautions = self.cautions(rule, decided["answer"] != "")
        notes = [" ".join([*own, *more]) for own, more in zip(self.notes, cautions, strict=True)]
        reasons = decided["reason"] + np.array(self.refusals, object)
        table = pd.DataFrame({"text": self.texts, **decided, "reason": reasons, "note": notes})
        table = table.assign(**among_suspects(self.model, self.findings))
        return table.astype(dict.fromkeys(table.select_dtypes(exclude="number"), "str"))

    def cautions(self, rule: Rule, named: Bools) -> list[tuple[str, ...]]:
        """For each case, what must not be parted from its answer."""
        words = self._key_words.notes(named, rule.strangers)
        points, places = self.model.operating_points(rule, self.findings)
        bases = np.where(
            (self.findings.reference_free > 0.5) & (rule.strangers > 0), REFERENCE_FREE, ""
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
        return KeyWords(self.model, self.judged, self.findings)


def decide(model: Trained, findings: Findings, rule: Rule, top: int) -> dict[str, np.ndarray]:
    """`answer, candidate, probability, reason`, and a candidate and a probability for each further rank."""
    thresholds = model.thresholds(rule, findings)
    named, abstentions = findings.named(rule.strangers, thresholds), findings.abstentions(rule.strangers)
    names = np.array([*model.authors, ""], object)[findings.candidates[:, :top]]
    chances = shown_chances(findings, rule.strangers)
    others = (findings.chance_in_set(rule.strangers) <= 0.5).tolist()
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


def shown_chances(findings: Findings, strangers: float) -> Floats:
    """Cases × ranks, and NaN where someone else could not be weighed."""
    return np.where(findings.has_chances(strangers)[:, None], findings.chances(strangers), np.nan)


def among_suspects(model: Trained, findings: Findings) -> dict[str, np.ndarray]:
    """`if_suspect`, the candidate's chance if the writer is a suspect; the `runner_up`; and the `lead`, which
    is how many times as likely the candidate is.
    """
    chances = np.where(findings.candidates < 0, np.nan, findings.among_suspects)
    if chances.shape[1] < 2:
        runners_up, leads = np.full(len(findings), "", object), np.full(len(findings), np.nan)
    else:
        runners_up = np.array([*model.authors, ""], object)[findings.candidates[:, 1]]
        leads = chances[:, 0] / np.maximum(chances[:, 1], chances[:, 0] / LARGEST_LEAD)
    return dict(zip(AMONG_SUSPECTS, (chances[:, 0], runners_up, leads), strict=True))


def check_top(top: int) -> int:
    if top < 1:
        raise SettingError(f"The number of candidates to show is {top}; give 1 or more.")
    return top
