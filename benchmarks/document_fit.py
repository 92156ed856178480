"""Fit the likelihood ratio for two sets of documents, and give its figures with each corpus left out.

    python -m benchmarks.document_fit DATA_FOLDER [--write] [--rounds 16]

`--write` stores the fitted numbers in the package. The last lines leave out each term in turn.
"""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

from authorship.likelihood import cohort_score
from authorship.likelihood.sets import TextSets
from authorship.verification.accounts import Accounts
from benchmarks.sets import print_table, store
from benchmarks.verification_ablation import costs, rise
from benchmarks.verification_fit import ABOUT, fit, tabulate
from benchmarks.verification_trials import ALONE, SEARCH, TOGETHER, Trial

CORPORA = {
    "essays": ["essays/train"],
    "reuters_c50": ["reuters_c50/train"],
    "prose": ["two_kinds/texts"],
    "blogs": ["blogs_10/posts"],
    "novels": ["novels/train", "novels/test"],
}
"""Of most novelists, the training file has one novel only. PAN's problems have no part in the fit."""

_FEWEST_WORDS = 150


def excerpt(text: str, words: int, random: np.random.Generator) -> str:
    begins = [word.start() for word in re.finditer(r"\S+", text)]
    if len(begins) <= words:
        return text
    first = random.integers(len(begins) - words)
    return text[begins[first] : begins[first + words]]


def trials(folder: Path, rounds: int) -> Iterator[Trial]:
    random = np.random.default_rng(0)
    for corpus, files in CORPORA.items():
        texts = pd.concat(pd.read_parquet(folder / f"{file}.parquet") for file in files)
        texts = texts[texts["text"].str.count(r"\S+") >= _FEWEST_WORDS]
        writers = [own.tolist() for _, own in texts.groupby("author")["text"] if len(own) > 1]
        for kind in (ALONE, ALONE, SEARCH, TOGETHER) * rounds:
            yield _trial(corpus, kind, [writers[at] for at in random.permutation(len(writers))], random)


def _trial(corpus: str, kind: str, writers: list[list[str]], random: np.random.Generator) -> Trial:
    """A third of the writers' first documents against their last. The others have one each, or as many."""
    count, documents = max(len(writers) // 3, 3), random.choice([1, 1, 3, 5])
    questioned_words = random.choice([_FEWEST_WORDS, 300, 500, 1000])
    known_words = max(questioned_words, random.choice([300, 1000]))

    def sets(groups: list[list[str]], words: int) -> TextSets:
        rows = [(str(at), excerpt(text, words, random)) for at, own in enumerate(groups) for text in own]
        return Accounts.of(pd.DataFrame(rows, columns=["author", "text"])).sets(range(len(groups)))

    known = sets([own[:-1][:documents] for own in writers[:count]], known_words)
    questioned = sets([own[-1:] for own in writers[:count]], questioned_words)
    each, words = (1, questioned_words) if kind == SEARCH else (random.choice([1, documents]), known_words)
    others = [random.permutation(own)[:each].tolist() for own in writers[count:][: random.choice([10, 40])]]
    return Trial(corpus, kind, known, questioned, sets(others, words), known.take(np.arange(0)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--write", action="store_true")
    parser.add_argument("--rounds", type=int, default=16, help="of four trials for each corpus")
    chosen = parser.parse_args()
    tried = list(trials(chosen.folder, chosen.rounds))
    table = tabulate(tried, cohort_score.document_terms)
    if chosen.write:
        store(document_score=fit(table))
    whole = costs(table)
    each = pd.DataFrame([(one.corpus, one.kind) for one in tried], columns=["left out", "way"])
    print_table(each.assign(Cllr=whole).pivot_table("Cllr", "left out", "way").reset_index(), decimals=2)
    rises = [rise(term, costs(table.drop(columns=term)), whole) for term in table.columns.drop(ABOUT)]
    print_table(pd.DataFrame(rises), decimals=3)


if __name__ == "__main__":
    main()
