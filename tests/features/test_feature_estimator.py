import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline, make_union
from sklearn.svm import LinearSVC

from authorship.errors import CorpusError, SettingError
from authorship.features.estimator import FeatureExtractor

TEXTS = [form.format(f"thing{n}") for n in range(9) for form in ("oh the {} I saw!!", "We regret a {}, sir.")]
AUTHORS = ["Ada", "Bo"] * 9


@pytest.mark.parametrize("family", ["characters", "words", "patterns"])
def test_a_family_works_in_cross_validation(family):
    pipeline = make_pipeline(FeatureExtractor(family), LinearSVC())
    assert cross_val_score(pipeline, TEXTS, AUTHORS, cv=3).tolist() == [1, 1, 1]


def test_a_clone_has_the_settings_and_a_union_names_its_columns():
    extractor = clone(FeatureExtractor("words").fit(TEXTS, AUTHORS)).set_params(min_count=9)
    assert extractor.get_params() == {"family": "words", "min_count": 9}
    union = make_union(extractor, FeatureExtractor("patterns"))
    assert union.fit_transform(TEXTS, AUTHORS).shape == (18, len(union.get_feature_names_out()))
    assert "featureextractor-2__the … I" in union.get_feature_names_out()


def test_mistakes_are_explained():
    with pytest.raises(SettingError, match="characters, words, patterns"):
        FeatureExtractor("letters").fit(TEXTS, AUTHORS)
    with pytest.raises(CorpusError, match="an author for each"):
        FeatureExtractor().fit(TEXTS, AUTHORS[1:])


def test_a_table_of_one_column_is_a_text_a_row():
    frame = pd.DataFrame({"tweet": ["oh ok then", "well oh ok", "no"], "author": "Ada"})
    matrix = FeatureExtractor("words").fit_transform(frame[["tweet"]], frame[["author"]])
    assert matrix.toarray().tolist() == [[1], [1], [0]]
