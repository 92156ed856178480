"""The demo corpus: model-written fiction, on which no accuracy claim rests."""

import csv

from authorship.corpus.corpus import Corpus
from authorship.corpus.reading import read
from authorship.places import APP_FOLDER
from authorship.workspace.store import CHANGING, Saved
from authorship.workspace.workspace import Workspace

SAMPLE_NAME = "Sample (model-written fiction)"
SEQUEL_ACCOUNTS = frozenset({"totally_new_here", "pier_end_cafe"})
SAMPLE_FOLDER = APP_FOLDER / "sample_data"


def add_sample(workspace: Workspace) -> str:
    """The id of the unedited sample, which is saved if it is not there."""
    with CHANGING:
        for saved in workspace.corpora.all():
            if saved.details.get("sample") and saved.root == saved.id:
                return saved.id
        return workspace.add_corpus(read(SAMPLE_FOLDER / "tweets.csv"), SAMPLE_NAME, sample=True)


def sequel() -> Corpus:
    """Two more accounts for the sample: someone's second one, and one that changes hands."""
    return read(SAMPLE_FOLDER / "second_account.csv", SAMPLE_FOLDER / "handover.csv")


def knows_sample_authors(model: Saved) -> bool:
    """Whether a model was trained on the sample before any edit, which may have changed the names."""
    return bool(model.details.get("sample")) and model.details.get("corpus_version") == 1


def sample_questions() -> list[dict[str, str]]:
    """`author` and `text` of messages that are not in the sample's corpus."""
    with (SAMPLE_FOLDER / "questioned.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))
