"""How the objects that users hold show themselves in a notebook."""

from collections.abc import Callable
from typing import ClassVar


class Public:
    """`dir` and tab completion list only what is documented. The rest may change in any release."""

    __public__: ClassVar[tuple[str, ...]] = ()

    def __dir__(self) -> list[str]:
        return [name for name in super().__dir__() if name in self.__public__ or name.startswith("_")]


_renderers: list[Callable[[object], str]] = []


def show_with(renderer: Callable[[object], str]) -> Callable[[object], str]:
    """The charts build on these objects, so the package's `__init__`, which is above both, hands them in."""
    _renderers[:] = [renderer]
    return renderer


def notebook_html(shown: object) -> str:
    """For `_repr_html_`."""
    return _renderers[0](shown)
