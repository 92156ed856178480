"""How long work reports where it stands."""

from collections.abc import Callable

Progress = Callable[[float, str], None]
"""Called with the share of the work done, from 0 to 1, and a few words on the current step."""


def silent(share: float, step: str) -> None:
    """Report to nobody."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """The reporter for a step that spans `start` to `end` of the whole."""
    return lambda share, step: progress(start + share * (end - start), step)
