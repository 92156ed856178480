"""The one way to store typed data. A codec turns a value into JSON and arrays, and back.

A `Struct` names what is stored, so no class or annotation decides it. No file names code to run.
An `Array` names its dimensions, and `check` sees that a name has one length throughout.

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
from functools import cache
from typing import Any, TypeVar

import numpy as np

Arrays = dict[str, np.ndarray]
Lengths = dict[str, int]
"""The length of each named dimension that has been met."""
Dimension = int | str
"""A length, a name such as "authors", or a formula, such as "2 * authors + 1"."""

ANY = "any"
"""The dimension whose length nothing else depends on."""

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

    def check(self, value: Any, lengths: Lengths) -> None:  # noqa: B027
        """Raises `SchemaError` if the parts of a loaded value do not fit each other. Adds to `lengths`."""


@dataclass(frozen=True)
class _Plain(Codec):
    kinds: tuple[type, ...]

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        return self.kinds[0](value)

    def load(self, node: Any, arrays: Arrays) -> Any:
        return _expect(node, self.kinds)


@dataclass(frozen=True)
class Length(Codec):
    """A whole number that is the length of a dimension."""

    dimension: Dimension

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        return int(value)

    def load(self, node: Any, arrays: Arrays) -> Any:
        return _expect(node, (int,))

    def check(self, value: Any, lengths: Lengths) -> None:
        _match(self.dimension, value, lengths)


@dataclass(frozen=True)
class SizedTexts(Codec):
    dimension: Dimension = ANY

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        return list(value)

    def load(self, node: Any, arrays: Arrays) -> Any:
        if not set(map(type, _expect(node, (list,)))) <= {str}:
            raise SchemaError("expected texts")
        return tuple(node)

    def check(self, value: Any, lengths: Lengths) -> None:
        _match(self.dimension, len(value), lengths)


class Array(Codec):
    """An array of some dimensions, or of any shape if none is given.

    With `into`, it holds indexes into that dimension, which has been met before, from `lowest` on.

    >>> Array("authors", 2).check(np.zeros((3, 2)), {"authors": 4})
    Traceback (most recent call last):
    authorship.storage.codecs.SchemaError: a length of 3 does not fit 'authors'
    """

    def __init__(self, *shape: Dimension, into: str = "", lowest: int = 0) -> None:
        self._shape, self._into, self._lowest = shape, into, lowest

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        arrays[path] = value
        return {"array": path}

    def load(self, node: Any, arrays: Arrays) -> Any:
        return _entry(arrays, _expect(_entry(node, "array"), (str,)))

    def check(self, value: Any, lengths: Lengths) -> None:
        if self._shape and value.ndim != len(self._shape):
            raise SchemaError(f"expected {len(self._shape)} dimensions")
        for dimension, length in zip(self._shape, value.shape, strict=False):
            _match(dimension, length, lengths)
        if self._into:
            check_indexes(value, self._lowest, lengths[self._into])


def check_indexes(indexes: np.ndarray, lowest: int, end: int) -> None:
    """Compiled loops check no index, so a wrong one would crash the program."""
    need(indexes.dtype.kind in "iu")
    need(indexes.size == 0 or (lowest <= indexes.min() and indexes.max() < end))


def check_starts(starts: np.ndarray, end: int) -> None:
    """The bounds of runs that lie end to end."""
    need(starts.dtype.kind in "iu" and starts.ndim == 1 and len(starts) > 0)
    need(starts[0] == 0 and starts[-1] == end and (starts[:-1] <= starts[1:]).all())


def need(holds: bool | np.bool_) -> None:
    if not holds:
        raise SchemaError("the parts do not fit each other")


def _match(dimension: Dimension, length: int, lengths: Lengths) -> None:
    if isinstance(dimension, int):
        fits = length == dimension
    else:
        product, _, added = dimension.partition(" + ")
        factor, _, name = product.rpartition(" * ")
        own, rest = divmod(length - int(added or 0), int(factor or 1))
        fits = name == ANY or (rest == 0 and lengths.setdefault(name, own) == own)
    if not fits:
        raise SchemaError(f"a length of {length} does not fit {dimension!r}")


TEXT, WHOLE, REAL, FLAG = _Plain((str,)), _Plain((int,)), _Plain((float, int)), _Plain((bool,))
TEXTS, ARRAY = SizedTexts(), Array()


@dataclass(frozen=True)
class Maybe(Codec):
    """A value or None."""

    codec: Codec

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        return None if value is None else self.codec.dump(value, arrays, path)

    def load(self, node: Any, arrays: Arrays) -> Any:
        return None if node is None else self.codec.load(node, arrays)

    def check(self, value: Any, lengths: Lengths) -> None:
        if value is not None:
            self.codec.check(value, lengths)


@dataclass(frozen=True)
class Each(Codec):
    """A tuple of values of one kind."""

    codec: Codec
    dimension: Dimension = ANY

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        return [self.codec.dump(item, arrays, f"{path}.{at}") for at, item in enumerate(value)]

    def load(self, node: Any, arrays: Arrays) -> Any:
        return tuple(self.codec.load(item, arrays) for item in _expect(node, (list, tuple)))

    def check(self, value: Any, lengths: Lengths) -> None:
        _match(self.dimension, len(value), lengths)
        for item in value:
            self.codec.check(item, lengths)


class Struct(Codec):
    """Named parts, read as attributes and passed to `build` by keyword.

    The dimensions in `own` may have other lengths in each such value. All others are shared.
    """

    def __init__(self, build: Callable[..., Any], /, *own: str, **parts: Codec) -> None:
        self._build, self._own, self._parts = build, own, parts

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        return {
            name: codec.dump(getattr(value, name), arrays, f"{path}.{name}".lstrip("."))
            for name, codec in self._parts.items()
        }

    def load(self, node: Any, arrays: Arrays) -> Any:
        parts = {name: codec.load(_entry(node, name), arrays) for name, codec in self._parts.items()}
        return self._build(**parts)

    def check(self, value: Any, lengths: Lengths) -> None:
        for name, codec in self._parts.items():
            codec.check(value[name] if self._build is dict else getattr(value, name), lengths)
        for name in self._own:
            lengths.pop(name, None)


@dataclass(frozen=True)
class Checked(Codec):
    """A value with a condition that dimensions cannot express, which raises `SchemaError`."""

    codec: Codec
    condition: Callable[[Any], None]

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        return self.codec.dump(value, arrays, path)

    def load(self, node: Any, arrays: Arrays) -> Any:
        return self.codec.load(node, arrays)

    def check(self, value: Any, lengths: Lengths) -> None:
        self.codec.check(value, lengths)
        self.condition(value)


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

    def check(self, value: Any, lengths: Lengths) -> None:
        self.codecs[value.kind].check(value, lengths)


class UnknownKindError(SchemaError):
    """The part is of a kind that this release does not have. The message is that kind."""


@dataclass(frozen=True)
class Fields(Codec):
    """A dataclass, by its annotations. A field that was not stored has its default.

    It suits settings and questions, whose fields are their format.
    """

    kind: type

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        return Struct(self.kind, **_parts_of(self.kind)).dump(value, arrays, path)

    def load(self, node: Any, arrays: Arrays) -> Any:
        parts, stored = _parts_of(self.kind), _expect(node, (dict,)).keys()
        needed = {one.name for one in fields(self.kind) if one.default is one.default_factory is MISSING}
        if not needed <= stored <= parts.keys():
            raise SchemaError(f"expected the fields of {self.kind.__name__}")
        return Struct(self.kind, **{name: parts[name] for name in stored}).load(node, arrays)


@cache
def _parts_of(kind: type) -> dict[str, Codec]:
    hints = typing.get_type_hints(kind)
    return {field.name: _codec_for(hints[field.name]) for field in fields(kind)}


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
