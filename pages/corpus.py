import streamlit as st

from pages.sections.corpus import edits, loading, overview, repeated, rows
from pages.shared import current, opening, quick_start, sidebar
from pages.shared.fragments import sections

saved = current.chosen("corpus")
opening.heading("Corpus", corpus=saved)

if saved is None:
    st.markdown(
        "Load messages whose authors you know, and see how each of them writes.  \n"
        "Then ask who wrote a new message: you get a name and how far to trust it, or “don’t know”."
    )
    loading.unfinished()
    sidebar.offer_saved("corpus")
    quick_start.offer()
    st.subheader("Load your own messages")
    loading.loader()
    st.stop()

with st.container():
    loading.unfinished()
edits.toolbar(saved)
overview.headline(saved)
with st.container():
    loading.ask_for_owner(saved)

SECTIONS = {
    "Overview": overview.show,
    "Messages": rows.messages,
    "Left out": rows.left_out,
    "Mended or cut": rows.changed,
    "Repeated": repeated.show,
    "Bots and feeds": overview.templates,
    "Edit": edits.show,
}
sections(SECTIONS, "corpus-tab", saved)
