"""The seconds that each question about accounts takes in the library, as a command and on its page.

    python -m benchmarks.verification_speed DATA --sets NAME [NAME ...] [--pictures DIR]

The wanted writer is the first 30 messages of a set's first author, and the other set those of the second. A
command is a whole process, with reading. A page is timed from the click, once the app has filled its caches.
Run it twice after an install, which compiles the kernels. Linux only.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import pandas as pd
from playwright.sync_api import Page

import authorship
from authorship.workspace.workspace import Workspace
from benchmarks.browser import chromium, running_app, settle
from benchmarks.page_speed import STOPWATCH, Times, fill_caches, seconds
from benchmarks.search_speed import command
from benchmarks.sets import find_sets, print_table, read_part

_MESSAGES = 30


@dataclass(frozen=True)
class Files:
    accounts: Path
    wanted: Path
    other: Path
    questioned: Path
    """The set's test messages, with their authors in the column `account`."""
    model: Path

    @classmethod
    def cut(cls, folder: Path, scratch: Path) -> "Files":
        messages = read_part(folder, "train")[["author", "text"]]
        one, two = (own.head(_MESSAGES) for _, own in list(messages.groupby("author"))[:2])
        tables = {
            "accounts": messages.drop(index=one.index.append(two.index)),
            "wanted": one.assign(author="wanted"),
            "other": two.assign(author="other"),
            "questioned": read_part(folder, "test")[["author", "text"]].rename(columns={"author": "account"}),
        }
        for name, table in tables.items():
            table.to_parquet(scratch / f"{name}.parquet", index=False)
        authorship.train(tables["accounts"]).save(scratch / "model")
        return cls(**{name: scratch / f"{name}.parquet" for name in tables}, model=scratch / "model")


def library(files: Files) -> Times:
    accounts, wanted, other = map(authorship.read, (files.accounts, files.wanted, files.other))
    model, questioned = authorship.load(files.model), pd.read_parquet(files.questioned)
    index = authorship.AccountIndex.of(accounts)
    calls: dict[str, Callable[[], object]] = {
        "search": partial(authorship.search, accounts, wanted),
        "search, learnt": partial(authorship.search, index, other),
        "compare": partial(authorship.compare, accounts, wanted, other),
        "compare, learnt": partial(authorship.compare, index.background, other, wanted),
        "pairs": partial(authorship.pairs, accounts),
        "changes": partial(authorship.changes, accounts),
        "attribute by account": partial(model.attribute, questioned, by="account"),
    }
    for name, call in calls.items():
        start = time.perf_counter()
        call()
        yield name, time.perf_counter() - start


def commands(files: Files) -> Times:
    sets = ["--known", files.wanted, "--questioned", files.other, "--report", files.model.with_name("a.html")]
    lines: dict[str, list[object]] = {
        "search": ["search", "--accounts", files.accounts, "--wanted", files.wanted],
        "compare": ["verify", "--background", files.accounts, *sets],
        "pairs": ["pairs", files.accounts],
        "changes": ["changes", files.accounts],
        "attribute by account": ["attribute", files.model, "--input", files.questioned, "--by", "account"],
    }
    for name, line in lines.items():
        yield name, command(*line)[0]["seconds"]


def pages(files: Files, pictures: Path | None) -> Times:
    workspace = Workspace(files.model.with_name("workspace"))
    corpus = workspace.add_corpus(authorship.read(files.accounts), "accounts")
    workspace.add_model(authorship.load(files.model), "model", corpus=corpus)
    fill_caches(workspace)
    with running_app(workspace.folder) as address, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 1200})
        page.add_init_script(STOPWATCH)
        page.goto(f"{address}/compare")
        settle(page)
        for name, took in _tour(page, files):
            if pictures:
                page.screenshot(path=pictures / f"{name}.png")
            yield name, took


def _tour(page: Page, files: Files) -> Times:
    def click(role: str, name: str) -> float:
        page.get_by_role(role, name=name, exact=True).first.click()  # type: ignore[arg-type]
        return seconds(page)

    def choose(name: str, number: int = 0) -> None:
        """Untimed. The stopwatch can miss so short a run, and would then wait for it."""
        page.get_by_role("radio", name=name, exact=True).nth(number).click()

    def paste(file: Path, button: str) -> float:
        page.get_by_role("textbox", name="Messages").fill("\n".join(pd.read_parquet(file)["text"]))
        settle(page)
        return click("button", button)

    page.get_by_role("combobox", name="Account").first.click()
    page.get_by_role("option").first.click()
    settle(page)
    choose("Paste", 1)
    yield "compare, learnt", paste(files.wanted, "Compare")
    click("tab", "Search")
    choose("Paste")
    yield "search", paste(files.wanted, "Search")
    yield "search, learnt", paste(files.other, "Search")
    page.get_by_text("Search a file of any size").click()
    page.get_by_role("textbox", name="Its path").fill(str(files.accounts))
    page.keyboard.press("Enter")
    yield "search of a path", seconds(page)
    yield "pairs", click("tab", "Likely pairs")
    yield "changes", click("tab", "More")
    click("link", "Attribute")
    choose("A file")
    page.locator("input[type=file]").set_input_files(files.questioned)
    page.get_by_role("button", name="Download").first.wait_for(timeout=600_000)
    settle(page)
    page.get_by_role("combobox", name="The column with the account").click()
    yield "attribute by account", click("option", "An answer for each account")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sets", nargs="+", required=True)
    parser.add_argument("--pictures", type=Path, metavar="DIR", help="keep a screenshot of each result here")
    chosen = parser.parse_args()
    columns: dict[str, dict[str, float]] = {}
    for folder in find_sets(chosen.folder, chosen.sets):
        with tempfile.TemporaryDirectory() as scratch:
            files = Files.cut(folder, Path(scratch))
            ways = {
                "library": library(files),
                "command": commands(files),
                "page": pages(files, chosen.pictures),
            }
            columns |= {f"{folder.name}: {way}": dict(times) for way, times in ways.items()}
    print_table(pd.DataFrame(columns).rename_axis("seconds").reset_index(), decimals=2)


if __name__ == "__main__":
    main()
