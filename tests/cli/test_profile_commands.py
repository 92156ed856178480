import io
import json

import pandas as pd
import pytest

from authorship.cli.experiment_command import NAMES
from authorship.cli.main import main
from authorship.experiments.registry import EXPERIMENTS
from authorship.workspace.sample import SAMPLE_FOLDER

SAMPLE = str(SAMPLE_FOLDER / "tweets.csv")
SMALL = ["--methods", "naive-bayes", "--sizes", "10,20", "--folds", "3"]


@pytest.fixture
def table(capsys):
    def run(*arguments):
        assert main([*arguments, "--format", "csv"]) == 0
        return pd.read_csv(io.StringIO(capsys.readouterr().out), keep_default_na=False)

    return run


def test_signatures(table):
    found = table("signatures", SAMPLE, "--k", "10")
    assert list(found) == [
        "author",
        "kind",
        "feature",
        "share",
        "holds",
        "example",
        "category",
        "description",
    ]
    assert "style" in found.loc[found["holds"], "kind"].tolist()
    assert found["share"].min() >= 0.1
    assert "apparently" in found.loc[found["holds"], "example"].str.lower().tolist()
    assert found["author"].nunique() > 1
    every = table("signatures", SAMPLE, "--k", "10", "--author", "dazza_of_wimble", "--all")
    assert set(found.loc[found["author"] == "dazza_of_wimble", "feature"]) < set(every["feature"])


def test_flexible_patterns(table):
    found = table("patterns", SAMPLE, "--author", "nanna_quibble", "--top", "5")
    assert list(found) == ["author", "pattern", "share", "others_share", "texts", "others_texts"]
    assert found["author"].tolist() == ["nanna_quibble"] * 5
    assert (found["share"] > found["others_share"]).all()


def test_tag_patterns(table, toy_messages, toy_tagger, tmp_path):
    toy_messages[["author", "text"]].to_csv(tmp_path / "toy.csv", index=False)
    found = table("patterns", str(tmp_path / "toy.csv"), "--kind", "pos", "--tagger", toy_tagger)
    assert list(found) == ["author", "pattern", "share", "others_share", "sentences", "others_sentences"]
    assert found.loc[found["pattern"] == "JJ NN", "author"].tolist() == ["ann"]


def test_accounts(table):
    found = table("accounts", SAMPLE)
    assert list(found)[:3] == ["author", "texts", "template_score"]
    assert set(found.loc[found["templated"], "author"]) == {"wimble_wx_bot", "wimble_bus_bot"}


def test_an_experiment_keeps_its_notes_off_standard_output(capsys):
    assert main(["experiment", "accuracy-by-size", SAMPLE, *SMALL, "--format", "json"]) == 0
    printed = capsys.readouterr()
    assert [row["messages"] for row in json.loads(printed.out)] == [10, 20]
    assert "too small for 50 authors" in printed.err


def test_a_cluster_gives_the_same_table(table):
    distributed = pytest.importorskip("distributed")
    local = {"protocol": "tcp://", "host": "127.0.0.1", "dashboard_address": None, "processes": False}
    with distributed.LocalCluster(n_workers=1, **local) as cluster:
        there = table(
            "experiment", "accuracy-by-size", SAMPLE, *SMALL, "--scheduler", cluster.scheduler_address
        )
        assert cluster.scheduler.n_tasks
    assert there.equals(table("experiment", "accuracy-by-size", SAMPLE, *SMALL))


def test_help_names_every_experiment():
    assert tuple(EXPERIMENTS) == NAMES


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["signatures", SAMPLE, "--k", "200"], "0 to 100"),
        (["signatures", SAMPLE, "--author", "nobody"], "'nobody'"),
        (["patterns", SAMPLE, "--top", "0"], "1 or more"),
        (["patterns", SAMPLE, "--kind", "pos", "--tagger", "xx_no_such_sm"], "authorship tagger"),
        (["accounts", "absent.csv"], "absent.csv"),
        (["experiment", "nonsense", SAMPLE], "accuracy-by-size"),
        (["experiment", "feature-sets", SAMPLE, "--folds", "1"], "2 or more"),
    ],
)
def test_a_mistake_exits_2_with_a_message(capsys, arguments, words):
    assert main(arguments) == 2
    printed = capsys.readouterr()
    assert words in printed.err.splitlines()[-1]
    assert printed.out == ""
