"""Many separate texts, scored once, so that another rule costs little."""

import numpy as np
import pandas as pd

from authorship.attribution.answers import answer_table, notes_on, with_texts
from authorship.attribution.model import Model
from authorship.attribution.questioned import Questioned, Questions, listed
from authorship.decision.threshold import Rule

_MOST_SCORES_KEPT = 40_000_000
_SHORTEST_PASSAGE = 40


class Batch:
    """If the scores could be too many to keep, every rule scores the texts anew."""

    def __init__(self, model: Model, questions: Questions) -> None:
        texts, reasons = listed(questions)
        self._model, self._questions = model, pd.DataFrame({"text": texts, "reason": reasons})
        passages = np.ceil([len(text) / _SHORTEST_PASSAGE for text in texts]).sum()
        self._kept = None
        if passages * len(model.authors) * len(model.card.members) <= _MOST_SCORES_KEPT:
            questioned = Questioned.of(model, texts, reasons)
            self._kept = (questioned, questioned.cases(), notes_on(model, questioned))

    def table(self, rule: Rule) -> pd.DataFrame:
        """What `Model.attribute` gives."""
        if self._kept is None:
            return self._model.with_rule(rule).attribute(self._questions)
        questioned, cases, notes = self._kept
        judged = answer_table(self._model, cases, rule).set_axis(questioned.judged)
        return with_texts(judged, questioned.texts, questioned.reasons, notes)
