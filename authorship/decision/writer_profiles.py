"""A rough description of each author's texts, cheap enough to compare every author with every other."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from authorship.arrays import Floats, Ints, starts_of
from authorship.decision.reference_free.ratio import sample
from authorship.text.masking import TAGS
from authorship.text.streams import Streams
from authorship.text.symbols import Symbols

DISTANCES = ("vocabulary", "length", "platform marks")

_PIECES, _PIECE_LENGTH = 40, 300
_LONGEST = 1000
_BUCKET_BITS = 11
_MARKS = (TAGS["REF"], TAGS["URL"], "#")


@dataclass(frozen=True)
class WriterProfiles:
    vocabulary: Floats
    """Authors × hashed words: the roots of the shares of use, so that each row has length 1."""
    lengths: Floats
    """The log of the length of their longer texts, which follows a platform's limit."""
    marks: Floats
    """Authors × the roots of the shares of texts with a mention, a link, a hashtag."""

    @classmethod
    def of(cls, sets: Sequence[Sequence[str]]) -> "WriterProfiles":
        """A set of texts for each author."""
        samples = [sample(texts, _PIECES) for texts in sets]
        pieces = [_pieces(texts) for texts in samples]
        sizes = np.array([len(own) for own in pieces])
        streams = Streams([piece for own in pieces for piece in own])
        characters = streams.characters
        has = [np.add.reduceat(characters.values == ord(mark), characters.starts[:-1]) > 0 for mark in _MARKS]
        marks = np.add.reduceat(np.column_stack(has), starts_of(sizes)[:-1]) / sizes[:, None]
        longer = [sorted(map(len, texts))[len(texts) * 9 // 10] for texts in samples]
        return cls(_vocabulary(streams.words, sizes), np.log1p(np.minimum(longer, _LONGEST)), np.sqrt(marks))

    def distances(self) -> Floats:
        """Authors × authors × `DISTANCES`, as logs."""
        found = np.empty((len(self.lengths), len(self.lengths), len(DISTANCES)), np.float32)
        found[:, :, 0] = self.vocabulary_distances()
        found[:, :, 1] = np.log(0.1 + np.abs(self.lengths[:, None] - self.lengths))
        found[:, :, 2] = np.log(0.1 + np.sqrt(sum((mark[:, None] - mark) ** 2 for mark in self.marks.T)))
        return found

    def vocabulary_distances(self) -> Floats:
        """Authors × authors: the log of the squared Hellinger distance."""
        return np.asarray(np.log(1.001 - self.vocabulary @ self.vocabulary.T))


def by_writer(texts: Iterable[str], writers: Ints) -> list[list[str]]:
    """The texts of each writer from 0. Those of a negative one are left out."""
    sets: list[list[str]] = [[] for _ in range(writers.max() + 1)]
    for writer, text in zip(writers.tolist(), texts, strict=True):
        if writer >= 0:
            sets[writer].append(text)
    return sets


def _pieces(texts: list[str]) -> list[str]:
    """As many from each text, so that a few long texts give as much to go by as many short ones."""
    reach = _PIECE_LENGTH * (_PIECES // len(texts))
    return [
        text[begin : begin + _PIECE_LENGTH]
        for text in texts
        for begin in range(0, min(max(len(text), 1), reach), _PIECE_LENGTH)
    ]


def _vocabulary(words: Symbols, sizes: Ints) -> Floats:
    """A word counts once in each text. `sizes` are the authors' numbers of texts."""
    width = 1 << _BUCKET_BITS
    buckets = (words.values * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(64 - _BUCKET_BITS)
    uses = np.sort(np.repeat(np.arange(len(words)) * width, np.diff(words.starts)) + buckets.astype(np.int64))
    texts, buckets = np.divmod(uses[np.diff(uses, prepend=-1) > 0], width)
    authors = np.repeat(np.arange(len(sizes)), sizes)[texts]
    counts = np.bincount(authors * width + buckets, minlength=len(sizes) * width).reshape(-1, width)
    return np.asarray(np.sqrt(counts / counts.sum(axis=1, keepdims=True)), np.float32)
