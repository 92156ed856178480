"""How the objects that users hold show themselves in a notebook."""

from importlib import import_module
from typing import ClassVar


class Public:
    """`dir` and tab completion list only what is documented. The rest may change in any release."""

    __public__: ClassVar[tuple[str, ...]] = ()

    def __dir__(self) -> list[str]:
        return [name for name in super().__dir__() if name in self.__public__ or name.startswith("_")]


def notebook_html(shown: object) -> str:
    """For `_repr_html_`. The charts build on these objects, so they are looked up only when one is shown."""
    return str(import_module("authorship.charts.notebook").html_of(shown))
