"""Keeping some messages out of training, so that a model can be shown texts that it has never seen."""

from collections.abc import Collection

import numpy as np
import pandas as pd
from numpy.typing import NDArray

MOST_EACH = 8
_ONE_IN = 5
_MOST_STRANGERS = 4
_AUTHORS_LEFT = 8
"""With fewer, the authors cannot stand in for strangers, and the model would be of another kind."""


def kept_out(messages: pd.DataFrame, suspects: Collection[str] | None = None) -> NDArray[np.bool_]:
    """Each suspect's newest few messages, and all those of a few other writers, who are then strangers.

    Without `suspects`, anybody is one but for those few.
    """
    ordered = messages.reset_index(drop=True).sort_values("time", kind="stable", na_position="first")
    authors = ordered["author"]
    counts = authors.value_counts()
    spare = sorted(set(counts.index[counts >= MOST_EACH]) - set(suspects or ()))
    wanted = max(min(_MOST_STRANGERS, len(counts) // _ONE_IN, len(counts) - _AUTHORS_LEFT), 0)
    strangers = [spare[at] for at in np.random.default_rng(0).permutation(len(spare))[:wanted]]
    each = (authors.map(counts) // _ONE_IN).clip(upper=MOST_EACH)
    newest = authors.groupby(authors).cumcount(ascending=False) < each
    if suspects:
        newest &= authors.isin(suspects)
    return (newest | authors.isin(strangers)).sort_index().to_numpy(bool)
