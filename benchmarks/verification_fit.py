"""Fit the calibration of `verify`, `search` and `pairs`, and give its figures with each corpus left out.

    python -m benchmarks.verification_fit DATA_FOLDER [--write] [--rounds 12]

`--write` stores the fitted numbers in the package. `verification_ablation` shows what each part is worth.
"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd

from authorship.arrays import Floats
from authorship.decision.regression import fit_logistic
from authorship.likelihood import cohort_score
from authorship.likelihood.cohort_score import Scores
from authorship.likelihood.fitted import Terms, fitted
from authorship.likelihood.ratios import Ratios
from authorship.text.preprocessing import Preprocessing
from authorship.verification.problems import cllr
from authorship.verification.rivals import among_rivals
from benchmarks.sets import print_table, store
from benchmarks.verification_trials import ALONE, FOREIGN, TOGETHER, Trial, trials

_PENALTY = 0.01
_PRIOR_ODDS = 0.1
"""Most pairs that are looked at have two writers, so the fit attends to the high ratios."""

ROUNDS = 12
ABOUT = ["trial", "corpus", "kind", "same", "weight"]
"""The columns that are no terms."""


def tabulate(tried: list[Trial], terms_of: Callable[..., Terms] = cohort_score.terms) -> pd.DataFrame:
    """The terms of the cohort's score, a row a pair, where the cohort fits. Each trial weighs the same."""
    tables = []
    for number, trial in enumerate(tried):
        if trial.kind != FOREIGN:
            parts, same = trial.residuals(), np.eye(len(trial.known), dtype=bool)
            about = {"trial": number, "corpus": trial.corpus, "kind": trial.kind, "same": same.ravel()}
            about["weight"] = np.where(same, 1 / same.sum(), 1 / (~same).sum()).ravel()
            terms = terms_of(*parts, Scores.of(*parts))
            tables.append(
                pd.DataFrame(about | {name: np.broadcast_to(x, same.shape).ravel() for name, x in terms})
            )
    return pd.concat(tables, ignore_index=True)


def fit(table: pd.DataFrame) -> dict[str, float]:
    """Prior-weighted logistic regression. The result is a log ratio whatever the prior."""
    terms, weights, labels = table.drop(columns=ABOUT), table["weight"], table["same"]
    balanced = weights / weights.groupby(labels).transform("sum") * weights.sum() / 2
    balanced *= np.where(labels, _PRIOR_ODDS, 1)
    found = fit_logistic(
        terms.to_numpy(float), labels.to_numpy(), penalty=_PENALTY, sample_weights=balanced.to_numpy()
    )
    found[-1] -= np.log(_PRIOR_ODDS)
    return dict(zip([*terms, "intercept"], found.round(4).tolist(), strict=True))


def figures(logs: Floats) -> dict[str, float]:
    """Of a trial's log ratios. A reason counts as a ratio of 1."""
    logs, same = np.nan_to_num(logs), np.eye(len(logs), dtype=bool)
    linked = logs >= np.log(10)
    return {
        "Cllr": cllr(logs / np.log(10), same),
        "one writer at 10 or more": linked[same].mean(),
        "two writers at 10 or more": linked[~same].mean(),
    }


def unseen(tried: list[Trial], table: pd.DataFrame) -> Iterator[Trial]:
    """Each trial. Until the next, the cohort's score has weights that did not see its corpus."""
    for corpus in table["corpus"].unique():
        numbers = replace(fitted(), cohort_score=fit(table[table["corpus"] != corpus]))
        with patch.object(cohort_score, "fitted", return_value=numbers):
            yield from (trial for trial in tried if trial.corpus == corpus)


def results(trial: Trial) -> Iterator[dict[str, object]]:
    ways = {
        trial.kind: Ratios.of(*trial.residuals(), in_domain=trial.kind not in (ALONE, FOREIGN)).log_ratios
    }
    if trial.kind == TOGETHER:
        ways[TOGETHER] = np.log(among_rivals(np.exp(ways[TOGETHER])))
    if trial.kind in (ALONE, FOREIGN):
        sets = trial.known, trial.questioned
        ways["no background"] = Ratios.without_background(*sets, Preprocessing()).log_ratios
    for way, logs in ways.items():
        yield {"corpus": trial.corpus, "way": way, **figures(logs)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--rounds", type=int, default=ROUNDS, help="of five trials for each corpus")
    chosen = parser.parse_args()
    tried = list(trials(chosen.folder, chosen.rounds))
    terms = tabulate(tried)
    if chosen.write:
        store(cohort_score=fit(terms))
    table = pd.DataFrame(row for trial in unseen(tried, terms) for row in results(trial))
    means = table.pivot_table("Cllr", "corpus", "way", sort=False)
    means.loc["Mean"] = means.mean()
    for share in table.filter(like="at 10").columns:
        means.loc[share] = table.groupby("way")[share].mean()
    print_table(means.reset_index(), decimals=3)


if __name__ == "__main__":
    main()
