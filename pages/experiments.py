import streamlit as st

from authorship.workspace.jobs import Job
from pages.sections.experiments import kept_results, settings_form
from pages.shared import current, jobs
from pages.shared.binding import remembered
from pages.shared.notices import handled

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
    quick = settings_form.quick()
st.markdown(f"{EXPERIMENTS[name].summary} :gray[After {EXPERIMENTS[name].source}.]")
settings = settings_form.chosen(name, quick=quick)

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
            settings=settings_form.checked(settings),
        )
        st.rerun()
kept_results.show(name, corpus, running=running)
