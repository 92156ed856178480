"""A fair handful of each author's texts."""

import pandas as pd


def texts_by_author(messages: pd.DataFrame, count: int) -> pd.Series:
    """For each author a list of up to `count` texts, evenly spread and whatever the other authors are."""
    by_author = messages.groupby("author")["text"]
    chosen = messages.loc[by_author.cumcount() * count % by_author.transform("size") < count]
    return chosen["text"].astype(object).groupby(chosen["author"]).agg(list)
