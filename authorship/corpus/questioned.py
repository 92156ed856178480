"""Texts whose writer is in question, built once from whatever was given and then passed on as they are.

A text is normalised by itself and only once, so it scores the same in a table, alone and in a report.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from authorship.corpus import reasons
from authorship.corpus.cleaning import is_retweet
from authorship.corpus.corpus import Corpus, Source
from authorship.corpus.options import DateOrderError
from authorship.corpus.own_columns import READ_COLUMNS, VERBATIM, from_read_frame, kept_apart
from authorship.corpus.readers.common.times import no_times, parse_times
from authorship.errors import InputError
from authorship.plural import counted
from authorship.text.addresses import join_names, mark_opening_names
from authorship.text.cells import as_strings, matches
from authorship.text.normalisation import normalise

_OUR_REASONS = ["", *(words for name, words in vars(reasons).items() if name.isupper())]


@dataclass(frozen=True, eq=False, repr=False)
class QuestionedTexts:
    """
    >>> asked = QuestionedTexts.of(pd.Series(["b'Tea &amp; toast'", "RT @bo: hello"], index=[7, 3]))
    >>> asked.texts, asked.reasons, asked.index.tolist()
    (['Tea & toast', 'RT @bo: hello'], ['', 'retweet or repost'], [7, 3])
    """

    rows: pd.DataFrame
    """Numbered from 0: the normalised `text`; `author`, `time` and `source`, empty where the input has none;
    the `reason`, if any, why the text is unusable; and the text as it was given, `verbatim`."""
    own: pd.DataFrame
    """The input's own columns, such as an id, under the input's index."""
    sources: tuple[Source, ...] = ()
    """How each file was read."""
    read_frame: pd.DataFrame | None = None
    """The frame of `read_questioned` that was given, whose user knows the columns by its names."""

    @classmethod
    def of(cls, given: "Questions") -> "QuestionedTexts":
        if isinstance(given, QuestionedTexts):
            return given
        if isinstance(given, Corpus):
            return cls.of_messages(given.messages)
        if not isinstance(given, pd.DataFrame):
            return cls._of_frame(_as_frame(given))
        if list(given.columns).count("text") != 1:
            found = ", ".join(map(str, given.columns)) or "none"
            raise InputError(
                f"The table of questioned texts needs one column named text. Its columns are: {found}."
            )
        return cls._of_read_frame(given) if set(READ_COLUMNS) <= set(given.columns) else cls._of_frame(given)

    @classmethod
    def of_messages(cls, messages: pd.DataFrame) -> "QuestionedTexts":
        """A corpus's messages, which have been normalised."""
        return cls(_rows(messages, as_strings(messages["text"])), messages.drop(columns="text"))

    @classmethod
    def _of_read_frame(cls, frame: pd.DataFrame) -> "QuestionedTexts":
        """The texts of `read_questioned` have been normalised. A second round could undo what was typed."""
        texts = as_strings(frame["text"])
        verbatim = frame[VERBATIM].fillna(frame["text"]) if VERBATIM in frame else texts
        rows = _rows(frame, texts).assign(verbatim=as_strings(verbatim))
        return cls(rows, from_read_frame(frame), read_frame=frame)

    @classmethod
    def _of_frame(cls, frame: pd.DataFrame) -> "QuestionedTexts":
        verbatim, own = as_strings(frame["text"]), frame.drop(columns="text")
        # A column of other reasons, such as why a post was reported, is the input's own.
        if "reason" in own and _cells(own, "reason").isin(_OUR_REASONS).all():
            own = own.drop(columns="reason")
        else:
            frame = frame.drop(columns="reason", errors="ignore")
        return cls(_rows(frame, normalise(verbatim).texts).assign(verbatim=verbatim), own)

    @cached_property
    def texts(self) -> list[str]:
        return self.rows["text"].tolist()

    @cached_property
    def verbatim(self) -> list[str]:
        return self.rows[VERBATIM].tolist()

    @cached_property
    def reasons(self) -> list[str]:
        return self.rows["reason"].tolist()

    @property
    def times(self) -> pd.Series:
        """In UTC, or NaT."""
        return self.rows["time"]

    @property
    def index(self) -> pd.Index:
        return self.own.index

    @property
    def notes(self) -> list[str]:
        """What the user should know about how the files were read, such as a column that was guessed."""
        return [remark for source in self.sources for remark in source.remarks]

    @cached_property
    def _key(self) -> tuple[tuple[Any, ...], ...]:
        return tuple(self.texts), tuple(self.verbatim), tuple(self.reasons), tuple(self.times.astype("int64"))

    @cached_property
    def columns(self) -> pd.DataFrame:
        """What the texts can be grouped by: the own columns, and the `author`, if reading found any."""
        if self.read_frame is not None:
            return self.read_frame.drop(columns="text").reset_index(drop=True)
        own = self.own.reset_index(drop=True)
        named = "author" not in own and self.rows["author"].ne("").any()
        return own.assign(author=self.rows["author"]) if named else own

    def take(self, positions: NDArray[np.integer] | Sequence[int] | slice) -> "QuestionedTexts":
        chosen: Any = positions
        return QuestionedTexts(
            self.rows.iloc[chosen].reset_index(drop=True), self.own.iloc[chosen], self.sources
        )

    def mentioning(self, authors: Iterable[str]) -> "QuestionedTexts":
        """With each mention of one of `authors` spelled so that masking takes it whole, as in their corpus.

        >>> QuestionedTexts.of(["@Wren Hale hello", "pim: hello"]).mentioning(["Wren Hale", "pim"]).texts
        ['@Wren_Hale hello', '@pim: hello']
        """
        names = list(authors)
        texts = join_names(self.rows["text"], names)
        # Whether "name, ..." is a mention can only be told from other texts.
        if (addressed := matches(texts, r"^[^\s:,@]+:\s")).any():
            texts = texts.mask(addressed, mark_opening_names(texts[addressed], names))
        return replace(self, rows=self.rows.assign(text=texts))

    def to_frame(self) -> pd.DataFrame:
        """What `read_questioned` gives, and `of` takes back."""
        own = kept_apart(self.own, [*READ_COLUMNS, VERBATIM]).reset_index(drop=True)
        frame = pd.concat([self.rows[READ_COLUMNS], own, self.rows[VERBATIM]], axis="columns")
        return frame.set_axis(self.index)

    def __eq__(self, other: object) -> bool:
        """Equal texts make the same case, so that one can be remembered by them."""
        return isinstance(other, QuestionedTexts) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    def __len__(self) -> int:
        return len(self.rows)

    def __repr__(self) -> str:
        return f"<QuestionedTexts: {counted(len(self), 'text')}>"


Questions = str | Iterable[str] | pd.DataFrame | Corpus | QuestionedTexts
"""One text, several, a frame with a column `text`, or a corpus."""


def _as_frame(texts: str | Iterable[str]) -> pd.DataFrame:
    if isinstance(texts, str | bytes):
        texts = [texts]
    if not isinstance(texts, Iterable) or isinstance(texts, dict) or getattr(texts, "ndim", 1) != 1:
        raise InputError("Give one text, a list of texts, or a frame with a column named text.")
    frame = as_strings(texts).to_frame("text")
    return frame.set_axis(texts.index) if isinstance(texts, pd.Series) else frame


def _rows(frame: pd.DataFrame, texts: pd.Series) -> pd.DataFrame:
    """`QuestionedTexts.rows` for the normalised `texts` of `frame`."""
    times = no_times(len(frame))
    if list(frame.columns).count("time") == 1:
        with suppress(DateOrderError):  # A text is judged without a time sooner than with a guessed one.
            times = parse_times(frame["time"])
    given = _cells(frame, "reason")
    return pd.DataFrame(
        {
            "text": texts,
            "author": _cells(frame, "author"),
            "time": times,
            "source": _cells(frame, "source"),
            "reason": given.mask((given == "") & is_retweet(texts), reasons.REPOST),
            VERBATIM: texts,
        }
    )


def _cells(frame: pd.DataFrame, name: str) -> pd.Series:
    if list(frame.columns).count(name) == 1:
        return as_strings(frame[name])
    return pd.Series("", index=pd.RangeIndex(len(frame)), dtype="str")
