"""One file of the input, on disk or inside an archive, read only when a reader asks for it."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath
from typing import IO, Any

from authorship.corpus.limits import Budget, LimitError
from authorship.corpus.options import ReadOptions
from authorship.errors import InputError

_HEAD_LENGTH = 65_536
_CHUNK = 1 << 22


@dataclass(frozen=True)
class Request:
    """What one call of `read` or `read_questioned` was asked, and has used so far."""

    options: ReadOptions
    questioned: bool
    several_inputs: bool = False
    budget: Budget = field(default_factory=Budget)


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
    parsed: dict[str, Any] = field(default_factory=dict, init=False)
    """What one reader has parsed, kept for the next that is asked."""

    @property
    def name(self) -> str:
        return str(self.path)

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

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
    def encoding(self) -> str | None:
        """None if the file is not text."""
        import chardet

        if self.magic.startswith((b"PK\x03\x04", b"%PDF-")):
            return None
        # With old Mac and DOS code pages in play, "wasn’t" reads "wasnít".
        era = chardet.EncodingEra.MODERN_WEB
        named = self.request.options.encoding
        return named or chardet.detect(self.data, encoding_era=era, max_bytes=len(self.data) + 1)["encoding"]

    @property
    def known_encoding(self) -> str | None:
        """The encoding if the file was read as text, without looking for one otherwise."""
        return self.encoding if "encoding" in self.__dict__ else None

    @cached_property
    def head(self) -> str:
        """The start of the text, to recognise a format by. Empty if the file is not text."""
        if self.encoding is None:
            return ""
        start = self.data[:_HEAD_LENGTH].decode(self.encoding, errors="replace")
        return start.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")

    def lines(self) -> IO[str]:
        """The text as a stream with LF line ends. Unlike `str.splitlines`, it leaves U+2028 alone."""
        if self.encoding is None:
            raise InputError(f"{self.name} is not text. If it is, name its encoding.")
        stream = io.TextIOWrapper(io.BytesIO(self.data), self.encoding)
        if stream.read(1) != "\ufeff":
            stream.seek(0)
        return stream

    def text(self) -> str:
        return self.lines().read()

    def release(self) -> None:
        """Give back the memory of a file that has been read."""
        self.parsed.clear()
        for cached in ("data", "head"):
            self.__dict__.pop(cached, None)

    def _measure(self) -> int:
        """Unpack without keeping anything, so that a file past the limit costs no memory."""
        size = 0
        with self.open() as stream:
            while chunk := stream.read(_CHUNK):
                size += len(chunk)
                self.request.budget.check(self.name, size=size)
        return size


@contextmanager
def explained(name: str) -> Iterator[None]:
    """Turn whatever a damaged file makes a library raise into one message that names the file."""
    try:
        yield
    except (InputError, GeneratorExit, KeyboardInterrupt, SystemExit):
        raise
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is not valid {error.encoding} text. Choose another encoding.") from error
    except RecursionError as error:
        raise LimitError(f"{name} is nested too deeply to be a file of messages. Check the file.") from error
    except MemoryError as error:
        raise LimitError(f"{name} does not fit in this computer's memory. Give a part of it.") from error
    except PermissionError as error:
        raise InputError(f"There is no permission to read {name}. Copy it to a folder of yours.") from error
    except BaseException as error:  # Each library has errors of its own, and Rust's panics are no Exception.
        detail = " ".join(str(error).split())[:120] or type(error).__name__
        raise InputError(f"{name} is damaged or incomplete ({detail}). Export or save it again.") from error
