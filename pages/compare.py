from pages.sections.compare import handovers, neighbours, pairs, search, sets
from pages.shared import opening
from pages.shared.fragments import fragment, sections

SECTIONS = {
    sets.TITLE: sets.show,
    search.TITLE: search.show,
    "Likely pairs": pairs.show,
    "Handovers": handovers.show,
    "Who writes alike": neighbours.show,
}


@fragment
def explore(corpus: str) -> None:
    sections(SECTIONS, "compare-tab", corpus)


explore(opening.on_corpus("Compare").id)
