"""Showing users' text. Most Streamlit elements read Markdown, which would fetch images and typeset `$…$`.

Besides these, `st.text`, `st.dataframe` and the options of a selectbox or multiselect are safe.
"""

import html
import re

import streamlit as st


def verbatim(text: str, style: str = "") -> None:
    """Text exactly as typed. `style` is the program's own CSS."""
    st.html(
        f'<div dir="auto" style="white-space:pre-wrap;overflow-wrap:anywhere;{style}">'
        f"{html.escape(text)}</div>"
    )


def without_flags(message: str) -> str:
    """The package names a command's options in brackets. A page has controls in their place.

    >>> without_flags("Say which comes first (--day-first or --no-day-first).")
    'Say which comes first.'
    """
    return re.sub(r" \(--[a-z][-a-z, ]*\)", "", message)


def literal(text: str) -> str:
    """Text as a code span, in which Markdown reads nothing: for a name within a label or a toast."""
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {' '.join(text.split())} {fence}"
