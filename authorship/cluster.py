"""Running the cells of an experiment or a search through joblib: on this computer, or on a Dask cluster."""

import asyncio
import operator
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from importlib.util import find_spec
from typing import Any, Protocol, TypeVar

from joblib import Parallel, delayed, parallel_config

from authorship.errors import MissingToolError, SettingError
from authorship.parallel import THREADS
from authorship.places import install_command
from authorship.progress import Progress, silent

_Cell = TypeVar("_Cell")
_Given = TypeVar("_Given", covariant=True)
_Outcome = TypeVar("_Outcome")

WAIT_SECONDS = 10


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
    with _cluster(scheduler, work) if scheduler else parallel_config("threading", n_jobs=threads):
        progress(0, f"Done 0 of {len(cells)} runs")
        parallel = Parallel(return_as="generator", batch_size=1)
        with closing(parallel(delayed(operator.call)(work, cell) for cell in cells)) as finished:
            for done, outcome in enumerate(finished, 1):
                outcomes.append(outcome)
                progress(sum(costs[:done]) / sum(costs), f"Done {done} of {len(cells)} runs")
    return outcomes


@contextmanager
def _cluster(scheduler: str, work: object) -> Iterator[None]:
    """`work` may carry much data, so each worker gets it once."""
    with _connect(scheduler) as client:
        try:
            client.wait_for_workers(1, timeout=WAIT_SECONDS)
        except TimeoutError as error:
            raise SettingError(
                f"The Dask scheduler at {scheduler} has no workers. Start one with `dask worker {scheduler}`."
            ) from error
        # A lambda travels whole, so it runs even where this package is missing.
        if not all(client.run(lambda: find_spec("authorship") is not None).values()):
            raise MissingToolError(
                f"A worker of the Dask scheduler at {scheduler} lacks authorship-workbench. "
                "Install the same version for the scheduler and every worker."
            )
        with parallel_config("dask", client=client, n_jobs=-1, scatter=[work]):
            yield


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
        raise SettingError(
            f"Cannot reach a Dask scheduler at {scheduler!r}. Check that it runs and that the address has "
            "the form tcp://host:8786, or leave it out to run on this computer."
        ) from error


async def _knock(scheduler: str) -> None:
    from distributed import Security, comm

    connection = await comm.connect(scheduler, WAIT_SECONDS, **Security().get_connection_args("client"))
    await connection.close()
