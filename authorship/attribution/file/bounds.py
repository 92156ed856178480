"""What the parts of a model file must satisfy beyond the dimensions that the schema names.

Compiled loops check no index, so a wrong one would crash the program. A checksum does not catch a file that
was written wrong. Each check takes a part as its codec built it, and raises `SchemaError`.
"""

from typing import Any

import numpy as np

from authorship.storage.codecs import check_indexes, check_starts, need
from authorship.text.ngrams import NONE

_LONGEST_NGRAM = 255


def writers(positions: np.ndarray) -> None:
    need(len(positions) > 0 and np.bincount(positions).all())


def lexicon(found: Any) -> None:
    need(found.keys.dtype == np.uint64 and 1 <= found.longest <= _LONGEST_NGRAM)


def ensemble(scorer: Any) -> None:
    """Each member's rows are those of the lexicon that it names."""
    sizes = dict(zip(scorer.streams, map(len, scorer.lexicons), strict=True))
    for member in scorer.members:
        if member.kind == "SVM":
            width = 0
            for columns in member.columns:
                need(len(columns.kept) == sizes.get(columns.stream) and columns.first == width)
                need(np.count_nonzero(columns.kept) == len(columns.weights))
                width += len(columns.weights)
            need(len(member.weights.table) == width)
        elif member.kind == "language model":  # The last row is the empty context.
            need(len(member.gains) - 1 == len(member.back_offs) - 1 == sizes.get(member.stream))
        elif member.kind == "naive Bayes":
            need(member.stream in sizes)


def ngram_sums(scorer: Any) -> None:
    need(1 <= scorer.shortest <= scorer.lexicon.longest)


def correlation(found: Any) -> None:
    need(len(found.axes) in (1, len(found.profiles)))


def svm(scorer: Any) -> None:
    width = sum(map(len, scorer.features.parts))
    need(bool(scorer.weights) != bool(scorer.pairwise))
    need(width == (len(scorer.weights.table) if scorer.weights else scorer.pairwise.vectors.width))


def pairwise(weights: Any) -> None:
    check_starts(weights.vectors.starts, len(weights.vectors.columns))
    check_starts(weights.starts, len(weights.vectors))


def spellings(found: Any) -> None:
    check_starts(found.starts, len(found.joined))


def patterns(found: Any) -> None:
    steps, words = found.steps, found.vocabulary.lexicon
    need(words.longest == 1)
    check_indexes(steps, NONE, 2 * len(words))
    # The search takes the patterns that share a prefix for one range.
    changes = np.diff(steps, axis=0)
    need((changes[np.arange(len(changes)), (changes != 0).argmax(axis=1)] > 0).all())
