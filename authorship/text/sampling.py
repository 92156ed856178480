"""A fair handful of each author's texts."""

import pandas as pd


def spread_rows(authors: pd.Series, count: int) -> pd.Series:
    """Marks up to `count` of each author's rows, evenly spread and whatever the other authors are."""
    by_author = authors.groupby(authors)
    return by_author.cumcount() * count % by_author.transform("size") < count


def texts_by_author(messages: pd.DataFrame, count: int) -> pd.Series:
    """For each author a list of the texts that `spread_rows` marks."""
    chosen = messages.loc[spread_rows(messages["author"], count)]
    return chosen["text"].astype(object).groupby(chosen["author"]).agg(list)
