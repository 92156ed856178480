import hashlib
import shutil

import pytest

from authorship.errors import InputError
from authorship.workspace.dumps import Snapshot


def test_a_files_digest_is_its_sha256(tmp_path):
    (path := tmp_path / "dump.csv").write_bytes(b"author,text")
    assert Snapshot.of(path).digest() == hashlib.sha256(b"author,text").hexdigest()
    with pytest.raises(InputError, match="There is no file at"):
        Snapshot.of(tmp_path / "absent.csv")


def test_a_folders_digest_follows_names_and_contents_and_nothing_else(tmp_path):
    (folder := tmp_path / "dump").joinpath("ada").mkdir(parents=True)
    (file := folder / "ada" / "1.txt").write_text("one")
    first = Snapshot.of(folder).digest()
    (folder / ".DS_Store").write_text("a file manager's")
    assert Snapshot.of(shutil.copytree(folder, tmp_path / "copy")).digest() == first
    file.write_text("two")
    second = Snapshot.of(folder).digest()
    (folder / "ada").rename(folder / "bo")
    assert len({first, second, Snapshot.of(folder).digest()}) == 3
