"""The saved models side by side: to use, download, rename, delete, or open from a file."""

from functools import partial
from typing import Any

import pandas as pd
import streamlit as st

from authorship.attribution.file.archive import read_card
from authorship.errors import AuthorshipError
from authorship.workspace import models
from authorship.workspace.store import Saved
from authorship.workspace.workspace import MODEL_FILE
from pages.shared import address, current, keeping, mistakes, notices, results
from pages.shared.text import literal


def show() -> None:
    workspace = current.workspace()
    if every := workspace.models.all():
        table = pd.DataFrame([{"in use": one.id == address.get("model"), **_row(one)} for one in every])
        columns = {name: name.capitalize() for name in table.columns} | {"top 3": "First three"}
        results.table(table, "models", column_config=columns, placeholder="–")
        if len(every) > 1:
            st.caption("Accuracies can be compared only between models of the same corpus.")
        _actions({one.id: one for one in every})
    with st.expander("Open a model from a file"), mistakes.handled():
        turn = st.session_state.setdefault("models-opened", 0)
        if file := st.file_uploader("A model file", key=f"model-file-{turn}"):
            id = models.import_model(workspace, file.name, file.getvalue())
            st.session_state["models-opened"] += 1  # A new key empties the uploader.
            notices.say(f"This tab now uses the model from {literal(file.name)}.")
            address.change(model=id)
            st.rerun()


def _row(saved: Saved) -> dict[str, Any]:
    row = {"model": saved.name, "saved": saved.when}
    try:
        card = read_card(saved.folder / MODEL_FILE)
    except AuthorshipError:
        return row | {"accuracy": "cannot be opened"}
    return row | {
        "accuracy": str(card.accuracy) if len(card.authors) > 1 else None,
        "top 3": str(card.top_3) if len(card.authors) > 3 else None,
        "authors": len(card.authors),
        "reference authors": card.reference_authors,
        "messages": card.messages,
        "method": card.method,
    }


def _actions(every: dict[str, Saved]) -> None:
    in_use = address.get("model")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        id = st.selectbox(
            "Saved model",
            list(every),
            index=list(every).index(in_use) if in_use in every else None,
            format_func=lambda one: every[one].name,
            placeholder="Choose one",
            key=f"saved-model-{in_use}-{hash(tuple(one.name for one in every.values()))}",
        )
        if id is None:
            return
        if st.button("Use", disabled=id == in_use, key=f"use-{id}"):
            address.change(model=id)
            st.rerun()
        _download(every[id])
        keeping.renaming("model", every[id])
        keeping.deletion("model", every[id], "The corpus stays.")


def _download(saved: Saved) -> None:
    results.file(
        "Download (holds all the known messages)",
        partial(models.model_file, current.workspace(), saved.id),
        "authorship.model",
        subject=saved.name,
        on_click="rerun",
    )
