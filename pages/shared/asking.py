"""This tab's question of each kind. It is in the workspace, under an id in the address."""

from dataclasses import replace
from functools import reduce
from typing import Any, TypeVar

from authorship.errors import StorageError
from authorship.workspace import questions
from authorship.workspace.questions import Asked
from pages.shared import address, current, notices
from pages.shared.binding import bind
from pages.shared.text import literal

_Asked = TypeVar("_Asked", bound=Asked)


def recall(kind: type[_Asked]) -> _Asked:
    if id := address.get(kind.kind):
        try:
            return questions.read(current.workspace(), kind, id)
        except StorageError as error:
            notices.say(literal(str(error)))
            address.change(**{kind.kind: None})
    return kind()


def change(kind: type[Asked], part: str = "", /, **changes: Any) -> None:
    """Change fields of the question, or of the dataclass in its field `part`."""
    before = recall(kind)
    fields: dict[str, Any] = {part: replace(getattr(before, part), **changes)} if part else changes
    if (after := replace(before, **fields)) != before:
        address.change(**{kind.kind: questions.keep(current.workspace(), after)})


def bound(asked: Asked, field: str, /, **also: Any) -> dict[str, Any]:
    """The arguments that make a control show and edit a field, such as "one" or "known.text".

    `asked` may have defaults filled in. `also` is set along with each change.
    """
    part, _, name = field.rpartition(".")
    shown = reduce(getattr, field.split("."), asked)
    return bind(
        f"{asked.kind}-{field}", shown, lambda value: change(type(asked), part, **{name: value}, **also)
    )
