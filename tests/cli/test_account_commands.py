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
    assert list(rows[0]) == ["known", "questioned", "log10_ratio", "reason", "evidence", "note"]
    assert [row["questioned"] for row in rows if (row["log10_ratio"] or 0) > 0.5] == ["nanna_quibble"]


def test_a_missing_file_is_one_message(tmp_path, capsys):
    assert run(tmp_path / "absent.csv", SAMPLE_FOLDER / "questioned.csv") == 2
    assert "absent.csv" in capsys.readouterr().err


def rows_of(capsys, *arguments):
    assert main([*map(str, arguments), "--format", "json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_verify_needs_no_background(capsys):
    known, questioned = SAMPLE_FOLDER / "second_account.csv", SAMPLE_FOLDER / "tweets.csv"
    rows = rows_of(capsys, "verify", "--known", known, "--questioned", questioned)
    assert max(rows, key=lambda row: row["log10_ratio"])["questioned"] == "dazza_of_wimble"
    assert {row["evidence"] for row in rows} == {"the two sets alone"}


def test_search_pairs_changes_and_the_audit_find_the_samples_story(capsys):
    tweets, second, cafe = (
        SAMPLE_FOLDER / f"{name}.csv" for name in ("tweets", "second_account", "handover")
    )
    found = rows_of(capsys, "search", "--accounts", tweets, "--wanted", second, "--top", 2)
    assert [row["answer"] for row in found] == ["dazza_of_wimble", ""]
    (pair,) = rows_of(capsys, "pairs", tweets, second, "--top", 1)
    assert (pair["first"], pair["second"], pair["reason"]) == ("dazza_of_wimble", "totally_new_here", "")
    for command, flag in (("changes", "changed"), ("accounts", "changed_hands")):
        assert [row["author"] for row in rows_of(capsys, command, tweets, cafe) if row[flag]] == [
            "pier_end_cafe"
        ]


def test_the_report_is_on_one_pair_and_shows_text_as_typed(tmp_path, capsys):
    tweets, asked, report = SAMPLE_FOLDER / "tweets.csv", tmp_path / "asked.csv", tmp_path / "report.html"
    typed = (SAMPLE_FOLDER / "second_account.csv").read_text(encoding="utf-8")
    asked.write_text(typed.replace("lovely place", "lovely <marquee>place"), encoding="utf-8")
    given = ["verify", "--background", tweets, "--known", tweets, "--questioned", asked, "--report", report]
    assert main(list(map(str, given))) == 2 and "one pair" in capsys.readouterr().err and not report.exists()
    (row,) = rows_of(capsys, *given, "--known-account", "dazza_of_wimble", "--case", "2027/14")
    html = report.read_text(encoding="utf-8")
    assert f"{row['log10_ratio']:.2f}" in html and "&lt;marquee&gt;" in html and "<marquee>" not in html
    assert all(
        part in html for part in ("support for one writer", "2027/14", "asked.csv", "such ratios mislead")
    )
    assert main(list(map(str, given))) == 2 and "already exists" in capsys.readouterr().err
