"""Array types, and the decorator for compiled loops over them."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numpy.typing import NDArray

from authorship.kernel_cache import KernelCache

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Hashes = NDArray[np.uint64]

_Function = TypeVar("_Function", bound=Callable[..., Any])
_OPTIONS: dict[str, Any] = {"nogil": True, "error_model": "numpy", "forceinline": True}
"""Inlining a kernel into those that call it makes scoring about a sixth quicker."""
_FAST = ("contract", "reassoc", "nsz", "arcp")  # All but the flags that assume no infinity or NaN.


@dataclass(frozen=True)
class SparseRows:
    """Texts × features, laid out like SciPy's CSR. A row holds a column once at most."""

    starts: Ints
    columns: Ints
    values: Floats
    width: int

    def __len__(self) -> int:
        return len(self.starts) - 1

    def take(self, rows: Ints) -> "SparseRows":
        at, starts = positions_of(self.starts, rows)
        return SparseRows(starts, self.columns[at], self.values[at], self.width)


def kernel(function: _Function) -> _Function:
    """Compile a loop once, keep it on disk, and let threads run it side by side.

    numba's own `parallel=True` can abort the process when two threads call it, so kernels are serial.
    """
    compiled = numba.njit(**_OPTIONS, fastmath=set(_FAST))(function)
    compiled._cache = KernelCache(function, repr((_OPTIONS, _FAST)))
    return cast(_Function, compiled)


class _CompileNotice(event.Listener):  # type: ignore[misc]
    """Says once in the package's log why a feature's first run is slow. A cached kernel raises no event."""

    _said = False

    def on_start(self, compiling: Any) -> None:
        ours = compiling.data["dispatcher"].py_func.__module__.startswith("authorship.")
        if ours and not self._said:
            self._said = True
            logging.getLogger("authorship").warning(
                "Compiling fast routines, as this is their first use on this computer. It can take a minute."
            )

    def on_end(self, compiling: Any) -> None:
        pass


event.register("numba:compile", _CompileNotice())


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * logits))


def starts_of(lengths: Ints) -> Ints:
    """Where each of several runs begins when they are laid end to end, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])


def ranges(begins: Ints, ends: Ints) -> Ints:
    """Every position from each begin up to its end.

    >>> ranges(np.array([5, 0]), np.array([7, 1])).tolist()
    [5, 6, 0]
    """
    starts = starts_of(ends - begins)
    positions: Ints = np.repeat(begins - starts[:-1], ends - begins) + np.arange(starts[-1])
    return positions


def positions_of(starts: Ints, rows: Ints) -> tuple[Ints, Ints]:
    """Where the items of some rows lie, and where each of those rows starts once they are taken out."""
    begins, ends = starts[rows], starts[rows + 1]
    return ranges(begins, ends), starts_of(ends - begins)


def components(ones: Ints, others: Ints, count: int) -> Ints:
    """For each of `count` nodes, the number of its connected component, given some links.

    >>> components(np.array([0, 1, 3]), np.array([3, 2, 4]), 5).tolist()
    [0, 1, 1, 0, 0]
    """
    if not len(ones):
        return np.arange(count)
    from scipy.sparse import coo_array, csgraph  # At the top, this would slow every start.

    graph = coo_array((np.ones(len(ones), bool), (ones, others)), shape=(count, count))
    return np.asarray(csgraph.connected_components(graph, directed=False)[1], np.int64)
