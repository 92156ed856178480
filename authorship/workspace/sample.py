"""The demo corpus: model-written fiction, on which no accuracy claim rests."""

from authorship.corpus.reading import read
from authorship.places import APP_FOLDER
from authorship.workspace.workspace import Workspace

SAMPLE_NAME = "Sample (model-written fiction)"
SAMPLE_FOLDER = APP_FOLDER / "sample_data"


def add_sample(workspace: Workspace) -> str:
    """Make the sample the current corpus, and give its id."""
    for saved in workspace.corpora.all():
        if saved.name == SAMPLE_NAME and "parent" not in saved.details:
            workspace.remember("corpus", saved.id)
            return saved.id
    return workspace.add_corpus(read(SAMPLE_FOLDER / "tweets.csv"), SAMPLE_NAME, sample=True)
