"""The problems of PAN's verification task, each weighed as `verify` would, and the task's measures."""

import os

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Floats
from authorship.corpus.options import ReadOptions
from authorship.corpus.problems import Problem, read_problems
from authorship.likelihood.ratios import LEAST_SUPPORT
from authorship.methods.registry import DEFAULT_METHOD
from authorship.parallel import on_threads
from authorship.progress import Progress, silent
from authorship.verification.accounts import Accounts, Messages
from authorship.verification.background import Background
from authorship.verification.masking import MethodChoice
from authorship.verification.verify import KNOWN, QUESTIONED, Verification


def verify_problems(
    path: str | os.PathLike[str],
    background: Messages | None = None,
    *,
    method: MethodChoice = DEFAULT_METHOD,
    options: ReadOptions = ReadOptions(),  # noqa: B008
    progress: Progress = silent,
) -> pd.DataFrame:
    """`problem, log10_ratio, reason, evidence, note, answer`, and `truth` if the folder has a `truth.txt`.

    The background is by default the other problems' documents, each taken for a person. Their truth is never
    read for it. `answer` is Y for one writer, N for two, and empty where the ratio supports neither.
    """
    problems = read_problems(path, options)
    learnt = Background.of(_documents(problems) if background is None else background, progress)

    def weighed(number: int) -> pd.DataFrame:
        progress(number / len(problems), "Weighing the problems")
        sides = (
            Accounts.of(problems[number].known, KNOWN),
            Accounts.of(problems[number].questioned, QUESTIONED),
        )
        own = np.concatenate([learnt.holders(side)["holder"] for side in sides])
        others = learnt.setting_aside(own)
        return Verification.of(others, None, *sides, method, of_one_kind=background is None).table

    table = pd.concat(on_threads(weighed, range(len(problems))), ignore_index=True)
    logs = table["log10_ratio"] * np.log(10)
    table = table.drop(columns=[KNOWN, QUESTIONED])
    table.insert(0, "problem", [problem.name for problem in problems])
    table["answer"] = np.select([logs >= LEAST_SUPPORT, logs <= -LEAST_SUPPORT], ["Y", "N"], "")
    if any(problem.same is not None for problem in problems):
        table["truth"] = [{True: "Y", False: "N", None: ""}[problem.same] for problem in problems]
    return table


def measures(table: pd.DataFrame) -> dict[str, float]:
    """AUC, c@1 (Peñas and Rodrigo 2011) and Cllr of the problems with a `truth`.

    A reason counts as a ratio of 1. AUC and Cllr are NaN unless there are problems of both kinds.

    >>> found = {"log10_ratio": [1, 0.1, -1, 1], "answer": ["Y", "", "N", "Y"], "truth": ["Y", "Y", "N", "N"]}
    >>> {name: round(value, 2) for name, value in measures(pd.DataFrame(found)).items()}
    {'AUC': 0.62, 'c@1': 0.62, 'Cllr': 1.14}
    """
    table = table[table["truth"] != ""]
    ratios, same = table["log10_ratio"].fillna(0).to_numpy(), (table["truth"] == "Y").to_numpy()
    c_at_1 = float((table["answer"] == table["truth"]).mean() * (1 + (table["answer"] == "").mean()))
    if same.all() or not same.any():
        return {"AUC": np.nan, "c@1": c_at_1, "Cllr": np.nan}
    auc = float(np.sign(ratios[same, None] - ratios[~same]).mean() + 1) / 2
    return {"AUC": auc, "c@1": c_at_1, "Cllr": cllr(ratios, same)}


def cllr(log10_ratios: Floats, same: Bools) -> float:
    """The cost of the ratios in bits: 0 is perfect, and 1 is what always answering "no evidence" costs."""
    costs = np.log2(1 + 10 ** np.where(same, -log10_ratios, log10_ratios))
    return float(costs[same].mean() + costs[~same].mean()) / 2


def _documents(problems: list[Problem]) -> pd.DataFrame:
    """Each once, since a collection uses a document in several problems."""
    texts = sorted({text for problem in problems for text in problem.known + problem.questioned})
    return pd.DataFrame({"author": [f"document {number}" for number in range(len(texts))], "text": texts})
