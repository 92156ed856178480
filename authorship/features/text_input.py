"""The `X` of an estimator, as scikit-learn's users pass texts."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from authorship.errors import InputError
from authorship.text.cells import as_strings


def texts_of(X: Iterable[Any]) -> pd.Series:
    """Texts in a list, in the only column of a table, or in the column `text` of a frame.

    >>> texts_of(pd.DataFrame({"tweet": ["one", None]})).tolist(), texts_of([["one"], ["two"]]).tolist()
    (['one', ''], ['one', 'two'])
    """
    if isinstance(X, str | bytes):
        raise InputError("An estimator takes several texts. Put the one text in a list.")
    if isinstance(X, pd.DataFrame) and "text" in X:
        X = X[["text"]]
    cells = np.asarray(X if hasattr(X, "shape") else list(X), object)
    if cells.shape[1:] not in ((), (1,)):
        raise InputError(
            f"The table has {cells.shape[1]} columns. Give only that of the texts, or name it text."
        )
    return as_strings(cells.ravel())
