"""PAN's attribution problems: a folder a candidate, and a folder of unknown texts that never trains."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from authorship.corpus import reasons
from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import Reader, Reading
from authorship.corpus.readers.json_values import Record, objects, sample

_DESCRIPTIONS = {"problem-info.json", "meta-file.json"}


def _recognises(file: InputFile) -> bool:
    named = file.path.name in _DESCRIPTIONS and not file.given
    return named and any("candidate-authors" in value for value in sample(file))


def _owns(file: InputFile, other: InputFile) -> bool:
    """Its own problem, and the collection's others: problem00001, problem00002 and so on."""
    problem = file.path.parent
    if other.lies_in(problem) or other.path == problem.parent / "collection-info.json":
        return True
    if not other.lies_in(problem.parent):
        return False
    return re.sub(r"\d", "", other.path.parts[len(problem.parts) - 1]) == re.sub(r"\d", "", problem.name)


def _truth(folder: PurePosixPath, files: Sequence[InputFile]) -> dict[str, str]:
    records = [value for file in files if file.path == folder / "ground-truth.json" for value in sample(file)]
    answers = [
        one for value in records for one in objects(value.get("ground_truth") or value.get("ground-truth"))
    ]
    return {one["unknown-text"]: one["true-author"] for one in answers if one["true-author"] != "<UNK>"}


def _documents(
    problem: InputFile, files: Sequence[InputFile], prefix: str
) -> Iterator[tuple[InputFile, str, str]]:
    description: Record = sample(problem)[0]
    folder, questioned = problem.path.parent, problem.request.questioned
    unknown = folder / (description.get("unknown-folder") or description.get("folder") or "unknown")
    candidates = {candidate["author-name"] for candidate in objects(description["candidate-authors"])}
    truth = _truth(folder, files) if questioned else {}
    for file in files:
        if file.lies_in(unknown):
            author = truth.get(file.path.name, "")
            yield file, author and prefix + author, reasons.QUESTIONED
        elif not questioned and file.path.parent.parent == folder and file.path.parent.name in candidates:
            yield file, prefix + file.path.parent.name, ""


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    from authorship.corpus.readers.documents import collect_documents

    problems = [other for other in files if _owns(file, other) and _recognises(other)]
    # candidate00001 is another person in each problem.
    prefixes = {problem: f"{problem.path.parent.name}/" if len(problems) > 1 else "" for problem in problems}
    documents = (entry for problem in problems for entry in _documents(problem, files, prefixes[problem]))
    return collect_documents(file, "PAN problem", documents)


READER = Reader(_recognises, _read, _owns)
