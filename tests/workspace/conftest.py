import pytest

from authorship.workspace.workspace import Workspace


@pytest.fixture
def workspace():
    return Workspace()
