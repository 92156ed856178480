import streamlit as st

from pages.widgets import corpus_loading, current

st.title("Corpus")
corpus_loading.unfinished()
if saved := current.workspace().current_corpus:
    corpus = current.cleaned(saved.id)
    st.metric("Authors", f"{len(corpus.authors):,}")
    st.metric("Usable messages", f"{len(corpus):,}")
corpus_loading.loader()
