"""The function words of a corpus's languages, from spaCy's stop lists. They never depend on its topic."""

import runpy
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path

import numpy as np

from authorship.arrays import Hashes
from authorship.text.language import main_language_codes
from authorship.text.symbols import characters, words

_APOSTROPHES = "'’"


def function_words(texts: Sequence[str]) -> Hashes:
    """As `text.tokens.words` hashes them, in lower case. A language without a list has none."""
    return function_words_of(main_language_codes(texts))


def function_words_of(codes: Sequence[str]) -> Hashes:
    """Those of the languages with these ISO 639-1 codes."""
    lists = [_hashed(code) for code in codes]
    return np.unique(np.concatenate([np.zeros(0, np.uint64), *lists]))


@cache
def stop_list(code: str) -> frozenset[str]:
    """One language's list, with its contractions written out.

    >>> {"the", "don't", "i’m"} <= stop_list("en") and "dog" not in stop_list("en")
    True
    """
    # Importing spaCy takes a second, and each list is a file that imports nothing.
    spacy = find_spec("spacy")
    assert spacy is not None and spacy.origin is not None
    path = Path(spacy.origin).parent / "lang" / code / "stop_words.py"
    listed = runpy.run_path(str(path))["STOP_WORDS"] if path.is_file() else set()
    clitics = [word for word in listed if any(mark in word[:2] for mark in _APOSTROPHES) and code == "en"]
    hosts = [word for word in {*listed, "wo", "ai"} if len(word) <= len("should") and word not in clitics]
    return frozenset({word.lower() for word in listed} | {host + end for host in hosts for end in clitics})


@cache
def _hashed(code: str) -> Hashes:
    found = words(characters(sorted(stop_list(code))))
    single = np.diff(found.starts) == 3  # One word between the marks: a phrase can hold content words.
    return np.asarray(found.values[found.starts[:-1][single] + 1])
