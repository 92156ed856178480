import errno
import os
from pathlib import Path

import pytest


@pytest.fixture
def full_disk(monkeypatch):
    def write(path, content):
        path.touch()
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(Path, "write_bytes", write)
