"""Authorship attribution for short texts.

>>> import authorship
>>> model = authorship.train(authorship.read("sample_data/tweets.csv"))
>>> model.attribute("🙂")[["answer", "reason"]].values.tolist()
[['', 'The text has no words, only emoji, signs or numbers.']]
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from authorship.public import show_with
from authorship.version import __version__ as __version__

if TYPE_CHECKING:
    from authorship.attribution.case import Case
    from authorship.attribution.estimator import AuthorClassifier
    from authorship.attribution.model import Model, load
    from authorship.attribution.training import train
    from authorship.charts.comparison_report import write_comparison_report
    from authorship.charts.figures import plot
    from authorship.charts.particulars import Particulars
    from authorship.charts.portrait import write_portrait
    from authorship.charts.report import write_report
    from authorship.corpus.cleaning import clean
    from authorship.corpus.corpus import Corpus
    from authorship.corpus.options import ReadOptions
    from authorship.corpus.reading import read, read_questioned
    from authorship.corpus.samples import sample
    from authorship.decision.threshold import Rule
    from authorship.errors import AuthorshipError
    from authorship.methods.deep import Deep
    from authorship.profiles.asking import find_phrase, portraits, signatures
    from authorship.verification.background import Background
    from authorship.verification.changes import changes
    from authorship.verification.comparison import compare
    from authorship.verification.index import AccountIndex
    from authorship.verification.pairs import pairs
    from authorship.verification.search import search
    from authorship.verification.verify import verify

__all__ = [
    "AccountIndex",
    "AuthorClassifier",
    "AuthorshipError",
    "Background",
    "Case",
    "Corpus",
    "Deep",
    "Model",
    "Particulars",
    "ReadOptions",
    "Rule",
    "changes",
    "clean",
    "compare",
    "find_phrase",
    "load",
    "pairs",
    "plot",
    "portraits",
    "read",
    "read_questioned",
    "sample",
    "search",
    "signatures",
    "train",
    "verify",
    "write_comparison_report",
    "write_portrait",
    "write_report",
]

# Imported on first use, so that `authorship --help` does not wait for pandas and numba.
_HOMES = {
    "AccountIndex": "verification.index",
    "AuthorClassifier": "attribution.estimator",
    "AuthorshipError": "errors",
    "Background": "verification.background",
    "Case": "attribution.case",
    "Corpus": "corpus.corpus",
    "Deep": "methods.deep",
    "Model": "attribution.model",
    "Particulars": "charts.particulars",
    "ReadOptions": "corpus.options",
    "Rule": "decision.threshold",
    "changes": "verification.changes",
    "clean": "corpus.cleaning",
    "compare": "verification.comparison",
    "find_phrase": "profiles.asking",
    "load": "attribution.model",
    "pairs": "verification.pairs",
    "plot": "charts.figures",
    "portraits": "profiles.asking",
    "read": "corpus.reading",
    "read_questioned": "corpus.reading",
    "sample": "corpus.samples",
    "search": "verification.search",
    "signatures": "profiles.asking",
    "train": "attribution.training",
    "verify": "verification.verify",
    "write_comparison_report": "charts.comparison_report",
    "write_portrait": "charts.portrait",
    "write_report": "charts.report",
}


@show_with
def _notebook_html(shown: object) -> str:
    from authorship.charts.notebook import html_of

    return str(html_of(shown))


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'authorship' has no attribute {name!r}")
    return getattr(import_module(f"authorship.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
