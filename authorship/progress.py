"""How long work reports where it stands."""

import time
from collections.abc import Callable, Iterator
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


def duration(seconds: float) -> str:
    """No finer than an estimate can be.

    >>> [duration(seconds) for seconds in (5, 400, 2000, 9000)]
    ['a minute', '7 minutes', '35 minutes', '2.5 hours']
    """
    minutes = round(seconds / 60)
    if minutes >= 105:
        return f"{round(minutes / 30) / 2:g} hours"
    return "a minute" if minutes < 2 else f"{minutes if minutes < 20 else 5 * round(minutes / 5)} minutes"
