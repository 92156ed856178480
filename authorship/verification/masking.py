"""What a method lets a comparison see of the texts: everything, or with `style` no content words."""

from collections.abc import Sequence
from typing import Any

from authorship.errors import SettingError
from authorship.methods.method import Method
from authorship.methods.registry import COMPARING_METHODS, DEFAULT_METHOD, method_class
from authorship.text.preprocessing import Preprocessing

MethodChoice = str | Method[Any]

_SAMPLE = 1_200
"""Texts that show the language. A budget of time."""


def comparing(method: MethodChoice) -> Method[Any]:
    """The method itself, for one that may be given by its name."""
    return method_class(name_of(method))() if isinstance(method, str) else method


def name_of(method: MethodChoice) -> str:
    if isinstance(method, str) and method not in COMPARING_METHODS:
        raise SettingError(f"Accounts are compared with {' or '.join(COMPARING_METHODS)}, not {method!r}.")
    return method if isinstance(method, str) else method.name


def preprocessing_for(method: MethodChoice, texts: Sequence[str]) -> Preprocessing:
    """The `texts` show the language, and with it the function words."""
    if name_of(method) == DEFAULT_METHOD or not texts:
        return Preprocessing()
    chosen = comparing(method)
    return chosen.preprocessing(chosen.prepare(texts[:: len(texts) // _SAMPLE + 1]))
