"""What the app does ahead of its pages, so that no first visit waits for imports, kernels or indexes."""

import pkgutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path

from authorship.errors import AuthorshipError, CorpusError

_LIBRARIES = ("pandas", "pyarrow.parquet", "numba", "plotly.graph_objects")
_IMPORTED_LATE = (
    "authorship.verification.audit",
    "authorship.charts.comparison_report",
    "authorship.experiments.registry",
)
_A_MESSAGE = 280

_IMPORTING = threading.Lock()
_drawing: set[int] = set()
"""The threads that are running a page."""


@contextmanager
def running() -> Iterator[None]:
    """Work ahead of the pages, on a thread, for as long as the block lasts."""
    ended = threading.Event()
    thread = threading.Thread(target=_work_ahead, args=[ended], name="warm-up", daemon=True)
    _IMPORTING.acquire()
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join(timeout=2)


@contextmanager
def held_back() -> Iterator[None]:
    """A page's run, during which the warm-up takes no further step."""
    # The libraries' modules import each other, so a second thread could be handed one that is half made.
    with _IMPORTING:
        _drawing.add(threading.get_ident())
    try:
        yield
    finally:
        _drawing.discard(threading.get_ident())


def _give_way() -> None:
    while _drawing:
        time.sleep(0.02)


def _work_ahead(ended: threading.Event) -> None:
    try:
        for name in _LIBRARIES:
            import_module(name)
    finally:
        _IMPORTING.release()
    _give_way()
    _charts()
    _sections()
    with suppress(AuthorshipError):  # Every page says what is wrong with the workspace.
        _follow(ended)


def _follow(ended: threading.Event) -> None:
    """Keep the caches of the model and the corpus in use filled, and open each once its cache is full."""
    from authorship.workspace import cache_builder
    from pages.shared import current

    workspace, opened = current.workspace(), set()
    builder = cache_builder.Builder(workspace)
    try:
        while not ended.is_set():
            with suppress(AuthorshipError, OSError):  # The page that needs the item says what is wrong.
                builder.step()
                for kind, saved in cache_builder.in_use(workspace).items():
                    if saved.id not in opened and cache_builder.is_filled(kind, saved):
                        opened.add(saved.id)
                        _give_way()
                        {"model": _model, "corpus": _corpus}[kind](saved.id)
            ended.wait(cache_builder.SECONDS_A_STEP)
    finally:
        builder.stop()


def _charts() -> None:
    """Plotly loads each part of a figure when it is first used."""
    import pandas as pd

    from authorship.charts.corpus_size import texts_per_author

    texts_per_author(pd.DataFrame({"author": ["a"], "texts": [1]})).to_json()


def _sections() -> None:
    folder = Path(__file__).parents[1] / "sections"
    found = [module.name for module in pkgutil.walk_packages([str(folder)], "pages.sections.")]
    for name in (*found, *_IMPORTED_LATE):
        _give_way()
        import_module(name)


def _corpus(id: str) -> None:
    from authorship.workspace import computations
    from pages.shared import caching

    with suppress(CorpusError):  # One author has no portrait.
        portraits = caching.cached_on_disk(computations.PORTRAITS, id)
        caching.cached_on_disk(computations.PROFILES, id).signatures(portraits.opening)
    _give_way()
    caching.cached_on_disk(computations.BACKGROUND, id)


def _model(id: str) -> None:
    """Open it, and put one of its own messages to it, which loads every kernel that an answer needs."""
    from authorship.attribution import evidence
    from authorship.charts import case_html, habit_evidence
    from pages.shared import current

    model = current.model(id)
    _give_way()
    case = model.case(model.texts[0][:_A_MESSAGE])
    case_html.answer(case.answer())
    if case.judged:
        _give_way()
        case_html.shading(case, evidence.contrast(case))
        _give_way()
        habit_evidence.habits(case, evidence.habits(case))
