"""Where long work stands, and its ending in words."""

import traceback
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


def failure(error: BaseException, step: str) -> Status:
    """The ending of work that raised `error` at `step`."""
    try:
        with limits_explained():
            raise error
    except OutOfMemoryError as explained:
        return failed(step, str(explained))
    except AuthorshipError as explained:
        return Status("failed", step=str(explained))
    except Exception:
        traceback.print_exc()
        return failed(step, f"a fault in the workbench ({type(error).__name__}: {error}).")
