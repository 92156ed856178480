"""Fit the test of whether other authors are of a suspect's circle, and try it with each corpus left out.

    python -m benchmarks.reference_fit DATA_FOLDER

It prints the weights for `authorship/decision/reference_fit.py`, and the percentage of suspects accepted.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from authorship.arrays import Floats
from authorship.decision import reference_fit
from authorship.decision.writer_profiles import WriterProfiles
from benchmarks.circles import corpus_of, read_circle
from benchmarks.sets import print_table, read_part

MESSAGES = ("people", "tweets2009", "crowd", "spanish", "congress, recent", "congress, old", "sms", "chat")
OTHERS = ("sms_chinese",)
DOCUMENTS = ("reuters_c50", "essays")
TEMPTING = [
    {"people", "congress, recent"},
    {"people", "congress, old"},
    {"people", "spanish"},
    {"people", "sms"},
    {"people", "chat"},
    {"congress, recent", "congress, old"},
    {"sms", "chat"},
    {"essays", "reuters_c50"},
]
"""Pairs of circles that an analyst may well take for each other's reference. They weigh tenfold."""
AUTHORS = 40
REFERENCE_SIZES = (7, 15, 39)


def trials(folder: Path) -> tuple[pd.DataFrame, Floats]:
    """Each author as a suspect, with a reference from each circle: `suspect, reference`, and the features."""
    random = np.random.default_rng(0)
    frames = {name: read_circle(folder, name) for name in (*MESSAGES, *OTHERS)}
    frames |= {name: read_part(folder / name, "train") for name in DOCUMENTS}
    writers = [
        (name, texts.tolist()[: random.choice([25, 40, 60, 200, 200])])
        for name, frame in frames.items()
        for _, texts in list(frame.groupby("author")["text"])[:AUTHORS]
    ]
    circles = np.array([name for name, _ in writers])
    profiles, rows, features = WriterProfiles.of([texts for _, texts in writers]), [], []
    for suspect, own in enumerate(circles):
        for circle in frames:
            others = np.flatnonzero((circles == circle) & (np.arange(len(circles)) != suspect))
            authors = np.append(suspect, random.permutation(others)[: random.choice(REFERENCE_SIZES)])
            chosen = WriterProfiles(*(values[authors] for values in vars(profiles).values()))
            nearest, described = reference_fit.pair_features(chosen, 1)
            features.append(described[0, nearest[0, : reference_fit.FEWEST_PEERS]].mean(axis=0))
            rows.append((own, circle))
    return pd.DataFrame(rows, columns=["suspect", "reference"]), np.array(features)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    table, features = trials(parser.parse_args().folder)
    same, corpora = table["suspect"] == table["reference"], table.map(corpus_of)
    tempting = np.array([set(pair) in TEMPTING for pair in table.to_numpy()])
    model, weights = LogisticRegression(C=10), np.select([same, tempting], [1, 0.5], 0.05)
    for corpus in corpora["suspect"].unique():
        unseen, tested = (corpora != corpus).all(axis="columns"), corpora["suspect"] == corpus
        model.fit(features[unseen], same[unseen], weights[unseen])
        table.loc[tested, "log_ratio"] = model.decision_function(features[tested])
    model.fit(features, same, weights)
    print("Weights:", np.append(model.coef_, model.intercept_).astype(float).round(2).tolist())
    for name, prior in (("one source", reference_fit.TOGETHER), ("two sources", reference_fit.APART)):
        accepted = 100 * (table["log_ratio"] + prior > 0)
        own, other, hard = (accepted[rows].mean() for rows in (same, ~same, tempting))
        print(f"\nFrom {name}: own circle {own:.1f}, another {other:.1f}, a tempting one {hard:.1f}\n")
        print_table(
            accepted.groupby([table["suspect"], table["reference"]]).mean().unstack().reset_index(), 0
        )


if __name__ == "__main__":
    main()
