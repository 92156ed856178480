"""Messages by known authors, with an account of every row that was left out."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from authorship.corpus import reasons
from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.common.times import no_times, parse_times
from authorship.errors import InputError
from authorship.text.artefacts import LABELS, Artefact
from authorship.text.cells import as_strings, matches
from authorship.text.normalisation import normalise, normalise_mentions, normalise_names

COLUMNS = ["author", "text", "time", "source"]
CHANGED_COLUMNS = [*COLUMNS, "verbatim", "change"]
_CUT_LENGTHS = (95, 120)
"""Without the link."""


@dataclass(frozen=True)
class Source:
    """How one file, or a folder's files of one kind, was read. `Source(**asdict(source))` survives JSON."""

    name: str
    format: str
    rows: int = 0
    encoding: str | None = None
    columns: tuple[str, ...] = ()
    """What the user may choose from; empty where the format leaves no choice."""
    author_column: str | None = None
    text_column: str | None = None
    time_column: str | None = None
    note: str = ""
    """What the user should know about this reading, in plain sentences."""
    mended: tuple[tuple[str, int], ...] = ()
    """Each mark of collection that was undone and each kind of cut, and in how many texts."""
    files: tuple[str, ...] = ()
    """The files, where `name` does not tell them from those of another source."""
    owner_rows: int = 0
    """How many messages the phone's owner sent without being named. `ReadOptions.owner` names them."""
    record_lists: tuple[str, ...] = ()
    """What `ReadOptions.records` may choose from."""
    phones: tuple[str, ...] = ()
    """The files with an owner's messages, as `ReadOptions.owners` may name them."""
    directions: tuple[str, ...] = ()
    """What `ReadOptions.sent_value` may choose from."""

    @property
    def remarks(self) -> list[str]:
        """What to tell the user about this reading, each with the file's name."""
        counts = "; ".join(f"{artefact} in {count:,}" for artefact, count in self.mended)
        said = [self.note, f"Texts mended or cut: {counts}." if counts else ""]
        return [f"{self.name}: {words}" for words in said if words]

    def __post_init__(self) -> None:
        object.__setattr__(self, "mended", tuple((label, count) for label, count in self.mended))
        for name in ("columns", "files", "record_lists", "phones", "directions"):
            object.__setattr__(self, name, tuple(getattr(self, name)))


@dataclass(frozen=True, eq=False)
class Corpus:
    """Messages by known authors. Get one from `read`, or from `Corpus.from_frame`.

    Attributes
    ----------
    messages
        The rows kept: `author, text, time, source`.
    left_out
        Every other row, with a `reason`.
    sources
        How each file was read.
    changed
        Each text that reading mended or cut, with the `verbatim` text of its file and the kind of `change`.

    Examples
    --------
    >>> corpus = Corpus.from_frame(pd.DataFrame({"author": ["ada"], "text": ["Tea &amp; toast"]}))
    >>> corpus.changed[["verbatim", "text"]].to_numpy().tolist()
    [['Tea &amp; toast', 'Tea & toast']]
    """

    messages: pd.DataFrame
    left_out: pd.DataFrame
    sources: tuple[Source, ...] = ()
    changed: pd.DataFrame = field(default_factory=lambda: _unchanged())

    @classmethod
    def from_frame(cls, frame: pd.DataFrame, *, name: str = "table") -> "Corpus":
        """Take any frame with `author`, `text` and optionally `time`.

        >>> Corpus.from_frame(pd.DataFrame({"author": ["ada", "bo"], "text": ["Good morning", " "]}))
        <Corpus: 1 messages by 1 authors, 1 rows left out>
        """
        for column in ("author", "text"):
            if list(frame.columns).count(column) != 1:
                found = ", ".join(map(str, frame.columns)) or "none"
                raise InputError(f"The table needs one column named {column}. Its columns are: {found}.")
        frame = frame.reset_index(drop=True)
        rows = tidy_rows(
            frame["author"],
            frame["text"],
            parse_times(frame["time"], where=name) if "time" in frame else None,
            frame.get("source", name),
        )
        rows = normalise_mentions(with_spacing_counted(rows))
        return cls.from_rows(rows, (Source(name, "Table", len(rows), mended=count_mended(rows)),))

    @classmethod
    def from_rows(cls, rows: pd.DataFrame, sources: tuple[Source, ...]) -> "Corpus":
        """Split the result of `tidy_rows` into the rows kept and those left out."""
        reason = rows["reason"].mask((rows["reason"] == "") & (rows["author"] == ""), reasons.NO_AUTHOR)
        kept = reason == ""
        left_out = rows.loc[~kept, COLUMNS].assign(reason=reason[~kept])
        messages = rows.loc[kept, COLUMNS].reset_index(drop=True)
        return cls(messages, left_out.reset_index(drop=True), sources, _changed(rows))

    @property
    def rows_in(self) -> int:
        return len(self.messages) + len(self.left_out)

    @property
    def authors(self) -> list[str]:
        return sorted(self.messages["author"].unique())

    def without(self, leave_out: ArrayLike, reason: str) -> "Corpus":
        """Move the messages for which `leave_out` is true to `left_out`."""
        chosen = np.asarray(leave_out, dtype=bool)
        if not chosen.any():
            return self
        left_out = pd.concat([self.left_out, self.messages[chosen].assign(reason=reason)], ignore_index=True)
        return replace(self, messages=self.messages[~chosen].reset_index(drop=True), left_out=left_out)

    def __len__(self) -> int:
        return len(self.messages)

    def __repr__(self) -> str:
        kept = f"{len(self):,} messages by {len(self.authors):,} authors"
        return f"<Corpus: {kept}, {len(self.left_out):,} rows left out>"


def _unchanged() -> pd.DataFrame:
    return pd.DataFrame(columns=CHANGED_COLUMNS, dtype="str").assign(time=no_times(0))


def _changed(rows: pd.DataFrame) -> pd.DataFrame:
    marked = rows[~rows["artefacts"].isin([0, Artefact.SPACING.value])]  # Spacing cannot be seen.
    labels = {
        sum_: "; ".join(LABELS[artefact] for artefact in Artefact(int(sum_)))
        for sum_ in marked["artefacts"].unique()
    }
    return marked.assign(change=marked["artefacts"].map(labels).astype("str"))[CHANGED_COLUMNS].reset_index(
        drop=True
    )


def tidy_rows(
    author: Iterable[Any],
    text: Iterable[Any],
    time: pd.Series | None,
    source: Iterable[Any] | str,
    reason: Iterable[Any] | str = "",
    *,
    as_typed: bool = False,
    file: InputFile | None = None,
) -> pd.DataFrame:
    """Rows in the corpus's types: texts mended, ends stripped, and a reason if there is no text.

    The column `artefacts` says what was undone, and `verbatim` has the text from before.
    See `normalise` for `as_typed`. A `file` tells the encoding, and whether the texts are questioned.
    """
    encoding, questioned = (file.known_encoding, file.request.questioned) if file else (None, False)
    codes, spellings = pd.factorize(as_strings(author))
    names = normalise_names(pd.Series(spellings, dtype="str"), encoding)
    authors = pd.Series(names.str.strip().array.take(codes), dtype="str")
    verbatim = as_strings(text)
    # The rows of a questioned file may be anyone's, so none is evidence about another.
    texts, artefacts = normalise(
        verbatim, None if questioned else authors, as_typed=as_typed, encoding=encoding
    )
    texts = texts.str.strip()
    rows = pd.DataFrame(
        {
            "author": authors,
            "text": texts,
            "time": no_times(len(texts)) if time is None else time.reset_index(drop=True),
            "source": as_strings([source])[0] if isinstance(source, str) else as_strings(source),
            "reason": reason if isinstance(reason, str) else as_strings(reason),
            "artefacts": artefacts,
            "verbatim": verbatim,
        }
    )
    rows["reason"] = rows["reason"].mask((rows["reason"] == "") & (texts == ""), reasons.NO_TEXT)
    if not as_typed:
        rows["reason"] = rows["reason"].mask((rows["reason"] == "") & _is_cut_off(texts), reasons.TRUNCATED)
    return rows


def with_spacing_counted(rows: pd.DataFrame) -> pd.DataFrame:
    """For the cells of a table. In a file of text, the line ends are the file's and no part of a message."""
    spaced = (rows["artefacts"] == 0) & (rows["text"] != rows["verbatim"]) & (rows["text"] != "")
    return (
        rows.assign(artefacts=rows["artefacts"].mask(spaced, Artefact.SPACING.value))
        if spaced.any()
        else rows
    )


def _is_cut_off(texts: pd.Series) -> NDArray[np.bool_]:
    """Twitter cuts a long tweet to 140 characters, a few less before a hashtag, and links to the whole."""
    found = matches(texts, r"… https?://(?:t\.co/\w+|(?:twitter|x)\.com/i/web/status/\d+)$")
    words = texts[found].str.replace(r"\S+$", "", regex=True)
    found[found] = words.str.len().between(*_CUT_LENGTHS).to_numpy()
    return found


def count_mended(rows: pd.DataFrame) -> tuple[tuple[str, int], ...]:
    """`Source.mended` for the result of `tidy_rows`."""
    artefacts = rows["artefacts"].to_numpy()
    if not artefacts.any():
        return ()
    counts = {LABELS[artefact]: int(np.count_nonzero(artefacts & artefact)) for artefact in Artefact}
    return tuple((label, count) for label, count in counts.items() if count)
