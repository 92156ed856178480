"""When to say "don't know". A model has one rule, and so has a case. Attribute and Threshold both show it."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import streamlit as st

from authorship.attribution.wording import STRANGERS
from authorship.decision.threshold import Rule
from authorship.workspace import models
from authorship.workspace.questions import Question
from pages.shared import address, asking, browser_tab, case_bar, current
from pages.shared.binding import bind

_TARGETS = (0.7, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99)
_BY_HAND = 0.0


def recall(id: str) -> Rule:
    return tuned(id) or current.model(id).rule


def tuned(id: str) -> Rule | None:
    """None if it is the rule in the model's file."""
    if _in_case(id) and (own := asking.recall(Question).rule):
        return Rule(**own)
    return models.tuned_rule(current.workspace(), id)


def controls(
    id: str,
    size: int | None = None,
    *,
    threshold_of: Callable[[Rule], float] | None = None,
    suited: Callable[[Rule], Rule] | None = None,
) -> Rule:
    """Gives the rule in use: the one that is set, or what `suited` makes of it for a file.

    The threshold shown is that of `threshold_of`, or else the one for cases of `size`.
    """
    model, rule = current.model(id), recall(id)
    in_use = suited(rule) if suited else rule
    threshold = threshold_of(in_use) if threshold_of else model.operating_point(in_use, size).threshold
    if not _in_case(id):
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
        **_bound(id, "threshold", 100 * threshold, lambda value: value / 100),
    )
    middle.selectbox(
        "Target precision",
        sorted({*_TARGETS, target}),
        format_func=lambda share: f"{100 * share:g}% of names right" if share else "None: set by hand",
        help="Choose how many of the names given must be right, and the threshold is set to match.",
        **_bound(id, "precision", target, _target),
    )
    right.slider(
        "Share of strangers",
        0,
        99,
        format="%d%%",
        help=f"{STRANGERS} How many of the messages that you ask about do you expect to be theirs? "
        "0% states that the writer is in the list.",
        disabled=in_use != rule,
        **_bound(id, "strangers", min(round(100 * in_use.strangers), 99), lambda value: value / 100),
    )
    return in_use


def stating(id: str) -> None:
    """Offer to state that the writer is a suspect."""
    st.button(
        "I know that the writer is one of them",
        key=f"closed-{id}",
        on_click=_keep,
        args=(id, recall(id).changed(strangers=0.0)),
        help="Sets the share of strangers to 0%. Do so only on other evidence: if someone else wrote the "
        "text, an innocent person is likely to be named.",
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
            args=(id, first),
        )
        st.caption(
            "These are the settings of the open case. Save it on Attribute to keep them."
            if _in_case(id)
            else "These settings stay with the model. They apply on Attribute, and a download holds them."
        )


def _in_case(id: str) -> bool:
    return id == address.get("model") and case_bar.opened(Question) is not None


def _target(chosen: object) -> float | None:
    """A browser may still send "set by hand" when that has left the list. It is no choice of a target."""
    return chosen if isinstance(chosen, float) and chosen != _BY_HAND else None


def _bound(id: str, field: str, shown: float, to_share: Callable[[Any], float | None]) -> dict[str, Any]:
    return bind(
        f"rule-{id}-{field}", shown, lambda value: _keep(id, recall(id).changed(**{field: to_share(value)}))
    )


def _keep(id: str, rule: Rule) -> None:
    if _in_case(id):
        asking.change(Question, rule=asdict(rule))
    else:
        models.tune(current.workspace(), id, rule)
        browser_tab.this().seen[f"rule-{id}"] = rule
