"""The methods by name. Each is imported only when asked for, since some bring slow imports with them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from authorship.errors import SettingError

if TYPE_CHECKING:
    from authorship.methods.method import Method

DEFAULT_METHOD = "ensemble"
METHODS = {
    "ensemble": "Several views of the text together. Accurate, and takes seconds.",
    "deep": "The ensemble and a fine-tuned transformer. The most accurate, and takes minutes.",
    "style": "The ensemble with the content words masked. For writers who share a subject.",
    "svm": "Schwartz et al. 2013: character and word n-grams and flexible patterns.",
    "pos": "Pokou et al. 2016: part-of-speech patterns. For long texts; needs the tagger.",
    "scap": "Each author's most frequent character n-grams.",
    "naive-bayes": "Naive Bayes on character n-grams.",
    "delta": "Burrows's Delta, on the most frequent words. For long texts.",
}
"""Each name with a line for users. `naive-bayes` is the class `NaiveBayes` in `naive_bayes.py`, and so on."""

COMPARING_METHODS = (DEFAULT_METHOD, "style")
"""Those offered for search and verification, which fit a method dozens of times."""


def method_class(name: str) -> "type[Method[Any]]":
    if name not in METHODS:
        raise SettingError(f"There is no method named {name!r}. Choose from {', '.join(METHODS)}.")
    module = import_module(f"authorship.methods.{name.replace('-', '_')}")
    found: type[Method[Any]] = getattr(module, name.title().replace("-", ""))
    return found
