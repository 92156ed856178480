"""A saved corpus never changes. An edit is a new version, which names its ancestors and so can be undone."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce
from typing import Any

from authorship.corpus.corpus import Corpus
from authorship.corpus.edits import Edit, TakeBack, applied, followed_by
from authorship.errors import CorpusError
from authorship.workspace.recipes import Recipe
from authorship.workspace.store import CHANGING, Saved
from authorship.workspace.workspace import Workspace, read_corpus, write_corpus


def edit(workspace: Workspace, saved: Saved, change: str, *edits: Edit) -> str:
    """Save what the edits make of a corpus, and give its id. `change` says what they did.

    The same edit of the same version gives the version that it gave before.
    """
    before = workspace.corpus(saved.id)
    recipe = Recipe.of(saved)
    recipe = replace(recipe, edits=reduce(followed_by, edits, recipe.edits))
    takes_back = any(isinstance(one, TakeBack) for one in edits)
    after = recipe.made(workspace) if takes_back else applied(edits, before)
    if not len(after):
        raise CorpusError("That would leave no messages, so nothing was changed. Choose less to leave out.")
    if after.messages.equals(before.messages):
        why = "Your other edits leave those rows out too" if takes_back else "That would change no message"
        raise CorpusError(f"{why}, so nothing was saved.")
    with CHANGING:
        for other in family(workspace, saved):
            alike = other.details.get("change") == change and other.details["ancestors"][-1] == saved.id
            if alike and workspace.corpus(other.id).messages.equals(after.messages):
                return other.id
        return _add(workspace, saved, after, recipe, change)


def add_files(
    workspace: Workspace,
    saved: Saved,
    read: Corpus,
    change: str,
    *,
    instead_of: Saved | None = None,
    uploads: Iterable[str] = (),
    **details: Any,
) -> str:
    """Save a version with one more part, or another reading of one, and all its edits applied again.

    `details` are kept with the part.
    """
    with CHANGING:  # Emptying the bin would erase a part that no version names yet.
        part = write_corpus(workspace.bases, read, change, **details)
        try:
            recipe = Recipe.of(saved).with_part(part, instead_of)
            after = recipe.made(workspace)
            if not len(after) or (not instead_of and after.messages.equals(read_corpus(saved).messages)):
                raise CorpusError(_nothing_new(read))
            return _add(workspace, saved, after, recipe, change, uploads)
        except BaseException:
            workspace.bases.erase(part)
            raise


def _nothing_new(read: Corpus) -> str:
    if len(read):
        return (
            "The corpus has these messages already, or your edits leave them out, so nothing was changed. "
            "The tab “Left out” can take rows back."
        )
    counts = read.left_out["reason"].value_counts()
    why = "; ".join(f"{reason}: {count:,}" for reason, count in counts.items())
    return f"No message was found, so nothing was changed. Rows left out: {why or 'none'}."


def _add(
    workspace: Workspace,
    parent: Saved,
    corpus: Corpus,
    recipe: Recipe,
    change: str,
    uploads: Iterable[str] = (),
) -> str:
    parent = workspace.corpora.needed(parent.id, "corpus")
    every = workspace.corpora.all() + workspace.corpora.bin.all()
    return workspace.add_corpus(
        corpus,
        parent.title,
        edits=recipe.table,
        parts=recipe.parts,
        change=change,
        ancestors=[*parent.details.get("ancestors", []), parent.id],
        version=1 + max(saved.details.get("version", 1) for saved in every if saved.root == parent.root),
        uploads=sorted({*parent.details.get("uploads", []), *uploads}),
        sample=parent.details.get("sample", False),
        chat_sample=parent.details.get("chat_sample", False),
    )


def continued(workspace: Workspace, id: str, shown: Saved | None) -> Saved:
    """The version that stands for `id` by now: the one on screen, or else the last that was made from it."""
    earlier = workspace.corpora.get(id) or workspace.corpora.bin.get(id)
    if shown and earlier and shown.root == earlier.root:
        return shown
    later = (saved for saved in workspace.corpora.all() if id in saved.details.get("ancestors", []))
    return next(later, None) or workspace.corpora.needed(id, "corpus")


def parent_of(workspace: Workspace, saved: Saved) -> Saved | None:
    """The nearest ancestor that has not been deleted."""
    return next(filter(None, map(workspace.corpora.get, reversed(saved.details.get("ancestors", [])))), None)


def family(workspace: Workspace, saved: Saved) -> list[Saved]:
    """Every version of this corpus that has not been deleted, newest first."""
    return [other for other in workspace.corpora.all() if other.root == saved.root]
