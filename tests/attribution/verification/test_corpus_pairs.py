from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from authorship.attribution.verification.accounts import Accounts
from authorship.attribution.verification.likely_pairs import _by_chance, likely_pairs
from authorship.attribution.verification.neighbours import Neighbours
from authorship.charts.author_map import author_map
from authorship.charts.author_tree import author_tree
from authorship.errors import CorpusError

ALIAS = "<b>alias</b>"


@pytest.fixture(scope="module")
def with_alias(messages):
    later = (messages["author"] == "tilly_twospokes") & (messages["time"] > messages["time"].median())
    return messages.assign(author=messages["author"].mask(later, ALIAS))


def test_a_second_account_comes_first(with_alias):
    found = likely_pairs(with_alias)
    top = found.table.iloc[0]
    assert {top["first"], top["second"]} == {"tilly_twospokes", ALIAS}
    assert top["log10_ratio"] > 1 > found.table["log10_ratio"][1:].max()
    assert found.table["by_chance"].is_monotonic_increasing
    assert found.compared + found.withheld == 13 * 12 / 2
    rare = replace(found, table=found.table.assign(by_chance=found.table.index + 0.01))
    assert "1 stands out" in rare.summary


def test_different_people_do_not(messages):
    assert "none stands out" in likely_pairs(messages).summary


def test_an_account_of_copies_is_listed_and_not_matched(messages):
    copier = messages[messages["author"] == "hal_brackwater"].head(30).assign(author="copier")
    assert likely_pairs(pd.concat([messages, copier])).left_out["account"].tolist() == ["copier"]


def test_chance_foresees_the_top_of_unrelated_scores():
    scores = np.random.default_rng(0).exponential(size=20_000)
    assert _by_chance(scores, np.sort(scores)[[-10, -100, -1000]]) == pytest.approx([10, 100, 1000], rel=0.5)


def test_a_second_account_is_nearest_on_the_map_and_in_the_tree(with_alias):
    neighbours = Neighbours.of(Accounts.of(with_alias))
    assert neighbours.nearest(ALIAS, 2) == [ALIAS, "tilly_twospokes"]
    tree = neighbours.tree(neighbours.names)
    assert tree.loc[tree["author"].isin([ALIAS, "tilly_twospokes"]), "parent"].nunique() == 1
    for figure in (author_map(neighbours.map, [ALIAS]), author_tree(tree, ALIAS)):
        assert "&lt;b&gt;alias" in str(figure.to_dict()) and ALIAS not in str(figure.to_dict())


def test_a_map_takes_three_authors_or_many(messages):
    def among(count):
        return Accounts.of(messages.assign(author=np.arange(len(messages)) % count))

    for count in (3, 25):
        assert len(Neighbours.of(among(count)).map.dropna().drop_duplicates(["x", "y"])) == count
    with pytest.raises(CorpusError, match="3 authors"):
        Neighbours.of(among(2))
    with pytest.raises(CorpusError, match="too small"):
        likely_pairs(messages[messages["author"] < "i"])
