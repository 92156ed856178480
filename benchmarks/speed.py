"""Time and peak memory of each feature through each interface, beside scikit-learn in the same run.

    python -m benchmarks.speed DATA_FOLDER [--sets NAME ...] [--parts commands library sizes batch long]

Run it on an idle machine, under Linux, after `make test`: compiling kernels is not timed.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median

import pandas as pd

import authorship
from authorship.attribution import evidence
from authorship.charts.report import case_report
from authorship.profiles.index import Profiles
from benchmarks import baselines
from benchmarks.sets import find_sets, print_table, read_part

Figures = Iterator[tuple[str, str]]
"""What was measured, and the figure with its unit."""
_BATCH = 40_000
_LONG = 500_000


def process(*arguments: object) -> tuple[float, float, str]:
    """Seconds, peak gigabytes and output of a whole `python -m` process."""
    start = time.perf_counter()
    # A child's own peak counts the memory of whatever forked it, so a small process stands in between.
    command = [sys.executable, "-m", "benchmarks.peak", sys.executable, "-m", *map(str, arguments)]
    *output, peak = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    return time.perf_counter() - start, float(peak), "\n".join(output)


def described(seconds: float, gigabytes: float, _: str = "") -> str:
    return f"{seconds:.2f} s, {gigabytes:.2f} GB"


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def training(folder: Path, scratch: Path, against: list[str]) -> Figures:
    def train(source: Path, method: str = "ensemble") -> tuple[float, float, str]:
        return process(
            "authorship", "train", source, "--method", method, "--output", scratch / method, "--overwrite"
        )

    known = read_part(folder, "train")
    known[known.groupby("author").cumcount() % 10 == 0].to_parquet(scratch / "tenth.parquet")
    train(scratch / "tenth.parquet")  # Compiles whatever is not compiled yet.
    tenth, source = train(scratch / "tenth.parquet"), next(folder.glob("train.*"))
    whole = train(source)
    yield "command: train", described(*whole)
    yield (
        "against a tenth of the texts",
        f"{whole[0] / tenth[0]:.1f}× time, {whole[1] / tenth[1]:.1f}× memory",
    )
    yield "model file", f"{(scratch / 'ensemble').stat().st_size / 1e6:.0f} MB"
    for name in against:
        method = "svm" if name == "libsvm" else "ensemble"
        seconds = train(source, method)[0] if name == "libsvm" else whole[0]
        _, peak, fit = process("benchmarks.baselines", folder, name)
        yield f"{name} baseline, one fit", described(float(fit), peak)
        yield f"train with {method} is faster than {name} by", f"{float(fit) / seconds:.1f}×"


def commands(folder: Path, scratch: Path) -> Figures:
    known, asked, model = next(folder.glob("train.*")), next(folder.glob("test.*")), scratch / "ensemble"
    test = read_part(folder, "test")
    text, author = test["text"][0], test["author"][0]
    test[test["author"] == author].to_parquet(pair := scratch / "pair.parquet")
    test[test["author"] == test["author"].unique()[1]].to_parquet(other := scratch / "other.parquet")
    runs: dict[str, list[object]] = {
        "--help": ["--help"],
        "read --clean": ["read", known, "--clean", "--format", "csv"],
        "attribute, one text": ["attribute", model, "--", text],
        "attribute, the test file": ["attribute", model, "--input", asked, "--format", "csv"],
        "evaluate": ["evaluate", model, "--test", asked],
        "report": ["report", "--output", scratch / "report.html", "--overwrite", model, "--", text],
        "signatures": ["signatures", known, "--format", "csv"],
        "patterns": ["patterns", known, "--format", "csv"],
        "accounts": ["accounts", known],
        "verify": ["verify", "--background", known, "--known", pair, "--questioned", other],
        "experiment, one small cell": [
            *["experiment", "accuracy-by-size", known, "--sizes", 30, "--groups", 1, "--group-size", 10]
        ],
    }
    for name, arguments in runs.items():
        yield f"command: {name}", described(*process("authorship", *arguments))


def library(folder: Path, scratch: Path) -> Figures:
    texts, known = read_part(folder, "test")["text"].tolist(), read_part(folder, "train")
    yield "library: open the model", f"{timed(lambda: authorship.load(scratch / 'ensemble')):.2f} s"
    model = authorship.load(scratch / "ensemble")

    def with_evidence(text: str) -> None:
        case = model.case(text)
        if case.answer().candidate:
            for part in (case.candidates, lambda: evidence.contrast(case), lambda: evidence.habits(case)):
                part()
            evidence.track_record(case)
            evidence.style_opinion(case)

    yield "library: first message with evidence", f"{timed(lambda: with_evidence(texts[0])):.2f} s"
    spread = texts[1 :: len(texts) // 40 + 1]
    yield "library: one message with evidence", _typical(with_evidence, spread)
    yield "library: one report", _typical(lambda text: case_report(model.case(text)), spread[:5])
    yield "library: a batch", f"{len(texts) / timed(lambda: model.attribute(texts)):,.0f} a second"
    start = time.perf_counter()
    profiles = Profiles(known["text"], known["author"])
    yield "library: index the authors", f"{time.perf_counter() - start:.2f} s"
    yield "library: one author's signatures", _typical(profiles.signatures, list(model.authors[:10]))


def sizes(folder: Path, _: Path) -> Figures:
    """`authorship.train` against the baseline's bare fit, both in this process."""
    known = read_part(folder, "train")
    for each in (27, 120, 180):
        some = known.groupby("author").head(each)
        works = partial(authorship.train, some), partial(baselines.fit, "tfidf", some)
        ours, theirs = (min(timed(work) for _ in range(3)) for work in works)
        yield f"library: train on {len(some):,}", f"{ours:.2f} s against {theirs:.2f} s, {theirs / ours:.1f}×"


def batch(folder: Path, scratch: Path) -> Figures:
    """Whole answers, notes included, against the bare predictions of a fitted pipeline."""
    model, pipeline = (
        authorship.load(scratch / "ensemble"),
        baselines.fit("tfidf", read_part(folder, "train")),
    )
    texts = _many_texts(folder)
    works: list[Callable[[list[str]], object]] = [model.attribute, pipeline.predict]
    for work in works:
        work(texts[:500])
    ours, theirs = (min(timed(partial(work, texts)) for _ in range(2)) for work in works)
    yield f"attribute, {len(texts):,} texts", f"{ours:.2f} s"
    yield "the tf-idf pipeline's predict on them", f"{theirs:.2f} s"
    yield "attribute is faster by", f"{theirs / ours:.1f}×"


def _many_texts(folder: Path) -> list[str]:
    """The set's test texts, and then those of the sets beside it that are as short, none of them twice."""
    found = read_part(folder, "test")["text"]
    usual = found.str.len().median()
    for other in find_sets(folder.parent):
        if len(found) < _BATCH and other != folder:
            more = pd.concat([read_part(other, part)["text"] for part in ("test", "train")])
            if 0.5 < more.str.len().median() / usual < 1.5:
                found = pd.concat([found, more]).drop_duplicates()
    return found.head(_BATCH).tolist()


def long_text(folder: Path, scratch: Path) -> Figures:
    """Each command, with one text of 500,000 characters among the set's own."""
    known, asked, model = scratch / "long.parquet", scratch / "long-test.parquet", scratch / "ensemble"
    for part, path in (("train", known), ("test", asked)):
        messages = read_part(folder, part)[["author", "text"]]
        long = " ".join(read_part(folder, "train")["text"].sample(_LONG // 10, replace=True, random_state=0))
        pd.concat([messages, messages.head(1).assign(text=long[:_LONG])]).to_parquet(path)
    runs: dict[str, list[object]] = {
        "train": ["train", known, "--output", scratch / "long.model", "--overwrite"],
        "attribute": ["attribute", model, "--input", asked],
        "attribute --by": ["attribute", model, "--input", asked, "--by", "author"],
        "evaluate": ["evaluate", model, "--test", asked],
        "report": ["report", model, "--input", asked, "--output", scratch / "report.html", "--overwrite"],
        "signatures": ["signatures", known],
        "patterns": ["patterns", known],
    }
    for name, arguments in runs.items():
        yield f"with a long text: {name}", described(*process("authorship", *arguments))


def _typical(work: Callable[[str], object], inputs: list[str]) -> str:
    return f"{1000 * median(timed(lambda: work(one)) for one in inputs):.0f} ms"  # noqa: B023


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sets", nargs="+")
    parts = {"commands": commands, "library": library, "sizes": sizes, "batch": batch, "long": long_text}
    parser.add_argument("--parts", nargs="*", default=list(parts), choices=parts, help="after training")
    parser.add_argument("--baselines", nargs="*", default=["tfidf"], choices=["tfidf", "libsvm"])
    chosen = parser.parse_args()
    columns: dict[str, dict[str, str]] = {}
    for folder in find_sets(chosen.folder, chosen.sets):
        with tempfile.TemporaryDirectory() as name:
            runs = [training(folder, Path(name), chosen.baselines)]
            for run in runs + [parts[part](folder, Path(name)) for part in chosen.parts]:
                for what, figure in run:
                    print(f"{folder.name}: {what}: {figure}", file=sys.stderr)
                    columns.setdefault(folder.name, {})[what] = figure
    print_table(pd.DataFrame(columns).rename_axis(f"on {os.cpu_count()} cores").reset_index())


if __name__ == "__main__":
    main()
