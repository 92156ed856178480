"""Bringing a workspace of format 1 to format 2, in place.

Each step can be repeated, so one that is interrupted loses nothing and goes on at the next start. The names
and words of format 1 are spelled out here, since the program's own may change.
"""

import contextlib
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from authorship.workspace.store import Saved, Store, describe, read_json, write_json
from authorship.workspace.tables import seal

_SAMPLE = "Sample (model-written fiction)"
_WAYS = {
    "One message": "one", "Several by one writer": "several", "A file": "file",
    "Try a held-out message": "held-out", "From the corpus": "account", "Paste": "pasted", "File": "file",
}  # fmt: skip
_IN_ADDRESS = {"corpus": "corpus", "model": "model", "authors-author": "author", "experiment": "experiment"}
_WRONG_SHAPE = (AttributeError, LookupError, TypeError)
_MOVED = (*_IN_ADDRESS, "question", "compare-known", "compare-questioned", "unfinished-intake", "rule-*")


def from_format_1(folder: Path) -> None:
    corpora, models, choices = Store(folder / "corpora"), Store(folder / "models"), folder / "choices"
    for saved in reversed(corpora.all()):
        if "parent" in saved.details:
            describe(_with_ancestors(corpora, saved))
    for saved in corpora.all() + Store(folder / "experiments").all():
        seal(saved)
    for saved in models.all():
        models.update(saved.id, **_model_details(saved, choices))
    _number_namesakes(corpora)
    _number_namesakes(models)
    if not (choices / "address.json").exists():
        write_json(choices / "address.json", _address(folder, choices))
    for path in [path for name in _MOVED for path in choices.glob(f"{name}.json")]:
        path.unlink()


def _with_ancestors(corpora: Store, saved: Saved) -> Saved:
    """A version named only its parent and its root. The parent, being older, has been migrated."""
    details = dict(saved.details)
    parent_id, root, title = (details.pop(key) for key in ("parent", "root", "title"))
    parent = corpora.get(parent_id)
    earlier = parent.details if parent else {}
    details["ancestors"] = list(dict.fromkeys([root, *earlier.get("ancestors", []), parent_id]))
    details["renamings"] = list(earlier.get("renamings", []))
    if parent and details.get("intake") == earlier.get("intake"):
        with contextlib.suppress(OSError, ValueError):  # A damaged corpus stays as it is, and says so.
            authors = (pd.read_parquet(one.folder / "messages.parquet")["author"] for one in (parent, saved))
            details["renamings"] += filter(None, [_new_names(*authors)])
    return replace(saved, title=title, details=details)


def _new_names(before: pd.Series, after: pd.Series) -> dict[str, str]:
    """The renaming that an edit made, from the author of each message before and after it."""
    if len(before) != len(after):
        return {}
    changed = before != after
    return dict(zip(before[changed], after[changed], strict=True))


def _model_details(saved: Saved, choices: Path) -> dict[str, Any]:
    """Its rule was among the choices, and only its name said that it came from the sample."""
    details: dict[str, Any] = {}
    rule = read_json(choices / f"rule-{saved.id}.json")
    if isinstance(rule, dict) and rule and rule.keys() <= {"strangers", "precision", "threshold"}:
        details["rule"] = rule
    if _SAMPLE in saved.title:
        details["sample"] = True
        if f" of {_SAMPLE}" not in saved.title:
            details["corpus_version"] = 1
    return details


def _number_namesakes(store: Store) -> None:
    titles: dict[str, str] = {}
    for saved in reversed(store.all()):
        if saved.root not in titles:
            taken = saved.title in titles.values()
            titles[saved.root] = store.free_title(saved.title) if taken else saved.title
        if saved.title != titles[saved.root]:
            describe(replace(saved, title=titles[saved.root]))


def _address(folder: Path, choices: Path) -> dict[str, str]:
    """A choice of the wrong shape is left out. It was only where the last tab had been."""

    def chosen(name: str) -> Any:
        return read_json(choices / f"{name}.json")

    def coded(fields: dict[str, Any]) -> dict[str, Any]:
        return fields | {"way": _WAYS[fields["way"]]} if "way" in fields else fields

    def kept(kind: str, fields: dict[str, Any], *parts: dict[str, Any]) -> str:
        uploads = [str(part["upload"]) for part in parts if part.get("upload")]
        return Store(folder / "questions").add(kind, fields=fields, uploads=uploads)

    address = {key: chosen(name) for name, key in _IN_ADDRESS.items() if chosen(name)}
    with contextlib.suppress(*_WRONG_SHAPE):
        if question := chosen("question"):
            address["question"] = kept("question", coded(question), question)
    with contextlib.suppress(*_WRONG_SHAPE):
        sides = {side: coded(chosen(f"compare-{side}") or {}) for side in ("known", "questioned")}
        if any(sides.values()):
            address["pairing"] = kept("pairing", sides, *sides.values())
    with contextlib.suppress(*_WRONG_SHAPE):
        if intake := chosen("unfinished-intake"):
            uploads = sorted({path.parts[0] for path in map(Path, intake["paths"]) if not path.anchor})
            address["reading"] = Store(folder / "readings").add("reading", intake=intake, uploads=uploads)
    return address
