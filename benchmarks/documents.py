"""Whether the traits of style in a portrait of documents hold on the writer's other documents.

python -m benchmarks.documents DATA [essays ...] [--ablation] [--tuning]

Each draw takes three writers of a set. A trait holds if, in the documents kept back, its writer differs from
the other two in the same direction; a tie does not hold. The settings were chosen on every second writer of
the essays, in order of name. They are left out, unless --tuning asks for them alone.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd

import authorship
from authorship.profiles import rates, sentences
from authorship.profiles.index import Profiles
from authorship.profiles.marker_search import prose_markers
from authorship.profiles.portraits import Portraits
from authorship.profiles.portraying import portray
from authorship.profiles.traits import PROSE_BY_WORDS, unlinked
from benchmarks.plain_counts import PlainCounts
from benchmarks.sets import print_table

SETS = ("essays", "essays, halves", "mail", "two_kinds", "blogs_10")
LETTER_WORDS = 250
_FEWEST_DOCUMENTS, _MOST_TEXTS = 8, 120
_STYLE = [*sentences.STYLE, *sentences.DOCUMENT_STYLE]


def load(folder: Path, name: str, tuning: bool) -> pd.DataFrame:
    """With `known`: the essays' training file, or else the earlier half of each writer's texts."""
    if name.startswith("essays"):
        parts = ("train", "test")
        texts = pd.concat(
            pd.read_parquet(folder / "essays" / f"{part}.parquet").assign(known=part == "train")
            for part in parts
        )
        texts = texts[texts["author"].isin(sorted(set(texts["author"]))[::2]) == tuning]
        if name == "essays":
            return texts.reset_index(drop=True)
    else:
        texts = pd.read_parquet(next((folder / name).glob("*.parquet"))).sort_values("time", kind="stable")
        texts = texts[texts["kind"] == "prose"] if "kind" in texts else texts
    texts = texts.groupby("author").head(_MOST_TEXTS).reset_index(drop=True)
    long = (texts["text"].str.len() >= rates.DOCUMENT_CHARACTERS).groupby(texts["author"]).transform("sum")
    texts = texts[long >= _FEWEST_DOCUMENTS]
    own = texts.groupby("author")["text"]
    return texts.assign(known=own.cumcount() < own.transform("size") / 2)


def traits(portraits: Portraits, author: str) -> pd.DataFrame:
    table = portraits.portrait(author)
    return table[table["group"].isin(_STYLE)]


def holding(portraits: Portraits, later: pd.DataFrame) -> Iterator[bool]:
    """For each trait of style of each author, whether it holds on the `later` texts."""
    documents = later[later["text"].str.len() >= rates.DOCUMENT_CHARACTERS]
    found, words = prose_markers([unlinked(text) for text in documents["text"]], portraits.rates.codes)
    uses = {
        (found.kinds[at], found.labels[at]): np.bincount(found.holders(at), minlength=len(words))
        for at in range(len(found))
    }
    plain, markers = PlainCounts(later), portraits.rates.markers
    for author in portraits.authors:
        for row in list[Any](traits(portraits, author).itertuples()):
            if row.unit:
                at = row.marker - len(portraits.markers)
                kind, label = markers.kinds[at], markers.labels[at]
                counts, trials, texts = uses.get((kind, label), 0 * words), words, documents
                if row.unit == sentences.OF_CHOICES:
                    trials = counts + uses[kind, PROSE_BY_WORDS[label].rival]
                said = row.rate - row.others_rate
            else:
                counts, trials, texts = (
                    np.array(plain.holders(row, pd.Series())),
                    np.ones(len(later), int),
                    later,
                )
                said = row.share - row.others_share
            own = (texts["author"] == author).to_numpy()
            cross = counts[own].sum() * trials[~own].sum() - counts[~own].sum() * trials[own].sum()
            yield bool(cross * said > 0)


def verdicts(profiles: Profiles, later: pd.DataFrame) -> Iterator[tuple[bool, Counter[str]]]:
    """For the opening of two later texts of each writer, and each suspect: is it theirs, and the verdicts."""
    long = later[later["text"].str.count(r"\S+") >= LETTER_WORDS / 2].groupby("author").tail(2)
    for author, letter in zip(
        long["author"], long["text"].str.extract(rf"((?:\s*\S+){{1,{LETTER_WORDS}}})")[0], strict=True
    ):
        tables = profiles.rates.compare([letter], range(len(profiles.authors)))[0]
        for suspect, table in zip(profiles.authors, tables, strict=True):
            yield suspect == author, Counter(one.verdict for one in table)


def portrayed(known: pd.DataFrame) -> tuple[Profiles, Portraits]:
    corpus = authorship.clean(known.drop(columns="known"))
    profiles = Profiles(corpus.messages["text"], corpus.messages["author"], times=corpus.messages["time"])
    return profiles, portray(corpus, profiles=profiles)


def measure(texts: pd.DataFrame, draws: int) -> dict[str, object]:
    random, names = np.random.default_rng(0), sorted(set(texts["author"]))
    counts, held, by_chance = list[int](), list[bool](), list[int]()
    found: dict[bool, list[Counter[str]]] = {True: [], False: []}
    for _ in range(draws):
        three = texts[texts["author"].isin(random.choice(names, 3, replace=False))]
        known, later = three[three["known"]], three[~three["known"]]
        profiles, portraits = portrayed(known)
        counts += [len(traits(portraits, author)) for author in portraits.authors]
        held += holding(portraits, later)
        for theirs, counted in verdicts(profiles, later):
            found[theirs].append(counted)
        shuffled = portrayed(known.assign(author=random.permutation(known["author"].to_numpy())))[1]
        by_chance += [len(traits(shuffled, author)) for author in shuffled.authors]
    return {
        "Writers": len(names),
        "Traits, median": np.median(counts),
        "Hold, %": 100 * np.mean(held),
        "Shuffled, mean": np.mean(by_chance),
    } | {
        f"{whose}: {verdict}": np.mean([counted[verdict] for counted in found[theirs]])
        for theirs, whose in ((True, "Own letter"), (False, "Another's"))
        for verdict in (rates.SHARED, rates.NOT_SHARED)
    }


@contextmanager
def without(*corrections: str) -> Iterator[None]:
    """The product with some of its corrections taken out."""
    patches: dict[str, Any] = {
        "design effect": patch.object(rates.Sums, "design_effects", property(lambda sums: 1 + 0 * sums.uses)),
        "steadiness": patch.object(rates.Rates, "_is_steady", lambda _, __, own, ___: own.uses >= 0),
    }
    with ExitStack() as stack:
        for name in corrections:
            stack.enter_context(patches[name])
        yield


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("sets", nargs="*", default=SETS)
    parser.add_argument("--draws", type=int, default=30)
    parser.add_argument(
        "--tuning", action="store_true", help="the essayists on whom the settings were chosen"
    )
    parser.add_argument("--ablation", action="store_true", help="also without the test across documents")
    chosen, rows = parser.parse_args(arguments), []
    ablations = [("design effect",), ("steadiness",), ("design effect", "steadiness")] * chosen.ablation
    for name in chosen.sets:
        texts = load(chosen.folder, name, chosen.tuning)
        for left_out in [(), *ablations]:
            with without(*left_out):
                rows.append({"Set": name, "Without": " and ".join(left_out)} | measure(texts, chosen.draws))
    print_table(pd.DataFrame(rows), 2)


if __name__ == "__main__":
    main()
