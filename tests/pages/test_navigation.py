import pytest

from pages.shared.navigation import PAGES


@pytest.mark.parametrize("name", PAGES)
def test_every_page_opens_in_an_empty_workspace(open_page, name):
    assert open_page(name).title[0].value
