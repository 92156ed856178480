"""Tables and corpora as files to download."""

import codecs
import csv

import numpy as np
import pandas as pd

from authorship.corpus.corpus import COLUMNS, Corpus
from authorship.text.cells import as_strings

# A spreadsheet runs a cell that starts with one of these. An apostrophe in front keeps it text; a cell that
# already has apostrophes there gets one more, so that reading can undo it.
_FORMULA = "(?:[\\t\\r]|[ \\n]*[=+\\-@＝＋－＠])"
_SEVERAL = (list, tuple, np.ndarray)


def spreadsheet_csv(frame: pd.DataFrame) -> bytes:
    """CSV that Excel opens as UTF-8 and in which no text runs as a formula. Numbers stay numbers.

    >>> spreadsheet_csv(pd.DataFrame({"text": ["=1+1"], "score": [-2]})).decode("utf-8-sig").split()
    ['"text","score"', '"\\'=1+1",-2']
    """
    if any(name is not None for name in frame.index.names):
        frame = frame.reset_index(allow_duplicates=True)
    safe = pd.DataFrame({place: _safe(frame.iloc[:, place]) for place in range(frame.shape[1])})
    header = _escape(as_strings(map(str, frame.columns))).tolist()
    # Quoting every text keeps a semicolon in it from starting a new cell where that is the separator.
    written = safe.to_csv(index=False, header=header, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\r\n")
    return written.encode("utf-8-sig")


def corpus_csv(corpus: Corpus) -> bytes:
    """The messages for a spreadsheet. Reading the file gives the same messages again."""
    return spreadsheet_csv(corpus.messages[COLUMNS])


def unescape_own_csv(start: bytes, table: pd.DataFrame) -> tuple[pd.DataFrame, bool]:
    """Take the apostrophes out of a table that `spreadsheet_csv` wrote; and say if it is a corpus."""
    if not start.startswith(codecs.BOM_UTF8 + b'"') or any(table[c].str.match(_FORMULA).any() for c in table):
        return table, False
    plain = {name: table[name].str.replace(f"^'('*{_FORMULA})", r"\1", regex=True) for name in table.columns}
    return pd.DataFrame(plain), list(table.columns) == COLUMNS


def _escape(texts: pd.Series) -> pd.Series:
    return texts.str.replace(f"^('*{_FORMULA})", r"'\1", regex=True)


def _safe(column: pd.Series) -> pd.Series:
    column = column.reset_index(drop=True)
    if pd.api.types.is_numeric_dtype(column) or pd.api.types.is_datetime64_any_dtype(column):
        return column
    if column.dtype == object:
        column = column.map(lambda cell: " | ".join(map(str, cell)) if isinstance(cell, _SEVERAL) else cell)
    return _escape(as_strings(column))
