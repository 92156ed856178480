"""One writer across kinds of text, across accounts, and across the ways of asking.

These are parts of `benchmarks.trust`. Shares are in percent.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

import authorship
from authorship.verification.pairs import STYLE
from benchmarks.circles import read_circle
from benchmarks.sets import read_part
from benchmarks.small_cases import Row

_SET, _WRITERS, _TRIALS = 30, 30, 12
_DATED = ("people, dated", "congress, recent", "chat")


def _cleared(background: pd.DataFrame | None, pairs: list[tuple[pd.DataFrame, pd.DataFrame]]) -> Row:
    """A pair at a time. The background lacks the two writers."""
    rows = []
    for known, questioned in pairs:
        writers = [*known["author"], *questioned["author"]]
        others = None if background is None else background[~background["author"].isin(writers)]
        rows.append(authorship.verify(others, known.assign(author="a"), questioned.assign(author="b")))
    table = pd.concat(rows)
    return {
        "background": "no" if background is None else "yes",
        "pairs": str(len(table)),
        "with a ratio": str(table["log10_ratio"].count()),
        "1/10 or less": 100 * (table["log10_ratio"] <= -1).mean(),
        "mismatch named": 100 * (table["note"] != "").mean(),
    }


def across_kinds(folder: Path) -> Iterator[Row]:
    """How often a pair is said to have two writers, with a ratio of 1/10 or less."""
    for circle in ("people, dated", "tweets2009"):
        messages = read_circle(folder, circle)
        messages = messages[messages["author"].isin(messages["author"].unique()[:60])]
        sides = [
            (own[~replies].head(_SET), own[replies].head(_SET))
            for _, own in messages.groupby("author")
            if min((replies := own["text"].str.startswith("@")).sum(), (~replies).sum()) >= _SET // 2
        ][:_WRITERS]
        two = [(posts, sides[at - 1][0]) for at, (posts, _) in enumerate(sides)]
        for name, pairs in (("one writer's posts and replies", sides), ("two people's posts", two)):
            for background in (messages, None):
                yield {"corpus": circle, "sets": name} | _cleared(background, pairs)
    texts = pd.read_parquet(folder / "two_kinds/texts.parquet")
    kinds = [[own[own["kind"] == kind] for kind in ("prose", "commit")] for _, own in texts.groupby("author")]
    pairs = [(prose, commits) for prose, commits in kinds if len(commits)]
    for background in (texts, None):
        yield {"corpus": "two_kinds", "sets": "one writer's prose and commits"} | _cleared(background, pairs)


def search_and_comparison(folder: Path) -> Iterator[Row]:
    """The factor between the ratio in a list and that of the same pair alone."""

    def row(way: str, listed: list[float], alone: list[float]) -> Row:
        factors = 10 ** np.abs(np.subtract(listed, alone))
        spread = {"median": np.nanmedian(factors), "largest": np.nanmax(factors)}
        return {"list": way, "pairs": str(len(factors)), "within 2": 100 * (factors <= 2).mean()} | spread

    wanted, accounts = (read_part(folder / "returns", part) for part in ("wanted", "accounts"))
    index, each = authorship.AccountIndex.of(accounts), dict(list(accounts.groupby("author")))
    listed, alone = [], []
    for _, own in list(wanted.groupby("author"))[: 2 * _WRITERS]:
        for found in authorship.search(index, own, top=2).dropna(subset="log10_ratio").to_dict("records"):
            listed.append(found["log10_ratio"])
            alone.append(authorship.verify(index, own, each[found["candidate"]])["log10_ratio"].item())
    yield row("search, one wanted writer", listed, alone)
    table = authorship.pairs(index.background, top=_WRITERS).dropna(subset="log10_ratio")
    ends = zip(table["first"], table["second"], strict=True)
    alone = [authorship.verify(index, each[one], each[other])["log10_ratio"].item() for one, other in ends]
    yield row("likely pairs", table["log10_ratio"].tolist(), alone)


def consecutive_accounts(folder: Path) -> Iterator[Row]:
    """The later half of one person's messages is under a new name, among 20 people. Counts of 12 trials."""
    for circle in _DATED:
        messages, found = read_circle(folder, circle), []
        sizes = messages.groupby("author").size()
        for seed in range(_TRIALS):
            authors = np.random.default_rng(seed).permutation(sizes.index[sizes >= 120])[:20]
            corpus = messages[messages["author"].isin(authors)].groupby("author").head(160)
            own = corpus.index[corpus["author"] == authors[0]]
            corpus.loc[own[len(own) // 2 :], "author"] = "new"
            planted = {authors[0], "new"}
            groups = [set(group) for group in authorship.train(corpus, "naive-bayes").card.second_accounts]
            table = authorship.pairs(corpus).query(f"link == '{STYLE}'")
            links = [set(pair) for pair in table[["first", "second"]].to_numpy()]
            for way, pairs in (("training", groups), ("pairs", links)):
                found.append((way, planted in pairs, sum(pair != planted for pair in pairs)))
        for by, sums in pd.DataFrame(found).groupby(0).sum().iterrows():
            yield {"circle": circle, "by": by, "found": str(sums[1]), "other pairs": str(sums[2])}


PARTS = (across_kinds, search_and_comparison, consecutive_accounts)
