"""Many separate cases, scored once, so that another rule costs little."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from authorship.arrays import Ints, starts_of
from authorship.attribution.answers import AMONG_SUSPECTS, ScoredBatch, check_top
from authorship.attribution.scoring import in_chunks
from authorship.corpus.own_columns import for_answers, kept_apart, own_column
from authorship.corpus.questioned import QuestionedTexts, Questions
from authorship.decision.threshold import OperatingPoint, Rule
from authorship.plural import counted
from authorship.progress import Progress, silent
from authorship.text.cells import as_strings

if TYPE_CHECKING:
    from authorship.attribution.model import Model

MESSAGES = "messages"


class Batch:
    """Each text is a case; with `by`, the texts that have one value in that column are."""

    def __init__(
        self,
        model: "Model",
        questions: Questions,
        top: int = 1,
        by: str | None = None,
        progress: Progress = silent,
    ) -> None:
        self._top, self._by = check_top(top), by
        questioned = QuestionedTexts.of(questions).mentioning(model.authors)
        if by is None:
            starts, own = starts_of(np.ones(len(questioned), np.int64)), questioned.own
        else:
            questioned, starts, own = _grouped(questioned, by)
        self._questioned, self._starts, self._own = questioned, starts, for_answers(own)
        chunks = in_chunks(
            model, questioned, lambda scored, _: ScoredBatch.of(model, scored, top), starts, progress
        )
        self._scored_batch = ScoredBatch.joined(chunks)

    @property
    def own_columns(self) -> list[str]:
        """Those of the table that follow `note`."""
        return list(self._own.columns)

    def suited(self, rule: Rule) -> Rule:
        """`rule`, with the share of strangers that the cases themselves suggest, if that is higher."""
        return self._scored_batch.model.suited_rule(
            rule, self._scored_batch.posteriors, self._scored_batch.texts
        )

    def operating_points(self, rule: Rule) -> list[OperatingPoint]:
        """One for each size of case and kind of evidence among the cases."""
        points = self._scored_batch.model.operating_points(rule, self._scored_batch.posteriors)[0]
        return list(dict.fromkeys(points))

    def usual_threshold(self, rule: Rule) -> float:
        """The median over the cases, each of which has that of its own size and kind of evidence."""
        thresholds = self._scored_batch.model.thresholds(rule, self._scored_batch.posteriors)
        return float(np.quantile(thresholds, 0.5, method="lower"))

    def table(self, rule: Rule) -> pd.DataFrame:
        """What `Model.attribute` gives. With `by`, each row's index is its case's position."""
        answers = self._scored_batch.table(rule, self._top)
        parts = [
            answers.drop(columns=AMONG_SUSPECTS),
            self._own.reset_index(drop=True),
            answers[AMONG_SUSPECTS],
        ]
        table = pd.concat(parts, axis="columns").set_axis(self._own.index)
        if self._by is None:
            return table
        return table.sort_values(["probability", "if_suspect"], ascending=False, kind="stable")

    def texts_of(self, case: int) -> QuestionedTexts:
        """The texts of the case at that position, for which `Model.case` gives the same answer."""
        return self._questioned.take(slice(self._starts[case], self._starts[case + 1]))

    def __len__(self) -> int:
        return len(self._own)

    def __repr__(self) -> str:
        return f"<Batch: {counted(len(self), 'case')}>"


def _grouped(questioned: QuestionedTexts, by: str) -> tuple[QuestionedTexts, Ints, pd.DataFrame]:
    """The texts by their value in a column, where each value's texts start, and a row on each value."""
    values = own_column(questioned.columns, by)
    names = as_strings(values).str.strip()
    # Nothing says that the texts without a value are by one writer.
    reasons = questioned.rows["reason"].mask(names == "", f"These texts have no value for {by}.")
    marked = QuestionedTexts(questioned.rows.assign(reason=reasons), questioned.own)
    groups = pd.factorize(names)[0]
    order, sizes = np.argsort(groups, kind="stable"), np.bincount(groups)
    starts = starts_of(sizes)
    own = kept_apart(values.iloc[order[starts[:-1]]].to_frame(by), [MESSAGES]).reset_index(drop=True)
    return marked.take(order), starts, own.assign(**{MESSAGES: sizes})
