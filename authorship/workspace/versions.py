"""A saved corpus never changes. An edit is a new version, which names its parent and so can be undone."""

from collections.abc import Callable, Iterable
from typing import Any

from authorship.corpus.corpus import Corpus
from authorship.errors import CorpusError
from authorship.workspace.shelf import Saved
from authorship.workspace.workspace import Workspace

_INHERITED = ("sample", "intake", "uploads")


def edit(workspace: Workspace, saved: Saved, change: str, apply: Callable[[Corpus], Corpus]) -> str:
    """Save what `apply` makes of a corpus as the current one, and give its id. `change` says what it did."""
    before = workspace.corpus(saved.id)
    after = apply(before)
    if not len(after):
        raise CorpusError("That would leave no messages, so nothing was changed. Choose less to leave out.")
    if after.messages.equals(before.messages):
        raise CorpusError("That would change no message, so nothing was saved.")
    return add(workspace, saved, after, change)


def add(workspace: Workspace, parent: Saved, corpus: Corpus, change: str, **details: Any) -> str:
    number = 1 + max(saved.details.get("version", 1) for saved in [parent, *family(workspace, parent)])
    title = parent.details.get("title", parent.name)
    inherited = {name: parent.details[name] for name in _INHERITED if name in parent.details}
    lineage = {
        "parent": parent.id,
        "root": _root(parent),
        "title": title,
        "version": number,
        "change": change,
    }
    return workspace.add_corpus(corpus, f"v{number} of {title}", **inherited | details | lineage)


def parent_of(workspace: Workspace, saved: Saved) -> Saved | None:
    return workspace.corpora.get(saved.details.get("parent"))


def family(workspace: Workspace, saved: Saved) -> list[Saved]:
    """Every saved version of this corpus, newest first."""
    return [other for other in workspace.corpora.all() if _root(other) == _root(saved)]


def delete(workspace: Workspace, corpora: list[Saved]) -> None:
    """Delete versions of a corpus, and the uploads that only they used. The user's own files stay."""
    for saved in corpora:
        workspace.corpora.delete(saved.id)
    drop_unused_uploads(workspace, [id for saved in corpora for id in saved.details.get("uploads", [])])
    if workspace.current_corpus is None:
        left = [parent_of(workspace, corpora[0]), *workspace.corpora.all()]
        workspace.remember("corpus", next((saved.id for saved in left if saved), None))


def drop_unused_uploads(workspace: Workspace, uploads: Iterable[str]) -> None:
    used = {id for saved in workspace.corpora.all() for id in saved.details.get("uploads", [])}
    for id in set(uploads) - used:
        workspace.uploads.delete(id)


def _root(saved: Saved) -> str:
    return str(saved.details.get("root", saved.id))
