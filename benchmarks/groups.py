"""One writer with 2 to 20 accounts of 20 to 30 messages, among up to 40 other people's.

    python -m benchmarks.groups DATA_FOLDER {pairs,search,strangers,ablation} [--trials 8] [--tuning]

`pairs` gives the share of the writer's pairs that are linked, and the false links a corpus. `search` looks
for one more set by the writer, which is also in the corpus under an old name, and for 7 strangers.
`strangers` has no writer twice: small corpora, shuffled names, and whole corpora. `ablation` switches off
each step of the grouping.

The constants were chosen on the corpora of `--tuning`. Its tweets of 2009 and its chat have other writers
than the ones reported. Its people and members of Congress are from the same collections, and may overlap.
An account is a random draw of its writer's messages or, with `--in-turn`, a run of them in time. Shares are
in percent.
"""

import argparse
from collections.abc import Iterator
from contextlib import nullcontext
from importlib import import_module
from itertools import combinations
from math import comb
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import pandas as pd

import authorship
from benchmarks.account_cases import shuffled
from benchmarks.circles import whole_chat
from benchmarks.sets import print_table

Row = dict[str, Any]
Corpora = dict[str, pd.DataFrame]

NUMBERS, FEWEST, MOST, OTHERS = (2, 3, 5, 10, 20), 20, 30, 40
OWN, OLD, WANTED = "own ", "old name", "wanted"

_ABSENT = 7
_GROUPS, _PAIRS = "authorship.verification.groups", "authorship.verification.pairs"
_STEPS = {
    "Nothing": None,
    "Leaving a group out of the cohort": (_GROUPS, "CANDIDATE_CUT", np.inf),
    "The reference-free ratio in the link score": (_GROUPS, "REFERENCE_FREE_WEIGHT", 0.0),
    "Closeness in the link score": (_GROUPS, "CLOSENESS_WEIGHT", 0.0),
    "The cosine in the cohort-free score": (_GROUPS, "_COSINE_WEIGHT", 0.0),
    "Allowing for a mean of many pairs": (_PAIRS, "pairs_averaged", lambda *_: 1),
    "The least link": (_PAIRS, "LEAST_LINK", 0.0),
    "Shrinkage of the tail's slope": (_PAIRS, "PRIOR_PAIRS", 0),
}
"""Each with the value that switches it off."""


def corpora(folder: Path, tuning: bool) -> Corpora:
    def read(*parts: str) -> pd.DataFrame:
        return pd.concat([pd.read_parquet(folder / f"{part}.parquet") for part in parts], ignore_index=True)

    def whole(name: str) -> pd.DataFrame:
        return read(f"{name}/train", f"{name}/test")

    def half(messages: pd.DataFrame) -> pd.DataFrame:
        return messages[messages["author"].isin(sorted(set(messages["author"]))[not tuning :: 2])]

    if tuning:
        timelines = read("handovers/accounts")
        unchanged = timelines[~timelines["author"].isin(read("handovers/truth")["author"])]
        found = {"people": unchanged, "congress": read("periods/recent"), "sms": whole("sms_chinese_20x200")}
    else:
        names = {"people": "people_50x200_later", "congress": "congress_50x1000", "sms": "sms_30x200"}
        found = {name: whole(stored) for name, stored in names.items()}
    found |= {"tweets2009": half(whole("tweets2009_198x200")), "chat": half(whole_chat())}
    return {name: own.filter(["author", "text", "time"]) for name, own in found.items()}


def trial(messages: pd.DataFrame, accounts: int, seed: int, in_turn: bool) -> pd.DataFrame | None:
    """The first writer's accounts are numbered after `OWN`. None if nobody has written enough."""
    random, sizes = np.random.default_rng([seed, accounts]), messages.groupby("author").size()
    if sizes.max() < FEWEST * accounts or (in_turn and "time" not in messages):
        return None
    writer = random.choice(sizes.index[sizes >= FEWEST * accounts])
    names = {writer: [f"{OWN}{at}" for at in range(accounts)]}
    names |= {name: [f"other {name}"] for name in random.permutation(sizes.index.drop(writer))[:OTHERS]}
    parts = []
    for author, own in messages[messages["author"].isin(names)].groupby("author"):
        counts = random.integers(FEWEST, MOST + 1, len(names[author])).clip(
            max=len(own) // len(names[author])
        )
        ordered = own.sort_values("time") if in_turn else own.iloc[random.permutation(len(own))]
        start = random.integers(len(own) - counts.sum() + 1)
        parts.append(
            ordered.iloc[start : start + counts.sum()].assign(author=np.repeat(names[author], counts))
        )
    return pd.concat(parts, ignore_index=True)


def trials(found: Corpora, chosen: argparse.Namespace, more: int = 0) -> Iterator[tuple[Row, pd.DataFrame]]:
    for name, messages in found.items():
        for accounts in chosen.numbers:
            for seed in range(chosen.trials):
                if (corpus := trial(messages, accounts + more, seed, chosen.in_turn)) is not None:
                    yield {"corpus": name, "accounts": accounts}, corpus


def links(corpus: pd.DataFrame | authorship.Background, accounts: int) -> Row:
    """Any two accounts of a group that style links count as a link."""
    table = authorship.pairs(corpus, top=5_000).query("by_chance <= 0.1 and group.notna()", engine="python")
    pairs = [
        pair for _, own in table.groupby("group") for pair in combinations({*own["first"], *own["second"]}, 2)
    ]
    right = sum(one.startswith(OWN) and other.startswith(OWN) for one, other in pairs)
    linked = 100 * right / comb(accounts, 2) if accounts > 1 else np.nan
    return {
        "linked": linked,
        "false links": len(pairs) - right,
        "with a false link": 100 * (len(pairs) > right),
    }


def pairs(found: Corpora, chosen: argparse.Namespace) -> None:
    rows = [about | links(corpus, about["accounts"]) for about, corpus in trials(found, chosen)]
    _print_by_number(pd.DataFrame(rows), "linked")


def search(found: Corpora, chosen: argparse.Namespace) -> None:
    rows = []
    for about, corpus in trials(found, chosen, more=1):
        is_wanted = corpus["author"] == f"{OWN}0"
        wanted, corpus = corpus.loc[is_wanted, ["text"]], corpus.replace({"author": {f"{OWN}0": OLD}})
        table = authorship.search(corpus, wanted, top=OTHERS)
        named = table.loc[table["answer"] != "", "answer"]
        absent = _strangers_named(corpus)
        figures = {
            "named": 100 * named.str.startswith(OWN).sum() / about["accounts"],
            "wrong names": (~named.str.startswith(OWN)).sum(),
            "set aside": 100 * (f"{OLD} holds" in table["reason"].iloc[0]),
            "strangers named": 100 * absent.mean(),
        }
        rows.append(about | figures)
    _print_by_number(pd.DataFrame(rows), "named")


def _strangers_named(corpus: pd.DataFrame) -> pd.Series:
    """Some of the other people are taken out, and each is searched for as if alone."""
    others = corpus["author"][corpus["author"].str.startswith("other")].unique()
    absent = corpus["author"].isin(others[:_ABSENT])
    return authorship.search(corpus[~absent], corpus[absent]).groupby("wanted")["answer"].first() != ""


def strangers(found: Corpora, chosen: argparse.Namespace) -> None:
    rows = []
    for name, messages in found.items():
        for seed in range(chosen.trials):
            if (corpus := trial(messages, 1, seed, chosen.in_turn)) is not None:
                few = corpus[corpus["author"].isin(corpus["author"].unique()[:12])]
                kinds = {"41 people": corpus, "12 people": few, "names shuffled": shuffled(corpus, seed)}
                rows += [{"corpus": name, "kind": kind} | links(own, 1) for kind, own in kinds.items()]
        rows.append({"corpus": name, "kind": "everyone"} | links(messages.groupby("author").head(200), 1))
    table = pd.DataFrame(rows).pivot_table("false links", "corpus", "kind", sort=False)
    print_table(table.reset_index(), decimals=2)


def ablation(found: Corpora, chosen: argparse.Namespace) -> None:
    rows = []
    for about, corpus in trials(found, chosen):
        background = authorship.Background.of(corpus)
        for step, off in _STEPS.items():
            with patch.object(import_module(off[0]), *off[1:]) if off else nullcontext():
                rows.append(about | {"without": step} | links(background, about["accounts"]))
    _print_by_number(pd.DataFrame(rows).drop(columns="corpus"), "linked", by="without")


def _print_by_number(table: pd.DataFrame, figure: str, by: str = "corpus") -> None:
    if by == "corpus":
        table = pd.concat([table, table.assign(corpus="all")])
    shares = table.pivot_table(figure, by, "accounts", sort=False).map("{:.0f}".format, na_action="ignore")
    rest = table.drop(columns=[figure, "accounts"]).groupby(by).mean()
    print_table(shares.join(rest).join(table.groupby(by).size().rename("trials")).reset_index(), decimals=2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    runs = {run.__name__: run for run in (pairs, search, strangers, ablation)}
    parser.add_argument("folder", type=Path)
    parser.add_argument("part", choices=runs)
    parser.add_argument("--trials", type=int, default=8, help="for each corpus and number of accounts")
    parser.add_argument("--numbers", type=int, nargs="+", default=NUMBERS, help="of the writer's accounts")
    parser.add_argument("--tuning", action="store_true")
    parser.add_argument("--in-turn", action="store_true")
    chosen = parser.parse_args()
    # Habits play no part in a link, and take a third of the time.
    with patch.object(import_module(_PAIRS), "DESCRIBED_GROUPS", 0, create=True):
        runs[chosen.part](corpora(chosen.folder, chosen.tuning), chosen)


if __name__ == "__main__":
    main()
