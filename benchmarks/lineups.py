"""Simulated cases for the reference-free ratio: suspects of one circle, and sets of messages to ask about.

Everyone in a lineup is of the same circle, so that nothing but their own habits tells them apart.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from authorship.arrays import Floats, Ints
from authorship.likelihood.separability import CountedSets, separability

SUSPECTS = 7
KNOWN_SIZES = (5, 10, 20, 30, 40, 60, 90, 120, 200)
QUESTIONED_SIZES = (1, 2, 3, 5, 10, 20, 40, 80)


@dataclass(frozen=True)
class Trials:
    table: pd.DataFrame
    """A row for each questioned set against each suspect: `lineup, case, suspect`, the sizes `known` and
    `questioned`, `same` (writer), `partner` (of that suspect, in a conversation) and `gap` (in days)."""
    statistics: Floats


def trials(circle: pd.DataFrame, texts: list[str], lineups: int, random: np.random.Generator) -> Trials:
    """`texts` are the circle's, perhaps with their content words masked."""
    tables, statistics = [], []
    timelines = list(circle.groupby("author").indices.values())
    days = circle["time"].to_numpy("datetime64[us]").astype("datetime64[D]")
    for lineup in range(lineups):
        size = KNOWN_SIZES[lineup % len(KNOWN_SIZES)]
        able = [rows for rows in timelines if len(rows) >= size + 5]
        if len(able) < 2 * SUSPECTS:
            continue
        writers = [able[at] for at in random.choice(len(able), 2 * SUSPECTS, replace=False)]
        known, later = zip(*(_split(rows, size, random) for rows in writers), strict=True)
        cases = list(_cases(circle, known[:SUSPECTS], later, random))
        pairs = np.array([(suspect, case) for case in range(len(cases)) for suspect in range(SUSPECTS)])
        sets = _counted(texts, known[:SUSPECTS]), _counted(texts, [rows for rows, _, _ in cases])
        statistics.append(separability(*sets, pairs).astype(np.float32))
        table = pd.DataFrame(pairs, columns=["suspect", "case"]).assign(lineup=lineup, known=size)
        table["questioned"] = sets[1].sizes[table["case"]]
        table["same"] = np.array([writer for _, writer, _ in cases])[table["case"]] == table["suspect"]
        table["partner"] = np.array([partner for _, _, partner in cases])[table["case"]] == table["suspect"]
        # A suspect's own gap goes for the others' sets too, or the gap alone would tell who wrote a set.
        gaps = [days[after[0]] - days[before[-1]] for before, after in zip(known, later, strict=True)]
        tables.append(table.assign(gap=(np.array(gaps) / np.timedelta64(1, "D"))[table["suspect"]]))
    return Trials(pd.concat(tables, ignore_index=True), np.vstack(statistics))


def _counted(texts: list[str], members: Sequence[Ints]) -> CountedSets:
    used = np.unique(np.concatenate(members))
    return CountedSets.of([texts[row] for row in used], [np.searchsorted(used, own) for own in members])


def _split(timeline: Ints, size: int, random: np.random.Generator) -> tuple[Ints, Ints]:
    """A block of known messages, and a later block, which may or may not follow it at once."""
    spare = len(timeline) - size
    questioned = min(spare, max(QUESTIONED_SIZES), max(20, int(random.integers(spare + 1))))
    begin, later = np.sort(random.integers(spare - questioned + 1, size=2))
    return timeline[begin : begin + size], timeline[later + size : later + size + questioned]


def _cases(
    circle: pd.DataFrame, known: tuple[Ints, ...], later: tuple[Ints, ...], random: np.random.Generator
) -> Iterator[tuple[Ints, int, int]]:
    """Sets of every size, each with its writer and the suspect whose partner wrote it, or -1."""
    sources = [(rows, writer, -1) for writer, rows in enumerate(later)]
    sources += [(partners_rows(circle, rows), -1, suspect) for suspect, rows in enumerate(known)]
    for rows, writer, partner in sources:
        for size in QUESTIONED_SIZES:
            if size <= len(rows):
                begin = random.integers(len(rows) - size + 1)
                yield rows[begin : begin + size], writer, partner


def partners_rows(circle: pd.DataFrame, known: Ints) -> Ints:
    """What the chief partner in the conversations of some known messages wrote there."""
    own = circle.iloc[known]
    there = circle["conversation"].isin(own["conversation"].dropna())
    others = circle.loc[there & (circle["author"] != own["author"].iloc[0]), "author"]
    return others.index[others == others.mode().iloc[0]].to_numpy() if len(others) else known[:0]
