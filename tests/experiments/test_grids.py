import pandas as pd
import pytest

from authorship.errors import CorpusError, SettingError
from authorship.experiments.experiment import ExperimentSettings
from authorship.experiments.grids import by_authors, by_size


def corpus(*counts):
    rows = [(f"a{author}", f"{author} {n}") for author, count in enumerate(counts) for n in range(count)]
    return pd.DataFrame(rows, columns=["author", "text"])


def shapes(samples):
    return sorted({(sample.authors, sample.size) for sample in samples})


def test_a_grid_that_fits_has_disjoint_groups_and_nested_sizes():
    samples, notes = by_size(corpus(*[12] * 7), ExperimentSettings(sizes=(4, 10), group_size=3))
    assert notes == []
    found = {(sample.size, sample.group): sample.messages for sample in samples}
    assert sorted(found) == [(4, 0), (4, 1), (10, 0), (10, 1)]
    assert set(found[10, 0].author).isdisjoint(found[10, 1].author)
    assert set(found[4, 1].text) < set(found[10, 1].text)
    assert found[10, 0].author.value_counts().tolist() == [10] * 3


def test_a_grid_too_large_shrinks_and_says_so():
    messages = corpus(*[130] * 11, 120, 3)
    samples, notes = by_size(messages, ExperimentSettings())
    assert shapes(samples) == [(12, 50), (12, 100), (12, 120)]
    assert "50 / 100 / 200 / 500 / 1,000 messages an author, so this uses 50 / 100 / 120" in notes[0]
    samples, notes = by_authors(messages, ExperimentSettings())
    assert shapes(samples) == [(3, 120), (6, 120), (12, 120)]
    assert len(notes) == 2


@pytest.mark.parametrize("counts", [(), (50,), (50, 1, 1)])
def test_a_corpus_without_two_usable_authors_is_refused(counts):
    with pytest.raises(CorpusError, match="two authors"):
        by_size(corpus(*counts), ExperimentSettings())


@pytest.mark.parametrize("wrong", [{"sizes": ()}, {"sizes": (1, 50)}, {"folds": 1}, {"gaps": (9,)}])
def test_settings_out_of_range_are_refused(wrong):
    with pytest.raises(SettingError):
        ExperimentSettings(**wrong)
