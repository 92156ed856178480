import authorship
from tests.stored.test_format_2 import FORMAT_2, check_answers


def test_a_model_of_format_2_keeps_its_encoder_and_gives_the_candidates_that_it_gave(monkeypatch, tmp_path):
    monkeypatch.delattr("authorship.methods.deep.tuning.fine_tune")
    model = authorship.load(FORMAT_2 / "deep.model")
    check_answers(model, "deep")
    assert model.calibration.weights[model.card.members.index("encoder")] > 0
    model.save(tmp_path / "again.model")
    check_answers(authorship.load(tmp_path / "again.model"), "deep")
