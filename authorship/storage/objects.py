"""The codec for caches, which follows the classes: only the code that dumped a value can load it.

It holds plain values, arrays, tables and the attributes of this package's own objects. Unlike a pickle it
names nothing to call, so loading runs no function, not even a constructor.
"""

import io
import re
from importlib import import_module
from typing import Any

import numpy as np
import pandas as pd
from pyarrow import feather

from authorship.storage.codecs import ARRAY, Arrays, Codec, SchemaError

_OWN_MODULE = re.compile(r"authorship(\.[a-z]\w*)+")
_PLAIN = {str, int, float, bool, type(None)}


class _Objects(Codec):
    """In its JSON, all but a plain value is a list that starts with its kind."""

    def dump(self, value: Any, arrays: Arrays, path: str = "") -> Any:
        """Raises TypeError for a value with a part of any other kind."""
        kind = type(value)
        if kind in _PLAIN:
            return value
        if kind in (list, tuple):
            plain = set(map(type, value)) <= _PLAIN
            return [kind.__name__, plain, value if plain else [self.dump(item, arrays) for item in value]]
        if kind is dict:
            return ["dict", self.dump([*value], arrays), self.dump([*value.values()], arrays)]
        if isinstance(value, np.generic):
            return ["scalar", self.dump(np.asarray(value), arrays)]
        if kind is np.ndarray and not value.dtype.hasobject:
            return ["array", ARRAY.dump(value, arrays, str(id(value)))]  # A shared array is written once.
        if kind is pd.Index:
            return ["index", self.dump(value.tolist(), arrays), str(value.dtype), value.name]
        if kind is pd.DataFrame:
            return ["table", self.dump(_table_parts(value), arrays)]
        if _OWN_MODULE.fullmatch(kind.__module__):
            return ["object", kind.__module__, kind.__name__, self.dump(dict(vars(value)), arrays)]
        raise TypeError(f"A cache cannot hold this {kind.__name__}.")

    def load(self, node: Any, arrays: Arrays) -> Any:
        match node:
            case ["list" | "tuple" as kind, plain, items]:
                items = items if plain else [self.load(item, arrays) for item in items]
                return items if kind == "list" else tuple(items)
            case ["dict", keys, values]:
                return dict(zip(self.load(keys, arrays), self.load(values, arrays), strict=True))
            case ["scalar", array]:
                return self.load(array, arrays)[()]
            case ["array", array]:
                return ARRAY.load(array, arrays)
            case ["index", values, dtype, name]:
                return pd.Index(self.load(values, arrays), dtype=dtype, name=name)
            case ["table", parts]:
                return _table(*self.load(parts, arrays))
            case ["object", module, name, attributes]:
                return _own_object(module, name, self.load(attributes, arrays))
        return node


OBJECTS = _Objects()


def _table_parts(table: pd.DataFrame) -> tuple[np.ndarray, dict[Any, list[Any]]]:
    """Arrow would choose a type for a column of objects, so those go apart."""
    apart = {name: table[name].tolist() for name in table if table[name].dtype == object}
    typed = io.BytesIO()
    feather.write_feather(table.assign(**dict.fromkeys(map(str, apart), False)), typed)
    return np.frombuffer(typed.getvalue(), np.uint8), apart


def _table(typed: np.ndarray, apart: dict[Any, list[Any]]) -> pd.DataFrame:
    table: pd.DataFrame = feather.read_feather(io.BytesIO(typed.tobytes()))
    for name, cells in apart.items():
        table[name] = pd.Series(cells, table.index, dtype=object)
    return table


def _own_object(module: str, name: str, attributes: dict[str, Any]) -> Any:
    kind = getattr(import_module(module), name, None) if _OWN_MODULE.fullmatch(module) else None
    if not isinstance(kind, type) or kind.__module__ != module:
        raise SchemaError(f"{module}.{name} is no class of this package.")
    made: Any = object.__new__(kind)
    vars(made).update(attributes)
    return made
