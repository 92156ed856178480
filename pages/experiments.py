import streamlit as st

from authorship.workspace.jobs import Job
from pages.sections.experiments import kept_results, settings_form
from pages.shared import current, jobs, opening
from pages.shared.binding import in_address
from pages.shared.mistakes import handled

corpus = opening.on_corpus("Experiments")
workspace = current.workspace()

with st.spinner("Loading the methods…"):
    from authorship.experiments.registry import EXPERIMENTS

names = list(EXPERIMENTS)
chooser, size, start = st.columns([5, 4, 2], vertical_alignment="bottom")
name = chooser.selectbox(
    "What do you want to find out?",
    names,
    format_func=lambda name: EXPERIMENTS[name].title,
    **in_address("experiment", names),
)
with size:
    quick = settings_form.quick()
st.markdown(f"{EXPERIMENTS[name].summary} :gray[After {EXPERIMENTS[name].source}.]")
settings = settings_form.chosen(name, quick=quick)

latest = Job.latest(workspace, "experiment", corpus=corpus.id)
running = latest.saved.details["name"] if latest and latest.running else None
with st.container():
    # Another experiment's progress says why Run must wait. How it ended is told only on its own page.
    jobs.watch("experiment", EXPERIMENTS[running or name].title, corpus=corpus.id, name=running or name)
    if start.button(
        "Run", type="primary", disabled=bool(running), width="stretch", key=f"run-{corpus.id}-{name}"
    ):
        with handled():
            Job.start(
                workspace, "experiment", corpus=corpus.id, name=name, settings=settings_form.checked(settings)
            )
            st.rerun()
kept_results.show(name, corpus, running=running == name)
