"""A map and a tree of the corpus's authors."""

import streamlit as st

from pages.sections.compare import work
from pages.shared import results

_NEAREST = 20


def show(corpus: str) -> None:
    from authorship.charts.author_map import author_map
    from authorship.charts.author_tree import author_tree

    neighbours = work.neighbours(corpus)
    author = st.selectbox(
        "Who writes like this author?",
        sorted(neighbours.names),
        key=f"compare-author-{corpus}",
        persist_state="session",
        width=460,
    )
    nearest = neighbours.nearest(author, _NEAREST)
    some = len(nearest) < len(neighbours.names)
    left, right = st.columns([3, 2], gap="medium")
    with left:
        st.markdown("**Map**")
        marked = f" The {_NEAREST} nearest to the star are coloured." * some
        st.caption(f"Authors close together write alike, which need not make them one person.{marked}")
        results.chart(author_map(neighbours.map, nearest), "author-map")
        results.download(neighbours.map, "author-map")
    with right:
        st.markdown(f"**Tree of the {_NEAREST} nearest**" if some else "**Tree**")
        st.caption("The further left two branches join, the more alike their authors write.")
        tree = neighbours.tree(nearest)
        results.chart(author_tree(tree, author), "author-tree")
        results.download(tree, "author-tree")
