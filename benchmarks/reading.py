"""How reading and cleaning scale, what raw dumps cost, how quickly input past a limit is refused, and whether
any pattern is slower than linear.

    python -m benchmarks.reading [--rows 1000000] [--only-patterns]
    python -m benchmarks.reading --exactness [--sms FILE.parquet]    # round trips and random transcripts
    python -m benchmarks.reading --costs                             # a novel in a table, and small files

It writes its own files into a temporary folder and reads each in a fresh process. Linux or macOS.
"""

import argparse
import gzip
import json
import multiprocessing
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from itertools import chain, islice, product
from pathlib import Path
from random import Random
from typing import IO

import pandas as pd

from authorship.corpus.readers.common import limits
from authorship.errors import InputError
from benchmarks.round_trips import FORMATS, LINES, outcomes, round_trip, transcript

MEMORY_CAP = 2 * 1024**3
WORDS = [f"{start}{end}" for start in ("ba", "Ko", "mi", "tré", "@su", "la,") for end in "bcdfgklmnprst🙂"]


def messages() -> Iterator[tuple[str, str, str]]:
    random = Random(0)
    while True:
        day = f"2024-{random.randint(1, 12):02}-{random.randint(1, 28):02} 09:{random.randint(0, 59):02}:00"
        yield f"user{random.randrange(1_000)}", " ".join(random.choices(WORDS, k=random.randint(2, 30))), day


def write_csv(path: Path, rows: int) -> Path:
    with path.open("w", encoding="utf-8") as stream:
        stream.write("author,text,time\n")
        stream.writelines(f'{author},"{text}",{day}\n' for author, text, day in islice(messages(), rows))
    return path


def write_marked(path: Path, rows: int) -> Path:
    """As a scraper saves tweets: every sixth text has an entity, and one author in ten has byte literals."""
    table = pd.DataFrame(islice(messages(), rows), columns=["author", "text", "time"])
    table.loc[::6, "text"] += " &amp; more"
    scraped = table["author"].str.endswith("0")
    table.loc[scraped, "text"] = table.loc[scraped, "text"].map(lambda text: repr(text.encode()))
    table.to_csv(path, index=False)
    return path


def write_forum(path: Path, authors: int, rows: int) -> Path:
    """Most authors have one message. One in ten has a word of their own."""
    random = Random(0)
    writers = [*range(authors), *(int(authors * random.random() ** 3) for _ in range(rows - authors))]
    texts = (
        f"{text} zz{n}q" if n % 10 == 0 else text
        for n, (_, text, _) in zip(writers, messages(), strict=False)
    )
    pd.DataFrame({"author": writers, "text": list(texts)}).to_csv(path, index=False)
    return path


def time_command(label: str, *arguments: str | Path) -> None:
    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "authorship", *arguments], check=True, capture_output=True)
    print(f"{label}: {time.perf_counter() - start:.1f} s", flush=True)


def fill(stream: IO[bytes] | gzip.GzipFile) -> None:
    block = b"ada,the same few words again\n" * 100_000
    for _ in range(limits.MAX_BYTES // len(block) + 1):
        stream.write(block)


def past_the_limits(folder: Path) -> Iterator[Path]:
    line = json.dumps({"author": "ada", "text": "the same few words again"}) + "\n"
    contents = {
        "too many rows.jsonl": line * (limits.MAX_ROWS + 1),
        "too long a text.csv": "author,text\nada," + "a" * (limits.MAX_TEXT_LENGTH + 1),
        "too deep.json": "[" * 1_000_000,
    }
    for name, content in contents.items():
        (folder / name).write_text(content, encoding="utf-8")
        yield folder / name
    with (
        zipfile.ZipFile(folder / "too large.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("messages.csv", "w", force_zip64=True) as member,
    ):
        fill(member)
    yield folder / "too large.zip"
    with gzip.open(folder / "too large.csv.gz", "wb", compresslevel=1) as stream:
        fill(stream)
    yield folder / "too large.csv.gz"


def read_and_clean(path: Path, memory_cap: int | None) -> tuple[float, float, str]:
    """Seconds, the process's peak memory in MB, and what came of it."""
    if memory_cap:
        resource.setrlimit(resource.RLIMIT_AS, (memory_cap, memory_cap))
    from authorship.corpus.cleaning import clean
    from authorship.corpus.reading import read

    start = time.perf_counter()
    try:
        outcome = repr(clean(read(path)))
    except InputError as error:
        outcome = f"refused: {error}"
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - start, peak, outcome


def measure(path: Path, memory_cap: int | None = None) -> tuple[float, float]:
    with ProcessPoolExecutor(1, mp_context=multiprocessing.get_context("forkserver")) as process:
        seconds, peak, outcome = process.submit(read_and_clean, path, memory_cap).result()
    print(f"{path.name:22} {seconds:6.2f} s {peak:6.0f} MB  {outcome}", flush=True)
    return seconds, peak


RUNS = [
    "a", "!", " ", "<", "> ", "\n> a", "On ", "1/", "1:", "\u200e", "a.", "@a-", "@好", "u/", "<p", "<a b=",
    "<!--", "<b>", "\nFrom x", "[1/1 1:11] ", "\n9:30 a", "\u0301\u0316", "[quote]", "[", "“", "a: ", "\n",
    "\nab", "&a", "\\u", "http://", "a/", "-",
]  # fmt: skip
CARRIERS = {
    "a.csv": "author,text\n" + "".join(f'{name},"<p>a b {{0}}"\n' for name in ("ada", "bo", "cy")),
    "chat.txt": "13/03/2024, 18:04 - Ada: {0}\n13/03/2024, 18:05 - Bo: {0}",
    "Ada_essay.txt": "{0}",
    "a.eml": "From: ada@example.org\nSubject: x\n\nOn {0}:\n> quoted",
    "html.eml": "From: ada@example.org\nSubject: x\nContent-Type: text/html\n\n{0}",
}


def growth_of_patterns(folder: Path, repeats: int = 10_000) -> None:
    """Read, clean and mask a text that is a long run of one thing, and the same at ten times the length."""
    from authorship.corpus.cleaning import clean
    from authorship.corpus.reading import read
    from authorship.text.masking import mask

    def seconds(name: str, run: str, count: int) -> float:
        text = f"x{run * count}x example.org"
        (folder / name).write_text(CARRIERS[name].format(text), encoding="utf-8")
        start = time.process_time()
        with suppress(InputError):
            clean(read(folder / name))
        mask(text)
        return time.process_time() - start

    ratios = {}
    for name, run in product(CARRIERS, RUNS):
        short = seconds(name, run, repeats)
        ratios[name, run] = seconds(name, run, 10 * repeats) / short
    print(f"Ten times the length, for {len(ratios)} runs of one thing; the greatest factors of time:")
    for name, run in sorted(ratios, key=ratios.__getitem__, reverse=True)[:5]:
        print(f"{ratios[name, run]:6.1f}  {run!r} in {name}")


def conversations(sms: Path | None) -> dict[str, list[list[tuple[str, str]]]]:
    """Real messages, in chats of a few writers. Their ends are stripped, as every reader does."""
    from authorship.corpus.chit_chat import all_lines

    sets = {"Chit-Chat": all_lines().head(40_000)}
    if sms:
        table = pd.read_parquet(sms)
        table = table.assign(conversation=pd.factorize(table["author"])[0] // 3)
        sets["sms"] = table.sample(frac=1, random_state=0)
    chats = {}
    for name, lines in sets.items():
        lines = lines.assign(text=lines["text"].str.strip()).query("text != ''")
        chats[name] = [
            list(zip(one["author"], one["text"], strict=True)) for _, one in lines.groupby("conversation")
        ]
    return chats


def exactness(folder: Path, sms: Path | None) -> None:
    from authorship.corpus.reading import read_questioned

    for name, chats in conversations(sms).items():
        count = sum(map(len, chats))
        for format in FORMATS:
            missed = sum(len(round_trip(folder, format, chat, seed)) for seed, chat in enumerate(chats))
            print(
                f"{name}, {format}: {count - missed:,} of {count:,} exact, {1 - missed / count:.3%}",
                flush=True,
            )
        by_writer: dict[str, list[str]] = {}
        for author, text in chain.from_iterable(chats):
            by_writer.setdefault(author, []).append(" ".join(text.split()))
        whole = 0
        for lines in by_writer.values():
            (folder / "questioned.txt").write_text("\n".join(lines), encoding="utf-8")
            with suppress(InputError):
                asked = read_questioned(folder / "questioned.txt")
                whole += asked["verbatim"].tolist() == lines and not asked["author"].any()
        print(f"{name}, one writer's lines as a questioned file: {whole} of {len(by_writer)} as typed")
    print("1,000 random transcripts:", dict(Counter(outcomes(folder, range(1_000)).values())))


def costs(folder: Path, files: int = 500) -> None:
    from authorship.corpus.reading import read

    table = pd.DataFrame(islice(messages(), 1_350), columns=["author", "text", "time"])
    lines = (f"{text} {text}:" for _, text, _ in islice(messages(), 20_000))
    table.loc[len(table)] = [
        "novelist",
        "\n".join(line[:50] for line in lines)[:500_000],
        "2024-12-31 09:00:00",
    ]
    table.to_csv(folder / "with a novel.csv", index=False)
    measure(folder / "with a novel.csv")
    for suffix in ("csv", "json", "txt", "eml", "md"):
        for number in range(files):
            rows = table[:-1].sample(5, random_state=number).assign(author=f"user{number}")
            said = list(zip(rows["author"], rows["text"], strict=True))
            contents = {
                "csv": rows.to_csv(index=False),
                "json": str(rows.to_json(orient="records")),
                "txt": transcript(LINES["WhatsApp, Android"], said),
                "eml": f"From: user{number}@example.org\nSubject: x\n\n{said[0][1]}",
                "md": said[0][1],
            }
            (folder / suffix).mkdir(exist_ok=True)
            (folder / suffix / f"user{number}_a.{suffix}").write_text(contents[suffix], encoding="utf-8")
        read(folder / suffix / f"user0_a.{suffix}")  # So that no import is timed.
        start = time.perf_counter()
        corpus = read(folder / suffix)
        each = 1_000 * (time.perf_counter() - start) / files
        print(f"{files} small {suffix} files: {each:.1f} ms each, {corpus}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--only-patterns", action="store_true")
    parser.add_argument("--exactness", action="store_true")
    parser.add_argument("--sms", type=Path, help="a Parquet file of text messages: author, text")
    parser.add_argument("--costs", action="store_true")
    chosen = parser.parse_args()
    rows = chosen.rows
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if chosen.only_patterns:
            growth_of_patterns(folder)
        if chosen.exactness:
            exactness(folder, chosen.sms)
        if chosen.costs:
            costs(folder)
        if chosen.only_patterns or chosen.exactness or chosen.costs:
            return
        small, large = (measure(write_csv(folder / f"{n} rows.csv", n)) for n in (rows // 10, rows))
        print(f"Ten times the rows: {large[0] / small[0]:.1f} times the time,", end=" ")
        print(f"{large[1] / small[1]:.1f} times the memory.")
        marked = measure(write_marked(folder / "with marks.csv", rows))
        print(f"With marks to undo: {marked[0] / large[0]:.1f} times the time.\n")
        forum = write_forum(folder / "forum.csv", 30_000, 50_000)
        time_command("signatures, 30,000 authors and 50,000 rows", "signatures", forum)
        dump = write_csv(folder / "too many rows.csv", limits.MAX_ROWS + 1)
        time_command("read --author, past the limit of rows", "read", dump, "--author", "user7")
        print("\nPast a limit, with 2 GB of address space:")
        for path in chain([dump], past_the_limits(folder)):
            measure(path, MEMORY_CAP)
            path.unlink()


if __name__ == "__main__":
    main()
