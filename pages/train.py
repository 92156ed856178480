import streamlit as st

from authorship.workspace.questions import Question
from pages.sections.train import method_advice, method_settings, model_figures, saved_models, suspects
from pages.shared import case_bar, current, mistakes, notices, opening, quick_start, sidebar, training
from pages.shared.navigation import go_to

corpus, model = current.chosen("corpus"), current.chosen("model")
opening.heading("Train", corpus=corpus, model=model)

if corpus:
    roles, arguments, complete = suspects.choose(corpus, model)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        method = method_settings.method()
        button = st.container(width="content")
    settings = method_settings.settings(method)
    ready = method_advice.show(method, settings, corpus, arguments["reference"])
    held = ready is None or not complete or training.running(corpus)
    pressed = button.button("Train on this corpus", type="primary", key=f"train-{corpus.id}", disabled=held)
    if pressed and not held:  # The click may have come before the browser knew that it was held.
        changed = "; ".join(filter(None, [roles, method_settings.in_words(method, settings)]))
        training.start(corpus, method, changed, settings=ready, **arguments)
        st.rerun()
else:
    if not model:
        st.info("Training needs a corpus: messages whose authors are known.")
        quick_start.offer()
    sidebar.offer_saved("corpus")
    if st.button("Load my own messages"):
        go_to("corpus")

with st.container():
    busy = training.watch(corpus, adopt=model is None or case_bar.opened(Question) is None)
if model:
    st.subheader("How well can these authors be told apart?")
    if corpus and "corpus" not in model.details:
        notices.notice(
            "The model below was opened from a file. Its figures are of its own messages, not of this corpus."
        )
    elif corpus and model.details["corpus"] != corpus.id:
        notices.notice("The model below was trained on another corpus, or another version of this one.")
    with mistakes.handled():
        model_figures.show(model)
elif corpus and not busy:
    st.markdown("Training learns how each author writes, then tests itself on messages that it has not seen.")

st.subheader("Saved models")
saved_models.show()
