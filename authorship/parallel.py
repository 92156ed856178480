"""Running independent pieces of work side by side."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

THREADS = min(os.cpu_count() or 1, 8)
"""More would add memory and little speed: the kernels wait on memory."""

# Shared by all callers, so that folds which each spread their work do not crowd each other's caches.
_TURNS = threading.Semaphore(THREADS)
_THIS_THREAD = threading.local()


def on_threads(work: Callable[[_Item], _Result], items: Iterable[_Item]) -> list[_Result]:
    """Map over threads, for kernels and array operations, which release the interpreter's lock."""
    items = list(items)
    if len(items) < 2 or hasattr(_THIS_THREAD, "is_worker"):
        return [work(item) for item in items]

    def in_turn(item: _Item) -> _Result:
        _THIS_THREAD.is_worker = True
        with _TURNS:
            return work(item)

    pool = ThreadPoolExecutor(THREADS)
    try:
        return list(pool.map(in_turn, items))
    finally:
        pool.shutdown(cancel_futures=True)
