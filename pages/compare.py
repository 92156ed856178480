import streamlit as st

from authorship.workspace.questions import Wanted
from authorship.workspace.store import Saved
from pages.sections.compare import handovers, neighbours, pairs, search, sets
from pages.shared import address, asking, current, opening
from pages.shared.fragments import fragment, sections
from pages.shared.more import sections_and_more

WITHOUT_A_CORPUS = {sets.TITLE: sets.show, search.TITLE: search.show}
MORE = {"Handovers": handovers.show, "Who writes alike": neighbours.show}


@fragment
def explore() -> None:
    """The heading is drawn here, since a search of a file stands under that file's name."""
    saved, asked = current.chosen("corpus"), asking.recall(Wanted)
    dump = search.dump_of(asked) if address.get("section") == search.TITLE else None
    subjects = {"corpus": saved} if dump is None or asked.uses_basis else {}
    if dump:
        subjects["searched"] = Saved("", dump.name or str(dump), {}, dump)
    with st.container():  # One element, so that the tabs keep their place whatever it holds.
        opening.heading("Compare", **subjects)
        if not (saved or dump):
            st.info(
                "Two sets can be compared as they are. "
                "A corpus of other people's messages sharpens the result."
            )
            opening.offer_corpus()
    if saved:
        sections_and_more(WITHOUT_A_CORPUS | {"Likely pairs": pairs.show}, MORE, "compare-tab", saved.id)
    else:
        sections(WITHOUT_A_CORPUS, "compare-tab-alone", None)


explore()
