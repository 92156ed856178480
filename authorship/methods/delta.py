"""Burrows's Delta and its cosine variant: how often a text uses the most frequent words, as z-scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from authorship.arrays import Floats, Ints, kernel
from authorship.errors import SettingError
from authorship.methods.correlation import Correlation, score_in_blocks
from authorship.methods.method import Method, Scorer
from authorship.progress import Progress, silent
from authorship.text.masking import mask, original_offsets
from authorship.text.ngrams import NONE, Lexicon, number_ngrams
from authorship.text.spans import spread
from authorship.text.symbols import Symbols, characters, lower_cased, words

DISTANCES = ("cosine", "burrows")


@dataclass(frozen=True)
class WordCounts:
    """A sparse table of texts × the words of a lexicon, and how many words each text has in all."""

    lexicon: Lexicon
    counts: Any
    lengths: Ints

    @classmethod
    def of(cls, found: Symbols, lexicon: Lexicon, numbers: Ints) -> "WordCounts":
        kept = np.flatnonzero((numbers[:, 0] != NONE) & (found.begins < found.ends))
        texts = np.searchsorted(found.starts, kept, side="right") - 1
        counts = sparse.csr_array((np.ones(len(kept)), (texts, numbers[kept, 0])), (len(found), len(lexicon)))
        return cls(lexicon, counts, np.diff(found.starts) - 2)  # The START and END marks are no words.

    def frequencies(self, rows: Ints, columns: Ints) -> Any:
        """The share of each row's words that each column's word makes up."""
        return sparse.diags_array(1 / np.maximum(self.lengths[rows], 1)) @ self.counts[rows][:, columns]


@dataclass(frozen=True)
class Manhattan:
    """Burrows's own measure: the differences of z-scores, added up without their signs."""

    deviation: Floats
    profiles: Floats
    """Authors × words, in deviations. The mean cancels out of every difference."""

    def score(self, frequencies: Floats) -> Floats:
        """Texts × authors: how much nearer each is than the average author."""
        distances = _distances((frequencies / self.deviation).astype(np.float32), self.profiles)
        return np.asarray((distances.mean(axis=1, keepdims=True) - distances) / self._scale)

    def margins(self, frequencies: Floats, author: int, rival: int) -> Floats:
        """What each word's presence in one text adds to the author's lead. Absences make up the rest."""
        pair = self.profiles[[author, rival]]
        added = np.abs(frequencies / self.deviation - pair) - pair
        return np.asarray((added[1] - added[0]) / self._scale)

    @property
    def _scale(self) -> float:
        return float(np.sqrt(max(len(self.deviation), 1)))


@dataclass(frozen=True)
class DeltaScorer(Scorer[WordCounts]):
    """The most frequent words and one of the two measures."""

    lexicon: Lexicon
    columns: Ints
    """The same words' numbers among the prepared texts."""
    cosine: Correlation | None
    burrows: Manhattan | None

    def score(self, texts: Sequence[str]) -> Floats:
        found = _words(texts)
        return self._score(self._frequencies(found, self.lexicon.find(found)))

    def score_rows(self, prepared: WordCounts, rows: Ints) -> Floats:
        return self._score(prepared.frequencies(rows, self.columns))

    def explain(self, text: str, author: int, rival: int) -> Floats:
        found = _words([text])
        numbers = self.lexicon.find(found)
        margins = self._measure.margins(self._frequencies(found, numbers).toarray()[0], author, rival)
        kept = numbers[:, 0] != NONE
        used = numbers[kept, 0]
        offsets = np.array(original_offsets(text))
        each = margins[used] / np.bincount(used)[used]
        return spread(each, offsets[found.begins[kept]], offsets[found.ends[kept]], len(text))

    @property
    def _measure(self) -> Correlation | Manhattan:
        measure = self.cosine or self.burrows
        assert measure is not None
        return measure

    def _frequencies(self, found: Symbols, numbers: Ints) -> Any:
        counts = WordCounts.of(found, self.lexicon, numbers)
        return counts.frequencies(np.arange(len(found)), np.arange(len(self.lexicon)))

    def _score(self, frequencies: Any) -> Floats:
        return score_in_blocks(self._measure.score, frequencies, len(self._measure.profiles))


@dataclass(frozen=True)
class Delta(Method[WordCounts]):
    """An author's profile is all their texts joined; deviations are taken over the single texts."""

    name = "delta"
    scorer = DeltaScorer

    distance: str = "cosine"
    """`cosine` or `burrows`."""
    word_count: int = 1000
    """How many of the most frequent words are used. A run of punctuation is a word too."""

    def __post_init__(self) -> None:
        if self.distance not in DISTANCES:
            raise SettingError(f"Delta has no distance {self.distance!r}. Choose {' or '.join(DISTANCES)}.")
        if self.word_count < 1:
            raise SettingError(f"Delta cannot work with {self.word_count} words. Choose 1 or more.")

    def prepare(self, texts: Sequence[str], progress: Progress = silent) -> WordCounts:
        found = _words(texts)
        return WordCounts.of(found, *number_ngrams(found, 1))

    def fit(
        self, prepared: WordCounts, rows: Ints, authors: Ints, progress: Progress = silent
    ) -> DeltaScorer:
        counts = prepared.counts[rows]
        totals = counts.sum(axis=0)
        columns = np.lexsort((prepared.lexicon.keys, -totals))[
            : min(self.word_count, np.count_nonzero(totals))
        ]
        by_author = sparse.csr_array((np.ones(len(rows)), (authors, np.arange(len(rows)))))
        lengths = np.maximum(by_author @ prepared.lengths[rows], 1)
        profiles = (by_author @ counts[:, columns]).toarray() / lengths[:, None]
        deviation = _deviations(prepared.frequencies(rows, columns))
        lexicon = Lexicon(prepared.lexicon.keys[columns], 1)
        if self.distance == "burrows":
            burrows = Manhattan(deviation, (profiles / deviation).astype(np.float32))
            return DeltaScorer(lexicon, columns, None, burrows)
        # The mean is over authors, so that the most prolific one is not taken for the norm.
        cosine = Correlation.fit(profiles, profiles.mean(axis=0), deviation, centred=False)
        return DeltaScorer(lexicon, columns, cosine, None)


def _words(texts: Sequence[str]) -> Symbols:
    return words(lower_cased(characters([mask(text) for text in texts])))


def _deviations(frequencies: Any) -> Floats:
    """Each column's standard deviation; 1 for a column that never varies."""
    count = frequencies.shape[0]
    variance = (frequencies**2).sum(axis=0) / count - (frequencies.sum(axis=0) / count) ** 2
    return np.asarray(np.sqrt(np.where(variance > 1e-15, variance, 1)))


@kernel
def _distances(texts: Floats, profiles: Floats) -> Floats:
    """Manhattan distances, from that of an empty text, since a text holds few of the words."""
    distances = np.empty((len(texts), len(profiles)))
    distances[:] = profiles.astype(np.float64).sum(axis=1)
    for text in range(len(texts)):
        for word in np.flatnonzero(texts[text]):
            for author in range(len(profiles)):
                distances[text, author] += (
                    abs(texts[text, word] - profiles[author, word]) - profiles[author, word]
                )
    return distances
