"""`deep` or `style` beside `ensemble`: accuracy, the promised precision, and time.

    python -m benchmarks.deep DATA_FOLDER [--sets NAME ...] [--method style] [--download]

A set needs `train.*` and `test.*`. With `strangers.*`, a promised 90% precision is tried at half strangers.
"""

import argparse
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

import pandas as pd

import authorship
from authorship.cli.output import progress_notes
from authorship.methods.method import Method
from benchmarks.sets import find_sets, print_table, read_part
from benchmarks.small_cases import answers

_HALF_STRANGERS = authorship.Rule(strangers=0.5)


def measure(folder: Path, method: str | Method[Any]) -> dict[str, object]:
    train, test = read_part(folder, "train"), read_part(folder, "test")
    start = time.perf_counter()
    model = authorship.train(train, method, progress=progress_notes())
    seconds = time.perf_counter() - start
    with tempfile.TemporaryDirectory() as scratch:
        model.save(path := Path(scratch) / "model.zip")
        megabytes, model = path.stat().st_size / 1e6, authorship.load(path)
    known = answers(model, test, 1, _HALF_STRANGERS).mean()
    row: dict[str, object] = {
        "set": folder.name,
        "method": model.card.method,
        "accuracy": 100 * known["first"],
        "of five messages": 100 * answers(model, test, 5)["first"].mean(),
        "training, s": seconds,
        "an answer, ms": 1000 * statistics.median(_answer_time(model, text) for text in test["text"][::50]),
        "file, MB": megabytes,
    }
    if any(folder.glob("strangers.*")):
        named = answers(model, read_part(folder, "strangers"), 1, _HALF_STRANGERS)["named"].mean()
        row |= {"precision": 100 * known["right"] / (known["named"] + named), "recall": 100 * known["right"]}
    return row


def _answer_time(model: authorship.Model, text: str) -> float:
    start = time.perf_counter()
    model.attribute(text)
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sets", nargs="+", default=["people_50x200"])
    parser.add_argument("--method", choices=("deep", "style"), default="deep")
    parser.add_argument("--encoder", default="")
    parser.add_argument("--download", action="store_true", help="agree to fetch the encoder")
    chosen = parser.parse_args()
    method = authorship.Deep(chosen.encoder, chosen.download) if chosen.method == "deep" else chosen.method
    sets = find_sets(chosen.folder, chosen.sets)
    print_table(pd.DataFrame([measure(folder, one) for folder in sets for one in ("ensemble", method)]))


if __name__ == "__main__":
    main()
