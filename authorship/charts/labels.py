"""Short labels for names that may differ only in their middle or at their end."""

from collections import Counter
from collections.abc import Sequence


def distinct_labels(names: Sequence[str], most: int = 18) -> list[str]:
    """Each name without its middle, or whole if that would make two alike.

    >>> distinct_labels(["wimblemouth_rovers_fan_01", "wimblemouth_rovers_fan_02", "ada"])
    ['wimblemou…s_fan_01', 'wimblemou…s_fan_02', 'ada']
    >>> distinct_labels(["aaa1aaa", "aaa2aaa"], 5)
    ['aaa1aaa', 'aaa2aaa']
    """
    tail = (most - 1) // 2
    labels = [name if len(name) <= most else f"{name[: most - 1 - tail]}…{name[-tail:]}" for name in names]
    uses = Counter(labels)
    return [label if uses[label] == 1 else name for label, name in zip(labels, names, strict=True)]
