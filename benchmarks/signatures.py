"""Whether the signatures that hold are worth trusting, whether portraits count what they say, and their cost.

python -m benchmarks.signatures DATA people_50x200 sms_30x200
"""

import argparse
import re
import sys
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

import authorship
from authorship.charts.portrait import portrait
from authorship.features.encoded import Encoded
from authorship.profiles.habits import Habits
from authorship.profiles.index import Profiles
from authorship.profiles.markers import Kind
from authorship.profiles.portraying import portray
from benchmarks.plain_counts import PlainCounts
from benchmarks.sets import find_sets, print_table, read_part

SHUFFLES = 5

_WORD = re.compile(r"(?<!\S)(?!(?:REF|URL|NUM|TIME|DATE)\b)(?:[^\W\d_]\S+|[aAiI]|[^\W\x00-\x7f])(?!\S)")
"""In a pattern's name. No tag is a word, and of single Latin letters only "a" and "I" are."""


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
    } | style(profiles, holding, test)


def style(profiles: Profiles, holding: pd.DataFrame, test: pd.DataFrame) -> dict[str, object]:
    """The masked signatures that hold, and those of any kind that are listed under style."""
    figures: dict[str, object] = {}
    for column in ("kind", "category"):
        own = holding[holding[column] == "style"]
        marked, right = precision(profiles, own, test)
        figures |= {
            f"Style by {column}: authors": own["author"].nunique(),
            f"Style by {column}: marked": marked,
            f"Style by {column}: right, %": right,
        }
    return figures


def leading_patterns(known: pd.DataFrame, test: pd.DataFrame) -> dict[str, object]:
    """Of each author's top three patterns: those with words, and how they fare on the test messages."""
    profiles = Profiles(known["text"], known["author"], times=known["time"])
    top = profiles.patterns(top=3).assign(kind="patterns")
    words = top["pattern"].map(lambda name: len(_WORD.findall(name)))
    found = profiles.postings["patterns"].features.occurrences(Encoded.of(test["text"].tolist()))
    writers = np.repeat(test["author"].to_numpy(), np.diff(found.starts))
    used = set(zip(writers.tolist(), found.columns.tolist(), strict=True))
    return {
        "Top patterns with a word, %": 100 * (words >= 1).mean(),
        "With two, %": 100 * (words >= 2).mean(),
        "Used again in the test, %": 100
        * np.mean([pair in used for pair in zip(top["author"], top["column"], strict=True)]),
    }


def evidence(known: pd.DataFrame, test: pd.DataFrame) -> dict[str, object]:
    """How often a test message shows a habit of its writer, and of another, with and without chance ones."""
    habits = Habits(known["text"], known["author"], known["time"].to_numpy("datetime64[us]"))
    sample, names = test.sample(min(len(test), 500), random_state=0), sorted(set(known["author"]))
    rivals = dict(zip(names, names[1:] + names[:1], strict=True))
    figures: dict[str, object] = {}
    for label, chance in (("All habits", True), ("Beyond chance", False)):
        for whose, authors in (("writer", sample["author"]), ("another", sample["author"].map(rivals))):
            pairs = zip(sample["text"], authors, strict=True)
            shown = [not habits.matched(text, author, chance=chance).empty for text, author in pairs]
            figures[f"{label}: {whose}, %"] = 100 * np.mean(shown)
    return figures


def recount(corpus: authorship.Corpus) -> dict[str, object]:
    """Every sentence and signature against a plain count. Any that disagrees is printed."""
    checked = pd.DataFrame(PlainCounts(corpus.messages).check(portray(corpus)))
    if not checked["agrees"].all():
        print(checked[~checked["agrees"]].to_string(), file=sys.stderr)
    return {"Recounted": len(checked), "Disagree": int((~checked["agrees"]).sum())}


def shuffled(known: pd.DataFrame) -> dict[str, object]:
    """The most that chance gives in several shuffles of the names."""
    signatures, findings = [], []
    for seed in range(SHUFFLES):
        names = np.random.default_rng(seed).permutation(known["author"].to_numpy())
        found = portray(authorship.Corpus(known.assign(author=names), known.iloc[:0]))
        signatures.append(int(np.ptp(found.signature_starts)))
        # Whoever is dealt some messages in another language does write it.
        findings.append(int((found.markers.kinds[found.findings] != Kind.LANGUAGE).sum()))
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
    parser.add_argument("--recount", action="store_true", help="also check every sentence by a plain count")
    parser.add_argument("--evidence", action="store_true", help="also what leaving out chance habits costs")
    parser.add_argument("--patterns", action="store_true", help="also how quotable the top patterns are")
    chosen, rows = parser.parse_args(arguments), []
    for folder in find_sets(chosen.folder, chosen.sets):
        corpus = authorship.clean(authorship.read(*sorted(folder.glob("train.*"))))
        row: dict[str, object] = {"Set": folder.name}
        if not chosen.cost_only:
            row |= trust(corpus.messages, read_part(folder, "test")) | shuffled(corpus.messages)
        if chosen.evidence:
            row |= evidence(corpus.messages, read_part(folder, "test"))
        if chosen.patterns:
            row |= leading_patterns(corpus.messages, read_part(folder, "test"))
        if chosen.recount:
            row |= recount(corpus)
        rows.append(row | cost(corpus))
    print_table(pd.DataFrame(rows))


if __name__ == "__main__":
    main()
