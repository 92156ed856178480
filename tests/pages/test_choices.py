import pytest

from authorship.features.pos_patterns import PosSettings
from authorship.workspace.store import write_json
from pages.shared import binding


@pytest.mark.parametrize("wrong", [["corpus"], {"corpus": 7, "model": [], "question": {"a": 1}}])
def test_a_wrong_shaped_address_is_an_empty_one(workspace, open_page, wrong):
    write_json(workspace.folder / "choices" / "address.json", wrong)
    assert "needs a model" in open_page("attribute").info[0].value


@pytest.mark.parametrize("wrong", [None, [1], "gap", {"gap": "wide"}, {"gap": 99}, {"other": 1}])
def test_wrong_shaped_settings_are_the_defaults(monkeypatch, wrong):
    monkeypatch.setattr(binding, "setting", lambda key: wrong)
    assert binding.settings_of(PosSettings, "authors-pos") == PosSettings()
