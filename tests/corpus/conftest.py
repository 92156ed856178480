import json
from pathlib import Path

import pandas as pd
import pytest

from authorship.corpus.corpus import Corpus
from authorship.corpus.reading import ReadOptions, read


@pytest.fixture(scope="session")
def samples():
    """Model-written exports of each format, with the rows to keep in expected.json."""
    return Path(__file__).parent / "samples"


@pytest.fixture
def write(tmp_path):
    """Save text, bytes or a JSON value under a name, and give its path."""

    def save(name, content):
        if not isinstance(content, str | bytes):
            content = json.dumps(content, indent=1)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture
def kept():
    """The (author, text) pairs that reading keeps."""

    def pairs(*paths, **options):
        messages = read(*paths, options=ReadOptions(**options)).messages
        return list(zip(messages["author"], messages["text"], strict=True))

    return pairs


@pytest.fixture
def corpus_of():
    """A corpus from (author, text) or (author, text, time) rows."""
    return lambda rows: Corpus.from_frame(
        pd.DataFrame(rows, columns=["author", "text", "time"][: len(rows[0])])
    )
