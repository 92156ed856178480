import streamlit as st

from authorship.workspace.jobs import Job
from pages.widgets import current, experiment_results, experiment_settings, jobs
from pages.widgets.binding import remembered
from pages.widgets.notices import handled

st.title("Experiments")
workspace, corpus = current.workspace(), current.needed_corpus()

with st.spinner("Loading the methods…"):
    from authorship.experiments.registry import EXPERIMENTS

names = list(EXPERIMENTS)
chooser, size, start = st.columns([5, 4, 2], vertical_alignment="bottom")
name = chooser.selectbox(
    "What do you want to find out?",
    names,
    format_func=lambda name: EXPERIMENTS[name].title,
    **remembered("experiment", names, names[0]),
)
with size:
    quick = experiment_settings.quick()
st.markdown(f"{EXPERIMENTS[name].summary} :gray[After {EXPERIMENTS[name].source}.]")
settings = experiment_settings.chosen(name, quick=quick)

job = Job.latest(workspace, "experiment")
if job and job.status().state != "done":
    st.markdown(f"**{EXPERIMENTS[job.saved.details['name']].title}**")
running = jobs.watch("experiment")
if start.button("Run", type="primary", disabled=running, width="stretch"):
    with handled():
        Job.start(
            workspace,
            "experiment",
            corpus=corpus.id,
            name=name,
            settings=experiment_settings.checked(settings),
        )
        st.rerun()
experiment_results.show(name, corpus, running=running)
