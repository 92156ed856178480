"""Names, the bin and cases."""

import itertools
import subprocess
import sys
from dataclasses import replace

import pandas as pd
import pytest

from authorship import Corpus, Particulars
from authorship.corpus.edits import Exclude
from authorship.errors import SettingError, StorageError
from authorship.storage.files import scratch_in
from authorship.workspace import bin, case_files, questions, versions
from authorship.workspace.experiment_results import kept
from authorship.workspace.questions import FILE, PASTED, Pairing, Question, Side, Wanted

CORPUS = Corpus.from_frame(pd.DataFrame({"author": ["ada", "bo", "cy"], "text": "secret words here"}))
BOTH = Pairing(Side(account="ada"), Side(account="bo"))


def names(store):
    return [saved.name for saved in store.all()]


def empty(workspace, *addresses):
    bin.empty(workspace, [deletion.id for deletion in bin.contents(workspace)], addresses)


@pytest.fixture
def family(workspace):
    first = workspace.add_corpus(CORPUS, "messages.csv")
    second = versions.edit(workspace, workspace.last_corpus, "Excluded", Exclude(("cy",)))
    return [first, second]


@pytest.fixture
def case(workspace, family):
    asked = Pairing(Side(account="ada"), Side(FILE, upload=workspace.add_file("exhibit.txt", b"secret")))
    return case_files.save(workspace, asked, family[0], Particulars("Letters", "2027/14"))


def test_namesakes_are_numbered_and_a_new_name_goes_to_every_version(workspace, family):
    workspace.add_corpus(CORPUS, "messages.csv")
    assert names(workspace.corpora) == ["messages.csv (2)", "v2 of messages.csv", "messages.csv"]
    for bad in ("messages.csv (2)", " "):
        with pytest.raises(SettingError):
            workspace.corpora.rename(family[1], bad)
    workspace.corpora.rename(family[1], " Forum ")
    assert names(workspace.corpora)[1:] == ["v2 of Forum", "Forum"]
    assert len(workspace.corpus(family[0])) == 3


def test_what_one_click_deleted_is_restored_together_under_a_free_name(workspace, family):
    for _ in range(2):
        bin.delete(workspace, "corpus", family)
    assert [deletion.name for deletion in bin.contents(workspace)] == ["messages.csv (2 versions)"]
    with pytest.raises(StorageError, match="is in the bin"):
        workspace.corpus(family[0])
    workspace.add_corpus(CORPUS, "messages.csv")
    for _ in range(2):
        bin.restore(workspace, family[0])
    assert names(workspace.corpora) == ["messages.csv", "v2 of messages.csv (2)", "messages.csv (2)"]
    assert len(workspace.corpus(family[1])) == 2


def test_emptying_leaves_no_trace(workspace, family, case):
    questions.keep(workspace, Pairing(Side(text="secret draft")))
    workspace.jobs.add("train", corpus=family[0], name="secret")
    crash = "from authorship.storage.files import *; import sys; scratch_in(Path(sys.argv[1])).mkdir()"
    subprocess.run([sys.executable, "-c", crash, workspace.corpora.folder], check=True)
    for leftover in ("corpora/.20260101-000000-000000-aaaaaa.deleted", f"choices/.{'0f' * 16}.partial"):
        (workspace.folder / leftover).write_text("secret")
    bin.delete(workspace, "case", [case.id])
    bin.delete(workspace, "corpus", family)
    empty(workspace)
    left = {path.name for path in workspace.folder.rglob("*") if path.is_file() or path.name.startswith(".")}
    assert left == {"workspace.json", "address.json"}
    assert workspace.last_address == {}


def test_emptying_spares_what_is_in_use(workspace, case):
    open_in_a_tab = questions.keep(workspace, Pairing(Side(FILE, upload=workspace.add_file("b.txt", b"b"))))
    (being_written := scratch_in(workspace.corpora.folder)).mkdir()
    empty(workspace, {"pairing": open_in_a_tab})
    assert being_written.exists()
    for id in (case.question, open_in_a_tab):
        assert any(map(workspace.file, questions.read(workspace, Pairing, id).uploads))


def test_emptying_erases_nothing_that_was_not_listed(workspace, family):
    bin.delete(workspace, "corpus", family)
    with pytest.raises(StorageError, match="More has been deleted"):
        bin.empty(workspace, [])
    assert len(workspace.corpora.bin.all()) == 2


def test_a_case_keeps_what_it_rests_on(workspace, family, case):
    with pytest.raises(StorageError, match="The case “Letters” rests on"):
        bin.delete(workspace, "corpus", family[::-1])
    assert len(workspace.corpora.all()) == 2
    bin.delete(workspace, "case", [case.id])
    bin.delete(workspace, "corpus", family)
    bin.restore(workspace, case.id)
    assert case_files.summary(workspace, workspace.cases.get(case.id))["Corpus"] == "messages.csv"


def test_changing_a_case_keeps_its_id_and_puts_the_earlier_state_in_the_bin(workspace, case):
    typed = replace(case.particulars(), notes="Seen again")
    changed = case_files.save(workspace, BOTH, case.basis, typed, case)
    assert (changed.id, changed.notes) == (case.id, "Seen again")
    assert bin.contents(workspace)[0].items[0].details["question"] == case.question
    with pytest.raises(StorageError, match="changed in another tab"):
        case_files.save(workspace, BOTH, case.basis, typed, case)
    with pytest.raises(SettingError, match="already is a case"):
        case_files.save(workspace, BOTH, case.basis, typed)


@pytest.mark.parametrize(
    "asked",
    [
        Question(one=" \n"),
        Pairing(Side(account="ada")),
        Pairing(Side(account="ada"), Side(FILE, upload="20260101-000000-000000-aaaaaa")),
        Wanted(Side(PASTED, account="ada"), dump="dump.csv"),
    ],
)
def test_an_empty_case_is_refused(workspace, family, asked):
    with pytest.raises(SettingError, match="nothing to save"):
        case_files.save(workspace, asked, family[0], Particulars("Nothing"))
    assert workspace.cases.all() == []


def test_a_search_of_a_dump_holds_on_to_no_corpus(workspace, family):
    asked = Wanted(Side(PASTED, text="some words"), dump="dump.csv")
    case = case_files.save(workspace, asked, family[0], Particulars("Forum"))
    assert "corpus" not in case.address
    bin.delete(workspace, "corpus", family)
    bin.delete(workspace, "case", [case.id])
    bin.restore(workspace, case.id)
    facts = case_files.summary(workspace, workspace.cases.get(case.id))
    assert facts["Searched"] == "dump.csv" and "Corpus" not in facts


def test_a_result_that_an_earlier_release_numbered_is_found_again(workspace):
    ids = [workspace.experiments.add(title) for title in ("feature-sets (2) (2)", "feature-sets", "other")]
    assert {saved.id for saved in kept(workspace, "feature-sets")} == set(ids[:2])


def test_what_another_process_added_is_spared_until_it_ends(workspace):
    program = (
        "import sys; from authorship.workspace.workspace import Workspace; "
        "print(Workspace(sys.argv[1]).add_file('a.txt', b'secret'), flush=True); input()"
    )
    command = [sys.executable, "-c", program, workspace.folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as other:
        upload = other.stdout.readline().strip()
        empty(workspace)
        assert workspace.file(upload) and bin.is_shared(workspace)
        other.communicate("\n")
    empty(workspace)
    assert workspace.uploads.all() == [] and not bin.is_shared(workspace)


def cut_short_at(step, monkeypatch, action):
    """Whether `action` got as far as its `step`th move or erasure, at which it is killed."""
    steps = itertools.count()

    def move(source, target):
        if next(steps) == step:
            raise KeyboardInterrupt
        source.replace(target)

    with monkeypatch.context() as patch:
        patch.setattr("authorship.workspace.store.move", move)
        try:
            action()
        except KeyboardInterrupt:
            return True
    return False


@pytest.mark.parametrize(
    ("action", "step"), [("restore", step) for step in range(3)] + [("empty", step) for step in range(5)]
)
def test_a_kill_parts_no_case_from_what_it_needs(workspace, family, case, monkeypatch, action, step):
    bin.delete(workspace, "case", [case.id])
    bin.delete(workspace, "corpus", family)
    actions = {"restore": lambda: bin.restore(workspace, case.id), "empty": lambda: empty(workspace)}
    assert cut_short_at(step, monkeypatch, actions[action])
    bin.restore(workspace, case.id)
    if saved := workspace.cases.get(case.id):
        assert case_files.summary(workspace, saved)["Corpus"] == "messages.csv"
        assert any(map(workspace.file, questions.read(workspace, Pairing, case.question).uploads))
    else:
        assert action == "empty" and step > 0
