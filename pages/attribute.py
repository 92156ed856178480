import streamlit as st

from pages.widgets.needed_model import needed_model

st.title("Attribute")
saved = needed_model()


@st.fragment
def ask(id: str) -> None:
    # Imported only once there is a model, so that the way to get one shows at once.
    from authorship.charts import case_html
    from pages.widgets import notices, question, question_file, question_held_out, question_pasted

    ways = {
        question.ONE: question_pasted.one,
        question.SEVERAL: question_pasted.several,
        question.FILE: question_file.show,
        question.HELD_OUT: question_held_out.show,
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
