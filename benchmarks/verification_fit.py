"""Fit the calibration of `verify`, `search` and `pairs`, and give its figures with each corpus left out.

    python -m benchmarks.verification_fit DATA_FOLDER [--write] [--ablate [terms]] [--rounds 8]

`--write` stores the fitted numbers in the package. `--ablate` leaves out each term of the regression and each
step of the score in turn, refits, and gives the rise in Cllr with its standard error over the trials.
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd

from authorship.arrays import Floats
from authorship.decision.regression import fit_logistic
from authorship.text.preprocessing import Preprocessing
from authorship.verification import calibration, cohort, scores, term_weights
from authorship.verification.calibration import misfit_terms, ratio_terms
from authorship.verification.scores import Scores
from authorship.verification.weighing import Weighing
from benchmarks.sets import print_table
from benchmarks.verification_trials import ALONE, FOREIGN, Trial, trials

_PENALTY = 0.01
_PRIOR_ODDS = 0.1
"""Most pairs that are looked at have two writers, so the fit attends to the high ratios."""

_ABOUT = ["trial", "corpus", "kind", "same", "weight"]
_STEPS = {
    "Inverse document frequency": (term_weights, "RARITY", 0.0),
    "Index of dispersion": (term_weights, "DISPERSION", 0.0),
    "Sublinear term frequency": (term_weights, "SATURATION", 1e4),
    "Regression on the cohort": (cohort, "RIDGE", 1e3),
    "S-norm's spreads": (scores, "PRIOR_IMPOSTORS", 1e9),
    "Shrinkage of those spreads": (scores, "PRIOR_IMPOSTORS", 0.0),
    "Compression of the score": (calibration, "LINEAR_RANGE", 1e4),
}
"""Each with the value that switches it off."""


def tabulate(tried: list[Trial]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The terms of the ratio and those of the misfit, a row a pair. Each trial weighs the same."""
    tables: tuple[list[pd.DataFrame], list[pd.DataFrame]] = [], []
    for number, trial in enumerate(tried):
        parts, same = trial.residuals(), np.eye(len(trial.known), dtype=bool)
        about = {"trial": number, "corpus": trial.corpus, "kind": trial.kind, "same": same.ravel()}
        about["weight"] = np.where(same, 1 / same.sum(), 1 / (~same).sum()).ravel()
        terms = [ratio_terms(*parts, Scores.of(*parts)), misfit_terms(*parts)]
        for own, columns in zip(tables, terms if trial.kind in (ALONE, FOREIGN) else terms[:1], strict=False):
            own.append(
                pd.DataFrame(about | {name: np.broadcast_to(x, same.shape).ravel() for name, x in columns})
            )
    return pd.concat(tables[0], ignore_index=True), pd.concat(tables[1], ignore_index=True)


def fit(table: pd.DataFrame, labels: pd.Series, prior_odds: float = 1.0) -> dict[str, float]:
    """Prior-weighted logistic regression. The result is a log ratio whatever the prior."""
    terms, weights = table.drop(columns=_ABOUT), table["weight"]
    balanced = weights / weights.groupby(labels).transform("sum") * weights.sum() / 2
    balanced *= np.where(labels, prior_odds, 1)
    found = fit_logistic(
        terms.to_numpy(float), labels.to_numpy(), penalty=_PENALTY, sample_weights=balanced.to_numpy()
    )
    found[-1] -= np.log(prior_odds)
    return dict(zip([*terms, "intercept"], found.round(4).tolist(), strict=True))


def fit_both(ratio: pd.DataFrame, misfit: pd.DataFrame) -> dict[str, dict[str, float]]:
    ratio = ratio[ratio["kind"] != FOREIGN]
    return {"ratio": fit(ratio, ratio["same"], _PRIOR_ODDS), "misfit": fit(misfit, misfit["kind"] == FOREIGN)}


def cllr(logs: Floats, same: np.ndarray) -> float:
    return float((np.logaddexp(0, -logs[same]).mean() + np.logaddexp(0, logs[~same]).mean()) / np.log(4))


def left_out(tried: list[Trial], ratio: pd.DataFrame, misfit: pd.DataFrame) -> Iterator[dict[str, object]]:
    """Each trial, weighed as the product does, by a fit that did not see its corpus."""
    for corpus in ratio["corpus"].unique():
        rest = (table[table["corpus"] != corpus] for table in (ratio, misfit))
        with patch.object(calibration, "fitted", return_value=fit_both(*rest)):
            for trial in (one for one in tried if one.corpus == corpus):
                parts = trial.residuals()
                ways = {trial.kind: Weighing.of(*parts, typical=trial.kind not in (ALONE, FOREIGN))}
                if trial.kind in (ALONE, FOREIGN):
                    ways[f"{trial.kind}, taken to fit"] = Weighing.of(*parts, typical=True)
                    ways["no background"] = Weighing.without_background(
                        trial.known, trial.questioned, Preprocessing()
                    )
                for way, found in ways.items():
                    logs, same = np.nan_to_num(found.log_ratios), np.eye(len(trial.known), dtype=bool)
                    linked = (logs[~same] >= np.log(10)).mean()
                    yield {"corpus": corpus, "way": way, "Cllr": cllr(logs, same), "linked": linked}


def costs(ratio: pd.DataFrame) -> pd.Series:
    """The Cllr of each trial with a fitting cohort, from the regression alone, its corpus left out."""
    table, found = ratio[ratio["kind"] != FOREIGN], {}
    for corpus in table["corpus"].unique():
        rest = table[table["corpus"] != corpus]
        weights = pd.Series(fit(rest, rest["same"], _PRIOR_ODDS))
        for number, own in table[table["corpus"] == corpus].groupby("trial"):
            logs = own.assign(intercept=1.0)[weights.index].to_numpy(float) @ weights.to_numpy()
            found[number] = cllr(logs, own["same"].to_numpy())
    return pd.Series(found)


def ablation(tried: list[Trial], ratio: pd.DataFrame, steps: bool) -> Iterator[dict[str, object]]:
    whole = costs(ratio)

    def row(name: str, table: pd.DataFrame) -> dict[str, object]:
        rise = costs(table) - whole
        return {"without": name, "Cllr": whole.mean() + rise.mean(), "rise": rise.mean(), "±": rise.sem()}

    yield row("Nothing", ratio)
    for name in ratio.columns.drop([*_ABOUT, "score"]):
        yield row(f"The term “{name}”", ratio.drop(columns=name))
    for name, setting in _STEPS.items() if steps else ():
        with patch.object(*setting):
            yield row(name, tabulate(tried)[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--ablate", choices=("terms", "all"), nargs="?", const="all")
    parser.add_argument("--rounds", type=int, default=8, help="of five trials for each corpus")
    chosen = parser.parse_args()
    tried = list(trials(chosen.folder, chosen.rounds))
    ratio, misfit = tabulate(tried)
    if chosen.write:
        numbers = json.dumps(fit_both(ratio, misfit), indent=2, ensure_ascii=False)
        calibration.FITTED.write_text(numbers + "\n", encoding="utf-8")
    if chosen.ablate:
        print_table(pd.DataFrame(ablation(tried, ratio, chosen.ablate == "all")), decimals=3)
        return
    table = pd.DataFrame(left_out(tried, ratio, misfit))
    means = table.pivot_table("Cllr", "corpus", "way", sort=False)
    means.loc["Mean"] = means.mean()
    means.loc["Two writers at 10 or more"] = table.groupby("way")["linked"].mean()
    print_table(means.reset_index(), decimals=3)


if __name__ == "__main__":
    main()
