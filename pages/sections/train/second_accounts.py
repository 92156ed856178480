"""The offer to merge accounts that training took for one person's."""

import streamlit as st

from authorship.attribution.card import Card
from authorship.corpus.edits import Rename
from authorship.workspace.store import Saved
from pages.sections.corpus import edits
from pages.shared import current
from pages.shared.text import literal


def offer(model: Saved, card: Card) -> None:
    """Only for accounts that are all in the corpus on screen, if the model was trained on that."""
    corpus = current.chosen("corpus")
    if corpus is None or model.details.get("corpus") != corpus.id:
        return
    for number, accounts in enumerate(card.second_accounts):
        if set(accounts) <= set(current.authors(corpus.id)):
            _merging(corpus, list(accounts), f"merge-{model.id}-{number}")


def _merging(corpus: Saved, accounts: list[str], key: str) -> None:
    names, name = edits.listed(accounts), accounts[0]
    label = f"Merge {literal(names)} as {literal(name)}"
    if st.button(label, key=key, help="Saves a new version of the corpus. Train on it afterwards."):
        edits.save(corpus, f"Merged {names} as {name}", Rename(dict.fromkeys(accounts, name)))
