"""When to say "don't know". One rule for each model, which Attribute and Threshold both show and change."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import streamlit as st

from authorship.attribution.wording import STRANGERS
from authorship.decision.threshold import Rule
from pages.shared import current
from pages.shared.binding import bind

_TARGETS = (0.7, 0.8, 0.85, 0.9, 0.95, 0.98, 0.99)
_BY_HAND = 0.0


def recall(id: str) -> Rule:
    chosen = current.workspace().recall(f"rule-{id}")
    return Rule(**chosen) if chosen else current.model(id).rule


def controls(id: str) -> Rule:
    model, rule = current.model(id), recall(id)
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
        **_bound(id, "threshold", 100 * model.operating_point(rule).threshold, lambda value: value / 100),
    )
    middle.selectbox(
        "Target precision",
        sorted({*_TARGETS, target}),
        format_func=lambda share: f"{100 * share:g}% of names right" if share else "None: set by hand",
        help="Choose how many of the names given must be right, and the threshold is set to match.",
        **_bound(id, "precision", target, float),
    )
    right.slider(
        "Share of strangers",
        0,
        99,
        format="%d%%",
        disabled=not model.calibration.knows_strangers,
        help=f"{STRANGERS} How many of the messages that you ask about do you expect to be theirs?",
        **_bound(id, "strangers", min(round(100 * rule.strangers), 99), lambda value: value / 100),
    )
    return rule


def saving(id: str) -> None:
    """Offer to write the rule into the model's file, where the command line and other computers find it."""
    unsaved = recall(id) != current.model(id).rule
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Save with the model", disabled=not unsaved):
            with st.spinner("Saving…"):
                path = current.workspace().model_path(id)
                current.model(id).with_rule(recall(id)).save(path, overwrite=True)
            current.model.clear(id)
            st.rerun()
        st.button("Back to the saved settings", disabled=not unsaved, on_click=_remember, args=(id, None))
        st.caption(
            "These settings already apply in the app. Saving puts them in the model's file too."
            if unsaved
            else "The model's file holds these settings."
        )


def _bound(id: str, field: str, shown: float, to_share: Callable[[Any], float]) -> dict[str, Any]:
    return bind(
        f"rule-{field}", shown, lambda value: _remember(id, recall(id).changed(**{field: to_share(value)}))
    )


def _remember(id: str, rule: Rule | None) -> None:
    current.workspace().remember(f"rule-{id}", rule and asdict(rule))
