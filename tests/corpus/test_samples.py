import json
import shutil
from collections import Counter
from dataclasses import asdict
from pathlib import Path

import pytest

from authorship.corpus import reasons
from authorship.corpus.corpus import Source
from authorship.corpus.reading import read, read_questioned

EXPECTED = json.loads((Path(__file__).parent / "samples/expected.json").read_text(encoding="utf-8"))["files"]
REASONS = {
    "repost": reasons.REPOST,
    "superseded_edit": reasons.SUPERSEDED,
    "malformed": reasons.MALFORMED,
    "junk_file": reasons.OTHER_FILE,
    "other_author": reasons.OTHER_FILE,
}


def wanted(name):
    return Counter((row["author"], row["text"]) for row in EXPECTED[name]["keep"])


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_gives_exactly_its_rows(name, samples, kept):
    assert Counter(kept(samples / name)) == wanted(name)


@pytest.mark.parametrize("name", EXPECTED)
def test_every_other_row_is_accounted_for(name, samples):
    corpus = read(samples / name)
    codes = [row["reason"] for row in EXPECTED[name]["drop"] if row["reason"] != "context_only"]
    expected = Counter(REASONS.get(code) or getattr(reasons, code.upper()) for code in codes)
    found = Counter(corpus.left_out["reason"])
    assert not expected - found
    assert set(found - expected) <= {reasons.OTHER_FILE}
    assert sum(source.rows for source in corpus.sources) == corpus.rows_in
    assert all(Source(**json.loads(json.dumps(asdict(source)))) == source for source in corpus.sources)


@pytest.mark.parametrize("name", EXPECTED)
def test_the_format_is_recognised_from_the_content(name, samples, kept, tmp_path):
    path = samples / name
    if path.is_dir():
        disguised = shutil.make_archive(tmp_path / "packed", "gztar", path)
    else:
        disguised = shutil.copy(path, tmp_path / "download")
    assert Counter(kept(disguised)) == wanted(name)


@pytest.mark.parametrize("name", [name for name in EXPECTED if name != "pan"])
def test_questioned_texts_come_through_the_same_readers(name, samples):
    rows = read_questioned(samples / name)
    assert not Counter(text for _, text in wanted(name).elements()) - Counter(
        rows["text"][rows["reason"] == ""]
    )


def test_platforms_give_times(samples):
    for name in EXPECTED.keys() - {"pan", "stylo_corpus", "folder_per_author.zip", "blogs"}:
        times = read(samples / name).messages["time"]
        assert set(times.dt.strftime("%Y-%m")) == {"2024-03"}, name


def test_several_exports_at_once(samples, kept):
    names = ["x_archive_marit.zip", "discord.json", "mail.mbox", "stylo_corpus", "mastodon_toby/outbox.json"]
    assert Counter(kept(*(samples / name for name in names))) == sum(map(wanted, names), Counter())


def test_a_pan_problem_is_questioned_by_its_unknown_folder(samples):
    rows = read_questioned(samples / "pan")
    expected = [(row["text"], row["true_author"] or "", "") for row in EXPECTED["pan"]["questioned"]]
    assert list(zip(rows["text"], rows["author"], rows["reason"], strict=True)) == expected
