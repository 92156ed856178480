"""Many separate texts, scored once, so that another rule costs little."""

import pandas as pd

from authorship.attribution.answers import Weighed, check_top
from authorship.attribution.key_words import KeyWords
from authorship.attribution.notes import notes_on
from authorship.attribution.questioned import Questioned, Questions, in_chunks
from authorship.attribution.trained import Trained
from authorship.corpus.own_columns import own_columns
from authorship.decision.threshold import Rule


class Batch:
    def __init__(self, model: Trained, questions: Questions, top: int = 1) -> None:
        def weighed(questioned: Questioned, _: int) -> Weighed:
            texts = questioned.texts
            findings = model.findings(questioned.cases(), top).placed(questioned.judged, len(texts))
            words = KeyWords.of_each(model, texts, findings)
            return Weighed(model, texts, questioned.reasons, notes_on(model, questioned), findings, words)

        self._top = check_top(top)
        self._own = own_columns(questions) if isinstance(questions, pd.DataFrame) else None
        self._weighed = Weighed.joined(in_chunks(model, questions, weighed))

    @property
    def sizes(self) -> list[int]:
        """The different numbers of passages that the texts count as."""
        return sorted(set(self._weighed.findings.sizes.tolist()))

    def table(self, rule: Rule) -> pd.DataFrame:
        """What `Model.attribute` gives."""
        return pd.concat([self._weighed.table(rule, self._top), self._own], axis="columns")
