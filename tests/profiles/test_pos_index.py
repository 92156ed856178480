import pytest

from authorship.errors import SettingError
from authorship.features.pos_patterns import PosSettings
from authorship.profiles.pos_index import PosProfiles

TEXTS = {
    "@somebody the big cat saw a red dog. We saw.": "ann",
    "The old tree. A cat.": "ann",
    "We saw the cat. They saw a dog.": "bob",
    "We really saw it. They never saw.": "bob",
    "?!": "cy",
}


def index(tagger, **settings):
    return PosProfiles(TEXTS, TEXTS.values(), PosSettings(tagger=tagger, **settings))


def marked(concordance):
    return [[row.text[begin:end] for begin, end in row.spans] for row in concordance.itertuples()]


def column_of(profiles, pattern):
    return profiles.patterns().set_index("pattern")["column"][pattern]


def test_an_authors_patterns_stand_against_the_others(toy_tagger):
    profiles = index(toy_tagger)
    own = profiles.patterns("ann").set_index("pattern")
    assert own.loc["JJ NN", ["share", "others_share", "only_this_author"]].tolist() == [0.5, 0, True]
    assert own.loc["JJ NN", "description"] == "adjective + noun"
    shared = profiles.patterns("bob").set_index("pattern").loc["DT NN"]
    assert shared[["share", "others_share", "only_this_author"]].tolist() == [0.5, 0.25, False]
    assert profiles.patterns("cy").empty


def test_the_revised_signature_is_listed_whatever_the_top(toy_tagger):
    assert set(index(toy_tagger).patterns("ann", top=0)["pattern"]) == {"DT JJ", "JJ NN"}


def test_the_concordance_marks_every_match_in_the_original_text(toy_tagger):
    profiles = index(toy_tagger)
    assert marked(profiles.concordance(column_of(profiles, "JJ NN"))) == [
        ["big cat", "red dog"],
        ["old tree"],
    ]
    column = column_of(profiles, "DT NN")
    assert marked(profiles.concordance(column, "bob")) == [["the cat", "a dog"]]
    assert marked(profiles.concordance(column, "bob", others=True)) == [["A cat"]]
    assert profiles.concordance(column, limit=1)["row"].tolist() == [1]
    assert profiles.concordance(column, "cy").empty


def test_a_skip_gram_is_marked_with_its_gap_and_overlaps_are_joined(toy_tagger):
    texts = ["the big red old cat saw a big old dog", "a big red cat", "we saw"]
    profiles = PosProfiles(texts, ["ann", "ann", "bob"], PosSettings(gap=1, tagger=toy_tagger))
    found = profiles.concordance(column_of(profiles, "JJ NN"))
    assert marked(found) == [["red old cat", "big old dog"], ["big red cat"]]


def test_unknown_authors_and_columns_are_refused(toy_tagger):
    with pytest.raises(SettingError, match="no author"):
        index(toy_tagger).patterns("nobody")
    with pytest.raises(SettingError, match="no tag pattern"):
        index(toy_tagger).concordance(10_000)
