"""Finding a table's header among its first rows."""

import re
from collections import Counter
from collections.abc import Sequence

from authorship.corpus.options import ReadOptions
from authorship.corpus.readers.common.column_names import ROLES, rank, roles_named
from authorship.errors import InputError

HEADER_ROWS = 50
"""How far down a header is looked for."""


def header_rows(options: ReadOptions) -> int:
    """How many of a table's first rows `find_header` needs."""
    return max(HEADER_ROWS, options.header_row or 0)


def find_header(rows: Sequence[Sequence[str]], options: ReadOptions) -> tuple[int, list[str]]:
    """Where the data begins among a table's first rows, below any title, and the names of the columns."""
    filled = [sum(bool(cell.strip()) for cell in row) for row in rows]
    if not any(filled):
        return len(rows), []
    if (row_number := options.header_row) is not None:
        if row_number > len(rows):
            raise InputError(f"The table has no row {row_number:,}. Choose another header row.")
        names = [cell.strip() for cell in rows[row_number - 1]] if row_number else [""] * max(map(len, rows))
        return row_number, _distinct(names)
    usual = Counter(count for count in reversed(filled) if count).most_common(1)[0][0]
    first = next(index for index, count in enumerate(filled) if count >= usual)
    named = [len(roles_named(row, options)) for row in rows]
    if named[first] == 1 and all(len(cell.split()) <= 8 and not cell[:1].isdigit() for cell in rows[first]):
        # Beside one plain name, those that only hold a telling word count too.
        named[first] = sum(any(rank(role, cell) is not None for cell in rows[first]) for role in ROLES) or 1
    best = named.index(max(named))
    if named[best] < 2:  # One telling word further down is more likely a message than a header.
        best = first
    cells = [cell.strip() for cell in rows[best]]
    labels = all(len(cell.split()) <= 4 for cell in cells)
    if named[best] >= 2 or (named[best] and labels) or _is_header(rows[best], rows[best + 1 :]):
        return best + 1, _distinct(cells)
    if not any(named[:first]) and usual > 1:  # Without a header, a row with an empty cell is still a row.
        first = next(i for i, row in enumerate(rows) if i == first or _is_like(row, rows[first:]))
    return first, _distinct([""] * len(cells))


def _is_like(row: Sequence[str], others: Sequence[Sequence[str]]) -> bool:
    return any(cell and cell == same for other in others for cell, same in zip(row, other, strict=False))


def _is_header(row: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Short labels, none of them a number or a value of its own column."""
    labels = all(re.fullmatch(r"([^\W\d][\w.()/-]{0,30}( [\w()/-]{1,20}){0,2})?", c.strip()) for c in row)
    return labels and len(row) > 1 and bool(below) and not _is_like(row, below)


def _distinct(cells: Sequence[str]) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for number, cell in enumerate(cells, start=1):
        seen[cell] += 1
        names.append(f"column {number}" if not cell else cell if seen[cell] == 1 else f"{cell} ({number})")
    return names
