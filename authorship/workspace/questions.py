"""What is asked on the Train, Attribute and Compare pages, as it is stored.

A stored question never changes: each change is kept under a new id, so no tab alters another's, Back returns
to the last, and a case needs only the id. These fields are part of the workspace format. A new one needs a
default, and none may go or change its meaning without a migration.
"""

import hashlib
import json
from dataclasses import asdict, dataclass, replace
from typing import Any, ClassVar, Self, TypeVar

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
        return ()

    @property
    def exhibits(self) -> tuple[object, ...]:
        """What tells the texts in question from any others. Empty while there are none."""
        return ()

    @property
    def uses_basis(self) -> bool:
        """Whether the answer depends on which model or corpus is open."""
        return True

    def narrowed(self) -> Self:
        """Without what was typed or uploaded for another way of asking than the chosen one."""
        return self

    def asks_as(self, other: Self) -> bool:
        """Whether both have the same texts and settings, and so the same answers."""
        return self.narrowed() == other.narrowed()

    def changed_since(self, saved: Self) -> str:
        """In words, what has changed outside the workspace since the same question was saved, or ""."""
        return ""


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
    by_example: dict[str, Any] | None = None
    """More fields of `ReadOptions`, such as a layout."""
    row: int = 1
    """The row of the file that is open."""
    draws: int = 0
    """How many held-out messages were tried before this one."""
    rival: str = ""
    rule: dict[str, Any] | None = None
    """The fields of a case's own rule. Outside a case, the model's rule applies."""
    statement: str = ""
    """The `statement_for` a model, if the analyst has stated that the writer is one of its suspects."""

    @property
    def uploads(self) -> tuple[str, ...]:
        return (self.upload,)

    @property
    def exhibits(self) -> tuple[object, ...]:
        given = {ONE: self.one, SEVERAL: self.several, FILE: self.upload}.get(self.way)
        return (self.way, given) if given and given.strip() else ()

    def narrowed(self) -> Self:
        if self.way == FILE:
            return replace(self, one="", several="", draws=0)
        typed = {ONE: {"one": self.one}, SEVERAL: {"several": self.several}}
        own: dict[str, Any] = typed.get(self.way) or {"draws": self.draws}
        return type(self)(self.way, rival=self.rival, rule=self.rule, statement=self.statement, **own)

    def asks_as(self, other: Self) -> bool:
        return replace(self, row=other.row, rival=other.rival).narrowed() == other.narrowed()

    def statement_for(self, model: str) -> str:
        """A digest of the text on screen and the model, so that a statement cannot pass to any other."""
        text = asdict(replace(self.narrowed(), rival="", rule=None, statement="", estimate_strangers=True))
        # Defaults are left out, so that a field of a later release leaves the digest as it is.
        given = {name: value for name, value in text.items() if value != getattr(Question, name)}
        return hashlib.sha256(json.dumps([model, given], sort_keys=True).encode()).hexdigest()


@dataclass(frozen=True)
class Side:
    """A set of messages to compare or to search for."""

    way: str = ACCOUNT
    account: str = ""
    text: str = ""
    upload: str = ""
    file_account: str = ""
    text_column: str = ""

    @property
    def is_given(self) -> bool:
        return bool({FILE: self.upload, PASTED: self.text.strip()}.get(self.way, self.account))

    def narrowed(self) -> "Side":
        if self.way == FILE:
            return replace(self, account="", text="")
        return Side(PASTED, text=self.text) if self.way == PASTED else Side(account=self.account)


@dataclass(frozen=True)
class Listing:
    """What a search or the list of likely pairs said of a pair that was opened from it."""

    log10_ratio: float
    caution: str
    corpus: str
    known: Side
    questioned: Side
    without_topic: bool


@dataclass(frozen=True)
class Pairing(Asked):
    kind, page, rests_on = "pairing", "compare", "corpus"

    known: Side = Side()
    questioned: Side = Side()
    without_topic: bool = False
    without_background: bool = False
    listing: Listing | None = None

    def listed(self, corpus: str | None) -> tuple[float, str] | None:
        """The list's figure and caution, while this is still the pair that was listed, and weighed alike."""
        if self.listing is None or self.without_background:
            return None
        figure = self.listing.log10_ratio, self.listing.caution
        now = Listing(
            *figure, corpus or "", self.known.narrowed(), self.questioned.narrowed(), self.without_topic
        )
        return figure if now == self.listing else None

    @property
    def uploads(self) -> tuple[str, ...]:
        return (self.known.upload, self.questioned.upload)

    @property
    def exhibits(self) -> tuple[object, ...]:
        sides = self.known, self.questioned
        return tuple(side.narrowed() for side in sides) if all(side.is_given for side in sides) else ()

    @property
    def uses_basis(self) -> bool:
        return not self.without_background or ACCOUNT in (self.known.way, self.questioned.way)

    def narrowed(self) -> Self:
        return replace(self, known=self.known.narrowed(), questioned=self.questioned.narrowed())


@dataclass(frozen=True)
class Wanted(Asked):
    """The writers to search the corpus for. Of a file, all its accounts are."""

    kind, page, rests_on, section = "search", "compare", "corpus", "Search"

    wanted: Side = Side()
    without_topic: bool = False
    dump: str = ""
    """The path of a file to search in place of the corpus."""
    dump_digest: str = ""
    """What that file held when the question was saved as a case."""
    by_example: dict[str, Any] | None = None
    """The fields of `ReadOptions` with which that file is read."""
    writer: str | None = None
    candidate: str = ""
    """The pair that is open. At first it is the likeliest."""

    @property
    def uploads(self) -> tuple[str, ...]:
        return (self.wanted.upload,)

    @property
    def exhibits(self) -> tuple[object, ...]:
        return (self.wanted.narrowed(), self.dump.strip()) if self.wanted.is_given else ()

    @property
    def uses_basis(self) -> bool:
        return not self.dump.strip() or self.wanted.way == ACCOUNT

    def narrowed(self) -> Self:
        return replace(self, wanted=self.wanted.narrowed())

    def asks_as(self, other: Self) -> bool:
        return replace(self, writer=other.writer, candidate=other.candidate).narrowed() == other.narrowed()

    def changed_since(self, saved: Self) -> str:
        if self.dump_digest == saved.dump_digest:
            return ""
        if not self.dump_digest:
            return "the searched file cannot be read"
        return f"the searched file {'has' if saved.dump_digest else 'may have'} changed since"


@dataclass(frozen=True)
class ChosenRoles(Asked):
    """Whom the next model may name, and who stands for someone else."""

    kind, page, rests_on = "roles", "train", "corpus"

    root: str = ""
    """The first version of the corpus. The choice holds for all its versions."""
    suspects: tuple[str, ...] = ()
    reference: str | None = None
    keep_apart: bool = False
    same_circle: bool = False


KINDS: dict[str, type[Asked]] = {one.kind: one for one in (Question, Pairing, Wanted, ChosenRoles)}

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
