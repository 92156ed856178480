"""Among which messages a habit is counted: an hour needs a time of day, and a word its own language."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Ints
from authorship.profiles.known import KnownTexts
from authorship.profiles.markers import FIRST_LANGUAGE, Markers


@dataclass(frozen=True)
class Scopes:
    languages: tuple[str, ...]
    """The corpus's commonest first, which is "" if it is unclear. English is always among them."""
    members: Bools
    """Scopes × messages."""

    @classmethod
    def of(cls, known: KnownTexts, hours: Ints) -> "Scopes":
        names = np.empty(len(known.texts), object)
        for author, rows in enumerate(known.rows):
            names[rows] = [name or known.language for name in known.other_languages(author)]
        languages = tuple(dict.fromkeys([known.language, "English", *sorted(set(names))]))
        written_in = pd.Index(languages).get_indexer(pd.Index(names)) == np.arange(len(languages))[:, None]
        return cls(languages, np.vstack([np.ones(len(names), bool), hours >= 0, written_in]))

    def of_language(self, name: str) -> int:
        return FIRST_LANGUAGE + self.languages.index(name)

    def in_own_language(self, markers: Markers) -> Markers:
        """Each marker counted in the language that has most of it, so that Swedish “i” is no small “I”."""
        count = len(self.languages)
        columns = np.repeat(np.arange(len(markers)), np.diff(markers.starts))
        cells = columns * count + self.members[FIRST_LANGUAGE:].argmax(axis=0)[markers.rows]
        uses = np.bincount(cells, minlength=len(markers) * count).reshape(-1, count)
        return markers.within(FIRST_LANGUAGE + uses.argmax(axis=1), self.members)
