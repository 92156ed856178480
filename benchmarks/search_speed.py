"""The search of many accounts: what a shortlist loses, and its time and memory.

    python -m benchmarks.search_speed shortlist SET          (a folder with train and test, as crowd_1000x70)
    python -m benchmarks.search_speed scale DATA_FOLDER [--accounts 100000] [--cluster]
    python -m benchmarks.search_speed memory CORPUS

`scale` makes up accounts of 20 messages from the corpora in DATA_FOLDER, hides one real writer among them,
and searches a tenth of them and then all. `--cluster` also does so on two Dask workers on this computer.
`memory` puts one text of 500,000 characters among the first tweets of a corpus. Linux only.
"""

import argparse
import io
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pandas as pd

import authorship
from authorship.verification import shortlist as shortlisting
from benchmarks.account_cases import in_order
from benchmarks.sets import print_table, read_part

_SOURCES = ("crowd_1000x70", "tweets2009_198x200")
"""Neither has the hidden writer."""

_MESSAGES = 20
_HIDDEN = "the hidden writer"


def command(*arguments: object) -> tuple[dict[str, float], str]:
    """The seconds and gigabytes of one of the workbench's commands, and what it printed."""
    start = time.perf_counter()
    line = [sys.executable, "-m", "benchmarks.peak", sys.executable, "-m", "authorship", *map(str, arguments)]
    printed, _, peak = (
        subprocess.run(line, check=True, capture_output=True, text=True).stdout.strip().rpartition("\n")
    )
    return {"seconds": time.perf_counter() - start, "GB": float(peak)}, printed


def shortlist(chosen: argparse.Namespace) -> None:
    """Each writer's test messages are wanted, among all the training accounts."""
    accounts, wanted = read_part(chosen.set, "train"), read_part(chosen.set, "test")
    wanted = wanted[wanted["author"].isin(wanted["author"].unique()[: chosen.writers])]
    tables = {}
    with patch.object(shortlisting, "MOST_ACCOUNTS", 0):
        # Few at a time, or the writers' shortlists together would hold every account.
        groups = pd.factorize(wanted["author"])[0] // chosen.at_once
        index = authorship.AccountIndex.of(accounts)
        tables["full"] = pd.concat(authorship.search(index, own) for _, own in wanted.groupby(groups))
        tables["shortlist"] = pd.concat(authorship.search(accounts, own) for _, own in wanted.groupby(groups))
    rows = []
    for name, table in tables.items():
        first = (table["candidate"] == table["wanted"]).mean()
        rows.append({"search": name, "writers": len(table), "right account first": first})
    print_table(pd.DataFrame(rows), decimals=3)


def made_up(folder: Path, count: int) -> pd.DataFrame:
    """Each account has one real author's messages, cut in half and joined anew, so that none is a copy."""
    real = pd.concat(pd.read_parquet(folder / name / "train.parquet") for name in _SOURCES)
    real = real.sort_values("author", kind="stable", ignore_index=True)
    sizes, random = real.groupby("author").size().to_numpy(), np.random.default_rng(0)
    models = random.integers(len(sizes), size=count).repeat(_MESSAGES)
    halves = []
    for part in (r"^(.{0,45}\S*)", r"^.{0,45}\S*(.*)"):
        rows = (np.cumsum(sizes) - sizes)[models] + random.integers(sizes[models])
        halves.append(real["text"].str.extract(part, expand=False).iloc[rows].reset_index(drop=True))
    authors = pd.Series([f"account {number}" for number in range(count)]).repeat(_MESSAGES)
    return pd.DataFrame({"author": authors.to_numpy(), "text": halves[0] + halves[1]})


def scale(chosen: argparse.Namespace) -> None:
    strangers = read_part(chosen.folder / "people_50x200", "strangers")
    own = strangers.loc[strangers["author"] == strangers["author"].min(), ["author", "text"]]
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        dump, wanted = Path(folder, "dump.parquet"), Path(folder, "wanted.parquet")
        own.head(_MESSAGES).to_parquet(wanted)
        for count in (chosen.accounts // 10, chosen.accounts):
            accounts = pd.concat(
                [made_up(chosen.folder, count - 1), own.tail(_MESSAGES).assign(author=_HIDDEN)]
            )
            accounts.sample(frac=1, random_state=0).to_parquet(dump, index=False)
            del accounts
            given = ["search", "--accounts", dump, "--wanted", wanted, "--top", 10, "--format", "csv"]
            figures, printed = command(*given)
            best = pd.read_csv(io.StringIO(printed)).iloc[0]
            rows.append(
                {"accounts": count, **figures, "first": best["candidate"], "chance": best["probability"]}
            )
        if chosen.cluster:
            from distributed import LocalCluster

            with LocalCluster(
                n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
            ) as cluster:
                figures, again = command(*given, "--scheduler", cluster.scheduler_address)
            rows.append(
                {"accounts": count, **figures, "first": "the same table" if again == printed else "DIFFERS"}
            )
    print_table(pd.DataFrame(rows), decimals=2)


def memory(chosen: argparse.Namespace) -> None:
    messages = in_order(chosen.corpus)[["author", "text"]]
    novel = messages.head(1).assign(text=" ".join(messages["text"].tail(8_000))[:500_000])
    tweets = messages[messages["author"].isin(messages["author"].unique()[:12])].groupby("author").head(40)
    with tempfile.TemporaryDirectory() as folder:
        file, other = Path(folder, "tweets.parquet"), Path(folder, "novel.parquet")
        pd.concat([novel, tweets]).assign(time=pd.date_range("2024", periods=len(tweets) + 1)).to_parquet(
            file
        )
        novel.assign(author="novelist", text=novel["text"].str[::-1]).to_parquet(other)
        rows = [
            {"command": given[0]} | command(*given)[0]
            for given in (
                *([name, str(file)] for name in ("pairs", "changes", "accounts")),
                ["search", "--accounts", str(file), "--wanted", str(other)],
                ["verify", "--background", str(file), "--known", str(file), "--questioned", str(other)],
            )
        ]
    print_table(pd.DataFrame(rows), decimals=2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    runs, own = parser.add_subparsers(required=True), {}
    for run, paths in (
        (shortlist, ["set"]),
        (scale, ["folder"]),
        (memory, ["corpus"]),
    ):
        own[run] = runs.add_parser(run.__name__)
        own[run].set_defaults(run=run)
        for name in paths:
            own[run].add_argument(name, type=Path)
    own[shortlist].add_argument("--at-once", type=int, default=7)
    own[shortlist].add_argument("--writers", type=int, default=210)
    own[scale].add_argument("--accounts", type=int, default=100_000)
    own[scale].add_argument("--cluster", action="store_true")
    chosen = parser.parse_args()
    chosen.run(chosen)


if __name__ == "__main__":
    main()
