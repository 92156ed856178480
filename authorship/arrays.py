"""Array types, and the decorator for compiled loops over them."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Bools = NDArray[np.bool_]
Hashes = NDArray[np.uint64]

_Function = TypeVar("_Function", bound=Callable[..., Any])


def kernel(function: _Function) -> _Function:
    """Compile a loop once, keep it on disk, and let threads run it side by side.

    numba's own `parallel=True` can abort the process when two threads call it, so kernels are serial.
    """
    fast = {"contract", "reassoc", "nsz", "arcp"}  # All but the flags that assume no infinity or NaN.
    return cast(_Function, numba.njit(cache=True, nogil=True, fastmath=fast, error_model="numpy")(function))


def starts_of(lengths: Ints) -> Ints:
    """Where each of several runs begins when they are laid end to end, and where the last one ends."""
    return np.concatenate([[0], np.cumsum(lengths, dtype=np.int64)])
