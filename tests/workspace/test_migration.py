"""Format 1 to 2, on the released workspace with the choices that it happens to lack."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from authorship import Rule
from authorship.workspace import intake, migration, models, questions, versions
from authorship.workspace.questions import Pairing, Question, Side
from authorship.workspace.sample import SAMPLE_NAME, knows_sample_authors
from authorship.workspace.store import read_json, write_json
from authorship.workspace.workspace import Workspace

RELEASED = Path(__file__).parents[1] / "stored" / "format-1" / "workspace"
FIRST, UPLOAD = "20270101-075155-732718-bb854d", "20270101-075100-000000-aaaaaa"


@pytest.fixture
def old(workspace_folder):
    folder = shutil.copytree(RELEASED, workspace_folder)
    shutil.copytree(folder / "corpora" / FIRST, folder / "corpora" / "20270102-000000-000000-cccccc")
    (folder / "uploads" / UPLOAD / "0").mkdir(parents=True)
    (folder / "uploads" / UPLOAD / "0" / "a.csv").write_text("text\nhello there")
    reading = read_json(folder / "corpora" / FIRST / "about.json")["details"]["intake"]
    choices = {
        "compare-known": {"way": "Paste", "text": "hello"},
        "compare-questioned": {"way": "File", "upload": UPLOAD},
        "unfinished-intake": reading | {"paths": [f"{UPLOAD}/0/a.csv"], "problem": "No author."},
        "authors-author": "007",
        "authors-k": 5,
    }
    for name, value in choices.items():
        write_json(folder / "choices" / f"{name}.json", value)
    write_json(
        min((folder / "models").iterdir()) / "about.json", {"name": f"delta on {SAMPLE_NAME}", "details": {}}
    )
    return folder


def check_whole(workspace):
    assert read_json(workspace.folder / "workspace.json") == {"format": 2}
    assert [one.name for one in workspace.corpora.all()] == [
        "tweets.csv (2)",
        "v2 of tweets.csv",
        "tweets.csv",
    ]
    assert all(len(workspace.corpus(saved.id)) == 32 for saved in workspace.corpora.all())
    assert versions.parent_of(workspace, workspace.last_corpus).id == FIRST
    assert workspace.last_corpus.details["renamings"] == [{"major_grumbold": "007"}]
    assert models.tuned_rule(workspace, workspace.last_model.id) == Rule(0.3, 0.8, 0.5)
    assert [knows_sample_authors(one) for one in workspace.models.all()] == [False] * 6 + [True]
    address = workspace.last_address
    assert questions.read(workspace, Question, address["question"]).one.startswith("Biscuit has been")
    pairing = questions.read(workspace, Pairing, address["pairing"])
    assert (pairing.known, pairing.questioned) == (Side("pasted", text="hello"), Side("file", upload=UPLOAD))
    assert intake.unfinished(workspace, address["reading"]).problem == "No author."
    assert (address["author"], workspace.recall("authors-k")) == ("007", 5)


def test_everything_is_kept(old):
    check_whole(Workspace(old))
    stored = [path for pattern in ("*.parquet", "*.zip") for path in RELEASED.rglob(pattern)]
    assert all((old / path.relative_to(RELEASED)).read_bytes() == path.read_bytes() for path in stored)


@pytest.mark.parametrize("step", ["seal", "_number_namesakes", "_address"])
def test_an_interrupted_migration_goes_on(old, monkeypatch, step):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(migration, step, interrupt)
        Workspace(old)
    check_whole(Workspace(old))


def test_a_migration_can_be_repeated(old):
    migration.from_format_1(old)
    check_whole(Workspace(old))


OPEN_SLOWLY = """
import sys, time
from authorship.workspace import migration
from authorship.workspace.workspace import Workspace

def slowly(folder, migrate=migration.from_format_1):
    print("migrating", flush=True)
    time.sleep(0.5)
    migrate(folder)

migration.from_format_1 = slowly
Workspace(sys.argv[1])
"""


def test_of_two_processes_one_migrates_and_the_other_waits(old, monkeypatch):
    monkeypatch.setattr(migration, "from_format_1", lambda folder: pytest.fail("It was migrated twice."))
    with subprocess.Popen([sys.executable, "-c", OPEN_SLOWLY, old], stdout=subprocess.PIPE) as first:
        assert first.stdout.readline().startswith(b"migrating")
        check_whole(Workspace(old))
    assert first.returncode == 0


@pytest.mark.parametrize("wrong", [["way"], "way", 7, {"way": "Unheard of", "paths": 3}])
def test_wrong_shaped_choices_are_left_behind(old, wrong):
    for path in (old / "choices").iterdir():
        write_json(path, wrong)
    workspace = Workspace(old)
    assert len(workspace.corpora.all()) == 3 and workspace.last_corpus is None
    assert not any(models.tuned_rule(workspace, saved.id) for saved in workspace.models.all())
