"""Whether the signatures that hold are worth trusting, and what portraits cost.

python -m benchmarks.signatures DATA people_50x200 sms_30x200
"""

import argparse
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

import authorship
from authorship.charts.portrait import portrait
from authorship.features.encoded import Encoded
from authorship.profiles.index import Profiles
from authorship.profiles.portraying import portray
from benchmarks.sets import find_sets, print_table, read_part

SHUFFLES = 5


def precision(profiles: Profiles, signatures: pd.DataFrame, test: pd.DataFrame) -> tuple[int, float]:
    """How often a test message is marked as some author's, and the percentage of right marks."""
    texts, marks = Encoded.of(test["text"].tolist()), set()
    for kind, own in signatures.groupby("kind"):
        found = profiles.postings[str(kind)].features.occurrences(texts).only(own["column"].to_numpy())
        rows = np.repeat(np.arange(len(texts)), np.diff(found.starts))
        marks |= set(zip(rows.tolist(), own.set_index("column")["author"][found.columns], strict=True))
    writers = test["author"].tolist()
    return len(marks), 100 * sum(writers[row] == author for row, author in marks) / max(len(marks), 1)


def trust(known: pd.DataFrame, test: pd.DataFrame) -> dict[str, object]:
    profiles = Profiles(known["text"], known["author"], times=known["time"])
    every = profiles.signatures()
    holding = every[every["holds"]]
    marked, right = precision(profiles, holding, test)
    return {
        "Authors": len(profiles.authors),
        "With one that holds": holding["author"].nunique(),
        "Signatures": len(every),
        "That hold": len(holding),
        "Test messages marked": marked,
        "Right, %": right,
        "Right for the rest, %": precision(profiles, every[~every["holds"]], test)[1],
    }


def shuffled(known: pd.DataFrame) -> dict[str, object]:
    """The most that chance gives in several shuffles of the names."""
    signatures, findings = [], []
    for seed in range(SHUFFLES):
        names = np.random.default_rng(seed).permutation(known["author"].to_numpy())
        found = portray(authorship.Corpus(known.assign(author=names), known.iloc[:0]))
        signatures.append(int(np.ptp(found.signature_starts)))
        findings.append(len(found.findings))
    return {"Shuffled: hold": max(signatures), "Shuffled: sentences": max(findings)}


def cost(corpus: authorship.Corpus) -> dict[str, object]:
    start = time.perf_counter()
    found = portray(corpus)
    built = time.perf_counter()
    portrait(found, found.opening)
    return {
        "Sentences": len(found.findings),
        "Build, s": built - start,
        "First portrait, ms": 1000 * (time.perf_counter() - built),
    }


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("sets", nargs="*")
    parser.add_argument("--cost-only", action="store_true")
    chosen, rows = parser.parse_args(arguments), []
    for folder in find_sets(chosen.folder, chosen.sets):
        corpus = authorship.clean(authorship.read(*sorted(folder.glob("train.*"))))
        row: dict[str, object] = {"Set": folder.name}
        if not chosen.cost_only:
            row |= trust(corpus.messages, read_part(folder, "test")) | shuffled(corpus.messages)
        rows.append(row | cost(corpus))
    print_table(pd.DataFrame(rows))


if __name__ == "__main__":
    main()
