"""Fit the reference-free likelihood ratio across corpora, and give its figures with each corpus left out.

    python -m benchmarks.reference_free DATA_FOLDER [--write] [--style] [--ablate]

`--write` stores the fitted numbers in the package. `--style` masks the content words of the corpus left out,
as the method `style` does. Shares are in percent.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from authorship.arrays import Bools, Floats
from authorship.decision.reference_free import ratio
from authorship.decision.reference_free.ngram_sets import VIEWS
from authorship.features.function_words import function_words
from authorship.text.distortion import Distortion
from benchmarks.circles import CIRCLES, corpus_of, read_circle
from benchmarks.lineups import SUSPECTS, Trials, trials
from benchmarks.sets import print_table

Row = dict[str, object]

LINEUPS_A_CORPUS = 360
OTHERS_KEPT = 0.1
"""Of the pairs of two writers, which far outnumber the others, for the fit."""
PARTNERS_WEIGHT = 2 / 3
"""So that where a tenth of strangers may be named, 15% of a suspect's own partners may."""
USUAL_KNOWN = (30, 120)


def all_trials(folder: Path, *, style: bool = False) -> Trials:
    parts, circles = [], Counter(map(corpus_of, CIRCLES))
    for name in CIRCLES:
        circle = read_circle(folder, name)
        texts = circle["text"].tolist()
        if style:
            texts = Distortion(function_words(texts)).apply(texts)
        one = trials(circle, texts, LINEUPS_A_CORPUS // circles[corpus_of(name)], np.random.default_rng(0))
        parts.append(Trials(one.table.assign(corpus=corpus_of(name)), one.statistics))
    table = pd.concat([part.table for part in parts], ignore_index=True)
    return Trials(table, np.vstack([part.statistics for part in parts]))


def design(found: Trials, rows: Bools) -> Floats:
    conditions = (found.table.loc[rows, name].to_numpy() for name in ("known", "questioned", "gap"))
    return ratio.design(found.statistics[rows], *conditions)


def fit(found: Trials, rows: Bools) -> Floats:
    """Each corpus weighs the same, and so do one writer and two at each pair of sizes."""
    rare = (found.table["same"] | found.table["partner"]).to_numpy()
    rows = rows & (rare | (np.random.default_rng(0).random(len(rows)) < OTHERS_KEPT))
    table, columns = found.table[rows], design(found, rows)[:, :-1]
    cell = [table["corpus"], table["known"], table["questioned"]]
    same = table["same"].astype(float)
    weights = same.groupby(cell).transform("sum") / same.groupby([*cell, same]).transform("size")
    weights /= weights.groupby(table["corpus"]).transform("sum")
    centre, spread = columns.mean(axis=0), columns.std(axis=0) + 1e-9
    model = LogisticRegression(C=0.03, solver="newton-cholesky", tol=1e-3)
    model.fit((columns - centre) / spread, same, sample_weight=weights / weights.mean())
    slopes = model.coef_[0] / spread
    return np.append(slopes, model.intercept_[0] - slopes @ centre)


def left_out(found: Trials, tested: Trials) -> pd.DataFrame:
    """The table of `tested`, with each `log_ratio` from a fit that did not see its corpus."""
    logs = np.empty(len(tested.table))
    for corpus in found.table["corpus"].unique():
        rows = (tested.table["corpus"] == corpus).to_numpy()
        logs[rows] = design(tested, rows) @ fit(found, (found.table["corpus"] != corpus).to_numpy())
    return tested.table.assign(log_ratio=logs.clip(-ratio.LARGEST_LOG_RATIO, ratio.LARGEST_LOG_RATIO))


def figures(table: pd.DataFrame) -> pd.DataFrame:
    def of(own: pd.DataFrame) -> pd.Series:
        same, others = own.loc[own["same"], "log_ratio"], own.loc[~own["same"] & ~own["partner"], "log_ratio"]
        labels = np.arange(len(same) + len(others)) < len(same)
        return pd.Series(
            {
                "AUC": roc_auc_score(labels, pd.concat([same, others])),
                "Cllr": (np.logaddexp(0, -same).mean() + np.logaddexp(0, others).mean()) / np.log(4),
                "over 4: one writer": 100 * (same > np.log(4)).mean(),
                "two": 100 * (others > np.log(4)).mean(),
                "partners": 100 * (own.loc[own["partner"], "log_ratio"] > np.log(4)).mean(),
            }
        )

    usual = table[table["known"].between(*USUAL_KNOWN)]
    return pd.DataFrame(usual.groupby(["questioned", "corpus"]).apply(of))


def best_of_lineups(table: pd.DataFrame, lineup: int, *, cohort: bool = True) -> pd.DataFrame:
    """For each questioned set and lineup: the `best` log ratio, and who wrote the set."""

    def in_turn(column: str) -> np.ndarray:
        values = table[column].to_numpy().reshape(-1, SUSPECTS)
        return np.vstack([np.roll(values, turn, axis=1)[:, :lineup] for turn in range(SUSPECTS)])

    logs, same = in_turn("log_ratio"), in_turn("same")
    order = np.argsort(-logs, axis=1)
    ranked = np.take_along_axis(logs, order, axis=1)
    partner = in_turn("partner").any(axis=1)
    return pd.DataFrame(
        {
            "best": ratio.cohort_normalised(ranked) if cohort else ranked[:, 0],
            "right": np.take_along_axis(same, order, axis=1)[:, 0],
            "listed": same.any(axis=1),
            "group": np.where(partner, "partners", in_turn("corpus")[:, 0]),
        }
    )


def passing(lineups: pd.DataFrame) -> Floats:
    """The highest share among the corpora, and the partners in a conversation."""
    groups = lineups[~lineups["listed"]].groupby("group")["best"]
    shares = {name: (own.to_numpy()[:, None] >= ratio.LOG_RATIO_GRID).mean(axis=0) for name, own in groups}
    shares["partners"] = PARTNERS_WEIGHT * shares.get("partners", 0)
    return np.asarray(np.max(np.broadcast_arrays(*shares.values()), axis=0))


def ablation(found: Trials) -> Iterator[Row]:
    """Ten questioned messages. Recall is among four suspects, with a tenth of the hardest strangers named."""
    width = (found.statistics.shape[1] - 1) // len(VIEWS)
    variants = {"Everything": found, "No gap": Trials(found.table.assign(gap=0.0), found.statistics)}
    for number, name in enumerate([*VIEWS, "lengths"]):
        statistics = found.statistics.copy()
        statistics[:, number * width : (number + 1) * width] = 0
        variants[f"No {name}"] = Trials(found.table, statistics)
    variants["No cohort normalisation"] = found
    for name, variant in variants.items():
        table = left_out(variant, variant)
        table = table[(table["questioned"] == 10) & table["known"].between(*USUAL_KNOWN)]
        lineups = best_of_lineups(table, 4, cohort="cohort" not in name)
        least = np.interp(-0.1, -passing(lineups), ratio.LOG_RATIO_GRID)
        listed = lineups[lineups["listed"]]
        recall = (listed["right"] & (listed["best"] >= least)).groupby(listed["group"]).mean()
        means = figures(table).mean()
        yield {"": name, "AUC": means["AUC"], "Cllr": means["Cllr"], "recall": 100 * recall.mean()}


def write(found: Trials, table: pd.DataFrame) -> None:
    usual = table[(table["known"] >= 20) & (table["questioned"] <= ratio.MOST_IN_A_CASE)]
    shares = [
        [passing(best_of_lineups(own, lineup)) for lineup in range(1, ratio.LARGEST_LINEUP + 1)]
        for _, own in usual.groupby("questioned")
    ]
    numbers = {
        "weights": fit(found, np.ones(len(table), bool)).round(5).tolist(),
        "strangers_passing": np.max(shares, axis=0).round(4).tolist(),
    }
    ratio.FITTED.write_text(json.dumps(numbers).replace("], ", "],\n") + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    for flag in ("--write", "--style", "--ablate"):
        parser.add_argument(flag, action="store_true")
    chosen = parser.parse_args()
    found = all_trials(chosen.folder)
    table = left_out(found, found)
    if chosen.write:
        write(found, table)
    shown = figures(left_out(found, all_trials(chosen.folder, style=True)) if chosen.style else table)
    print_table(shown.groupby("questioned").mean().reset_index().astype({"questioned": str}), decimals=3)
    for size in (1, 10):
        print(f"\n{size} questioned:\n")
        print_table(shown.xs(size).reset_index(), decimals=3)
    if chosen.ablate:
        print_table(pd.DataFrame(ablation(found)), decimals=3)


if __name__ == "__main__":
    main()
