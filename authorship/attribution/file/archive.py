"""The zip that holds a model: JSON and NumPy arrays, with no pickle. Its checksums reveal damage."""

import hashlib
import io
import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from authorship.attribution.card import Card
from authorship.attribution.file import migrations, schema
from authorship.attribution.file.scorers import scorer_codec
from authorship.attribution.trained import Trained
from authorship.errors import StorageError
from authorship.methods.registry import METHODS, method_class
from authorship.parallel import on_threads
from authorship.storage.codecs import TEXT, Arrays, SchemaError, UnknownKindError
from authorship.storage.files import atomic

_CARD, _BODY, _CHOICES = "card.json", "model.json", "choices.json"
_FINGERPRINT, _STORED = "fingerprint", "stored bytes"
_BLOCK = 1 << 20
_UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError)
"""What zipfile, json and NumPy raise for bytes that are not what they should be."""

_Entries = Mapping[str, Sequence[Any]]
"""Each entry's name, and its bytes in pieces."""


def write(model: Trained, path: Path, *, overwrite: bool) -> None:
    choices = {"rule": schema.RULE.dump(model.rule, {}), "remark": model.card.remark}
    entries = {**_entries(model), _CHOICES: [json.dumps(choices).encode()]}
    # A bare ZipInfo carries no date, so the same model gives the same bytes.
    with atomic(path, overwrite=overwrite) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        for name, pieces in entries.items():
            with archive.open(zipfile.ZipInfo(name), "w", force_zip64=True) as member:
                member.writelines(pieces)


def read(path: Path) -> Trained:
    with _opened(path) as archive:
        version, card_tree, choices = _head(archive, path)
        stored = {info.filename: _content(archive, info) for info in archive.infolist()}
        tree = json.loads(stored[_BODY].tobytes())
        arrays = {name.removesuffix(".npy"): _array(stored[name]) for name in stored if name.endswith(".npy")}
    with _checked(path):
        card = _card(card_tree, choices)
        if card.method not in METHODS:
            raise UnknownKindError(card.method)
        if version == 1:
            choices, tree = tree, migrations.body_from_1(tree, card_tree, arrays)
        parts = schema.body(scorer_codec(card.method, method_class(card.method).scorer)).load(tree, arrays)
        rule = schema.RULE.load(choices.get("rule"), {})
    # The arrays are views of these bytes, so keeping them for the fingerprint costs no memory.
    entries = {name: [content] for name, content in stored.items() if name != _CHOICES}
    return Trained(card=card, rule=rule, derived={_STORED: entries}, **parts)


def read_card(path: Path) -> Card:
    with _opened(path) as archive:
        _, card, choices = _head(archive, path)
    with _checked(path):
        return _card(card, choices)


def fingerprint(model: Trained) -> str:
    """SHA-256 of what `sha256sum` prints for the entries, in order of name, all but `choices.json`."""

    def digest(pieces: Sequence[Any]) -> str:
        found = hashlib.sha256()
        for piece in pieces:
            found.update(piece)
        return found.hexdigest()

    def of_all() -> str:
        entries = model.derived.pop(_STORED, None) or _entries(model)
        names = sorted(entries)
        digests = on_threads(digest, [entries[name] for name in names])
        return digest([f"{one}  {name}\n".encode() for one, name in zip(digests, names, strict=True)])

    return model.kept(_FINGERPRINT, of_all)


def _entries(model: Trained) -> _Entries:
    arrays: Arrays = {}
    tree = schema.body(scorer_codec(model.card.method, type(model.scorer))).dump(model, arrays)
    head = {"format": schema.FORMAT, "card": schema.CARD.dump(model.card, {})}
    entries: dict[str, list[Any]] = {
        _CARD: [json.dumps(head, indent=1).encode()],
        _BODY: [json.dumps(tree).encode()],
    }
    for name, array in arrays.items():
        header, ordered = io.BytesIO(), np.ascontiguousarray(array)
        np.lib.format.write_array_header_1_0(header, np.lib.format.header_data_from_array_1_0(ordered))
        entries[f"{name}.npy"] = [header.getvalue(), ordered.reshape(-1).view(np.uint8).data]
    return entries


def _head(archive: zipfile.ZipFile, path: Path) -> tuple[int, dict[str, Any], dict[str, Any]]:
    """The format, the card and the analyst's choices."""
    head = json.loads(archive.read(_CARD))
    if not isinstance(head, dict) or not isinstance(version := head["format"], int):
        raise _damaged(path)
    if version > schema.FORMAT:
        raise StorageError(
            f"{path} was saved by a newer release (model format {version}, not {schema.FORMAT}). "
            "Update the workbench to open it."
        )
    if version == 1:
        return version, migrations.card_from_1(head["card"]), {}
    return version, head["card"], json.loads(archive.read(_CHOICES))


def _card(tree: dict[str, Any], choices: dict[str, Any]) -> Card:
    card: Card = schema.CARD.load(tree, {})
    return replace(card, remark=TEXT.load(choices.get("remark", ""), {}))


def _content(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> np.ndarray:
    if info.file_size != info.compress_size and info.compress_type == zipfile.ZIP_STORED:
        raise zipfile.BadZipFile
    content = np.empty(info.file_size, np.uint8)
    with archive.open(info) as member:  # The checksum is compared at the member's end.
        for begin in range(0, len(content), _BLOCK):
            content[begin : begin + _BLOCK] = np.frombuffer(member.read(_BLOCK), np.uint8)
    return content


def _array(content: np.ndarray) -> np.ndarray:
    """A view of a .npy file's bytes. NumPy refuses to view bytes as objects, so nothing is unpickled."""
    header = io.BytesIO(content[:4096].tobytes())
    np.lib.format.read_magic(header)
    shape, by_column, dtype = np.lib.format.read_array_header_1_0(header)
    return np.frombuffer(content, dtype, offset=header.tell()).reshape(shape, order="F" if by_column else "C")


@contextmanager
def _opened(path: Path) -> Iterator[zipfile.ZipFile]:
    """Only bytes are read and parsed in here, so that a fault of the product is never called damage."""
    if not path.is_file():
        raise StorageError(f"There is no model file at {path}. Check the path, or train a model first.")
    try:
        with zipfile.ZipFile(path) as archive:
            yield archive
    except PermissionError as error:
        raise StorageError(f"There is no permission to read {path}. Copy it to a folder of yours.") from error
    except _UNREADABLE as error:
        raise _damaged(path) from error


@contextmanager
def _checked(path: Path) -> Iterator[None]:
    try:
        yield
    except UnknownKindError as error:
        raise StorageError(
            f"{path} was trained with the method {str(error)!r}, which this release does not have. "
            "Update the workbench, or train the model anew with another method."
        ) from error
    except SchemaError as error:
        raise _damaged(path) from error


def _damaged(path: Path) -> StorageError:
    return StorageError(f"{path} is damaged, or is not a model file. Copy it again, or train the model anew.")
