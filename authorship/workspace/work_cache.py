"""Results that the app's own process holds. Each is worked out on a thread, once for all who ask."""

import threading
import weakref
from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar

from authorship.errors import AuthorshipError
from authorship.progress import Countdown, Progress
from authorship.workspace.status import CANCELLED, Status, done, failure

_Result = TypeVar("_Result")

_THIS_THREAD = threading.local()


class _Cancelled(BaseException):
    """Like an interrupt from the keyboard, it passes through the work's own handlers."""


class Work(Generic[_Result]):
    """It is watched and cancelled as a `Job` is. Cancelling ends it at its next report of progress."""

    _result: _Result

    def __init__(self, work: Callable[[Progress], _Result]) -> None:
        self._status, self._countdown = Status(), Countdown()
        self._error: Exception | None = None
        self._cancelled = False
        self._ended = threading.Event()
        # A daemon, unlike a pool's thread, lets the app quit in the middle of it.
        threading.Thread(target=self._run, args=[work], daemon=True).start()

    def status(self) -> Status:
        return CANCELLED if self._cancelled else self._status

    @property
    def running(self) -> bool:
        return not self._ended.is_set()

    @property
    def in_vain(self) -> bool:
        """Whether it has failed or been cancelled."""
        return self._cancelled or self._error is not None

    def cancel(self) -> None:
        if self.running:
            self._cancelled = True
            self._ended.set()

    def wait(self, seconds: float | None = None) -> Status:
        self._ended.wait(seconds)
        return self.status()

    def result(self) -> _Result:
        """Wait, and give what the work gave or raise what it raised.

        Other work that waits here shows this one's progress, and can be cancelled meanwhile.
        """
        waiting: Work[Any] | None = getattr(_THIS_THREAD, "work", None)
        while not self._ended.wait(0.1):
            if waiting:
                waiting._show(self._status)
        if self._cancelled:
            raise AuthorshipError(CANCELLED.step)
        if self._error:
            raise self._error
        return self._result

    def _run(self, work: Callable[[Progress], _Result]) -> None:
        _THIS_THREAD.work = self
        try:
            self._result = work(self._report)
            self._status = done()
        except _Cancelled:
            pass
        except Exception as error:
            self._error, self._status = error, failure(error, self._status.step)
        finally:
            self._ended.set()

    def _report(self, share: float, step: str) -> None:
        self._show(Status(share=share, step=self._countdown.added_to(step, share)))

    def _show(self, status: Status) -> None:
        if self._cancelled:
            raise _Cancelled
        self._status = status


class WorkCache(Generic[_Result]):
    """Work by key. It drops only what has ended, is not among the last `keep`, and has no holder."""

    def __init__(self, keep: int) -> None:
        self._keep, self._lock = keep, threading.Lock()
        self._works: dict[Hashable, Work[_Result]] = {}
        """What was asked for last comes last."""
        self._held: weakref.WeakKeyDictionary[Any, Hashable] = weakref.WeakKeyDictionary()

    def work(
        self, key: Hashable, start: Callable[[Progress], _Result], *, holder: Any = None, retry: bool = False
    ) -> Work[_Result]:
        """The work for `key`, which is started if there is none or, with `retry`, if it was in vain.

        `holder`, such as a browser tab, holds it until it asks for another key or ceases to exist.
        """
        with self._lock:
            found = self._works.pop(key, None)
            self._works[key] = Work(start) if found is None or (retry and found.in_vain) else found
            if holder is not None:
                self._held[holder] = key
            held = set(self._held.values())
            for old in list(self._works)[: -self._keep]:
                if old not in held and not self._works[old].running:
                    del self._works[old]
            return self._works[key]

    def forget_ended(self) -> None:
        with self._lock:
            self._works = {key: work for key, work in self._works.items() if work.running}
