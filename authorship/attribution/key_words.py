"""Whether a lead rests on one word, which anyone could have added: the case is scored again without it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from authorship.arrays import Bools
from authorship.attribution.scoring import ScoredCases
from authorship.attribution.trained import Trained
from authorship.decision.findings import Findings
from authorship.decision.probes import weighted

_UNSPACED = "\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff"
_WORD = re.compile(rf"(?:https?://|www\.|@)\S+|(#?[^\W{_UNSPACED}]+(?:['’][^\W{_UNSPACED}]+)*)")
_LONGEST_CASE = 3_000
"""In characters. In more text than this, no single word carries a lead."""
_LEAST_DROP = 0.2


@dataclass(frozen=True, eq=False, repr=False)
class KeyWords:
    """For each case, the word that speaks most for its candidate, and the findings without it."""

    words: list[str]
    """Empty where there is nothing to try."""
    without: Findings
    """With the case's own candidate as the only one."""

    @classmethod
    def of(cls, model: Trained, scored: ScoredCases, findings: Findings) -> "KeyWords":
        judged = [None if reason else text for text, reason in zip(scored.texts, scored.reasons, strict=True)]
        cases = [list(filter(None, own)) for own in scored.by_case(judged)]
        words = _strongest(model, ["\n".join(texts) for texts in cases], findings)
        rows = np.flatnonzero([bool(word) for word in words])
        rest = ScoredCases.unscreened(
            model, [[_without(text, words[row]) for text in cases[row]] for row in rows.tolist()]
        )
        without = model.findings(rest.probes, len(model.authors)).only(findings.candidates[rows, 0])
        return cls(words, without.placed(rows, len(words)))

    @classmethod
    def joined(cls, parts: Sequence["KeyWords"]) -> "KeyWords":
        return cls(
            [word for part in parts for word in part.words], Findings.joined([one.without for one in parts])
        )

    def notes(self, findings: Findings, named: Bools, strangers: float) -> dict[int, str]:
        """For each named case whose candidate would be likelier wrong than right without the word."""
        chances, rest = findings.chances(strangers)[:, 0], self.without.chances(strangers)[:, 0]
        tried = self.without.candidates[:, 0] >= 0
        return {
            row: f"The lead rests on one word, “{self.words[row]}”, which anyone could add. "
            f"Without it the chance is {rest[row]:.0%}."
            for row in np.flatnonzero(
                named & tried & (rest < np.minimum(0.5, chances - _LEAST_DROP))
            ).tolist()
        }


def _strongest(model: Trained, texts: list[str], findings: Findings) -> list[str]:
    """Each word is scored as a text by itself, which any method can do, and once for all the texts."""
    leading = (findings.among_suspects[:, 0] >= 0.5).tolist()
    numbers: dict[str, int] = {}
    found = [
        [numbers.setdefault(word, len(numbers)) for word in _WORD.findall(text) if word]
        if leads and len(text) <= _LONGEST_CASE
        else []
        for text, leads in zip(texts, leading, strict=True)
    ]
    if not (words := list(numbers)):
        return [""] * len(texts)
    # A word that the method never sees is no reason for a lead: any other of its shape would do the same.
    seen = model.scorer.preprocessing.keeps(words).tolist()
    found = [[number for number in own if seen[number]] for own in found]
    pulls = weighted(model.scorer.score(words), model.calibration.weights)
    pulls -= pulls.mean(axis=1, keepdims=True)
    return [
        words[own[pulls[own, candidate].argmax()]] if own else ""
        for own, candidate in zip(found, findings.candidates[:, 0].tolist(), strict=True)
    ]


def _without(text: str, word: str) -> str:
    pieces, done = [], 0
    for match in _WORD.finditer(text):
        if match[1] and match[1].lower() == word.lower():
            pieces.append(text[done : match.start()].removesuffix(" "))
            done = match.end()
    return "".join([*pieces, text[done:]])
