"""The errors that a user can cause. Each message says what is wrong, where, and what to do."""

import errno
import re
from collections.abc import Iterator
from contextlib import contextmanager

_NO_MEMORY = "The computer ran out of memory. Close other programs, or use fewer messages."
_UNLOADED = re.compile("DLL load failed|load shared object file")
"""What Python on Windows, and llvmlite, say of compiled code that they cannot load."""
_REMEDIES = {
    errno.ENOSPC: "Free some space, or choose another disk.",
    errno.EDQUOT: "Free some space, or choose another disk.",
    errno.EROFS: "Choose a disk that can be written to.",
    errno.EACCES: "Choose a folder of your own, and close the file in other programs.",
    errno.ENAMETOOLONG: "Choose a shorter name.",
}


class AuthorshipError(Exception):
    """A user's mistake, and the base of every error that the package raises on purpose.

    Its message says what is wrong and what to do. The pages and the command line show nothing else.

    Examples
    --------
    >>> import authorship
    >>> try:
    ...     authorship.Deep(layers=0)
    ... except authorship.AuthorshipError as error:
    ...     print(error)
    The method deep needs at least one layer and one epoch.
    """


class InputError(AuthorshipError):
    """A file or folder cannot be read as messages."""


class CorpusError(AuthorshipError):
    """The messages were read, but do not suffice for what was asked."""


class SettingError(AuthorshipError, ValueError):
    """A setting is out of range or names something that does not exist."""


class StorageError(AuthorshipError):
    """A model, a workspace or an output file cannot be opened or written."""


class ClusterError(SettingError):
    """The Dask cluster that was named cannot do the work."""


class OutOfMemoryError(AuthorshipError):
    """The work needs more memory than the computer has free."""


class MissingToolError(AuthorshipError):
    """An optional part, such as the part-of-speech tagger, is not installed."""


class MissingTaggerError(MissingToolError):
    """A tagger that can be fetched by its name is not installed."""

    tagger = ""


def cause_of(error: OSError) -> str:
    """The system's words, and what to do about them."""
    return f"{error.strerror or error}. {_REMEDIES.get(error.errno or 0, '')}".rstrip()


@contextmanager
def limits_explained() -> Iterator[None]:
    """Turn what the computer refuses, wherever that happens, into an error that the user is shown."""
    try:
        yield
    except MemoryError as error:
        raise OutOfMemoryError(_NO_MEMORY) from error
    except ImportError as error:
        if not _UNLOADED.search(str(error)):
            raise
        raise _unloaded(error) from error
    except RuntimeError as error:
        if str(error) != "can't start new thread":
            raise
        raise OutOfMemoryError(_NO_MEMORY) from error
    except OSError as error:
        if error.errno == errno.ENOMEM:
            raise OutOfMemoryError(_NO_MEMORY) from error
        if _UNLOADED.search(str(error)):
            raise _unloaded(error) from error
        what = f"Cannot use {error.filename}" if error.filename else "Cannot read or write"
        raise StorageError(f"{what}: {cause_of(error)}") from error


def _unloaded(error: Exception) -> MissingToolError:
    return MissingToolError(
        "A library cannot be loaded. On Windows, install Microsoft's Visual C++ runtime from "
        f"https://aka.ms/vc14/vc_redist.x64.exe. Otherwise install the workbench again. ({error})"
    )
