"""The file for what a codec gives: an uncompressed zip of JSON and NumPy arrays, with no pickle.

Each array is stored once, in the narrowest form that gives it back exactly. `arrays.json` has its type, shape
and form. The zip's checksums reveal damage.
It is read, not mapped: a mapped file cannot be deleted on Windows.
"""

import io
import json
import math
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from authorship.storage.codecs import Arrays, Codec, from_fields, need

UNREADABLE = (
    zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, OverflowError, RuntimeError,
    TypeError, ValueError,
)  # fmt: skip
"""What zipfile, json and NumPy raise for bytes that are not what they should be."""

Members = Mapping[str, Sequence[Any]]
"""Each member's name, and its bytes in pieces."""

_VALUE, _LAYOUTS = "value.json", "arrays.json"
_BLOCK = 1 << 20


@dataclass(frozen=True)
class _Layout:
    """How an array follows from a .npy member."""

    member: str
    dtype: str
    shape: tuple[int, ...]
    form: str = "plain"
    """`bits`: eight flags a byte. `offsets`: each number less `base`. `steps`: less the one before."""
    base: int = 0


def save(path: Path, codec: Codec, value: Any) -> None:
    arrays: Arrays = {}
    tree = json.dumps(codec.dump(value, arrays)).encode()
    write(path, {_VALUE: [tree], **members_of(arrays)})


def load(path: Path, codec: Codec) -> Any:
    """Raises one of `UNREADABLE` for a missing or damaged file."""
    with zipfile.ZipFile(path) as archive:
        contents = read(archive)
    return codec.load(json.loads(contents[_VALUE].tobytes()), arrays_in(contents))


def write(path: Path, members: Members) -> None:
    # A bare ZipInfo carries no date, so the same members give the same bytes.
    with zipfile.ZipFile(path, "w") as archive:
        for name, pieces in members.items():
            with archive.open(zipfile.ZipInfo(name), "w", force_zip64=True) as member:
                member.writelines(pieces)


def read(archive: zipfile.ZipFile) -> dict[str, np.ndarray]:
    """Each member's bytes."""
    return {info.filename: _content(archive, info) for info in archive.infolist()}


def members_of(arrays: Arrays) -> Members:
    """A .npy file for each array, and their layouts."""
    members: dict[str, Sequence[Any]] = {}
    layouts: dict[int, _Layout] = {}
    for name, array in arrays.items():
        if id(array) not in layouts:
            stored, form, base = _narrowed(np.asarray(array, order="C"))
            layouts[id(array)] = _Layout(f"{name}.npy", array.dtype.str, array.shape, form, base)
            header = io.BytesIO()
            np.lib.format.write_array_header_1_0(header, np.lib.format.header_data_from_array_1_0(stored))
            members[f"{name}.npy"] = [header.getvalue(), stored.reshape(-1).view(np.uint8).data]
    listing = {name: vars(layouts[id(array)]) for name, array in arrays.items()}
    return members | {_LAYOUTS: [json.dumps(listing).encode()]}


def arrays_in(contents: Mapping[str, np.ndarray]) -> Arrays:
    """The arrays again. Models of formats 1 to 3 have no layouts, and hold each array as it is."""
    if _LAYOUTS not in contents:
        return {name[:-4]: _array(contents[name]) for name in contents if name.endswith(".npy")}
    listing = json.loads(contents[_LAYOUTS].tobytes())
    need(isinstance(listing, dict))
    layouts = {name: from_fields(_Layout, node) for name, node in listing.items()}
    arrays = {one: _widened(_array(contents[one.member]), one) for one in set(layouts.values())}
    return {name: arrays[layout] for name, layout in layouts.items()}


def _narrowed(array: np.ndarray) -> tuple[np.ndarray, str, int]:
    """What to store, its form and its base. Dates and floats are read as the integers of their bits."""
    if array.dtype == bool:
        return np.packbits(array), "bits", 0
    if array.size == 0 or array.dtype.kind not in "iufM" or array.itemsize == 1:
        return array, "plain", 0
    numbers = array.reshape(-1).view(f"i{array.itemsize}")
    base = numbers.min()
    form, narrow = "offsets", np.min_scalar_type(int(numbers.max()) - int(base))
    if narrow.itemsize > 1 and numbers[0] == base and (numbers[:-1] <= numbers[1:]).all():
        numbers = np.diff(numbers, prepend=base).view(f"u{array.itemsize}")
        form, narrow = "steps", np.min_scalar_type(numbers.max())
    if narrow.itemsize >= array.itemsize:
        return array, "plain", 0
    stored = numbers.astype(narrow)  # It wraps around, and so does the subtraction.
    if form == "offsets":
        stored -= base.astype(narrow)
    return stored, form, int(base)


def _widened(stored: np.ndarray, layout: _Layout) -> np.ndarray:
    dtype, size = np.dtype(layout.dtype), math.prod(layout.shape)
    if layout.form == "plain":
        need(stored.dtype == dtype and stored.shape == layout.shape)
        return stored
    if layout.form == "bits":
        need(stored.dtype == np.uint8 and stored.shape == (-(-size // 8),))
        return np.unpackbits(stored, count=size).view(bool).reshape(layout.shape)
    need(layout.form in ("offsets", "steps") and stored.dtype.kind == "u" and stored.shape == (size,))
    numbers = stored.astype(f"i{dtype.itemsize}")
    if layout.form == "steps":
        np.cumsum(numbers, out=numbers)
    if layout.base:
        numbers += layout.base
    return numbers.view(dtype).reshape(layout.shape)


def _content(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> np.ndarray:
    if info.file_size != info.compress_size and info.compress_type == zipfile.ZIP_STORED:
        raise zipfile.BadZipFile
    content = np.empty(info.file_size, np.uint8)
    with archive.open(info) as member:  # The checksum is compared at the member's end.
        for begin in range(0, len(content), _BLOCK):
            content[begin : begin + _BLOCK] = np.frombuffer(member.read(_BLOCK), np.uint8)
    return content


def _array(content: np.ndarray) -> np.ndarray:
    """NumPy refuses to view bytes as objects, so nothing is unpickled."""
    header = io.BytesIO(content[:4096].tobytes())
    np.lib.format.read_magic(header)
    shape, by_column, dtype = np.lib.format.read_array_header_1_0(header)
    return np.frombuffer(content, dtype, offset=header.tell()).reshape(shape, order="F" if by_column else "C")
