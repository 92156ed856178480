"""The columns that questioned texts came with, such as an id, which tie each answer to its row."""

import re
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

import pandas as pd

from authorship.errors import SettingError

if TYPE_CHECKING:
    from authorship.corpus.readers.base import Reading

READ_COLUMNS = ["text", "author", "time", "source", "reason"]
"""Those with which the frame of `read_questioned` begins."""
VERBATIM = "verbatim"

_PREFIX = "input_"
_IN_ANSWERS = re.compile(
    r"text|answer|reason|note|row|if_suspect|runner_up|lead|(candidate|probability)(_\d+)?"
)


def from_readings(readings: Sequence["Reading"], files: pd.Series, *, several_inputs: bool) -> pd.DataFrame:
    """The own columns of all the rows of `readings`, and `file` if their `files` are several."""
    own = pd.concat([_cells(reading) for reading in readings], ignore_index=True)
    if several_inputs or files.str.contains("/", regex=False).any():
        names = files if several_inputs else files.str.replace("^[^/]*/", "", regex=True)
        own = kept_apart(own, ["file"]).assign(file=names)
    return own.fillna({name: "" for name in own.columns if own[name].dtype == "str"})


def from_read_frame(frame: pd.DataFrame) -> pd.DataFrame:
    """The own columns in a frame that `read_questioned` gave, under the names that they had."""
    ours = [*READ_COLUMNS, VERBATIM]
    return frame.drop(columns=ours, errors="ignore").rename(columns={_PREFIX + name: name for name in ours})


def own_column(own: pd.DataFrame, name: str) -> pd.Series:
    """By its name in the input, or in a table of ours."""
    for spelled in (name, str(name).removeprefix(_PREFIX)):
        if list(own.columns).count(spelled) == 1:
            return own[spelled]
    found = ", ".join(map(str, own.columns))
    choice = f"Choose one of: {found}." if found else "It has none but the text."
    raise SettingError(f"The input has no column named {name!r} to take its texts together by. {choice}")


def for_answers(own: pd.DataFrame) -> pd.DataFrame:
    """As a table of answers carries them after `note`.

    >>> for_answers(pd.DataFrame({"id": ["007"], "note": ["urgent"]}))
        id input_note
    0  007     urgent
    """
    return kept_apart(own, [name for name in own.columns if _IN_ANSWERS.fullmatch(str(name))])


def kept_apart(own: pd.DataFrame, taken: Collection[str]) -> pd.DataFrame:
    """With "input_" in front of each name that is `taken`."""

    def free(name: str) -> str:
        return free(_PREFIX + name) if name in own.columns else name

    return own.rename(columns={name: free(name) for name in taken})


def _cells(reading: "Reading") -> pd.DataFrame:
    """A platform's export has no columns, but says who sent each message and when."""
    if reading.cells is not None:
        return reading.cells
    return reading.rows[["author", "time"] if reading.rows["time"].notna().any() else []]
