"""A flexible pattern as a person types it, matched by the rule of those that the index finds."""

import re
from dataclasses import dataclass, replace

import numpy as np

from authorship.arrays import Ints
from authorship.errors import SettingError
from authorship.features.encoded import Encoded
from authorship.features.family import Occurrences
from authorship.features.pattern_search import MOST_WORDS
from authorship.features.patterns import SLOT, Patterns, Vocabulary
from authorship.text.masking import END, START, TAGS, mask
from authorship.text.ngrams import NONE

LITERAL_DOTS = f"“{SLOT}”"
"""How a pattern's name spells an ellipsis that the author typed."""

_TAG_NAME = re.compile(rf"\b(?:{'|'.join(TAGS)})\b")
_ENDS = {"⟨start⟩": START, "<start>": START, "⟨end⟩": END, "<end>": END}


def parts_between_slots(typed: str) -> list[list[str]]:
    """What stands before, between and after the slots. A phrase without a slot has one part.

    A slot has a space and something else on each side. Beside a `…`, `...` is three dots, as in a list.

    >>> parts_between_slots("the ... of the"), parts_between_slots("so... what ...")
    ([['the'], ['of', 'the']], [['so...', 'what', '...']])
    """
    tokens = typed.split()
    slot = SLOT if SLOT in tokens[1:-1] else "..."
    parts: list[list[str]] = [[]]
    for at, token in enumerate(tokens):
        if token != slot or at in (0, len(tokens) - 1):
            parts[-1].append(token)
        elif parts[-1]:
            parts.append([])
    return parts


@dataclass(frozen=True)
class TypedPattern:
    """Its matches in some texts. Capitals do not count."""

    texts: Encoded
    pattern: Patterns
    places: Occurrences

    @classmethod
    def find(cls, parts: list[list[str]], texts: Encoded, vocabulary: Vocabulary) -> "TypedPattern":
        """`vocabulary` has every word of the `texts`."""
        steps: list[int] = []
        for place, part in enumerate(parts):
            for at, number in enumerate(_numbered(part, vocabulary)):
                after_slot = place > 0 and at == 0
                steps.append(NONE if number == NONE else 2 * number + after_slot)
        if len(steps) > MOST_WORDS:
            raise SettingError(
                f"A pattern has at most {MOST_WORDS} words and signs besides its slots, and this has "
                f"{len(steps)}. Leave some out."
            )
        rows = [] if NONE in steps else [steps + [NONE] * (MOST_WORDS - len(steps))]
        pattern = Patterns(vocabulary, np.array(rows, np.int32).reshape(-1, MOST_WORDS), np.zeros(0, int))
        return cls(texts, pattern, pattern.occurrences(texts))

    @property
    def rows(self) -> Ints:
        """The text of each match."""
        return np.repeat(np.arange(len(self.texts)), np.diff(self.places.starts))

    def fillers(self, rows: Ints, most: int) -> list[str]:
        """The commonest words in its slots, in some of the texts."""
        if not len(self.pattern):
            return []
        places = replace(self.places, columns=np.where(np.isin(self.rows, rows), 0, NONE))
        return self.pattern.fillers(self.texts, places, np.array([0]), most)[0]


def _numbered(tokens: list[str], vocabulary: Vocabulary) -> list[int]:
    spelt = (_ENDS.get(token) or mask(token.replace(LITERAL_DOTS, SLOT)) for token in tokens)
    text = _TAG_NAME.sub(lambda name: TAGS[name[0]], " ".join(spelt))
    return list(vocabulary.number(Encoded.of_masked([text]))[1:-1].tolist())


def with_other_apostrophes(typed: str) -> str:
    """Unlike a phrase, a pattern tells a straight apostrophe from a curly one, as the models do.

    >>> with_other_apostrophes("I'm … to"), with_other_apostrophes("I’m … to")
    ('I’m … to', "I'm … to")
    """
    return re.sub(r"(?<=\w)['’](?=\w)", "'" if "’" in typed else "’", typed)
