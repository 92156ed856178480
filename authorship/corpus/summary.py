"""Small tables that say what a corpus holds."""

from dataclasses import asdict

import pandas as pd

from authorship.corpus.corpus import Corpus

_PERIODS = (("D", "day", 120), ("W", "week", 730), ("M", "month", 7300))
"""Each with the most days that it may span. Years serve beyond that."""


def totals(corpus: Corpus) -> pd.DataFrame:
    """The `rows` of each `outcome`: kept, or a reason for leaving out. They add up to `rows_in`."""
    counts = {"kept": len(corpus), **corpus.left_out["reason"].value_counts().to_dict()}
    return pd.DataFrame({"outcome": list(counts), "rows": list(counts.values())})


def sources(corpus: Corpus) -> pd.DataFrame:
    """How each file was read, without the columns that say nothing about any of them."""
    table = pd.DataFrame([asdict(source) for source in corpus.sources]).drop(
        columns=["columns", "mended", "files", "owner_rows", "record_lists", "phones", "directions"],
        errors="ignore",
    )
    return table.replace("", None).dropna(axis="columns", how="all")


def mended(corpus: Corpus) -> pd.DataFrame:
    """`file, artefact, texts`: each mark of collection that was undone."""
    rows = [(source.name, artefact, count) for source in corpus.sources for artefact, count in source.mended]
    return pd.DataFrame(rows, columns=["file", "artefact", "texts"])


def texts_per_author(messages: pd.DataFrame) -> pd.DataFrame:
    """`author, texts`, the most first."""
    return messages["author"].value_counts().rename("texts").reset_index()


def texts_over_time(messages: pd.DataFrame) -> pd.DataFrame:
    """The `texts` in each period that has any. The first column is named day, week, month or year."""
    times = messages["time"].dropna().dt.tz_localize(None)
    days = (times.max() - times.min()).days if len(times) else 0
    code, name = next(((code, name) for code, name, most in _PERIODS if days <= most), ("Y", "year"))
    counts = times.dt.to_period(code).value_counts().sort_index()
    return pd.DataFrame({name: pd.PeriodIndex(counts.index).start_time, "texts": counts.to_numpy()})
