"""The results of experiments, kept in the workspace."""

from typing import TYPE_CHECKING, Any

from authorship.workspace.store import Saved
from authorship.workspace.tables import write_tables
from authorship.workspace.workspace import Workspace

if TYPE_CHECKING:
    from authorship.experiments.experiment import Result


def keep(workspace: Workspace, name: str, result: "Result", corpus: Saved, settings: dict[str, Any]) -> str:
    """Save the result of the experiment `name`, and give its id. `read_tables(saved, "table")` reads it."""
    details = {"corpus": corpus.id, "corpus_name": corpus.name, "settings": settings, "notes": result.notes}
    with workspace.experiments.adding(name, **details) as saved:
        write_tables(saved, table=result.table)
    return saved.id


def kept(workspace: Workspace, name: str) -> list[Saved]:
    """The results of one experiment on any corpus, newest first."""
    return [saved for saved in workspace.experiments.all() if saved.name == name]
