"""Finding benchmark corpora, and printing results."""

from pathlib import Path

import pandas as pd

import authorship


def find_sets(folder: Path, names: list[str] | None = None) -> list[Path]:
    places = [folder / name for name in names] if names else [folder, *sorted(folder.glob("*/"))]
    found = [place for place in places if any(place.glob("train.*")) and any(place.glob("test.*"))]
    if not found or (names and found != places):
        raise SystemExit(f"A set in {folder} needs a train.* and a test.* file.")
    return found


def read_part(folder: Path, part: str) -> pd.DataFrame:
    return authorship.read(*sorted(folder.glob(f"{part}.*"))).messages


def print_table(table: pd.DataFrame, decimals: int = 1) -> None:
    """As Markdown, ready for the docs."""
    for row in [table.columns.tolist(), ["---"] * table.shape[1], *table.fillna("").to_numpy().tolist()]:
        cells = [f"{cell:.{decimals}f}" if isinstance(cell, float) else str(cell) for cell in row]
        print("|", " | ".join(cells), "|")
