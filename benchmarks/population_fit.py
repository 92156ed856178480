"""Fit the test of whether other authors are of a suspect's circle, and try it with each corpus left out.

    python -m benchmarks.population_fit DATA_FOLDER [--write]

It prints the mean doubt in percent, under each prior. `--write` stores the fitted numbers in the package.
"""

import argparse
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from authorship.arrays import sigmoid
from authorship.decision import population
from authorship.likelihood import population_fit
from authorship.likelihood.population_fit import WriterProfiles
from benchmarks.circles import corpus_of, read_circle
from benchmarks.sets import print_table, read_part, store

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
SET_SIZES = {"known": (25, 40, 60, 200, 200), "small": (15, 20), "tiny": (5, 8)}
"""In messages. A model's authors have the first; a comparison cuts its background down to the others."""
ABOUT = ["suspect", "reference", "sets"]


def trials(folder: Path) -> pd.DataFrame:
    """Each author as a suspect, with a reference from each circle: `ABOUT`, and the mean of each term."""
    random, rows = np.random.default_rng(0), []
    frames = {name: read_circle(folder, name) for name in (*MESSAGES, *OTHERS)}
    frames |= {name: read_part(folder / name, "train") for name in DOCUMENTS}
    for sets, sizes in SET_SIZES.items():
        writers = [
            (name, texts.tolist()[: random.choice(sizes)])
            for name, frame in frames.items()
            for _, texts in list(frame.groupby("author")["text"])[:AUTHORS]
        ]
        circles = np.array([name for name, _ in writers])
        profiles = WriterProfiles.of([texts for _, texts in writers])
        for (suspect, own), circle in product(enumerate(circles), frames):
            others = np.flatnonzero((circles == circle) & (np.arange(len(circles)) != suspect))
            authors = np.append(suspect, random.permutation(others)[: random.choice(REFERENCE_SIZES)])
            chosen = WriterProfiles(*(values[authors] for values in vars(profiles).values()))
            nearest, terms = population_fit.terms(chosen, np.array([0]), np.arange(1, len(authors)))
            means = {
                name: np.asarray(x)[0, nearest[0, : population_fit.NEIGHBOURS]].mean() for name, x in terms
            }
            rows.append({"suspect": own, "reference": circle, "sets": sets} | means)
    return pd.DataFrame(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--write", action="store_true")
    chosen = parser.parse_args()
    table = trials(chosen.folder)
    terms, circles = table.drop(columns=ABOUT), table[["suspect", "reference"]]
    same, corpora = table["suspect"] == table["reference"], circles.map(corpus_of)
    tempting = np.array([set(pair) in TEMPTING for pair in circles.to_numpy()])
    model = LogisticRegression(C=10, solver="newton-cholesky")
    weights = np.select([same, tempting], [1, 0.5], 0.05) * np.where(table["sets"] == "known", 1, 0.25)
    for corpus in corpora["suspect"].unique():
        unseen, tested = (corpora != corpus).all(axis="columns"), corpora["suspect"] == corpus
        model.fit(terms[unseen], same[unseen], weights[unseen])
        table.loc[tested, "log_ratio"] = model.decision_function(terms[tested])
    if chosen.write:
        numbers = np.append(model.fit(terms, same, weights).coef_, model.intercept_).astype(float).round(3)
        store(population_fit=dict(zip([*terms, "intercept"], numbers.tolist(), strict=True)))
    priors = {"one file": population.TOGETHER, "a background": 0.0, "a second file": population.APART}
    for name, prior in priors.items():
        table[name] = 100 * population_fit.as_doubt(sigmoid(table["log_ratio"].to_numpy() + prior))
    table["circle"] = np.select([same, tempting], ["own", "a tempting one"], "another")
    print_table(table.groupby(["sets", "circle"])[list(priors)].mean().reset_index())
    known = table[table["sets"] == "known"]
    for name in ("one file", "a second file"):
        print(f"\nFrom {name}:\n")
        print_table(known.pivot_table(name, "suspect", "reference").reset_index(), 0)


if __name__ == "__main__":
    main()
