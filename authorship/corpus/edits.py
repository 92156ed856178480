"""Changing a corpus. Nothing is lost: a row that goes moves to `left_out`, with its reason.

An edit is data, so that it can be stored and applied again when a corpus gets other files. Its fields are
part of the workspace format. None minds if what it names is not in the corpus.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.cleaning import clean, is_retweet
from authorship.corpus.corpus import COLUMNS, Corpus
from authorship.corpus.narrowing import in_period
from authorship.corpus.options import ReadOptions
from authorship.errors import SettingError
from authorship.text.repeats import Place, without_wording

_FILTERED = (reasons.NOT_CHOSEN, reasons.UNDATED, reasons.OUTSIDE_DATES, reasons.TOO_FEW)
"""Reasons that the filters of a reading give. Another reading may well want those rows."""


@dataclass(frozen=True)
class Edit:
    kind: ClassVar[str]
    """Its name in a workspace."""

    def __call__(self, corpus: Corpus) -> Corpus:
        raise NotImplementedError

    def leaves_out_as(self, reason: str) -> bool:
        return getattr(self, "reason", None) == reason


@dataclass(frozen=True)
class Rename(Edit):
    kind = "rename"

    names: dict[str, Any]
    """The new name for each old one. Authors who end with one name are merged."""

    def __call__(self, corpus: Corpus) -> Corpus:
        messages, left_out, changed = (
            rows.assign(author=rows["author"].replace(self.names))
            for rows in (corpus.messages, corpus.left_out, corpus.changed)
        )
        return replace(corpus, messages=messages, left_out=left_out, changed=changed)


@dataclass(frozen=True)
class Exclude(Edit):
    kind = "exclude"

    authors: tuple[str, ...]
    reason: str = reasons.EXCLUDED

    def __call__(self, corpus: Corpus) -> Corpus:
        return corpus.without(corpus.messages["author"].isin(self.authors), self.reason)


@dataclass(frozen=True)
class LeaveOutTexts(Edit):
    kind = "leave-out-texts"

    texts: tuple[str, ...]
    reason: str

    def __call__(self, corpus: Corpus) -> Corpus:
        return corpus.without(corpus.messages["text"].isin(self.texts), self.reason)


@dataclass(frozen=True)
class RemoveRepeated(Edit):
    """Cut a wording out, or leave out the messages that have it. One that has nothing else goes too."""

    kind, reason = "remove-repeated", reasons.REPEATED

    place: Place
    wording: str
    whole_messages: bool = False

    def __call__(self, corpus: Corpus) -> Corpus:
        texts = corpus.messages["text"]  # Without its opening, a retweet would pass for own words.
        rest = without_wording(texts[~is_retweet(texts)], self.place, self.wording)
        gone = rest.index if self.whole_messages else rest.index[rest == ""]
        return _cut(corpus, rest.drop(gone)).without(corpus.messages.index.isin(gone), self.reason)


def _cut(corpus: Corpus, texts: pd.Series) -> Corpus:
    """With `texts` in place of those in the same rows of `messages`, and each change listed."""
    before = corpus.messages.loc[texts.index]
    listed = before.assign(text=texts, verbatim=before["text"], change="cut by an edit")
    changed = pd.concat([corpus.changed, listed[listed["text"] != listed["verbatim"]]], ignore_index=True)
    whole = corpus.messages["text"].mask(corpus.messages.index.isin(texts.index), texts)
    return replace(corpus, messages=corpus.messages.assign(text=whole), changed=changed)


@dataclass(frozen=True)
class KeepPeriod(Edit):
    kind, reason = "keep-period", reasons.OUTSIDE_DATES

    first: str
    last: str
    """Whole days in UTC, as in 2024-03-31. Both are included."""
    keep_undated: bool = True

    def __call__(self, corpus: Corpus) -> Corpus:
        times = corpus.messages["time"]
        inside = in_period(times, ReadOptions(since=self.first, until=self.last))
        return corpus.without(~inside & ~(times.isna() & self.keep_undated), self.reason)


@dataclass(frozen=True)
class AtLeast(Edit):
    """It counts usable messages, as the pages do."""

    kind, reason = "at-least", reasons.TOO_FEW

    messages: int

    def __call__(self, corpus: Corpus) -> Corpus:
        usable = clean(corpus)
        authors = usable.messages["author"]
        return usable.without(authors.map(authors.value_counts()) < self.messages, self.reason)


@dataclass(frozen=True)
class AtMost(Edit):
    """It counts usable messages, as the pages do, and thins them at random, the same way each time."""

    kind, reason = "at-most", reasons.TOO_MANY

    messages: int

    def __call__(self, corpus: Corpus) -> Corpus:
        if self.messages < 1:
            raise SettingError(
                f"At most {self.messages} texts an author would leave nothing. Raise that number."
            )
        usable = clean(corpus)
        place = usable.messages[["author"]].sample(frac=1, random_state=0).groupby("author").cumcount()
        return usable.without(place.sort_index() >= self.messages, self.reason)


@dataclass(frozen=True)
class TakeBack(Edit):
    """It names the files, so that what the filters of a later reading leave out stays out."""

    kind = "take-back"

    left_out_as: str
    sources: tuple[str, ...]

    def __call__(self, corpus: Corpus) -> Corpus:
        rows = corpus.left_out
        return _taken_back(corpus, (rows["reason"] == self.left_out_as) & rows["source"].isin(self.sources))


def applied(edits: Iterable[Edit], corpus: Corpus) -> Corpus:
    for edit in edits:
        corpus = edit(corpus)
    return corpus


def followed_by(edits: list[Edit], edit: Edit) -> list[Edit]:
    """Taking rows back also withdraws the edits that left them out, or those would hold for later files."""
    if isinstance(edit, TakeBack):
        edits = [earlier for earlier in edits if not earlier.leaves_out_as(edit.left_out_as)]
    return [*edits, edit]


def combine(first: Corpus, *others: Corpus) -> Corpus:
    """Add corpora together. A message that an earlier one has, by author, text and time, is left out.

    A row that filters passed over hides no other. An author who has messages gets back the rows that were
    too few by themselves.
    """
    for other in others:
        kept, left_out = _without_repeats(first, other)
        changed = pd.concat([first.changed, other.changed], ignore_index=True)
        first = Corpus(kept, left_out, first.sources + other.sources, changed)
        few = first.left_out["reason"].eq(reasons.TOO_FEW) & first.left_out["author"].isin(first.authors)
        first = _taken_back(first, few)
    return first


def _without_repeats(first: Corpus, second: Corpus) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The messages and the left-out rows of both."""
    tables = [(one.messages.assign(reason=""), one.left_out) for one in (first, second)]
    rows = pd.concat([*tables[0], *tables[1]], ignore_index=True)
    groups = rows.groupby(["author", "text", "time"], dropna=False).ngroup()
    later, filtered = rows.index >= first.rows_in, rows["reason"].isin(_FILTERED)
    kept = rows["reason"] == ""
    repeats = later & kept & groups.isin(groups[~later & ~filtered])
    repeats |= later & filtered & groups.isin(groups[~later])
    repeats |= ~later & filtered & groups.isin(groups[later & kept])
    rows["reason"] = rows["reason"].mask(repeats, reasons.DUPLICATE)
    kept &= ~repeats
    return rows.loc[kept, COLUMNS].reset_index(drop=True), rows[~kept].reset_index(drop=True)


def _taken_back(corpus: Corpus, chosen: pd.Series) -> Corpus:
    """Only rows that have an author and a text."""
    rows = corpus.left_out
    back = chosen & (rows["author"] != "") & (rows["text"] != "")
    messages = pd.concat([corpus.messages, rows.loc[back, COLUMNS]], ignore_index=True)
    return replace(corpus, messages=messages, left_out=rows[~back].reset_index(drop=True))
