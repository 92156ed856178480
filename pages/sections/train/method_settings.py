"""Choosing a method, and its settings."""

from typing import Any

import streamlit as st

from authorship.methods.registry import DEFAULT_METHOD, METHODS, method_class
from pages.shared.binding import in_settings
from pages.shared.text import verbatim

_Choices = dict[str, str]
_AUTOMATIC = "Left empty, it follows the paper for a corpus of this size."
_FAMILIES = {"characters": "Runs of characters", "words": "Runs of words", "patterns": "Flexible patterns"}

# For each field: its label, its help, and its choices or its least value.
_SETTINGS: dict[str, dict[str, tuple[str, str, _Choices | float | None]]] = {
    "deep": {
        "encoder": (
            "Encoder",
            "A folder, or a name on the Hugging Face hub. Left empty, one that suits the corpus's language.",
            None,
        ),
        "layers": ("Layers", "How many of the encoder's layers to use. The time grows with them.", 1),
        "epochs": ("Epochs", "How often it reads the corpus. The time grows with them.", 1),
    },
    "svm": {
        "families": ("Features", "A flexible pattern has slots, as in “the … of the”.", _FAMILIES),
        "solver": (
            "Solver",
            "The paper used libsvm, which is far slower.",
            {"one-vs-rest": "Fast (one against the rest)", "libsvm": "libsvm (each pair)"},
        ),
        "cost": ("C", "How closely to fit the known messages. Left empty, it is found by testing.", 0.0),
        "min_character_count": ("Fewest uses of a run of characters", _AUTOMATIC, 1),
        "min_word_count": ("Fewest uses of a run of words", _AUTOMATIC, 1),
        "min_pattern_count": ("Fewest uses of a pattern", _AUTOMATIC, 1),
        "partial_matches": ("Count partly matched patterns", "They weigh less than whole ones.", None),
    },
    "pos": {
        "tagger": ("Tagger", "The name of an installed spaCy pipeline, or a folder that holds one.", None),
        "top": ("Patterns from each text (k)", "The most frequent ones are taken.", 1),
        "shortest": ("Fewest tags in a pattern (n)", "A tag is a kind of word, such as a noun.", 1),
        "longest": ("Most tags in a pattern (x)", "", 1),
        "gap": ("Words that may be skipped (maxgap)", "Between two tags of a pattern.", 0),
        "quorum": ("Quorum", "The share of an author's texts that must have a pattern, up to 1.", 0.0),
        "reading": (
            "Compare over",
            "Which patterns a text and an author are compared on.",
            {
                "standardised": "All signatures, standardised",
                "paper": "The author's signature",
                "literal": "The paper's literal formula",
            },
        ),
    },
    "scap": {
        "length": ("Characters in a run", "", 1),
        "profile_size": ("Runs in an author's profile", "The most frequent ones are taken.", 1),
    },
    "naive-bayes": {
        "shortest": ("Shortest run of characters", "", 1),
        "longest": ("Longest run of characters", "", 1),
        "smoothing": ("Smoothing", "Added to every count, so that nothing is impossible.", 0.0),
    },
    "delta": {
        "distance": ("Distance", "", {"cosine": "Cosine", "burrows": "Burrows's original"}),
        "word_count": ("Most frequent words used", "", 1),
    },
}


def method() -> str:
    name: str = st.selectbox(
        "Method",
        list(METHODS),
        format_func=lambda name: f"{name} – {METHODS[name]}",
        **in_settings("method", list(METHODS), DEFAULT_METHOD),
    )
    return name


def settings(name: str) -> dict[str, Any]:
    """Those that differ from the method's defaults."""
    if name not in _SETTINGS:
        return {}
    defaults, changed = method_class(name)(), {}
    with st.expander("Features and settings"):
        for number, (field, (label, help, domain)) in enumerate(_SETTINGS[name].items()):
            if number % 3 == 0:
                row = st.columns(3, vertical_alignment="bottom")
            default = getattr(defaults, field)
            with row[number % 3]:
                if (value := _control(label, help, default, domain, f"setting-{name}-{field}")) != default:
                    changed[field] = value
    if changed:  # They are kept, and the expander hides them.
        verbatim(f"Not as usual. {in_words(name, changed)}", "opacity:.75;font-size:.875rem")
    return changed


def in_words(name: str, changed: dict[str, Any]) -> str:
    """What `settings` gave, under the controls' own labels, so that models can be told apart side by side."""

    def words(value: Any, domain: _Choices | float | None) -> str:
        if isinstance(domain, dict):
            return " + ".join(domain[one] for one in (value if isinstance(value, tuple) else [value])).lower()
        return ("yes" if value else "no") if isinstance(value, bool) else str(value)

    known = _SETTINGS.get(name, {})
    return ", ".join(
        f"{known[field][0]}: {words(value, known[field][2])}" for field, value in changed.items()
    )


def _control(label: str, help: str, default: Any, domain: _Choices | float | None, key: str) -> Any:
    def kept(usual: Any, options: list[str] | None = None) -> dict[str, Any]:
        return {"help": help or None, **in_settings(key, options, usual)}

    if isinstance(domain, dict):
        options, named = list(domain), domain.__getitem__
        if isinstance(default, tuple):
            return tuple(st.multiselect(label, options, format_func=named, **kept(list(default), options)))
        return st.selectbox(label, options, format_func=named, **kept(default, options))
    if domain is not None:
        style = "%g" if isinstance(domain, float) else None
        empty: Any = None if default is None else "min"
        return st.number_input(
            label, domain, value=empty, format=style, placeholder="Automatic", **kept(default)
        )
    return (st.checkbox if isinstance(default, bool) else st.text_input)(label, **kept(default))
