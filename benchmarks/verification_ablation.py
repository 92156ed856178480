"""What each part of `verify`, `search` and `pairs` is worth, with each corpus left out of the fit in turn.

    python -m benchmarks.verification_ablation DATA_FOLDER {terms,steps,checks,standing} [--rounds 12]

`terms` and `steps` leave out each term of the regressions or each step of the score, refit, and give the rise
in Cllr with its standard error over the trials. `checks` switches off each part that holds a ratio back, and
gives what it stops and what it costs. `standing` does so for the pairs that stand out.
"""

import argparse
from collections.abc import Iterator
from functools import partialmethod
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd

from authorship.arrays import Floats
from authorship.text.language import Languages
from authorship.text.preprocessing import Preprocessing
from authorship.verification import calibration, cohort, pairs, scores, term_weights, weighing
from authorship.verification.rivals import among_rivals
from authorship.verification.weighing import Weighing
from benchmarks.account_cases import PLANTED
from benchmarks.sets import print_table
from benchmarks.verification_fit import ABOUT, ROUNDS, figures, fit_both, tabulate, unseen
from benchmarks.verification_trials import ALONE, FOREIGN, TOGETHER, Trial, small_corpora, trials

Row = dict[str, object]

_STEPS = {
    "Inverse document frequency": (term_weights, "RARITY", 0.0),
    "Index of dispersion": (term_weights, "DISPERSION", 0.0),
    "Sublinear term frequency": (term_weights, "SATURATION", 1e4),
    "Regression on the cohort": (cohort, "RIDGE", 1e3),
    "S-norm's spreads": (scores, "PRIOR_IMPOSTORS", 1e9),
    "Shrinkage of those spreads": (scores, "PRIOR_IMPOSTORS", 0.0),
    "Compression of the score": (calibration, "LINEAR_RANGE", 1e4),
    "Leaving out a set's own side": (Trial, "residuals", partialmethod(Trial.residuals, own_sides=False)),
}
"""Each with the value that switches it off."""

_MONTHS_APART = 100
"""In days."""


def costs(ratio: pd.DataFrame, misfit: pd.DataFrame) -> dict[str, pd.Series]:
    """For each regression alone, the cost of each trial in bits."""
    found: dict[str, list[pd.Series]] = {"ratio": [], "misfit": []}
    for corpus in ratio["corpus"].unique():
        fitted = fit_both(*(table[table["corpus"] != corpus] for table in (ratio, misfit)))
        tested = {
            "ratio": ratio[ratio["kind"] != FOREIGN].assign(label=lambda own: own["same"]),
            "misfit": misfit.assign(label=misfit["kind"] == FOREIGN),
        }
        for name, table in tested.items():
            own, weights = table[table["corpus"] == corpus], pd.Series(fitted[name])
            logs = own.assign(intercept=1.0)[weights.index].to_numpy(float) @ weights.to_numpy()
            losses = own["weight"] * np.logaddexp(0, np.where(own["label"], -logs, logs)) / np.log(4)
            found[name].append(losses.groupby(own["trial"]).sum())
    return {name: pd.concat(parts) for name, parts in found.items()}


def rise(without: str, cost: pd.Series, whole: pd.Series) -> Row:
    return {"without": without, "Cllr": cost.mean(), "rise": (cost - whole).mean(), "±": (cost - whole).sem()}


def terms(folder: Path, rounds: int) -> Iterator[Row]:
    tables = dict(zip(("ratio", "misfit"), tabulate(list(trials(folder, rounds))), strict=True))
    whole = costs(**tables)
    for name, table in tables.items():
        for term in table.columns.drop(ABOUT):
            cost = costs(**tables | {name: table.drop(columns=term)})
            yield rise(f"{name}: {term}", cost[name], whole[name])


def steps(folder: Path, rounds: int) -> Iterator[Row]:
    def cost(tried: list[Trial]) -> pd.Series:
        return costs(*tabulate(tried))["ratio"]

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
        for trial in unseen(tried, *tabulate(tried))
        for check, where, *both in _with_and_without(trial)
        for is_on, logs in zip((True, False), both, strict=True)
    ]
    yield from _means(rows, ["check", "trials", "on"])


def standing(folder: Path, rounds: int) -> Iterator[Row]:
    """How often the planted pair stands out, or any pair of a corpus without one. No corpus is left out."""
    found = []
    for kind, sets in small_corpora(folder, 2 * rounds):
        everyone = cohort.Cohort.of(sets, Preprocessing(), Languages())
        logs = Weighing.of(everyone, everyone.members, everyone.members, typical=True).unbounded
        ranked = np.sort(logs[np.triu_indices(len(sets), 1)])[::-1]
        place = (ranked > logs[0, -1]).sum() if kind == PLANTED else 0
        for prior in (pairs.PRIOR_PAIRS, 0):
            with patch.object(pairs, "PRIOR_PAIRS", prior):
                stands = pairs.expected_by_chance(ranked)[place] <= pairs.RARE and ranked[place] > 0
            found.append({"corpus": kind, "shrinkage": prior > 0, "stands out": stands})
    yield from _means(found, ["corpus", "shrinkage"])


def _means(rows: list[Row], by: list[str]) -> Iterator[Row]:
    means = pd.DataFrame(rows).groupby(by, sort=False).mean().reset_index()
    return (dict(zip(means.columns, row, strict=True)) for row in means.to_numpy())


def _with_and_without(trial: Trial) -> Iterator[tuple[str, str, Floats, Floats]]:
    parts = trial.residuals()
    taken_to_fit = Weighing.of(*parts, typical=True)
    logs = taken_to_fit.log_ratios
    if trial.kind != FOREIGN:
        yield "Bounds", "a fitting cohort", logs, taken_to_fit.unbounded
    if trial.kind != FOREIGN and np.median(trial.questioned.passages) <= 2:
        with patch.object(scores, "LEAST_RELIABILITY", 1e-3):
            unfloored = Weighing.of(*parts, typical=True).log_ratios
        yield "The floor under the shapes' reliability", "one or two messages", logs, unfloored
    if trial.kind == TOGETHER:
        ratios = np.exp(logs)
        yield "Rivals", "many a side", np.log(among_rivals(ratios)), logs
        twice = among_rivals(np.vstack([ratios, ratios]))[: len(ratios)]
        yield "Rivals", "each known writer there twice", np.log(twice), logs
    if trial.kind in (ALONE, FOREIGN):
        yield "The doubt of the background", trial.kind, Weighing.of(*parts, typical=False).log_ratios, logs
    if trial.kind == ALONE and np.median(np.abs(trial.known.days - trial.questioned.days)) > _MONTHS_APART:
        sets = trial.known, trial.questioned, Preprocessing()
        with patch.object(weighing, "FADING", 0.0):
            sure = Weighing.without_background(*sets).log_ratios
        faded = Weighing.without_background(*sets).log_ratios
        yield "Fading with time", "no background, months apart", faded, sure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    runs = {run.__name__: run for run in (terms, steps, checks, standing)}
    parser.add_argument("folder", type=Path)
    parser.add_argument("part", choices=runs)
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    chosen = parser.parse_args()
    print_table(pd.DataFrame(runs[chosen.part](chosen.folder, chosen.rounds)), decimals=3)


if __name__ == "__main__":
    main()
