"""Choosing what to ask about, and saving it as a case."""

import streamlit as st

from authorship.charts import case_html
from authorship.workspace.questions import FILE, HELD_OUT, ONE, SEVERAL, Question
from pages.sections.attribute import drafts, from_file, held_out, pasted
from pages.shared import asking, case_bar, rule
from pages.shared.fragments import fragment

_WAYS = {
    ONE: ("One message", pasted.show),
    SEVERAL: ("Several by one writer", pasted.show),
    FILE: ("A file", from_file.show),
    HELD_OUT: ("Try an example", held_out.show),
}


@fragment
def show(id: str) -> None:
    asked = drafts.question()
    st.html(case_html.stylesheet())
    with st.container(horizontal=True, vertical_alignment="center"):
        st.segmented_control(
            "What to ask about",
            list(_WAYS),
            format_func=lambda way: _WAYS[way][0],
            required=True,
            wrap=True,
            label_visibility="collapsed",
            **asking.bound(asked, "way", rival=""),
        )
        if asked.exhibits or case_bar.opened(Question):
            case_bar.show(rule.pinned(id, asked), id)
    _WAYS[asked.way][1](id, asked)
