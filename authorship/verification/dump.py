"""Any number of accounts, regrouped on disk so that they can be taken a few thousand at a time."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa

from authorship.arrays import Hashes, starts_of
from authorship.corpus.options import ReadOptions
from authorship.corpus.questioned import QuestionedTexts
from authorship.corpus.streaming import read_in_parts
from authorship.progress import Progress
from authorship.storage.files import temporary_folder
from authorship.text.addresses import with_whole_mentions
from authorship.verification.accounts import Messages, sampling_hashes

_ROWS_A_PART = 250_000
"""A budget of memory."""
_SCHEMA = pa.schema(
    {"author": pa.large_string(), "text": pa.large_string(), "time": pa.timestamp("us", "UTC")}
)


class Dump:
    """A file for each part that was read, sorted by its accounts' lots (an external distribution sort)."""

    def __init__(self, folder: Path) -> None:
        self.notes: list[str] = []
        self._folder = folder
        self._parts: list[tuple[Hashes, np.ndarray]] = []
        """For each file, its accounts' lots and the row at which each account begins."""
        self._tallies: list[pd.DataFrame] = []

    @classmethod
    @contextmanager
    def of(
        cls, given: Messages | os.PathLike[str], options: ReadOptions, progress: Progress
    ) -> Iterator["Dump"]:
        """A path is streamed. The files are deleted on leaving the block."""
        with temporary_folder("authorship-search-") as folder:
            dump = cls(folder)
            if isinstance(given, str | os.PathLike):
                dump.notes = read_in_parts(given, take=dump._add, options=options, progress=progress)
            else:
                rows = QuestionedTexts.of(given).rows.query("reason == ''")
                rows = rows.assign(text=with_whole_mentions(rows["text"], rows["author"].unique()))
                for begin in range(0, len(rows), _ROWS_A_PART):
                    progress(begin / len(rows), "Reading")
                    dump._add(rows.iloc[begin : begin + _ROWS_A_PART])
            yield dump

    def accounts(self) -> pd.DataFrame:
        """`messages` and `characters`, by lot."""
        nothing = pd.DataFrame({"messages": [], "characters": []}, np.zeros(0, np.uint64), dtype=np.int64)
        return pd.concat([nothing, *self._tallies]).groupby(level=0).sum()

    def rows(self, chosen: Hashes) -> pd.DataFrame:
        """`author, text, time` of the accounts with these lots."""
        tables = [_SCHEMA.empty_table()]
        for number, (held, starts) in enumerate(self._parts):
            found = np.searchsorted(held, chosen).clip(max=len(held) - 1)
            found = found[held[found] == chosen]
            counts = starts[found + 1] - starts[found]
            rows = np.arange(counts.sum()) + np.repeat(starts[found] - starts_of(counts)[:-1], counts)
            with pa.memory_map(str(self._folder / str(number))) as file:
                tables.append(pa.ipc.open_file(file).read_all().take(rows))
        frame: pd.DataFrame = pa.concat_tables(tables).to_pandas()
        return frame

    def _add(self, part: pd.DataFrame) -> None:
        hashes = sampling_hashes(part["author"])
        tally = pd.DataFrame({"messages": 1, "characters": part["text"].str.len()}).groupby(hashes).sum()
        table = pa.Table.from_pandas(part, _SCHEMA, preserve_index=False, safe=False)
        with (
            pa.OSFile(str(self._folder / str(len(self._parts))), "wb") as file,
            pa.ipc.new_file(file, _SCHEMA) as writer,
        ):
            writer.write(table.take(np.argsort(hashes, kind="stable")).combine_chunks())
        self._parts.append((tally.index.to_numpy(), starts_of(tally["messages"].to_numpy())))
        self._tallies.append(tally)
