"""PAN's verification problems: a folder each, with `known01.txt` and so on, and one `unknown.txt`."""

import os
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

import pandas as pd

from authorship.corpus.input_file import InputFile, Request, explained
from authorship.corpus.options import ReadOptions
from authorship.corpus.readers.common.unpacking import is_hidden
from authorship.corpus.readers.document_text import document_texts, is_document
from authorship.corpus.reading import bundles
from authorship.errors import InputError


@dataclass(frozen=True)
class Problem:
    name: str
    known: tuple[str, ...]
    questioned: tuple[str, ...]
    same: bool | None
    """Whether one person wrote both sides, if `truth.txt` says."""


def read_problems(path: str | os.PathLike[str], options: ReadOptions) -> list[Problem]:
    """From a folder or an archive. Each file is one document."""
    request = Request(replace(options, one_per_line=False), questioned=True)
    with ExitStack() as handles:
        files = [file for file in bundles([Path(path)], request, handles)[0] if not is_hidden(file)]
        truth = _truth([file for file in files if file.path.name.lower() == "truth.txt"])
        documents = pd.DataFrame(
            [
                (str(file.path.parent), file.path.parent.name, side, _text(file))
                for file in files
                for side in ("known", "unknown")
                if file.path.name.lower().startswith(side) and is_document(file)
            ],
            columns=["folder", "name", "side", "text"],
        )
    if documents.empty:
        raise InputError(
            f"{path} has no verification problems. Each is a folder with known01.txt, perhaps more known "
            "texts, and unknown.txt."
        )
    if len(twice := documents.drop_duplicates("folder").loc[lambda one: one["name"].duplicated(), "name"]):
        raise InputError(f"{path} has two problems called {twice.iloc[0]}. Give one collection at a time.")
    problems = [
        Problem(
            str(name),
            tuple(own.loc[own["side"] == "known", "text"]),
            tuple(own.loc[own["side"] == "unknown", "text"]),
            truth.get(str(name)),
        )
        for name, own in documents.groupby("name")
    ]
    for problem in problems:
        if not (problem.known and problem.questioned):
            lacking = "unknown.txt" if problem.known else "known text, such as known01.txt"
            raise InputError(f"The problem {problem.name} has no {lacking}. Add it, or remove the folder.")
    return problems


def _text(file: InputFile) -> str:
    with explained(file.name):
        return document_texts(file)[0][0]


def _truth(files: Sequence[InputFile]) -> dict[str, bool]:
    truth = {}
    for file in files:
        with explained(file.name):
            lines = file.text().splitlines()
        for number, line in enumerate(lines, 1):
            match line.strip().rsplit(maxsplit=1):
                case [name, ("Y" | "N" | "y" | "n") as answer]:
                    truth[name] = answer.upper() == "Y"
                case [_, *_]:
                    raise InputError(f"Line {number} of {file.name} is not a problem's name and Y or N.")
    return truth
