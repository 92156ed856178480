import pandas as pd
import streamlit as st

from authorship.attribution import reference_wording, wording
from authorship.attribution.replay import near_threshold
from authorship.charts import case_html
from authorship.charts.operating_curve import operating_curve
from authorship.decision.threshold import Rule, curve
from pages.shared import current, notices, opening, results, rule
from pages.shared.fragments import fragment
from pages.shared.memory import remembered

saved = opening.on_model("Threshold")
st.html(case_html.stylesheet())
st.markdown("When should it say “don't know”? A higher threshold gives fewer names, and fewer wrong ones.")


@remembered("Drawing the curve", keep=8)
def curve_of(id: str, strangers: float, size: int) -> pd.DataFrame:
    return curve(current.model(id).predictions(Rule(strangers), size), strangers)


@fragment
def tune(id: str) -> None:
    model, controls = current.model(id), st.container()
    size = st.selectbox(
        "Size of the case",
        model.case_sizes,
        index=model.case_sizes.index(model.tested_size()),
        format_func=lambda one: model.size_in_words(one).capitalize(),
        help="Several messages by one writer are more evidence, so each size has figures of its own.",
        key=f"case-size-{id}",
        persist_state="session",
        width=320,
    )
    with controls:
        chosen = rule.controls(id, size)
    point, table = model.operating_point(chosen, size), curve_of(id, chosen.strangers, size)
    notices.notice(point.summary, "warning" if point.caveat else "note")

    left, right = st.columns(2, gap="large")
    with left:
        results.chart(operating_curve(table, point), "precision-recall")
        results.download(table, "precision-recall")
    with right:
        for column, rate in zip(st.columns(3), wording.rates(point), strict=True):
            with column:
                results.share(rate.name, rate.share)
                st.caption(rate.meaning)
        st.html(case_html.outcomes(point))
        st.caption(f"{model.card.testing} {wording.STRANGERS}")
        if point.reference_free:
            st.caption(reference_wording.BY_RATIO)
    rule.resetting(id)

    st.subheader("Near the line")
    st.caption(
        "The held-out messages just above and just under the threshold: the first to change if you move it."
    )
    columns = {
        "text": st.column_config.TextColumn("Message", width=360),
        "probability": st.column_config.NumberColumn("Chance", format="percent", step=0.001),
        "outcome": "Outcome",
        "candidate": st.column_config.TextColumn("Best candidate", width=135),
        "author": st.column_config.TextColumn("True author", width=135),
        "stranger": st.column_config.CheckboxColumn("Stranger", help="The author was left out of that test."),
    }
    results.table(near_threshold(model, chosen), "near-the-line", column_config=columns)


tune(saved.id)
