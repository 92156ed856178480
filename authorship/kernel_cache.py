"""Compiled kernels on disk. What is stale, damaged or unwritable costs a compilation and nothing else.

numba's own cache watches only the kernel's file, though the compiled code holds the kernels and constants
that it takes from other files. It also stops the program at a damaged file or a full disk, and two
processes that write its index at once can mix up their code. So each variant of a kernel has a file of its
own here, which starts with a checksum of the code and of all that the code was made from.
"""

import hashlib
import inspect
import pickle
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np
from numba.core import caching, serialize
from numba.core.runtime import rtsys

from authorship.errors import StorageError
from authorship.storage.files import atomic


class KernelCache(caching.NullCache):  # type: ignore[misc]
    """Takes the place of a dispatcher's cache. It looks for code only when the kernel is first called."""

    def __init__(self, function: Callable[..., Any], options: str) -> None:
        self._function, self._options = function, options
        self._package = function.__module__.partition(".")[0]
        # Read now, since `git pull` may change these files under a running app.
        for value in (function, *function.__globals__.values()):
            if own := _own_function(value, self._package):
                _source_digest(inspect.getfile(own))

    def load_overload(self, signature: Any, context: Any) -> Any:
        # Compiled code needs only the runtime. numba's own cache sets up the whole compiler here, in 0.15 s.
        rtsys.initialize(context)
        with suppress(OSError, RuntimeError):  # RuntimeError: numba found no folder that it can write.
            store = caching.CompileResultCacheImpl(self._function)
            stored = self._path(store, signature, context.codegen()).read_bytes()
            checksum, code = stored[:32], stored[32:]
            if checksum == self._checksum(code):
                return store.rebuild(context, pickle.loads(code))
        return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError, RuntimeError, StorageError):
            store = caching.CompileResultCacheImpl(self._function)
            if store.check_cachable(compiled):
                code = serialize.dumps(store.reduce(compiled))
                path = self._path(store, signature, compiled.codegen)
                with atomic(path, overwrite=True, durable=False) as scratch:
                    scratch.write_bytes(self._checksum(code) + code)

    def _path(self, store: Any, signature: Any, codegen: Any) -> Path:
        variant = hashlib.sha256(repr((_layout(signature), codegen.magic_tuple())).encode()).hexdigest()[:16]
        name = f"{self._function.__module__.rpartition('.')[2]}.{self._function.__name__}"
        python = store.filename_base.rpartition(".")[2]
        return Path(store.locator.get_cache_path()) / f"{name}.{python}.{variant}.kernel"

    def _checksum(self, code: bytes) -> bytes:
        tools = (numba.__version__, llvmlite.__version__, np.__version__, self._options)
        sources = list(_ingredients(self._function, self._package, set()))
        return hashlib.sha256(repr((tools, sources)).encode() + code).digest()


def _layout(kind: Any) -> Any:
    """An argument's type in full. numba's name for a named tuple leaves out the order of its fields."""
    if isinstance(kind, tuple | numba.types.BaseTuple):
        return getattr(kind, "name", ""), getattr(kind, "fields", ()), [_layout(part) for part in kind]
    return str(kind)


def _ingredients(value: Any, package: str, seen: set[Any]) -> Iterator[str]:
    """The files of a function and of the package's functions that it names, and the constants they name."""
    if function := _own_function(value, package):
        if function not in seen:
            seen.add(function)
            yield _source_digest(inspect.getfile(function))
            for name, named in _named_by(function, package):
                yield from (f"{name} {part}" for part in _ingredients(named, package, seen))
    elif isinstance(value, np.ndarray):
        yield f"{value.dtype} {value.shape} {hashlib.sha256(value.tobytes()).hexdigest()}"
    elif isinstance(value, tuple):
        yield from (part for item in value for part in _ingredients(item, package, seen))
    elif isinstance(value, int | float | str | bytes | np.generic):
        yield repr(value)
    elif isinstance(value, type):
        yield f"{value.__name__} {getattr(value, '_fields', '')}"


def _own_function(value: Any, package: str) -> FunctionType | None:
    """The package's Python function behind a kernel, an intrinsic or a helper."""
    plain = inspect.unwrap(value) if callable(value) else value
    return (
        plain if isinstance(plain, FunctionType) and plain.__module__.partition(".")[0] == package else None
    )


def _named_by(function: FunctionType, package: str) -> Iterator[tuple[str, Any]]:
    names, scopes = _names(function.__code__), [function.__globals__]
    for scope in scopes:
        for name in sorted(names & scope.keys()):
            value = scope[name]
            if not isinstance(value, ModuleType):
                yield name, value
            elif value.__name__.partition(".")[0] == package and all(
                vars(value) is not one for one in scopes
            ):
                scopes.append(vars(value))
    cells = [cell.cell_contents for cell in function.__closure__ or ()]
    yield from zip(function.__code__.co_freevars, cells, strict=True)
    yield "defaults", function.__defaults__


def _names(code: CodeType) -> set[str]:
    return set(code.co_names).union(
        *(_names(inner) for inner in code.co_consts if isinstance(inner, CodeType))
    )


@cache
def _source_digest(path: str) -> str:
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()
