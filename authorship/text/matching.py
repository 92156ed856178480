"""Searching many texts at once, in RE2's dialect, which knows scripts and never backtracks."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray


def matches(texts: pd.Series, pattern: str) -> NDArray[np.bool_]:
    """Which texts hold `pattern`."""
    return np.array(pc.match_substring_regex(pa.array(texts, pa.large_string()), pattern), dtype=bool)
