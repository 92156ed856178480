"""Fit the reference-free likelihood ratio across corpora, and give its figures with each corpus left out.

    python -m benchmarks.reference_free DATA_FOLDER [--write] [--style] [--ablate]

`--write` stores the fitted numbers in the package. `--style` masks the content words of the corpus left out,
as the method `style` does. Shares are in percent.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit, logit, softmax
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from authorship import Rule
from authorship.arrays import Bools, Floats
from authorship.features.function_words import function_words
from authorship.likelihood import reference_free as ratio
from authorship.likelihood.separability import STATISTICS, VIEWS
from authorship.text.distortion import Distortion
from benchmarks.circles import CIRCLES, corpus_of, read_circle
from benchmarks.lineups import SUSPECTS, Trials, trials
from benchmarks.sets import print_table, store

Row = dict[str, object]

LINEUPS_A_CORPUS = 360
OTHERS_KEPT = 0.1
"""Of the pairs of two writers, which far outnumber the others, for the fit."""
PARTNERS_WEIGHT = 0.8
"""So that where a tenth of strangers may be named, an eighth of a suspect's own partners may. A classifier
is taken in by them more often, and the product allows 15%."""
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
    """The regression's columns, and a last one of ones."""
    sizes = (found.table.loc[rows, name].to_numpy() for name in ("known", "questioned"))
    columns = [column for _, column in ratio.terms(found.statistics[rows], *sizes)]
    return np.column_stack([*columns, np.ones(rows.sum())])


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
            "best": _against_all(ratio.cohort_normalised(ranked) if cohort else ranked[:, 0], ranked),
            "right": np.take_along_axis(same, order, axis=1)[:, 0],
            "listed": same.any(axis=1),
            "group": np.where(partner, "partners", in_turn("corpus")[:, 0]),
        }
    )


def _against_all(best: Floats, ranked: Floats) -> Floats:
    """The ratio that would give the best suspect's chance under the default rule, had they no rivals."""
    prior = np.log((1 - Rule().strangers) / Rule().strangers / ranked.shape[1])
    return np.asarray(logit(softmax(ranked, axis=1)[:, 0] * expit(best + prior)) - prior)


def passing(lineups: pd.DataFrame) -> dict[str, Floats]:
    """The shares that reach each of `TRIAL_RATIOS`. Partners in a conversation count among the hardest."""

    def shares(rows: pd.DataFrame, best: pd.Series) -> dict[object, Floats]:
        groups = best[rows.index].groupby(rows["group"])
        return {name: (own.to_numpy()[:, None] >= ratio.TRIAL_RATIOS).mean(axis=0) for name, own in groups}

    strangers = shares(lineups[~lineups["listed"]], lineups["best"])
    suspects = shares(lineups[lineups["listed"]], lineups["best"].where(lineups["right"], -np.inf))
    partners = PARTNERS_WEIGHT * strangers.pop("partners", np.zeros(1))
    corpora = np.array(list(strangers.values()))
    return {
        ratio.USUAL_STRANGERS: corpora.mean(axis=0),
        ratio.HARDEST_STRANGERS: np.maximum(corpora.max(axis=0), partners),
        ratio.SUSPECTS: np.mean(list(suspects.values()), axis=0),
    }


def ablation(found: Trials) -> Iterator[Row]:
    """Ten questioned messages. Recall is among four suspects, with a tenth of the hardest strangers named."""
    width = (found.statistics.shape[1] - 1) // len(VIEWS)
    variants = {"Everything": found}
    for number, name in enumerate([*VIEWS, "lengths"]):
        statistics = found.statistics.copy()
        statistics[:, number * width : (number + 1) * width] = 0
        variants[f"No {name}"] = Trials(found.table, statistics)
    variants["No cohort normalisation"] = found
    for name, variant in variants.items():
        table = left_out(variant, variant)
        table = table[(table["questioned"] == 10) & table["known"].between(*USUAL_KNOWN)]
        lineups = best_of_lineups(table, 4, cohort="cohort" not in name)
        least = np.interp(-0.1, -passing(lineups)[ratio.HARDEST_STRANGERS], ratio.TRIAL_RATIOS)
        listed = lineups[lineups["listed"]]
        recall = (listed["right"] & (listed["best"] >= least)).groupby(listed["group"]).mean()
        means = figures(table).mean()
        yield {"": name, "AUC": means["AUC"], "Cllr": means["Cllr"], "recall": 100 * recall.mean()}


def write(found: Trials, table: pd.DataFrame) -> None:
    usual = table[table["known"] >= 20]
    shares = {
        ratio.trial_name(who, size, lineup): own.round(4).tolist()
        for size in ratio.TRIAL_SIZES
        for lineup in ratio.TRIAL_SUSPECTS
        for who, own in passing(best_of_lineups(usual[usual["questioned"] == size], lineup)).items()
    }
    names = [name for name, _ in ratio.terms(np.ones((1, len(STATISTICS))), *np.ones((2, 1), int))]
    weights = fit(found, np.ones(len(table), bool)).round(5).tolist()
    store(reference_free=dict(zip([*names, "intercept"], weights, strict=True)), trials=shares)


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
