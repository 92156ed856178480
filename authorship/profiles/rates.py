"""The habits of documents: markers counted per 1,000 words, and tested across an author's documents.

Nearly every document has "the" and a comma, so whether it has a marker says little, and how often says much.
But uses come in bursts, with the subject. So the document is the unit of the test, and not the word.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from authorship.arrays import Bools, Floats, Ints
from authorship.features.family import Span
from authorship.profiles import sentences
from authorship.profiles.chance import Occasions
from authorship.profiles.contrast import FEWEST_USES
from authorship.profiles.known import KnownTexts, keyness
from authorship.profiles.marker_search import prose_markers
from authorship.profiles.markers import Kind, Markers, unmasked
from authorship.profiles.traits import PROSE_BY_WORDS, unlinked
from authorship.text.language import likeliest_language, same_language
from authorship.text.language_detector import NAMES

DOCUMENT_CHARACTERS = 350
"""A text of this length, about 60 words, is a document. The longest tweets, with their links, are shorter."""

# The level, the spread and the limits on a list were chosen on every second writer of the essays, for the
# most habits that hold on later essays. benchmarks/documents.py reports on the other writers.
_FALSE_DISCOVERIES = 0.3
"""The level of Benjamini and Hochberg's procedure, before the other conditions thin out what passes."""
_SIGNIFICANCE = 0.05
"""That procedure grows lenient among many discoveries, so each must also pass this level by itself."""
_LEAST_RATIO = 1.25
"""Set by hand: in a large corpus a smaller difference passes the test, but no reader would notice it."""
_LEAST_SPREAD, _SPREAD_OVER = 0.8, 12
"""A habit is expected in this share of an author's documents, or of twelfths of them if they are more."""
_BURSTS = 3
"""Set by hand: so many documents, or a quarter if that is fewer, may be parts of one piece of work."""
_PERIODS = 3
"""The most periods that the fewest documents fill, with one to spare."""

_MOST_OF_A_GROUP = {"Punctuation": 4, sentences.OPENINGS: 2, sentences.SENTENCE_LENGTH: 1}
_MOST_OF_ANOTHER_GROUP, _MOST_HABITS = 3, 7
_SAME_PLACES = 0.5
"""Two markers say the same if this share of the uses of either lies within uses of the other."""

UNUSUAL = 0.1
"""Set by hand: a count is unusual if at most this share of texts of that length would go as far."""

SHARED, NOT_SHARED, UNDECIDED = "shared", "not shared", "undecided"


class Sums(NamedTuple):
    """For each marker, over some documents. Those of two sets of documents add up.

    A marker's trials are the words, or for one of two ways to write a thing, the uses of either.
    """

    uses: Floats
    trials: Floats
    uses_squared: Floats
    products: Floats
    trials_squared: Floats
    holders: Floats
    documents: Floats
    """Those with any trial."""

    @classmethod
    def of(cls, uses: Ints, trials: Ints) -> "Sums":
        """Both are documents × markers."""
        pairs = (uses, uses), (uses, trials), (trials, trials)
        squares = (np.einsum("dm,dm->m", *pair, dtype=float) for pair in pairs)
        counts = (np.count_nonzero(one, axis=0).astype(float) for one in (uses, trials))
        return cls(uses.sum(axis=0, dtype=float), trials.sum(axis=0, dtype=float), *squares, *counts)

    @property
    def rates(self) -> Floats:
        return self.uses / np.maximum(self.trials, 1)

    @property
    def design_effects(self) -> Floats:
        """How many times the variance between documents is that of independent trials; at least 1.

        Rao and Scott (1992), "A simple method for the analysis of clustered binary data".
        """
        rates = self.rates
        residuals = self.uses_squared - 2 * rates * self.products + rates**2 * self.trials_squared
        variances = residuals * self.documents / np.maximum(self.documents - 1, 1)
        binomial = self.uses * (1 - rates)
        return np.maximum(np.divide(variances, binomial, out=np.ones_like(rates), where=binomial > 0), 1)

    def chances(self, marker: int, trials: int) -> Floats:
        """Of each count from 0 to `trials` in a new text: a beta-binomial with these documents' spread."""
        from scipy.special import betaln

        seen = self.trials[marker]
        rate = (self.uses[marker] + 0.5) / (seen + 1)
        typical = self.trials_squared[marker] / seen
        # Documents differ from each other, and the rate itself is only estimated.
        correlation = (self.design_effects[marker] - 1) / max(typical - 1, 1) + 1 / (seen + 2)
        weight = 1 / min(correlation, 0.99) - 1
        uses, rest = np.arange(trials + 1), np.arange(trials, -1, -1)
        logs = betaln(uses + rate * weight, rest + (1 - rate) * weight) - betaln(uses + 1, rest + 1)
        chances: Floats = np.exp(logs - logs.max())
        return chances / float(chances.sum())


class RateHabit(NamedTuple):
    """A marker that an author uses more often or less often than the others."""

    marker: int
    group: str
    does: str
    """Such as "uses semicolons"."""
    sentence: str
    detail: str
    keyness: float
    """G², corrected for the design effect. It is negative if the others use it more."""
    rate: float
    others_rate: float
    unit: str
    uses: int
    others_uses: int
    texts: int
    others_texts: int
    """The documents that have it."""
    out_of: int
    others_out_of: int
    as_marked: int
    """How many other authors go at least as far the same way."""


class Observed(NamedTuple):
    """One of an author's habits, looked for in questioned texts."""

    habit: RateHabit
    verdict: str
    found: int
    expected: float
    others_expected: float
    nearest_expected: float
    """The uses in texts of this length at the author's rate, at the others', and at the nearest other's."""
    places: list[tuple[int, Span]]
    """Each use: which of the texts, and where."""


@dataclass(frozen=True)
class Rates:
    """The documents of a corpus, which are its long texts in the commonest language, near-copies once."""

    codes: tuple[str, ...]
    """That language, if it is clear."""
    rows: Ints
    """Each document's row in the corpus, the oldest first."""
    authors: Ints
    words: Ints
    markers: Markers
    """Their rows are positions among the documents."""
    rivals: Ints
    """For each marker, the one that is the other way to write the same thing, or -1."""
    uses: Ints
    """Documents × markers."""
    totals: Floats
    """The `Sums` of all the documents."""
    author_rates: Floats
    """Authors with enough documents to have habits × markers. NaN where there was no trial."""

    @classmethod
    def of(cls, known: KnownTexts, occasions: Occasions) -> "Rates":
        rows, codes = _documents(known, occasions), tuple(known.language_codes[:1])
        markers, words = prose_markers([unlinked(known.texts[row]) for row in rows.tolist()], codes)
        uses = _uses(markers, len(rows))
        kept = np.flatnonzero((np.count_nonzero(uses, axis=0) >= FEWEST_USES) | (markers.kinds == Kind.TRAIT))
        markers, uses, authors = markers.take(kept), uses[:, kept], known.authors[rows]
        rivals = _rivals(markers)
        trials = _trials(uses, words, rivals)
        writing = np.flatnonzero(np.bincount(authors) >= FEWEST_USES)
        each = [Sums.of(uses[authors == author], trials[authors == author]) for author in writing]
        rates = np.reshape([np.where(one.trials > 0, one.rates, np.nan) for one in each], (-1, len(markers)))
        return cls(codes, rows, authors, words, markers, rivals, uses, np.array(Sums.of(uses, trials)), rates)

    def size(self, author: int) -> tuple[int, int]:
        """The author's documents, and their words."""
        own = self.authors == author
        return int(own.sum()), int(self.words[own].sum())

    def can_test(self, author: int) -> bool:
        return FEWEST_USES <= self.size(author)[0] <= len(self.rows) - FEWEST_USES

    def is_document(self, text: str) -> bool:
        """Whether a text is one like these. In another language it would lack every function word."""
        if len(text) < DOCUMENT_CHARACTERS:
            return False
        name, sure = likeliest_language(text)
        return not sure or all(same_language(name, NAMES.get(code, name)) for code in self.codes)

    def habits(self, author: int, rival: int | None = None) -> list[RateHabit]:
        """What sets an author apart from all others, or they do more than a rival; the strongest first."""
        if not self.can_test(author) or (rival is not None and not self.can_test(rival)):
            return []
        own, others = self._sides(author, rival)
        strengths, passed = _test(own, others)
        more = strengths > 0
        passed &= np.maximum(own.rates, others.rates) >= _LEAST_RATIO * np.minimum(own.rates, others.rates)
        passed &= self._is_steady(author, own, others)
        passed &= more | ((self.rivals < 0) & (rival is None))  # Otherwise it is told from the other side.
        as_marked = ((self.author_rates - own.rates) * np.sign(strengths) >= 0).sum(axis=0) - 1
        if rival is None:  # One other author's excess makes nobody else's habit.
            passed &= 3 * as_marked < len(self.author_rates) - 1 + (as_marked == 0)
        return [
            self._habit(marker, own, others, float(strengths[marker]), int(as_marked[marker]))
            for marker in self._most_telling(np.flatnonzero(passed), strengths)
        ]

    def compare(self, texts: Sequence[str], authors: Sequence[int]) -> tuple[list[list[Observed]], int]:
        """Each author's habits in some texts, taken together; and the words of those texts.

        A habit is shared if the count would be unusual for the others and not for the author, and not shared
        if it is the other way round. So an absence says nothing unless uses were to be expected.
        """
        found, words = prose_markers([unlinked(text) for text in texts], self.codes)
        columns = {(found.kinds[at], found.labels[at]): at for at in range(len(found))}
        own = [columns.get((kind, self.markers.labels[at]), -1) for at, kind in enumerate(self.markers.kinds)]
        uses = np.append(np.diff(found.starts), 0)[own]
        trials = _trials(uses[None], words.sum(keepdims=True), self.rivals)[0]

        def compared(habit: RateHabit, sides: tuple[Sums, Sums]) -> Observed:
            count, size, column = int(uses[habit.marker]), int(trials[habit.marker]), own[habit.marker]
            spans = found.places(column) if count else {}
            places = [(row, span) for row in spans for span in unmasked(texts[row], spans[row])]
            expected, others_expected = (float(side.rates[habit.marker] * size) for side in sides)
            nearest = self._nearest(habit.marker, sides) * size
            verdict = _verdict(habit, sides, count, size)
            return Observed(habit, verdict, count, expected, others_expected, nearest, places)

        sides = {author: self._sides(author) for author in authors}
        tables = [[compared(habit, sides[author]) for habit in self.habits(author)] for author in authors]
        return tables, int(words.sum())

    def places(self, marker: int) -> dict[int, list[Span]]:
        """For each row of the corpus that has a marker, its uses in the text as `unlinked` gives it."""
        return dict(sorted((int(self.rows[at]), own) for at, own in self.markers.places(marker).items()))

    def examples(self, marker: int, author: int, texts: Sequence[str], most: int) -> list[tuple[str, Span]]:
        """The first use in each of some of an author's documents, taken evenly. `texts` are the corpus's."""
        places = self.markers.places(marker)
        own = [document for document in places if self.authors[document] == author]
        chosen = [(texts[self.rows[at]], places[at]) for at in own[:: max(len(own) // most, 1)][:most]]
        return [(text, unmasked(text, spans[:1])[0]) for text, spans in chosen]

    def _sums(self, documents: Ints | Bools) -> Sums:
        uses = self.uses[documents]
        return Sums.of(uses, _trials(uses, self.words[documents], self.rivals))

    def _sides(self, author: int, rival: int | None = None) -> tuple[Sums, Sums]:
        own = self._sums(self.authors == author)
        return own, Sums(*(self.totals - own)) if rival is None else self._sums(self.authors == rival)

    def _nearest(self, marker: int, sides: tuple[Sums, Sums]) -> float:
        """The rate of the other author who comes nearest. That of all together can hide one alike."""
        own, others = (side.rates[marker] for side in sides)
        rates = self.author_rates[:, marker]
        rates = np.append(np.delete(rates, np.flatnonzero(rates == own)[:1]), others)
        return float(rates[np.nanargmin(np.abs(rates - own))])

    def _is_steady(self, author: int, own: Sums, others: Sums) -> Bools:
        """Whether each difference runs through the author's work, and not only some pieces on one subject.

        Whoever uses the marker more does so in most documents, and each period of the author's lies nearer to
        their rate than to the others'. An excess must also remain without the few documents that have most.
        """
        documents, more = np.flatnonzero(self.authors == author), own.rates > others.rates
        holders = np.where(more, own.holders, others.holders)
        shares = holders / np.where(more, own.documents, others.documents).clip(1)
        steady: Bools = 1 - (1 - shares) ** max(len(documents) / _SPREAD_OVER, 1) >= _LEAST_SPREAD
        steady &= holders >= FEWEST_USES
        uses = self.uses[documents]
        excess = np.sort(
            uses - _LEAST_RATIO * others.rates * _trials(uses, self.words[documents], self.rivals), axis=0
        )
        steady &= ~more | (excess[: len(documents) - min(len(documents) // 4, _BURSTS)].sum(axis=0) > 0)
        middle = (own.rates + others.rates) / 2
        for period in map(self._sums, np.array_split(documents, _PERIODS)):
            steady &= (period.trials > 0) & ((period.rates > middle) == more)
        return steady

    def _most_telling(self, passed: Ints, strengths: Floats) -> list[int]:
        """A few of each group, and none that repeats a stronger one."""
        kept: list[int] = []
        counts: Counter[str] = Counter()
        for marker in passed[np.argsort(-np.abs(strengths[passed]), kind="stable")].tolist():
            group = sentences.rate_group(Kind(self.markers.kinds[marker]), self.markers.labels[marker])
            if len(kept) == _MOST_HABITS or counts[group] == _MOST_OF_A_GROUP.get(
                group, _MOST_OF_ANOTHER_GROUP
            ):
                continue
            if not any(self._overlap(marker, other) or self._overlap(other, marker) for other in kept):
                kept.append(marker)
                counts[group] += 1
        return kept

    def _overlap(self, first: int, second: int) -> bool:
        markers = self.markers
        if Kind.LENGTH in markers.kinds[[first, second]]:  # A sentence holds all else.
            return False
        (begins, ends), (others_begins, others_ends) = (
            [markers.rows[at].astype(np.int64) << 32 | edges[at] for edges in (markers.begins, markers.ends)]
            for at in (slice(*markers.starts[one : one + 2]) for one in (first, second))
        )
        touched = np.searchsorted(others_begins, ends) > np.searchsorted(others_ends, begins, side="right")
        return bool(touched.mean() >= _SAME_PLACES)

    def _habit(self, marker: int, own: Sums, others: Sums, strength: float, as_marked: int) -> RateHabit:
        kind, label, choice = (
            Kind(self.markers.kinds[marker]),
            self.markers.labels[marker],
            self.rivals[marker] >= 0,
        )
        unit, scale = (sentences.OF_CHOICES, 100) if choice else (sentences.PER_WORDS, 1000)
        rate, others_rate = (float(scale * side.rates[marker]) for side in (own, others))
        does = sentences.rate_does(kind, label)
        return RateHabit(
            marker=marker,
            group=sentences.rate_group(kind, label),
            does=does,
            sentence=sentences.rate_sentence(does, rate, others_rate, unit),
            detail=sentences.rate_detail(kind, label),
            keyness=strength,
            rate=rate,
            others_rate=others_rate,
            unit=unit,
            uses=int(own.uses[marker]),
            others_uses=int(others.uses[marker]),
            texts=int(own.holders[marker]),
            others_texts=int(others.holders[marker]),
            out_of=int(own.documents.max()),
            others_out_of=int(others.documents.max()),
            as_marked=as_marked,
        )


def _test(own: Sums, others: Sums) -> tuple[Floats, Bools]:
    """Each marker's G² on counts divided by their design effects, and whether it passes an F test."""
    from scipy.special import fdtrc

    freedoms = [np.maximum(side.documents - 1, 1) for side in (own, others)]
    pooled = np.average([own.design_effects, others.design_effects], axis=0, weights=freedoms)
    # A side that seldom uses a marker shows little of its spread, and one with bursts must bear its own.
    effects = [np.maximum(side.design_effects, pooled) for side in (own, others)]
    strengths = keyness(
        own.uses / effects[0],
        own.trials.clip(1) / effects[0],
        others.uses / effects[1],
        others.trials.clip(1) / effects[1],
    )
    tried = (own.holders + others.holders >= FEWEST_USES) & (
        np.minimum(own.documents, others.documents) >= FEWEST_USES
    )
    chances = np.where(tried, fdtrc(1, sum(freedoms), np.abs(strengths)), 1)
    rising = np.sort(chances[tried])
    below = rising[rising <= _FALSE_DISCOVERIES * np.arange(1, len(rising) + 1) / max(len(rising), 1)]
    return strengths, chances <= min(below.max(initial=-1), _SIGNIFICANCE)


def _verdict(habit: RateHabit, sides: tuple[Sums, Sums], count: int, trials: int) -> str:
    own, others = (side.chances(habit.marker, trials) for side in sides)
    at_most, at_least = slice(count + 1), slice(count, None)
    towards, away = (at_least, at_most) if habit.keyness > 0 else (at_most, at_least)
    unlike_others, unlike_author = others[towards].sum() <= UNUSUAL, own[away].sum() <= UNUSUAL
    if unlike_author:
        return UNDECIDED if unlike_others else NOT_SHARED
    beyond_author = own[towards].sum() <= UNUSUAL / 2
    return SHARED if unlike_others and not beyond_author else UNDECIDED


def _documents(known: KnownTexts, occasions: Occasions) -> Ints:
    long = np.array([len(text) >= DOCUMENT_CHARACTERS for text in known.texts])
    for author in np.unique(known.authors[long]).tolist():
        long[known.rows[author]] &= np.array(known.other_languages(author)) == ""
    rows = np.flatnonzero(long)
    rows = rows[np.argsort(known.times[rows], kind="stable")]
    return rows[np.sort(np.unique(occasions.copies[rows], return_index=True)[1])]


def _uses(markers: Markers, documents: int) -> Ints:
    uses = np.zeros((documents, len(markers)), np.int32)
    np.add.at(uses, (markers.rows, np.repeat(np.arange(len(markers)), np.diff(markers.starts))), 1)
    return uses


def _rivals(markers: Markers) -> Ints:
    traits = {markers.labels[at]: at for at in np.flatnonzero(markers.kinds == Kind.TRAIT).tolist()}
    rivals = np.full(len(markers), -1)
    rivals[list(traits.values())] = [traits.get(PROSE_BY_WORDS[words].rival, -1) for words in traits]
    return rivals


def _trials(uses: Ints, words: Ints, rivals: Ints) -> Ints:
    """Documents × markers. A text of signs can have more commas than words."""
    return np.where(rivals >= 0, uses + uses[:, rivals], np.maximum(words[:, None], uses))
