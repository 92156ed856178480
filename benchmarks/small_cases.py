"""Few suspects with few known messages, and a reference that may be of another circle, or none.

These are parts of `benchmarks.trust`. Each cell is the mean of several draws of suspects, in percent.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

import authorship
from authorship import Model, Rule
from benchmarks.circles import read_circle
from benchmarks.lineups import partners_rows

Row = dict[str, object]

DRAWS = 4
SUSPECTS, KNOWN, SIZES = range(1, 8), 50, (1, 3, 10)
FOREIGN = {"congress, recent": "people", "people": "congress, recent", "sms": "chat", "chat": "sms"}
"""The suspects' circle, and that of a reference which an analyst might take for theirs."""
LATER = pd.Timedelta(days=730)

_ASKED, _STRANGERS, _REFERENCE = 40, 14, 30


@dataclass(frozen=True)
class Draw:
    """Known messages, and later ones by the suspects, by strangers of their circle, and by their partners."""

    known: pd.DataFrame
    later: pd.DataFrame
    strangers: pd.DataFrame
    partners: pd.DataFrame
    others: pd.DataFrame
    """The messages of more people of the circle."""

    @classmethod
    def of(cls, circle: pd.DataFrame, suspects: int, known: int, seed: int) -> "Draw":
        sizes = circle.groupby("author").size()
        authors = np.random.default_rng([suspects, seed]).permutation(sizes.index[sizes >= known + _ASKED])
        chosen, strangers, others = np.split(authors, [suspects, suspects + _STRANGERS])
        turn = circle.groupby("author").cumcount()
        first, asked = turn < known, turn.between(known, known + _ASKED - 1)
        own = circle[first & circle["author"].isin(chosen)]
        rows = [partners_rows(circle, one.index.to_numpy())[:_ASKED] for _, one in own.groupby("author")]
        partners = circle.iloc[np.unique(np.concatenate(rows))]
        return cls(
            own,
            circle[asked & circle["author"].isin(chosen)],
            circle[asked & circle["author"].isin(strangers)],
            partners[~partners["author"].isin(chosen)],
            circle[(turn < 80) & circle["author"].isin(others[:_REFERENCE])],
        )

    def rates(self, model: Model) -> Iterator[Row]:
        """A row for each size of case and kind of writer. Strangers are also asked about with dates."""
        asked = {"recall": self.later, "strangers": self.strangers, "partners": self.partners}
        if self.known["time"].notna().all():
            asked["strangers, two years on"] = self.strangers.assign(time=self.known["time"].max() + LATER)
        for size, (name, messages) in product(SIZES, asked.items()):
            found = answers(model, messages, size, dated="years" in name)
            given = found["right" if name == "recall" else "named"]
            yield {"size": size, "figure": name, "share": 100 * given.mean(), "cases": len(given)}


def answers(
    model: Model, messages: pd.DataFrame, size: int = 1, rule: Rule | None = None, *, dated: bool = False
) -> pd.DataFrame:
    """For each run of `size` messages by one writer: whether it was `named`, whether the writer came `first`,
    whether the name was `right` or `wrong`, and its `probability`. The share of strangers is the rule's.
    """
    rule, authors = rule or model.rule, messages["author"]
    runs = messages.assign(run=authors + ":" + (authors.groupby(authors).cumcount() // size).astype(str))
    runs = runs[runs.groupby("run")["text"].transform("size") == size]
    table = model.with_rule(rule).attribute(
        runs[["text", "run", "time"] if dated else ["text", "run"]], by="run", strangers=rule.strangers
    )
    writers = table["run"].map(runs.groupby("run")["author"].first().replace(model.card.known_as))
    named, first = table["answer"] != "", table["candidate"] == writers
    outcome = {"named": named, "first": first, "right": named & first, "wrong": named & ~first}
    return pd.DataFrame(outcome).assign(probability=table["probability"])


@cache
def _results(folder: Path) -> pd.DataFrame:
    rows = []
    for circle, suspects, seed in product(FOREIGN, SUSPECTS, range(DRAWS)):
        draw = Draw.of(read_circle(folder, circle), suspects, KNOWN, seed)
        foreign, names = _reference(folder, FOREIGN[circle], seed), draw.known["author"].unique()
        models = {"foreign": authorship.train(draw.known, reference=foreign)}
        if suspects > 1:
            models["none"] = authorship.train(draw.known)
        models["fitting"] = authorship.train(draw.known, reference=draw.others)
        if seed < DRAWS // 2:
            models["fitting, stated"] = authorship.train(draw.known, reference=draw.others, same_circle=True)
            models["one file"] = authorship.train(pd.concat([draw.known, draw.others]), suspects=names)
            models["foreign, stated"] = authorship.train(draw.known, reference=foreign, same_circle=True)
        for reference, model in models.items():
            about = {"circle": circle, "suspects": suspects, "reference": reference}
            rows += [about | row for row in draw.rates(model)]
    return pd.DataFrame(rows).dropna()


def _summary(table: pd.DataFrame, by: list[str]) -> Iterator[Row]:
    """Each cell is for 1, 3 and 10 messages. Partners are few, so each of their cases weighs the same."""
    weights = table["cases"].where(table["figure"] == "partners", 1)
    keys = [table[name] for name in (*by, "figure", "size")]
    means = (table["share"] * weights).groupby(keys).sum() / weights.groupby(keys).sum()
    cells = means.groupby([*by, "figure"]).agg(lambda own: ", ".join(f"{share:.1f}" for share in own))
    for row in cells.unstack().reset_index().to_dict("records"):
        yield {str(name): value for name, value in row.items()}


def any_reference(folder: Path) -> Iterator[Row]:
    """One to seven suspects with 50 known messages: no reference, a foreign one or a fitting one."""
    table = _results(folder).query("reference in ('none', 'foreign', 'fitting')")
    yield from _summary(table.assign(cases_of="All"), ["cases_of"])
    for name in ("circle", "reference", "suspects"):
        yield from _summary(table.assign(cases_of=table[name].astype(str)), ["cases_of"])


def stated_circle(folder: Path) -> Iterator[Row]:
    """The same in each circle, also where the analyst states, rightly or not, that the reference fits."""
    yield from _summary(_results(folder), ["reference"])
    yield from _summary(_results(folder), ["reference", "circle"])


def _reference(folder: Path, name: str, seed: int) -> pd.DataFrame:
    circle = read_circle(folder, name)
    authors = np.random.default_rng(seed).permutation(circle["author"].unique().tolist())[:_REFERENCE]
    chosen = circle[circle["author"].isin(authors)].groupby("author").head(80)
    return chosen.assign(author="reference " + chosen["author"])


PARTS = (any_reference, stated_circle)
