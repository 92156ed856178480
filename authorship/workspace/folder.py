"""Finding the workspace's folder, and checking that this release can use it."""

import os
from functools import cache
from pathlib import Path

import platformdirs

from authorship.errors import StorageError, cause_of
from authorship.storage.files import clear_abandoned
from authorship.workspace.store import CHANGING, read_json, write_json

FORMAT = 2
FOLDER_VARIABLE = "AUTHORSHIP_WORKSPACE"


def prepared(chosen: str | os.PathLike[str] | None) -> Path:
    """The chosen folder, or else the usual one, made a workspace if it is none yet."""
    usual = os.environ.get(FOLDER_VARIABLE) or platformdirs.user_data_path("authorship-workbench", False)
    folder = Path(chosen or usual).expanduser().absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        (folder / "choices").mkdir(exist_ok=True)
    except OSError as error:
        raise StorageError(f"Cannot use {folder} as a workspace: {cause_of(error)}") from error
    marker = folder / "workspace.json"
    if not marker.exists():
        write_json(marker, {"format": FORMAT})
    found = read_json(marker)
    if not isinstance(found, dict) or not isinstance(found.get("format"), int):
        raise StorageError(f"{marker} is damaged. Restore it, or choose another workspace folder.")
    if found["format"] > FORMAT:
        raise StorageError(f"{folder} was saved by a newer release. Update the workbench to open it.")
    if found["format"] < FORMAT:
        _migrate(folder, marker)
    _clear_once(folder)
    return folder


@cache
def _clear_once(folder: Path) -> None:
    clear_abandoned(folder, depth=3)


def _migrate(folder: Path, marker: Path) -> None:
    from filelock import FileLock

    from authorship.workspace.migration import from_format_1

    try:
        with CHANGING, FileLock(folder / "migration.lock"):  # Another process may be opening it too.
            if read_json(marker)["format"] == 1:
                from_format_1(folder)
                write_json(marker, {"format": FORMAT})
    except OSError as error:
        raise StorageError(f"Cannot bring {folder} up to date: {cause_of(error)}") from error
