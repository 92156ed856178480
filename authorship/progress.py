"""How long work reports where it stands."""

import threading
import time
from collections.abc import Callable, Iterator, Sized
from contextlib import contextmanager

Progress = Callable[[float, str], None]
"""Called with the share of the work done, from 0 to 1, and a few words on the current step."""


def silent(share: float, step: str) -> None:
    """Report to nobody."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """The reporter for a step that spans `start` to `end` of the whole."""
    return lambda share, step: progress(start + share * (end - start), step)


@contextmanager
def stopping(progress: Progress) -> Iterator[Progress]:
    """A reporter that raises once the block is left, so that after Ctrl-C no thread works on."""
    left = False

    def report(share: float, step: str) -> None:
        if left:
            raise InterruptedError
        progress(share, step)

    try:
        yield report
    finally:
        left = True


class Countdown:
    """The time left of work that starts now, at the pace so far."""

    _SECONDS_TO_JUDGE = 10

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._start = clock, clock()

    def left(self, share: float) -> str:
        """Words to add to a step. There are none for work that is over in moments."""
        passed = self._clock() - self._start
        if passed < self._SECONDS_TO_JUDGE or share <= 0 or passed / share < 60:
            return ""
        return f", about {duration(passed * (1 - share) / share)} left"

    def added_to(self, step: str, share: float) -> str:
        """The step with the time left, unless the work has made its own estimate."""
        return step if step.endswith(" left") else f"{step}{self.left(share)}"


def duration(seconds: float) -> str:
    """No finer than an estimate can be.

    >>> [duration(seconds) for seconds in (5, 400, 2000, 9000)]
    ['a minute', '7 minutes', '35 minutes', '2.5 hours']
    """
    minutes = round(seconds / 60)
    if minutes >= 105:
        return f"{round(minutes / 30) / 2:g} hours"
    return "a minute" if minutes < 2 else f"{minutes if minutes < 20 else 5 * round(minutes / 5)} minutes"


class JointProgress:
    """Adds up the progress of fits that run side by side, each by the rows that it learns from."""

    def __init__(self, progress: Progress, step: str) -> None:
        self._progress, self._step, self._countdown = progress, step, Countdown()
        self._sizes: list[int] = []
        self._done: list[float] = []
        self._lock = threading.Lock()

    def one(self, rows: Sized) -> Progress:
        place = len(self._done)
        self._sizes.append(len(rows))
        self._done.append(0.0)

        def report(share: float, _: str) -> None:
            with self._lock:
                self._done[place] = max(self._done[place], share * len(rows))
                done = sum(self._done) / sum(self._sizes)
                left = self._countdown.left(done)
                self._progress(done, f"{self._step}{left}")

        return report
