"""What `deep` and `style` are for, what they cost, and what `deep` needs before it can start."""

from typing import Any

import streamlit as st

from authorship.errors import SettingError
from authorship.progress import duration
from authorship.workspace.store import Saved
from pages.shared import current, notices
from pages.shared.caching import cached

_STYLE = (
    "Choose this when the suspects and the questioned text share a subject, which could otherwise name the "
    "wrong person. It costs about a fifth of the right answers on single tweets, and up to a tenth on five."
)


def show(
    method: str, settings: dict[str, Any], corpus: Saved, reference: str | None
) -> dict[str, Any] | None:
    """The settings to train with, or None while something is missing."""
    if method == "style":
        notices.notice(_STYLE)
    return _deep(settings, (corpus.id, *filter(None, [reference]))) if method == "deep" else settings


def _deep(settings: dict[str, Any], corpora: tuple[str, ...]) -> dict[str, Any] | None:
    from authorship.decision.out_of_fold import repeats
    from authorship.methods.deep import Deep, estimate, source

    if not source.installed():
        notices.notice("This method needs PyTorch, a large download. In the workbench's folder, run:")
        st.code(source.INSTALL, language="bash")
        return None
    usual, characters, authors = _about(corpora)
    settings = settings | {"encoder": settings.get("encoder", "").strip() or usual}
    method = Deep(**settings)
    least, most = map(
        duration, estimate.training_seconds(method, characters, repeats(authors, method.most_folds))
    )
    notices.notice(
        f"Training will take {f'about {most}' if least == most else f'between {least} and {most}'} on this "
        "computer, and can add a few points of accuracy. A GPU is used if there is one, which is untested."
    )
    try:
        if source.on_this_computer(method.encoder):
            return settings
    except SettingError as error:
        notices.notice(str(error), "error")
        return None
    notices.notice(f"{source.download_terms(method.encoder)} Or name its folder in the settings above.")
    agreed = st.checkbox("Download the encoder", key=f"download-{method.encoder}")
    return settings | {"download": True} if agreed else None


@cached("Measuring the corpus", keep=8)
def _about(corpora: tuple[str, ...]) -> tuple[str, int, int]:
    """The encoder that suits them, and how many characters and authors they have."""
    from authorship.methods.deep.source import encoder_for

    texts = [text for id in corpora for text in current.cleaned(id).messages["text"].tolist()]
    return encoder_for(texts), sum(map(len, texts)), sum(len(current.authors(id)) for id in corpora)
