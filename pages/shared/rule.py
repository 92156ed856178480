"""When to say "don't know".

A model has one rule, which every page shows. Only a call that is given the question, `asked`, sees what
belongs to that question: the rule of its case, and the statement that its writer is a suspect.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from authorship.attribution.wording import STRANGERS
from authorship.decision.threshold import Rule
from authorship.storage.codecs import Fields, from_fields
from authorship.workspace import models
from authorship.workspace.questions import Question
from pages.shared import asking, browser_tab, case_bar, current
from pages.shared.binding import bind

_TARGETS = (0.7, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99)
_BY_HAND = 0.0


def recall(id: str, asked: Question | None = None) -> Rule:
    return with_statement(id, asked, _as_set(id, asked))


def with_statement(id: str, asked: Question | None, rule: Rule) -> Rule:
    return rule.changed(strangers=0.0) if asked and _is_stated(id, asked) else rule


def pinned(id: str, asked: Question) -> Question:
    """The question as a case keeps it, with a rule that no later change to the model's can move."""
    return asked if asked.rule and _in_case(asked) else replace(asked, rule=_as_stored(_as_set(id, asked)))


def set_threshold(id: str, share: float) -> None:
    _keep(id, None, recall(id).changed(threshold=share))


def controls(
    id: str,
    size: int | None = None,
    *,
    asked: Question | None = None,
    threshold_of: Callable[[Rule], float] | None = None,
    suited: Callable[[Rule], Rule] | None = None,
) -> Rule:
    """Gives the rule in use: the one that is set, or what `suited` makes of it for a file.

    The threshold shown is that of `threshold_of`, or else the one for cases of `size`.
    """
    model, rule = current.model(id), _as_set(id, asked)
    in_use = with_statement(id, asked, suited(rule) if suited else rule)
    threshold = threshold_of(in_use) if threshold_of else model.operating_point(in_use, size).threshold
    if not _in_case(asked):
        seen = browser_tab.this().seen
        if seen.get(f"rule-{id}", rule) != rule:
            st.toast("This model’s threshold settings were changed in another tab.", duration="long")
        seen[f"rule-{id}"] = rule
    target = rule.precision if rule.threshold is None else _BY_HAND
    left, middle, right = st.columns([5, 3, 4], gap="large")
    left.slider(
        "Threshold",
        0.0,
        100.0,
        step=0.5,
        format="%.1f%%",
        help="The best candidate is named only if their chance reaches this. Higher means fewer mistakes, "
        "and “don't know” more often.",
        **_bound(id, asked, "threshold", 100 * threshold, lambda value: value / 100),
    )
    middle.selectbox(
        "Target precision",
        sorted({*_TARGETS, target}),
        format_func=lambda share: f"{100 * share:g}% of names right" if share else "None: set by hand",
        help="Choose how many of the names given must be right, and the threshold is set to match.",
        **_bound(id, asked, "precision", target, _target),
    )
    right.slider(
        "Share of strangers",
        0,
        99,
        format="%d%%",
        help=f"{STRANGERS} How many of the messages that you ask about do you expect to be theirs? "
        "0% states that every writer is in the list.",
        disabled=in_use != rule,
        **_bound(id, asked, "strangers", min(round(100 * in_use.strangers), 99), lambda value: value / 100),
    )
    return in_use


def stating(id: str, asked: Question, *, offered: bool) -> None:
    """Offer to state that the writer of this text is a suspect, or to take that back."""
    statement = asked.statement_for(id)
    if _is_stated(id, asked):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.caption("You stated that the writer of this text is one of them.", width="content")
            st.button("Take that back", on_click=lambda: asking.change(Question, statement=""))
    elif offered:
        st.button(
            "I know that the writer is one of them",
            key=f"state-{statement}",
            on_click=lambda: asking.change(Question, statement=statement),
            help="Sets the share of strangers to 0%, for this text only. Do so only on other evidence: if "
            "someone else wrote it, an innocent person is likely to be named.",
        )


def resetting(id: str) -> None:
    """Say whose settings these are, and offer those that the model came with."""
    first = current.model(id).rule
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            "Back to the first settings",
            key=f"reset-{id}",
            disabled=recall(id) == first,
            on_click=_keep,
            args=(id, None, first),
        )
        st.caption(
            "These settings stay with the model. They apply on Attribute, and a download holds them. "
            "A saved case keeps its own."
        )


def _as_set(id: str, asked: Question | None) -> Rule:
    if asked and asked.rule and _in_case(asked):
        return from_fields(Rule, asked.rule)
    return models.tuned_rule(current.workspace(), id) or current.model(id).rule


def _as_stored(rule: Rule) -> dict[str, Any]:
    """As it will be read back, so that a case's rule equals the saved one."""
    fields: dict[str, Any] = Fields(Rule).dump(rule, {})
    return fields


def _is_stated(id: str, asked: Question) -> bool:
    return asked.statement == asked.statement_for(id)


def _in_case(asked: Question | None) -> bool:
    return asked is not None and case_bar.about(asked) is not None


def _target(chosen: object) -> float | None:
    """A browser may still send "set by hand" when that has left the list. It is no choice of a target."""
    return chosen if isinstance(chosen, float) and chosen != _BY_HAND else None


def _bound(
    id: str, asked: Question | None, field: str, shown: float, to_share: Callable[[Any], float | None]
) -> dict[str, Any]:
    def keep(value: Any) -> None:
        now = replace(asked, rule=asking.recall(Question).rule) if asked else None
        _keep(id, asked, _as_set(id, now).changed(**{field: to_share(value)}))

    return bind(f"rule-{id}-{field}", shown, keep)


def _keep(id: str, asked: Question | None, rule: Rule) -> None:
    if _in_case(asked):
        asking.change(Question, rule=_as_stored(rule))
    else:
        models.tune(current.workspace(), id, rule)
        browser_tab.this().seen[f"rule-{id}"] = rule
