"""Authors' signatures of part-of-speech patterns (Pokou et al., section 3)."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Any

import numpy as np
from scipy import sparse

from authorship.arrays import Bools, Floats, Ints
from authorship.errors import SettingError
from authorship.features.pos_mining import LONGEST_PATTERN, find, most_frequent
from authorship.text.tagging import DEFAULT_TAGGER, Tagged

TEXTS_PER_AUTHOR = 3
"""What the paper's tables imply."""
WIDEST_GAP = 3
MOST_PATTERNS = 5000
_FEWEST_SENTENCES = 20
"""In a text, for its most frequent patterns to mean anything."""


@dataclass(frozen=True)
class PosSettings:
    """Which patterns make up a signature. The defaults are the paper's best."""

    top: int = 250
    """k: how many patterns are taken from each text."""
    shortest: int = 2
    """n: the fewest tags in a pattern."""
    longest: int = 2
    """x: the most tags in a pattern."""
    gap: int = 0
    """maxgap: how many words may be skipped between two tags. 0 gives n-grams."""
    quorum: float = 1.0
    """The share of an author's texts that must have a pattern among their top ones (footnote 3)."""
    tagger: str = DEFAULT_TAGGER
    """An installed spaCy pipeline, or a folder that holds one."""

    def __post_init__(self) -> None:
        if not 1 <= self.top <= MOST_PATTERNS:
            raise SettingError(f"Cannot take {self.top} patterns from a text. Choose 1 to {MOST_PATTERNS}.")
        if not 1 <= self.shortest <= self.longest <= LONGEST_PATTERN:
            raise SettingError(
                f"Patterns cannot be {self.shortest} to {self.longest} tags long. "
                f"Choose lengths from 1 to {LONGEST_PATTERN}, the shortest first."
            )
        if not 0 <= self.gap <= WIDEST_GAP:
            raise SettingError(f"The gap between tags cannot be {self.gap}. Choose 0 to {WIDEST_GAP} words.")
        if not 0 < self.quorum <= 1:
            raise SettingError(f"The quorum cannot be {self.quorum}. Choose a share above 0, up to 1.")


@dataclass(frozen=True)
class PosSignatures:
    """Tables of authors × the patterns that are in anybody's signature."""

    patterns: Ints
    signatures: Bools
    favoured: Bools
    """Among the top patterns of at least one of the author's texts: the paper's POSP."""
    counts: Ints
    """How many of the author's sentences hold the pattern."""
    sentence_counts: Ints

    @classmethod
    def of(cls, tagged: Tagged, authors: Sequence[Sequence[Ints]], settings: PosSettings) -> "PosSignatures":
        """Each author is a list of texts, and each text an array of sentences."""
        mined = [_mine_author(tagged, texts, settings) for texts in authors]
        patterns = np.unique(np.concatenate([signature for signature, _ in mined]))
        sentences = [np.concatenate(texts) for texts in authors]
        matched = (find(tagged, own, patterns, gap=settings.gap).patterns for own in sentences)
        return cls(
            patterns,
            np.array([np.isin(patterns, signature) for signature, _ in mined]),
            np.array([np.isin(patterns, favoured) for _, favoured in mined]),
            np.array([np.bincount(found, minlength=len(patterns)) for found in matched]),
            np.array([len(own) for own in sentences]),
        )

    @property
    def shares(self) -> Floats:
        """The paper's relative frequencies: the share of the author's sentences that hold the pattern."""
        return self.counts / np.maximum(self.sentence_counts, 1)[:, None]

    @property
    def reference(self) -> Bools:
        """Favoured by some other author: the paper's CPOS."""
        return np.asarray(self.favoured.sum(axis=0) > self.favoured)

    @property
    def revised(self) -> Bools:
        """The paper's revised signatures, taken literally: what nobody else favours."""
        return self.signatures & ~self.reference


def join_texts(tagged: Tagged, rows: Ints, authors: Ints) -> list[list[Ints]]:
    """Each author's sentences, in order, as a few texts of equal size. One message is too short to mine."""
    order = np.argsort(authors, kind="stable")
    sentences, places = tagged.sentences_of(rows[order])
    cuts = np.searchsorted(authors[order][places], np.arange(1, authors.max() + 1))
    return [
        np.array_split(own, min(max(len(own) // _FEWEST_SENTENCES, 1), TEXTS_PER_AUTHOR))
        for own in np.split(sentences, cuts)
    ]


def relative_frequencies(
    tagged: Tagged, sentences: Ints, texts: Ints, count: int, patterns: Ints, gap: int
) -> Any:
    """A sparse table of `count` texts × patterns. `texts` says which of them each sentence is in."""
    found = find(tagged, sentences, patterns, gap=gap)
    rows = texts[found.sentences]
    shares = 1 / np.bincount(texts)[rows]
    return sparse.csr_array((shares, (rows, found.patterns)), (count, len(patterns)))


def _mine_author(tagged: Tagged, texts: Sequence[Ints], settings: PosSettings) -> tuple[Ints, Ints]:
    """The author's signature, and all the top patterns of their texts."""
    shape = {
        "top": settings.top,
        "shortest": settings.shortest,
        "longest": settings.longest,
        "gap": settings.gap,
    }
    tops = [most_frequent(tagged, text, **shape)[0] for text in texts]
    favoured, votes = np.unique(np.concatenate(tops), return_counts=True)
    # Rounded, so that 0.67 of three texts is two.
    return favoured[votes >= ceil(round(settings.quorum * len(texts), 1))], favoured
