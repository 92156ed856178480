"""The settings of an experiment, as the fields of `ExperimentSettings` that a job takes."""

from typing import Any

import streamlit as st

from authorship.storage.codecs import from_fields
from pages.shared.binding import in_address, in_settings
from pages.shared.text import verbatim

_SIZES = {"quick": "Quick look", "paper": "As in the paper"}
_QUICK = {"sizes": (25, 50, 100), "author_counts": (5, 10, 25, 50), "size": 50, "groups": 1, "folds": 5}
_LISTS = {
    "sizes": (10, 25, 50, 100, 200, 500, 1000, 2000),
    "author_counts": (2, 5, 10, 25, 50, 100, 200, 500, 1000),
    "tops": (25, 50, 100, 250, 500, 1000),
    "gaps": (0, 1, 2, 3),
}


def quick() -> bool:
    choice = st.segmented_control(
        "Size of the run",
        list(_SIZES),
        format_func=_SIZES.__getitem__,
        required=True,
        help="A quick look uses up to 50 authors and 100 messages each. The paper’s grid can take hours on a "
        "large corpus. The sentence-structure experiments always use the whole corpus.",
        **in_address("size", list(_SIZES)),
    )
    return bool(choice == "quick")


def chosen(name: str, *, quick: bool) -> dict[str, Any]:
    """Each experiment keeps its own for each size of run, and the page says which differ from the usual."""
    from authorship.experiments.experiment import LABELS, ExperimentSettings
    from authorship.experiments.registry import experiment_named

    usual = from_fields(ExperimentSettings, _QUICK if quick else {})
    settings: dict[str, Any] = {}
    changed: dict[str, Any] = {}
    with st.expander("Expert settings"):
        for place, field in zip(st.columns(2) * 4, experiment_named(name).fields, strict=False):
            key = f"experiment-{name}-{field}-{'quick' if quick else 'paper'}"
            with place:
                settings[field], default = _control(field, LABELS[field], getattr(usual, field), key)
            if settings[field] != default:
                changed[field] = settings[field]
    if words := in_words(changed):
        verbatim(f"Not as usual. {words}", "opacity:.75;font-size:.875rem")
    return settings


def _control(field: str, label: str, usual: Any, key: str) -> tuple[Any, Any]:
    """The value chosen and the usual one, both as a job takes them."""
    from authorship.experiments.experiment import LEAST
    from authorship.features.families import FAMILIES
    from authorship.methods.registry import METHODS

    if field in _LISTS:
        kept = in_settings(key, _LISTS[field], list(usual))
        return sorted(st.multiselect(label, _LISTS[field], **kept)), sorted(usual)
    if field in LEAST:
        return st.number_input(label, LEAST[field], **in_settings(key, None, usual)), usual
    if field == "methods":
        quick_methods = [name for name in METHODS if name != "deep"]  # A grid has dozens of fits.
        offered = [*quick_methods, *FAMILIES, "characters + words", "characters + patterns"]
        return st.multiselect(
            label, offered, placeholder="The paper’s own", **in_settings(key, offered, [])
        ), []
    tagger = st.text_input(
        label, help="A spaCy pipeline, or its folder.", **in_settings(key, None, usual.tagger)
    )
    return {"tagger": tagger.strip()}, {"tagger": usual.tagger}


def in_words(settings: dict[str, Any]) -> str:
    """What `chosen` gave, under the controls' own labels."""
    from authorship.experiments.experiment import LABELS

    def words(value: Any) -> str:
        several = value.values() if isinstance(value, dict) else value if isinstance(value, list) else [value]
        return ", ".join(map(str, several))

    return " ".join(f"{LABELS[field]}: {words(value)}." for field, value in settings.items() if words(value))


def checked(settings: dict[str, Any]) -> dict[str, Any]:
    """Refuse at once what the job would refuse after starting."""
    from authorship.experiments.experiment import ExperimentSettings
    from authorship.text.tagging import tagger_version

    parsed = from_fields(ExperimentSettings, settings)
    if "pos" in settings:
        tagger_version(parsed.pos.tagger)
    return settings
