"""Which kinds of evidence a case has, and its results as flat tables to download."""

import numpy as np
import pandas as pd

from authorship.attribution.case import Answer, Case
from authorship.attribution.wording import SOMEONE_ELSE
from authorship.likelihood.reference_free import LONGEST_MESSAGES


def is_joint(case: Case) -> bool:
    return len(case.scored.judged_texts) > 1


def is_document(case: Case) -> bool:
    return bool(case.judged and case.pooled.lengths[0] > LONGEST_MESSAGES)


def has_passages(case: Case) -> bool:
    """Whether some text is long enough for its passages to be worth a chart."""
    return bool(case.scored.sizes.max() > 2)


def passage_chances(along_text: pd.DataFrame) -> tuple[str, str]:
    """The column of `Case.along_text` that every passage has a figure in, and what it means."""
    if along_text["probability"].notna().all():
        return "probability", "Chance, from the passage alone"
    return "if_suspect", "Chance, if it is one of the suspects"


def all_candidates(ranked: pd.DataFrame, answer: Answer) -> pd.DataFrame:
    """`Case.candidates` with someone else among them, and whether each is `named`."""
    table = ranked.assign(named=ranked["author"] == answer.author)
    if not np.isnan(answer.someone_else):
        other = {"author": f"({SOMEONE_ELSE.lower()})", "probability": answer.someone_else, "named": False}
        table = pd.concat([table, pd.DataFrame([other])])
    return table.sort_values("probability", ascending=False, kind="stable", ignore_index=True)


def habit_messages(case: Case, matched: pd.DataFrame) -> pd.DataFrame:
    """For `evidence.habits`: a row for each habit and each known message that holds it."""
    model = case.model
    rows = [
        (habit["kind"], habit["feature"], habit["signature"], habit["texts"], habit["others_texts"], row)
        for habit in matched.drop_duplicates(["kind", "feature"]).to_dict("records")
        for row in (*habit["rows"], *habit["others_rows"])
    ]
    table = pd.DataFrame(rows, columns=["kind", "feature", "signature", "texts", "others_texts", "row"])
    known = table.pop("row")
    return table.assign(
        author=[model.name_of(model.writers[row]) for row in known], text=[model.texts[row] for row in known]
    )
