import streamlit as st

from authorship.attribution import reference_wording, wording
from authorship.attribution.replay import near_threshold
from authorship.charts import case_html
from pages.sections.threshold import pictures
from pages.shared import current, notices, opening, results, rule
from pages.shared.fragments import disclosure, fragment

saved = opening.on_model("Threshold")
st.html(case_html.stylesheet())


@fragment
def tune(id: str) -> None:
    pictures.receive(id)
    model = current.model(id)
    outcomes = st.container(key="outcomes")
    chooser, *places = st.columns([4, 7, 5, 5], gap="medium")
    size = chooser.selectbox(
        "Size of the case",
        model.case_sizes,
        index=model.case_sizes.index(model.tested_size()),
        format_func=lambda one: model.size_in_words(one).capitalize().removeprefix("Cases of "),
        key=f"case-size-{id}",
        persist_state="session",
    )
    chosen = rule.controls(id, [size], places=places)
    point = model.operating_point(chosen, size)
    outcomes.html(case_html.outcomes(point))
    with st.container():  # A spinner that comes and goes must not take the pictures' place.
        pictures.show(id, size, chosen)
    st.caption("Click or drag on either picture to set the threshold.")
    # The summary changes in length. Above the pictures, it would move them under the pointer.
    notices.notice(point.summary, "warning" if point.caveat else "note")

    details = disclosure("Error rates, and cases near the line", "rates")
    if details.open:
        with details:
            for place, rate in zip(st.columns(3), wording.rates(point), strict=True):
                with place:
                    results.share(rate.name, rate.share, rate.meaning)
            st.caption(
                "A mix-up is a known author's case in which another came first. "
                f"{wording.STRANGERS} {model.card.testing}"
            )
            if point.reference_free:
                st.caption(reference_wording.BY_RATIO)
            one_each = ", with one message from each" if size > 1 else ""
            st.markdown(f"**The held-out cases that change first** if you move the threshold{one_each}:")
            st.html(case_html.near_the_line(near_threshold(model, chosen, size, each_side=2)))
    with st.container(horizontal=True):
        results.file(
            "Download the pictures and tables",
            lambda: pictures.with_tables(id, size, chosen),
            "threshold.zip",
        )
        rule.resetting(id)


tune(saved.id)
