import json

from authorship.cli.main import main
from authorship.workspace.sample import SAMPLE_FOLDER


def run(known, questioned):
    paths = {"--background": SAMPLE_FOLDER / "tweets.csv", "--known": known, "--questioned": questioned}
    return main(["verify", "--format", "json", *(str(part) for pair in paths.items() for part in pair)])


def test_a_file_without_authors_is_one_account(sample_corpus, tmp_path, capsys):
    messages = sample_corpus.messages
    messages.loc[messages["author"] == "nanna_quibble", ["text"]].to_csv(tmp_path / "known.csv", index=False)
    assert run(tmp_path / "known.csv", SAMPLE_FOLDER / "questioned.csv") == 0
    rows = json.loads(capsys.readouterr().out)
    assert len(rows) == 12 and {row["known"] for row in rows} == {"known"}
    assert list(rows[0]) == ["known", "questioned", "log10_ratio", "reason"]
    assert [row["questioned"] for row in rows if (row["log10_ratio"] or 0) > 0.5] == ["nanna_quibble"]


def test_a_missing_file_is_one_message(tmp_path, capsys):
    assert run(tmp_path / "absent.csv", SAMPLE_FOLDER / "questioned.csv") == 2
    assert "absent.csv" in capsys.readouterr().err
