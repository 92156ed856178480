"""A table's cells as text, and searching a column of them."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

_SURROGATE = re.compile("[\ud800-\udfff]")


def as_strings(values: Iterable[Any]) -> pd.Series:
    """Any cells as text: a missing value is empty, and a whole number has no decimals."""
    if isinstance(values, pd.Series) and values.dtype == "str":
        return values.fillna("").reset_index(drop=True)
    cells = [cell if type(cell) is str else cell_text(cell) for cell in values]
    try:
        return pd.Series(cells, dtype="str")
    except UnicodeEncodeError:  # Half of an emoji, as left by a platform that cuts a text short.
        return pd.Series([_SURROGATE.sub("\ufffd", cell) for cell in cells], dtype="str")


def cell_text(cell: Any) -> str:
    if cell is None or cell is pd.NA or cell is pd.NaT:
        return ""
    if isinstance(cell, float | np.floating):
        return "" if np.isnan(cell) else str(int(cell)) if cell.is_integer() else str(cell)
    return cell.decode(errors="replace") if isinstance(cell, bytes) else str(cell)


def matches(texts: pd.Series, pattern: str) -> NDArray[np.bool_]:
    """Which texts hold `pattern`."""
    return np.array(pc.match_substring_regex(pa.array(texts, pa.large_string()), pattern), dtype=bool)
