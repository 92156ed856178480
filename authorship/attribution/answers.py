"""A name or "don't know" for each case, with its probability, reason and notes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from authorship.arrays import Bools
from authorship.attribution.key_words import KeyWords
from authorship.attribution.notes import gap_cautions, notes_on
from authorship.attribution.scoring import ScoredCases
from authorship.attribution.trained import Trained
from authorship.decision.findings import Abstention, Findings
from authorship.decision.threshold import Rule
from authorship.errors import SettingError

_ADD_THEIR_KIND = (
    "Add a reference population of that kind, or state that the writer is among the known authors."
)
_REASONS = {
    Abstention.UNLIKE: "The text is unlike the closest author's own texts. It may be by someone else, "
    "of another kind, or disguised.",
    Abstention.DIVIDED: "The messages, or the parts of the text, disagree with each other: they point to "
    "different authors. They may be by more than one writer.",
    Abstention.RARE_LANGUAGE: "So few of the known authors write in this language that anyone who does would "
    f"resemble them. {_ADD_THEIR_KIND}",
}
REFERENCE_FREE = "This rests on how well the text can be told from the suspect's own, not on a reference."
_SOMEONE_ELSE = "Someone who is not in the list is likelier than anyone who is."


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

    @classmethod
    def of(cls, model: Trained, scored: ScoredCases, top: int) -> "Weighed":
        """The one way from scores to findings, for a table's row and for a case by itself."""
        findings, gaps = model.findings(scored.probes, top), np.full(len(scored), np.nan)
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
        )

    def table(self, rule: Rule, top: int) -> pd.DataFrame:
        """`text`, the columns of `decide`, and `note`."""
        decided = decide(self.model, self.findings, rule, top)
        cautions = self.cautions(rule, decided["answer"] != "")
        notes = [" ".join([*own, *more]) for own, more in zip(self.notes, cautions, strict=True)]
        reasons = decided["reason"] + np.array(self.refusals, object)
        table = pd.DataFrame({"text": self.texts, **decided, "reason": reasons, "note": notes})
        return table.astype({name: "str" for name in table if not str(name).startswith("probability")})

    def cautions(self, rule: Rule, named: Bools) -> list[tuple[str, ...]]:
        """For each case, what must not be parted from its answer."""
        words = self._key_words.notes(named, rule.strangers)
        points, places = self.model.operating_points(rule, self.findings)
        general = [(REFERENCE_FREE if point.reference_free else "", point.caveat) for point in points]
        rows = zip(places.tolist(), named.tolist(), self.gap_cautions, strict=True)
        return [
            tuple(filter(None, (words.get(row), gap, *general[place]) if given else (gap,)))
            for row, (place, given, gap) in enumerate(rows)
        ]

    @cached_property
    def _key_words(self) -> KeyWords:
        return KeyWords(self.model, self.judged, self.findings)


def decide(model: Trained, findings: Findings, rule: Rule, top: int) -> dict[str, np.ndarray]:
    """`answer, candidate, probability, reason`, and a candidate and a probability for each further rank."""
    thresholds = model.thresholds(rule, findings)
    named, abstentions = findings.named(rule.strangers, thresholds), findings.abstentions(rule.strangers)
    names = np.array([*model.authors, ""], object)[findings.candidates[:, :top]]
    chances = np.where(findings.candidates < 0, np.nan, findings.chances(rule.strangers))
    others = (findings.chance_in_set(rule.strangers) <= 0.5).tolist()
    known = _REASONS | dict.fromkeys([Abstention.ALONE, Abstention.NO_STRANGERS], model.untested_reason)
    known[Abstention.UNJUDGED] = ""

    def reason(abstention: Abstention, other: bool, threshold: float) -> str:
        if abstention:
            return known[abstention]
        return (
            _SOMEONE_ELSE
            if other
            else f"The best candidate's chance is under the threshold of {threshold:.1%}."
        )

    rows = zip(named.tolist(), abstentions.tolist(), others, thresholds.tolist(), strict=True)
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


def check_top(top: int) -> int:
    if top < 1:
        raise SettingError(f"The number of candidates to show is {top}; give 1 or more.")
    return top
