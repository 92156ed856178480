"""Tables and charts, each of which can be downloaded."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import pandas as pd
import streamlit as st

from authorship.corpus.export import spreadsheet_csv

if TYPE_CHECKING:
    import plotly.graph_objects as go

    from authorship.decision.metrics import Share


def table(frame: pd.DataFrame, name: str, **options: Any) -> Any:
    """`name` is unique on the page and names the file. `options` and the result are `st.dataframe`'s."""
    shown = st.dataframe(frame, hide_index=True, **options)
    download(frame, name)
    return shown


def download(
    frame: pd.DataFrame | Callable[[], pd.DataFrame], name: str, label: str = "Download table"
) -> None:
    """A table that is costly to make can be given as a function, which runs on the click."""
    st.download_button(
        label,
        lambda: spreadsheet_csv(frame() if callable(frame) else frame),
        f"{name}.csv",
        "text/csv",
        key=f"download-{name}",
        on_click="ignore",
        type="tertiary",
        icon=":material/download:",
    )


def chart(figure: "go.Figure", name: str, **options: Any) -> Any:
    """The camera in the chart's corner downloads it as `name`.png."""
    config = {
        "displaylogo": False,
        "modeBarButtons": [["toImage", "resetScale2d"]],
        "toImageButtonOptions": {"filename": name, "scale": 2},
    }
    return st.plotly_chart(figure, key=f"chart-{name}", config=config, **options)


def percent(label: str | None = None, help: str | None = None) -> Any:
    """A column of shares, as bars."""
    return st.column_config.ProgressColumn(
        label, help=help, format="percent", min_value=0, max_value=1, step=0.001
    )


def share(name: str, measured: "Share", meaning: str | None = None) -> None:
    """One figure with its interval."""
    value, _, interval = str(measured).partition(" (")
    st.metric(
        name,
        value if measured.count else "–",
        f"probably {interval.rstrip(')')}" if measured.count else value,
        delta_color="off",
        delta_arrow="off",
        help=meaning,
    )
