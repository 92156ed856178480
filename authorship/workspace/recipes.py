"""What a saved corpus is made of: its files as they were read, and the edits made to them since."""

import json
from dataclasses import dataclass, replace

import pandas as pd

from authorship.corpus import edits, reasons
from authorship.corpus.corpus import Corpus
from authorship.corpus.edits import Edit, Exclude, Rename, applied, combine
from authorship.errors import StorageError
from authorship.storage.codecs import Fields, SchemaError, from_fields
from authorship.workspace.store import Saved
from authorship.workspace.tables import read_tables
from authorship.workspace.workspace import Workspace, added_to, is_edited, read_corpus

_ON_PURPOSE = (reasons.EXCLUDED, reasons.TEMPLATED, reasons.OTHER_LANGUAGE)
"""Reasons to exclude an author that more of their messages would not cure."""


@dataclass(frozen=True)
class Recipe:
    parts: list[str]
    """The ids of the readings, in the order of loading. See `Workspace.part`."""
    edits: list[Edit]

    @classmethod
    def of(cls, saved: Saved) -> "Recipe":
        if "parts" not in saved.details:
            return cls([saved.id], _evident_edits(saved))
        (table,), kinds = read_tables(saved, "edits"), _kinds_of_edit()
        try:
            stored = zip(table["kind"], table["fields"], strict=True)
            return cls(
                saved.details["parts"], [from_fields(kinds[kind], json.loads(one)) for kind, one in stored]
            )
        except (KeyError, SchemaError) as error:
            raise StorageError(
                f"“{saved.name}” was edited by a newer release. Update the workbench."
            ) from error

    @property
    def table(self) -> pd.DataFrame:
        """The edits as they are stored. They can hold many texts, so they are not among the details."""
        rows = [(edit.kind, json.dumps(Fields(type(edit)).dump(edit, {}))) for edit in self.edits]
        return pd.DataFrame(rows, columns=["kind", "fields"], dtype="str")

    def with_part(self, id: str, instead_of: Saved | None = None) -> "Recipe":
        if instead_of is None or instead_of.id not in self.parts:
            return replace(self, parts=[*self.parts, id])
        place = self.parts.index(instead_of.id)
        return replace(self, parts=[*self.parts[:place], *added_to(instead_of), id, *self.parts[place + 1 :]])

    def made(self, workspace: Workspace) -> Corpus:
        first, *later = map(workspace.part, self.parts)
        done = len(first.details.get("renamings", []))  # The first edits are in that part already.
        added = (applied(self.edits[:done], read_corpus(part)) for part in later)
        # Rows are taken back first, so that they pass through every other edit.
        later_edits = sorted(self.edits[done:], key=lambda edit: not isinstance(edit, edits.TakeBack))
        return applied(later_edits, combine(read_corpus(first), *added))


def _kinds_of_edit() -> dict[str, type[Edit]]:
    # The audit loads SciPy and numba, for which the first screen does not wait.
    from authorship.corpus.audit.few_texts import ExcludeWhileThin
    from authorship.corpus.audit.file_marks import CutMarks

    by_hand = (Rename, Exclude, edits.KeepPeriod, edits.AtLeast, edits.AtMost, edits.TakeBack)
    return {
        one.kind: one
        for one in (*by_hand, edits.LeaveOutTexts, edits.RemoveRepeated, ExcludeWhileThin, CutMarks)
    }


def _evident_edits(saved: Saved) -> list[Edit]:
    """Those that a version without a list of edits shows: its renamings, then its excluded authors."""
    if not is_edited(saved):
        return []
    corpus = read_corpus(saved)
    gone = corpus.left_out[~corpus.left_out["author"].isin(corpus.authors)]
    excluded = {reason: gone.loc[gone["reason"] == reason, "author"].unique() for reason in _ON_PURPOSE}
    return [
        *map(Rename, saved.details.get("renamings", [])),
        *(Exclude(tuple(authors), reason) for reason, authors in excluded.items() if len(authors)),
    ]
