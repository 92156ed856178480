import io
import json
import socket
import subprocess
import sys

import pandas as pd
import pytest

from authorship.cli.main import main
from authorship.workspace.sample import SAMPLE_FOLDER

TWEETS, QUESTIONED = (str(SAMPLE_FOLDER / name) for name in ("tweets.csv", "questioned.csv"))


@pytest.fixture(scope="module")
def model(tmp_path_factory):
    path = str(tmp_path_factory.mktemp("cli") / "sample.model")
    assert main(["train", TWEETS, "--output", path]) == 0
    return path


@pytest.fixture
def table(capsys):
    def run(*arguments):
        capsys.readouterr()
        assert main([*arguments, "--format", "csv"]) == 0
        return pd.read_csv(io.StringIO(capsys.readouterr().out), dtype=str, keep_default_na=False)

    return run


def test_read_accounts_for_every_row(table):
    kept, left_out = table("read", TWEETS, "--clean"), table("read", TWEETS, "--clean", "--left-out")
    assert kept.columns.tolist() == ["author", "text", "time"]
    assert len(kept) + len(left_out) == len(pd.read_csv(TWEETS))
    assert left_out["reason"].nunique() == 3


def test_attribute_keeps_every_row_in_place(table, model, tmp_path):
    texts = ["=1+1 is what the bus fare feels like", "", "🙂", "line one\nline two of it"]
    pd.DataFrame({"author": "nanna_quibble", "text": texts}).to_csv(tmp_path / "asked.csv", index=False)
    found = table(
        "attribute",
        model,
        "--input",
        str(tmp_path / "asked.csv"),
        "--threshold",
        "0",
        "--strangers",
        "0",
        "--top",
        "2",
    )
    assert found.columns.tolist()[:6] == [
        "text",
        "answer",
        "candidate",
        "probability",
        "reason",
        "candidate_2",
    ]
    assert found["text"].tolist() == texts
    assert (found["reason"] == "").tolist() == (found["answer"] != "").tolist() == [True, False, False, True]


def test_together_gives_one_row_and_a_threshold_withholds_the_name(table, model):
    found = table("attribute", model, "--input", QUESTIONED, "--together", "--threshold", "1")
    assert found["answer"].tolist() == [""]
    assert found["candidate"][0]


def test_evaluate_as_json(model, capsys):
    capsys.readouterr()
    assert main(["evaluate", model, "--test", QUESTIONED, "--format", "json"]) == 0
    (figures,) = json.loads(capsys.readouterr().out)
    assert (figures["texts"], figures["strangers"]) == (40, 0.25)


def test_a_message_cannot_command_the_terminal(model, capsys):
    assert main(["attribute", model, "clear \x1b[2J the screen now"]) == 0
    assert "\\x1b[2J" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["train", "missing.csv", "--output", "kept", "--overwrite"], "missing.csv"),
        (["train", "numbers.csv", "--output", "kept", "--overwrite"], "text"),
        (["train", "lonely.csv", "--output", "kept", "--overwrite"], "only one author"),
        (["train", TWEETS, "--output", "kept"], "--overwrite"),
        (["train", TWEETS, "--output", "no/folder"], "does not exist"),
        (["train", TWEETS, "--output", "new", "--method", "magic"], "Choose from ensemble"),
        (["attribute", "kept", "some text here"], "damaged"),
        (["attribute", "missing", "some text here"], "no model file"),
        (["attribute", "kept"], "--input"),
    ],
)
def test_a_mistake_gets_one_message_and_loses_nothing(arguments, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "kept").write_text("precious")
    (tmp_path / "numbers.csv").write_text("author,likes\nada,1\nbo,2\n")
    (tmp_path / "lonely.csv").write_text("author,text\nada,one two three\nada,four five six\n")
    assert main(arguments) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err
    assert (tmp_path / "kept").read_text() == "precious"


def test_a_busy_port_is_named(capsys):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert main(["app", "--port", str(busy.getsockname()[1])]) == 2
    assert "in use" in capsys.readouterr().err


def test_help_imports_nothing_heavy():
    run = [sys.executable, "-X", "importtime", "-m", "authorship", "--help"]
    imports = subprocess.run(run, capture_output=True, text=True, check=True).stderr
    assert "authorship.cli" in imports
    assert "numpy" not in imports
