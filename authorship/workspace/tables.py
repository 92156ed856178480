"""The tables of a saved corpus or result: Parquet files, under one checksum with the thing's details."""

import hashlib
import json

import pandas as pd

from authorship.errors import StorageError, cause_of
from authorship.workspace.store import Saved

_CHECKSUM = "checksum.txt"


def write_tables(saved: Saved, **tables: pd.DataFrame) -> None:
    for name, table in tables.items():
        table.to_parquet(saved.folder / f"{name}.parquet")
    seal(saved)


def seal(saved: Saved) -> None:
    (saved.folder / _CHECKSUM).write_bytes(_checksum(saved))


def read_tables(saved: Saved, *names: str) -> list[pd.DataFrame]:
    try:
        if (saved.folder / _CHECKSUM).read_bytes() != _checksum(saved):
            raise ValueError("The checksum differs.")
        return [pd.read_parquet(saved.folder / f"{name}.parquet") for name in names]
    except PermissionError as error:
        raise StorageError(f"Cannot read “{saved.name}”: {cause_of(error)}") from error
    except (OSError, ValueError) as error:
        raise StorageError(
            f"“{saved.name}” is damaged. Restore {saved.folder} from a backup, or delete it."
        ) from error


def _checksum(saved: Saved) -> bytes:
    """SHA-256 of all but the title, which may change."""
    whole = hashlib.sha256(json.dumps(saved.details, sort_keys=True).encode())
    for path in sorted(saved.folder.glob("*.parquet")):
        with path.open("rb") as file:
            whole.update(hashlib.file_digest(file, "sha256").digest())
    return whole.hexdigest().encode()
