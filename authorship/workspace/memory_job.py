"""A job whose result is an index that the app's own process must hold, such as an entry of a cache."""

import contextlib
import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from authorship.progress import Progress
from authorship.workspace.status import CANCELLED, Status, ending

_Result = TypeVar("_Result")


class _Cancelled(BaseException):
    """Like an interrupt from the keyboard, it passes through the work's own handlers."""


class MemoryJob(Generic[_Result]):
    """It is watched and cancelled as a `Job` is. Cancelling ends the work at its next report of progress."""

    result: _Result

    def __init__(self, work: Callable[[Progress], _Result]) -> None:
        self._status, self._cancelled = Status(), False
        # A daemon, unlike a pool's thread, lets the app quit in the middle of it.
        self._thread = threading.Thread(target=self._run, args=[work], daemon=True)
        self._thread.start()

    def status(self) -> Status:
        return CANCELLED if self._cancelled else self._status

    def cancel(self) -> None:
        self._cancelled = self._status.state != "done"

    def wait(self, seconds: float | None = None) -> Status:
        self._thread.join(seconds)
        return self.status()

    def _run(self, work: Callable[[Progress], _Result]) -> None:
        def keep() -> str:
            self.result = work(self._report)
            return ""

        with contextlib.suppress(_Cancelled):
            self._status = ending(keep, lambda: self._status.step)

    def _report(self, share: float, step: str) -> None:
        if self._cancelled:
            raise _Cancelled
        self._status = Status(share=share, step=step)
