"""The columns that questioned texts came with, such as an id, which tie each answer to its row."""

import re
from collections.abc import Sequence

import pandas as pd

from authorship.corpus.readers.base import Reading

QUESTIONED_COLUMNS = ["text", "author", "time", "source", "reason"]
_PREFIX = "input_"
_IN_ANSWERS = re.compile(r"text|answer|reason|note|row|(candidate|probability)(_\d+)?")


def own_columns(frame: pd.DataFrame) -> pd.DataFrame:
    """What a table of answers carries after `note`, numbered from 0. A name that the answers use themselves
    gets "input_" in front.

    >>> own_columns(pd.DataFrame({"id": ["007"], "text": ["Good morning"], "note": ["urgent"]}))
        id input_note
    0  007     urgent
    """
    if list(frame.columns[: len(QUESTIONED_COLUMNS)]) == QUESTIONED_COLUMNS:
        own = frame.iloc[:, len(QUESTIONED_COLUMNS) :]
        own = own.rename(columns={_PREFIX + name: name for name in QUESTIONED_COLUMNS})
    else:
        own = frame.drop(columns=["text", "reason"], errors="ignore")
    taken = [name for name in own.columns if _IN_ANSWERS.fullmatch(str(name))]
    own = _renamed(own, taken).reset_index(drop=True)
    own.attrs = {}
    return own


def with_own_columns(
    rows: pd.DataFrame, readings: Sequence[Reading], *, several_inputs: bool
) -> pd.DataFrame:
    """The frame that `read_questioned` gives, from the rows of `readings`."""
    own = pd.concat([_cells(reading) for reading in readings], ignore_index=True)
    files = rows["source"]
    if several_inputs or files.str.contains("/", regex=False).any():
        names = files if several_inputs else files.str.replace("^[^/]*/", "", regex=True)
        own = _renamed(own, ["file"]).assign(file=names)
    own = own.fillna({name: "" for name in own.columns if own[name].dtype == "str"})
    return pd.concat([rows[QUESTIONED_COLUMNS], _renamed(own, QUESTIONED_COLUMNS)], axis="columns")


def _cells(reading: Reading) -> pd.DataFrame:
    """A platform's export has no columns, but says who sent each message and when."""
    if reading.cells is not None:
        return reading.cells
    return reading.rows[["author", "time"] if reading.rows["time"].notna().any() else []]


def _renamed(table: pd.DataFrame, names: Sequence[str]) -> pd.DataFrame:
    def free(name: str) -> str:
        return free(_PREFIX + name) if name in table.columns else name

    return table.rename(columns={name: free(name) for name in names})
