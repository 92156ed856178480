"""An interpolated n-gram language model for each author, scored against the whole corpus's model."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from authorship.arrays import Bools, Floats, Ints, kernel
from authorship.features.views import View
from authorship.methods.codecs import Table
from authorship.methods.ensemble.member import FittedMember, Member, Training, Views
from authorship.methods.kernels.author_table import AuthorTable, add_row, entry, expect_rows, multiply_row
from authorship.progress import Progress, silent
from authorship.storage.codecs import ANY, REAL, TEXT, Length
from authorship.text.ngrams import NONE

_AHEAD = 3
_MOST_RATIOS = 4_000_000
_REMEMBERED_RATIOS = 200_000


@dataclass(frozen=True)
class LanguageModel(Member):
    stream: str
    longest: int
    discount: float = 0.9
    corpus_share: float = 0.1
    """The corpus's part in each author's model, which bounds what one surprising symbol can cost."""

    @property
    def reads(self) -> dict[str, int]:
        return {self.stream: self.longest}

    def fit(self, training: Training, progress: Progress = silent) -> "FittedLanguageModel":
        counts = training.counts[self.stream]
        relations, authors = counts.relations, counts.author_count
        seen = np.flatnonzero(counts.totals).astype(np.uint32)
        shared = (relations.prefixes, relations.lengths <= self.longest, self.discount)
        own = _estimate(counts.ngrams, counts.texts, counts.starts, 0, *shared)
        corpus = _estimate(seen, counts.totals[seen], np.array([0, len(seen)]), authors, *shared)
        rows = len(relations.lengths) + 1
        return FittedLanguageModel(
            self.stream,
            gains=AuthorTable.gather([own[:2], corpus[:2]], rows, authors + 1),
            back_offs=AuthorTable.gather([own[2:], corpus[2:]], rows, authors + 1, absent=1.0),
            author_count=authors,
            unseen=1 / (int((relations.lengths[seen] == 1).sum()) + 1),
            corpus_share=self.corpus_share,
        )


@dataclass(frozen=True)
class FittedLanguageModel(FittedMember):
    """P(symbol | context) = gain(context, symbol) + back-off(context) × P(symbol | shorter context).

    The tables hold the corpus's model as one more author, after the others.
    """

    kind = "language model"
    parts_stored: ClassVar = {
        "stream": TEXT,
        "gains": Table(ANY, "authors + 1"),
        "back_offs": Table(ANY, "authors + 1"),
        "author_count": Length("authors"),
        "unseen": REAL,
        "corpus_share": REAL,
    }

    stream: str
    gains: AuthorTable
    back_offs: AuthorTable
    author_count: int
    unseen: float
    corpus_share: float

    def score(self, views: Views, rows: Ints) -> Floats:
        view = views[self.stream]
        begins, ends = view.starts[rows], view.starts[rows + 1]
        return self._log_ratios(view, begins + 1, ends) / _damping(ends - begins)[:, None]

    def explain(self, views: Views, author: int, rival: int) -> dict[str, Floats]:
        view = views[self.stream]
        sizes, lead = np.diff(view.starts), np.zeros(len(view.numbers))
        positions = np.delete(np.arange(len(lead)), view.starts[:-1])
        for chunk in np.array_split(positions, len(positions) * self.author_count // _MOST_RATIOS + 1):
            ratios = self._log_ratios(view, chunk, chunk + 1)
            lead[chunk] = ratios[:, author] - ratios[:, rival]
        return {self.stream: (lead / np.repeat(_damping(sizes), sizes))[:, None]}

    def _log_ratios(self, view: View, begins: Ints, ends: Ints) -> Floats:
        ratios = np.zeros((len(begins), self.author_count), np.float32)
        tables = (self.gains.starts, self.gains.entries, self.back_offs.starts, self.back_offs.entries)
        _add_log_ratios(view.numbers, begins, ends, *tables, self.unseen, self.corpus_share, ratios)
        return ratios


def _damping(symbols: Ints) -> Floats:
    """Neighbouring symbols repeat each other's evidence, so it grows more like the root of the length."""
    return np.sqrt(symbols + 10, dtype=np.float32)


@kernel
def _estimate(
    ngrams: Ints, texts: Ints, starts: Ints, first_author: int, prefixes: Ints, wanted: Bools, discount: float
) -> tuple[Ints, Ints, Ints, Ints]:
    """Rows and entries of the gains, then of the back-offs, by absolute discounting."""
    rows, gains = np.empty(len(ngrams), np.uint32), np.empty(len(ngrams), np.uint32)
    contexts, back_offs = np.empty(len(ngrams) + 1, np.uint32), np.empty(len(ngrams), np.uint32)
    tally = np.zeros((len(prefixes) + 1, 2), np.uint32)  # A context's uses, and its different followers.
    count = context_count = 0
    for author in range(len(starts) - 1):
        first_context = context_count
        for at in range(starts[author], starts[author + 1]):
            if wanted[ngrams[at]]:
                context = contexts[context_count] = prefixes[ngrams[at]]
                context_count += tally[context, 1] == 0
                tally[context, 0] += texts[at]
                tally[context, 1] += 1
        for at in range(starts[author], starts[author + 1]):
            if wanted[ngrams[at]]:
                gain = (texts[at] - discount) / tally[prefixes[ngrams[at]], 0]
                rows[count], gains[count] = ngrams[at], entry(first_author + author, gain)
                count += 1
        for at in range(first_context, context_count):
            context = contexts[at]
            back_offs[at] = entry(first_author + author, discount * tally[context, 1] / tally[context, 0])
            tally[context, 0] = tally[context, 1] = 0
    return rows[:count], gains[:count], contexts[:context_count], back_offs[:context_count]


@kernel
def _add_log_ratios(
    numbers: Ints,
    begins: Ints,
    ends: Ints,
    gain_starts: Ints,
    gains: Ints,
    back_off_starts: Ints,
    back_offs: Ints,
    unseen: float,
    corpus_share: float,
    ratios: Floats,
) -> None:
    authors, empty_context = ratios.shape[1], len(gain_starts) - 2
    chances, products = np.empty(authors + 1, np.float32), np.ones(authors)
    # A known n-gram of the full length settles a position's ratios, and the common ones recur all the time.
    slots = max(1, min(len(numbers), _REMEMBERED_RATIOS // authors))
    held, remembered = np.full(slots + 1, NONE, np.int32), np.empty((slots + 1, authors))
    for text in range(len(begins)):
        for at in range(begins[text], ends[text]):
            if at + 2 * _AHEAD < len(numbers):
                for back in range(numbers.shape[1]):
                    soon, later = numbers[at + _AHEAD, back], numbers[at + 2 * _AHEAD, back]
                    expect_rows(gain_starts, gains, soon, later)
                    expect_rows(back_off_starts, back_offs, soon, later)
            ngram = numbers[at, numbers.shape[1] - 1]
            slot = slots if ngram == NONE else ngram % slots
            if ngram == NONE or held[slot] != ngram:
                held[slot] = ngram
                chances[:] = unseen
                for back in range(numbers.shape[1]):
                    context = numbers[at - 1, back - 1] if back else empty_context
                    if context == NONE:
                        break
                    multiply_row(back_off_starts, back_offs, context, chances)
                    if numbers[at, back] != NONE:
                        add_row(gain_starts, gains, numbers[at, back], np.float32(1), chances)
                scale = (1 - corpus_share) / chances[authors]
                for author in range(authors):
                    remembered[slot, author] = corpus_share + scale * chances[author]
            for author in range(authors):
                products[author] *= remembered[slot, author]
            # Logarithms are slow, so ratios are multiplied for as long as they surely stay in range.
            if (ends[text] - at) % 24 == 1:
                for author in range(authors):
                    ratios[text, author] += np.log(products[author])
                    products[author] = 1
