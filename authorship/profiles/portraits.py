"""Every author's portrait, as plain arrays that can be stored and mapped, and the cheap views of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Ints
from authorship.errors import SettingError
from authorship.features.encoded import Spellings
from authorship.features.family import Span
from authorship.profiles.chance import Occasions
from authorship.profiles.contrast import Writers, most_telling
from authorship.profiles.forms import WrittenForm
from authorship.profiles.markers import ALL, FIRST_LANGUAGE, TIMED, Kind, Markers, unmasked
from authorship.profiles.rates import DOCUMENT_CHARACTERS, RateHabit, Rates
from authorship.profiles.sentences import SIGNATURE_DETAILS, detail, group_of, sentence
from authorship.profiles.traits import TRAITS, unlinked, without_aside
from authorship.public import Public, notebook_html


class Distinction(NamedTuple):
    """A row of a portrait. The others are everyone else, or the one author compared with."""

    group: str
    sentence: str
    topic: bool
    """True if it rests on a content word, and so may say what the author writes about rather than how."""
    share: float
    others_share: float
    texts: int
    others_texts: int
    as_marked: int
    """How many other authors go at least as far the same way."""
    marker: int
    """What `Portraits.messages` takes."""
    out_of: int
    others_out_of: int
    """The messages that could have it: all, or those `among`."""
    among: str
    """Such as "in English", or "" for all messages."""
    detail: str
    """What else decides if a message counts."""
    shared: bool
    """True if a third of the authors differ from the rest in the same way."""
    rate: float = np.nan
    others_rate: float = np.nan
    unit: str = ""
    """For a habit of documents, what the rates count. It then rests on them, and not on the shares."""


_RATE_COLUMNS = ["rate", "others_rate", "unit"]


class Quotation(NamedTuple):
    row: int
    author: str
    text: str
    spans: list[Span]


@dataclass(frozen=True)
class Portraits(Public):
    """How each author of a corpus writes. `portraying.portray` makes one; it needs the corpus no more."""

    __public__ = ("authors", "differences", "messages", "portrait", "show", "signatures")

    authors: tuple[str, ...]
    opening: str
    """An author with much to show."""
    writers: Writers
    occasions: Occasions
    occasions_needed: Ints
    utf8: Ints
    text_starts: Ints
    """Message `i` is `utf8[text_starts[i]:text_starts[i + 1]]`."""
    lengths: Ints
    hours: Ints
    """Each message's characters, and its hour in UTC or -1."""
    languages: tuple[str, ...]
    """Those of the markers' scopes."""
    markers: Markers
    rates: Rates
    """Its markers are numbered on from the last of `markers`."""
    tried: int
    """The words and frames from which the markers were chosen."""
    shared: int
    """The first so many markers are tried for any two authors: the fixed questions and the common words."""
    findings: Ints
    finding_starts: Ints
    """Author `i` has the markers `findings[finding_starts[i]:finding_starts[i + 1]]`, the strongest first."""
    signature_starts: Ints
    """Their signatures are the markers from `signature_starts[i]` up to `signature_starts[i + 1]`."""
    readings: pd.DataFrame
    """For each signature: `example, kind, category, description`."""
    forms: Spellings
    form_uses: Ints
    form_starts: Ints
    """Three strings and a count for each form, and where those of each signature start."""

    def __repr__(self) -> str:
        return f"<Portraits of {len(self.authors):,} authors>"

    def _repr_html_(self) -> str:
        return notebook_html(self)

    def show(self, author: str, beside: str | None = None) -> "Portrait":
        """What a notebook shows as the app does: the author's portrait, or with `beside` two side by side."""
        for name in {author, beside or author}:
            self.number(name)
        return Portrait(self, author, beside)

    @property
    def mostly_documents(self) -> bool:
        """Whether most of the corpus's characters are in documents."""
        return bool(2 * self.lengths[self.rates.rows].sum() > self.lengths.sum())

    def number(self, author: str) -> int:
        if author not in self.authors:
            raise SettingError(
                f"There is no author {author!r}. Choose one of the corpus, such as {self.authors[0]!r}."
            )
        return self.authors.index(author)

    def portrait(self, author: str) -> pd.DataFrame:
        """A row for each `Distinction` that sets the author apart from everyone else, the strongest first.

        The habits of documents lead, and those that are `shared` come last.
        """
        number = self.number(author)
        habits, findings = self.rates.habits(number), self._findings(number)
        table = self._table(number, findings[self._are_new(findings, habits)], habits=habits)
        return table.sort_values("shared", kind="stable", ignore_index=True)

    def signatures(self, author: str) -> pd.DataFrame:
        """The 2%-signatures that hold, those of style first, as rows of `Distinction`.

        Each also has an `example`, some `forms`, and its `kind`, `category` and `description`.
        """
        number = self.number(author)
        markers = np.arange(*self.signature_starts[number : number + 2])
        read = self.readings.iloc[markers - self.signature_starts[0]].reset_index(drop=True)
        read.insert(1, "forms", pd.Series([self._forms(marker) for marker in markers.tolist()], dtype=object))
        return pd.concat([self._table(number, markers).drop(columns=_RATE_COLUMNS), read], axis=1)

    def differences(self, first: str, second: str) -> pd.DataFrame:
        """What most separates two authors: rows of `Distinction`, each for the `author` who does it more."""
        one, other = self.number(first), self.number(second)
        if one == other:
            raise SettingError(f"Both authors are {first!r}. Choose two different ones.")
        columns = np.unique(np.concatenate([np.arange(self.shared), *map(self._findings, (one, other))]))
        markers = self.markers.take(columns)
        tallies = self.occasions.tally(markers.starts, markers.rows)
        sides = []
        for author, rival in ((one, other), (other, one)):
            own, theirs = (tallies.of_author(number, len(markers)) for number in (author, rival))
            # The rival's side of a difference is told under the rival.
            strengths = np.maximum(self.writers.favour(own, theirs.texts, self.tried, markers, rival), 0)
            best = most_telling(markers, own.columns, strengths, self.occasions.authors == author)
            habits = self.rates.habits(author, rival)
            best = list(compress(best, self._are_new(columns[best], habits)))
            keyness = np.append([habit.keyness for habit in habits], strengths[best])
            table = self._table(author, columns[best], rival, habits)
            sides.append(table.assign(author=self.authors[author], keyness=keyness))
        table = pd.concat(sides).sort_values("keyness", ascending=False, kind="stable", ignore_index=True)
        return table[[*table.columns.drop(_RATE_COLUMNS), *_RATE_COLUMNS]]

    def messages(
        self, marker: int, author: str | None = None, *, others: bool = False, limit: int | None = None
    ) -> pd.DataFrame:
        """`quotations` as a table: `row, author, text, spans`."""
        return pd.DataFrame(
            self.quotations(marker, author, others=others, limit=limit), columns=Quotation._fields
        )

    def quotations(
        self, marker: int, author: str | None = None, *, others: bool = False, limit: int | None = None
    ) -> list[Quotation]:
        """The messages with a marker: anyone's, an author's, or the others'. `limit` takes them evenly."""
        markers, writers = self.markers, self.occasions.authors
        if not 0 <= marker < len(markers) + len(self.rates.markers):
            raise SettingError(f"These portraits have no marker {marker}. Take one from their own tables.")
        of_documents = marker >= len(markers)
        places = self.rates.places(marker - len(markers)) if of_documents else markers.places(marker)
        rows = np.fromiter(places, np.int64)
        if author is not None:
            rows = rows[(writers[rows] == self.number(author)) != others]
        if limit is not None and limit < len(rows):
            rows = rows[np.linspace(0, len(rows) - 1, max(limit, 0)).astype(int)]
        texts, spans = [self.text(row) for row in rows], [places[row] for row in rows]
        if marker < len(TRAITS):
            spans = [[span] for span in TRAITS[marker].spans([unlinked(text) for text in texts])]
        numbers = not of_documents and bool(markers.kinds[marker] >= Kind.FRAME)
        return [
            Quotation(row, self.authors[writers[row]], text, unmasked(text, own, numbers=numbers))
            for row, text, own in zip(rows.tolist(), texts, spans, strict=True)
        ]

    def text(self, row: int) -> str:
        return self.utf8[self.text_starts[row] : self.text_starts[row + 1]].tobytes().decode()

    def typical_length(self, author: str, *, others: bool = False) -> int:
        """The median characters of the author's messages, or of everyone else's."""
        return round(
            float(np.median(self.lengths[(self.occasions.authors == self.number(author)) != others]))
        )

    def by_hour(self, author: str, *, others: bool = False) -> Ints:
        """The author's messages, or everyone else's, in each hour of the day in UTC."""
        hours = self.hours[(self.occasions.authors == self.number(author)) != others]
        return np.bincount(hours[hours >= 0], minlength=24)

    def _findings(self, author: int) -> Ints:
        return self.findings[self.finding_starts[author] : self.finding_starts[author + 1]]

    def _forms(self, marker: int) -> list[WrittenForm]:
        signature = marker - self.signature_starts[0]
        return [
            WrittenForm(
                self.forms[3 * at], self.forms[3 * at + 1], self.forms[3 * at + 2], int(self.form_uses[at])
            )
            for at in range(*self.form_starts[signature : signature + 2])
        ]

    def _are_new(self, markers: Ints, habits: Sequence[RateHabit]) -> Bools:
        """Which markers of messages no habit of documents has told already."""
        told = {self.rates.markers.labels[habit.marker] for habit in habits}
        return np.array([without_aside(self.markers.labels[at]) not in told for at in markers.tolist()], bool)

    def _table(
        self, author: int, markers: Ints, rival: int | None = None, habits: Sequence[RateHabit] = ()
    ) -> pd.DataFrame:
        rows = [
            *map(self._rate_finding, habits),
            *(self._finding(author, at, rival) for at in markers.tolist()),
        ]
        return pd.DataFrame(rows, columns=Distinction._fields).astype({"topic": bool, "shared": bool})

    def _rate_finding(self, habit: RateHabit) -> Distinction:
        alike = {name: getattr(habit, name) for name in habit._fields if name in Distinction._fields}
        alike["marker"] += len(self.markers)
        return Distinction(
            **alike,
            topic=False,
            share=habit.texts / habit.out_of,
            others_share=habit.others_texts / habit.others_out_of,
            among=f"of {DOCUMENT_CHARACTERS} characters or more",
            shared=False,
        )

    def _finding(self, author: int, marker: int, rival: int | None) -> Distinction:
        markers, kind = self.markers, Kind(self.markers.kinds[marker])
        counts = np.bincount(self.occasions.authors[markers.holders(marker)], minlength=len(self.authors))
        scope, label = int(markers.scopes[marker]), markers.labels[marker]
        sizes = self.writers.in_scope[scope]
        others, others_size = (
            int(one.sum() - one[author] if rival is None else one[rival]) for one in (counts, sizes)
        )
        share, others_share = float(counts[author] / sizes[author]), others / others_size
        shares = counts[sizes > 0] / sizes[sizes > 0]
        topic, among = bool(markers.topics[marker]), self._among(scope)
        described = family = ""
        if kind == Kind.SIGNATURE:
            at = marker - self.signature_starts[0]
            described, family = self.readings["description"].iloc[at], self.readings["kind"].iloc[at]
        said_among = among if scope != TIMED and sizes[author] < self.writers.sizes[author] else ""
        may_be_shared = rival is None and kind not in (Kind.LANGUAGE, Kind.SIGNATURE)
        return Distinction(
            group=group_of(kind, marker, topic),
            sentence=sentence(kind, label, share, others_share, described=described, among=said_among),
            topic=topic,
            share=share,
            others_share=others_share,
            texts=int(counts[author]),
            others_texts=others,
            as_marked=int((shares >= share if share > others_share else shares <= share).sum() - 1),
            marker=marker,
            out_of=int(sizes[author]),
            others_out_of=others_size,
            among=among,
            detail=SIGNATURE_DETAILS.get(family) or detail(kind, marker, label),
            shared=may_be_shared and self.writers.shared(counts, scope, author),
        )

    def _among(self, scope: int) -> str:
        if np.array_equal(self.writers.in_scope[scope], self.writers.in_scope[ALL]):
            return ""
        if scope == TIMED:
            return "with a time of day"
        return f"in {self.languages[scope - FIRST_LANGUAGE] or 'the commonest language'}"


@dataclass(frozen=True, eq=False, repr=False)
class Portrait:
    """Made by `Portraits.show`."""

    portraits: Portraits
    author: str
    beside: str | None = None

    @property
    def title(self) -> str:
        return (
            f"{self.author} and {self.beside}, side by side" if self.beside else f"Portrait of {self.author}"
        )

    def __repr__(self) -> str:
        return f"<{self.title}>"

    def _repr_html_(self) -> str:
        return notebook_html(self)
