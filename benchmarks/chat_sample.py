"""Accuracy and the promises on the sample of real messages, which needs no download.

    python -m benchmarks.chat_sample

The model and the tf-idf baseline learn from `authorship.sample("chat")`. They are tested on later messages
from other conversations, by the same 12 people and by 12 strangers. Figures are in percent, or counts.
"""

import numpy as np
import pandas as pd

import authorship
from authorship import Model, Rule
from benchmarks import baselines
from benchmarks.sets import print_table

RULES = (Rule(), Rule(precision=0.8), Rule(strangers=0.5), Rule(strangers=0.0))
SIZES = (1, 5)


def accuracy(model: Model, known: pd.DataFrame, later: pd.DataFrame) -> pd.DataFrame:
    test = later[later["author"].isin(model.authors)]
    baseline = baselines.fit("tfidf", known).score(test["text"].tolist(), test["author"].to_numpy(object))
    row = {
        "messages tested": str(len(test)),
        "tfidf": 100 * baseline,
        model.card.method: 100 * model.evaluate(test)["accuracy"].iloc[0],
        "shown when trained": 100 * model.card.accuracy.value,
    }
    return pd.DataFrame([row])


def promise(model: Model, later: pd.DataFrame, rule: Rule, size: int) -> dict[str, object]:
    """On cases of `size` messages drawn from one writer, with strangers weighted to the rule's share."""
    shuffled = later.sample(frac=1, random_state=0)
    case = shuffled["author"] + " " + (shuffled.groupby("author").cumcount() // size).astype(str)
    cases = shuffled[["text"]].assign(case=case)[case.map(case.value_counts()) == size]
    answers = model.attribute(cases, by="case", strangers=rule.strangers, precision=rule.precision)
    writer = answers["case"].str.split().str[0]
    stranger, named, right = ~writer.isin(model.authors), answers["answer"] != "", answers["answer"] == writer
    weights = np.where(stranger, rule.strangers / stranger.sum(), (1 - rule.strangers) / (~stranger).sum())
    point = model.operating_point(rule, size)
    return {
        "messages a case": size,
        "strangers": f"{100 * rule.strangers:.0f}",
        "target": f"{100 * rule.precision:.0f}",
        "promised": "no" if point.caveat else "yes",
        "names given": int((named & (weights > 0)).sum()),
        "precision": 100 * weights[right].sum() / weights[named].sum() if named.any() else np.nan,
        "recall shown": 100 * point.recall.value,
        "recall": 100 * right[~stranger].mean(),
        "strangers named": 100 * named[stranger].mean(),
    }


def main() -> None:
    known, later = authorship.sample("chat").messages, authorship.sample("chat", unseen=True).messages
    model = authorship.train(known)
    print_table(accuracy(model, known, later))
    print()
    print_table(pd.DataFrame([promise(model, later, rule, size) for size in SIZES for rule in RULES]))


if __name__ == "__main__":
    main()
