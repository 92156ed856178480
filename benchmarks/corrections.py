"""What each statistical correction in `authorship/decision/` earns: the figures with it switched off.

    python -m benchmarks.corrections DATA_FOLDER

Models are trained on the first messages of training files, and asked about later ones. A change is the mean
over the models, with its standard error.
"""

import argparse
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd

import authorship
from authorship import Model, Rule
from authorship.arrays import Ints
from authorship.attribution.scoring import ScoredCases
from authorship.corpus.questioned import QuestionedTexts
from authorship.decision import (
    calibration,
    conformal,
    metrics,
    out_of_fold,
    posteriors,
    suspect_ratios,
    threshold,
)
from authorship.decision.out_of_fold import OutOfFold
from authorship.decision.probes import Probes
from authorship.decision.threshold import Limit
from authorship.methods.method import Method
from benchmarks.circles import read_circle
from benchmarks.sets import print_table, read_part
from benchmarks.small_cases import Draw

CORPORA = ("congress, recent", "people", "people, dated", "sms", "chat", "tweets2009")
SIZES = (1, 3, 10)
SHARES = (0.0, 0.2, 0.5)


@dataclass(frozen=True)
class Trial:
    """A model, what it was calibrated from, and for each size some probes and their writers, or -1."""

    model: Model
    folds: OutOfFold
    method: Method[Any]
    asked: dict[int, tuple[Probes, Ints]]
    strangers: float = 0.2
    """The share assumed for the log loss."""

    @classmethod
    def of(cls, known: pd.DataFrame, asked: pd.DataFrame, suspects: list[str] | None = None) -> "Trial":
        with patch.object(OutOfFold, "calibrate", autospec=True, side_effect=OutOfFold.calibrate) as spy:
            model = authorship.train(known, suspects=suspects, keep_apart=True)
        by_size: dict[int, tuple[Probes, Ints]] = {}
        asked = asked.sort_values("author", kind="stable")
        turn, count = asked.groupby("author").cumcount(), asked.groupby("author")["text"].transform("size")
        for size in [one for one in SIZES if one <= count.median()]:
            whole = asked[turn < count // size * size]
            starts = np.arange(0, len(whole) + 1, size)
            scored = ScoredCases.of(model, QuestionedTexts.of(whole["text"].tolist()), starts)
            writers = pd.Index(whole["author"].to_numpy()[::size][scored.judged_cases])
            by_size[size] = scored.probes, pd.Index(model.authors).get_indexer(writers)
        folds, method = spy.call_args.args
        return cls(model, folds, method, by_size)

    def figures(self) -> Iterator[dict[str, float]]:
        fitted, record, records = self.folds.calibrate(self.method)
        model = replace(
            self.model, calibration=fitted, out_of_fold=record, out_of_fold_by_size=records, derived={}
        )
        for probes, writers in self.asked.values():
            found, known = model.posteriors(probes), writers >= 0
            right = found.candidates[:, 0] == writers
            stated = found.chances(self.strangers)[:, 0].clip(1e-4, 1 - 1e-4)
            losses = -np.log(np.where(right, stated, 1 - stated))
            if known.all():
                yield {"log loss": losses.mean()}
                continue
            yield {"log loss": 0.8 * losses[known].mean() + 0.2 * losses[~known].mean()}
            for share in SHARES:
                rule = Rule(share)
                named = found.named(share, model.thresholds(rule, found))
                recall, strangers = (named & right)[known].mean(), named[~known].mean()
                given = (1 - share) * named[known].mean() + share * strangers
                if given and not model.operating_point(rule, int(probes.sizes[0])).caveat:
                    yield {"promises missed": 100.0 * ((1 - share) * recall / given < rule.precision - 0.02)}
                if share == Rule().strangers:
                    yield {"recall": 100 * recall, "strangers named": 100 * strangers}


def trials(folder: Path) -> Iterator[Trial]:
    for name in CORPORA:
        circle = read_circle(folder, name)
        most = min(30, circle["author"].nunique() - 14)
        for seed, (suspects, known) in enumerate(((2, 40), (6, 40), (12, 80), (12, 80), (most, 120))):
            draw = Draw.of(circle, suspects, known, seed)
            yield Trial.of(draw.known, pd.concat([draw.later, draw.strangers]))
        for suspects in (1, 2, 5):
            draw = Draw.of(circle, suspects, 100, suspects)
            names = draw.known["author"].unique().tolist()
            yield Trial.of(
                pd.concat([draw.known, draw.others]), pd.concat([draw.later, draw.strangers]), names
            )


def crowd(folder: Path) -> Trial:
    messages = read_part(folder / "crowd_1000x70", "train")
    turn = messages.groupby("author").cumcount()
    return replace(Trial.of(messages[turn < 45], messages[turn.between(45, 54)]), strangers=0.0)


def disguised(folder: Path) -> Trial:
    return Trial.of(read_part(folder / "essays", "train"), read_part(folder / "essays", "disguised"))


VARIANTS: dict[str, Callable[[], AbstractContextManager[Any]]] = {
    "No temperature scaling": lambda: patch.object(calibration, "fit_inverse_temperature", lambda *_: 1.0),
    "No growth past the largest tested size": lambda: patch.object(out_of_fold, "GROWTH", 0.0),
    "No Platt scaling": lambda: patch.object(calibration, "fit_platt", lambda *_: np.zeros(2)),
    "No cross-fitting": lambda: patch.object(
        calibration.Calibrator, "cross_fitted", lambda one, folds: [one] * len(folds)
    ),
    "No conformal test": lambda: patch.object(conformal.ConformalTest, "fit", lambda _: None),
    "No cap on a withheld case's chance": lambda: patch.object(posteriors, "MOST_WHEN_WITHHELD", 1.0),
    "No confidence margin": lambda: patch.object(threshold, "MARGIN", 1e-3),
    "No design effect of one stranger's messages": lambda: patch.object(metrics, "_LEAST_CORRELATION", 0.0),
    "No fusion among few authors": lambda: patch.object(
        suspect_ratios, "fused", lambda first, second, _: np.where(np.isnan(first), second, first)
    ),
    "No least support": lambda: patch.object(posteriors, "LEAST_SUPPORT", -np.inf),
    "No threshold from the trials": lambda: patch.object(
        threshold, "_by_trials", lambda *_: (0.5, Limit.HAND)
    ),
}


def measured(found: list[Trial], variant: Callable[[], AbstractContextManager[Any]]) -> pd.DataFrame:
    with variant():
        return pd.DataFrame([pd.DataFrame(trial.figures()).mean() for trial in found])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    found, hard = list(trials(folder)), [crowd(folder), disguised(folder)]
    usual, usual_hard = measured(found, nullcontext), measured(hard, nullcontext)["log loss"]
    rows = [["As shipped", *(f"{value:.3f}" for value in np.append(usual.mean(), usual_hard))]]
    for label, variant in VARIANTS.items():
        change, hard_change = (
            measured(found, variant) - usual,
            measured(hard, variant)["log loss"] - usual_hard,
        )
        spreads = [
            f"{mean:+.3f} ± {error:.3f}" for mean, error in zip(change.mean(), change.sem(), strict=True)
        ]
        rows.append([label, *spreads, *(f"{value:+.3f}" for value in hard_change)])
    columns = ["", *usual.columns, "log loss: 1,000 authors", "log loss: disguised essays"]
    print_table(pd.DataFrame(rows, columns=columns))


if __name__ == "__main__":
    main()
