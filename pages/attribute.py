import streamlit as st

from pages.shared.needed_model import needed_model

st.title("Attribute")
saved = needed_model()


@st.fragment
def ask(id: str) -> None:
    # Imported only once there is a model, so that the way to get one shows at once.
    from authorship.charts import case_html
    from pages.sections.attribute import from_file, held_out, pasted
    from pages.shared import notices, question

    ways = {
        question.ONE: pasted.one,
        question.SEVERAL: pasted.several,
        question.FILE: from_file.show,
        question.HELD_OUT: held_out.show,
    }
    st.html(case_html.stylesheet())
    way = st.segmented_control(
        "What to ask about",
        question.WAYS,
        required=True,
        label_visibility="collapsed",
        **question.bound("way"),
    )
    with notices.handled():
        ways[way or question.ONE](id)


ask(saved.id)
