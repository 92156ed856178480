"""How well the current model tells its authors apart."""

from typing import Literal

import streamlit as st

from authorship.attribution import reference_wording, wording
from authorship.attribution.card import Card
from authorship.attribution.model import Model
from authorship.attribution.reference_wording import Fit
from authorship.charts.accuracy_bars import accuracy_bars, accuracy_spread
from authorship.corpus.edits import Rename
from authorship.decision import metrics
from authorship.decision.threshold import NO_STRANGERS_TRIED
from authorship.workspace.store import Saved
from pages.sections.corpus import edits
from pages.shared import current, notices, results, rule
from pages.shared.fragments import fragment, sections
from pages.shared.navigation import go_to
from pages.shared.text import literal, verbatim

_MOST_BARS = 20
_COLOURS: dict[Fit, Literal["note", "warning", "error"]] = {
    Fit.GOOD: "note",
    Fit.PARTLY: "warning",
    Fit.CONTRADICTED: "error",
}


def show(saved: Saved) -> None:
    model = current.model(saved.id)
    card, authors = model.card, len(model.authors)
    verbatim(f"Learnt from {card.messages:,} messages by {wording.population(card)}", "opacity:.8")
    for note in card.notes:
        notices.notice(note)
    _offer_merging(saved, card)
    _reference(model)
    point = model.operating_point(rule.recall(saved.id))
    if point.caveat and point.caveat != NO_STRANGERS_TRIED:
        notices.notice(point.caveat, "warning")
    with st.container(horizontal=True):
        if authors > 1:
            meaning = f"How often the true author comes first. {wording.HELD_OUT}"
            results.share("Accuracy", card.accuracy, meaning)
        if authors > 3:
            results.share(
                "Among the first three", card.top_3, "How often the true author is in the best three."
            )
        if card.reference_authors:
            for rate in wording.rates(point)[1:]:
                results.share(rate.name, rate.share, rate.meaning)
        else:
            st.metric("By guessing", f"{100 / authors:.2g}%")
        if st.button("Attribute a message", type="primary"):
            go_to("attribute")
    st.markdown(f"{wording.skill(card, point)} {card.testing}")
    if card.remark:
        verbatim(card.remark, "opacity:.6;font-size:.875rem")
    if authors > 1:
        _details(saved.id)


def _offer_merging(model: Saved, card: Card) -> None:
    """For accounts that training took for one person's, if its corpus is on screen and has them all."""
    corpus = current.chosen("corpus")
    if corpus is None or model.details.get("corpus") != corpus.id:
        return
    for number, accounts in enumerate(card.second_accounts):
        if set(accounts) <= set(current.authors(corpus.id)):
            names, name = edits.listed(list(accounts)), accounts[0]
            if st.button(
                f"Merge {literal(names)} as {literal(name)}",
                key=f"merge-{model.id}-{number}",
                help="Saves a new version of the corpus. Train on it afterwards.",
            ):
                edits.save(corpus, f"Merged {names} as {name}", Rename(dict.fromkeys(accounts, name)))


def _reference(model: Model) -> None:
    found = reference_wording.verdict(model)
    if model.card.reference_authors or found.fit != Fit.GOOD:
        notices.notice(found.line, _COLOURS[found.fit])
        with st.expander("Who stands for someone else"):
            verbatim(found.details)


@fragment
def _details(id: str) -> None:
    parts = {"By author": _authors, "By length": _lengths, "By rank": _ranks, "Most confused": _confused}
    sections(parts, "figures", id)


def _authors(id: str) -> None:
    model = current.model(id)
    table = metrics.by_author(model.out_of_fold, model.authors)
    if len(table) <= _MOST_BARS:
        st.caption("The hardest author first. Each line shows where the true figure probably lies.")
        results.chart(accuracy_bars(table, "author"), "accuracy-by-author")
        results.download(table, "accuracy-by-author")
        return
    st.caption("How many authors reach each accuracy. The table starts with the hardest.")
    left, right = st.columns(2, gap="large")
    with left:
        results.chart(accuracy_spread(table), "accuracy-by-author")
    with right:
        columns = {
            "author": st.column_config.TextColumn("Author", width=180),
            "tested": "Tested",
            "accuracy": results.percent("Accuracy"),
        }
        results.table(table, "accuracy-by-author", column_config=columns, column_order=list(columns))


def _lengths(id: str) -> None:
    table = metrics.by_length(current.model(id).out_of_fold)
    st.caption("Accuracy by the length of the message. Short ones usually hold fewer clues.")
    results.chart(accuracy_bars(table, "characters", "Characters"), "accuracy-by-length")
    results.download(table, "accuracy-by-length")


def _ranks(id: str) -> None:
    model = current.model(id)
    table = metrics.by_rank(model.out_of_fold, len(model.authors))
    st.caption("How often a shortlist of the best candidates holds the true author.")
    results.chart(accuracy_bars(table, "first", "Names on the shortlist"), "accuracy-by-rank")
    results.download(table.rename(columns={"first": "Names on the shortlist"}), "accuracy-by-rank")


def _confused(id: str) -> None:
    model = current.model(id)
    table = metrics.confusions(model.out_of_fold, model.authors)
    if table.empty:
        st.caption("No held-out message was taken for another author's.")
        return
    st.caption("The commonest mistakes. Take extra care when an answer is one of these authors.")
    share_of = results.percent("Share of the true author's messages")
    columns = {"author": "True author", "taken_for": "Taken for", "share": share_of}
    results.table(table, "confused-pairs", column_config=columns)
