"""What each part of `verify`, `search` and `pairs` is worth, with each corpus left out of the fit in turn.

    python -m benchmarks.verification_ablation DATA_FOLDER {terms,steps,checks} [--rounds 12]

`terms` and `steps` leave out each term of the regression or each step of the score, refit, and give the rise
in Cllr with its standard error over the trials. `checks` switches off each part that holds a ratio back, and
gives what it stops and what it costs.
"""

import argparse
from collections.abc import Iterator
from functools import partialmethod
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd

from authorship.arrays import Floats
from authorship.likelihood import cohort, cohort_score
from authorship.likelihood.ratios import Ratios, towards_one
from authorship.verification.rivals import among_rivals
from benchmarks.sets import print_table
from benchmarks.verification_fit import ABOUT, ROUNDS, figures, fit, tabulate, unseen
from benchmarks.verification_trials import ALONE, FOREIGN, TOGETHER, Trial, trials

Row = dict[str, object]

_STEPS = {
    "Inverse document frequency": (cohort, "RARITY", 0.0),
    "Index of dispersion": (cohort, "DISPERSION", 0.0),
    "Sublinear term frequency": (cohort, "SATURATION", 1e4),
    "Regression on the cohort": (cohort, "RIDGE", 1e3),
    "The spreads of the standardisation": (cohort_score, "PRIOR_IMPOSTORS", 1e9),
    "Shrinkage of those spreads": (cohort_score, "PRIOR_IMPOSTORS", 0.0),
    "Compression of the score": (cohort_score, "LINEAR_RANGE", 1e4),
    "Leaving out a set's own side": (Trial, "residuals", partialmethod(Trial.residuals, own_sides=False)),
}
"""Each with the value that switches it off."""


def costs(table: pd.DataFrame) -> pd.Series:
    """For the regression alone, the cost of each trial in bits."""
    found: list[pd.Series] = []
    for corpus, own in table.groupby("corpus"):
        weights = pd.Series(fit(table[table["corpus"] != corpus]))
        logs = own.assign(intercept=1.0)[weights.index].to_numpy(float) @ weights.to_numpy()
        losses = own["weight"] * np.logaddexp(0, np.where(own["same"], -logs, logs)) / np.log(4)
        found.append(losses.groupby(own["trial"]).sum())
    return pd.Series(pd.concat(found))


def rise(without: str, cost: pd.Series, whole: pd.Series) -> Row:
    return {"without": without, "Cllr": cost.mean(), "rise": (cost - whole).mean(), "±": (cost - whole).sem()}


def terms(folder: Path, rounds: int) -> Iterator[Row]:
    table = tabulate(list(trials(folder, rounds)))
    whole = costs(table)
    for term in table.columns.drop(ABOUT):
        yield rise(term, costs(table.drop(columns=term)), whole)


def steps(folder: Path, rounds: int) -> Iterator[Row]:
    def cost(tried: list[Trial]) -> pd.Series:
        return costs(tabulate(tried))

    tried = list(trials(folder, rounds))
    whole = cost(tried)
    for name, setting in _STEPS.items():
        with patch.object(*setting):
            yield rise(name, cost(tried), whole)
    yield rise("Cutting the cohort to size", cost(list(trials(folder, rounds, matched=False))), whole)


def checks(folder: Path, rounds: int) -> Iterator[Row]:
    tried = list(trials(folder, rounds))
    rows: list[Row] = [
        {"check": check, "trials": where, "on": is_on} | figures(logs)
        for trial in unseen(tried, tabulate(tried))
        for check, where, *both in _with_and_without(trial)
        for is_on, logs in zip((True, False), both, strict=True)
    ]
    yield from _means(rows, ["check", "trials", "on"])


def _means(rows: list[Row], by: list[str]) -> Iterator[Row]:
    means = pd.DataFrame(rows).groupby(by, sort=False).mean().reset_index()
    return (dict(zip(means.columns, row, strict=True)) for row in means.to_numpy())


def _with_and_without(trial: Trial) -> Iterator[tuple[str, str, Floats, Floats]]:
    parts = trial.residuals()
    taken_to_fit = Ratios.of(*parts, in_domain=True)
    logs = taken_to_fit.log_ratios
    if trial.kind != FOREIGN:
        yield "Bounds", "a fitting cohort", logs, towards_one(taken_to_fit.unbounded, taken_to_fit.mismatches)
    if trial.kind != FOREIGN and np.median(trial.questioned.passages) <= 2:
        with patch.object(cohort_score, "LEAST_RELIABILITY", 1e-3):
            unfloored = Ratios.of(*parts, in_domain=True).log_ratios
        yield "The floor under the shapes' reliability", "one or two messages", logs, unfloored
    if trial.kind == TOGETHER:
        ratios = np.exp(logs)
        yield "Rivals", "many a side", np.log(among_rivals(ratios)), logs
        twice = among_rivals(np.vstack([ratios, ratios]))[: len(ratios)]
        yield "Rivals", "each known writer there twice", np.log(twice), logs
    if trial.kind in (ALONE, FOREIGN):
        yield "The doubt of the background", trial.kind, Ratios.of(*parts, in_domain=False).log_ratios, logs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    runs = {run.__name__: run for run in (terms, steps, checks)}
    parser.add_argument("folder", type=Path)
    parser.add_argument("part", choices=runs)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    chosen = parser.parse_args()
    print_table(pd.DataFrame(runs[chosen.part](chosen.folder, chosen.rounds)), decimals=3)


if __name__ == "__main__":
    main()
