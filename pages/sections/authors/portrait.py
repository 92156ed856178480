"""An author in plain sentences, alone or beside another."""

from collections.abc import Callable

import pandas as pd
import streamlit as st

from authorship.charts import portrait as parts
from pages.sections.authors.concordance import Subject, labelled
from pages.shared import address, results
from pages.shared.binding import bind

_COLUMNS = [
    "group",
    "sentence",
    "share",
    "others_share",
    "texts",
    "others_texts",
    "out_of",
    "others_out_of",
    "among",
    "detail",
    "rate",
    "others_rate",
    "unit",
]


def show(subject: Subject) -> None:
    portraits, author = subject.portraits, subject.author
    if reason := parts.too_few(portraits, author):
        st.html(reason)
        return
    with st.container(horizontal=True):
        _download_page(subject, "portrait")
        results.download(lambda: portraits.portrait(author)[_COLUMNS], "portrait")
        _download_messages(subject, lambda: portraits.portrait(author).assign(author=author), "portrait")
    st.html(parts.portrait(portraits, author))


def side_by_side(subject: Subject) -> None:
    portraits, author = subject.portraits, subject.author
    others = [name for name in subject.sizes if name != author]
    most = max(others, key=subject.sizes.__getitem__)
    shown = address.get("beside") if address.get("beside") in others else most
    beside = st.selectbox(
        "Beside",
        others,
        format_func=lambda name: labelled(name, subject.sizes[name]),
        width=460,
        **bind(f"beside-{subject.corpus}", shown, lambda name: address.change(beside=name)),
    )
    if reason := parts.too_few(portraits, author) or parts.too_few(portraits, beside):
        st.html(reason)
        return
    st.html(parts.side_by_side(portraits, author, beside))
    with st.container(horizontal=True):
        _download_page(subject, "side-by-side", beside)
        results.download(lambda: portraits.differences(author, beside)[["author", *_COLUMNS]], "differences")
        _download_messages(subject, lambda: portraits.differences(author, beside), "differences")


def _download_messages(subject: Subject, findings: Callable[[], pd.DataFrame], name: str) -> None:
    """Every message behind some findings, each of which has its `author`."""

    def table() -> pd.DataFrame:
        rows = [
            (finding["sentence"], quoted.author, quoted.text)
            for finding in findings().to_dict("records")
            for quoted in subject.portraits.quotations(finding["marker"], finding["author"])
        ]
        return pd.DataFrame(rows, columns=["habit", "author", "text"])

    results.download(table, f"{name}-messages", "Download the messages")


def _download_page(subject: Subject, name: str, beside: str | None = None) -> None:
    results.file(
        "Download as a page",
        lambda: parts.portrait_page(subject.portraits, subject.author, beside),
        f"{name}.html",
        subject=f"{subject.author} {beside or ''}",
        type="tertiary",
        icon=":material/download:",
    )
