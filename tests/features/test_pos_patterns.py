import random
from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest

from authorship.errors import SettingError
from authorship.features.pos_mining import decode, encode, find, most_frequent
from authorship.features.pos_patterns import PosSettings, PosSignatures, join_texts
from authorship.text.tag_cache import TaggedText
from authorship.text.tagging import Tagged

# Table 1 of the paper. The first sentence's tags are ours.
TABLE_1 = [
    "VB IN NNP PRP$ NNP NNP",
    "IN DT NNP NNP VBD NN",
    "PRP VBP PRP VBD DT NN",
    "RB RB",
    "DT NN VBD JJ CC JJ CC RB NNP CC PRP VBP VBP TO VB PRP RB PRP VBD TO JJ",
    "CC RB DT NN",
]


def tagged_from(sentences):
    """One text a sentence."""
    split = [sentence.split() for sentence in sentences]
    return Tagged.join([TaggedText(tags, [0] * len(tags), [0] * len(tags), [len(tags)]) for tags in split])


def spelled(tagged, patterns):
    return [" ".join(tagged.names[number] for number in decode(pattern)) for pattern in patterns.tolist()]


def brute_force(sentence, shortest, longest, gap):
    tags = sentence.split()
    return {
        " ".join(tags[at] for at in places)
        for length in range(shortest, longest + 1)
        for places in combinations(range(len(tags)), length)
        if all(after - before <= gap + 1 for before, after in pairwise(places))
    }


@pytest.mark.parametrize(
    ("pattern", "gap", "sentences"),
    [
        ("DT NN", 3, [1, 2, 4, 5]),
        ("DT NN", 0, [2, 4, 5]),
        ("NNP VBP VBP PRP RB", 3, [4]),
        ("NN", 3, [1, 2, 4, 5]),
    ],
)
def test_the_papers_examples(pattern, gap, sentences):
    tagged = tagged_from(TABLE_1)
    code = encode(tagged.names.index(name) for name in pattern.split())
    assert find(tagged, np.arange(6), np.array([code]), gap=gap).sentences.tolist() == sentences


def test_dt_nn_is_the_top_skip_gram_in_four_of_six_sentences():
    tagged = tagged_from(TABLE_1)
    patterns, counts = most_frequent(tagged, np.arange(6), top=1, shortest=2, longest=5, gap=3)
    assert (spelled(tagged, patterns), counts.tolist()) == (["DT NN"], [4])


@pytest.mark.parametrize("seed", range(60))
def test_mining_and_matching_equal_brute_force(seed):
    rng = random.Random(seed)
    sentences = [" ".join(rng.choices("ABCD", [5, 3, 2, 1], k=rng.randint(1, 10))) for _ in range(15)]
    chosen = np.array(rng.sample(range(15), rng.randint(0, 15)), int)
    shortest, gap, top = rng.randint(1, 3), rng.randint(0, 3), rng.choice([1, 5, 30, 5000])
    longest = rng.randint(shortest, 6)
    held = [brute_force(sentences[number], shortest, longest, gap) for number in chosen]
    counted = Counter(pattern for patterns in held for pattern in patterns)
    expected = sorted(counted.items(), key=lambda item: (-item[1], len(item[0]), item[0]))[:top]

    tagged = tagged_from(sentences)
    patterns, counts = most_frequent(tagged, chosen, top=top, shortest=shortest, longest=longest, gap=gap)
    assert list(zip(spelled(tagged, patterns), counts.tolist(), strict=True)) == expected

    patterns = np.sort(patterns)
    found = find(tagged, chosen, patterns, gap=gap)
    pairs = zip(spelled(tagged, patterns[found.patterns]), found.sentences.tolist(), strict=True)
    assert sorted(pairs) == sorted(
        (pattern, place) for pattern, _ in expected for place, own in enumerate(held) if pattern in own
    )


def test_signatures_reference_patterns_and_the_quorum():
    tagged = tagged_from(["A B C", "A B C", "A B D", "A E", "A E", "A E C"])
    authors = [[np.array([number]) for number in own] for own in ([0, 1, 2], [3, 4, 5])]

    def sets(table, quorum):
        found = PosSignatures.of(tagged, authors, PosSettings(shortest=1, longest=1, quorum=quorum))
        return ["".join(spelled(tagged, found.patterns[row])) for row in getattr(found, table)]

    assert sets("signatures", 1) == ["AB", "AE"]
    assert sets("signatures", 0.67) == ["ABC", "AE"]
    assert sets("reference", 0.67) == ["ACE", "ABC"]
    assert sets("revised", 0.67) == ["B", "E"]


def test_messages_are_joined_into_three_texts_or_into_one_when_they_are_few():
    authors = np.array([1, 0] * 5 + [0] * 85)
    many, few = join_texts(tagged_from(["A"] * 95), np.arange(95), authors)
    assert [len(text) for text in many] == [30, 30, 30]
    assert [text.tolist() for text in few] == [[0, 2, 4, 6, 8]]


@pytest.mark.parametrize("wrong", [{"top": 0}, {"shortest": 3}, {"longest": 7}, {"gap": -1}, {"quorum": 0}])
def test_settings_out_of_range_are_refused(wrong):
    with pytest.raises(SettingError, match="Choose"):
        PosSettings(**wrong)
