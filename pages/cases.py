import streamlit as st

from pages.sections.cases import case_list
from pages.shared import current, opening
from pages.shared.navigation import go_to

opening.heading("Cases")

if every := current.workspace().cases.all():
    st.markdown(
        "Each case keeps its exhibits, its model or corpus and its settings, and opens to the same answer."
    )
    case_list.show(every)
else:
    st.info("No case is saved. Ask a question on Attribute or Compare, then press “Save as a case”.")
    if st.button("Attribute a message", type="primary"):
        go_to("attribute")
