"""When to say "don't know".

A model has one rule, which every page shows. Only a call that is given the question, `asked`, sees what
belongs to that question: the rule of its case, and the statement that its writer is a suspect.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from authorship.attribution.wording import STRANGERS
from authorship.decision.threshold import Rule
from authorship.storage.codecs import Fields, from_fields
from authorship.workspace import models
from authorship.workspace.questions import Question
from pages.shared import asking, browser_tab, case_bar, current
from pages.shared.binding import bind
from pages.shared.fragments import disclosure

_TARGETS = (0.7, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99)
_BY_HAND = 0.0


def recall(id: str, asked: Question | None = None) -> Rule:
    return with_statement(id, asked, _as_set(id, asked))


def with_statement(id: str, asked: Question | None, rule: Rule) -> Rule:
    return rule.changed(strangers=0.0) if asked and _is_stated(id, asked) else rule


def pinned(id: str, asked: Question) -> Question:
    """The question as a case keeps it, with a rule that no later change to the model's can move."""
    return asked if asked.rule and _in_case(asked) else replace(asked, rule=_as_stored(_as_set(id, asked)))


def set_threshold(id: str, size: int, share: float) -> None:
    _keep(id, None, recall(id).with_threshold_for(size, share))


def controls(
    id: str,
    sizes: Sequence[int] = (),
    *,
    asked: Question | None = None,
    threshold_of: Callable[[Rule], float] | None = None,
    suited: Callable[[Rule], Rule] | None = None,
    places: Sequence[DeltaGenerator] = (),
) -> Rule:
    """Gives the rule in use: the one that is set, or what `suited` makes of it for a file.

    The slider sets the threshold for the `sizes` of case that are on screen, by default the usual one. It
    shows that of `threshold_of`, or else of the first size. `places` are for it and the other two controls,
    which are otherwise shown on request.
    """
    model, rule = current.model(id), _as_set(id, asked)
    sizes = sizes or [model.tested_size()]
    in_use = with_statement(id, asked, suited(rule) if suited else rule)
    threshold = threshold_of(in_use) if threshold_of else model.operating_point(in_use, sizes[0]).threshold
    if not _in_case(asked):
        seen = browser_tab.this().seen
        if seen.get(f"rule-{id}", rule) != rule:
            st.toast("This model’s threshold settings were changed in another tab.", duration="long")
        seen[f"rule-{id}"] = rule
    target = rule.precision if all(rule.for_size(size).threshold is None for size in sizes) else _BY_HAND

    def by_hand(rule: Rule, percent: float) -> Rule:
        for size in sizes:
            rule = rule.with_threshold_for(size, percent / 100)
        return rule

    first, second, third = places or (st.container(), *disclosure("More settings", "settings").columns(2))
    first.slider(
        f"Threshold for {model.size_in_words(sizes[0]) if len(sizes) == 1 else 'cases of these sizes'}",
        0.0,
        100.0,
        step=0.5,
        format="%.1f%%",
        help="The best candidate is named only if their chance reaches this. Higher means fewer mistakes, "
        "and “don't know” more often.",
        **_bound(id, asked, "threshold", 100 * threshold, by_hand),
    )
    second.selectbox(
        "Target precision",
        sorted({*_TARGETS, target}),
        format_func=lambda share: f"{100 * share:g}% of names right" if share else "None: set by hand",
        help="Choose how many of the names given must be right, and the threshold for every size of case is "
        "set to match.",
        **_bound(id, asked, "precision", target, lambda rule, share: rule.changed(precision=_target(share))),
    )
    percent = min(round(100 * in_use.strangers), 99)
    third.slider(
        "Share of strangers",
        0,
        99,
        format="%d%%",
        help=f"{STRANGERS} How many of the messages that you ask about do you expect to be theirs? "
        "0% states that every writer is in the list.",
        disabled=in_use != rule,
        **_bound(id, asked, "strangers", percent, lambda rule, value: rule.changed(strangers=value / 100)),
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
    """Offer the settings that the model came with, if these are others."""
    if recall(id) != (first := current.model(id).rule):
        st.button(
            "Back to the first settings",
            key=f"reset-{id}",
            on_click=_keep,
            args=(id, None, first),
            help="Your settings stay with the model. They apply on Attribute, and a download of the model "
            "holds them. A saved case keeps its own.",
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
    id: str, asked: Question | None, field: str, shown: float, changed: Callable[[Rule, Any], Rule]
) -> dict[str, Any]:
    def keep(value: Any) -> None:
        now = replace(asked, rule=asking.recall(Question).rule) if asked else None
        _keep(id, asked, changed(_as_set(id, now), value))

    return bind(f"rule-{id}-{field}", shown, keep)


def _keep(id: str, asked: Question | None, rule: Rule) -> None:
    if _in_case(asked):
        asking.change(Question, rule=_as_stored(rule))
    else:
        models.tune(current.workspace(), id, rule)
        browser_tab.this().seen[f"rule-{id}"] = rule
