import streamlit as st

from pages.widgets import corpus_edits, corpus_loading, corpus_overview, corpus_rows, current, quick_start

st.title("Corpus")
saved = current.workspace().current_corpus

if saved is None:
    st.markdown(
        "Load messages whose authors you know, and see how each of them writes.  \n"
        "Then ask who wrote a new message: you get a name and how far to trust it, or “don’t know”."
    )
    corpus_loading.unfinished()
    quick_start.offer()
    st.subheader("Load your own messages")
    corpus_loading.loader()
    st.stop()

corpus_loading.unfinished()
corpus_edits.toolbar(saved)
corpus_overview.headline(saved)

SECTIONS = {
    "Overview": corpus_overview.show,
    "Messages": corpus_rows.messages,
    "Left out": corpus_rows.left_out,
    "Bots and feeds": corpus_overview.templates,
    "Edit": corpus_edits.show,
}
for tab, section in zip(
    st.tabs(list(SECTIONS), key="corpus-tab", on_change="rerun"), SECTIONS.values(), strict=True
):
    if tab.open:
        with tab:
            section(saved)
