"""Reading files into the workspace. A reading that fails is kept, so that it can be corrected later."""

import os
from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

from authorship.corpus.corpus import Corpus
from authorship.corpus.options import DirectionError, RecordsError, UnclearFileError
from authorship.corpus.readers.common.limits import TooMuchError
from authorship.corpus.reading import ColumnError, ReadOptions, read
from authorship.errors import AuthorshipError, SettingError
from authorship.workspace import versions
from authorship.workspace.store import Saved
from authorship.workspace.workspace import Workspace, part_ids

FILTERS = "filters"


@dataclass(frozen=True)
class Intake:
    """Files, and how to read them."""

    paths: tuple[str, ...]
    """An upload's is relative to the workspace's uploads, so that the workspace can be moved."""
    options: ReadOptions = ReadOptions()  # noqa: RUF009  It is frozen.
    add_to: str | None = None
    """The corpus that the messages join."""
    corrects: str | None = None
    """The part of that corpus which an earlier reading of the same files gave."""
    problem: str = ""
    wanted: str = ""
    """The field of `ReadOptions` that would cure the problem, or `FILTERS`, if one is known to."""
    columns: tuple[str, ...] = ()
    record_lists: tuple[str, ...] = ()
    owner_rows: int = 0
    """How many messages a phone's owner sent, whom the files do not name."""
    phones: tuple[str, ...] = ()
    """The files that hold such messages."""
    directions: tuple[str, ...] = ()
    """The values of which some may mean that the owner sent a message."""

    @classmethod
    def of(cls, stored: dict[str, Any]) -> "Intake":
        fields: dict[str, Any] = {
            name: tuple(one) if isinstance(one, list) else one for name, one in stored.items()
        }
        return replace(cls(**fields), options=ReadOptions(**stored["options"]))

    @property
    def unnamed_phones(self) -> tuple[str, ...]:
        """Those whose owner has no name yet. A reading by an earlier release lists no files."""
        if not self.owner_rows or self.options.owner:
            return ()
        return tuple(one for one in self.phones or (self.name,) if one not in dict(self.options.owners))

    @property
    def name(self) -> str:
        first, more = Path(self.paths[0]).name or self.paths[0], len(self.paths) - 1
        return f"{first} and {more:,} more" if more else first

    @property
    def uploads(self) -> set[str]:
        """The ids of the uploads that hold the files."""
        return {path.parts[0] for path in map(Path, self.paths) if not path.anchor}


def upload(workspace: Workspace, files: Iterable[tuple[str, bytes]], add_to: str | None = None) -> Intake:
    """Keep uploaded files, given by name and content. Two of them may have the same name."""
    return Intake(workspace.add_upload(list(files)), add_to=add_to)


def local(path: str, add_to: str | None = None) -> Intake:
    """Windows puts quotes around a copied path, and `Path.expanduser` raises on an unknown user."""
    typed = path.strip().strip('"')
    return Intake((os.path.abspath(os.path.expanduser(typed)),), add_to=add_to)  # noqa: PTH100, PTH111


def begin(workspace: Workspace, intake: Intake) -> str:
    """Note a reading before it starts, so that a crash loses nothing, and give the note's id."""
    interrupted = replace(intake, problem="The reading has not finished. Read the files again.")
    return workspace.readings.add("reading", intake=asdict(interrupted), uploads=sorted(intake.uploads))


def take_in(workspace: Workspace, reading: str) -> str | None:
    """Save the messages of a reading that has begun, and give the corpus's id. On None, see `unfinished`."""
    intake = Intake.of(workspace.readings.needed(reading, "reading").details["intake"])
    try:
        corpus = read(*(workspace.uploads.folder / path for path in intake.paths), options=intake.options)
        intake = _with_findings(intake, corpus)
        id = _save(workspace, intake, corpus)
    except AuthorshipError as error:
        failed = _failed(intake, error)
        failed = replace(failed, problem=workspace.as_uploaded(failed.problem))
        workspace.readings.update(reading, intake=asdict(failed))
        return None
    workspace.readings.erase(reading)
    return id


def unfinished(workspace: Workspace, reading: str | None) -> Intake | None:
    saved = workspace.readings.get(reading)
    return Intake.of(saved.details["intake"]) if saved and saved.details else None


def resumed(workspace: Workspace, waiting: Intake, shown: Saved | None) -> Intake:
    """A reading that has waited for an answer, aimed at its corpus with the edits made meanwhile."""
    aim = waiting.add_to or waiting.corrects  # Release 0.2 noted only the second for a corpus's first files.
    return replace(waiting, add_to=versions.continued(workspace, aim, shown).id) if aim else waiting


def readings(workspace: Workspace, saved: Saved) -> list[Intake]:
    """Those that brought messages into a corpus, the last first, each ready to be corrected."""
    parts = map(workspace.part, reversed(part_ids(saved)))
    return [
        replace(Intake.of(part.details["intake"]), add_to=saved.id, corrects=part.id)
        for part in parts
        if part.details.get("intake")
    ]


def _with_findings(intake: Intake, corpus: Corpus) -> Intake:
    return replace(
        intake,
        problem="",
        wanted="",
        columns=tuple(dict.fromkeys(column for source in corpus.sources for column in source.columns)),
        record_lists=tuple(dict.fromkeys(name for source in corpus.sources for name in source.record_lists)),
        phones=tuple(dict.fromkeys(name for source in corpus.sources for name in source.phones)),
        directions=tuple(dict.fromkeys(value for source in corpus.sources for value in source.directions)),
        owner_rows=sum(source.owner_rows for source in corpus.sources),
    )


def _save(workspace: Workspace, intake: Intake, corpus: Corpus) -> str:
    uploads = sorted(intake.uploads)
    if intake.add_to is None:
        return workspace.add_corpus(corpus, intake.name, uploads=uploads, intake=asdict(intake))
    return versions.add_files(
        workspace,
        workspace.corpora.needed(intake.add_to, "corpus"),
        corpus,
        f"Read {intake.name} again" if intake.corrects else f"Added {intake.name}",
        instead_of=workspace.part(intake.corrects) if intake.corrects else None,
        uploads=uploads,
        intake=asdict(intake),
    )


def _failed(intake: Intake, error: AuthorshipError) -> Intake:
    wanted = FILTERS if isinstance(error, TooMuchError | SettingError) else ""
    intake = replace(
        intake, problem=str(error), wanted=error.wanted if isinstance(error, UnclearFileError) else wanted
    )
    if isinstance(error, ColumnError):
        return replace(intake, columns=error.columns)
    if isinstance(error, RecordsError):
        return replace(intake, record_lists=error.choices)
    return replace(intake, directions=error.choices) if isinstance(error, DirectionError) else intake
