"""Whether the promises hold on texts and strangers that training never saw.

    python -m benchmarks.trust DATA_FOLDER [--set NAME] [--parts NAME ...]

The set (people_50x200) needs `train.*`, `test.*` and `strangers.*`. Figures are in percent, or counts.
"""

import argparse
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property, wraps
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

import authorship
from authorship import Model, Rule
from authorship.decision.threshold import OperatingPoint
from authorship.methods.registry import DEFAULT_METHOD
from benchmarks import across_accounts, small_cases
from benchmarks.sets import print_table, read_part
from benchmarks.small_cases import Row, answers

DRAWS = 6
MOST_CASES = 150
DEFAULT, CLOSED = Rule(), Rule(strangers=0)
OTHER_KINDS = ("sms_30x200", "congress_50x1000")
REPETITIONS = (
    "a" * 3000,
    "ha" * 100,
    "ha" * 15,
    "lol " * 30,
    "the " * 12,
    "good morning " * 40,
    "zzzzzzzzzzzz",
)


_read = cache(read_part)


@dataclass(frozen=True)
class Data:
    folder: Path
    name: str
    method: str = DEFAULT_METHOD

    def part(self, part: str, name: str = "") -> pd.DataFrame:
        return _read(self.folder / (name or self.name), part)

    @cached_property
    def model(self) -> Model:
        return authorship.train(self.part("train"), self.method)

    def draws(self, count: int) -> Iterator[list[str]]:
        authors = sorted(self.part("train")["author"].unique())
        for seed in range(DRAWS):
            yield np.random.default_rng([count, seed]).choice(authors, count, replace=False).tolist()


def cases_of(messages: pd.DataFrame, size: int) -> list[tuple[str, list[str]]]:
    """Groups of `size` texts by one writer."""
    found = [
        (str(author), own.tolist()[begin : begin + size])
        for author, own in messages.groupby("author")["text"]
        for begin in range(0, len(own) - size + 1, size)
    ]
    return [found[at] for at in np.random.default_rng(0).permutation(len(found))[:MOST_CASES]]


def by(messages: pd.DataFrame, authors: list[str]) -> pd.DataFrame:
    return messages[messages["author"].isin(authors)]


def promises(data: Data) -> Iterator[Row]:
    """A target of 90% precision, with as many strangers as the model was told to expect."""
    for size, share in ((1, 0.0), (1, 0.2), (1, 0.5), (1, 0.9), (5, 0.2), (20, 0.2)):
        rule = Rule(strangers=share)
        known = answers(data.model, data.part("test"), size, rule).mean()
        strangers = (
            answers(data.model, data.part("strangers"), size, rule)["named"].mean() if share else np.nan
        )
        named = (1 - share) * known["named"] + share * np.nan_to_num(strangers)
        point = data.model.operating_point(rule, size)
        yield {
            "messages a case": size,
            "strangers": f"{share:.0%}",
            "accuracy": 100 * known["first"],
            "precision shown": _shown(point),
            "precision": 100 * (1 - share) * known["right"] / named if named else np.nan,
            "recall": 100 * known["right"],
            "strangers named": 100 * strangers,
        }


def style_promises(data: Data) -> Iterator[Row]:
    """The same for the method style."""
    return promises(replace(data, method="style"))


def drifting(data: Data) -> Iterator[Row]:
    """Single texts by listed authors, written later than the known ones."""
    for name in ("reuters_c50", "people_50x200_later"):
        model, test = authorship.train(data.part("train", name)), data.part("test", name)
        for rule in (CLOSED, DEFAULT):
            found, point = answers(model, test, 1, rule), model.operating_point(rule)
            yield {
                "set": name,
                "strangers": f"{rule.strangers:.0%}",
                "accuracy shown": 100 * model.card.accuracy.value,
                "accuracy": 100 * found["first"].mean(),
                "precision shown": _shown(point),
                "precision": 100 * found["right"].sum() / found["named"].sum(),
                "recall": 100 * found["right"].mean(),
            }


def files_of_strangers(data: Data) -> Iterator[Row]:
    """40 of the suspects' messages among 2,000 by strangers, in one file, with no share given."""
    for name, count in product((data.name, *OTHER_KINDS), (1, 2, 5)):
        train, test, totals = data.part("train", name), data.part("test", name), np.zeros(2)
        for seed in range(DRAWS):
            authors = (
                np.random.default_rng([count, seed]).permutation(sorted(train["author"].unique())).tolist()
            )
            if name == data.name:
                known, strangers = train, data.part("strangers")
            else:  # Two fifths of the set's authors become the strangers.
                outside = authors[-2 * len(authors) // 5 :]
                known = train[~train["author"].isin(outside)].groupby("author").head(180)
                strangers = by(train, outside).sample(2000, random_state=0)
            own = by(test, authors[:count]).sample(frac=1, random_state=0).head(40)
            file = pd.concat([own, strangers], ignore_index=True)
            given = authorship.train(known, suspects=authors[:count]).attribute(file["text"])["answer"]
            totals += (given == file["author"]).sum(), (given != "").sum()
            asked = DRAWS * len(own)
        yield {
            "set": name,
            "suspects": str(count),
            "names": str(int(totals[1])),
            "precision": 100 * totals[0] / totals[1],
            "recall": 100 * totals[0] / asked,
        }


def second_accounts(data: Data) -> Iterator[Row]:
    """A suspect, alone or one of two, has half of their messages under another name. Recall is theirs."""
    train, found = data.part("train"), []
    for names in (*data.draws(1), *data.draws(2)):
        moved = (train["author"] == names[0]) & (train.groupby("author").cumcount() % 2 == 0)
        split, asked = train.assign(author=train["author"].mask(moved, "~")), by(data.part("test"), names[:1])
        for place, corpus, suspects, keep_apart in (
            ("none", train[~moved], names, False),
            ("in the reference", split, names, False),
            ("in the reference, kept apart", split, names, True),
            ("among the suspects", split, [*names, "~"], False),
            ("among the suspects, kept apart", split, [*names, "~"], True),
        ):
            model = authorship.train(corpus, suspects=suspects, keep_apart=keep_apart)
            found.append((place, 100 * answers(model, asked)["right"].mean()))
    for where, recalls in pd.DataFrame(found).groupby(0, sort=False)[1]:
        yield {"second account": where, "recall": recalls.mean()}


def _shown(point: OperatingPoint) -> str:
    return f"{point.precision}, not promised" if point.caveat else str(point.precision)


def few_suspects(data: Data) -> Iterator[Row]:
    """Suspects drawn at random, with no reference population."""
    for count in (2, 3, 5, 8):
        models = [(authorship.train(by(data.part("train"), names)), names) for names in data.draws(count)]
        for size in (1, 5):
            yield {"suspects": str(count), "messages a case": str(size)} | _mean_rates(data, models, size)


def with_reference(data: Data) -> Iterator[Row]:
    """The same, with the set's other authors as the reference population."""
    for count in (1, 2, 5):
        models = [
            (authorship.train(data.part("train"), suspects=names), names) for names in data.draws(count)
        ]
        for size in (1, 5):
            yield {"suspects": str(count), "messages a case": str(size)} | _mean_rates(data, models, size)


def documents(data: Data) -> Iterator[Row]:
    """Counts of long texts."""
    for name, parts in (("novels", ["test"]), ("essays", ["test", "disguised"]), ("federalist", ["test"])):
        model = authorship.train(data.part("train", name))
        for part in parts:
            for rule in (DEFAULT, CLOSED):
                found = answers(model, data.part(part, name), 1, rule)
                row: Row = {
                    "set": f"{name}, {part}",
                    "strangers": f"{rule.strangers:.0%}",
                    "texts": len(found),
                }
                yield row | {column: int(found[column].sum()) for column in ("first", "right", "wrong")}


def mismatches(data: Data) -> Iterator[Row]:
    """The share named of what must get no name."""

    def row(what: str, named: "pd.Series[bool] | list[bool]") -> Row:
        return {"questioned": what, "cases": len(named), "named": 100 * float(np.mean(named))}

    model = data.model
    for kind in OTHER_KINDS:
        for size in (5, 20):
            yield row(
                f"{size} by a stranger from {kind}", answers(model, data.part("test", kind), size)["named"]
            )
    tens = cases_of(data.part("test"), 10)
    pairs = [one + other for (a, one), (b, other) in zip(tens, tens[1:], strict=False) if a != b]  # noqa: RUF007
    yield row("10 each by two known writers", [bool(model.case(texts).answer().author) for texts in pairs])
    for rule in (DEFAULT, CLOSED):
        named = model.with_rule(rule).attribute(REPETITIONS)["answer"] != ""
        yield row(f"Repeated characters or words, {rule.strangers:.0%} strangers", named)
    chats, tweets = data.part("train", OTHER_KINDS[0]), data.part("train")
    chatter, others = chats["author"].iloc[0], chats[chats["author"] != chats["author"].iloc[0]]
    suspects = [*next(data.draws(4)), chatter]
    known = pd.concat([tweets, by(chats, [chatter])])
    for label, one in (
        ("no reference", authorship.train(by(known, suspects))),
        ("tweets as reference", authorship.train(known, suspects=suspects)),
    ):
        yield row(
            f"Strangers' chats; one of five suspects is known by a chat; {label}",
            answers(one, others)["named"],
        )


def copies(data: Data) -> Iterator[Row]:
    """The share of texts with a note that they copy a known message."""
    random = np.random.default_rng(0)

    def edited(text: str, removed: int, added: list[str]) -> str:
        words = text.split()
        at = random.integers(len(words))
        return " ".join(words[:at] + added + words[at + removed :])

    known = random.choice(np.array(data.model.texts, object), 1000).tolist()
    for label, texts in (
        ("Known, with a word added", [edited(text, 0, ["honestly"]) for text in known]),
        ("Known, with a word changed", [edited(text, 1, ["honestly"]) for text in known]),
        ("Known, with a word removed", [edited(text, 1, []) for text in known]),
        ("By strangers", data.part("strangers")["text"].tolist()),
    ):
        noted = data.model.attribute(texts)["note"].str.contains("already among the known")
        yield {"texts": label, "noted": 100 * float(noted.mean())}


def _mean_rates(data: Data, models: list[tuple[Model, list[str]]], size: int) -> Row:
    test, strangers = data.part("test"), data.part("strangers")
    found = 100 * np.array(
        [
            (
                answers(model, by(test, names), size)["right"].mean(),
                answers(model, by(test, names), size, CLOSED)["right"].mean(),
                answers(model, strangers, size)["named"].mean(),
            )
            for model, names in models
        ]
    )
    labels = ("recall", "recall, no strangers assumed", "strangers named")
    return dict(zip(labels, found.mean(axis=0), strict=True)) | {"in the worst draw": found[:, 2].max()}


def _on_folder(part: Callable[[Path], Iterator[Row]]) -> Callable[[Data], Iterator[Row]]:
    return wraps(part)(lambda data: part(data.folder))


PARTS: dict[str, Callable[[Data], Iterator[Row]]] = {
    part.__name__: part
    for part in (
        promises,
        style_promises,
        drifting,
        few_suspects,
        with_reference,
        files_of_strangers,
        second_accounts,
        documents,
        mismatches,
        copies,
        *map(_on_folder, small_cases.PARTS + across_accounts.PARTS),
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--set", default="people_50x200")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    chosen = parser.parse_args()
    data = Data(chosen.folder, chosen.set)
    for name in chosen.parts:
        print(f"\n{name}: {PARTS[name].__doc__}\n")
        print_table(pd.DataFrame(PARTS[name](data)))


if __name__ == "__main__":
    main()
