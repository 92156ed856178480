"""Bringing the contents of an older model file up to the current format, before any class sees them.

The numbers here are those of the formats, and do not follow the rules of later releases.
"""

from functools import partial
from typing import Any

import numpy as np

from authorship.storage.codecs import ARRAY, Arrays

Tree = dict[str, Any]

_FEWEST_AUTHORS = 8
"""With fewer, formats 1 and 2 tried too few strangers, or none."""
_NO_STRANGERS = 6


def card_from(version: int, card: Tree) -> Tree:
    if version < 2:
        card = card | {"reference_authors": 0, "notes": []}
    if version < 3:
        card = card | {"second_accounts": [], "reference_sources": [], "peers": 0}
    return card


def body_from_2(body: Tree, arrays: Arrays) -> Tree:
    """The scores and chances stay. It has no cohorts, so no answer rests on the reference-free ratio."""

    def record(old: Tree, name: str) -> Tree:
        none = np.zeros(len(ARRAY.load(old["messages"], arrays)), bool)
        return old | {"findings": old["findings"] | {"reference_free": _stored(arrays, name, none)}}

    alone = ARRAY.load(body["population"]["alone"], arrays)
    alone = _stored(arrays, "too_few", alone | (len(alone) < _FEWEST_AUTHORS))
    levels = [_level_from_2(level, arrays) for level in body["calibration"]["levels"]]
    return body | {
        "population": body["population"] | {"alone": alone, "cohorts": None},
        "calibration": body["calibration"] | {"levels": levels},
        "record": record(body["record"], "record"),
        "records": [record(one, f"records.{number}") for number, one in enumerate(body["records"])],
    }


def _level_from_2(level: Tree, arrays: Arrays) -> Tree:
    """The fourth measure of misfit gets no weight, and no say in the check for a poor match."""

    def widened(name: str, node: Tree, place: int, value: float) -> Any:
        return _stored(arrays, f"{name}.{level['size']}", np.insert(ARRAY.load(node, arrays), place, value))

    level = level | {"growth": 0.0}
    if weights := level["stranger_weights"]:
        level["stranger_weights"] = widened("weights", weights, -1, 0.0)
    if test := level["typicality"]:
        medians, spreads = (
            widened("medians", test["medians"], 3, 0.0),
            widened("spreads", test["spreads"], 3, np.inf),
        )
        level["typicality"] = test | {"medians": medians, "spreads": spreads}
    return level


def _stored(arrays: Arrays, name: str, array: np.ndarray) -> Any:
    return ARRAY.dump(array, arrays, f"migrated.{name}")


def body_from_1(body: Tree, card: Tree, arrays: Arrays) -> Tree:
    """The scores and chances stay. It gains the checks that need no folds, and lacks the one that does."""
    stored = partial(_stored, arrays)
    old = {name: ARRAY.load(node, arrays) for name, node in body["record"].items()}
    count, alone = len(old["messages"]), np.zeros(len(card["authors"]), bool)
    shortest, longest = np.expm1(body["calibration"]["levels"][0]["log_lengths"])
    most_passages = max(1, round(np.quantile(old["lengths"], 0.99) / 1000))
    untested = np.full(count, _NO_STRANGERS if len(alone) < _FEWEST_AUTHORS else 0)
    findings = {
        "candidates": old["candidates"][:, None],
        "among_suspects": old["among_known"][:, None],
        "listed": old["listed"],
        "sizes": np.ones(count, np.int64),
        "lengths": old["lengths"],
        "typicality": np.ones(count),
        "divided": np.zeros(count, bool),
        "untested": untested.astype(np.int8),
    }
    record = body["record"] | {"findings": {name: stored(name, array) for name, array in findings.items()}}
    levels = [level | {"typicality": None} for level in body["calibration"]["levels"]]
    for level in levels:
        if level["stranger_weights"]:  # The three measures of misfit come before the intercept.
            weights = np.insert(ARRAY.load(level["stranger_weights"], arrays), -1, np.zeros(3))
            level["stranger_weights"] = stored(f"stranger_weights.{level['size']}", weights)
    return body | {
        "population": {"suspects": len(card["authors"]), "pools": 0, "alone": stored("alone", alone)},
        "screen": {
            "languages": body["languages"],
            "shortest": float(shortest),
            "passage_length": int(np.clip(longest, 40, 1000)),
            "most_passages": most_passages,
        },
        "scorer": _ensemble_from_1(body["scorer"]) if card["method"] == "ensemble" else body["scorer"],
        "days": None,
        "profile": None,
        "habitual": None,
        # Its opinion on style saw the corpus's commonest words, topics among them.
        "calibration": body["calibration"] | {"style_weights": None, "levels": levels},
        "record": record,
        "records": [record],
    }


def _ensemble_from_1(scorer: Tree) -> Tree:
    members = [scorer["svm"] | {"kind": "SVM"}]
    members += [one | {"kind": "language model"} for one in scorer["language_models"]]
    members += [one | {"kind": "naive Bayes", "norms": one["tolls"]} for one in scorer["usages"]]
    return scorer | {"members": members}
