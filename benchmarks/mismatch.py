"""Fit the chance that time or the kind of text hides one writer, and give what that chance earns and costs.

    python -m benchmarks.mismatch DATA_FOLDER [--write]

The trials are those of `verification_fit`, and others in which each writer's two sets are of different kinds.
Each corpus is left out of the fit in turn. `--write` stores the fitted numbers in the package.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import minimize

import authorship
from authorship.arrays import Floats, sigmoid
from authorship.likelihood import mismatch
from authorship.likelihood.mismatch import Kinds
from authorship.likelihood.ratios import Ratios, bounded, mismatch_chance, towards_one
from authorship.text.preprocessing import Preprocessing
from authorship.verification.accounts import Accounts
from benchmarks.circles import CIRCLES, corpus_of, read_circle
from benchmarks.sets import print_table, store
from benchmarks.verification_trials import ALONE, DOCUMENTS, SEARCH, Trial, trials

ACROSS_KINDS = 0.15
"""The share of comparisons that are taken to be across kinds."""
TERMS = ["replies", "links", "length"]

_TWEETS = ("people", "people, dated", "tweets2009", "crowd")
_MARKS = {"replies": r"^@", "links": "://"}
_ROUNDS, _FEWEST, _MOST_WRITERS = 4, 10, 25
_PENALTY = 1e-5
_LONG_GAP = 100


def across_kinds(folder: Path) -> Iterator[tuple[str, Trial]]:
    random = np.random.default_rng(0)
    for circle in _TWEETS:
        messages = read_circle(folder, circle)
        for name, pattern in _MARKS.items():
            for turn in range(_ROUNDS):
                marked = messages["text"].str.contains(pattern) == bool(turn % 2)
                yield name, _trial(corpus_of(circle), messages, marked, random)
    texts = pd.read_parquet(folder / "two_kinds/texts.parquet")
    for turn in range(2 * _ROUNDS):
        yield "length", _trial("two_kinds", texts, (texts["kind"] == "prose") == bool(turn % 2), random, 3)


def _trial(
    corpus: str, messages: pd.DataFrame, known: pd.Series, random: np.random.Generator, fewest: int = _FEWEST
) -> Trial:
    """Each writer's `known` messages against their others. The other authors are the background."""
    counts = pd.crosstab(messages["author"], known).min(axis=1)
    able = random.permutation(counts.index[counts >= fewest])
    writers = able[: min(len(able) // 2, _MOST_WRITERS)]
    chosen, sizes = messages["author"].isin(writers), random.choice([10, 20, 40], 2)
    first, second = (
        Accounts.of(messages[chosen & side].groupby("author").head(size), by_name=True)
        for side, size in zip((known, ~known), sizes, strict=True)
    )
    sets = first.sets(range(len(first))), second.sets(range(len(second)))
    others = Accounts.of(authorship.Corpus.from_frame(messages.loc[~chosen, ["author", "text"]]))
    size = max(np.median(own.sizes) for own in sets)
    return Trial(corpus, ALONE, *sets, others.sets(range(min(len(others), 50)), size), others.sets([]))


def pairs_of(trial: Trial) -> Iterator[pd.DataFrame]:
    """With the background and without: each pair's log ratio before any mismatch, and its conditions."""
    known, questioned, same = trial.known, trial.questioned, np.eye(len(trial.known), dtype=bool)
    cohort, *sides = trial.residuals()
    found = Ratios.of(cohort, *sides, in_domain=trial.kind != ALONE)
    ways = {"a background": (bounded(found.unbounded, len(cohort)), found.doubts)}
    if trial.kind == ALONE:
        ways["none"] = Ratios.without_background(known, questioned, Preprocessing()).unbounded, 1.0 + 0 * same
    kinds = (
        Kinds.of_passages(known, Preprocessing()).take(np.arange(len(known))[:, None]),
        Kinds.of_passages(questioned, Preprocessing()),
    )
    columns = dict(mismatch.kind_terms(*kinds)) | {
        "same": same,
        "weight": np.where(same, 1 / same.sum(), 1 / (~same).sum()),
        "days": np.nan_to_num(np.abs(known.days[:, None] - questioned.days)),
    }
    for way, (logs, doubts) in ways.items():
        own = columns | {"log_ratio": logs, "doubt": doubts}
        table = pd.DataFrame({name: np.ravel(values) for name, values in own.items()})
        yield table.assign(corpus=trial.corpus, background=way).dropna()


def corrected(table: pd.DataFrame, numbers: Floats) -> Floats:
    """`numbers` are the weights of `TERMS`, the intercept, and the log of the half-life."""
    days, doubts = table["days"].to_numpy(), table["doubt"].to_numpy()
    in_kind = sigmoid(table[TERMS].to_numpy() @ numbers[:-2] + numbers[-2])
    chance = mismatch_chance(in_kind, days / (days + np.exp(numbers[-1])), doubts)
    return towards_one(table["log_ratio"].to_numpy(), chance)


def losses(logs: Floats, table: pd.DataFrame) -> Floats:
    return np.asarray(np.logaddexp2(0, np.where(table["same"], -logs, logs) / np.log(2)))


def fit(table: pd.DataFrame) -> Floats:
    """The numbers with the least Cllr."""
    across = table["kinds"] != "one"
    shares = table["weight"] / table["weight"].groupby(across).transform("sum")
    weights = (shares * np.where(across, ACROSS_KINDS, 1 - ACROSS_KINDS)).to_numpy()

    def cost(numbers: Floats) -> float:
        slopes = numbers[:-2]
        return float(weights @ losses(corrected(table, numbers), table) + _PENALTY * slopes @ slopes)

    return np.asarray(minimize(cost, np.array([4, 4, 1, -4, 7.0]), method="L-BFGS-B").x)


def figures(table: pd.DataFrame) -> pd.Series:
    found, same = {}, table["same"].to_numpy()
    for name, column in (("", "corrected"), (", uncorrected", "log_ratio")):
        logs = table[column].to_numpy()
        found[f"Cllr{name}"] = np.average(losses(logs, table), weights=table["weight"])
        for who, rows in (("one writer", same), ("two", ~same)):
            found[f"{who} at 1/10 or less{name}"] = (logs[rows] <= -np.log(10)).mean()
    return pd.Series(found)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--write", action="store_true")
    chosen = parser.parse_args()
    usual = trials(chosen.folder, _ROUNDS, circles=(*CIRCLES, *DOCUMENTS))
    tried = [("one", trial) for trial in usual if trial.kind in (ALONE, SEARCH)]
    tried += across_kinds(chosen.folder)
    table = pd.concat([own.assign(kinds=name) for name, trial in tried for own in pairs_of(trial)])
    table = table.reset_index(drop=True)
    for corpus, own in table.groupby("corpus"):
        table.loc[own.index, "corrected"] = corrected(own, fit(table[table["corpus"] != corpus]))
    if chosen.write:
        *weights, half_life = fit(table).round(2).tolist()
        named = dict(zip([*TERMS, "intercept"], weights, strict=True))
        store(kind_mismatch=named, half_life_in_days=round(np.exp(half_life)))
    late = (table["kinds"] == "one") & (table["days"] > _LONG_GAP)
    table.loc[late, "kinds"] = f"one, over {_LONG_GAP} days apart"
    print_table(table.groupby(["kinds", "background"]).apply(figures).reset_index(), decimals=3)


if __name__ == "__main__":
    main()
