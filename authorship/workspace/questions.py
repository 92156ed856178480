"""What is asked on the Attribute and Compare pages, as it is stored.

A stored question never changes: each change is kept under a new id, so no tab alters another's, Back returns
to the last, and a case needs only the id. These fields are part of the workspace format. A new one needs a
default, and none may go or change its meaning without a migration.
"""

from dataclasses import asdict, dataclass
from typing import Any, ClassVar, TypeVar

from authorship.errors import StorageError
from authorship.storage.codecs import SchemaError, from_fields
from authorship.workspace.workspace import Workspace

ONE, SEVERAL, FILE, HELD_OUT = "one", "several", "file", "held-out"
ACCOUNT, PASTED = "account", "pasted"


@dataclass(frozen=True)
class Asked:
    kind: ClassVar[str]
    """Its name in the store, and its key in an address."""
    page: ClassVar[str]
    rests_on: ClassVar[str]
    """What answers it: "model" or "corpus"."""
    section: ClassVar[str] = ""
    """The tab of its page, if that is not the first."""

    @property
    def uploads(self) -> tuple[str, ...]:
        """The ids of its files, which are kept for as long as it is."""
        raise NotImplementedError


@dataclass(frozen=True)
class Question(Asked):
    kind, page, rests_on = "question", "attribute", "model"

    way: str = ONE
    one: str = ""
    several: str = ""
    upload: str = ""
    together: bool = False
    by: str | None = None
    """The column by whose values the file's texts are taken together."""
    estimate_strangers: bool = True
    """Whether the file's rows may raise the share of strangers."""
    text_column: str | None = None
    one_per_line: bool | None = None
    day_first: bool | None = None
    separator: str | None = None
    header_row: int | None = None
    records: str | None = None
    owner: str | None = None
    row: int = 1
    """The row of the file that is open."""
    draws: int = 0
    """How many held-out messages were tried before this one."""
    rival: str = ""
    rule: dict[str, Any] | None = None
    """The fields of a case's own rule. Outside a case, the model's rule applies."""

    @property
    def uploads(self) -> tuple[str, ...]:
        return (self.upload,)


@dataclass(frozen=True)
class Side:
    """A set of messages to compare or to search for."""

    way: str = ACCOUNT
    account: str = ""
    text: str = ""
    upload: str = ""
    file_account: str = ""
    text_column: str = ""


@dataclass(frozen=True)
class Pairing(Asked):
    kind, page, rests_on = "pairing", "compare", "corpus"

    known: Side = Side()
    questioned: Side = Side()
    without_topic: bool = False
    without_background: bool = False

    @property
    def uploads(self) -> tuple[str, ...]:
        return (self.known.upload, self.questioned.upload)


@dataclass(frozen=True)
class Wanted(Asked):
    """The writers to search the corpus for. Of a file, all its accounts are."""

    kind, page, rests_on, section = "search", "compare", "corpus", "Search"

    wanted: Side = Side()
    without_topic: bool = False
    dump: str = ""
    """The path of a file to search in place of the corpus."""

    @property
    def uploads(self) -> tuple[str, ...]:
        return (self.wanted.upload,)


KINDS: dict[str, type[Asked]] = {one.kind: one for one in (Question, Pairing, Wanted)}

_Asked = TypeVar("_Asked", bound=Asked)


def keep(workspace: Workspace, asked: Asked) -> str:
    return workspace.questions.add(
        asked.kind, fields=asdict(asked), uploads=list(filter(None, asked.uploads))
    )


def read(workspace: Workspace, kind: type[_Asked], id: str) -> _Asked:
    saved = workspace.questions.needed(id, "question")
    try:
        return from_fields(kind, saved.details.get("fields"))
    except SchemaError as error:
        raise StorageError(f"That question is damaged. Restore {saved.folder} from a backup.") from error
