"""The results of experiments, kept in the workspace."""

import re
from typing import TYPE_CHECKING, Any

from authorship.workspace.store import Saved
from authorship.workspace.tables import write_tables
from authorship.workspace.workspace import Workspace

if TYPE_CHECKING:
    from authorship.experiments.experiment import Result


def keep(workspace: Workspace, name: str, result: "Result", corpus: Saved, settings: dict[str, Any]) -> str:
    """Save the result of the experiment `name`, and give its id. `read_tables(saved, "table")` reads it."""
    details = {"corpus": corpus.id, "corpus_name": corpus.name, "settings": settings, "notes": result.notes}
    with workspace.experiments.adding(name, experiment=name, **details) as saved:
        write_tables(saved, table=result.table)
    return saved.id


def kept(workspace: Workspace, name: str) -> list[Saved]:
    """The results of one experiment on any corpus, newest first."""
    return [saved for saved in workspace.experiments.all() if experiment_of(saved) == name]


def experiment_of(result: Saved) -> str:
    """Up to release 0.3 only its title said so, and restoring it from the bin could number that."""
    return str(result.details.get("experiment") or re.sub(r"( \(\d+\))+$", "", result.title))


def made_from(workspace: Workspace, result: Saved) -> str:
    """Its corpus, as it is called now. A deleted one is marked, since another may have taken its name."""
    id = result.details.get("corpus")
    if corpus := workspace.corpora.get(id):
        return corpus.name
    binned = workspace.corpora.bin.get(id)
    return f"{binned.name if binned else result.details.get('corpus_name', '(damaged)')} (deleted)"
