"""How an author builds sentences: part-of-speech patterns in plain words."""

from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st

from authorship.workspace.jobs import Job
from pages.sections.authors import concordance, indexes
from pages.sections.authors.concordance import Subject
from pages.sections.authors.habit_tables import halves, share_columns
from pages.shared import caching, current, jobs
from pages.shared.binding import set_setting, settings_of
from pages.shared.fragments import fragment
from pages.shared.mistakes import handled
from pages.shared.picking import opened, pick_row

if TYPE_CHECKING:
    from authorship.features.pos_patterns import PosSettings
    from authorship.profiles.pos_index import PosProfiles


def show(subject: Subject) -> None:
    from authorship.text.tagging import tagger_version

    st.markdown(
        "The kinds of word that this author strings together more than the others do, whatever the words. "
        "A program labels each word’s part of speech, and it makes mistakes on slang and other languages."
    )
    main = st.container()
    settings = _settings()
    with main, handled():
        tagger_version(settings.tagger)  # If it is missing, the error says how to get it.
        if not _tagged(subject.corpus, settings.tagger):
            return
        index = indexes.pos_profiles(subject.corpus, settings)
        table = index.patterns(subject.author)
        if table.empty:
            st.info("No pattern recurs in this author’s sentences more than in the others’. More would help.")
        else:
            _pattern_list(subject, index, table)


def _settings() -> "PosSettings":
    from authorship.features.pos_mining import LONGEST_PATTERN
    from authorship.features.pos_patterns import MOST_PATTERNS, WIDEST_GAP, PosSettings

    last = settings_of(PosSettings, "authors-pos")
    with st.expander("Expert settings"), st.form("pos-settings", border=False):
        left, middle, right = st.columns(3, gap="medium")
        lengths = left.slider(
            "Words in a pattern (n to x)", 1, LONGEST_PATTERN, (last.shortest, last.longest)
        )
        chosen = {
            "shortest": lengths[0],
            "longest": lengths[1],
            "gap": middle.slider("Words that may be skipped (maxgap)", 0, WIDEST_GAP, last.gap),
            "quorum": right.slider(
                "Share of an author’s texts that must agree (quorum)", 0.1, 1.0, last.quorum, 0.05
            ),
            "top": left.number_input("Patterns taken from each text (k)", 1, MOST_PATTERNS, last.top),
            "tagger": middle.text_input("Tagger: a spaCy pipeline or its folder", last.tagger).strip()
            or last.tagger,
        }
        if st.form_submit_button("Apply"):
            set_setting("authors-pos", chosen)
            st.rerun()
    return last


def _tagged(corpus: str, tagger: str) -> bool:
    """Whether the tags are at hand. If they are not, this offers to get them."""
    workspace = current.workspace()
    job = Job.latest(workspace, "tag", corpus=corpus, tagger=tagger)
    if (job and job.status().state == "done") or _comes_quickly(corpus, tagger):
        return True
    if not jobs.watch("tag", "Labelling the words", corpus=corpus):
        st.info("Every word must be labelled first. That can take minutes, and is needed only once.")
        if st.button("Label the words", type="primary", key=f"tag-{corpus}"):
            Job.start(workspace, "tag", corpus=corpus, tagger=tagger)
            st.rerun()
    return False


@caching.cached("Looking for the labels", keep=8)
def _comes_quickly(corpus: str, tagger: str) -> bool:
    from authorship.text.tagging import tags_come_quickly

    return tags_come_quickly(current.cleaned(corpus).messages["text"].tolist(), tagger)


@fragment
def _pattern_list(subject: Subject, index: "PosProfiles", table: pd.DataFrame) -> None:
    # Examples and alternatives are left to the heading, which has room for them.
    table = table.assign(
        words=table["description"].str.replace(r" \([^)]*\)| or linking word", "", regex=True)
    )
    left, right = halves(wide=True)
    with left:
        label = st.column_config.TextColumn("Pattern (click one)", width=180)
        columns = {"words": label, **share_columns(table, "sentences", "sentences")}
        row = pick_row(
            table,
            "tag-patterns",
            columns,
            version=(subject.corpus, subject.author, index.settings),
            by=["pattern"],
            more={"description": "In full", "pattern": "The tagger’s labels"},
        )
    with right, opened(), handled():
        alone = " It is in nobody else’s set of most frequent patterns." if row["only_this_author"] else ""
        concordance.heading(row["description"], f"The tagger’s labels are “{row['pattern']}”.{alone}")
        shares, counts = (row["share"], row["others_share"]), (row["sentences"], row["others_sentences"])
        concordance.contrast(subject.author, shares, counts, "sentences")

        def find(others: bool, limit: int) -> pd.DataFrame:
            return index.concordance(row["column"], subject.author, others=others, limit=limit)

        concordance.messages(subject, find)
        concordance.download_messages(find, "tag-pattern")
