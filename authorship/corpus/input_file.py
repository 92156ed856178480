"""One file of the input, on disk or inside an archive, read only when a reader asks for it."""

import errno
import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, wraps
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, Any, TypeVar

from authorship.corpus.narrowing import Sieve
from authorship.corpus.options import ReadOptions
from authorship.corpus.readers.common import limits
from authorship.corpus.readers.common.limits import Budget, LimitError
from authorship.errors import AuthorshipError, InputError, MissingToolError, cause_of

_Parsed = TypeVar("_Parsed")

_HEAD_LENGTH = 65_536
_STREAM_START = 1 << 25
_LONGEST_LINE = 500_000_000
_CHUNK = 1 << 22


_HTML = {".html", ".htm", ".xhtml"}
_PLAIN = {".txt", ".md", ".csv", ".tsv"}


@dataclass(frozen=True)
class Request:
    """What one call of `read` or `read_questioned` was asked, and has used so far."""

    options: ReadOptions
    questioned: bool
    several_inputs: bool = False
    sieve: Sieve | None = None
    """Set for an input past the limits. Its files are then streamed, and only what is kept counts."""
    budget: Budget = field(default_factory=Budget)
    addresses: dict[str, set[str]] = field(default_factory=dict)
    """The mail addresses that were seen with each sender's name."""
    on_disk: dict[Path, IO[bytes]] = field(default_factory=dict)
    """The stream last opened on each file that the user named, which shows how far reading has come."""

    @property
    def part_rows(self) -> int | None:
        """How many rows a reader takes at a time. None is all."""
        return min(limits.PART_ROWS, limits.MAX_ROWS) if self.sieve else None

    def expect(self, name: str, rows: int) -> None:
        """Refuse early a file with too many rows, unless it is being narrowed."""
        if not self.sieve:
            self.budget.check(name, rows=rows)


@dataclass(eq=False)
class InputFile:
    path: PurePosixPath
    """Begins with the name of the file, folder or archive that the user gave."""
    open: Callable[[], IO[bytes]]
    size: int | None
    """Unknown for a compressed stream."""
    request: Request
    given: bool = False
    """Named by the user, as opposed to found in a folder or an archive."""
    folder: str = ""
    """The name of the folder that holds the file or archive which the user named."""
    parsed: dict[object, Any] = field(default_factory=dict, init=False)
    """What one reader has parsed, kept for the next that is asked."""

    @property
    def name(self) -> str:
        return str(self.path)

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    @property
    def folder_name(self) -> str:
        return self.path.parent.name or self.folder

    @property
    def is_one_of_several(self) -> bool:
        return not self.given or self.request.several_inputs

    @property
    def in_authors_folder(self) -> bool:
        return not self.given and (len(self.path.parts) > 2 or self.request.several_inputs)

    @property
    def may_name_its_author(self) -> bool:
        return self.in_authors_folder or (not self.given and "_" in self.path.stem)

    def lies_in(self, folder: PurePosixPath) -> bool:
        """Files given one by one lie in no folder."""
        return bool(folder.parts) and self.path.parts[: len(folder.parts)] == folder.parts

    @cached_property
    def magic(self) -> bytes:
        """The first bytes, which tell the binary formats apart."""
        with self.open() as stream:
            return stream.read(512)

    @cached_property
    def data(self) -> bytes:
        self.request.budget.spend(self.name, size=self._measure() if self.size is None else self.size)
        with self.open() as stream:
            return stream.read()

    @cached_property
    def start(self) -> bytes:
        """All the bytes; of a streamed file, as many as it takes to judge it."""
        if not self.request.sieve:
            return self.data
        with self.open() as stream:
            return stream.read(_STREAM_START)

    @cached_property
    def encoding(self) -> str | None:
        """None if the file is not text."""
        import chardet

        if self.magic.startswith((b"PK\x03\x04", b"%PDF-")):
            return None
        # With old Mac and DOS code pages in play, "wasn’t" reads "wasnít".
        era = chardet.EncodingEra.MODERN_WEB
        named = self.request.options.encoding
        return (
            named or chardet.detect(self.start, encoding_era=era, max_bytes=len(self.start) + 1)["encoding"]
        )

    @property
    def known_encoding(self) -> str | None:
        """The encoding if the file was read as text, without looking for one otherwise."""
        return self.encoding if "encoding" in self.__dict__ else None

    @cached_property
    def head(self) -> str:
        """The start of the text, to recognise a format by. Empty if the file is not text."""
        if self.encoding is None:
            return ""
        start = self.start[:_HEAD_LENGTH].decode(self.encoding, errors="replace")
        return start.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def lines(self) -> Iterator[str]:
        """The lines, with LF at their ends. Unlike `str.splitlines`, this leaves U+2028 alone."""
        streamed = self.request.sieve is not None
        with self._decoding(self.open() if streamed else io.BytesIO(self.data)) as stream:
            lines = self._bounded_lines(stream) if streamed else stream
            yield from (first.removeprefix("\ufeff") for first in islice(lines, 1))
            yield from lines

    def text(self) -> str:
        return self._decoding(io.BytesIO(self.data)).read().removeprefix("\ufeff")

    def _decoding(self, stream: IO[bytes]) -> IO[str]:
        if self.encoding is None:
            raise InputError(f"{self.name} is not text. If it is, name its encoding.")
        return io.TextIOWrapper(stream, self.encoding, errors="replace")

    def _bounded_lines(self, stream: IO[str]) -> Iterator[str]:
        while line := stream.readline(_LONGEST_LINE):
            if len(line) == _LONGEST_LINE:
                raise limits.too_long(self.name)
            yield line

    def release(self) -> None:
        """Give back the memory of a file that has been read."""
        self.parsed.clear()
        for cached in ("data", "start", "head"):
            self.__dict__.pop(cached, None)

    def _measure(self) -> int:
        """Unpack without keeping anything, so that a file past the limit costs no memory."""
        size = 0
        with self.open() as stream:
            while chunk := stream.read(_CHUNK):
                size += len(chunk)
                self.request.budget.check(self.name, size=size)
        return size


def once_per_file(parse: Callable[[InputFile], _Parsed]) -> Callable[[InputFile], _Parsed]:
    """Keep the result in `InputFile.parsed`, until the file is released."""

    @wraps(parse)
    def cached(file: InputFile) -> _Parsed:
        if parse not in file.parsed:
            file.parsed[parse] = parse(file)
        result: _Parsed = file.parsed[parse]
        return result

    return cached


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Turn whatever a damaged file makes a library raise into one message that names the file."""
    try:
        yield
    except (AuthorshipError, GeneratorExit, KeyboardInterrupt, SystemExit):
        raise
    except RecursionError as error:
        raise LimitError(f"{name} is nested too deeply to be a file of messages. Check the file.") from error
    except MemoryError as error:
        raise LimitError(f"{name} does not fit in this computer's memory. Give a part of it.") from error
    except PermissionError as error:
        raise InputError(f"There is no permission to read {name}. Copy it to a folder of yours.") from error
    except ImportError as error:
        raise MissingToolError(
            f"{name} needs a library that does not load ({error}). Install the workbench again."
        ) from error
    except OSError as error:
        if error.errno in {None, errno.EINVAL}:  # The unpacking libraries' way to report damage.
            raise _damaged(name, error) from error
        raise InputError(f"{name} cannot be read: {cause_of(error)}") from error
    except BaseException as error:  # Each library has errors of its own, and Rust's panics are no Exception.
        raise _damaged(name, error) from error


def _damaged(name: str, error: BaseException) -> InputError:
    detail = " ".join(str(error).split())[:120] or type(error).__name__
    return InputError(f"{name} is damaged or incomplete ({detail}). Export or save it again.")


def markup_kind(file: InputFile) -> str:
    """ "HTML", "XML" or "RTF" if the file is one, and else nothing."""
    start = re.sub(r"\A(?:\s|<!--.*?-->)*+", "", file.head[:2_000], flags=re.DOTALL).lower()
    if start.startswith(("<!doctype html", "<html", "<head", "<body")) or (
        start[:1] == "<" and file.suffix in _HTML
    ):
        return "HTML"
    if start.startswith(("<?xml", "<!doctype")) or (start[:1] == "<" and file.suffix == ".xml"):
        return "XML"
    rooted = re.match(r"<([\w:-]+)(?:\s[^<>]*)?>\s*<[\w:-]+[\s/>]", start) and file.suffix not in _PLAIN
    return "XML" if rooted else "RTF" if start.startswith("{\\rtf") else ""
