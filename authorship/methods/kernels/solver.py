"""One-vs-rest linear SVM with the squared hinge, by dual coordinate descent (Hsieh et al. 2008).

It solves the problem of scikit-learn's `LinearSVC`, for a block of authors in each sweep over the texts.
"""

from dataclasses import dataclass

import numpy as np

from authorship.arrays import Floats, Ints, SparseRows, kernel
from authorship.methods.kernels.author_table import AuthorTable, add_row, entry, expect_rows
from authorship.methods.kernels.lanes import LANES, add_scores, add_steps
from authorship.parallel import on_threads
from authorship.progress import Progress, silent

_MANY_AUTHORS = 128
_RUNS = 1000


@dataclass(frozen=True)
class LinearWeights:
    """Features × authors, and a bias for each author."""

    table: AuthorTable
    bias: Floats

    def score(self, matrix: SparseRows) -> Floats:
        """Texts × authors."""
        scores = np.tile(self.bias, (len(matrix), 1))
        _score(matrix.starts, matrix.columns, matrix.values, self.table.starts, self.table.entries, scores)
        return scores


def fit_svm(
    matrix: SparseRows,
    authors: Ints,
    *,
    cost: float | Floats = 1.0,
    passes: int = 6,
    smallest_weight: float = 0.0,
    shuffled: bool = False,
    progress: Progress = silent,
) -> LinearWeights:
    """Fit with `cost` (C, or a C for each text), dropping weights no larger than `smallest_weight`.

    Among many authors, a block's own texts are a small part of the work and the slowest to converge. So they
    are visited three times in each pass, and half the `passes` are made.
    A matrix whose rows are `shuffled` already is not copied.
    """
    author_count = int(authors.max()) + 1
    passes, revisits = (-(-passes // 2), 2) if author_count > _MANY_AUTHORS else (passes, 0)
    starts: Ints = matrix.starts.astype(np.int64, copy=False)
    columns: Ints = matrix.columns.astype(np.int32, copy=False)
    values: Floats = matrix.values.astype(np.float32, copy=False)
    authors, costs = authors.astype(np.int64), np.broadcast_to(cost, len(matrix))
    if not shuffled:
        shuffle = shuffling(len(matrix))
        starts, columns, values = _take(starts, columns, values, shuffle)
        authors, costs = authors[shuffle], costs[shuffle]
    ridge, random = (0.5 / costs).astype(np.float32), np.random.default_rng(1)
    curvature = _squared_norms(starts, values) + 1 + ridge
    runs = np.array_split(np.arange(len(matrix)), min(len(matrix), _RUNS))
    orders = [np.concatenate([runs[at] for at in random.permutation(len(runs))]) for _ in range(passes)]
    biases = np.zeros(author_count, np.float32)
    blocks = np.array_split(np.arange(author_count), -(-author_count // LANES))

    def fit_block(block: Ints) -> tuple[Ints, Ints]:
        first = int(block[0])
        weights, bias = _aligned_zeros(matrix.width), biases[first : first + len(block)]
        duals = np.zeros((len(matrix), LANES), np.float32)
        lanes = authors - first
        own = np.tile(np.flatnonzero((lanes >= 0) & (lanes < len(block))), revisits)
        for number, order in enumerate(orders, 1):
            order = np.insert(order, np.arange(len(own)) * len(order) // max(len(own), 1), own)
            # Full steps leave the weights bent towards the last few texts. Letting the steps of the last
            # pass fade out works like averaging: a few passes then score as well as fifteen.
            fade = np.linspace(1, number < passes, len(order), endpoint=False, dtype=np.float32)
            _sweep(
                starts, columns, values, lanes, ridge, fade / curvature[order], order, duals, weights, bias
            )
        progress((first + len(block)) / author_count, "Fitting the SVM")
        return _entries(weights, first, smallest_weight)

    return LinearWeights(
        AuthorTable.gather(on_threads(fit_block, blocks), matrix.width, author_count), biases
    )


def shuffling(count: int) -> Ints:
    """Memory is read fastest in order, so the texts are shuffled once, and after that only in runs."""
    return np.random.default_rng(0).permutation(count)


def _aligned_zeros(rows: int) -> Floats:
    """Rows × lanes, starting on a cache line."""
    room = np.zeros((rows + 1) * LANES, np.float32)
    skip = -room.ctypes.data % (4 * LANES) // 4
    return room[skip : skip + rows * LANES].reshape(rows, LANES)


@kernel
def _take(starts: Ints, columns: Ints, values: Floats, rows: Ints) -> tuple[Ints, Ints, Floats]:
    bounds = np.zeros(len(starts), np.int64)
    taken_columns, taken_values = np.zeros(len(values), np.int32), np.empty_like(values)
    at = 0
    for place in range(len(rows)):
        for held in range(starts[rows[place]], starts[rows[place] + 1]):
            taken_columns[at], taken_values[at] = columns[held], values[held]
            at += 1
        bounds[place + 1] = at
    return bounds, taken_columns, taken_values


@kernel
def _squared_norms(starts: Ints, values: Floats) -> Floats:
    norms = np.zeros(len(starts) - 1, np.float32)
    for row in range(len(norms)):
        for value in values[starts[row] : starts[row + 1]]:
            norms[row] += value * value
    return norms


@kernel
def _sweep(
    starts: Ints,
    columns: Ints,
    values: Floats,
    lanes: Ints,
    ridge: Floats,
    pace: Floats,
    order: Ints,
    duals: Floats,
    weights: Floats,
    bias: Floats,
) -> None:
    scores, steps = np.zeros(LANES, np.float32), np.zeros(LANES, np.float32)
    for turn, row in enumerate(order):
        for lane in range(len(bias)):
            scores[lane] = bias[lane]
        add_scores(weights, columns, values, starts[row], starts[row + 1], scores)
        moved = False
        for lane in range(len(bias)):
            sign = 1.0 if lane == lanes[row] else -1.0
            gradient = sign * scores[lane] - 1 + ridge[row] * duals[row, lane]
            change = max(-gradient * pace[turn], -duals[row, lane])
            duals[row, lane] += change
            steps[lane] = sign * change
            bias[lane] += sign * change
            moved |= change != 0
        if moved:
            add_steps(weights, columns, values, starts[row], starts[row + 1], steps)


@kernel
def _entries(weights: Floats, first_author: int, smallest: float) -> tuple[Ints, Ints]:
    count = 0
    for weight in weights.ravel():
        count += int(abs(weight) > smallest)
    rows, entries = np.empty(count + 1, np.int32), np.empty(count + 1, np.uint32)
    count = 0
    for row in range(len(weights)):
        for lane in range(LANES):  # Writing always and advancing sometimes avoids a branch.
            rows[count], entries[count] = row, entry(first_author + lane, weights[row, lane])
            count += int(abs(weights[row, lane]) > smallest)
    return rows[:count], entries[:count]


@kernel
def _score(starts: Ints, columns: Ints, values: Floats, rows: Ints, entries: Ints, scores: Floats) -> None:
    for text in range(len(scores)):
        own = scores[text]
        for at in range(starts[text], starts[text + 1]):
            if at + 16 < len(columns):
                expect_rows(rows, entries, columns[at + 8], columns[at + 16])
            add_row(rows, entries, columns[at], values[at], own)
