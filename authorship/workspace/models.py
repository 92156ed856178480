"""A saved model's rule, and models coming from and going to files."""

from dataclasses import asdict
from pathlib import PurePath

from authorship.decision.threshold import Rule
from authorship.errors import StorageError
from authorship.storage.codecs import SchemaError, from_fields
from authorship.storage.files import scratch_in
from authorship.workspace.workspace import MODEL_FILE, Workspace, read_model


def tuned_rule(workspace: Workspace, id: str) -> Rule | None:
    """It is kept beside the model's file, which is too large to write at each move of a slider."""
    saved = workspace.models.needed(id, "model")
    try:
        return from_fields(Rule, saved.details["rule"]) if saved.details.get("rule") else None
    except SchemaError as error:
        raise StorageError(
            f"The threshold of “{saved.name}” is damaged. Restore {saved.folder} from a backup."
        ) from error


def tune(workspace: Workspace, id: str, rule: Rule) -> None:
    workspace.models.update(workspace.models.needed(id, "model").id, rule=asdict(rule))


def model_file(workspace: Workspace, id: str) -> bytes:
    """The model as a file to pass on, with its rule as tuned."""
    model = workspace.model(id)
    scratch = scratch_in(workspace.folder)  # Not the system's own folder: the file holds the known messages.
    try:
        model.with_rule(tuned_rule(workspace, id) or model.rule).save(scratch)
        return scratch.read_bytes()
    finally:
        scratch.unlink(missing_ok=True)


def import_model(workspace: Workspace, name: str, content: bytes) -> str:
    """Save the file's model, and give its id. A file that does not open leaves no trace."""
    with workspace.models.adding(workspace.models.free_title(PurePath(name).stem)) as saved:
        path = saved.folder / MODEL_FILE
        path.write_bytes(content)
        try:
            read_model(saved)
        except StorageError as error:
            raise StorageError(str(error).replace(str(path), name)) from error
    return saved.id
