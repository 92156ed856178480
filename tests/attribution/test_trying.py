import pytest

import authorship
from authorship import Rule
from authorship.attribution.guessing import sizes_on_offer, typical_case, working_size


@pytest.fixture(scope="module")
def unseen():
    return authorship.sample("town", unseen=True).messages


def test_the_size_is_the_smallest_at_which_most_cases_get_their_name(sample_model, unseen):
    sizes = sizes_on_offer(sample_model, unseen)
    size = working_size(sample_model, sizes)
    works = [sample_model.operating_point(size=one).recall.value >= 0.5 for one in sizes if one <= size]
    assert works[-1] and not any(works[:-1])
    assert sizes_on_offer(sample_model, unseen.groupby("author").head(1)) == [1]


def test_the_typical_case_is_named_rightly_and_counts_the_failures(sample_model, unseen):
    typical = typical_case(sample_model, unseen, 1)
    assert sample_model.case(list(typical.writer.texts)).answer().author == typical.writer.name
    assert 0 < typical.named_rightly < typical.tried
    assert typical == typical_case(sample_model, unseen, 1)


def test_no_case_is_typical_where_none_gets_a_name(sample_model, unseen):
    assert typical_case(sample_model.with_rule(Rule(threshold=1.0)), unseen, 1) is None
    assert typical_case(sample_model, unseen[~unseen["author"].isin(sample_model.authors)], 1) is None
