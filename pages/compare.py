from pages.sections.compare import map_and_tree, pairs, sets
from pages.shared import opening
from pages.shared.fragments import fragment, sections

SECTIONS = {
    "Two sets of messages": sets.show,
    "Likely pairs in the corpus": pairs.show,
    "Map and tree": map_and_tree.show,
}


@fragment
def explore(corpus: str) -> None:
    sections(SECTIONS, "compare-tab", corpus)


explore(opening.on_corpus("Compare").id)
