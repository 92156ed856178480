import streamlit as st

from authorship.workspace import bin
from pages.sections.bin import deletions
from pages.shared import current, opening

opening.heading("Bin")
contents = bin.contents(current.workspace())

words, button = st.columns([3, 1], vertical_alignment="center")
words.markdown(
    "What you delete waits here, and can be restored until you empty the bin."
    if contents
    else "Nothing that you deleted is here."
)
with button:
    deletions.emptying(contents)
for deletion in contents:
    deletions.card(deletion)
st.caption(
    "Emptying the bin also erases earlier questions and uploaded copies that no corpus, case or open tab "
    "needs, the records of ended jobs, and half-written files."
)
