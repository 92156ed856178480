"""One writer's questioned texts: the answer, the ranked candidates, and how the answer came about."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from authorship.arrays import Floats
from authorship.attribution.answers import ScoredBatch, among_suspects, check_top, decide, shown_chances
from authorship.attribution.scoring import MOST_CHARACTERS, TOO_MUCH, ScoredCases
from authorship.corpus.questioned import QuestionedTexts, Questions
from authorship.decision.posteriors import Posteriors
from authorship.decision.predictions import Predictions
from authorship.decision.probes import Probes
from authorship.decision.threshold import OperatingPoint, Rule
from authorship.errors import InputError
from authorship.plural import counted
from authorship.public import Public, notebook_html

if TYPE_CHECKING:
    from authorship.attribution.model import Model


@dataclass(frozen=True)
class Answer:
    author: str
    """Empty for "don't know"."""
    candidate: str
    """The best known author. Empty if the texts cannot be judged at all."""
    probability: float
    """NaN also where someone else cannot be weighed."""
    reason: str
    someone_else: float
    """The probability that the writer is not in the list. NaN if there is no estimate."""
    threshold: float
    notes: tuple[str, ...]
    """What the reader must know besides."""
    withheld: bool = False
    """Whether a check forbids a name whatever the threshold. The chances then only say who is closer."""
    reference_free: bool = False
    """Whether the chance rests mainly on the ratio that needs no reference, and not on the other authors."""
    if_suspect: float = np.nan
    """The candidate's chance if the writer is one of the suspects."""
    runner_up: str = ""
    lead: float = np.nan
    """How many times as likely the candidate is as the runner-up."""
    log10_ratio: float = np.nan
    """The likelihood ratio of the candidate against someone else. NaN if there is no estimate."""

    @property
    def only_among_suspects(self) -> bool:
        """Whether the text was judged, but nothing says how likely someone else is."""
        return bool(self.candidate and np.isnan(self.probability))

    @classmethod
    def of(cls, model: "Model", posteriors: Posteriors, rule: Rule) -> "Answer":
        """For the posteriors of one case. It has no notes, and no reason if the case cannot be judged."""
        columns = decide(model, posteriors, rule, 1) | among_suspects(model, posteriors)
        row = {name: column[0] for name, column in columns.items()}
        estimated = posteriors.tested[0] and not np.isnan(posteriors.in_set[0])
        return cls(
            row["answer"],
            row["candidate"],
            float(row["probability"]),
            row["reason"],
            float(1 - posteriors.chance_in_set(rule.strangers)[0]) if estimated else np.nan,
            float(model.thresholds(rule, posteriors)[0]),
            notes=(),
            withheld=bool(posteriors.abstentions(rule.strangers)[0]),
            reference_free=bool(posteriors.reference_free[0] > 0.5 and rule.strangers),
            if_suspect=float(row["if_suspect"]),
            runner_up=row["runner_up"],
            lead=float(row["lead"]),
            log10_ratio=float(posteriors.support[0] / np.log(10)) if estimated else np.nan,
        )


@dataclass(frozen=True, eq=False, repr=False)
class Case(Public):
    """Made by `Model.case`. Each `rule` is by default the model's own.

    >>> import authorship
    >>> model = authorship.train(authorship.read("sample_data/tweets.csv"), "delta")
    >>> case = model.case(["Oh dear... the bus again. Love Nanna x", "Off to bed now dears x"])
    >>> case.answer(authorship.Rule(threshold=1.0)).author, case.by_message()["message"].tolist()
    ('', [1, 2])
    """

    __public__ = (
        "along_text", "answer", "by_message", "candidates", "judged", "model", "operating_point", "size",
        "table",
    )  # fmt: skip

    model: "Model"
    questioned: QuestionedTexts
    scored: ScoredCases

    @classmethod
    def of(cls, model: "Model", questions: Questions) -> "Case":
        questioned = QuestionedTexts.of(questions)
        questioned = (questioned if len(questioned) else QuestionedTexts.of("")).mentioning(model.authors)
        if sum(map(len, questioned.texts)) > MOST_CHARACTERS:
            raise InputError(TOO_MUCH)
        return cls(model, questioned, ScoredCases.of(model, questioned, np.array([0, len(questioned)])))

    @property
    def judged(self) -> bool:
        """Whether any text could be scored. If not, only `answer` and `table` have anything to say."""
        return bool(len(self.scored.judged_cases))

    @property
    def pooled(self) -> Probes:
        """All passages as one case, or no case if there is none."""
        return self.scored.probes

    @property
    def size(self) -> int:
        """How many messages, or passages of long texts, the case counts as."""
        return int(self._posteriors.sizes[0])

    @property
    def needs_statement(self) -> bool:
        """Whether a name can be given only if the analyst states that the writer is a suspect."""
        return bool(self._posteriors.untested[0])

    @property
    def gap_caution(self) -> str:
        """Why the error rates do not hold, if the texts are dated far from the known ones; else ""."""
        return self._scored_batch.gap_cautions[0]

    def operating_point(self, rule: Rule | None = None) -> OperatingPoint:
        """The threshold and the error rates for a case of this size."""
        point = self.model.operating_point(rule, self.size)
        own = float(point.thresholds(self._posteriors.reference_free)[0]) if self.judged else point.threshold
        return replace(point, threshold=own).unpromised(self.gap_caution)

    def predictions(self, rule: Rule | None = None) -> Predictions:
        """The held-out cases that `operating_point` is read off."""
        return self.model.predictions(rule, self.size)

    def table(self, rule: Rule | None = None, top: int = 1) -> pd.DataFrame:
        """The one row of `Model.attribute` with `together`, with the `top` best candidates."""
        return self._scored_batch.table(rule or self.model.rule, check_top(top))

    def answer(self, rule: Rule | None = None) -> Answer:
        """The name or "don't know" under `rule`, with its probability, reason and notes."""
        rule = rule or self.model.rule
        answer = Answer.of(self.model, self._posteriors, rule)
        cautions = self._scored_batch.cautions(rule, np.array([answer.author != ""]))[0]
        refusal, notes = self._scored_batch.refusals[0], self._scored_batch.notes[0]
        return replace(answer, reason=refusal or answer.reason, notes=(*notes, *cautions))

    def candidates(self, rule: Rule | None = None) -> pd.DataFrame:
        """`author, probability, if_suspect`, best first. The probabilities leave `someone_else` of 1."""
        posteriors = self._posteriors.take(np.array([self.judged]))
        names = [self.model.authors[at] for at in posteriors.candidates.ravel()]
        chances = shown_chances(posteriors, (rule or self.model.rule).strangers).ravel()
        return pd.DataFrame(
            {"author": names, "probability": chances, "if_suspect": posteriors.among_suspects.ravel()}
        )

    def by_message(self, rule: Rule | None = None) -> pd.DataFrame:
        """A row for each judged text: `message` (from 1), `text`, and the joint candidate's probability from
        that text `alone`, from the texts `so_far`, and `without` it. `decisive` marks a text without which
        the answer, or the candidate, would be another.

        If the case has no `probability`, the figures are `if_suspect`.
        """
        rule, alone, so_far = rule or self.model.rule, self.scored.text_probes(), self.scored.so_far_probes()
        without = self.scored.leave_one_out_probes() if len(alone.sizes) > 1 else alone
        rest, answer = decide(self.model, self.model.posteriors(without), rule, 1), self.answer(rule)
        table = pd.DataFrame({"message": self.scored.judged_texts + 1})
        table["text"] = [self.questioned.texts[at] for at in self.scored.judged_texts]
        for name, cases in (("alone", alone), ("so_far", so_far), ("without", without)):
            chances, if_suspect = self._chances(cases, rule)
            table[name] = (if_suspect if answer.only_among_suspects else chances)[:, self.candidate]
        return table.assign(
            decisive=(rest["answer"] != answer.author) | (rest["candidate"] != answer.candidate)
        )

    def along_text(self, rule: Rule | None = None, top: int = 3) -> pd.DataFrame:
        """`passage` (from 1), `message, begin, end, author, probability, if_suspect`, of `top` authors."""
        chances, if_suspect = self._chances(self.scored.passage_probes(), rule or self.model.rule)
        places = [(at + 1, *span) for at, own in enumerate(self.scored.spans) for span in own]
        table = pd.DataFrame(places, columns=["message", "begin", "end"])
        table.insert(0, "passage", np.arange(1, len(table) + 1))
        leaders = self._posteriors.candidates[0, :top]
        lines = [
            table.assign(
                author=self.model.authors[at], probability=chances[:, at], if_suspect=if_suspect[:, at]
            )
            for at in leaders
        ]
        return pd.concat(lines, ignore_index=True)

    @property
    def candidate(self) -> int:
        """The best author's position in the model's list."""
        return int(self._posteriors.candidates[0, 0])

    def __repr__(self) -> str:
        outcome = self.answer().author or "don't know"
        return f"<Case: {counted(len(self.questioned), 'text')}, {outcome}>"

    def _repr_html_(self) -> str:
        return notebook_html(self)

    @property
    def _posteriors(self) -> Posteriors:
        return self._scored_batch.posteriors

    @cached_property
    def _scored_batch(self) -> ScoredBatch:
        return ScoredBatch.of(self.model, self.scored, len(self.model.authors))

    def _chances(self, cases: Probes, rule: Rule) -> tuple[Floats, Floats]:
        """Cases × suspects: their chances, and those if the writer is one of them."""
        posteriors = self.model.posteriors(cases, len(self.model.authors))
        order, chances = posteriors.candidates.argsort(axis=1), shown_chances(posteriors, rule.strangers)
        return np.take_along_axis(chances, order, 1), np.take_along_axis(posteriors.among_suspects, order, 1)
