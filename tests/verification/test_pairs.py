import numpy as np
import pandas as pd
import pytest

from authorship import pairs
from authorship.charts.author_map import author_map, author_tree
from authorship.errors import CorpusError
from authorship.verification.neighbours import Neighbours
from authorship.verification.pairs import NO_FINDING, _strength, expected_by_chance, likely_pairs

ALIAS, DAZZA = "<b>alias</b>", "dazza_of_wimble"


@pytest.fixture(scope="module")
def with_alias(messages, second_account):
    return pd.concat([messages, second_account.assign(author=ALIAS)])


def test_a_second_account_stands_out_and_copiers_form_a_group(with_alias, of, table):
    copied = of("hal_brackwater")[:30]
    found = likely_pairs(pd.concat([with_alias, table(copier=copied, echo=copied[:20], quiet=["Hello"])]))
    assert found.table.columns[:5].tolist() == ["first", "second", "log10_ratio", "by_chance", "reason"]
    top, copy = found.table.iloc[0], found.table.iloc[1]
    assert {top["first"], top["second"]} == {DAZZA, ALIAS} and top["by_chance"] <= 0.1
    assert top["log10_ratio"] > max(2, found.table["log10_ratio"][1:].max() + 0.5)
    assert "same text" in copy["reason"] and np.isnan(copy["log10_ratio"]) and copy["group"] == 2
    assert found.groups.groupby("group")["account"].agg(set).tolist() == [
        {DAZZA, ALIAS},
        {"hal_brackwater", "copier", "echo"},
    ]
    assert "1 stands out" in found.summary and "post the same text" in found.summary
    assert found.left_out["reason"].tolist() == ["only text that others post too"] * 2 + ["too little text"]


def test_copies_are_reported_where_style_cannot_be_compared(of, table):
    found = likely_pairs(table(**dict.fromkeys("abc", of(DAZZA)[:10])))
    assert found.groups["group"].tolist() == [1, 1, 1] and "0 of 3 qualify" in found.summary
    assert found.table["reason"].str.contains("same text").all()


def test_only_a_pair_that_stands_out_is_said_to_support_one_writer(with_alias):
    table = pairs(with_alias)
    assert table["strength"].str.contains("for one writer").tolist() == (table["link"] == "style").tolist()
    assert _strength(2.5, by_chance=40) == NO_FINDING


def test_an_unrelated_account_hardly_moves_a_pair(with_alias):
    def top(corpus):
        return pairs(corpus, top=1).iloc[0]

    whole = top(with_alias)
    for name in ("hal_brackwater", "nanna_quibble", "major_grumbold"):
        less = top(with_alias[with_alias["author"] != name])
        assert (
            abs(less["score"] - whole["score"]) < 0.1
            and abs(less["log10_ratio"] - whole["log10_ratio"]) < 0.2
        )


def test_different_people_do_not_and_nor_do_medleys(messages):
    assert "none stands out" in likely_pairs(messages).summary
    medleys = messages.assign(author=np.random.default_rng(0).permutation(messages["author"]))
    assert pairs(medleys, top=3)["by_chance"].min() > 0.1


def test_chance_foresees_the_top_of_unrelated_scores():
    scores = np.sort(np.random.default_rng(0).exponential(size=20_000))[::-1]
    assert expected_by_chance(scores)[[10, 100, 1000]] == pytest.approx([10, 100, 1000], rel=0.5)


def test_a_second_account_is_nearest_in_the_list_and_in_the_tree(with_alias):
    neighbours = Neighbours.of(with_alias)
    ranked = neighbours.like(ALIAS)
    assert ranked.loc[0, ["author", "rank_back"]].tolist() == [DAZZA, 1] and len(ranked) == 12
    tree = neighbours.tree(list(neighbours.names))
    assert tree.loc[tree["author"].isin([ALIAS, DAZZA]), "parent"].nunique() == 1
    for figure in (author_map(neighbours.map, [ALIAS]), author_tree(tree, ALIAS)):
        assert "&lt;b&gt;alias" in str(figure.to_dict()) and ALIAS not in str(figure.to_dict())


@pytest.mark.slow
def test_a_map_takes_three_authors_or_many(messages):
    def among(count):
        return messages.assign(author=np.arange(len(messages)) % count)

    for count in (3, 25):
        assert len(Neighbours.of(among(count)).map.dropna().drop_duplicates(["x", "y"])) == count
    with pytest.raises(CorpusError, match="has 2"):
        Neighbours.of(among(2))
    with pytest.raises(CorpusError, match="3 of 3 qualify"):
        pairs(among(3))


def test_a_few_pairs_that_happen_to_lie_close_do_not_make_the_next_stand_out():
    assert expected_by_chance(np.append(3, np.linspace(0.5, 0, 44)))[0] > 1
