"""Deleting moves to the bin. Only emptying it erases anything."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import chain

from authorship.errors import StorageError
from authorship.storage.files import clear_abandoned
from authorship.workspace import questions
from authorship.workspace.experiment_results import experiment_of, made_from
from authorship.workspace.jobs import FILL_CACHE, Job
from authorship.workspace.store import (
    CHANGING,
    Saved,
    Store,
    describe,
    is_held_elsewhere,
    is_id,
    new_id,
    read_json,
    write_json,
)
from authorship.workspace.workspace import Workspace, added_to, part_ids

_DELETED = "deleted.json"


@dataclass(frozen=True)
class Deletion:
    """What one click deleted: one thing, or several versions of a corpus."""

    id: str
    kind: str
    items: tuple[Saved, ...]
    name: str


def delete(workspace: Workspace, kind: str, ids: Iterable[str]) -> None:
    """What has gone already is passed over. What a case or a running job needs is refused."""
    store, deletion = workspace.stores[kind], new_id()
    with CHANGING:
        doomed = list(filter(None, map(store.get, ids)))
        for saved in doomed:
            _check_unused(workspace, saved)
        for saved in doomed:
            for job in _jobs_on(workspace, saved):
                if job.saved.name == FILL_CACHE:  # Windows moves no folder in which a file is open.
                    job.cancel()
            write_json(saved.folder / _DELETED, deletion)
            store.move(saved.id, store.bin)


def contents(workspace: Workspace) -> list[Deletion]:
    """The latest first."""
    groups: dict[tuple[str, str], list[Saved]] = {}
    for kind, store in workspace.stores.items():
        for saved in store.bin.all():
            groups.setdefault((_deletion_of(saved), kind), []).append(saved)
    return [
        Deletion(id, kind, tuple(items), _name(workspace, kind, items))
        for (id, kind), items in sorted(groups.items(), reverse=True)
    ]


def _name(workspace: Workspace, kind: str, items: list[Saved]) -> str:
    newest = items[0]
    if kind == "result":
        return f"{experiment_of(newest).replace('-', ' ').capitalize()} on {made_from(workspace, newest)}"
    return newest.name if len(items) == 1 else f"{newest.title} ({len(items):,} versions)"


def restore(workspace: Workspace, id: str) -> None:
    """Bring back a thing, with what was deleted along with it, and for a case with what it rests on."""
    with CHANGING:
        for deletion in contents(workspace):
            if id in (saved.id for saved in deletion.items):
                store = workspace.stores[deletion.kind]
                for saved in deletion.items:
                    restore(workspace, saved.details.get("basis") or "")  # First, in case this is cut short.
                    kin = [other.title for other in store.all() if other.root == saved.root]
                    describe(replace(saved, title=kin[0] if kin else store.free_title(saved.title)))
                    store.bin.move(saved.id, store)


def leftovers(workspace: Workspace, addresses: Iterable[Mapping[str, str]]) -> dict[Store, list[Saved]]:
    """The unsaved questions, failed readings and uploads that no corpus, case or open tab needs.

    The tabs of another process are unknown here, so all that it added counts as needed while it runs.
    """
    kept, cases = workspace.corpora.all(), workspace.cases.all()
    needed = {id for address in (*addresses, workspace.last_address) for id in address.values()}
    drafts = {store: store.all() for store in (workspace.questions, workspace.readings)}
    every_upload = workspace.uploads.all()
    needed |= {saved.id for saved in chain(every_upload, *drafts.values()) if is_held_elsewhere(saved)}
    kept += [saved for every in drafts.values() for saved in every if saved.id in needed]
    needed |= {id for saved in kept for id in saved.details.get("uploads", [])}
    needed |= {id for case in cases for id in (case.details.get("question", ""), *_exhibits(workspace, case))}
    return {
        store: [saved for saved in every if saved.id not in needed]
        for store, every in (drafts | {workspace.uploads: every_upload}).items()
    }


def empty(
    workspace: Workspace, deletions: Iterable[str], addresses: Iterable[Mapping[str, str]] = ()
) -> None:
    """Erase the deletions that were on screen, the leftovers, ended jobs and half-written files."""
    shown = set(deletions)
    with CHANGING:
        if any(deletion.id not in shown for deletion in contents(workspace)):
            raise StorageError(
                "More has been deleted since this list was drawn. Look again, then empty the bin."
            )
        # Nothing goes before what rests on it, so that all that is left is whole if this is cut short.
        for store in (workspace.cases, workspace.experiments, workspace.models):
            _erase(store.bin, store.bin.all())
        bases = _parts_in_use(workspace)
        for id in bases:
            workspace.corpora.bin.move(id, workspace.bases)
        _erase(workspace.corpora.bin, workspace.corpora.bin.all())
        unused = (saved for saved in workspace.bases.all() if saved.id not in bases)
        _erase(workspace.bases, (saved for saved in unused if not is_held_elsewhere(saved)))
        for store, unneeded in leftovers(workspace, addresses).items():
            _erase(store, unneeded)
        _erase(workspace.jobs, (saved for saved in workspace.jobs.all() if not Job(workspace, saved).running))
        clear_abandoned(workspace.folder, depth=3)
        if not workspace.last_corpus:
            last = workspace.last_address
            workspace.remember("address", {key: last[key] for key in last.keys() - {"corpus", "author"}})


def is_shared(workspace: Workspace) -> bool:
    """Whether another running process holds leftovers, which emptying the bin here would leave."""
    stores = (workspace.uploads, workspace.questions, workspace.readings, workspace.bases)
    return any(is_held_elsewhere(saved) for store in stores for saved in store.all())


def _parts_in_use(workspace: Workspace) -> set[str]:
    every = workspace.corpora.all() + workspace.corpora.bin.all() + workspace.bases.all()
    earlier = {saved.id: added_to(saved) for saved in every}
    used = {id for saved in workspace.corpora.all() for id in part_ids(saved)}
    while more := {base for id in used for base in earlier.get(id, [])} - used:
        used |= more
    return used


def _exhibits(workspace: Workspace, case: Saved) -> list[str]:
    """Not all the uploads that its question names: one saved by release 0.2 may name unrelated ones."""
    id = case.details.get("question", "")
    try:
        return list(questions.read(workspace, questions.KINDS[case.details["kind"]], id).narrowed().uploads)
    except (KeyError, StorageError):
        question = workspace.questions.get(id)
        return list(question.details.get("uploads", [])) if question else []


def _check_unused(workspace: Workspace, saved: Saved) -> None:
    if cases := [case.name for case in workspace.cases.all() if case.details.get("basis") == saved.id]:
        raise StorageError(
            f"The case “{cases[0]}” rests on “{saved.name}”, so nothing was deleted. Delete the case first."
        )
    if any(job.running and job.saved.name != FILL_CACHE for job in _jobs_on(workspace, saved)):
        raise StorageError(
            f"Work on “{saved.name}” is still running, so nothing was deleted. Cancel it, or wait."
        )


def _jobs_on(workspace: Workspace, saved: Saved) -> list[Job]:
    return [Job(workspace, job) for job in workspace.jobs.all() if saved.id in job.details.values()]


def _deletion_of(saved: Saved) -> str:
    id = read_json(saved.folder / _DELETED)
    return id if is_id(id) else saved.id


def _erase(store: Store, doomed: Iterable[Saved]) -> None:
    for saved in doomed:
        store.erase(saved.id)
