"""One author's features by habit, as columns of arrays: pandas would take longer than the search."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Ints
from authorship.features.family import Features, Occurrences
from authorship.profiles.grouping import habits_and_leaders, variants_of
from authorship.profiles.known import keyness
from authorship.profiles.reading import CATEGORIES, FeatureReader, FeatureReading
from authorship.profiles.topic import StyleWords

Table = dict[str, np.ndarray]

_TEXT = {"kind", "feature", "example", "category", "description"}


class FeatureCounts(NamedTuple):
    """Some features of one kind that an author uses. Each array has an item for each of `columns`."""

    features: Features
    columns: Ints
    places: Occurrences
    """In the author's texts."""
    texts: Ints
    others_texts: Ints
    occasions: Ints

    def take(self, chosen: Bools) -> "FeatureCounts":
        columns, *counts = (
            one[chosen] for one in (self.columns, self.texts, self.others_texts, self.occasions)
        )
        return FeatureCounts(self.features, columns, self.places, *counts)

    def among(self, columns: Ints) -> "FeatureCounts":
        return self.take(np.isin(self.columns, columns))


@dataclass(frozen=True)
class Grouped:
    table: Table
    """A row for each feature, by kind and column."""
    features: Mapping[str, Features]
    places: dict[str, Occurrences]
    """By kind, where they occur in the author's texts."""
    reader: FeatureReader

    @classmethod
    def of(cls, reader: FeatureReader, used: Mapping[str, FeatureCounts], occasions_needed: int) -> "Grouped":
        """The one way in which the lists, the portraits and the evidence make habits of features."""
        known, own = reader.known, reader.own
        names = [one.features.name(at) for one in used.values() for at in one.columns.tolist()]
        columns, counts, others, occasions = (
            np.concatenate([getattr(one, name) for one in used.values()])
            for name in ("columns", "texts", "others_texts", "occasions")
        )
        holds = (others == 0) & (occasions >= occasions_needed)
        # Any signature ranks above any feature that others use too.
        strengths = keyness(counts, len(own), others, len(known.texts) - len(own))
        habits, leads = habits_and_leaders(
            own,
            {kind: (one.places, one.columns) for kind, one in used.items()},
            names,
            counts=counts,
            merits=np.where(others == 0, counts + np.ceil(strengths.max(initial=0)), strengths),
            tiers=(others == 0).astype(np.int64) + holds,
            style=StyleWords(known.language_codes),
        )
        table = {
            "author": np.full(len(names), known.names[reader.author]),
            "kind": np.repeat(list(used), [len(one.columns) for one in used.values()]),
            "feature": objects(names),
            "share": counts / len(own),
            "texts": counts,
            "column": columns,
            "habit": habits,
            "leads": leads,
            "holds": holds,
            "occasions": occasions,
        }
        features = {kind: one.features for kind, one in used.items()}
        return cls(table, features, {kind: one.places for kind, one in used.items()}, reader)

    def read(self, table: Table) -> Table:
        """Some of the rows, each with its `FeatureReading`."""
        readings = [
            self.reader.read(self.features[kind], self.places[kind], column)
            for kind, column in zip(table["kind"].tolist(), table["column"].tolist(), strict=True)
        ]
        return table | {
            name: objects([getattr(one, name) for one in readings]) for name in FeatureReading._fields
        }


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
