"""A case: a question saved under a name, with the model or corpus that answered it."""

from collections.abc import Iterable
from dataclasses import dataclass

from authorship.charts.particulars import Particulars
from authorship.errors import SettingError, StorageError
from authorship.workspace import bin, questions
from authorship.workspace.questions import Asked, Wanted
from authorship.workspace.store import CHANGING, Saved, checked_title
from authorship.workspace.workspace import Workspace


@dataclass(frozen=True)
class CaseFile:
    id: str
    kind: type[Asked]
    question: str
    basis: str | None
    """The id of the model or corpus, whichever this kind of question rests on.

    It is "" if the question was answered without a corpus, and None if no corpus would change the answer.
    """
    name: str
    reference: str
    examiner: str
    notes: str
    answer: str = ""
    """In a line, the answer when it was saved. Empty if there was none, or release 0.3 saved it."""

    @classmethod
    def of(cls, saved: Saved) -> "CaseFile":
        details = saved.details
        try:
            kind = questions.KINDS[details["kind"]]
            typed = [*(details[name] for name in _TYPED), details.get("answer", "")]
            return cls(saved.id, kind, details["question"], details["basis"], saved.name, *typed)
        except KeyError as error:
            raise StorageError(
                f"The case “{saved.name}” is damaged. Restore {saved.folder} from a backup, or delete it."
            ) from error

    @property
    def address(self) -> dict[str, str]:
        """What a tab must look at to give this case's answer."""
        basis = {} if self.basis is None else {self.kind.rests_on: self.basis}
        return {"case": self.id, self.kind.kind: self.question} | basis

    def asked(self, workspace: Workspace) -> Asked:
        return questions.read(workspace, self.kind, self.question).narrowed()

    def particulars(self, exhibits: Iterable[str] = ()) -> Particulars:
        return Particulars(self.name, self.reference, self.examiner, self.notes, tuple(exhibits))


_TYPED = ("reference", "examiner", "notes")


def save(
    workspace: Workspace,
    asked: Asked,
    basis: str,
    particulars: Particulars,
    replacing: CaseFile | None = None,
    answer: str = "",
) -> CaseFile:
    """Save a new case, or changes to the one that was on screen, whose earlier state goes to the bin.

    `basis` is the id of the open model or corpus, or "" if no corpus is open.
    """
    title, store = checked_title(particulars.name), workspace.cases
    with CHANGING:
        if not asked.exhibits or not all(map(workspace.file, filter(None, asked.narrowed().uploads))):
            raise SettingError("There is nothing to save yet. Give the messages in question first.")
        if asked.uses_basis and (basis or asked.rests_on == "model"):
            workspace.stores[asked.rests_on].needed(basis, asked.rests_on)
        if store.free_title(title, replacing.id if replacing else "") != title:
            raise SettingError(f"There already is a case named “{title}”. Choose another name.")
        details = {
            "kind": asked.kind,
            "question": questions.keep(workspace, asked.narrowed()),
            "basis": basis if asked.uses_basis else None,
            "answer": answer,
        }
        details |= {name: getattr(particulars, name).strip() for name in _TYPED}
        if replacing is None:
            return CaseFile.of(store.needed(store.add(title, **details), "case"))
        earlier = store.needed(replacing.id, "case")
        if CaseFile.of(earlier) != replacing:
            raise StorageError(
                "This case was changed in another tab, so nothing was saved. Save yours as a new case."
            )
        bin.delete(workspace, "case", [store.add(f"{earlier.title}, before a change", **earlier.details)])
        store.update(replacing.id, **details)
        store.rename(replacing.id, title)
        return CaseFile.of(store.needed(replacing.id, "case"))


def summary(workspace: Workspace, saved: Saved) -> dict[str, str]:
    """What a list of cases shows of one, by label."""
    try:
        case = CaseFile.of(saved)
        asked, rests_on = case.asked(workspace), case.kind.rests_on
        origin = {"Page": case.kind.page.title()}
        if isinstance(asked, Wanted) and asked.dump.strip():
            origin["Searched"] = asked.dump.strip()
        if case.basis and asked.uses_basis:
            origin[rests_on.title()] = workspace.stores[rests_on].needed(case.basis, rests_on).name
    except StorageError as error:
        return {"Case": saved.name, "Problem": str(error)}
    exhibits = [upload.name for upload in map(workspace.uploads.get, asked.uploads) if upload]
    origin |= {"Answer when saved": case.answer} if case.answer else {}
    return case.particulars(exhibits).rows | origin | {"First saved": saved.when}
