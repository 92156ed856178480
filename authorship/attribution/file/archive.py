"""The zip that holds a model: JSON and NumPy arrays, with no pickle. Its checksums reveal damage."""

import hashlib
import json
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from authorship.attribution.card import Card
from authorship.attribution.file import schema, upgrade
from authorship.attribution.file.scorers import scorer_codec
from authorship.errors import StorageError
from authorship.methods.registry import METHODS, method_class
from authorship.parallel import on_threads
from authorship.storage import bundle
from authorship.storage.codecs import TEXT, Arrays, SchemaError, UnknownKindError
from authorship.storage.files import atomic

if TYPE_CHECKING:
    from authorship.attribution.model import Model

_CARD, _BODY, _CHOICES = "card.json", "model.json", "choices.json"


def write(model: "Model", path: Path, *, overwrite: bool) -> None:
    choices = {"rule": schema.RULE.dump(model.rule, {}), "remark": model.card.remark}
    entries = {**_entries(model), _CHOICES: [json.dumps(choices).encode()]}
    with atomic(path, overwrite=overwrite) as scratch:
        bundle.write(scratch, entries)


def read(path: Path) -> dict[str, Any]:
    """The fields of a `Model`."""
    with _opened(path) as archive:
        version, card_tree, choices = _head(archive, path)
        stored = bundle.read(archive)
        tree = json.loads(stored[_BODY].tobytes())
        arrays = bundle.arrays_in(stored)
        del stored  # Most of it has been unpacked.
    with _checked(path):
        card = _card(card_tree, choices)
        if card.method not in METHODS:
            raise UnknownKindError(card.method)
        # Format 1 kept the rule in the body.
        rule = schema.RULE.load((tree if version == 1 else choices).get("rule"), {})
        if version < schema.FORMAT:
            return upgrade.upgraded(card, tree, arrays) | {"rule": rule}
        body = schema.body(scorer_codec(card.method, method_class(card.method).scorer))
        parts = body.load(tree, arrays)
        body.check(parts, {"suspects": len(card.authors), "members": len(card.members)})
    return {"card": card, "rule": rule, **parts}


def is_current(path: Path) -> bool:
    """Whether the file opens without the upgrade, which takes as long as training."""
    with _opened(path) as archive:
        return _head(archive, path)[0] == schema.FORMAT


def read_card(path: Path) -> Card:
    with _opened(path) as archive:
        _, card, choices = _head(archive, path)
    with _checked(path):
        return _card(card, choices)


def fingerprint(model: "Model") -> str:
    """SHA-256 of what `sha256sum` prints for the entries, in order of name, all but `choices.json`."""

    def digest(pieces: Sequence[Any]) -> str:
        found = hashlib.sha256()
        for piece in pieces:
            found.update(piece)
        return found.hexdigest()

    def of_all() -> str:
        entries = _entries(model)
        names = sorted(entries)
        digests = on_threads(digest, [entries[name] for name in names])
        return digest([f"{one}  {name}\n".encode() for one, name in zip(digests, names, strict=True)])

    return model.cached("fingerprint", of_all)


def _entries(model: "Model") -> bundle.Members:
    arrays: Arrays = {}
    tree = schema.body(scorer_codec(model.card.method, type(model.scorer))).dump(model, arrays)
    head = {"format": schema.FORMAT, "card": schema.CARD.dump(model.card, {})}
    return {
        _CARD: [json.dumps(head, indent=1).encode()],
        _BODY: [json.dumps(tree).encode()],
        **bundle.members_of(arrays),
    }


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
    choices = {} if version == 1 else json.loads(archive.read(_CHOICES))
    return version, upgrade.card_tree(head["card"]) if version < schema.FORMAT else head["card"], choices


def _card(tree: dict[str, Any], choices: dict[str, Any]) -> Card:
    card: Card = schema.CARD.load(tree, {})
    return replace(card, remark=TEXT.load(choices.get("remark", ""), {}))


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
    except bundle.UNREADABLE as error:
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
