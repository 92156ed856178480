"""The codec for caches, which follows the classes: only the code that dumped a value can load it.

It holds plain values, arrays, tables and the attributes of this package's own objects. Unlike a pickle it
names nothing to call, so loading runs no function, not even a constructor.

An object is written once, however many hold it. A `cached_property` is left out if the class of its value
says that it is `quickly_rebuilt`.
"""

import io
import re
from functools import cached_property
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
        written: dict[int, tuple[int, Any]] = {}  # Holding an object keeps its id from being used again.

        def dump(value: Any) -> Any:
            kind = type(value)
            if kind in _PLAIN:
                return value
            if kind in (list, tuple):
                plain = set(map(type, value)) <= _PLAIN
                return [kind.__name__, plain, value if plain else [dump(item) for item in value]]
            if kind is dict:
                return ["dict", dump([*value]), dump([*value.values()])]
            if isinstance(value, np.generic):
                return ["scalar", dump(np.asarray(value))]
            if kind is np.ndarray and not value.dtype.hasobject:
                return ["array", ARRAY.dump(value, arrays, str(len(arrays)))]
            if kind is pd.Index:
                return ["index", dump(value.tolist()), str(value.dtype), value.name]
            if kind is pd.DataFrame:
                return ["table", dump(_table_parts(value))]
            if id(value) in written:
                return ["again", written[id(value)][0]]
            if _OWN_MODULE.fullmatch(kind.__module__):
                attributes = dump(_attributes(value))
                written[id(value)] = len(written), value
                return ["object", kind.__module__, kind.__name__, attributes]
            raise TypeError(f"A cache cannot hold this {kind.__name__}.")

        return dump(value)

    def load(self, node: Any, arrays: Arrays) -> Any:
        made: dict[int, Any] = {}

        def load(node: Any) -> Any:
            match node:
                case ["list" | "tuple" as kind, plain, items]:
                    items = items if plain else [load(item) for item in items]
                    return items if kind == "list" else tuple(items)
                case ["dict", keys, values]:
                    return dict(zip(load(keys), load(values), strict=True))
                case ["scalar", array]:
                    return load(array)[()]
                case ["array", array]:
                    return ARRAY.load(array, arrays)
                case ["index", values, dtype, name]:
                    return pd.Index(load(values), dtype=dtype, name=name)
                case ["table", parts]:
                    return _table(*load(parts))
                case ["again", number]:
                    return made[number]
                case ["object", module, name, attributes]:
                    own = _own_object(module, name, load(attributes))
                    return made.setdefault(len(made), own)
            return node

        return load(node)


OBJECTS = _Objects()


def _attributes(value: Any) -> dict[str, Any]:
    kind = type(value)
    return {
        name: held
        for name, held in vars(value).items()
        if not (
            getattr(held, "quickly_rebuilt", False) is True
            and isinstance(getattr(kind, name, None), cached_property)
        )
    }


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
