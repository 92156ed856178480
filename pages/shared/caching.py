"""The one way for a page to wait for work and cache its result, for all tabs.

The work runs on a thread of its own, so no click interrupts it and it must not call Streamlit. It may call
other cached functions. Arguments are the key, so they must be hashable, and results are shared, so they
must not be changed.
"""

import functools
import weakref
from collections.abc import Callable, Hashable
from typing import Any, Concatenate, ParamSpec, TypeVar

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx

from authorship.errors import CorpusError, InputError, SettingError
from authorship.progress import Progress
from authorship.workspace.cache import Computation
from authorship.workspace.work_cache import Work, WorkCache
from authorship.workspace.workspace import Workspace
from pages.shared import browser_tab, progress_bar

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_PATIENCE = 1.5
"""Seconds for which a page simply waits, before it shows the progress."""

_CACHES: dict[Hashable, WorkCache[Any]] = {}
_UNREADABLE: "weakref.WeakSet[Work[Any]]" = weakref.WeakSet()
"""Work whose file a page has said is wrong. The next run tries anew, since the file may have been mended."""


def cached(
    title: str, keep: int = 2
) -> Callable[[Callable[_Arguments, _Result]], Callable[_Arguments, _Result]]:
    """For brief work. The page waits under a spinner, and gets the result or the error.

    The results for the last `keep` arguments stay, and so does the one that each open tab last asked for.
    """

    def decorate(function: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
        cache: WorkCache[_Result] = _cache(_name_of(function), keep)

        @functools.wraps(function)
        def recall(*given: _Arguments.args, **named: _Arguments.kwargs) -> _Result:
            return _wait(title, cache, (given, *named.items()), lambda _: function(*given, **named))

        return recall

    return decorate


def cached_with_progress(
    title: str, keep: int = 2
) -> Callable[[Callable[Concatenate[Progress, _Arguments], _Result]], Callable[_Arguments, _Result]]:
    """For long work, which takes a `Progress` before the caller's arguments.

    Until the result is there, the page ends at the call, with a bar, the time left and Cancel.
    """

    def decorate(
        function: Callable[Concatenate[Progress, _Arguments], _Result],
    ) -> Callable[_Arguments, _Result]:
        cache: WorkCache[_Result] = _cache(_name_of(function), keep)

        @functools.wraps(function)
        def recall(*given: _Arguments.args, **named: _Arguments.kwargs) -> _Result:
            key = (given, *named.items())
            return _watch(title, cache, key, lambda progress: function(progress, *given, **named))

        return recall

    return decorate


def cached_on_disk(computation: Computation[_Result], corpus: str) -> _Result:
    """As `cached_with_progress`, for what is also kept on disk, in the corpus's cache."""
    start = functools.partial(computation.of, Workspace().corpora.needed(corpus, "corpus"))
    cache: WorkCache[_Result] = _cache(computation.name, keep=2)
    return _watch(computation.title, cache, corpus, start)


def forget_all() -> None:
    for cache in list(_CACHES.values()):
        cache.forget_ended()


def _name_of(function: Callable[..., Any]) -> Hashable:
    """A page's script defines its functions anew at each run."""
    return function.__code__.co_filename, function.__qualname__


def _cache(name: Hashable, keep: int) -> WorkCache[Any]:
    return _CACHES.setdefault(name, WorkCache(keep))


def _wait(
    title: str, cache: WorkCache[_Result], key: Hashable, start: Callable[[Progress], _Result]
) -> _Result:
    tab = _tab()
    work = cache.work(key, start, holder=tab, retry=True)
    if tab and work.running:
        with st.spinner(f"{title}…"):
            work.wait()
    return work.result()


def _watch(
    title: str, cache: WorkCache[_Result], key: Hashable, start: Callable[[Progress], _Result]
) -> _Result:
    if (tab := _tab()) is None:
        return _wait(title, cache, key, start)
    work = cache.work(key, start, holder=tab)
    if work in _UNREADABLE:
        work = cache.work(key, start, holder=tab, retry=True)
    if work.running:
        with st.spinner(f"{title}…"):
            work.wait(_PATIENCE)
    if work.running:
        progress_bar.show(work, title, str(id(work)))
        st.stop()
    try:
        return work.result()
    except InputError:
        _UNREADABLE.add(work)
        raise
    except (CorpusError, SettingError):
        raise  # The same messages and settings would fail again, so starting again is not offered.
    except Exception:
        if progress_bar.ending(work, title, "Start again", str(id(work))):
            cache.work(key, start, holder=tab, retry=True)
            st.rerun()
        st.stop()


def _tab() -> browser_tab.Tab | None:
    """None outside a page: in other work, in a download, or ahead of the pages."""
    return browser_tab.this() if get_script_run_ctx(suppress_warning=True) else None
