"""The samples in a workspace, and the messages that a model is known not to have seen."""

import csv
from typing import TYPE_CHECKING

import pandas as pd

from authorship.corpus.cleaning import clean
from authorship.corpus.corpus import Corpus
from authorship.corpus.keeping_out import kept_out
from authorship.corpus.reading import read
from authorship.corpus.samples import CHAT, TOWN, sample
from authorship.corpus.samples import SAMPLE_FOLDER as SAMPLE_FOLDER
from authorship.workspace.store import CHANGING, Saved
from authorship.workspace.workspace import Workspace

if TYPE_CHECKING:
    from authorship.attribution.model import Model

SAMPLE_NAME = "Sample (model-written fiction)"
OPENING = "Ever so windy at the bus stop dear... my hat has gone on ahead"
"""The first question on the town: no name, and three habits to delete."""
SEQUEL_ACCOUNTS = frozenset({"totally_new_here", "pier_end_cafe"})

_TITLES = {TOWN: SAMPLE_NAME, CHAT: "Chit-Chat (real messages)"}
_MARKS = {TOWN: "sample", CHAT: "chat_sample"}
"""The detail that marks each sample's corpus, its later versions and their models."""


def add_sample(workspace: Workspace, name: str = TOWN) -> str:
    """The id of the unedited sample, which is saved if it is not there."""
    with CHANGING:
        for saved in workspace.corpora.all():
            if saved.details.get(_MARKS[name]) and saved.root == saved.id:
                return saved.id
        return workspace.add_corpus(sample(name), _TITLES[name], **{_MARKS[name]: True})


def sequel() -> Corpus:
    """Two more accounts for the sample: someone's second one, and one that changes hands."""
    return read(SAMPLE_FOLDER / "second_account.csv", SAMPLE_FOLDER / "handover.csv")


def knows_sample_authors(model: Saved, name: str = TOWN) -> bool:
    """Whether a model was trained on the sample before any edit, which may have changed the names."""
    return bool(model.details.get(_MARKS[name])) and model.details.get("corpus_version") == 1


def unseen_messages(workspace: Workspace, saved: Saved, model: "Model") -> pd.DataFrame:
    """`author` and `text` of what was kept out of the model's training, or else of its sample. Often none."""
    if saved.details.get("keep_out") and workspace.corpora.get(saved.details["corpus"]):
        messages = clean(workspace.corpus(saved.details["corpus"])).messages
        messages = messages[kept_out(messages, saved.details.get("suspects"))]
    elif name := next((name for name in _MARKS if knows_sample_authors(saved, name)), None):
        messages = sample(name, unseen=True).messages
    else:
        return pd.DataFrame(columns=["author", "text"])
    # Another release may have kept out other messages.
    return messages.loc[~messages["text"].isin(model.texts), ["author", "text"]]


def sample_questions() -> list[dict[str, str]]:
    """`author` and `text` of messages that are not in the town's corpus."""
    with (SAMPLE_FOLDER / "questioned.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
