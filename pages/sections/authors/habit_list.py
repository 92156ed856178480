"""A list of habits in which a click opens one. Unlike a table, it can show what was counted in bold."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import streamlit as st

from authorship.charts import habit_list
from authorship.charts.habit_list import Entry
from pages.shared import picking

_SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def pick(entries: Sequence[Entry], name: str, author: str) -> int:
    """The place of the entry that is open, at first the top one. The click is in the address."""
    ids, key = [entry.id for entry in entries], f"list-{name}"
    place = ids.index(picked) if (picked := picking.picked(name)) in ids else 0

    def clicked() -> None:
        if (id := st.session_state[key].get("clicked")) in ids:
            picking.pick(name, id)

    # It is declared at each use, since this file may be imported before the app's registry exists.
    component = st.components.v2.component(
        "habit_list", html='<div class="ap ap-box"></div>', js=_SCRIPT, isolate_styles=False
    )
    lines = str(habit_list.entries(entries, author))
    component(key=key, data={"lines": lines, "opened": ids[place]}, on_clicked_change=clicked)
    return place


def explain(symbols: Mapping[str, str]) -> None:
    if symbols:
        st.html(habit_list.symbols(symbols))
