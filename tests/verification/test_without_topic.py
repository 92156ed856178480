import re

import pandas as pd
import pytest

import authorship
from authorship.errors import SettingError
from authorship.features.function_words import stop_list
from authorship.likelihood.cohort import Cohort
from authorship.profiles.traits import TRAITS


def test_style_links_two_accounts_and_shows_no_content_word(background, of, second_account):
    found = authorship.compare(background, of("dazza_of_wimble"), second_account, method="style")
    assert (found.method, found.log10_ratio > 0) == ("style", True)
    wordings = set(found.habits["habit"]) - {trait.words for trait in TRAITS}
    quoted = " ".join(re.findall("“(.*)”", "\n".join(wordings))).lower()
    assert set() < set(re.findall(r"\w[\w'’]+", quoted)) <= stop_list("en")


def test_an_index_of_another_method_is_not_used(messages, second_account):
    direct = authorship.search(messages, second_account, top=3, method="style")
    assert direct["candidate"][0] == "dazza_of_wimble"
    index = authorship.AccountIndex.of(messages)
    assert authorship.search(index, second_account, top=3, method="style").equals(direct)


def test_an_index_is_searched_by_its_own_method(messages, second_account, monkeypatch):
    direct = authorship.search(messages, second_account, top=3, method="style")
    index = authorship.AccountIndex.of(messages, method="style")
    monkeypatch.delattr(Cohort, "of")  # Nothing is learnt again.
    pd.testing.assert_frame_equal(authorship.search(index, second_account, top=3), direct)


def test_other_names_are_refused(background, of):
    with pytest.raises(SettingError, match="ensemble or style"):
        authorship.verify(background, of("dazza_of_wimble"), of("nanna_quibble"), method="deep")
