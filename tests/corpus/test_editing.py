import csv
import io

import pandas as pd
import pytest

from authorship.corpus import reasons
from authorship.corpus.edits import AtLeast, AtMost, Exclude, KeepPeriod, Rename, TakeBack, applied, combine
from authorship.corpus.export import corpus_csv, spreadsheet_csv
from authorship.corpus.reading import read
from authorship.errors import SettingError


@pytest.fixture
def corpus(corpus_of):
    authors = ["ada"] * 4 + ["bo"] * 2 + ["cy"]
    return corpus_of(
        [(author, f"text number {n}", f"2024-03-0{n + 1} 12:00") for n, author in enumerate(authors)]
    )


@pytest.mark.parametrize(
    ("edit", "counts"),
    [
        (Rename({"cy": "di"}), {"ada": 4, "bo": 2, "di": 1}),
        (Rename({"bo": "bo", "cy": "bo"}), {"ada": 4, "bo": 3}),
        (Exclude(("ada", "nobody")), {"bo": 2, "cy": 1}),
        (KeepPeriod("2024-03-04", "2024-03-05"), {"ada": 1, "bo": 1}),
        (lambda c: applied([AtLeast(2), AtMost(3)], c), {"ada": 3, "bo": 2}),
        (
            lambda c: applied([AtLeast(2), TakeBack(reasons.TOO_FEW, ("table",))], c),
            {"ada": 4, "bo": 2, "cy": 1},
        ),
    ],
)
def test_an_edit_keeps_the_total(edit, counts, corpus):
    edited = edit(corpus)
    assert edited.messages["author"].value_counts().to_dict() == counts
    assert edited.rows_in == len(corpus) == 7
    assert isinstance(edited.messages.index, pd.RangeIndex)


@pytest.mark.parametrize("edit", [KeepPeriod("2024-03-05", "2024-03-04"), AtMost(0)])
def test_a_mistaken_edit_is_refused(edit, corpus):
    with pytest.raises(SettingError):
        edit(corpus)


@pytest.mark.parametrize(("keep_undated", "kept"), [(True, ["ada", "cy"]), (False, ["ada"])])
def test_a_period_is_whole_days(keep_undated, kept, corpus_of):
    rows = [("ada", "a", "2024-03-04 23:59:59.999999"), ("bo", "b", "2024-03-05 00:00"), ("cy", "c", None)]
    assert KeepPeriod("2024-03-04", "2024-03-04", keep_undated)(corpus_of(rows)).authors == kept


def test_adding_a_file_again_doubles_nothing(corpus, corpus_of):
    both = combine(corpus, corpus, corpus_of([("di", "new")]))
    assert (len(both), both.rows_in, len(both.sources)) == (8, 15, 3)


def test_formulas_stay_text_in_a_spreadsheet():
    frame = pd.DataFrame({"=name": ["=1+1", "+1", "-1", "@ada", "\tx", " =1", "a;=1"], "score": -1.5})
    cells = list(csv.reader(io.StringIO(spreadsheet_csv(frame).decode("utf-8-sig"))))
    assert [row[0] for row in cells] == ["'=name", "'=1+1", "'+1", "'-1", "'@ada", "'\tx", "' =1", "a;=1"]
    assert cells[1][1] == "-1.5"


def test_an_exported_corpus_reads_back_the_same(corpus_of, write):
    texts = ["=1+1", "'=typed", "@ada hi", 'a,"b"\nc', "null", "'tis", "007"]
    times = ["2024-03-04 09:00:00.25", None, *["2024-03-05"] * 5]
    corpus = corpus_of(list(zip(["007", "NA", "@bo", "1", "-", "x", "x"], texts, times, strict=True)))
    pd.testing.assert_frame_equal(read(write("a.csv", corpus_csv(corpus))).messages, corpus.messages)
