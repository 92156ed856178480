"""The settings of an experiment, as the fields of `ExperimentSettings` that a job takes."""

from typing import Any

import streamlit as st

from authorship.storage.codecs import from_fields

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
        ["Quick look", "As in the paper"],
        default="Quick look",
        required=True,
        key="experiment-size",
        persist_state="session",
        help="A quick look uses up to 50 authors and 100 messages each. The paper’s grid can take hours on a "
        "large corpus. The sentence-structure experiments always use the whole corpus.",
    )
    return choice == "Quick look"


def chosen(name: str, *, quick: bool) -> dict[str, Any]:
    from authorship.experiments.experiment import LABELS, LEAST, ExperimentSettings
    from authorship.experiments.registry import experiment_named
    from authorship.features.families import FAMILIES
    from authorship.methods.registry import METHODS

    usual = from_fields(ExperimentSettings, _QUICK if quick else {})
    settings: dict[str, Any] = {}
    with st.expander("Expert settings"):
        for place, field in zip(st.columns(2) * 4, experiment_named(name).fields, strict=False):
            label, default = LABELS[field], getattr(usual, field)
            kept: dict[str, Any] = {"key": f"experiment-{field}-{quick}", "persist_state": "session"}
            if field in _LISTS:
                settings[field] = sorted(place.multiselect(label, _LISTS[field], default, **kept))
            elif field in LEAST:
                settings[field] = place.number_input(label, LEAST[field], value=default, **kept)
            elif field == "methods":
                quick_methods = [name for name in METHODS if name != "deep"]  # A grid has dozens of fits.
                offered = [*quick_methods, *FAMILIES, "characters + words", "characters + patterns"]
                settings[field] = place.multiselect(label, offered, placeholder="The paper’s own", **kept)
            else:
                tagger = place.text_input(
                    label, default.tagger, help="A spaCy pipeline, or its folder.", **kept
                )
                settings[field] = {"tagger": tagger.strip()}
    return settings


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
