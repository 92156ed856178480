"""What is claimed for the two samples."""

import pytest

import authorship
from authorship import Rule
from authorship.corpus import chit_chat
from authorship.workspace.sample import OPENING
from benchmarks.chat_sample import promise


def test_the_town_gives_names_often_enough_for_a_demo(sample_model):
    point = sample_model.operating_point()
    assert point.recall.value >= 0.35 and not point.caveat
    assert sample_model.card.second_accounts == ()


def test_the_opening_message_is_named_by_its_habits_alone(sample_model):
    assert "nanna" not in OPENING.lower() and OPENING not in sample_model.texts
    plain = OPENING.replace("Ever so", "Very").replace(" dear...", ",")
    assert sample_model.attribute([OPENING, plain], strangers=0.2)["answer"].tolist() == ["nanna_quibble", ""]


def test_an_unknown_sample_is_refused():
    with pytest.raises(authorship.AuthorshipError, match="'town' or 'chat'"):
        authorship.sample("city")


@pytest.mark.slow
def test_the_promise_holds_on_real_messages():
    known, later = authorship.sample("chat").messages, authorship.sample("chat", unseen=True).messages
    assert not later["text"].isin(known["text"]).any()
    assert not chit_chat.has_contact_details(known["text"]).any()
    assert known["author"].str.fullmatch("[A-Z][a-z]+").all()
    model = authorship.train(known)
    assert len(model.authors) == 12 and model.card.second_accounts == ()
    for size in (1, 5):
        found = promise(model, later, Rule(), size)
        assert found["promised"] == "yes" and found["names given"] >= 50
        assert found["precision"] >= 90 and found["strangers named"] <= 10
