"""Running the cells of an experiment or a search: on this computer's threads, or on a Dask cluster."""

import asyncio
import logging
import time
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from typing import Any, Protocol, TypeVar

from joblib import Parallel, delayed

from authorship.errors import ClusterError, MissingToolError
from authorship.parallel import THREADS
from authorship.places import install_command
from authorship.progress import Progress, silent
from authorship.version import __version__

_Cell = TypeVar("_Cell")
_Given = TypeVar("_Given", covariant=True)
_Outcome = TypeVar("_Outcome")

WAIT_SECONDS = 10
"""For a scheduler to answer, and for a worker to come or come back."""


class Cells(Protocol[_Given]):
    """A list will do. Cells that are made as they are iterated are held only a few at a time."""

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[_Given]: ...


def run_cells(
    work: Callable[[_Cell], _Outcome],
    cells: Cells[_Cell],
    *,
    scheduler: str | None = None,
    progress: Progress = silent,
    costs: Sequence[float] | None = None,
    threads: int = THREADS,
) -> list[_Outcome]:
    """Each cell's outcome, in order. `costs` weighs the progress; `threads` applies without a scheduler."""
    costs = costs or [1] * len(cells)
    outcomes: list[_Outcome] = []
    progress(0, f"Done 0 of {len(cells)} runs")
    if scheduler:
        finished = _on_cluster(work, cells, scheduler)
    else:
        parallel = Parallel(threads, backend="threading", return_as="generator", batch_size=1)
        finished = parallel(delayed(work)(cell) for cell in cells)
    with closing(finished):
        for done, outcome in enumerate(finished, 1):
            outcomes.append(outcome)
            progress(sum(costs[:done]) / sum(costs), f"Done {done} of {len(cells)} runs")
    return outcomes


def _on_cluster(
    work: Callable[[_Cell], _Outcome], cells: Cells[_Cell], scheduler: str
) -> Generator[_Outcome]:
    """All data travels inside tasks, which the scheduler keeps and gives to another worker if one is lost.

    Data that is scattered, as by joblib, would be lost with its worker.
    """
    with _client(scheduler) as client:
        _await_worker(client, scheduler)
        _check_versions(client, scheduler)
        shared = _submit(client, lambda: work)  # It may carry much data, so each worker gets it once.
        pending: deque[Any] = deque()
        run = partial(_run, __version__)
        for cell in cells:
            pending.append(_submit(client, partial(run, cell), shared))
            # Two cells a thread keep the workers busy, and the scheduler's memory small.
            while len(pending) > 2 * sum(client.nthreads().values()):
                yield _outcome(client, pending.popleft(), scheduler)
        while pending:
            yield _outcome(client, pending.popleft(), scheduler)


def _submit(client: Any, task: Callable[..., Any], *futures: Any) -> Any:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sending large graph")  # Dask's advice is to scatter.
        return client.submit(task, *futures, pure=False)


def _run(version: str, cell: _Cell, work: Callable[[_Cell], _Outcome]) -> _Outcome:
    """On a worker, which may have joined since the versions were checked."""
    if version != __version__:
        raise _other_version("A worker", __version__, version)
    return work(cell)


def _outcome(client: Any, future: Any, scheduler: str) -> Any:
    while True:
        try:
            return future.result(timeout=1)
        except TimeoutError:
            if future.status == "error":  # The work's own.
                raise
            _await_worker(client, scheduler)


def _await_worker(client: Any, scheduler: str) -> None:
    deadline = time.monotonic() + WAIT_SECONDS
    while not client.nthreads():
        if time.monotonic() > deadline:
            raise ClusterError(
                f"The Dask scheduler at {scheduler} has no workers. Start one with `dask worker {scheduler}`."
            )
        time.sleep(0.1)


def _check_versions(client: Any, scheduler: str) -> None:
    def version() -> str | None:  # A local function travels whole, so it runs where this package is missing.
        try:
            from authorship.version import __version__ as own
        except ImportError:
            return None
        return own

    found = {f"The Dask scheduler at {scheduler}": client.run_on_scheduler(version)}
    found |= {f"The worker at {at}": own for at, own in client.run(version, on_error="ignore").items()}
    for who, own in found.items():
        if own != __version__:
            raise _other_version(who, own, __version__)


def _other_version(who: str, found: str | None, wanted: str) -> MissingToolError:
    has = f"has version {found} of" if found else "lacks"
    return MissingToolError(
        f"{who} {has} authorship-workbench. Install version {wanted}, which this computer has, "
        "for the scheduler and every worker."
    )


@contextmanager
def _losses_explained(client: Any, scheduler: str) -> Iterator[None]:
    from distributed import KilledWorker
    from distributed.comm import CommClosedError

    try:
        yield
    except KilledWorker as error:
        raise ClusterError(
            f"Several workers of the Dask scheduler at {scheduler} ended during the same piece of work, "
            "perhaps for lack of memory. Give them more, or leave out the scheduler to run on this computer."
        ) from error
    except Exception as error:
        if client.status == "running" and not isinstance(error, CancelledError | CommClosedError):
            raise
        raise ClusterError(
            f"The Dask scheduler at {scheduler} was lost or restarted before the work was done. "
            "Check that it runs and start again, or leave it out to run on this computer."
        ) from error


@contextmanager
def _client(scheduler: str) -> Iterator[Any]:
    """A lost scheduler is reported once, by the error, and not also by the logged attempts to reconnect."""
    client, logger = _connect(scheduler), logging.getLogger("distributed.client")

    def is_connected(record: logging.LogRecord) -> bool:
        return bool(client.status == "running")

    logger.addFilter(is_connected)
    try:
        with client, _losses_explained(client, scheduler):
            yield client
    finally:
        logger.removeFilter(is_connected)


def _connect(scheduler: str) -> Any:
    try:
        from distributed import Client
    except ImportError as error:
        raise MissingToolError(
            f"Running on a cluster needs Dask. Install it with `{install_command('dask[distributed]')}`, "
            "or leave out the scheduler to run on this computer."
        ) from error
    try:
        # A Client that fails to start prints tracebacks when it is collected, so knock first.
        # On a thread of its own, because a notebook already runs an event loop on this one.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, _knock(scheduler)).result()
        return Client(scheduler, timeout=WAIT_SECONDS, set_as_default=False)
    except (OSError, TypeError, ValueError) as error:  # TypeError: tls:// without certificates.
        raise ClusterError(
            f"Cannot reach a Dask scheduler at {scheduler!r}. Check that it runs and that the address has "
            "the form tcp://host:8786, or leave it out to run on this computer."
        ) from error


async def _knock(scheduler: str) -> None:
    from distributed import Security, comm

    connection = await comm.connect(scheduler, WAIT_SECONDS, **Security().get_connection_args("client"))
    await connection.close()
