"""Frozen dataclasses as JSON and arrays, for settings and caches. What must last has a `schema` instead."""

import types
import typing
from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

import numpy as np

_Stored = TypeVar("_Stored")
_NO_ARRAYS: Mapping[str, np.ndarray] = {}


def to_tree(value: Any, arrays: dict[str, np.ndarray], path: str = "") -> Any:
    """JSON for `value`. Its arrays go into `arrays`, named by their paths."""
    if isinstance(value, np.ndarray):
        arrays[path] = value
        return {"array": path}
    if is_dataclass(value):
        names = [field.name for field in fields(value)]
        return {name: to_tree(getattr(value, name), arrays, f"{path}.{name}".lstrip(".")) for name in names}
    if isinstance(value, tuple):
        return [
            item if type(item) is str else to_tree(item, arrays, f"{path}.{at}")
            for at, item in enumerate(value)
        ]
    return value.item() if isinstance(value, np.generic) else value


def from_tree(
    kind: type[_Stored],
    tree: Any,
    array: Callable[[str], np.ndarray] = _NO_ARRAYS.__getitem__,
) -> _Stored:
    """Rebuild what `to_tree` took apart.

    A tree of another shape raises KeyError, TypeError or ValueError.
    """

    def build(hint: Any, node: Any) -> Any:
        origin, arguments = typing.get_origin(hint) or hint, typing.get_args(hint)
        if origin in (types.UnionType, typing.Union):
            return None if node is None and type(None) in arguments else build(arguments[0], node)
        # By the node, not the annotation: what `NDArray[...]` is differs between releases of NumPy.
        if isinstance(node, dict) and node.keys() == {"array"}:
            return array(node["array"])
        if origin is tuple:
            return (
                tuple(map(str, node))
                if arguments[0] is str
                else tuple(build(arguments[0], one) for one in node)
            )
        if isinstance(origin, type) and is_dataclass(origin):
            hints = typing.get_type_hints(origin)
            return origin(**{name: build(hints[name], node[name]) for name in node})
        if not isinstance(node, (int, float) if origin is float else origin):
            raise TypeError(f"expected {origin}")
        return node

    return typing.cast(_Stored, build(kind, tree))
