"""Showing users' text. Most Streamlit elements read Markdown, which would fetch images and typeset `$…$`.

Besides these, `st.text`, `st.dataframe` and the options of a selectbox or multiselect are safe.
"""

import html

import streamlit as st


def verbatim(text: str, style: str = "") -> None:
    """Text exactly as typed. `style` is the program's own CSS."""
    st.html(
        f'<div dir="auto" style="white-space:pre-wrap;overflow-wrap:anywhere;{style}">'
        f"{html.escape(text)}</div>"
    )
