"""Near-copies: one template with another number, link or mention, or in another case or spacing."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from authorship.text.cells import as_strings

# Not `mask`: that keeps what tells authors apart, and takes several times as long as this one RE2 pass.
# Nor Unicode's class of letters, which RE2 would take 4 ms to compile at every call.
_LETTERS = r"[\w\x{c0}-\x{dff}\x{1e00}-\x{1fff}\x{ac00}-\x{d7af}]+"
_UNSPACED = r"\x{e00}-\x{eff}\x{1000}-\x{109f}\x{1780}-\x{17ff}\x{3000}-\x{9fff}\x{ff01}-\x{ff1f}"
_VARIABLE = (
    rf"(?:https?://|www\.)[^\s{_UNSPACED}]+|\b[\w.-]+\.[a-z]{{2,6}}/[^\s{_UNSPACED}]*"
    rf"|@{_LETTERS}(?:[.@-]{_LETTERS})*|@[{_UNSPACED}]{{1,15}}(?:[ :]|$)"
    r"|\d+(?:[.,:/-]\d+)*(?: ?[ap]m\b)?|['’]"
)
_NOTHING = pa.scalar("", pa.large_string())


def near_copy_groups(texts: Iterable[str]) -> NDArray[np.int64]:
    """A number for each text, equal for near-copies and counted from 0 in order of first appearance.

    >>> near_copy_groups(["Ran 5 km http://a.example", "Off to bed", "ran 12.5km  http://b.example"]).tolist()
    [0, 1, 0]
    """
    return np.asarray(pd.factorize(wordings(texts))[0], dtype=np.int64)


def wordings(texts: Iterable[str]) -> pd.Series:
    """What near-copies have in common."""
    return pd.Series(pc.binary_join(pc.utf8_split_whitespace(fixed_parts(texts)), _NOTHING).to_pandas())


def fixed_parts(texts: Iterable[str]) -> Any:
    """The texts as an Arrow array, in lower case, without numbers, links, mentions and apostrophes."""
    lowered = pc.utf8_lower(pa.array(as_strings(texts), pa.large_string()))
    fixed = pc.replace_substring_regex(lowered, _VARIABLE, "")
    # Texts that are nothing but a link or a number share no wording, so they stay apart.
    return pc.if_else(pc.equal(pc.utf8_trim_whitespace(fixed), _NOTHING), lowered, fixed)
