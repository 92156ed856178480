"""Casework with known answers: read from a folder that has a `truth` file, or cut from any corpus."""

from pathlib import Path

import numpy as np
import pandas as pd

import authorship
from benchmarks.circles import read_circle
from benchmarks.sets import read_part

PLANTED = "planted second account"

_MOST_TIMELINES = 100


def in_order(path: Path | str) -> pd.DataFrame:
    """The path `chat` stands for the Chit-Chat corpus."""
    messages = read_circle(Path(), "chat") if str(path) == "chat" else authorship.read(path).messages
    return messages.sort_values("time", kind="stable")


def returns(path: Path, wanted: int, account: int) -> tuple[pd.DataFrame, pd.DataFrame, dict[str, str]]:
    """The wanted writers' oldest messages, the newest of two thirds of them, and each account's owner."""
    if path.is_dir():
        truth = pd.read_parquet(path / "truth.parquet")
        return read_part(path, "wanted"), read_part(path, "accounts"), dict(truth[["author", "owner"]].values)
    by_writer = _long_enough(in_order(path), wanted + account).groupby("author")
    owners = {f"account {at}": str(name) for at, name in enumerate(by_writer.groups) if at % 3}
    later = by_writer.tail(account)
    later = later.assign(author=later["author"].map({owner: name for name, owner in owners.items()}))
    return by_writer.head(wanted), later.dropna(subset="author"), owners


def handovers(path: Path, length: int, seed: int, stretch: int = 0) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Timelines, and the `before` of those with a second writer, who has no other, and keeps on to the end
    or for a `stretch` of messages. `path` is a folder with such a case, or a corpus to cut one from."""
    if path.is_dir():
        return read_part(path, "accounts"), pd.read_parquet(path / "truth.parquet").set_index("author")
    return spliced(in_order(path), length, seed, stretch)


def spliced(
    messages: pd.DataFrame, length: int, seed: int, stretch: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    random = np.random.default_rng(seed)
    writers = [own.tail(length) for _, own in _long_enough(messages, length).groupby("author")]
    writers = [writers[at] for at in random.permutation(len(writers))[:_MOST_TIMELINES]]
    before = {}
    for at in range(len(writers) // 5):
        own, cut = writers[at], int(random.integers(length // 4, length - length // 4))
        stop = cut + stretch if stretch else length
        texts = [*own["text"][:cut], *writers.pop()["text"][cut:stop], *own["text"][stop:]]
        writers[at], before[own["author"].iloc[0]] = own.assign(text=texts), cut
    return pd.concat(writers), pd.Series(before).to_frame("before")


def planted(messages: pd.DataFrame, size: int, seed: int) -> tuple[pd.DataFrame, str]:
    """One author's last messages under another name, and that author."""
    names = sorted(set(_long_enough(messages, 2 * size)["author"]))
    owner = str(np.random.default_rng(0).permutation(names)[seed])
    moved = messages.index.isin(messages[messages["author"] == owner].index[-size:])
    return messages.assign(author=messages["author"].mask(moved, PLANTED)), owner


def shuffled(messages: pd.DataFrame, seed: int) -> pd.DataFrame:
    return messages.assign(author=np.random.default_rng(seed).permutation(messages["author"].to_numpy()))


def _long_enough(messages: pd.DataFrame, count: int) -> pd.DataFrame:
    return messages[messages.groupby("author")["text"].transform("size") >= count]
