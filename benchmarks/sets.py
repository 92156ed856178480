"""Finding benchmark corpora, printing results, and storing fitted numbers."""

import json
import re
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import pandas as pd

import authorship
from authorship.likelihood import fitted


def find_sets(folder: Path, names: list[str] | None = None) -> list[Path]:
    places = [folder / name for name in names] if names else [folder, *sorted(folder.glob("*/"))]
    found = [place for place in places if any(place.glob("train.*")) and any(place.glob("test.*"))]
    if not found or (names and found != places):
        raise SystemExit(f"A set in {folder} needs a train.* and a test.* file.")
    return found


def read_part(folder: Path, part: str) -> pd.DataFrame:
    return authorship.read(*sorted(folder.glob(f"{part}.*"))).messages


def store(**parts: Any) -> None:
    """Replace some parts of the package's fitted numbers. Each name has a line of its own."""
    text = json.dumps(asdict(replace(fitted.fitted(), **parts)), indent=1, ensure_ascii=False)
    text = re.sub(r"\[[^]]*\]", lambda numbers: json.dumps(json.loads(numbers[0])), text)
    fitted.PATH.write_text(text + "\n", encoding="utf-8")
    fitted.fitted.cache_clear()


def print_table(table: pd.DataFrame, decimals: int = 1) -> None:
    """As Markdown, ready for the docs."""
    for row in [table.columns.tolist(), ["---"] * table.shape[1], *table.fillna("").to_numpy().tolist()]:
        cells = [f"{cell:.{decimals}f}" if isinstance(cell, float) else str(cell) for cell in row]
        print("|", " | ".join(cells), "|")
