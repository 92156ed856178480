"""Checking that the indexes in a model file point into its arrays.

Compiled loops check no index, so a wrong one would crash the program. A checksum does not catch a file that
was written wrong. Each check takes a part as its codec built it, and raises `SchemaError`.
"""

from typing import Any

import numpy as np

from authorship.storage.codecs import SchemaError
from authorship.text.ngrams import NONE

_LONGEST_NGRAM = 255
_BLOCK = 1 << 20


def writers(positions: np.ndarray, texts: int, authors: int) -> None:
    _need(positions.shape == (texts,))
    _indexes(positions, 0, authors)
    _need(texts > 0 and np.bincount(positions).all())


def lexicon(found: Any) -> None:
    _need(found.keys.dtype == np.uint64 and found.keys.ndim == 1 and 1 <= found.longest <= _LONGEST_NGRAM)


def ensemble(scorer: Any) -> None:
    _need(len(scorer.streams) == len(scorer.lexicons))
    sizes = dict(zip(scorer.streams, map(len, scorer.lexicons), strict=True))
    for member in scorer.members:
        if member.kind == "SVM":
            for columns in member.columns:
                _need(columns.places.shape == (sizes.get(columns.stream),) and columns.first >= 0)
                _indexes(columns.places, NONE, len(columns.weights))
            width = max((one.first + len(one.weights) for one in member.columns), default=0)
            _table(member.weights.table, width, len(member.weights.bias))
        elif member.kind == "language model":
            # The last row is the empty context, and the last author is the corpus.
            _need(member.stream in sizes and len(member.gains.starts) == len(member.back_offs.starts))
            for table in (member.gains, member.back_offs):
                _table(table, sizes[member.stream] + 1, member.author_count + 1)
        elif member.kind == "naive Bayes":
            _table(member.gains, 0, len(member.norms))


def ngram_sums(scorer: Any) -> None:
    _need(1 <= scorer.shortest <= scorer.lexicon.longest)
    _table(scorer.table, len(scorer.lexicon), len(scorer.offsets))


def svm(scorer: Any) -> None:
    width = sum(map(len, scorer.features.parts))
    if scorer.weights:
        _table(scorer.weights.table, width, len(scorer.weights.bias))
    if scorer.pairwise:
        vectors = scorer.pairwise.vectors
        _need(vectors.width == width and vectors.columns.shape == vectors.values.shape)
        _starts(vectors.starts, len(vectors.columns))
        _indexes(vectors.columns, 0, width)


def patterns(found: Any) -> None:
    from authorship.features.pattern_search import MOST_WORDS

    steps, vocabulary = found.steps, found.vocabulary
    words = len(vocabulary.lexicon)
    _need(vocabulary.lexicon.longest == 1 and vocabulary.common.shape == (words + 1,))
    _need(steps.ndim == 2 and steps.shape[1] == MOST_WORDS)
    _indexes(steps.ravel(), NONE, 2 * words)
    _indexes(found.partial, 0, len(steps))
    # The search takes the patterns that share a prefix for one range.
    changes = np.diff(steps, axis=0)
    _need((changes[np.arange(len(changes)), (changes != 0).argmax(axis=1)] > 0).all())


def delta(scorer: Any) -> None:
    if scorer.burrows:
        _need(scorer.burrows.profiles.shape[1:] == scorer.burrows.deviation.shape == (len(scorer.lexicon),))


def _table(table: Any, rows: int, authors: int) -> None:
    """An `AuthorTable` of at least `rows`. The lower half of an entry is an author."""
    entries = table.entries
    _need(entries.dtype == np.uint32 and entries.ndim == 1 and authors > 0)
    _starts(table.starts, len(entries))
    _need(len(table.starts) > rows)
    for begin in range(0, len(entries), _BLOCK):
        _need(int(entries[begin : begin + _BLOCK].astype(np.uint16).max()) < authors)


def _starts(starts: np.ndarray, end: int) -> None:
    _need(starts.dtype.kind in "iu" and starts.ndim == 1 and len(starts) > 0)
    _need(starts[0] == 0 and starts[-1] == end and (starts[:-1] <= starts[1:]).all())


def _indexes(indexes: np.ndarray, lowest: int, end: int) -> None:
    _need(indexes.dtype.kind in "iu" and indexes.ndim == 1)
    _need(indexes.size == 0 or (lowest <= indexes.min() and indexes.max() < end))


def _need(holds: bool | np.bool_) -> None:
    if not holds:
        raise SchemaError("an index is out of range")
