"""The trained model, as a user meets it."""

import os
from pathlib import Path

import pandas as pd

from authorship.attribution import evaluation
from authorship.attribution.batch import Batch
from authorship.attribution.case import Case
from authorship.attribution.file import archive
from authorship.attribution.trained import Trained
from authorship.corpus.corpus import Corpus
from authorship.corpus.questioned import Questions
from authorship.errors import SettingError


class Model(Trained):
    """Made by `train`, opened by `load`. It holds the known messages in full, and so does its file."""

    def attribute(
        self,
        texts: Questions,
        *,
        together: bool = False,
        by: str | None = None,
        top: int = 1,
        precision: float | None = None,
        threshold: float | None = None,
        strangers: float | None = None,
    ) -> pd.DataFrame:
        """A row for each text, in order: `text, answer, candidate, probability, reason, note`.

        `answer` is empty for "don't know". `top` adds `candidate_2, probability_2` and so on, and a frame's
        own columns come last. With `together`, the texts are taken as one writer's and give one row.
        """
        rule = self.rule.changed(strangers=strangers, precision=precision, threshold=threshold)
        if together and by is not None:
            raise SettingError("Take the texts either all together or by a column, not both.")
        if together:
            return self.case(texts).table(rule, top)
        table = Batch(self, texts, top, by).table(rule)
        return table if by is None else table.reset_index(drop=True)

    def case(self, texts: Questions) -> Case:
        """One writer's texts, scored once, for ranked candidates and evidence under any rule."""
        return Case.of(self, texts)

    def evaluate(self, test: Corpus | pd.DataFrame) -> pd.DataFrame:
        """One row of figures on texts with known answers. Authors who are no suspects count as strangers."""
        return evaluation.evaluate(self, test)

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        archive.write(self, Path(path), overwrite=overwrite)

    @property
    def fingerprint(self) -> str:
        """SHA-256 of the bytes that its file stores, all but the rule and the remark."""
        return archive.fingerprint(self)

    def __repr__(self) -> str:
        card = self.card
        return f"<Model: {card.method}, {len(card.authors):,} authors, held-out accuracy {card.accuracy}>"


def load(path: str | os.PathLike[str]) -> Model:
    """Open a model file."""
    return Model(**vars(archive.read(Path(path))))
