"""Few suspects with few known messages, and a reference that may be of another circle, or none.

These are parts of `benchmarks.trust`. Each cell is the mean of several draws of suspects, in percent.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

import authorship
from authorship import Model, Rule
from benchmarks.circles import read_circle
from benchmarks.lineups import partners_rows

Row = dict[str, object]

DRAWS = 8
CORPORA = ("congress, recent", "people", "people, dated", "sms", "chat", "tweets2009", "sms_chinese")
PAIRINGS = (
    ("congress, recent", "people"),
    ("congress, recent", "congress, old"),
    ("people", "congress, recent"),
    ("people", "sms"),
    ("sms", "people"),
    ("sms", "chat"),
    ("chat", "sms"),
    ("chat", "people"),
)
"""The suspects' circle, and the reference's."""
FITTING = ("congress, recent", "people", "sms", "chat")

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

    def rates(self, model: Model) -> dict[str, float]:
        found = {"rests on the ratio": model.population.alone[: len(model.authors)].mean()}
        for size in (1, 10):
            own = answers(model, self.later, size)
            found[f"recall, {size}"] = own["right"].mean()
            found[f"strangers, {size}"] = answers(model, self.strangers, size)["named"].mean()
            found[f"partners, {size}"] = answers(model, self.partners, size)["named"].mean()
        return {name: 100 * value for name, value in found.items()}


def answers(model: Model, messages: pd.DataFrame, size: int = 1, rule: Rule | None = None) -> pd.DataFrame:
    """For each run of `size` messages by one writer: whether it was `named`, whether the writer came `first`,
    whether the name was `right` or `wrong`, and its `probability`. The share of strangers is the rule's.
    """
    rule, authors = rule or model.rule, messages["author"]
    runs = messages.assign(run=authors + ":" + (authors.groupby(authors).cumcount() // size).astype(str))
    runs = runs[runs.groupby("run")["text"].transform("size") == size]
    table = model.with_rule(rule).attribute(runs[["text", "run"]], by="run", strangers=rule.strangers)
    writers = table["run"].map(runs.groupby("run")["author"].first().replace(model.card.known_as))
    named, first = table["answer"] != "", table["candidate"] == writers
    outcome = {"named": named, "first": first, "right": named & first, "wrong": named & ~first}
    return pd.DataFrame(outcome).assign(probability=table["probability"])


def other_references(folder: Path) -> Iterator[Row]:
    """One and two suspects with 60 known messages, and a reference from a second file."""
    for circle, other in (*PAIRINGS, *zip(FITTING, FITTING, strict=True)):
        for suspects in (1, 2):
            found = []
            for seed in range(DRAWS):
                draw = Draw.of(read_circle(folder, circle), suspects, 60, seed)
                reference = draw.others if other == circle else _reference(folder, other, seed)
                found.append(draw.rates(authorship.train(draw.known, reference=reference)))
            yield {"circle": circle, "reference": other, "suspects": str(suspects)} | _mean(found)


def three_of_the_circle(folder: Path) -> Iterator[Row]:
    """One suspect, a reference of another circle, and three people of their own in the suspect's file."""
    for circle, other in PAIRINGS[::2]:
        found = []
        for seed in range(DRAWS):
            draw = Draw.of(read_circle(folder, circle), 1, 60, seed)
            three = draw.others[draw.others["author"].isin(draw.others["author"].unique()[:3])]
            suspects, reference = draw.known["author"].unique(), _reference(folder, other, seed)
            model = authorship.train(pd.concat([draw.known, three]), suspects=suspects, reference=reference)
            found.append(draw.rates(model))
        yield {"circle": circle, "reference": other} | _mean(found)


def no_reference(folder: Path) -> Iterator[Row]:
    """Suspects with 40 known messages each, and nobody else."""
    for circle in CORPORA:
        for suspects in (2, 4, 6):
            seeds = range(4 * DRAWS if circle == "chat" else DRAWS)  # Few partners write ten messages.
            draws = [Draw.of(read_circle(folder, circle), suspects, 40, seed) for seed in seeds]
            found = [draw.rates(authorship.train(draw.known)) for draw in draws]
            yield {"circle": circle, "suspects": str(suspects)} | _mean(found)


def _reference(folder: Path, name: str, seed: int) -> pd.DataFrame:
    circle = read_circle(folder, name)
    authors = np.random.default_rng(seed).permutation(circle["author"].unique().tolist())[:_REFERENCE]
    chosen = circle[circle["author"].isin(authors)].groupby("author").head(80)
    return chosen.assign(author="reference " + chosen["author"])


def _mean(found: list[dict[str, float]]) -> Row:
    return {str(name): value for name, value in pd.DataFrame(found).mean().items()}


PARTS = (no_reference, other_references, three_of_the_circle)
