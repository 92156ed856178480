"""The case report: one HTML file that runs and fetches nothing. The same inputs give the same bytes."""

import json
import os
import platform
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from authorship.attribution import evidence, wording
from authorship.attribution.case import Case
from authorship.attribution.outline import has_passages, is_joint
from authorship.charts import case_html, habit_evidence
from authorship.charts.particulars import Particulars, digests
from authorship.charts.style import GREY
from authorship.decision.metrics import accuracy
from authorship.decision.threshold import OperatingPoint, Rule
from authorship.methods.registry import METHODS
from authorship.storage.files import atomic
from authorship.version import __version__

_LONGEST_OPENING = 1_200
"""A longer question goes to the end, so that the answer stays on the first page."""
_MOST_HASHED_APART = 10


def case_report(
    case: Case, rule: Rule | None = None, *, rival: str | None = None, particulars: Particulars | None = None
) -> str:
    """The report on `model.case(texts)`, as HTML. `rival` is by default the runner-up."""
    model, texts = case.model, case.questioned.verbatim
    point = case.operating_point(rule)
    template = case_html.templates().get_template("report.html")
    return template.render(
        parts=case_html,
        grey=GREY,
        particulars=particulars or Particulars(),
        case=case,
        card=model.card,
        texts=texts,
        mended=[text.strip() for text in texts] != [text.strip() for text in case.questioned.texts],
        long=sum(len(text) + 80 for text in texts) > _LONGEST_OPENING,
        answer=case.answer(point.rule),
        point=point,
        accuracy=accuracy(model.out_of_fold_for(case.size)),
        found=_evidence(case, rule or model.rule, rival) if case.judged else None,
        settings=_settings(case, point),
        digests=digests(_compared_texts(case)),
    )


def write_report(
    case: Case,
    path: str | os.PathLike[str],
    rule: Rule | None = None,
    *,
    rival: str | None = None,
    particulars: Particulars | None = None,
    overwrite: bool = False,
) -> None:
    """Save the report on a case as one HTML file. It quotes the questioned texts and some known messages.

    Parameters
    ----------
    case
        What `model.case(texts)` gives.
    path
        The file to write.
    rule
        When a name is given. By default, the model's own.
    rival
        The author to weigh the words against. By default, the runner-up.
    particulars
        The case's name, reference, examiner, notes and exhibits.
    overwrite
        Replace the file if it exists.

    Examples
    --------
    >>> import tempfile, authorship
    >>> case = authorship.train(authorship.read("sample_data/tweets.csv"), "delta").case("Oh dear, the bus x")
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     authorship.write_report(case, f"{folder}/case.html")
    """
    with atomic(Path(path), overwrite=overwrite) as scratch:
        scratch.write_bytes(case_report(case, rule, rival=rival, particulars=particulars).encode())


def _evidence(case: Case, rule: Rule, rival: str | None) -> dict[str, Any]:
    return {
        "candidates": case.candidates(rule),
        "contrast": evidence.contrast(case, rival),
        "habits": habit_evidence.habits(case, evidence.habits(case)),
        "track_record": evidence.track_record(case, rule),
        "style_opinion": evidence.style_opinion(case),
        "by_message": case.by_message(rule) if is_joint(case) else None,
        "along_text": case.along_text(rule) if has_passages(case) else None,
    }


def _compared_texts(case: Case) -> dict[str, Sequence[str]]:
    """The questioned and the known texts, then some of the former and the closest suspects' apart."""
    model, texts = case.model, case.questioned.verbatim
    sets: dict[str, Sequence[str]] = {"Questioned": texts}
    if 1 < len(texts) <= _MOST_HASHED_APART:
        sets |= {f"Questioned, number {at}": [text] for at, text in enumerate(texts, 1)}
    sets["All known texts"] = model.texts
    closest = case.candidates()["author"].tolist()[: evidence.MOST_SUSPECTS_COMPARED] if case.judged else []
    for name in closest:
        rows = np.flatnonzero(model.writers == model.authors.index(name)).tolist()
        sets[f"Known: {name}"] = [model.texts[row] for row in rows]
    return sets


def _settings(case: Case, point: OperatingPoint) -> dict[str, str]:
    card, rule = case.model.card, point.rule
    target = {"Target precision": f"{rule.precision:.1%}"} if rule.threshold is None else {}
    encoder = f" Encoder: {name}." if (name := json.loads(card.settings).get("encoder")) else ""
    return target | {
        "Threshold": f"{point.threshold:.1%}, {point.binding}",
        "Strangers expected": f"{rule.strangers:.1%}",
        "Known messages": f"{card.messages:,} by {wording.population(card)}",
        "Method": f"{card.method}. {METHODS.get(card.method, '')}{encoder}".strip(),
        "Versions": f"Authorship Workbench {__version__} (model trained by {card.version}), "
        f"Python {platform.python_version()}, NumPy {np.__version__}",
    }
