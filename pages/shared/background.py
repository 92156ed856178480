"""Slow work whose result stays in memory. It has its own thread: in the script, a click would end it."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Generic, TypeVar

import streamlit as st

from authorship.progress import Progress

_Result = TypeVar("_Result")


class Work(Generic[_Result]):
    """Keep it in `st.cache_resource` with `validate=Work.sound`, so that every run finds the same one."""

    def __init__(self, work: Callable[[Progress], _Result]) -> None:
        self._future: Future[_Result] = Future()
        self._stage = (0.0, "Starting")
        # A daemon, unlike a pool's thread, lets the app quit in the middle of it.
        threading.Thread(target=self._run, args=[work], daemon=True).start()

    def result(self, note: str) -> _Result:
        """Wait, showing the progress and `note`."""
        place = st.empty()
        while not wait([self._future], timeout=0.2).done:
            share, step = self._stage
            place.progress(min(share, 1.0), f"{step}… {note}")
        place.empty()
        return self._future.result()

    def sound(self) -> bool:
        """False once it has failed, so that it is tried again."""
        return not (self._future.done() and self._future.exception())

    def _run(self, work: Callable[[Progress], _Result]) -> None:
        try:
            self._future.set_result(work(self._report))
        except Exception as error:
            self._future.set_exception(error)

    def _report(self, share: float, step: str) -> None:
        self._stage = (share, step)
