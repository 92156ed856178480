"""A corpus at a glance: its size, what in it would mislead, and its templated accounts."""

from typing import TYPE_CHECKING

import streamlit as st

from authorship.corpus import reasons
from authorship.corpus.edits import Exclude
from authorship.plural import counted
from authorship.workspace import computations
from authorship.workspace.store import Saved
from pages.sections.corpus import edits
from pages.shared import caching, current, results
from pages.shared.fragments import fragment
from pages.shared.mistakes import handled
from pages.shared.navigation import go_to
from pages.shared.notices import notice
from pages.shared.picking import opened, pick_row
from pages.shared.text import verbatim, without_flags

if TYPE_CHECKING:
    from authorship.corpus.audit import AuditFinding

_MOST_NOTES = 3


def headline(saved: Saved) -> None:
    overview = current.overview(saved.id)
    author_count = len(overview.by_author)
    authors, kept, gone, onward = st.columns([1, 1, 1, 2], vertical_alignment="center")
    authors.metric("Authors", f"{author_count:,}")
    kept.metric("Usable messages", f"{overview.usable:,}")
    gone.metric(
        "Rows left out", f"{overview.left_out:,}", help="The tab “Left out” lists each with its reason."
    )
    with onward.container(horizontal=True, horizontal_alignment="right"):
        if st.button("See how they write", disabled=author_count < 2):
            go_to("authors")
        if st.button("Train a model", type="primary", disabled=author_count < 2):
            go_to("train")
    if author_count < 2:
        notice(
            "Telling authors apart takes usable messages by at least two. Add more under “Load files”, "
            "or check the author and text columns under “Messages”.",
            "warning",
        )
    for note in overview.notes[:_MOST_NOTES]:
        notice(note)
    if more := overview.notes[_MOST_NOTES:]:
        with st.expander(f"{counted(len(more), 'more note')} on the files"):
            verbatim(without_flags("\n\n".join(more)))


def show(saved: Saved) -> None:
    from authorship.charts import corpus_size

    overview = current.overview(saved.id)
    by_author, by_time = overview.by_author, overview.by_time
    if by_author.empty:
        return
    _mended(saved)
    checks = st.container()  # Filled last: on a large corpus the charts come much sooner.
    left, right = st.columns(2, gap="large")
    with left:
        st.subheader("Messages by author")
        st.caption(f"A typical author has {by_author['texts'].median():,.0f}. More make attribution surer.")
        results.chart(corpus_size.texts_per_author(by_author), "messages-by-author")
        results.download(by_author, "messages-by-author")
    with right:
        st.subheader("Messages over time")
        if by_time.empty:
            st.caption(
                "These messages have no times. If the file has them, choose the column under “Messages”."
            )
        else:
            st.caption(f"{by_time['texts'].sum():,} of the messages have a time.")
            results.chart(corpus_size.texts_over_time(by_time), "messages-over-time")
            results.download(by_time, "messages-over-time")
    with checks:
        _checks(saved)


def _mended(saved: Saved) -> None:
    table = current.overview(saved.id).mended
    if table.empty:
        return
    totals = table.groupby("artefact", sort=False)["texts"].sum()
    marks = "; ".join(f"{mark} in {counted(count, 'text')}" for mark, count in totals.items())
    notice(
        f"Mended or cut, so that only each author’s own words count as style: {marks}. "
        "The tab “Mended or cut” shows each text before and after."
    )
    if table["file"].nunique() > 1:
        with st.expander("What was mended in each file"):
            results.table(
                table, "mended", column_config={"file": "File", "artefact": "Mark", "texts": "Messages"}
            )


@fragment
def templates(saved: Saved) -> None:
    from authorship.corpus.audit.template_score import TEMPLATED

    table = caching.cached_on_disk(computations.TEMPLATES, saved.id)
    if table.empty:
        return
    flagged = table.loc[table["templated"], "author"].tolist()
    words, button = st.columns([3, 1], vertical_alignment="center")
    if flagged:
        with button:
            _exclusion("Exclude all flagged", saved, flagged)
    words.markdown(
        f"The template score, from 0 to 1, says how much an account repeats its own wording and layout. "
        f"From {TEMPLATED:g} it is probably a bot or a feed. **Accounts flagged: {len(flagged):,}.**"
    )
    left, right = st.columns(2, gap="medium")
    with left:
        score = st.column_config.ProgressColumn(
            "Template score", format="%.2f", step=0.01, min_value=0, max_value=1
        )
        columns = {"author": "Account (click one)", "template_score": score, "templated": "Flagged"}
        row = pick_row(
            table,
            "accounts",
            columns,
            version=saved.id,
            more={"texts": "Messages", "language": "Language", "template": "Main template"},
        )
    with right, opened():
        _account(saved, row["author"])


def _account(saved: Saved, author: str) -> None:
    from authorship.corpus.audit.template_score import account_templates

    with st.container(horizontal=True, vertical_alignment="center"):
        verbatim(author, "font-weight:600;font-size:1.15rem")
        _exclusion("Exclude this account", saved, [author])
    every = account_templates(current.corpus(saved.id).messages, author)
    found = [one for one in every if one.pattern.strip("….!? ")]  # Ending in a full stop is no template.
    st.caption("In its templates, “…” is what changes; NUM, URL and REF are any number, link and mention.")
    for template in found:
        with st.container(border=True, gap="xsmall"):
            verbatim(template.pattern, "font-weight:600")
            verbatim(
                f"{template.share:.0%} of its messages, such as: {template.example[:300]}", "opacity:.75"
            )
    if not found:
        st.markdown("No wording recurs in this account’s messages.")


def _exclusion(label: str, saved: Saved, authors: list[str]) -> None:
    if st.button(label, key=f"{label}-{saved.id}-{hash(tuple(authors))}"):
        change = f"Excluded as templated: {edits.listed(authors)}"
        edits.save(saved, change, Exclude(tuple(authors), reasons.TEMPLATED))


def _checks(saved: Saved) -> None:
    from authorship.verification.audit import handover_findings

    _offer(saved, findings := caching.cached_on_disk(computations.CAUTIONS, saved.id))
    # The slowest check comes last, since the page ends at it until it is done.
    slow = handover_findings(
        caching.cached_on_disk(computations.HANDOVERS, saved.id), len(current.authors(saved.id))
    )
    _offer(saved, slow)
    if not findings and not slow:
        notice("The checks found nothing that would spoil training.")


def _offer(saved: Saved, findings: "list[AuditFinding]") -> None:
    for finding in findings:
        words, button = st.columns([3, 1], vertical_alignment="center")
        with words:
            notice(finding.message, "warning")
        # The label is the program's own words and numbers.
        if (
            finding.remedy
            and finding.action
            and button.button(finding.action, key=f"remedy-{saved.id}-{finding.kind}", width="stretch")
        ):
            with handled():
                edits.save(saved, f"{finding.action} ({finding.kind})", finding.remedy)
