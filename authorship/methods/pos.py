"""Pokou et al. (2016): the correlation between a text's part-of-speech patterns and each author's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from authorship.arrays import Floats, Ints
from authorship.errors import SettingError
from authorship.features.pos_mining import find
from authorship.features.pos_patterns import PosSettings, PosSignatures, join_texts, relative_frequencies
from authorship.methods.correlation import Correlation, score_in_blocks
from authorship.methods.method import Method, Scorer
from authorship.progress import Progress, silent
from authorship.text.spans import spread
from authorship.text.tagging import Tagged, tag

READINGS = ("standardised", "paper", "literal")


@dataclass(frozen=True)
class PosScorer(Scorer[Tagged]):
    """The patterns of all signatures, and each author's profile over them."""

    tagger: str
    tag_names: tuple[str, ...]
    patterns: Ints
    gap: int
    correlation: Correlation

    def score(self, texts: Sequence[str]) -> Floats:
        return self.score_rows(self._tagged(texts), np.arange(len(texts)))

    def score_rows(self, prepared: Tagged, rows: Ints) -> Floats:
        return self.score_sentences(prepared, *prepared.sentences_of(rows), len(rows))

    def score_sentences(self, tagged: Tagged, sentences: Ints, texts: Ints, count: int) -> Floats:
        """Score `count` texts made of any sentences. `texts` says which of them each sentence is in."""
        frequencies = relative_frequencies(tagged, sentences, texts, count, self.patterns, self.gap)
        return score_in_blocks(self.correlation.score, frequencies, len(self.correlation.profiles))

    def explain(self, text: str, author: int, rival: int) -> Floats:
        tagged = self._tagged([text])
        sentences = np.arange(tagged.starts[1])
        found = find(tagged, sentences, self.patterns, gap=self.gap)
        counts = np.bincount(found.patterns, minlength=len(self.patterns))
        margins = self.correlation.margins(counts / max(len(sentences), 1), author, rival)
        each = margins[found.patterns] / counts[found.patterns]
        return spread(each, tagged.begins[found.first], tagged.ends[found.last], len(text))

    def _tagged(self, texts: Sequence[str]) -> Tagged:
        return tag(texts, self.tagger).renumbered(self.tag_names)


@dataclass(frozen=True)
class Pos(PosSettings, Method[Tagged]):
    """The paper's method. It sees how sentences are built, and none of their words."""

    name = "pos"
    scorer = PosScorer

    reading: str = "standardised"
    """What the correlation runs over.

    - `standardised`: all authors' signatures, with frequencies standardised against the other authors.
    - `paper`: the author's signature, less the patterns that are in every signature.
    - `literal`: the author's revised signature as the paper defines it, which is mostly empty.
    """

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.reading not in READINGS:
            raise SettingError(f"There is no reading {self.reading!r}. Choose one of {', '.join(READINGS)}.")

    def prepare(self, texts: Sequence[str], progress: Progress = silent) -> Tagged:
        return tag(texts, self.tagger, progress)

    def fit(self, prepared: Tagged, rows: Ints, authors: Ints, progress: Progress = silent) -> PosScorer:
        return self.fit_texts(prepared, join_texts(prepared, rows, authors))

    def fit_texts(self, tagged: Tagged, authors: Sequence[Sequence[Ints]]) -> PosScorer:
        """Learn from each author's texts, given as arrays of sentences."""
        found = PosSignatures.of(tagged, authors, self)
        return PosScorer(self.tagger, tagged.names, found.patterns, self.gap, self._correlation(found))

    def _correlation(self, found: PosSignatures) -> Correlation:
        shares = found.shares
        mean = shares.mean(axis=0)
        if self.reading == "standardised":
            # A few authors can agree on a share by chance, so its deviation is at least its sampling error.
            chance = mean * (1 - mean) / max(found.sentence_counts.mean(), 1)
            variance = np.maximum(shares.var(axis=0), chance)
            return Correlation.fit(shares, mean, np.sqrt(np.where(variance > 0, variance, 1)), centred=True)
        unshared = found.signatures & ~found.signatures.all(axis=0)
        axes = found.revised if self.reading == "literal" else unshared
        return Correlation.fit(shares, np.zeros_like(mean), np.ones_like(mean), axes, centred=True)
