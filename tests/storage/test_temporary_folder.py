import re
import tempfile
from pathlib import Path

import pyarrow as pa
import pytest

import authorship
from authorship.errors import StorageError

SAMPLE = Path(__file__).parents[2] / "sample_data" / "tweets.csv"
FULL = Path("/dev/full")


@pytest.mark.skipif(not FULL.exists(), reason="It needs Linux's device that is always full.")
@pytest.mark.parametrize("streamed", [False, True])
def test_a_search_names_a_full_temporary_folder(sample_corpus, streamed, tmp_path, monkeypatch):
    opened = pa.OSFile
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(pa, "OSFile", lambda path, mode="r": opened(str(FULL) if "w" in mode else path, mode))
    with pytest.raises(StorageError, match=f"{re.escape(str(tmp_path))}, is full"):
        authorship.search(SAMPLE if streamed else sample_corpus, sample_corpus.messages.head(20))
    assert not list(tmp_path.glob("authorship-*"))
