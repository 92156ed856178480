"""No confident wrong name: suspects, a reference population, poor matches, and the promises."""

import numpy as np
import pandas as pd
import pytest

import authorship
from authorship import Rule
from authorship.attribution import evidence
from authorship.attribution.answers import decide
from authorship.attribution.model import Model
from authorship.charts.report import case_report
from authorship.cli.main import main
from authorship.decision import validation
from authorship.decision.suspect_ratios import SuspectRatios
from authorship.errors import CorpusError, SettingError
from tests.writers import written


def fives(messages):
    return [own.tolist()[at : at + 5] for _, own in messages.groupby("author")["text"] for at in (0, 5)]


@pytest.fixture(scope="module")
def known():
    return written(range(30), 100)


@pytest.fixture(scope="module")
def model(known):
    return authorship.train(known)


@pytest.mark.parametrize("share", [0.2, 0.5])
def test_a_trained_model_keeps_its_promise(model, share):
    own, strangers = written(range(30), 60, seed=1), written(range(100, 160), 30)
    answers = model.attribute(own["text"], strangers=share)["answer"]
    right, named = (answers == own["author"]).mean(), (answers != "").mean()
    strangers_named = (model.attribute(strangers["text"], strangers=share)["answer"] != "").mean()
    assert not model.operating_point(Rule(share)).caveat
    assert (1 - share) * right / ((1 - share) * named + share * strangers_named) > 0.88
    assert right > 0.1
    assert strangers_named < 0.1


def test_several_messages_have_rates_of_their_own(model):
    case = model.case(written([3], 5, seed=2)["text"])
    point = case.operating_point()
    assert (case.size, point.cases) == (5, "cases of 5 messages")
    assert point.recall.value > 2 * model.operating_point().recall.value
    assert "for cases of 5 messages" in case_report(case)
    assert str(point.recall) in case_report(case)
    assert (
        np.mean([bool(model.case(texts).answer().author) for texts in fives(written(range(100, 130), 10))])
        < 0.1
    )


def test_validation_and_attribute_give_the_same_answers(known, monkeypatch):
    """The first fold's scorer, asked about that fold's messages, says what the record holds."""
    odd = pd.DataFrame({"author": "w1", "text": ["🙂 🙂 " + "🎉" * count for count in range(1, 9)]})
    odd.loc[0, "text"] = " ".join(written([1], 9, seed=3)["text"])
    corpus, seen = pd.concat([odd, known[known["author"].str.len() == 2]]), {}
    planned = validation.plan
    monkeypatch.setattr(
        validation, "plan", lambda *given: seen.setdefault("plan", (planned(*given), given))[0]
    )
    model = authorship.train(corpus)
    (folds, (passages, *_)), method = seen["plan"], authorship.methods.ensemble.Ensemble()
    refusals = 0
    for number in range(5):
        fold = folds[number][0]
        authors, texts = passages.authors[fold.train], [passages.texts[row] for row in fold.train]
        parts = {
            "scorer": method.fit(method.prepare(passages.texts), fold.train, authors),
            "whitening": type(model.whitening).fit(model.profile.vectors(texts), authors),
        }
        writers = np.where(
            np.isin(np.arange(len(model.texts)), passages.messages[fold.train]), model.writers, -1
        )
        ratios = SuspectRatios.of(model.population, model.texts, writers, model.scorer.preprocessing)
        parts["derived"] = {"ratios": ratios}
        held_out = model.out_of_fold.known
        held_out = held_out.take(np.isin(held_out.messages, passages.messages[fold.test]))
        texts = [model.texts[at] for at in held_out.messages]
        table = Model(**vars(model) | parts).attribute(texts, strangers=0.2)
        recorded = decide(model, held_out.posteriors, Rule(), 1)
        assert table["answer"].tolist() == recorded["answer"].tolist()
        assert table["candidate"].tolist() == recorded["candidate"].tolist()
        np.testing.assert_allclose(table["probability"], recorded["probability"], atol=1e-3)
        refusals += table["reason"].str.contains("no words").sum()
    assert refusals == 7


@pytest.mark.parametrize("suspects", [["w4"], ["w4", "w11"]])
def test_only_suspects_are_named_and_the_reference_stands_for_someone_else(known, suspects):
    model = authorship.train(known, suspects=suspects)
    assert (model.authors, model.card.reference_authors) == (tuple(sorted(suspects)), 30 - len(suspects))
    own = written([4], 100, seed=1)["text"]
    assert (model.attribute(own)["answer"] == "w4").mean() > 0.4
    for others in (range(20, 30), range(100, 140)):
        table = model.attribute(written(others, 20, seed=1)["text"], top=5, strangers=0.2)
        assert (table["answer"] != "").mean() < 0.12  # 10%, and the error of so small a sample.
        assert set(table["candidate"]) <= {"", *suspects}
    assert not any(model.case(texts).answer().author for texts in fives(written(range(20, 30), 10, seed=1)))
    copy = model.case(known["text"].iloc[-1])
    assert "a reference author" in copy.answer().notes[0]
    assert evidence.contrast(copy, "a reference author").margin < 0
    assert "w29" not in case_report(copy)


def test_the_command_takes_a_reference_file_or_the_other_authors(known, tmp_path, capsys):
    known = known[known["author"].str.len() == 2]
    known.to_csv(everyone := str(tmp_path / "all.csv"), index=False)
    known[known["author"] == "w4"].to_csv(one := str(tmp_path / "one.csv"), index=False)
    assert main(["train", everyone, "--suspect", "w4", "--output", str(tmp_path / "a")]) == 0
    assert main(["train", one, "--reference", everyone, "--output", str(tmp_path / "b")]) == 0
    for name in "ab":
        card = authorship.load(tmp_path / name).card
        assert (card.authors, card.reference_authors, card.messages) == (("w4",), 9, 1000)
    assert main(["train", everyone, "--suspect", "W4", "--output", str(tmp_path / "c")]) == 2
    assert "'W4' is not among" in capsys.readouterr().err


def test_bad_roles_are_refused_with_the_cause(known):
    with pytest.raises(SettingError, match="Did you mean w12"):
        authorship.train(known, suspects="w12x")
    with pytest.raises(CorpusError, match="anyone but the suspects"):
        authorship.train(known, reference=known.head(5))
    with pytest.raises(CorpusError, match="No message by the suspect mute"):
        authorship.train(
            pd.concat([known, pd.DataFrame({"author": ["mute"], "text": "ok"})]), suspects=["mute"]
        )


def test_authors_with_too_little_text_join_the_reference_population(known):
    model = authorship.train(pd.concat([known.head(300), written(range(100, 700), 2)]))
    assert model.authors == ("w0", "w1", "w2")
    assert model.card.notes[0].startswith("600 of the authors had too little text")
    assert (model.attribute(written(range(800, 900), 5)["text"], strangers=0.2)["answer"] != "").mean() < 0.1
    assert (model.attribute(written([1], 50, seed=1)["text"])["answer"] == "w1").mean() > 0.3


@pytest.mark.parametrize("text", ["a" * 3000, "ha" * 100, "bal " * 20, "the bal and " * 300])
@pytest.mark.parametrize("strangers", [0, 0.2])
def test_repetition_is_unlike_anyone(model, text, strangers):
    row = model.attribute(text, strangers=strangers, threshold=0).iloc[0]
    assert row["answer"] == ""
    assert "unlike the closest author's own texts" in row["reason"]


def test_two_writers_given_as_one_get_no_name(model):
    answers = [model.case(written([one, one + 1], 10, seed=1)["text"]).answer() for one in range(0, 20, 2)]
    assert not any(answer.author for answer in answers)
    assert sum("disagree with each other" in answer.reason for answer in answers) >= 7


def test_a_suspect_alone_in_their_kind_of_text_does_not_get_every_such_text():
    model = authorship.train(pd.concat([written(range(12), 50, tail=" #news"), written([50], 50)]))
    table = model.attribute(written(range(100, 110), 10)["text"], strangers=0.2)
    assert (table["candidate"] == "w50").mean() > 0.5
    assert (table["answer"] == "w50").mean() < 0.05


def test_a_lead_that_rests_on_one_word_says_so(known):
    own = known["author"].eq("w7") & (np.arange(len(known)) % 2 == 0)
    model = authorship.train(known.assign(text=known["text"].mask(own, known["text"] + " Zxqwick")))
    plain = written([100], 8)["text"]
    table = model.attribute(plain + " Zxqwick")
    framed = table[table["answer"] == "w7"]
    assert len(framed) >= 3
    for row, note in framed["note"].items():
        chance = model.case(plain[row]).candidates().set_index("author")["probability"]["w7"]
        assert (
            note == "The lead rests on one word, “Zxqwick”, which anyone could add. "
            f"Without it the chance is {chance:.0%}."
        )
        assert model.case(table["text"][row]).answer().notes == (note,)


def test_edited_copies_and_quotations_are_pointed_out(model):
    text = max(model.texts[:100], key=len)
    fresh = written([100], 3)["text"].tolist()
    notes = model.attribute([text.replace(" ", " honestly ", 1), " ".join([*fresh, text]), fresh[0]])["note"]
    assert ("edited copy" in notes[0], "quote" in notes[1], "known messages" in notes[2]) == (
        True,
        True,
        False,
    )
    assert "under w0" in notes[0]


def test_one_days_topic_does_not_hold_in_the_evidence(known, tmp_path):
    known = known.head(1000).assign(time=pd.date_range("2020-01-01", periods=1000))
    known.loc[:29, "text"] += " Zxqwick"
    found = []
    for corpus in (known, known.assign(time=known["time"].mask(known.index < 30, known["time"][0]))):
        authorship.train(corpus).save(tmp_path / "model", overwrite=True)
        habits = evidence.habits(authorship.load(tmp_path / "model").case("bal Zxqwick Zxqwick"))
        found.append(habits.loc[habits["feature"].str.contains("xq"), "holds"].any())
    assert found == [True, False]
