"""From paths to the files in them. Archives are opened in memory, so no member ever lands on disk."""

import bz2
import gzip
import io
import lzma
import os
import re
import sys
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, cast

from authorship.corpus.input_file import InputFile, Request
from authorship.corpus.readers.common import limits
from authorship.errors import InputError
from authorship.text.artefacts import from_mojibake

_MEDIA = re.compile(
    r"\.(jpe?g|png|gif|webp|heic|svg|ico|bmp|tiff?|mp[34]|m4[av]|mov|mkv|avi|webm|3gp|og[ag]|opus|wav|aac|tgs"
    r"|vcf|css|ttf|woff2?|py|pyc|exe|dll)"
)
_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini"}
_ATTACHMENTS = re.compile(r"\.(json|csv|html|txt)_Files$")
_OFFICE_PARTS = {"word/document.xml": "docx", "xl/workbook.xml": "xlsx", "xl/workbook.bin": "xlsb"}


def _open_zstd(stream: IO[bytes]) -> IO[bytes]:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd

    # Reddit's dumps declare a 2 GiB window, past the library's default.
    return cast(IO[bytes], zstd.open(stream, options={zstd.DecompressionParameter.window_log_max: 31}))


_COMPRESSIONS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    rb"\x1f\x8b\x08": gzip.open,
    rb"BZh[1-9]1AY&SY": bz2.open,
    rb"\xfd7zXZ\x00": lzma.open,
    rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18": _open_zstd,
}


def files_at(path: Path, request: Request) -> Iterator[InputFile]:
    """The file at `path`, or every file below it, in the order of their names."""
    whole = Path(os.path.normpath(path.absolute()))
    name = PurePosixPath(whole.name)
    if path.is_file():
        opener = _watched_opener(path, request)
        yield InputFile(name, opener, path.stat().st_size, request, given=True, folder=whole.parent.name)
    elif path.is_dir():
        for folder, folders, names in os.walk(path):
            folders[:] = sorted(inner for inner in folders if _is_shown(Path(folder, inner)))
            request.budget.spend(str(name), files=len(names))
            for found in filter(Path.is_file, sorted(Path(folder, inner) for inner in names)):
                inside = name / found.relative_to(path).as_posix()
                yield InputFile(inside, partial(_open, found), found.stat().st_size, request)
    else:
        problem = "is not an ordinary file or folder" if path.exists() else "does not exist"
        raise InputError(f"{path} {problem}. Check the name and the folder.")


def _is_shown(folder: Path) -> bool:
    """A Maildir names its folders with a dot, as in .Sent."""
    return not folder.name.startswith(".") or (folder / "cur").is_dir()


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _watched_opener(path: Path, request: Request) -> Callable[[], IO[bytes]]:
    def open_file() -> IO[bytes]:
        request.on_disk[path] = path.open("rb")
        return request.on_disk[path]

    return open_file


def is_clutter(file: InputFile) -> bool:
    """Media and hidden files, which are not even opened."""
    return not file.given and (is_hidden(file) or bool(_MEDIA.fullmatch(file.suffix)))


def is_hidden(file: InputFile) -> bool:
    """An operating system's droppings, and an exporter's attachments."""
    parts = file.path.parts[1:]
    if parts[-2:-1] in (("cur",), ("new",)):  # A mail in a Maildir.
        parts = (*parts[:-3], parts[-1])
    hidden = any(part.lower() in _CLUTTER or part.startswith((".", "~$")) for part in parts)
    # DiscordChatExporter's attachments, beside an export in any of its formats.
    return hidden or any(_ATTACHMENTS.search(part) for part in parts[:-1])


def unpack(file: InputFile, handles: ExitStack, depth: int = 0) -> list[InputFile]:
    """The files inside an archive or a compressed file, or else the file itself."""
    inner = None if is_clutter(file) else _contents(file, handles)
    if inner is None:
        return [file]
    if depth >= limits.MAX_ARCHIVE_DEPTH:
        raise limits.LimitError(
            f"{file.name} lies in {limits.MAX_ARCHIVE_DEPTH} archives, one inside the other. Unpack it first."
        )
    file.request.budget.spend(file.name, files=len(inner))
    return [found for member in inner for found in unpack(member, handles, depth + 1)]


def office_kind(file: InputFile) -> str | None:
    """The kind of a zip that is really one document: docx, xlsx, xlsb, ods, odt or other."""
    if not file.magic.startswith(b"PK\x03\x04"):
        return None
    with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
        file.request.budget.check(file.name, size=sum(member.file_size for member in archive.infolist()))
        return _office_kind(archive)


def _office_kind(archive: zipfile.ZipFile) -> str | None:
    names = set(archive.namelist())
    if {"mimetype", "content.xml"} <= names:
        with archive.open("mimetype") as stream:
            media_type = stream.read(100)
        return "ods" if b"spreadsheet" in media_type else "odt" if b".text" in media_type else "other"
    kind = next((kind for part, kind in _OFFICE_PARTS.items() if part in names), None)
    return kind or ("other" if "[Content_Types].xml" in names else None)


def _contents(file: InputFile, handles: ExitStack) -> list[InputFile] | None:
    for magic, decompress in _COMPRESSIONS.items():
        if re.match(magic, file.magic):
            packed = file.suffix in {".gz", ".bz2", ".xz", ".zst", ".zstd"}
            path = file.path.with_suffix("") if packed else file.path
            opener = partial(_decompressed, file, decompress, handles)
            return [replace(file, path=path, open=opener, size=None)]
    if file.magic.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return _zip_members(file, handles)
    if file.magic[257:263] in (b"ustar\0", b"ustar ") and b"\0" in file.magic[:257]:
        return _tar_members(file)
    return None


def _decompressed(file: InputFile, decompress: Callable[[IO[bytes]], Any], handles: ExitStack) -> IO[bytes]:
    return cast(IO[bytes], decompress(handles.enter_context(file.open())))


def _zip_members(file: InputFile, handles: ExitStack) -> list[InputFile] | None:
    on_disk = file.open()
    if not isinstance(on_disk, io.BufferedReader) or file.size is None:
        on_disk.close()
        on_disk = io.BytesIO(file.data)  # Seeking in a packed stream would unpack it again and again.
    with ExitStack() as opened:
        archive = opened.enter_context(zipfile.ZipFile(opened.enter_context(on_disk)))
        if _office_kind(archive):
            return None
        handles.push(opened.pop_all())
    members = sorted((m for m in archive.infolist() if not m.is_dir()), key=lambda member: member.filename)
    if any(member.flag_bits & 1 for member in members):
        raise InputError(f"{file.name} is protected by a password. Unpack it and give the folder.")
    return [_member(file, _zip_name(m), partial(archive.open, m), m.file_size) for m in members]


def _zip_name(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 without saying so, which `zipfile` turns into mojibake of code page 437."""
    return member.filename if member.filename.isascii() else from_mojibake(member.filename, "cp437")


def _tar_members(file: InputFile) -> list[InputFile]:
    with tarfile.open(fileobj=io.BytesIO(file.data), mode="r:") as archive:
        members = sorted((m for m in archive if m.isfile()), key=lambda member: member.name)
    data = file.data

    def open_member(member: tarfile.TarInfo) -> IO[bytes]:
        return io.BytesIO(data[member.offset_data : member.offset_data + member.size])

    # The archive as a whole has been counted against the limit.
    return [_member(file, member.name, partial(open_member, member), 0) for member in members]


def _member(archive: InputFile, name: str, opener: Callable[[], IO[bytes]], size: int) -> InputFile:
    parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")]
    return InputFile(archive.path.joinpath(*parts), opener, size, archive.request, folder=archive.folder)
