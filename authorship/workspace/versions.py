"""A saved corpus never changes. An edit is a new version, which names its ancestors and so can be undone."""

from collections.abc import Callable
from typing import Any

from authorship.corpus.corpus import Corpus
from authorship.corpus.editing import new_names
from authorship.errors import CorpusError
from authorship.workspace.store import CHANGING, Saved
from authorship.workspace.workspace import Workspace

_INHERITED = ("sample", "intake", "uploads", "renamings")


def edit(workspace: Workspace, saved: Saved, change: str, apply: Callable[[Corpus], Corpus]) -> str:
    """Save what `apply` makes of a corpus, and give its id. `change` says what it did.

    The same edit of the same version gives the version that it gave before.
    """
    before = workspace.corpus(saved.id)
    after = apply(before)
    if not len(after):
        raise CorpusError("That would leave no messages, so nothing was changed. Choose less to leave out.")
    if after.messages.equals(before.messages):
        raise CorpusError("That would change no message, so nothing was saved.")
    with CHANGING:
        for other in family(workspace, saved):
            alike = other.details.get("change") == change and other.details["ancestors"][-1] == saved.id
            if alike and workspace.corpus(other.id).messages.equals(after.messages):
                return other.id
        renamed = new_names(before.messages["author"], after.messages["author"])
        every = [*renamings(saved), renamed] if renamed else renamings(saved)
        return add(workspace, saved, after, change, renamings=every)


def add(workspace: Workspace, parent: Saved, corpus: Corpus, change: str, **details: Any) -> str:
    with CHANGING:
        parent = workspace.corpora.needed(parent.id, "corpus")
        every = workspace.corpora.all() + workspace.corpora.bin.all()
        number = 1 + max(saved.details.get("version", 1) for saved in every if saved.root == parent.root)
        inherited = {name: parent.details[name] for name in _INHERITED if name in parent.details}
        ancestors = [*parent.details.get("ancestors", []), parent.id]
        lineage = {"ancestors": ancestors, "version": number, "change": change}
        return workspace.add_corpus(corpus, parent.title, **inherited | details | lineage)


def renamings(saved: Saved) -> list[dict[str, str]]:
    """The new name for each old one, for every edit up to this version that changed any, oldest first."""
    return list(saved.details.get("renamings", []))


def parent_of(workspace: Workspace, saved: Saved) -> Saved | None:
    """The nearest ancestor that has not been deleted."""
    return next(filter(None, map(workspace.corpora.get, reversed(saved.details.get("ancestors", [])))), None)


def family(workspace: Workspace, saved: Saved) -> list[Saved]:
    """Every version of this corpus that has not been deleted, newest first."""
    return [other for other in workspace.corpora.all() if other.root == saved.root]
