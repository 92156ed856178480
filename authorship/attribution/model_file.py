"""The model file: a zip of JSON and NumPy arrays, with no pickle. Its checksums reveal damage."""

import hashlib
import json
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from authorship.attribution.card import Card
from authorship.errors import StorageError
from authorship.files import atomic
from authorship.methods.method import Scorer
from authorship.methods.registry import METHODS, method_class
from authorship.stored import from_tree, to_tree

if TYPE_CHECKING:
    from authorship.attribution.model import Model

FORMAT = 1
"""Every dataclass in a Model is part of the format. To change one, raise this and migrate the tree."""


def write(model: "Model", path: Path, *, overwrite: bool) -> None:
    arrays: dict[str, np.ndarray] = {}
    tree = to_tree(model, arrays)
    head = {"format": FORMAT, "card": tree.pop("card")}
    # A bare ZipInfo carries no date, so the same model gives the same bytes.
    with atomic(path, overwrite=overwrite) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        archive.writestr(zipfile.ZipInfo("card.json"), json.dumps(head, indent=1))
        archive.writestr(zipfile.ZipInfo("model.json"), json.dumps(tree))
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as member:
                np.lib.format.write_array(member, array, allow_pickle=False)


def read(kind: "type[Model]", path: Path) -> "Model":
    with _opened(path) as archive:
        head = _head(archive, path)
        if (method := head["card"]["method"]) not in METHODS:
            raise StorageError(
                f"{path} was trained with the method {method!r}, which this release does not have. "
                "Update the workbench, or train the model anew with another method."
            )

        def array(name: str) -> np.ndarray:
            with archive.open(f"{name}.npy") as member:
                found = np.lib.format.read_array(member, allow_pickle=False)
                member.read()  # The checksum is compared at the member's end.
            return found

        tree = json.loads(archive.read("model.json")) | {"card": head["card"]}
        return from_tree(kind, tree, array, {Scorer: method_class(method).scorer})


def read_card(path: Path) -> Card:
    with _opened(path) as archive:
        return from_tree(Card, _head(archive, path)["card"])


def fingerprint(model: "Model") -> str:
    arrays: dict[str, np.ndarray] = {}
    digest = hashlib.sha256(json.dumps(to_tree(model, arrays) | {"rule": None}).encode())
    for array in arrays.values():
        digest.update(np.ascontiguousarray(array).data)
    return digest.hexdigest()


def _head(archive: zipfile.ZipFile, path: Path) -> dict[str, dict[str, str]]:
    head = json.loads(archive.read("card.json"))
    if head["format"] > FORMAT:
        raise StorageError(
            f"{path} was saved by a newer release (model format {head['format']}, not {FORMAT}). "
            "Update the workbench to open it."
        )
    return dict(head)


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    if not path.is_file():
        raise StorageError(f"There is no model file at {path}. Check the path, or train a model first.")
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except StorageError:
        raise
    except PermissionError as error:
        raise StorageError(f"There is no permission to read {path}. Copy it to a folder of yours.") from error
    except Exception as error:  # Damage surfaces as almost any error of zipfile, json or NumPy.
        raise StorageError(
            f"{path} is damaged, or is not a model file. Copy it again, or train the model anew."
        ) from error
