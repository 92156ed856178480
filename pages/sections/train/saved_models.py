"""The saved models side by side: to use, download, delete, or open from a file."""

from typing import Any

import pandas as pd
import streamlit as st

from authorship.attribution.model_file import read_card
from authorship.errors import AuthorshipError
from authorship.workspace.model_import import import_model
from authorship.workspace.shelf import Saved
from authorship.workspace.workspace import MODEL_FILE
from pages.shared import current, notices, results
from pages.shared.text import verbatim


def show() -> None:
    workspace = current.workspace()
    if models := workspace.models.all():
        in_use = workspace.recall("model")
        table = pd.DataFrame([{"in use": one.id == in_use, **_row(one)} for one in models])
        columns = {name: name.capitalize() for name in table.columns} | {"top 3": "First three"}
        results.table(table, "models", column_config=columns, placeholder="–")
        if len(models) > 1:
            st.caption("Accuracies can be compared only between models of the same corpus.")
        _actions({one.id: one for one in models}, in_use)
    with st.expander("Open a model from a file"), notices.handled():
        turn = st.session_state.setdefault("models-opened", 0)
        if file := st.file_uploader("A model file", key=f"model-file-{turn}"):
            import_model(workspace, file.name, file.getvalue())
            st.session_state["models-opened"] += 1  # A new key empties the uploader.
            st.rerun()


def _row(saved: Saved) -> dict[str, Any]:
    row = {"model": saved.name, "saved": saved.when}
    try:
        card = read_card(saved.folder / MODEL_FILE)
    except AuthorshipError:
        return row | {"accuracy": "cannot be opened"}
    return row | {
        "accuracy": str(card.accuracy),
        "top 3": str(card.top_3) if len(card.authors) > 3 else None,
        "authors": len(card.authors),
        "messages": card.messages,
        "method": card.method,
    }


def _actions(models: dict[str, Saved], in_use: str | None) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        id = st.selectbox(
            "Saved model",
            list(models),
            index=list(models).index(in_use) if in_use in models else 0,
            format_func=lambda one: f"{models[one].name} · {models[one].when}",
        )
        st.button("Use", disabled=id == in_use, on_click=current.workspace().remember, args=("model", id))
        st.download_button(
            "Download (holds all the known messages)",
            (models[id].folder / MODEL_FILE).read_bytes,
            f"authorship-{id[:15]}.model",
            "application/octet-stream",
            on_click="ignore",
        )
        if st.button("Delete…"):
            st.session_state["model-to-delete"] = id
    if st.session_state.get("model-to-delete") == id:
        with st.container(border=True):
            verbatim(
                f"Delete “{models[id].name}” of {models[id].when}? This cannot be undone. The corpus stays."
            )
            with st.container(horizontal=True):
                st.button("Delete it", on_click=_delete, args=(id,))
                st.button("Keep it", type="primary", on_click=st.session_state.pop, args=("model-to-delete",))


def _delete(id: str) -> None:
    workspace = current.workspace()
    workspace.models.delete(id)
    current.model.clear(id)
    if workspace.current_model is None:
        workspace.remember("model", next((one.id for one in workspace.models.all()), None))
