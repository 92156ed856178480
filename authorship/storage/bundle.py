"""The file for what a codec gives: an uncompressed zip of JSON and NumPy arrays, with no pickle.

The zip's checksums reveal damage. It is read, not mapped: a mapped file cannot be deleted on Windows.
"""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from authorship.storage.codecs import Arrays, Codec

UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError)
"""What zipfile, json and NumPy raise for bytes that are not what they should be."""

Members = Mapping[str, Sequence[Any]]
"""Each member's name, and its bytes in pieces."""

_VALUE = "value.json"
_BLOCK = 1 << 20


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
    """A .npy file for each array, without a copy of its bytes."""
    members = {}
    for name, array in arrays.items():
        header, ordered = io.BytesIO(), np.asarray(array, order="C")
        np.lib.format.write_array_header_1_0(header, np.lib.format.header_data_from_array_1_0(ordered))
        members[f"{name}.npy"] = [header.getvalue(), ordered.reshape(-1).view(np.uint8).data]
    return members


def arrays_in(contents: Mapping[str, np.ndarray]) -> Arrays:
    """Views of the .npy members' bytes."""
    return {name.removesuffix(".npy"): _array(contents[name]) for name in contents if name.endswith(".npy")}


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
