"""The words in which stored formats are written down. A form turns a value into JSON and arrays, and back.

A form names what is stored, so no class or annotation decides it, and a file names no code to run.

>>> from fractions import Fraction
>>> form = Struct(Fraction, numerator=WHOLE, denominator=WHOLE)
>>> form.dump(Fraction(1, 3), {})
{'numerator': 1, 'denominator': 3}
>>> form.load({"numerator": 1, "denominator": 2}, {})
Fraction(1, 2)
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

Arrays = dict[str, np.ndarray]


class SchemaError(ValueError):
    """What was stored does not have the form that it should."""


class Form(ABC):
    @abstractmethod
    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        """JSON for `value`. Its arrays go into `arrays`, named by their paths."""

    @abstractmethod
    def load(self, node: Any, arrays: Arrays) -> Any:
        """The value again. Raises `SchemaError` if `node` has another form."""


@dataclass(frozen=True)
class _Plain(Form):
    kinds: tuple[type, ...]

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        return self.kinds[0](value)

    def load(self, node: Any, arrays: Arrays) -> Any:
        return _expect(node, self.kinds)


class _Texts(Form):
    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        return list(value)

    def load(self, node: Any, arrays: Arrays) -> Any:
        if not set(map(type, _expect(node, (list,)))) <= {str}:
            raise SchemaError("expected texts")
        return tuple(node)


class _Array(Form):
    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        arrays[path] = value
        return {"array": path}

    def load(self, node: Any, arrays: Arrays) -> Any:
        return _entry(arrays, _expect(_entry(node, "array"), (str,)))


TEXT, WHOLE, REAL, FLAG = _Plain((str,)), _Plain((int,)), _Plain((float, int)), _Plain((bool,))
TEXTS, ARRAY = _Texts(), _Array()


@dataclass(frozen=True)
class Maybe(Form):
    """A value or None."""

    form: Form

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        return None if value is None else self.form.dump(value, arrays, path)

    def load(self, node: Any, arrays: Arrays) -> Any:
        return None if node is None else self.form.load(node, arrays)


@dataclass(frozen=True)
class Each(Form):
    """A tuple of values of one form."""

    form: Form

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        return [self.form.dump(item, arrays, f"{path}.{at}") for at, item in enumerate(value)]

    def load(self, node: Any, arrays: Arrays) -> Any:
        return tuple(self.form.load(item, arrays) for item in _expect(node, (list,)))


class Struct(Form):
    """Named parts, read as attributes and passed to `build` by keyword."""

    def __init__(self, build: Callable[..., Any], /, **parts: Form) -> None:
        self._build, self._parts = build, parts

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        return {
            name: form.dump(getattr(value, name), arrays, f"{path}.{name}".lstrip("."))
            for name, form in self._parts.items()
        }

    def load(self, node: Any, arrays: Arrays) -> Any:
        return self._build(
            **{name: form.load(_entry(node, name), arrays) for name, form in self._parts.items()}
        )


@dataclass(frozen=True)
class OneOf(Form):
    """One of several structs, told apart by the value's `kind`."""

    forms: Mapping[str, Struct]

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        return {"kind": value.kind} | self.forms[value.kind].dump(value, arrays, path)

    def load(self, node: Any, arrays: Arrays) -> Any:
        kind = _expect(_entry(node, "kind"), (str,))
        if kind not in self.forms:
            raise UnknownKindError(kind)
        return self.forms[kind].load(node, arrays)


class UnknownKindError(SchemaError):
    """The part is of a kind that this release does not have. The message is that kind."""


@dataclass(frozen=True)
class Flat(Form):
    """An object whose attributes are all arrays, or JSON as they stand."""

    build: Callable[..., Any]

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        parts = {name: getattr(value, name) for name in value.__dataclass_fields__}
        return {
            name: ARRAY.dump(part, arrays, f"{path}.{name}") if isinstance(part, np.ndarray) else part
            for name, part in parts.items()
        }

    def load(self, node: Any, arrays: Arrays) -> Any:
        def part(one: Any) -> Any:
            return ARRAY.load(one, arrays) if type(one) is dict else tuple(one) if type(one) is list else one

        return self.build(**{name: part(one) for name, one in _expect(node, (dict,)).items()})


def _expect(node: Any, kinds: tuple[type, ...]) -> Any:
    if not isinstance(node, kinds):
        raise SchemaError(f"expected {kinds[0].__name__}")
    return node


def _entry(node: Any, name: str) -> Any:
    if name not in _expect(node, (dict,)):
        raise SchemaError(f"{name} is missing")
    return node[name]
