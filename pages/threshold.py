import streamlit as st

from authorship.attribution import reference_wording, wording
from authorship.attribution.replay import chance_histogram, near_threshold
from authorship.charts import case_html
from pages.sections.threshold import pictures
from pages.shared import current, notices, opening, results, rule
from pages.shared.fragments import fragment

saved = opening.on_model("Threshold")
st.html(case_html.stylesheet())


@fragment
def tune(id: str) -> None:
    model, controls = current.model(id), st.container()
    # The summary changes in length. Above the charts, it would move them under the pointer.
    left, middle, right = st.columns([5, 5, 2])
    chooser, summary = st.columns([1, 4], vertical_alignment="center")
    size = chooser.selectbox(
        "Size of the case",
        model.case_sizes,
        index=model.case_sizes.index(model.tested_size()),
        format_func=lambda one: model.size_in_words(one).capitalize(),
        help="Several messages by one writer are more evidence, so each size has figures of its own.",
        key=f"case-size-{id}",
        persist_state="session",
    )
    with controls:
        chosen = rule.controls(id, size)
    point = model.operating_point(chosen, size)
    with summary:
        notices.notice(point.summary, "warning" if point.caveat else "note")

    pictures.show(id, size, point, left, middle)
    with right.container(key="rates", gap=None):
        for rate in wording.rates(point):
            results.share(rate.name, rate.share, rate.meaning)

    near = near_threshold(model, chosen, size, each_side=2)
    columns = {
        "text": st.column_config.TextColumn(
            f"Near the line: {point.cases}" + (", with one from each" if size > 1 else ""),
            help="The held-out cases on either side of the threshold: the first to change if you move it.",
            width=400,
        ),
        "probability": results.chance("Chance"),
        "outcome": "Outcome",
        "candidate": st.column_config.TextColumn("Best candidate", width=125),
        "author": st.column_config.TextColumn("True author", width=125),
        "stranger": st.column_config.CheckboxColumn("Stranger", help="The author was left out of that test."),
    }
    results.table(near, "near-the-line", column_config=columns, row_height=26)

    st.html(case_html.outcomes(point))
    st.caption(
        "Click or drag on either chart to set the threshold. A higher one gives fewer names, and fewer wrong "
        f"ones. A mix-up is a known author's case in which another came first. {wording.STRANGERS} "
        f"{model.card.testing}"
    )
    if point.reference_free:
        st.caption(reference_wording.BY_RATIO)
    with st.container(horizontal=True):
        results.download(
            pictures.curve_table(id, chosen.strangers, size), "precision-recall", "Download the curve"
        )
        results.download(
            lambda: chance_histogram(model, chosen, size), "held-out-chances", "Download the chances"
        )
    rule.resetting(id)


tune(saved.id)
