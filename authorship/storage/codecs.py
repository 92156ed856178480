"""The one way to store typed data. A codec turns a value into JSON and arrays, and back.

A `Struct` names what is stored, so no class or annotation decides it. No file names code to run.

>>> from fractions import Fraction
>>> codec = Struct(Fraction, numerator=WHOLE, denominator=WHOLE)
>>> codec.dump(Fraction(1, 3), {})
{'numerator': 1, 'denominator': 3}
>>> codec.load({"numerator": 1, "denominator": 2}, {})
Fraction(1, 2)
"""

import types
import typing
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass
from typing import Any, TypeVar

import numpy as np

Arrays = dict[str, np.ndarray]

_Value = TypeVar("_Value")


class SchemaError(ValueError):
    """What was stored does not have the shape that it should."""


class Codec(ABC):
    @abstractmethod
    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        """JSON for `value`. Its arrays go into `arrays`, named by their paths."""

    @abstractmethod
    def load(self, node: Any, arrays: Arrays) -> Any:
        """The value again. Raises `SchemaError` if `node` has another shape."""


@dataclass(frozen=True)
class _Plain(Codec):
    kinds: tuple[type, ...]

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        return self.kinds[0](value)

    def load(self, node: Any, arrays: Arrays) -> Any:
        return _expect(node, self.kinds)


class _Texts(Codec):
    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        return list(value)

    def load(self, node: Any, arrays: Arrays) -> Any:
        if not set(map(type, _expect(node, (list,)))) <= {str}:
            raise SchemaError("expected texts")
        return tuple(node)


class _Array(Codec):
    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        arrays[path] = value
        return {"array": path}

    def load(self, node: Any, arrays: Arrays) -> Any:
        return _entry(arrays, _expect(_entry(node, "array"), (str,)))


TEXT, WHOLE, REAL, FLAG = _Plain((str,)), _Plain((int,)), _Plain((float, int)), _Plain((bool,))
TEXTS, ARRAY = _Texts(), _Array()


@dataclass(frozen=True)
class Maybe(Codec):
    """A value or None."""

    codec: Codec

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        return None if value is None else self.codec.dump(value, arrays, path)

    def load(self, node: Any, arrays: Arrays) -> Any:
        return None if node is None else self.codec.load(node, arrays)


@dataclass(frozen=True)
class Each(Codec):
    """A tuple of values of one kind."""

    codec: Codec

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        return [self.codec.dump(item, arrays, f"{path}.{at}") for at, item in enumerate(value)]

    def load(self, node: Any, arrays: Arrays) -> Any:
        return tuple(self.codec.load(item, arrays) for item in _expect(node, (list, tuple)))


class Struct(Codec):
    """Named parts, read as attributes and passed to `build` by keyword."""

    def __init__(self, build: Callable[..., Any], /, **parts: Codec) -> None:
        self._build, self._parts = build, parts

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        return {
            name: codec.dump(getattr(value, name), arrays, f"{path}.{name}".lstrip("."))
            for name, codec in self._parts.items()
        }

    def load(self, node: Any, arrays: Arrays) -> Any:
        parts = {name: codec.load(_entry(node, name), arrays) for name, codec in self._parts.items()}
        return self._build(**parts)


@dataclass(frozen=True)
class Checked(Codec):
    """A value whose parts must fit each other. `check` raises `SchemaError` if they do not."""

    codec: Codec
    check: Callable[[Any], None]

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        return self.codec.dump(value, arrays, path)

    def load(self, node: Any, arrays: Arrays) -> Any:
        value = self.codec.load(node, arrays)
        self.check(value)
        return value


@dataclass(frozen=True)
class OneOf(Codec):
    """One of several structs, told apart by the value's `kind`."""

    codecs: Mapping[str, Struct]

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        return {"kind": value.kind} | self.codecs[value.kind].dump(value, arrays, path)

    def load(self, node: Any, arrays: Arrays) -> Any:
        kind = _expect(_entry(node, "kind"), (str,))
        if kind not in self.codecs:
            raise UnknownKindError(kind)
        return self.codecs[kind].load(node, arrays)


class UnknownKindError(SchemaError):
    """The part is of a kind that this release does not have. The message is that kind."""


@dataclass(frozen=True)
class Fields(Codec):
    """A dataclass, by its annotations. A field that was not stored has its default.

    It suits settings and questions, whose fields are their format.
    """

    kind: type

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        return Struct(self.kind, **self._parts()).dump(value, arrays, path)

    def load(self, node: Any, arrays: Arrays) -> Any:
        parts, stored = self._parts(), _expect(node, (dict,)).keys()
        needed = {one.name for one in fields(self.kind) if one.default is one.default_factory is MISSING}
        if not needed <= stored <= parts.keys():
            raise SchemaError(f"expected the fields of {self.kind.__name__}")
        return Struct(self.kind, **{name: parts[name] for name in stored}).load(node, arrays)

    def _parts(self) -> dict[str, Codec]:
        hints = typing.get_type_hints(self.kind)
        return {field.name: _codec_for(hints[field.name]) for field in fields(self.kind)}


def from_fields(kind: type[_Value], node: Any) -> _Value:
    """A dataclass without arrays, from JSON. Raises `SchemaError` if that has another shape."""
    value: _Value = Fields(kind).load(node, {})
    return value


class _AsItIs(Codec):
    """An array, or JSON as it stands. What `NDArray[...]` is differs between releases of NumPy."""

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        return ARRAY.dump(value, arrays, path) if isinstance(value, np.ndarray) else value

    def load(self, node: Any, arrays: Arrays) -> Any:
        return ARRAY.load(node, arrays) if isinstance(node, dict) and node.keys() == {"array"} else node


def _codec_for(hint: Any) -> Codec:
    origin, arguments = typing.get_origin(hint) or hint, typing.get_args(hint)
    if origin in (types.UnionType, typing.Union) and arguments[1:] == (type(None),):
        return Maybe(_codec_for(arguments[0]))
    if origin is tuple:
        return Each(_codec_for(arguments[0] if arguments[1:] == (...,) else Any))
    if isinstance(origin, type) and is_dataclass(origin):
        return Fields(origin)
    plain = {str: TEXT, int: WHOLE, float: REAL, bool: FLAG, dict: _Plain((dict,))}
    return plain.get(origin, _AsItIs())


def _expect(node: Any, kinds: tuple[type, ...]) -> Any:
    if not isinstance(node, kinds):
        raise SchemaError(f"expected {kinds[0].__name__}")
    return node


def _entry(node: Any, name: str) -> Any:
    if name not in _expect(node, (dict,)):
        raise SchemaError(f"{name} is missing")
    return node[name]
