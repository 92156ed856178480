import pytest

import authorship
from authorship.attribution.guessing import HiddenWriter, Outcome, hide_writer
from authorship.attribution.wording import SOMEONE_ELSE
from authorship.corpus.keeping_out import kept_out

RIGHT, WRONG, PASSED = Outcome


@pytest.mark.parametrize("share", [0, 0.3])
def test_writers_take_turns_and_some_are_strangers(sample_model, share):
    unseen, hidden = authorship.sample("town", unseen=True).messages, []
    for seed in range(100):
        hidden.append(hide_writer(sample_model, unseen, share, hidden, seed))
    assert sum(one.stranger for one in hidden) == pytest.approx(100 * share, rel=0.35)
    assert all(one.stranger == (one.name not in sample_model.authors) for one in hidden)
    assert len(set([one.name for one in hidden if not one.stranger][:10])) == 10
    assert {len(one.texts) for one in hidden} == {5}


def test_the_score():
    known, stranger = HiddenWriter("ada", False, ()), HiddenWriter("cy", True, ())
    guesses = ("ada", SOMEONE_ELSE, None)
    assert [known.room_outcome(guess) for guess in guesses] == [RIGHT, WRONG, PASSED]
    assert [stranger.room_outcome(guess) for guess in guesses] == [WRONG, RIGHT, PASSED]
    assert [known.model_outcome(name) for name in ("ada", "bo", "")] == [RIGHT, WRONG, PASSED]
    assert [stranger.model_outcome(name) for name in ("ada", "")] == [WRONG, RIGHT]


def test_the_newest_messages_and_a_few_writers_are_kept_out(sample_corpus):
    messages = sample_corpus.messages
    out = kept_out(messages)
    last_learned = messages[~out].groupby("author")["time"].max()
    assert len(last_learned) == 10
    later = messages[out & messages["author"].isin(last_learned.index)]
    assert (later["time"] >= later["author"].map(last_learned)).all() and len(later) == 80


def test_no_suspect_is_made_a_stranger(sample_corpus):
    messages = sample_corpus.messages
    suspects = sample_corpus.authors[:11]
    assert set(messages.loc[~kept_out(messages, suspects), "author"]) == set(suspects)
