"""One author's features by habit, as columns of arrays: pandas would take longer than the search."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Ints
from authorship.features.family import Features, Occurrences
from authorship.profiles.grouping import variants_of
from authorship.profiles.reading import CATEGORIES, Reader, Reading

Table = dict[str, np.ndarray]

_TEXT = {"kind", "feature", "example", "category", "description"}


@dataclass(frozen=True)
class Grouped:
    table: Table
    """A row for each feature, by kind and column."""
    features: Mapping[str, Features]
    places: dict[str, Occurrences]
    """By kind, where they occur in the author's texts."""
    reader: Reader

    def read(self, table: Table) -> Table:
        """Some of the rows, each with its `Reading`."""
        readings = [
            self.reader.read(self.features[kind], self.places[kind], column)
            for kind, column in zip(table["kind"].tolist(), table["column"].tolist(), strict=True)
        ]
        return table | {name: objects([getattr(one, name) for one in readings]) for name in Reading._fields}


def objects(values: Sequence[object]) -> np.ndarray:
    """An array with a cell for each value, even if the values are lists."""
    return np.fromiter(values, object, len(values))


def rows_of(table: Table, rows: Ints | Bools) -> Table:
    return {name: column[rows] for name, column in table.items()}


def by_habit(table: Table) -> Table:
    """Each habit under the row that leads it."""
    return rows_of(table, np.lexsort((-table["texts"], ~table["leads"], table["habit"])))


def leading(table: Table) -> Table:
    """The row that leads each habit, with the habit's other features as its `variants`."""
    every = by_habit(table)
    leads = every.pop("leads")
    variants = variants_of(every["habit"], leads, every["feature"].tolist())
    return rows_of(every, leads) | {"variants": objects(variants)}


def best_first(table: Table) -> Table:
    """Those that hold, then by category, then the most frequent."""
    categories = np.array([CATEGORIES.index(name) for name in table["category"]], np.int64)
    return rows_of(table, np.lexsort((-table["texts"], categories, ~table["holds"])))


def as_frame(table: Table) -> pd.DataFrame:
    return pd.DataFrame({name: pd.array(one, "str") if name in _TEXT else one for name, one in table.items()})
