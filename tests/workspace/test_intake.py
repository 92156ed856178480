from dataclasses import replace

import pytest

from authorship.corpus.editing import exclude_authors, merge_authors
from authorship.corpus.options import ReadOptions
from authorship.errors import CorpusError
from authorship.workspace import bin, intake, versions
from authorship.workspace.sample import add_sample
from authorship.workspace.workspace import Workspace

TWO = b"author,text\nada,one two three\nbo,four five six\n"
THIRD = b"author,text\ncy,seven eight nine\n"


def take_in(workspace, reading):
    return intake.take_in(workspace, intake.begin(workspace, reading))


def erase(workspace, *corpora):
    bin.delete(workspace, "corpus", [saved.id for saved in corpora])
    bin.empty(workspace, [deletion.id for deletion in bin.contents(workspace)])


def edited(workspace, saved, apply):
    return workspace.corpora.get(versions.edit(workspace, saved, "Edited", apply))


def load(workspace, *files, add_to=None):
    return workspace.corpora.get(take_in(workspace, intake.upload(workspace, files, add_to)))


def test_two_uploads_of_one_name_are_both_read(workspace):
    saved = load(workspace, ("a.csv", TWO), ("a.csv", THIRD))
    assert workspace.corpus(saved.id).authors == ["ada", "bo", "cy"]


def test_correcting_added_files_does_not_add_them_twice(workspace):
    first = load(workspace, ("a.csv", TWO))
    added = load(workspace, ("b.csv", b"author,who,text\ncy,di,seven eight nine\n"), add_to=first.id)
    corrected = replace(intake.latest(added), options=ReadOptions(author_column="who"))
    id = take_in(workspace, corrected)
    assert workspace.corpus(id).authors == ["ada", "bo", "di"]
    assert versions.parent_of(workspace, workspace.corpora.get(id)) == added


def test_an_upload_can_be_corrected_after_the_workspace_has_moved(workspace, tmp_path):
    load(workspace, ("a.csv", b"author,who,text\ncy,di,seven eight nine\n"))
    moved = Workspace(workspace.folder.rename(tmp_path / "elsewhere"))
    corrected = replace(intake.latest(moved.last_corpus), options=ReadOptions(author_column="who"))
    assert moved.corpus(take_in(moved, corrected)).authors == ["di"]


def test_a_failed_upload_stays_while_a_tab_asks_about_it(workspace):
    kept = load(workspace, ("a.csv", TWO))
    reading = intake.begin(workspace, intake.upload(workspace, [("b.csv", b"author,likes\nada,1\nbo,2\n")]))
    assert intake.take_in(workspace, reading) is None
    bin.empty(workspace, [], [{"reading": reading}])
    assert intake.unfinished(Workspace(), reading).wanted == "text_column"
    assert len(workspace.uploads.all()) == 2
    bin.empty(workspace, [])
    assert [upload.id for upload in workspace.uploads.all()] == kept.details["uploads"]


def test_a_problem_names_the_upload_as_the_user_knows_it(workspace):
    reading = intake.begin(workspace, intake.upload(workspace, [("b.csv", b"")]))
    intake.take_in(workspace, reading)
    assert intake.unfinished(workspace, reading).problem.startswith("b.csv is empty")


def test_an_upload_goes_with_the_last_version_that_uses_it(workspace):
    first = load(workspace, ("a.csv", TWO))
    second = edited(workspace, first, lambda corpus: exclude_authors(corpus, ["bo"]))
    erase(workspace, first)
    assert len(workspace.uploads.all()) == 1
    erase(workspace, second)
    assert workspace.uploads.all() == []


def test_undo_and_reading_again_outlast_a_middle_version(workspace):
    first = load(workspace, ("a.csv", TWO))
    middle = edited(workspace, first, lambda corpus: exclude_authors(corpus, ["bo"]))
    added = load(workspace, ("b.csv", b"author,who,text\ncy,di,seven eight nine\n"), add_to=middle.id)
    erase(workspace, middle)
    assert versions.parent_of(workspace, added) == first
    corrected = replace(intake.latest(added), options=ReadOptions(author_column="who"))
    assert workspace.corpus(take_in(workspace, corrected)).authors == ["ada", "di"]
    erase(workspace, *workspace.corpora.all())
    assert not list(workspace.folder.rglob("*.parquet"))


def test_adding_a_file_again_undoes_no_edit(workspace):
    content = TWO + b"bot,beep beep beep\ncy,seven eight nine\n"
    saved = load(workspace, ("a.csv", content))
    saved = edited(workspace, saved, lambda corpus: exclude_authors(corpus, ["bot"]))
    saved = edited(workspace, saved, lambda corpus: merge_authors(corpus, ["bo", "cy"], "both"))
    again = load(
        workspace, ("a.csv", content + b"bot,boop boop boop\ncy,ten eleven twelve\n"), add_to=saved.id
    )
    for id in (again.id, take_in(workspace, intake.latest(again))):
        assert workspace.corpus(id).messages["author"].tolist() == ["ada", "both", "both", "both"]


def test_the_same_edit_twice_gives_one_version(workspace):
    first = load(workspace, ("a.csv", TWO))
    once, twice = (edited(workspace, first, lambda corpus: exclude_authors(corpus, ["bo"])) for _ in range(2))
    assert once == twice


def test_deleting_leaves_the_users_own_file(workspace, tmp_path):
    path = tmp_path / "own.csv"
    path.write_bytes(TWO)
    assert take_in(workspace, intake.local(f' "{path}" '))
    erase(workspace, *workspace.corpora.all())
    assert path.read_bytes() == TWO


def test_an_edited_sample_is_still_marked_and_is_not_taken_for_the_sample(workspace):
    sample = workspace.corpora.get(add_sample(workspace))
    versions.edit(workspace, sample, "Excluded", lambda corpus: exclude_authors(corpus, corpus.authors[:1]))
    assert workspace.last_corpus.details["sample"]
    assert add_sample(workspace) == sample.id


@pytest.mark.parametrize("authors", [[], ["ada", "bo"]])
def test_an_edit_that_takes_nothing_or_everything_is_refused(workspace, authors):
    saved = load(workspace, ("a.csv", TWO))
    with pytest.raises(CorpusError):
        versions.edit(workspace, saved, "Excluded", lambda corpus: exclude_authors(corpus, authors))
    assert workspace.corpora.all() == [saved]
