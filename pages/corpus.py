import streamlit as st

from pages.sections.corpus import edits, loading, overview, rows
from pages.shared import current, quick_start

st.title("Corpus")
saved = current.workspace().current_corpus

if saved is None:
    st.markdown(
        "Load messages whose authors you know, and see how each of them writes.  \n"
        "Then ask who wrote a new message: you get a name and how far to trust it, or “don’t know”."
    )
    loading.unfinished()
    quick_start.offer()
    st.subheader("Load your own messages")
    loading.loader()
    st.stop()

loading.unfinished()
edits.toolbar(saved)
overview.headline(saved)

SECTIONS = {
    "Overview": overview.show,
    "Messages": rows.messages,
    "Left out": rows.left_out,
    "Bots and feeds": overview.templates,
    "Edit": edits.show,
}
for tab, section in zip(
    st.tabs(list(SECTIONS), key="corpus-tab", on_change="rerun"), SECTIONS.values(), strict=True
):
    if tab.open:
        with tab:
            section(saved)
