from dataclasses import replace

import pytest

from authorship.corpus.editing import exclude_authors
from authorship.corpus.options import ReadOptions
from authorship.errors import CorpusError
from authorship.workspace import intake, versions
from authorship.workspace.sample import add_sample
from authorship.workspace.workspace import Workspace

TWO = b"author,text\nada,one two three\nbo,four five six\n"
THIRD = b"author,text\ncy,seven eight nine\n"


@pytest.fixture
def workspace():
    return Workspace()


def load(workspace, *files, add_to=None):
    return workspace.corpora.get(intake.take_in(workspace, intake.upload(workspace, files, add_to)))


def test_two_uploads_of_one_name_are_both_read(workspace):
    saved = load(workspace, ("a.csv", TWO), ("a.csv", THIRD))
    assert workspace.corpus(saved.id).authors == ["ada", "bo", "cy"]


def test_correcting_added_files_does_not_add_them_twice(workspace):
    first = load(workspace, ("a.csv", TWO))
    added = load(workspace, ("b.csv", b"author,who,text\ncy,di,seven eight nine\n"), add_to=first.id)
    corrected = replace(intake.latest(added), options=ReadOptions(author_column="who"))
    id = intake.take_in(workspace, corrected)
    assert workspace.corpus(id).authors == ["ada", "bo", "di"]
    assert versions.parent_of(workspace, workspace.corpora.get(id)) == added


def test_an_upload_can_be_corrected_after_the_workspace_has_moved(workspace, tmp_path):
    load(workspace, ("a.csv", b"author,who,text\ncy,di,seven eight nine\n"))
    moved = Workspace(workspace.folder.rename(tmp_path / "elsewhere"))
    corrected = replace(intake.latest(moved.current_corpus), options=ReadOptions(author_column="who"))
    assert moved.corpus(intake.take_in(moved, corrected)).authors == ["di"]


def test_a_failed_upload_stays_until_it_is_given_up(workspace):
    kept = load(workspace, ("a.csv", TWO))
    assert load(workspace, ("b.csv", b"author,likes\nada,1\nbo,2\n")) is None
    assert intake.unfinished(Workspace()).wanted == "text_column"
    assert len(workspace.uploads.all()) == 2
    intake.give_up(workspace)
    assert [upload.id for upload in workspace.uploads.all()] == kept.details["uploads"]
    assert workspace.current_corpus == kept


def test_an_upload_goes_with_the_last_version_that_uses_it(workspace):
    unrelated = workspace.file(workspace.add_file("questioned.csv", TWO))
    first = load(workspace, ("a.csv", TWO))
    versions.edit(workspace, first, "Excluded", lambda corpus: exclude_authors(corpus, ["bo"]))
    versions.delete(workspace, [first])
    assert len(workspace.uploads.all()) == 2
    versions.delete(workspace, [workspace.current_corpus])
    assert len(workspace.uploads.all()) == 1
    assert unrelated.exists()


def test_deleting_leaves_the_users_own_file(workspace, tmp_path):
    path = tmp_path / "own.csv"
    path.write_bytes(TWO)
    assert intake.take_in(workspace, intake.local(f' "{path}" '))
    versions.delete(workspace, workspace.corpora.all())
    assert path.read_bytes() == TWO


def test_an_edited_sample_is_still_marked_and_is_not_taken_for_the_sample(workspace):
    sample = workspace.corpora.get(add_sample(workspace))
    versions.edit(workspace, sample, "Excluded", lambda corpus: exclude_authors(corpus, corpus.authors[:1]))
    assert workspace.current_corpus.details["sample"]
    assert add_sample(workspace) == sample.id


@pytest.mark.parametrize("authors", [[], ["ada", "bo"]])
def test_an_edit_that_takes_nothing_or_everything_is_refused(workspace, authors):
    saved = load(workspace, ("a.csv", TWO))
    with pytest.raises(CorpusError):
        versions.edit(workspace, saved, "Excluded", lambda corpus: exclude_authors(corpus, authors))
    assert workspace.corpora.all() == [saved]
