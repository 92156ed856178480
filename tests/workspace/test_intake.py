from dataclasses import asdict, replace

import pytest

from authorship.corpus import reasons
from authorship.corpus.audit import audit
from authorship.corpus.audit.file_marks import CutMarks, FileMark
from authorship.corpus.edits import (
    AtLeast,
    AtMost,
    Exclude,
    KeepPeriod,
    LeaveOutTexts,
    Rename,
    TakeBack,
    applied,
    combine,
)
from authorship.corpus.options import ReadOptions
from authorship.corpus.reading import read
from authorship.errors import CorpusError
from authorship.workspace import bin, intake, versions
from authorship.workspace.recipes import Recipe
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


def load(workspace, *files, add_to=None, **options):
    reading = replace(intake.upload(workspace, files, add_to), options=ReadOptions(**options))
    return workspace.corpora.get(take_in(workspace, reading))


def rows(author, numbers):
    lines = (f"{author},2024-01-{number + 1:02},a note from {author} {'x' * number}\n" for number in numbers)
    return "".join(lines)


def file(name, *blocks):
    return name, ("author,time,text\n" + "".join(blocks)).encode()


def counts(workspace, saved):
    return workspace.corpus(saved.id).messages["author"].value_counts().to_dict()


def test_two_uploads_of_one_name_are_both_read(workspace):
    saved = load(workspace, ("a.csv", TWO), ("a.csv", THIRD))
    assert workspace.corpus(saved.id).authors == ["ada", "bo", "cy"]


def test_correcting_added_files_does_not_add_them_twice(workspace):
    first = load(workspace, ("a.csv", TWO))
    added = load(workspace, ("b.csv", b"author,who,text\ncy,di,seven eight nine\n"), add_to=first.id)
    corrected = replace(intake.readings(workspace, added)[0], options=ReadOptions(author_column="who"))
    id = take_in(workspace, corrected)
    assert workspace.corpus(id).authors == ["ada", "bo", "di"]
    assert versions.parent_of(workspace, workspace.corpora.get(id)) == added


def test_an_upload_can_be_corrected_after_the_workspace_has_moved(workspace, tmp_path):
    load(workspace, ("a.csv", b"author,who,text\ncy,di,seven eight nine\n"))
    moved = Workspace(workspace.folder.rename(tmp_path / "elsewhere"))
    corrected = replace(
        intake.readings(moved, moved.last_corpus)[0], options=ReadOptions(author_column="who")
    )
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
    second = edited(workspace, first, Exclude(("bo",)))
    erase(workspace, first)
    assert len(workspace.uploads.all()) == 1
    erase(workspace, second)
    assert workspace.uploads.all() == []


def test_undo_and_reading_again_outlast_a_middle_version(workspace):
    first = load(workspace, ("a.csv", TWO))
    middle = edited(workspace, first, Exclude(("bo",)))
    added = load(workspace, ("b.csv", b"author,who,text\ncy,di,seven eight nine\n"), add_to=middle.id)
    erase(workspace, middle)
    assert versions.parent_of(workspace, added) == first
    corrected = replace(intake.readings(workspace, added)[0], options=ReadOptions(author_column="who"))
    assert workspace.corpus(take_in(workspace, corrected)).authors == ["ada", "di"]
    erase(workspace, *workspace.corpora.all())
    assert not list(workspace.folder.rglob("*.parquet"))


def test_adding_a_file_again_undoes_no_edit(workspace):
    content = TWO + b"bot,beep beep beep\ncy,seven eight nine\n"
    saved = load(workspace, ("a.csv", content))
    saved = edited(workspace, saved, Exclude(("bot",)))
    saved = edited(workspace, saved, Rename({"bo": "both", "cy": "both"}))
    again = load(
        workspace, ("a.csv", content + b"bot,boop boop boop\ncy,ten eleven twelve\n"), add_to=saved.id
    )
    for id in (again.id, take_in(workspace, intake.readings(workspace, again)[0])):
        assert workspace.corpus(id).messages["author"].tolist() == ["ada", "both", "both", "both"]


def test_the_same_edit_twice_gives_one_version(workspace):
    first = load(workspace, ("a.csv", TWO))
    once, twice = (edited(workspace, first, Exclude(("bo",))) for _ in range(2))
    assert once == twice


def test_deleting_leaves_the_users_own_file(workspace, tmp_path):
    path = tmp_path / "own.csv"
    path.write_bytes(TWO)
    assert take_in(workspace, intake.local(f' "{path}" '))
    erase(workspace, *workspace.corpora.all())
    assert path.read_bytes() == TWO


def test_an_edited_sample_is_still_marked_and_is_not_taken_for_the_sample(workspace):
    sample = workspace.corpora.get(add_sample(workspace))
    versions.edit(workspace, sample, "Excluded", Exclude(("nanna_quibble",)))
    assert workspace.last_corpus.details["sample"]
    assert add_sample(workspace) == sample.id


@pytest.mark.parametrize("authors", [[], ["ada", "bo"]])
def test_an_edit_that_takes_nothing_or_everything_is_refused(workspace, authors):
    saved = load(workspace, ("a.csv", TWO))
    with pytest.raises(CorpusError):
        versions.edit(workspace, saved, "Excluded", Exclude(tuple(authors)))
    assert workspace.corpora.all() == [saved]


def test_a_third_author_is_added_from_the_same_file(workspace):
    same = file("a.csv", *(rows(author, range(3)) for author in ("ada", "bo", "cy", "di")))
    two = load(workspace, same, authors=("ada", "bo"))
    three = load(workspace, same, add_to=two.id, authors=("cy",))
    assert counts(workspace, three) == {"ada": 3, "bo": 3, "cy": 3}
    everyone = edited(workspace, three, TakeBack(reasons.NOT_CHOSEN, ("a.csv",)))
    assert counts(workspace, everyone) == {"ada": 3, "bo": 3, "cy": 3, "di": 3}
    other = file("b.csv", rows("ed", range(3)), rows("flo", range(3)))
    assert "flo" not in counts(workspace, load(workspace, other, add_to=everyone.id, authors=("ed",)))


@pytest.mark.parametrize("way", ["reading", "limit", "audit"])
def test_an_author_with_too_few_texts_returns_with_all_of_them(workspace, way):
    first = file("a.csv", rows("ada", range(25)), rows("bo", range(25)), rows("cy", range(3)))
    saved = load(workspace, first, min_messages=20 if way == "reading" else None)
    if way == "limit":
        saved = edited(workspace, saved, AtLeast(20))
    if way == "audit":
        found = next(one for one in audit(workspace.corpus(saved.id)) if one.kind == "few texts")
        saved = edited(workspace, saved, found.remedy)
    assert "cy" not in counts(workspace, saved)
    assert (
        counts(workspace, load(workspace, file("b.csv", rows("cy", range(3, 25))), add_to=saved.id))["cy"]
        == 25
    )


def test_every_edit_is_applied_to_later_files_and_to_a_correction_of_any(workspace):
    saved = load(workspace, file("a.csv", rows("ada", range(20)), rows("bo", range(20))))
    edits = [
        KeepPeriod("2024-01-01", "2024-01-10"),
        Rename({"ada": "Ada"}),
        AtMost(8),
        LeaveOutTexts(("a note from cy x",), reasons.SHARED),
        CutMarks((FileMark("start", "zz", ("c.csv",)),)),
    ]
    saved = workspace.corpora.get(versions.edit(workspace, saved, "Edited", *edits))
    assert Recipe.of(saved).edits == edits
    saved = load(workspace, file("b.csv", rows("cy", range(5)), rows("cy", range(15, 20))), add_to=saved.id)
    assert counts(workspace, saved) == {"Ada": 8, "bo": 8, "cy": 4}
    first = replace(intake.readings(workspace, saved)[-1], options=ReadOptions(authors=("ada",)))
    assert counts(workspace, workspace.corpora.get(take_in(workspace, first))) == {"Ada": 8, "cy": 4}


def test_an_edit_that_was_taken_back_spares_later_files(workspace):
    saved = edited(workspace, load(workspace, ("a.csv", TWO)), Exclude(("bo",)))
    saved = edited(workspace, saved, TakeBack(reasons.EXCLUDED, ("a.csv",)))
    assert counts(workspace, load(workspace, file("b.csv", rows("bo", range(2))), add_to=saved.id))["bo"] == 3


@pytest.mark.parametrize(
    ("content", "words"),
    [(TWO, "has these messages already"), (b"author,text\ncy,\n,no name on this\n", "no text: 1")],
)
def test_files_that_bring_nothing_are_not_added(workspace, content, words):
    saved = load(workspace, ("a.csv", TWO))
    reading = intake.begin(workspace, intake.upload(workspace, [("b.csv", content)], saved.id))
    assert intake.take_in(workspace, reading) is None
    assert words in intake.unfinished(workspace, reading).problem
    assert (workspace.corpora.all(), workspace.bases.all()) == ([saved], [])


def test_a_version_of_a_release_without_lists_of_edits_can_be_added_to_and_corrected(workspace):
    first = load(workspace, ("a.csv", TWO))
    added = intake.upload(workspace, [("b.csv", b"author,who,text\ncy,di,7 8 9\nbo,bo,10 11 12\n")], first.id)
    whole = combine(workspace.corpus(first.id), read(workspace.uploads.folder / added.paths[0]))
    corpus = applied([Rename({"ada": "Ada"}), Exclude(("bo",))], whole)
    details = {"ancestors": [first.id], "version": 2, "renamings": [{"ada": "Ada"}], "intake": asdict(added)}
    old = workspace.add_corpus(corpus, "a.csv", uploads=sorted(added.uploads), **details)
    saved = load(workspace, file("c.csv", rows("ada", range(2)), rows("bo", range(2))), add_to=old)
    assert counts(workspace, saved) == {"Ada": 3, "cy": 1}
    erase(workspace, first, workspace.corpora.get(old))
    corrected = replace(intake.readings(workspace, saved)[-1], options=ReadOptions(author_column="who"))
    assert counts(workspace, workspace.corpora.get(take_in(workspace, corrected))) == {"Ada": 3, "di": 1}
