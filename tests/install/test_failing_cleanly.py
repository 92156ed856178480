import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import authorship
from authorship.cli.main import main
from authorship.errors import StorageError
from authorship.storage.files import atomic
from authorship.workspace import jobs
from authorship.workspace.workspace import Workspace

SAMPLE = str(Path(__file__).parents[2] / "sample_data" / "tweets.csv")
COMMAND = [sys.executable, "-m", "authorship"]
posix = pytest.mark.skipif(os.name == "nt", reason="Needs POSIX pipes and signals.")

HALF_WRITTEN = """
import sys, time
from pathlib import Path
from authorship.cli import corpus_commands, main
from authorship.storage.files import atomic

def read(chosen):
    with atomic(Path(chosen.paths[0])) as scratch:
        scratch.write_text("a private message")
        print(flush=True)
        time.sleep(60)

corpus_commands.read = read
main.main(["read", sys.argv[1]])
"""


def writer_of(path):
    process = subprocess.Popen([sys.executable, "-c", HALF_WRITTEN, path], stdout=subprocess.PIPE)
    process.stdout.readline()
    assert list(path.parent.glob(f".*.{process.pid}.partial"))
    return process


def refusal(capsys, *arguments):
    assert main(list(map(str, arguments))) == 2
    [message] = capsys.readouterr().err.splitlines()
    return message


@posix
def test_a_model_is_saved_though_nobody_reads_the_notes(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    train = [*COMMAND, "train", SAMPLE, "--output", tmp_path / "town.model"]
    assert subprocess.run(train, stdout=writing, stderr=writing).returncode == 0
    os.close(writing)
    assert "nanna_quibble" in authorship.load(tmp_path / "town.model").authors


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="Needs a device that is always full.")
def test_results_that_do_not_fit_are_an_error():
    with Path("/dev/full").open("w") as full:
        ended = subprocess.run([*COMMAND, "read", SAMPLE], stdout=full, stderr=subprocess.PIPE, text=True)
    assert ended.returncode == 2
    assert ended.stderr.endswith("Free some space, or choose another disk.\n")


def test_a_full_disk_is_found_before_the_input_is_read(tmp_path, capsys, full_disk):
    assert "Free some space" in refusal(capsys, "train", "unread.csv", "--output", tmp_path / "town.model")
    assert list(tmp_path.iterdir()) == []


def test_a_read_only_disk_is_found_before_the_input_is_read(tmp_path, capsys, monkeypatch):
    def refuse(*arguments):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    monkeypatch.setattr(os, "mkdir", refuse)
    assert "Read-only" in refusal(capsys, "train", "unread.csv", "--output", tmp_path / "town.model")


@posix
@pytest.mark.parametrize(
    "command", [["train", "unread.csv", "--output"], ["read"], ["evaluate", "--test", SAMPLE]]
)
def test_an_overlong_name(tmp_path, capsys, command):
    assert "n" * 300 in refusal(capsys, *command, tmp_path / ("n" * 300))


@posix
def test_an_overlong_name_in_python(tmp_path, sample_model):
    with pytest.raises(StorageError, match="shorter name"):
        sample_model.save(tmp_path / ("n" * 300))


@pytest.mark.parametrize("error", [MemoryError(), RuntimeError("can't start new thread")])
def test_lack_of_memory(capsys, monkeypatch, error):
    def fail(*arguments, **options):
        raise error

    monkeypatch.setattr("authorship.cli.corpus_commands.corpus_of", fail)
    assert "ran out of memory" in refusal(capsys, "read", SAMPLE)


@pytest.mark.parametrize(
    "error",
    [ImportError("DLL load failed while importing lib"), OSError("Could not find/load shared object file")],
)
def test_a_library_that_does_not_load(capsys, monkeypatch, error):
    def fail(*arguments, **options):
        raise error

    monkeypatch.setattr("authorship.cli.corpus_commands.corpus_of", fail)
    assert "Visual C++ runtime" in refusal(capsys, "read", SAMPLE)


@posix
def test_a_request_to_stop_leaves_nothing(tmp_path):
    with writer_of(tmp_path / "town.model") as process:
        process.terminate()
    assert process.returncode == 128 + signal.SIGTERM
    assert list(tmp_path.iterdir()) == []


def test_the_next_write_erases_what_a_killed_one_left_and_nothing_else(tmp_path):
    def write():
        with atomic(tmp_path / "other", overwrite=True) as scratch:
            scratch.touch()
        return {path.name for path in tmp_path.iterdir()}

    (tmp_path / ".face.partial").touch()
    with writer_of(tmp_path / "town.model") as process:
        assert len(write()) == 3
        process.kill()
    assert write() == {"other", ".face.partial"}


def test_opening_a_workspace_erases_what_a_killed_job_left(workspace_folder):
    (workspace_folder / "models").mkdir(parents=True)
    with writer_of(workspace_folder / "models" / "town.model") as process:
        process.kill()
    Workspace()
    assert list(workspace_folder.rglob("*.partial")) == []


@pytest.mark.parametrize(("may_leave", "flags"), [(True, 0x9000200), (False, 0x8000200)])
def test_on_windows_a_job_leaves_the_console_and_the_job_object(monkeypatch, may_leave, flags):
    def start(command, *, creationflags):
        if creationflags & 0x1000000 and not may_leave:
            raise PermissionError
        return creationflags

    monkeypatch.setattr(jobs, "_WINDOWS", True)
    monkeypatch.setattr(jobs.psutil, "Popen", start)
    assert jobs._detached(["worker"]) == flags
