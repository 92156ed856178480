import numpy as np
import pandas as pd
import pytest

from authorship.corpus.corpus import Corpus
from authorship.corpus.folds import PARTS, Passages, Splitter


def folds_of(frame, strangers=False, most_tests=1000):
    passages = Passages.of(Corpus.from_frame(frame).messages)
    splitter = Splitter(passages)
    return (
        passages,
        splitter,
        [splitter.fold(n, strangers=strangers, most_tests=most_tests) for n in range(PARTS)],
    )


def distinct(count):
    return ["note " + "".join(chr(97 + int(digit)) for digit in str(number)) for number in range(count)]


def test_every_text_is_tested_once_and_every_author_is_a_stranger_once():
    frame = pd.DataFrame({"author": list("abcdefghij") * 10, "text": distinct(100)})
    assert sorted(np.concatenate([fold.test for fold in folds_of(frame)[2]])) == list(range(100))
    passages, _, folds = folds_of(frame, strangers=True)
    absent = [set(range(10)) - set(passages.authors[fold.train]) for fold in folds]
    assert sorted(author for authors in absent for author in authors) == list(range(10))


def test_with_times_only_later_messages_are_tested():
    times = pd.Series(pd.date_range("2024-01-01", periods=60)).sample(frac=1, random_state=0).to_numpy()
    passages, _, folds = folds_of(
        pd.DataFrame({"author": list("ab") * 30, "text": distinct(60), "time": times})
    )
    for author in (0, 1):
        train, test = (rows[passages.authors[rows] == author] for rows in (folds[0].train, folds[0].test))
        assert len(test) == 6
        assert times[passages.messages[train]].max() < times[passages.messages[test]].min()


@pytest.mark.parametrize("strangers", [False, True])
def test_near_copies_and_passages_never_straddle_a_fold(strangers):
    texts = distinct(60)
    texts[::7] = [f"Ran {number} km http://example.org/{number}" for number in range(9)]
    texts[1], texts[50] = "alpha beta " * 300, "gamma delta " * 300
    passages, _, folds = folds_of(pd.DataFrame({"author": list("abcde") * 12, "text": texts}), strangers)
    for fold in folds:
        train, test = ({passages.texts[row][:3] for row in rows} for rows in (fold.train, fold.test))
        assert "Ran" not in train & test
        assert not set(passages.messages[fold.train]) & set(passages.messages[fold.test])


def test_a_lone_document_gives_up_a_contiguous_block():
    frame = pd.DataFrame({"author": ["a", "b"], "text": ["alpha beta " * 910, "gamma delta " * 830]})
    passages, splitter, folds = folds_of(frame)
    assert splitter.lone_documents == [0, 1]
    for fold in folds:
        assert np.diff(fold.test[passages.authors[fold.test] == 0]).tolist() == [1]


def test_a_prolific_author_does_not_take_over_the_tests():
    frame = pd.DataFrame({"author": ["a"] * 500 + ["b"] * 20, "text": distinct(520)})
    passages, _, folds = folds_of(frame, most_tests=10)
    assert np.bincount(passages.authors[folds[0].test]).tolist() == [10, 4]
