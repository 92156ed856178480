"""The trained model: all that attribution and its evidence need."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pandas as pd

from authorship.arrays import Ints
from authorship.attribution import answers, evaluation, model_file
from authorship.attribution.card import Card
from authorship.attribution.case import Case
from authorship.attribution.questioned import Questions
from authorship.corpus.corpus import Corpus
from authorship.corpus.language import Languages
from authorship.corpus.near_copies import wordings
from authorship.decision.calibration import Calibration
from authorship.decision.record import Record
from authorship.decision.threshold import OperatingPoint, Rule, operating_point
from authorship.methods.method import Scorer

if TYPE_CHECKING:
    from authorship.profiles.habits import Habits


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """Made by `train`, opened by `load`. It holds the known messages in full, and so does its file."""

    card: Card
    texts: tuple[str, ...]
    writers: Ints
    """Who wrote each of `texts`, as a position in `authors`."""
    languages: Languages
    scorer: Scorer[Any]
    calibration: Calibration
    record: Record
    rule: Rule = Rule()

    @property
    def authors(self) -> tuple[str, ...]:
        return self.card.authors

    def attribute(
        self,
        texts: Questions,
        *,
        together: bool = False,
        top: int = 1,
        precision: float | None = None,
        threshold: float | None = None,
        strangers: float | None = None,
    ) -> pd.DataFrame:
        """A row for each text, in order: `text, answer, candidate, probability, reason, note`.

        `answer` is empty for "don't know". `top` adds `candidate_2, probability_2` and so on. With
        `together`, the texts are taken as one writer's and give one row.
        """
        rule = self.rule.changed(strangers=strangers, precision=precision, threshold=threshold)
        if together:
            return self.case(texts).table(rule, top)
        return answers.attribute_each(self, texts, rule, top)

    def case(self, texts: Questions) -> Case:
        """One writer's texts, scored once, for ranked candidates and evidence under any rule."""
        return Case.of(self, texts)

    def evaluate(self, test: Corpus | pd.DataFrame) -> pd.DataFrame:
        """One row of figures on texts with known answers. Authors that the model lacks count as strangers."""
        return evaluation.evaluate(self, test)

    def operating_point(self, rule: Rule | None = None) -> OperatingPoint:
        """The threshold that a rule comes to, and what it did on held-out messages."""
        rule = rule or self.rule
        if rule not in self._points:
            self._points[rule] = operating_point(self.record, rule, len(self.authors))
        return self._points[rule]

    def with_rule(self, rule: Rule) -> "Model":
        return replace(self, rule=rule)

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        model_file.write(self, Path(path), overwrite=overwrite)

    def copied_from(self, texts: Iterable[str]) -> list[str | None]:
        """For each text, the author of a known message with the same wording, if there is one."""
        return [self._wordings.get(wording) for wording in wordings(texts).tolist()]

    @cached_property
    def fingerprint(self) -> str:
        """SHA-256 of all that the model holds but its rule."""
        return model_file.fingerprint(self)

    @cached_property
    def habits(self) -> "Habits":
        from authorship.profiles.habits import Habits

        return Habits(self.texts, [self.authors[writer] for writer in self.writers])

    @cached_property
    def _wordings(self) -> dict[str, str]:
        names = [self.authors[writer] for writer in self.writers.tolist()]
        return dict(zip(wordings(self.texts).tolist(), names, strict=True))

    @cached_property
    def _points(self) -> dict[Rule, OperatingPoint]:
        return {}

    def __repr__(self) -> str:
        card = self.card
        return f"<Model: {card.method}, {len(card.authors):,} authors, held-out accuracy {card.accuracy}>"


def load(path: str | os.PathLike[str]) -> Model:
    """Open a model file."""
    return model_file.read(Model, Path(path))
