"""Taking a model file into the workspace."""

from pathlib import PurePath

from authorship.attribution.model import load
from authorship.errors import StorageError
from authorship.workspace.workspace import MODEL_FILE, Workspace


def import_model(workspace: Workspace, name: str, content: bytes) -> str:
    """Make the file's model the current one, and give its id. A file that does not open leaves no trace."""
    with workspace.models.adding(PurePath(name).stem) as saved:
        path = saved.folder / MODEL_FILE
        path.write_bytes(content)
        try:
            load(path)
        except StorageError as error:
            raise StorageError(str(error).replace(str(path), name)) from error
    workspace.remember("model", saved.id)
    return saved.id
