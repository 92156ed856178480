"""A name or "don't know" for each case, with its probability and reason."""

from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from authorship.arrays import Floats, Ints
from authorship.attribution.questioned import Questioned, Questions, in_chunks
from authorship.decision.calibration import Cases, chance_listed
from authorship.decision.threshold import Rule
from authorship.errors import SettingError

if TYPE_CHECKING:
    from authorship.attribution.model import Model

_COPIED = (
    "This wording is already among the known messages, under {}. "
    "The model has learned it, and anyone can copy it, so a match says little about who sent it."
)
_TOO_LONG = (
    "The text is far longer than the known messages, so its length is not taken as extra evidence. "
    "If it is several messages, give them as such. "
    "If it is another kind of writing, the error rates do not hold."
)
_RARE_LANGUAGE = (
    "So few of the known authors write in this language that anyone who does would resemble them."
)


def attribute_each(model: "Model", questions: Questions, rule: Rule, top: int) -> pd.DataFrame:
    def rows(questioned: Questioned, _: int) -> pd.DataFrame:
        judged = answer_table(model, questioned.cases(), rule, top).set_axis(questioned.judged)
        return with_texts(judged, questioned.texts, questioned.reasons, notes_on(model, questioned))

    return pd.concat(in_chunks(model, questions, rows), ignore_index=True)


def ranked(model: "Model", cases: Cases, strangers: float, top: int) -> tuple[Ints, Floats, Floats]:
    """For each case: the best authors, their probabilities, and the probability of someone else."""
    odds = model.calibration.odds(cases)
    chance = chance_listed(odds.listed, strangers)
    order = np.argsort(-cases.logits(model.calibration.weights), axis=1, kind="stable")[:, :top]
    return order, np.take_along_axis(odds.among_known, order, axis=1) * chance[:, None], 1 - chance


def answer_table(model: "Model", cases: Cases, rule: Rule, top: int = 1) -> pd.DataFrame:
    """`answer, candidate, probability, reason`, and a candidate and a probability for each further rank."""
    if top < 1:
        raise SettingError(f"The number of candidates to show is {top}; give 1 or more.")
    threshold = model.operating_point(rule).threshold
    order, chances, someone_else = ranked(model, cases, rule.strangers, top)
    names = np.array(model.authors, object)[order]
    named = chances[:, 0] >= threshold
    doubt = np.where(
        someone_else >= 0.5,
        "Someone who is not in the list is likelier than any known author.",
        f"The best candidate's chance is under the threshold of {threshold:.1%}.",
    )
    if rule.strangers and model.calibration.knows_strangers and cases.rare_language is not None:
        doubt = np.where(cases.rare_language, _RARE_LANGUAGE, doubt)
    columns = {
        "answer": np.where(named, names[:, 0], ""),
        "candidate": names[:, 0],
        "probability": chances[:, 0],
        "reason": np.where(named, "", doubt),
    }
    for place in range(1, order.shape[1]):
        columns |= {f"candidate_{place + 1}": names[:, place], f"probability_{place + 1}": chances[:, place]}
    return pd.DataFrame(columns)


def with_texts(judged: pd.DataFrame, texts: list[str], reasons: list[str], notes: list[str]) -> pd.DataFrame:
    """A row for every text. Those missing from the index of `judged` get their reason and no name."""
    table = judged.reindex(range(len(texts)))
    words = [name for name in table.columns if not name.startswith("probability")]
    table = table.astype(dict.fromkeys(words, "str")).fillna(dict.fromkeys(words, ""))
    table.insert(0, "text", pd.Series(texts, dtype="str"))
    return table.assign(
        reason=table["reason"] + pd.Series(reasons, dtype="str"), note=pd.Series(notes, dtype="str")
    )


def notes_on(model: "Model", questioned: Questioned) -> list[str]:
    """What the reader must know about each text, or ""."""
    too_long = (questioned.sizes > 2 * questioned.most_passages).tolist()
    return [
        _TOO_LONG * long if author is None else _COPIED.format(author)
        for author, long in zip(model.copied_from(questioned.texts), too_long, strict=True)
    ]
