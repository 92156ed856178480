"""Finding rows in a table of answers. Each keeps its index, which is its place in the input."""

import pandas as pd

from authorship.attribution.answers import AMONG_SUSPECTS


def filtered(answers: pd.DataFrame, *, words: str = "", answer: str | None = None) -> pd.DataFrame:
    """The rows that have `words` in any column of text, and that `answer`; "" is "don't know"."""
    if answer is not None:
        answers = answers[answers["answer"] == answer]
    if words := words.strip():
        cells = answers.drop(columns=["probability", *AMONG_SUSPECTS]).astype("str")
        found = [cells[name].str.contains(words, case=False, regex=False, na=False) for name in cells]
        answers = answers[pd.concat(found, axis=1).any(axis=1)]
    return answers


def ordered(answers: pd.DataFrame, column: str, descending: bool = False) -> pd.DataFrame:
    """Empty cells come last, and a column of numbers written as text is sorted as numbers.

    >>> ordered(pd.DataFrame({"id": ["10", "", "9"]}), "id")["id"].tolist()
    ['9', '10', '']
    """
    cells = answers[column]
    if pd.api.types.is_string_dtype(cells):
        cells = cells.mask(cells == "")
        numbers = pd.to_numeric(cells, errors="coerce")
        cells = numbers if numbers.count() == cells.count() else cells.str.casefold()
    return answers.loc[cells.sort_values(ascending=not descending, kind="stable").index]
