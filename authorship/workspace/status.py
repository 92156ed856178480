"""Where a job stands, and how any job's work is run and its ending put into words."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from authorship.errors import AuthorshipError, OutOfMemoryError, limits_explained


@dataclass(frozen=True)
class Status:
    state: Literal["running", "done", "failed", "cancelled"] = "running"
    share: float = 0.0
    step: str = "Starting"
    """What the job is doing, or why it failed."""
    note: str = ""
    result: str = ""
    """The id of what it saved."""


CANCELLED = Status("cancelled", step="Cancelled. Nothing saved was changed.")


def done(result: str = "") -> Status:
    return Status("done", 1.0, "Done", result=result)


def failed(step: str, cause: str) -> Status:
    return Status("failed", step=f"The work stopped at the step “{step}”: {cause} Nothing saved was changed.")


def ending(work: Callable[[], str], step: Callable[[], str]) -> Status:
    """Run `work`, which gives the id of what it saved. `step` says where it had got to."""
    try:
        with limits_explained():
            return done(work())
    except OutOfMemoryError as error:
        return failed(step(), str(error))
    except AuthorshipError as error:
        return Status("failed", step=str(error))
    except Exception as error:
        traceback.print_exc()
        return failed(step(), f"a fault in the workbench ({type(error).__name__}: {error}).")
