"""What a report says of the case that it belongs to."""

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
