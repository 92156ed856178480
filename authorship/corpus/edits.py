"""Edits as data, so that they can be stored and applied again when a corpus gets other files.

Their fields are part of the workspace format. None minds if what it names is not in the corpus.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import Any, ClassVar

from authorship.corpus import editing, reasons
from authorship.corpus.cleaning import clean, is_retweet
from authorship.corpus.corpus import Corpus
from authorship.text.repeats import Place, without_wording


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
        return editing.renamed(corpus, self.names)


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
        return editing.cut(corpus, rest.drop(gone)).without(corpus.messages.index.isin(gone), self.reason)


@dataclass(frozen=True)
class KeepPeriod(Edit):
    kind, reason = "keep-period", reasons.OUTSIDE_DATES

    first: str
    last: str
    """Days, as in 2024-03-31."""
    keep_undated: bool = True

    def __call__(self, corpus: Corpus) -> Corpus:
        first, last = date.fromisoformat(self.first), date.fromisoformat(self.last)
        return editing.filter_dates(corpus, first, last, keep_undated=self.keep_undated)


@dataclass(frozen=True)
class AtLeast(Edit):
    """It counts usable messages, as the pages do."""

    kind, reason = "at-least", reasons.TOO_FEW

    messages: int

    def __call__(self, corpus: Corpus) -> Corpus:
        return editing.filter_counts(clean(corpus), at_least=self.messages)


@dataclass(frozen=True)
class AtMost(Edit):
    """It counts usable messages, as the pages do."""

    kind, reason = "at-most", reasons.TOO_MANY

    messages: int

    def __call__(self, corpus: Corpus) -> Corpus:
        return editing.filter_counts(clean(corpus), at_most=self.messages)


@dataclass(frozen=True)
class TakeBack(Edit):
    """It names the files, so that what the filters of a later reading leave out stays out."""

    kind = "take-back"

    left_out_as: str
    sources: tuple[str, ...]

    def __call__(self, corpus: Corpus) -> Corpus:
        return editing.restore(corpus, self.left_out_as, self.sources)


def applied(edits: Iterable[Edit], corpus: Corpus) -> Corpus:
    for edit in edits:
        corpus = edit(corpus)
    return corpus


def followed_by(edits: list[Edit], edit: Edit) -> list[Edit]:
    """Taking rows back also withdraws the edits that left them out, or those would hold for later files."""
    if isinstance(edit, TakeBack):
        edits = [earlier for earlier in edits if not earlier.leaves_out_as(edit.left_out_as)]
    return [*edits, edit]
