"""Tables and charts, each of which can be downloaded."""

import math
import mimetypes
import re
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

import pandas as pd
import streamlit as st

from authorship.corpus.export import spreadsheet_csv
from pages.shared import browser_tab

if TYPE_CHECKING:
    import plotly.graph_objects as go

    from authorship.decision.metrics import Share

_SUREST = 0.999

_WORDS = {
    "low": "At least (95% interval)",
    "high": "At most (95% interval)",
    "texts": "Messages",
    "others_texts": "Other authors’ messages",
    "probability": "Chance",
    "if_suspect": "Chance if the writer is a suspect",
    "feature": "Habit",
    "begin": "From character",
    "end": "To character",
}
"""What a download calls the columns whose own names would not do."""


def table(frame: pd.DataFrame, name: str, **options: Any) -> Any:
    """`name` is unique on the page and names the file. `options` and the result are `st.dataframe`'s."""
    columns = options.get("column_config", {})
    shown = st.dataframe(rounded(frame, columns), hide_index=True, **options)
    download(lambda: labelled(frame, columns), name)
    return shown


def download(
    frame: pd.DataFrame | Callable[[], pd.DataFrame],
    name: str,
    label: str = "Download table",
    *,
    as_named: bool = False,
) -> None:
    """A table that is costly to make can be given as a function, which runs on the click.

    With `as_named`, the columns keep their names: for the user's own, and tables that a command gives too.
    """

    def make() -> bytes:
        whole = frame() if callable(frame) else frame
        return spreadsheet_csv(whole) if as_named else csv_of(whole)

    file(label, make, f"{name}.csv", type="tertiary", icon=":material/download:")


def csv_of(frame: pd.DataFrame) -> bytes:
    """With its columns' names in words."""
    return spreadsheet_csv(frame.rename(columns=_in_words))


def _in_words(column: object) -> str:
    words = _WORDS.get(str(column), str(column).replace("_", " "))
    return words[:1].upper() + words[1:]


def file(
    label: str, make: Callable[[], bytes | str], name: str, *, subject: str | None = None, **options: Any
) -> None:
    """Any download. `make` runs on the click, outside the page. `name` has an ending, and is unique.

    If `make` reads what another tab can delete, give `on_click="rerun"`, so that the page then says so.
    """
    mime = mimetypes.guess_type(name)[0] or "application/octet-stream"
    options.setdefault("on_click", "ignore")
    st.download_button(label, make, file_name(name, subject), mime, key=f"download-{name}", **options)


def file_name(name: str, subject: str | None = None) -> str:
    """It begins with the page's corpus or model, so that downloads from two can be told apart."""
    words = re.findall(r"\w+", browser_tab.this().subject if subject is None else subject)
    start = "-".join(words)
    return "-".join(filter(None, [start if len(start) <= 80 else f"{start[:40]}-{start[-39:]}", name]))


def labelled(frame: pd.DataFrame, columns: Mapping[str, Any]) -> pd.DataFrame:
    """The table under the labels that the page gives its columns."""
    labels = {name: own.get("label") if isinstance(own, dict) else own for name, own in columns.items()}
    return frame.rename(columns={name: label for name, label in labels.items() if label})


def rounded(frame: pd.DataFrame, columns: Mapping[str, Any]) -> pd.DataFrame:
    """A table cuts its numbers off at the column's step, so that 2/3 would show as 66.6%.

    They are also held under the column's highest value.
    """
    configs = {name: own.get("type_config") or {} for name, own in columns.items() if isinstance(own, dict)}
    steps = {name: own["step"] for name, own in configs.items() if own.get("step") and name in frame}
    shown = frame.round({name: round(-math.log10(step)) for name, step in steps.items()})
    for name in steps:
        shown[name] = shown[name].clip(upper=configs[name].get("max_value"))
    return shown


def paged(rows: pd.DataFrame, key: str, size: int) -> pd.DataFrame:
    """The chosen page of any number of rows, with a control if there are several pages."""
    page, pages = 1, -(-len(rows) // size)
    if pages > 1:
        page = st.number_input(
            "Page", 1, pages, key=f"page-{key}-{pages}", width=150, label_visibility="collapsed"
        )
        st.caption(f"Page {page:,} of {pages:,}", width="content")
    return rows.iloc[(page - 1) * size : page * size]


def chart(figure: "go.Figure", name: str, **options: Any) -> Any:
    """The camera in the chart's corner downloads it as `name`.png."""
    config = {
        "displaylogo": False,
        "modeBarButtons": [["toImage", "resetScale2d"]],
        "toImageButtonOptions": {"filename": file_name(name), "scale": 2},
    }
    return st.plotly_chart(figure, key=f"chart-{name}", config=config, **options)


def percent(label: str | None = None, help: str | None = None) -> Any:
    """A column of shares, as bars."""
    return st.column_config.ProgressColumn(
        label, help=help, format="percent", min_value=0, max_value=1, step=0.001
    )


def chance(label: str, help: str = "") -> Any:
    """A column of probabilities. Like an answer, it never shows certainty."""
    help = f"{help} {_SUREST:.1%} stands for that or more.".strip()
    return st.column_config.ProgressColumn(
        label, help=help, format="percent", min_value=0, max_value=_SUREST, step=0.001, width=120
    )


def share(name: str, measured: "Share", meaning: str | None = None) -> None:
    """One figure with its interval."""
    st.metric(
        name,
        f"{measured.value:.0%}" if measured.count else "–",
        f"probably {100 * measured.low:.0f}–{measured.high:.0%}" if measured.count else "not measured",
        delta_color="off",
        delta_arrow="off",
        help=meaning,
    )
