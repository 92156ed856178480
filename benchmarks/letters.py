"""A few suspects and one letter of 120 to 450 words: both questions, for the suspects and for outsiders.

    python -m benchmarks.letters DATA_FOLDER [--suspects 3] [--draws 8] [--seed 0] [--corpora NAME ...]

Each suspect's last third of texts is questioned, and so are the texts of the other writers. Longer ones are
cut to an excerpt. Figures are in percent.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

import authorship
from benchmarks.document_fit import excerpt
from benchmarks.sets import print_table

CORPORA = {
    "essays": "essays/train",
    "mail": "mail/texts",
    "prose": "two_kinds/texts",
    "blogs": "blogs_10/posts",
    "reuters_c50": "reuters_c50/train",
}
SHORTEST, LONGEST = 120, 450
_FEWEST_TEXTS, _MOST_KNOWN, _MOST_ASKED, _MOST_OUTSIDERS = 3, 100, 10, 40


def answers(folder: Path, corpus: str, suspects: int, draws: int, seed: int) -> Iterator[pd.DataFrame]:
    texts = pd.read_parquet(folder / f"{CORPORA[corpus]}.parquet")
    texts = texts[texts["kind"] == "prose"].drop(columns="kind") if "kind" in texts else texts
    texts = texts.sort_values("time", kind="stable") if "time" in texts else texts
    texts = texts[texts.groupby("author")["text"].transform("size") >= _FEWEST_TEXTS]
    by_author = texts.groupby("author")["text"]
    later = by_author.cumcount() >= 2 * by_author.transform("size") // 3
    letters = texts[later & (texts["text"].str.count(r"\S+") >= SHORTEST)]
    for draw in range(draws if texts["author"].nunique() >= suspects else 0):
        random = np.random.default_rng([seed, draw])
        names = random.choice(sorted(set(texts["author"])), suspects, replace=False)
        known = texts[~later & texts["author"].isin(names)].groupby("author").tail(_MOST_KNOWN)
        shuffled = letters.sample(frac=1, random_state=random)
        inside = shuffled["author"].isin(names)
        asked = pd.concat(
            [shuffled[inside].groupby("author").head(_MOST_ASKED), shuffled[~inside].head(_MOST_OUTSIDERS)]
        )
        cut = [excerpt(text, int(random.integers(SHORTEST, LONGEST)), random) for text in asked["text"]]
        model = authorship.train(known, keep_apart=True)
        found = model.attribute(cut, strangers=model.rule.strangers)
        yield found.assign(corpus=corpus, draw=draw, writer=asked["author"].to_numpy()).assign(
            outsider=lambda table: ~table["writer"].isin(names)  # noqa: B023
        )


def figures(found: pd.DataFrame) -> pd.Series:
    own, outside = found[~found["outsider"]], found[found["outsider"]]
    right = own["candidate"] == own["writer"]
    shares = {
        "first": right,
        "if_suspect": own["if_suspect"],
        "right where that is 90% or more": right[own["if_suspect"] >= 0.9],
        "strangers weighed": found["probability"].notna(),
        "named rightly": own["answer"] == own["writer"],
        "outsiders at 90% or more": outside["probability"] >= 0.9,
        "outsiders named": outside["answer"] != "",
    }
    return pd.Series({"letters": str(len(own))} | {name: 100 * one.mean() for name, one in shares.items()})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    for name, default in (("suspects", 3), ("draws", 8), ("seed", 0)):
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--corpora", nargs="+", choices=CORPORA, default=list(CORPORA))
    chosen = parser.parse_args()
    drawn = chosen.suspects, chosen.draws, chosen.seed
    found = pd.concat(one for corpus in chosen.corpora for one in answers(chosen.folder, corpus, *drawn))
    print_table(found.groupby("corpus", sort=False).apply(figures).reset_index())


if __name__ == "__main__":
    main()
