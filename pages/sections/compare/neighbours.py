"""Who writes like an author: a ranked list, with a map and a tree."""

import streamlit as st

from authorship.workspace import computations
from pages.sections.compare import work
from pages.shared import caching, results
from pages.shared.binding import in_address
from pages.shared.picking import HEIGHT

_NEAREST = 20


def show(corpus: str) -> None:
    from authorship.charts.author_map import author_map, author_tree

    found = caching.cached_on_disk(computations.NEIGHBOURS, corpus)
    names = sorted(found.names)
    author = st.selectbox(
        "Who writes like this author?", names, width=460, **in_address("author", names, "alike")
    )
    ranked = found.like(author)
    nearest = [author, *ranked["author"].head(_NEAREST - 1)]
    left, right = st.columns([3, 2], gap="medium")
    with left:
        st.caption("Closeness is 0 for a usual pair, and about 1 for one writer's two accounts.")
        columns = {
            "rank": st.column_config.NumberColumn("Rank", width=50),
            "author": st.column_config.TextColumn("Author", width=210),
            "closeness": st.column_config.ProgressColumn(
                "Closeness", format="%.2f", step=0.01, min_value=0, max_value=1, width=110
            ),
            "rank_back": st.column_config.NumberColumn(
                "Rank in return", width=110, help="The chosen author's place in this author's own list."
            ),
        }
        results.table(
            ranked,
            "who-writes-alike",
            column_config=columns,
            height=HEIGHT if len(ranked) > 11 else "content",
        )
    with right:
        st.caption(
            f"A tree of the nearest {len(nearest)}. The further left two branches join, the more alike."
        )
        tree = found.tree(nearest)
        results.chart(author_tree(tree, author), "author-tree")
        results.download(tree, "author-tree")
    work.left_out(found.left_out, "Authors who were not compared")
    st.markdown("**Map**")
    st.caption("A flat map shows groups, but distorts who is nearest. For that, trust the list.")
    places = caching.cached_on_disk(computations.MAP, corpus)
    results.chart(author_map(places, nearest), "author-map")
    results.download(places, "author-map")
