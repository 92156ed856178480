"""A value as one file of JSON and arrays, under a checksum. Only the code that wrote it can read it.

It holds plain values, arrays, tables and the attributes of this package's own objects. Unlike a pickle it
names nothing to call, so reading one runs no function, not even a constructor.
"""

import io
import json
import re
import zlib
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from pyarrow import feather

_NUMBER = 8
"""The bytes of each of the two that end the file: the JSON's length, and the CRC-32 of all before it."""

_ALIGNMENT = 64
_OWN_MODULE = re.compile(r"authorship(\.[a-z]\w*)+")
_PLAIN = {str, int, float, bool, type(None)}


def write(path: Path, value: Any) -> None:
    """Raises TypeError for a value with a part of any other kind."""
    packer = _Packer()
    tree = json.dumps(packer.pack(value)).encode()
    checksum = 0
    with path.open("wb") as file:
        for piece in (*packer.pieces, tree, len(tree).to_bytes(_NUMBER)):
            file.write(piece)
            checksum = zlib.crc32(piece, checksum)
        file.write(checksum.to_bytes(_NUMBER))


def read(path: Path) -> Any:
    """Raises ValueError for a damaged file.

    The file is read, not mapped: a mapped one cannot be deleted on Windows, and its arrays are read-only.
    """
    whole = np.fromfile(path, np.uint8)
    if whole[-_NUMBER:].tobytes() != zlib.crc32(whole[:-_NUMBER].data).to_bytes(_NUMBER):
        raise ValueError("The checksum differs.")
    end = -2 * _NUMBER
    length = int.from_bytes(whole[end:-_NUMBER].tobytes())
    return _unpack(json.loads(whole[end - length : end].tobytes()), whole)


class _Packer:
    """Gives JSON in which all but a plain value is a list that starts with its kind."""

    def __init__(self) -> None:
        self.pieces: list[Any] = []
        self._size = 0
        self._placed: dict[int, tuple[np.ndarray, Any]] = {}
        """By identity, so that a shared array is written once. Holding it keeps its identity its own."""

    def pack(self, value: Any) -> Any:
        kind = type(value)
        if kind in _PLAIN:
            return value
        if kind in (list, tuple):
            plain = set(map(type, value)) <= _PLAIN
            return [kind.__name__, plain, value if plain else [*map(self.pack, value)]]
        if kind is dict:
            return ["dict", self.pack([*value]), self.pack([*value.values()])]
        if isinstance(value, np.generic):
            return ["scalar", self._array(np.asarray(value))]
        if kind is np.ndarray:
            return self._array(value)
        if kind is pd.Index:
            return ["index", self.pack(value.tolist()), str(value.dtype), value.name]
        if kind is pd.DataFrame:
            return self._table(value)
        if _OWN_MODULE.fullmatch(kind.__module__):
            return ["object", kind.__module__, kind.__name__, self.pack(dict(vars(value)))]
        raise TypeError(f"A snapshot cannot hold a {kind.__name__}.")

    def _array(self, array: np.ndarray) -> Any:
        if array.dtype.hasobject:
            raise TypeError("A snapshot cannot hold an array of objects.")
        if id(array) in self._placed:
            return self._placed[id(array)][1]
        start, padding = self._size, -array.nbytes % _ALIGNMENT
        self.pieces += [np.ascontiguousarray(array).reshape(-1).view(np.uint8).data, bytes(padding)]
        self._size += array.nbytes + padding
        self._placed[id(array)] = array, ["array", array.dtype.str, array.shape, start, array.nbytes]
        return self._placed[id(array)][1]

    def _table(self, table: pd.DataFrame) -> Any:
        """Arrow would choose a type for a column of objects, so those go apart."""
        apart = {name: table[name].tolist() for name in table if table[name].dtype == object}
        typed = io.BytesIO()
        feather.write_feather(table.assign(**dict.fromkeys(map(str, apart), False)), typed)
        return ["table", self._array(np.frombuffer(typed.getvalue(), np.uint8)), self.pack(apart)]


def _unpack(node: Any, content: np.ndarray) -> Any:
    match node:
        case ["list" | "tuple" as kind, plain, items]:
            items = items if plain else [_unpack(item, content) for item in items]
            return items if kind == "list" else tuple(items)
        case ["dict", keys, values]:
            return dict(zip(_unpack(keys, content), _unpack(values, content), strict=True))
        case ["scalar", array]:
            return _unpack(array, content)[()]
        case ["array", dtype, shape, start, size]:
            return np.frombuffer(content[start : start + size], dtype).reshape(shape)
        case ["index", values, dtype, name]:
            return pd.Index(_unpack(values, content), dtype=dtype, name=name)
        case ["table", typed, apart]:
            table = feather.read_feather(io.BytesIO(_unpack(typed, content).tobytes()))
            for name, cells in _unpack(apart, content).items():
                table[name] = pd.Series(cells, table.index, dtype=object)
            return table
        case ["object", module, name, attributes]:
            return _own_object(module, name, _unpack(attributes, content))
    return node


def _own_object(module: str, name: str, attributes: dict[str, Any]) -> Any:
    kind = getattr(import_module(module), name, None) if _OWN_MODULE.fullmatch(module) else None
    if not isinstance(kind, type) or kind.__module__ != module:
        raise ValueError(f"{module}.{name} is no class of this package.")
    made: Any = object.__new__(kind)
    vars(made).update(attributes)
    return made
