"""Bringing the contents of an older model file up to the current format, before any class sees them."""

from typing import Any

import numpy as np
import pandas as pd

from authorship.decision.findings import Abstention
from authorship.decision.population import FEWEST_AUTHORS, comparable, nearly_alone
from authorship.storage.codecs import ARRAY, Arrays

Tree = dict[str, Any]


def card_from_1(card: Tree) -> Tree:
    return card | {"reference_authors": 0, "notes": []}


def body_from_1(body: Tree, card: Tree, arrays: Arrays) -> Tree:
    """The scores and chances stay. It gains the checks that need no folds, and lacks the one that does."""

    def stored(name: str, array: np.ndarray) -> Any:
        return ARRAY.dump(array, arrays, f"migrated.{name}")

    old = {name: ARRAY.load(node, arrays) for name, node in body["record"].items()}
    writers, count = ARRAY.load(body["writers"], arrays), len(old["messages"])
    alone = nearly_alone(
        comparable(pd.Series(body["texts"], dtype="str"), writers, np.full(len(writers), -1))
    )
    shortest, longest = np.expm1(body["calibration"]["levels"][0]["log_lengths"])
    most_passages = max(1, round(np.quantile(old["lengths"], 0.99) / 1000))
    few = len(card["authors"]) < FEWEST_AUTHORS
    untested = np.where(few, Abstention.FEW_AUTHORS, alone[old["candidates"]] * Abstention.RARE_SOURCE)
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
