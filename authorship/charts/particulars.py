"""What a report says of the case that it belongs to, and of the texts that it is about."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

_MOST_EXHIBITS = 200


@dataclass(frozen=True)
class Particulars:
    """What a report says of its case. It shows those that are given.

    Parameters
    ----------
    name, reference, examiner, notes
        In the analyst's words.
    exhibits
        The names of the files that the texts came from.

    Examples
    --------
    >>> Particulars(reference="2027/14", exhibits=("a.txt", "b.txt", "a.txt")).rows
    {'Reference': '2027/14', 'Exhibits': 'a.txt\\nb.txt'}
    """

    name: str = ""
    reference: str = ""
    examiner: str = ""
    notes: str = ""
    exhibits: tuple[str, ...] = ()

    @property
    def rows(self) -> dict[str, str]:
        names = [name for name in dict.fromkeys(self.exhibits) if name]
        if (more := len(names) - _MOST_EXHIBITS) > 0:
            names[_MOST_EXHIBITS:] = [f"and {more:,} more"]
        every = {
            "Case": self.name,
            "Reference": self.reference,
            "Examiner": self.examiner,
            "Exhibit" if len(names) == 1 else "Exhibits": "\n".join(names),
            "Notes": self.notes,
        }
        return {label: value for label, value in every.items() if value.strip()}


def digest(texts: Sequence[str]) -> str:
    """The SHA-256 of one text in UTF-8. Of several, that of their codes, sorted and each ending a line.

    >>> digest(["abc"])[:8], digest(["a", "b"]) == digest(["b", "a"]) != digest(["ab"])
    ('ba7816bf', True)
    """
    codes = sorted(hashlib.sha256(text.encode()).hexdigest() for text in texts)
    return codes[0] if len(codes) == 1 else digest(["".join(f"{code}\n" for code in codes)])


def digests(sets: dict[str, Sequence[str]]) -> list[tuple[str, int, str]]:
    """The name, size and `digest` of each set that has any text."""
    return [(name, len(texts), digest(texts)) for name, texts in sets.items() if texts]
