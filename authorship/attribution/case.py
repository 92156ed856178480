"""One writer's questioned texts: the answer, the ranked candidates, and how the answer came about."""

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from authorship.arrays import Floats
from authorship.attribution.answers import answer_table, notes_on, ranked, with_texts
from authorship.attribution.questioned import Questioned, Questions, listed
from authorship.corpus.near_copies import near_copy_groups
from authorship.decision.calibration import Cases, chance_listed
from authorship.decision.threshold import Rule
from authorship.errors import InputError

if TYPE_CHECKING:
    from authorship.attribution.model import Model

MOST_CHARACTERS = 2_000_000
REPEATED = "It repeats an earlier message, which counts once."


@dataclass(frozen=True)
class Answer:
    author: str
    """Empty for "don't know"."""
    candidate: str
    """The best known author. Empty if the texts cannot be judged at all."""
    probability: float
    reason: str
    someone_else: float
    """The probability that the writer is not in the list. NaN if there is no estimate."""
    threshold: float
    notes: tuple[str, ...]
    """What the reader must know besides."""


@dataclass(frozen=True)
class Case:
    model: "Model"
    questioned: Questioned

    @classmethod
    def of(cls, model: "Model", questions: Questions) -> "Case":
        texts, reasons = listed(questions)
        if sum(map(len, texts)) > MOST_CHARACTERS:
            raise InputError(
                f"One writer's texts may have {MOST_CHARACTERS:,} characters in all. Give fewer."
            )
        if len(texts) > 1:
            repeats = pd.Index(near_copy_groups(texts)).duplicated()
            pairs = zip(texts, reasons, repeats.tolist(), strict=True)
            reasons = [reason or REPEATED * (again and bool(text.strip())) for text, reason, again in pairs]
        return cls(model, Questioned.of(model, texts or [""], reasons or [""]))

    @property
    def judged(self) -> bool:
        """Whether any text could be scored. If not, only `answer` and `table` have anything to say."""
        return bool(len(self.questioned.scores))

    @cached_property
    def pooled(self) -> Cases:
        """All passages as one case, or no case if there is none."""
        return self.questioned.joint_cases(lambda rows: rows.sum(axis=0, keepdims=True)[: len(rows)])

    def table(self, rule: Rule, top: int = 1) -> pd.DataFrame:
        """The one row of `Model.attribute` with `together`."""
        judged = answer_table(self.model, self.pooled, rule, top)
        return with_texts(
            judged, ["\n".join(self.questioned.texts)], [self._refusal], [" ".join(self._notes)]
        )

    def answer(self, rule: Rule | None = None) -> Answer:
        point = self.model.operating_point(rule)
        notes = (*self._notes, *filter(None, [point.caveat]))
        if not self.judged:
            return Answer("", "", np.nan, self._refusal, np.nan, point.threshold, notes)
        row = answer_table(self.model, self.pooled, point.rule).iloc[0]
        other = ranked(self.model, self.pooled, point.rule.strangers, 1)[2][0]
        other = other if self.model.calibration.knows_strangers else np.nan
        return Answer(
            row["answer"],
            row["candidate"],
            float(row["probability"]),
            row["reason"],
            float(other),
            point.threshold,
            notes,
        )

    def candidates(self, rule: Rule | None = None) -> pd.DataFrame:
        """`author, probability`, best first. What they leave of 1 is the answer's `someone_else`."""
        strangers = (rule or self.model.rule).strangers
        order, chances, _ = ranked(self.model, self.pooled, strangers, len(self.model.authors))
        return pd.DataFrame(
            {"author": [self.model.authors[at] for at in order.ravel()], "probability": chances.ravel()}
        )

    def by_message(self, rule: Rule | None = None) -> pd.DataFrame:
        """A row for each judged text: `message` (from 1), `text`, and the joint candidate's probability from
        that text `alone`, from the texts `so_far`, and `without` it. `decisive` marks a text without which
        the answer, or the candidate, would be another.
        """
        point = self.model.operating_point(rule)
        alone, candidate = self.questioned.cases(), self.candidate
        joint = self.questioned.joint_cases
        so_far = joint(lambda rows: rows.cumsum(axis=0))
        without = joint(lambda rows: rows.sum(axis=0) - rows) if len(alone.sizes) > 1 else alone
        rest, answer = answer_table(self.model, without, point.rule), self.answer(point.rule)
        table = pd.DataFrame({"message": self.questioned.judged + 1})
        table["text"] = [self.questioned.texts[at] for at in self.questioned.judged]
        for name, cases in (("alone", alone), ("so_far", so_far), ("without", without)):
            table[name] = self._chances(cases, point.rule)[:, candidate]
        return table.assign(
            decisive=(rest["answer"] != answer.author) | (rest["candidate"] != answer.candidate)
        )

    def along_text(self, rule: Rule | None = None, top: int = 3) -> pd.DataFrame:
        """`passage` (from 1), `message, begin, end, author, probability`, for the case's leading authors."""
        questioned = self.questioned
        count = len(questioned.scores)
        chances = self._chances(questioned.passage_cases(), rule or self.model.rule)
        places = [(at + 1, *span) for at, own in enumerate(questioned.spans) for span in own]
        table = pd.DataFrame(places, columns=["message", "begin", "end"])
        table.insert(0, "passage", np.arange(1, count + 1))
        leaders = ranked(self.model, self.pooled, 0.0, top)[0][0]
        lines = [table.assign(author=self.model.authors[at], probability=chances[:, at]) for at in leaders]
        return pd.concat(lines, ignore_index=True)

    @cached_property
    def candidate(self) -> int:
        """The best author's position in the model's list."""
        return int(self.pooled.logits(self.model.calibration.weights).argmax())

    @cached_property
    def _notes(self) -> tuple[str, ...]:
        texts, reasons = self.questioned.texts, self.questioned.reasons
        notes = notes_on(self.model, self.questioned)
        if len(texts) == 1:
            return tuple(filter(None, notes))
        notes = [
            f"Not used. {reason}" if reason else note for reason, note in zip(reasons, notes, strict=True)
        ]
        numbers: dict[str, list[str]] = {}
        for number, note in enumerate(notes, 1):
            numbers.setdefault(note, []).append(str(number))
        return tuple(f"Message {', '.join(which)}: {note}" for note, which in numbers.items() if note)

    @property
    def _refusal(self) -> str:
        return "" if self.judged else " ".join(dict.fromkeys(self.questioned.reasons))

    def _chances(self, cases: Cases, rule: Rule) -> Floats:
        odds = self.model.calibration.odds(cases)
        return odds.among_known * chance_listed(odds.listed, rule.strangers)[:, None]
