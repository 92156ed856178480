"""The report on one pair of accounts: one HTML file that runs and fetches nothing."""

import os
import platform
from pathlib import Path

import numpy as np

from authorship.charts import case_html
from authorship.charts.particulars import Particulars, digests
from authorship.storage.files import atomic
from authorship.verification import circumstances
from authorship.verification.comparison import Comparison
from authorship.version import __version__


def comparison_report(
    comparison: Comparison, particulars: Particulars | None = None, remark: str = ""
) -> str:
    """The report on `compare(background, known, questioned)`, as HTML. A `remark` stands at its top."""
    return (
        case_html.templates()
        .get_template("comparison_report.html")
        .render(
            parts=case_html,
            pair=comparison,
            remark=remark,
            circumstances=circumstances.described(comparison.circumstances),
            particulars=particulars or Particulars(),
            digests=digests({"Known": comparison.texts[0], "Questioned": comparison.texts[1]}),
            versions=f"Authorship Workbench {__version__}, Python {platform.python_version()}, "
            f"NumPy {np.__version__}",
        )
    )


def write_comparison_report(
    comparison: Comparison,
    path: str | os.PathLike[str],
    *,
    particulars: Particulars | None = None,
    overwrite: bool = False,
) -> None:
    """Save the report on one pair as an HTML file. It quotes both sets of messages.

    Parameters
    ----------
    comparison : Comparison
        From `compare`.
    path : str or path
    particulars : Particulars, optional
        The case's name, reference and examiner, for the report's head.
    overwrite : bool
        Whether to replace a file that exists.

    Examples
    --------
    >>> import tempfile, authorship
    >>> own = authorship.read("sample_data/second_account.csv").messages
    >>> pair = authorship.compare(None, own.head(20), own.tail(10))
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     authorship.write_comparison_report(pair, f"{folder}/pair.html")
    """
    with atomic(Path(path), overwrite=overwrite) as scratch:
        scratch.write_bytes(comparison_report(comparison, particulars).encode())
