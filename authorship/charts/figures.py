"""The app's main charts as Plotly figures, by name."""

from collections.abc import Callable
from typing import Any

import pandas as pd
import plotly.graph_objects as go

from authorship.attribution.case import Case
from authorship.attribution.model import Model
from authorship.charts import corpus_size
from authorship.charts.accuracy_bars import accuracy_bars
from authorship.charts.along_text import along_text
from authorship.charts.hours_of_day import hours_of_day
from authorship.charts.joint_answer import joint_answer
from authorship.charts.operating_curve import operating_curve
from authorship.charts.pair_scores import pair_scores
from authorship.charts.signature_curves import signature_curves
from authorship.corpus import summary
from authorship.corpus.cleaning import clean
from authorship.corpus.corpus import Corpus
from authorship.decision import metrics
from authorship.decision.threshold import curve
from authorship.errors import CorpusError, SettingError
from authorship.profiles.asking import profiles_of
from authorship.verification.comparison import Comparison


def plot(shown: object, kind: str | None = None) -> go.Figure:
    """One of the app's charts, to show in a notebook, restyle or save.

    Parameters
    ----------
    shown
        A corpus or a frame of messages, a model, a case or a comparison.
    kind
        By default, the first that the object has. A corpus: "authors", "time", "signatures". A model:
        "threshold", "authors", "length", "rank". A case: "messages", "passages". A comparison:
        "pairs", "hours".

    Examples
    --------
    >>> import authorship
    >>> authorship.plot(authorship.read("sample_data/tweets.csv"), "authors").data[0].type
    'bar'
    """
    shown = Corpus.from_frame(shown) if isinstance(shown, pd.DataFrame) else shown
    kinds = next((kinds for held, kinds in FIGURES.items() if isinstance(shown, held)), None)
    if kinds is None:
        choices = ", ".join(held.__name__ for held in FIGURES)
        raise SettingError(f"There is no chart of a {type(shown).__name__}. Give one of: {choices}.")
    if kind is not None and kind not in kinds:
        raise SettingError(f"A {type(shown).__name__} has no chart {kind!r}. Choose from {', '.join(kinds)}.")
    return kinds[kind or next(iter(kinds))](shown)


def _over_time(corpus: Corpus) -> go.Figure:
    table = summary.texts_over_time(clean(corpus).messages)
    if table.empty:
        raise CorpusError("These messages have no times. If the file has them, name the time column.")
    return corpus_size.texts_over_time(table)


def _threshold(model: Model) -> go.Figure:
    return operating_curve(curve(model.predictions(), model.rule.strangers), model.operating_point())


def _judged(case: Case) -> Case:
    if not case.judged:
        raise SettingError(f"There is nothing to draw. {case.answer().reason}")
    return case


def _among_pairs(pair: Comparison) -> go.Figure:
    if pair.pairs.empty:
        raise SettingError(f"There are no pairs to draw. {pair.reason or pair.basis}")
    return pair_scores(pair.pairs, pair.log10_ratio)


FIGURES: dict[type, dict[str, Callable[[Any], go.Figure]]] = {
    Corpus: {
        "authors": lambda corpus: corpus_size.texts_per_author(
            summary.texts_per_author(clean(corpus).messages)
        ),
        "time": _over_time,
        "signatures": lambda corpus: signature_curves(
            profiles_of(corpus).authors_by_signatures(), "signatures"
        ),
    },
    Model: {
        "threshold": _threshold,
        "authors": lambda model: accuracy_bars(metrics.by_author(model.out_of_fold, model.authors), "author"),
        "length": lambda model: accuracy_bars(
            metrics.by_length(model.out_of_fold), "characters", "Characters"
        ),
        "rank": lambda model: accuracy_bars(
            metrics.by_rank(model.out_of_fold, len(model.authors)), "first", "Names on the shortlist"
        ),
    },
    Case: {
        "messages": lambda case: joint_answer(_judged(case).by_message(), case.answer()),
        "passages": lambda case: along_text(_judged(case).along_text()),
    },
    Comparison: {"pairs": _among_pairs, "hours": lambda pair: hours_of_day(pair.hours)},
}
