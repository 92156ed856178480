import streamlit as st

from pages.sections.train import method_settings, model_figures, saved_models
from pages.shared import current, notices, quick_start, training
from pages.shared.navigation import go_to

st.title("Train")
workspace = current.workspace()

if corpus := workspace.current_corpus:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        method = method_settings.method()
        button = st.container(width="content")
    settings = method_settings.settings(method)
    button.button(
        "Train on this corpus",
        type="primary",
        disabled=training.running(),
        on_click=training.start,
        args=(corpus, method, settings),
    )
elif not workspace.current_model:
    st.info("Training needs a corpus: messages whose authors are known.")
    quick_start.offer()
if not corpus and st.button("Load my own messages"):
    go_to("corpus")

busy = training.watch()
if model := workspace.current_model:
    st.subheader("How well can these authors be told apart?")
    if corpus and model.details.get("corpus", corpus.id) != corpus.id:
        notices.notice("The model below was trained on another corpus, or another version of this one.")
    with notices.handled():
        model_figures.show(model)
elif corpus and not busy:
    st.markdown("Training learns how each author writes, then tests itself on messages that it has not seen.")

st.subheader("Saved models")
saved_models.show()
