import numpy as np
import pandas as pd
import pytest

import authorship
from authorship.attribution import evidence
from authorship.errors import CorpusError
from authorship.methods.registry import METHODS


def by(corpus, *authors):
    return corpus.messages[corpus.messages["author"].isin(authors)]


def test_the_sample_is_hard_enough_to_need_a_threshold(sample_model, sample_questions):
    assert 0.65 <= sample_model.card.accuracy.value <= 0.85
    table = sample_model.attribute(sample_questions)
    assert table["text"].tolist() == sample_questions["text"].tolist()
    assert table.loc[0, "answer"] == sample_questions.loc[0, "author"]
    assert ((table["answer"] == "") == (table["reason"] != "")).all()
    assert 0 < (table["answer"] == "").sum() < len(table)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n", "empty"),
        ("🙂🙂 !!", "emoji"),
        ("https://example.org/a", "only links"),
        ("@ada @bo", "only mentions"),
        ("Сегодня автобус опять не пришёл вовремя", "Cyrillic"),
        ("Ich habe heute leider keine Zeit für dich", "German"),
        ("RT @ada: the bus is late again", "retweet"),
    ],
)
def test_thin_evidence_gets_a_reason_and_no_name(sample_model, text, reason):
    for together in (False, True):
        row = sample_model.attribute(text, threshold=0, together=together, top=2).iloc[0]
        assert (row["answer"], row["candidate"], row["candidate_2"]) == ("", "", "")
        assert reason in row["reason"]
        assert np.isnan(row["probability"])


def test_a_text_gets_the_same_answer_alone_in_a_batch_and_as_a_case(sample_model, sample_questions):
    texts = ["", *sample_questions["text"]] * 30
    batch = sample_model.attribute(texts)
    for row in (5, 1229):
        answer = sample_model.case(f" {texts[row]}\n").answer()
        assert (answer.author, answer.candidate) == tuple(batch.loc[row, ["answer", "candidate"]])
        assert answer.probability == pytest.approx(batch.loc[row, "probability"], abs=1e-5)
    assert sample_model.attribute([]).columns.tolist() == batch.columns.tolist()


def test_candidates_and_someone_else_add_up_to_one(sample_model, sample_questions):
    case = sample_model.case(sample_questions["text"][3])
    few, many = (case.answer(authorship.Rule(strangers=share)) for share in (0.1, 0.6))
    assert case.candidates(authorship.Rule(strangers=0.6))[
        "probability"
    ].sum() + many.someone_else == pytest.approx(1)
    assert few.probability > many.probability


def test_an_accent_counts_the_same_however_it_is_typed(sample_model):
    table = sample_model.attribute(["the caf\u00e9 was shut again", "the cafe\u0301 was shut again"])
    assert table["probability"].nunique() == 1


def test_a_known_text_is_pointed_out(sample_model):
    note = sample_model.attribute(sample_model.texts[7].upper())["note"][0]
    assert sample_model.authors[sample_model.writers[7]] in note


def test_repeating_a_message_adds_no_confidence(sample_model, sample_questions):
    text = sample_questions["text"][3]
    once, thrice = (sample_model.case([text] * count).answer() for count in (1, 3))
    assert thrice.probability == once.probability
    assert thrice.notes[0].startswith("Message 2, 3: Not used")


def test_several_messages_build_one_answer(sample_model, sample_questions):
    own = sample_questions[sample_questions["author"] == "major_grumbold"]
    case = sample_model.case(own)
    steps = case.by_message()
    assert case.answer().author == "major_grumbold"
    assert steps["so_far"].iloc[-1] == pytest.approx(case.answer().probability, abs=1e-4)
    assert steps["without"][0] == pytest.approx(sample_model.case(own[1:]).answer().probability, abs=1e-4)
    assert steps["alone"][0] == pytest.approx(steps["so_far"][0])


def test_a_long_text_is_followed_along_its_passages(sample_model, sample_corpus):
    halves = [" ".join(by(sample_corpus, name)["text"][:12]) for name in ("nanna_quibble", "dazza_of_wimble")]
    along = sample_model.case(" ".join(halves)).along_text()
    leaders = along.loc[along.groupby("passage")["probability"].idxmax(), "author"].tolist()
    assert (leaders[0], leaders[-1]) == ("nanna_quibble", "dazza_of_wimble")


def test_a_text_far_longer_than_the_known_ones_counts_as_one_message(sample_model, sample_questions):
    own = sample_questions.loc[sample_questions["author"] == "major_grumbold", "text"].tolist()
    joined = sample_model.case(" ".join(own * 4))
    assert len(joined.scored.passages.scores) > 2
    assert (joined.pooled.sizes.tolist(), sample_model.case(own).pooled.sizes.tolist()) == ([1], [len(own)])
    assert joined.answer().candidate == "major_grumbold"
    row = sample_model.attribute(joined.questioned.texts).iloc[0]
    assert row["probability"] == pytest.approx(joined.answer().probability, abs=1e-5)
    assert "far longer than the known messages" in row["note"]


def test_the_passages_of_a_text_count_where_known_texts_are_as_long(sample_corpus):
    known = authorship.clean(sample_corpus).messages
    thirds = known.groupby(["author", known.groupby("author").cumcount() // 34])["text"].agg(" ".join)
    case = authorship.train(thirds.reset_index("author")).case(thirds.iloc[0])
    assert case.pooled.sizes[0] == len(case.scored.passages.scores) > 1


def test_a_language_that_one_author_writes_does_not_name_them(sample_corpus):
    openings = ["Ich habe heute", "Wir haben morgen", "Meine Schwester hat leider", "Der Nachbar hat wieder"]
    things = ["keine Zeit", "keine Lust", "zu wenig Geld", "einen guten Plan", "nicht genug Geduld"]
    endings = ["für den Garten", "für die lange Reise", "für das neue Fahrrad"]
    german = pd.DataFrame({"text": [f"{a} {b} {c}" for a in openings for b in things for c in endings]})
    known = sample_corpus.messages
    model = authorship.train(
        pd.concat([known, german.assign(author="ines_puddifoot", source=known["source"][0])])
    )
    assert "German" in model.validator.languages.rare
    asked = ["Ich habe leider wieder keine Zeit für die Schule", "Wir haben heute nicht genug Brot für alle"]
    for together in (False, True):
        row = model.attribute(asked, together=together).iloc[0]
        assert (row["answer"], row["candidate"]) == ("", "ines_puddifoot")
        assert "write in this language" in row["reason"]
        assert model.attribute(asked, together=together, strangers=0)["answer"][0] == "ines_puddifoot"
    held_out = pd.Series(model.texts)[model.out_of_fold.messages].isin(german["text"]).to_numpy()
    assert held_out.any()
    assert not model.out_of_fold.posteriors.named(0.2, 0.0)[held_out].any()


@pytest.mark.parametrize("count", [1, 4])
def test_evidence_adds_up_to_the_margin(sample_model, sample_questions, count):
    case = sample_model.case(sample_questions["text"][3 : 3 + count])
    chances = case.candidates().set_index("author")["probability"]
    found = evidence.contrast(case)
    calibration = sample_model.calibration
    scale = calibration.calibrators[calibration.calibrator_numbers(case.pooled.sizes)[0]].scale(case.pooled)[
        0
    ]
    logits = sample_model.scorer.score(case.questioned.texts).mean(axis=0) @ calibration.weights * scale
    assert [found.candidate, found.rival] == chances.index[:2].tolist()
    assert found.margin == pytest.approx(np.diff(np.sort(logits))[-1], abs=1e-3)
    assert found.margin == pytest.approx(sum(map(np.sum, found.characters)) + found.remainder)
    far = evidence.contrast(case, chances.index[-1])
    assert far.margin > found.margin
    assert abs(far.remainder) < 0.35 * far.margin


def test_the_rest_of_the_evidence(sample_model, sample_questions):
    case = sample_model.case(sample_questions["text"][0])
    habit = evidence.habits(case).iloc[0]
    assert {sample_model.authors[sample_model.writers[row]] for row in habit["rows"]} == {"nanna_quibble"}
    assert evidence.track_record(case).found.value > 0.5
    assert 0.2 < evidence.style_opinion(case).accuracy.value < sample_model.card.accuracy.value


def test_evaluation_counts_unknown_authors_as_strangers(sample_model, sample_questions):
    figures = sample_model.evaluate(sample_questions).iloc[0]
    right = sample_model.attribute(sample_questions)["candidate"] == sample_questions["author"]
    assert (figures["strangers"], figures["accuracy"]) == pytest.approx((0.25, right.sum() / 30))
    with pytest.raises(CorpusError, match="None of the test file's authors"):
        sample_model.evaluate(sample_questions.assign(author="nobody"))


@pytest.mark.parametrize("method", sorted(set(METHODS) - {"pos", "deep"}))
def test_with_two_authors_every_method_rests_on_the_ratio_or_on_a_statement(
    sample_corpus, sample_questions, method
):
    model = authorship.train(by(sample_corpus, "nanna_quibble", "dazza_of_wimble"), method)
    case = model.case(sample_questions["text"][0])
    answer = case.answer(authorship.Rule(threshold=0))
    assert (answer.author, answer.reference_free) == ("nanna_quibble", True)
    assert 0 < answer.someone_else < 0.5
    row = model.attribute(sample_questions["text"][0], strangers=0, threshold=0.5).iloc[0]
    assert row["answer"] == "nanna_quibble"
    assert "only chooses between them" in row["note"]


def test_one_author_or_one_text_each_is_refused_with_the_cause(sample_corpus):
    with pytest.raises(CorpusError, match="only one author"):
        authorship.train(by(sample_corpus, "nanna_quibble"))
    with pytest.raises(CorpusError, match="two or more different messages"):
        authorship.train(sample_corpus.messages.groupby("author").head(1))


@pytest.mark.parametrize(("authors", "texts"), [(2, 2), (3, 2), (5, 3), (12, 2)])
@pytest.mark.parametrize("columns", [["author", "text"], ["author", "text", "time"]])
def test_a_tiny_corpus_trains_and_promises_nothing(sample_corpus, sample_questions, authors, texts, columns):
    known = (
        by(authorship.clean(sample_corpus), *sample_corpus.authors[:authors]).groupby("author").head(texts)
    )
    model = authorship.train(known[columns])
    assert model.operating_point().caveat
    assert (model.attribute(sample_questions)["answer"] == "").all()


def test_one_long_text_an_author_is_marked_optimistic(sample_corpus):
    joined = authorship.clean(sample_corpus).messages.groupby("author", as_index=False)["text"].agg(" ".join)
    assert "optimistic" in authorship.train(joined.head(4)).card.testing


def test_a_prolific_author_does_not_win_by_volume(sample_corpus, sample_questions):
    small = ("nanna_quibble", "dazza_of_wimble")
    known = sample_corpus.messages
    crowd = known[~known["author"].isin(small)].assign(author="everyone")
    model = authorship.train(pd.concat([crowd, by(sample_corpus, *small).groupby("author").head(9)]))
    asked = sample_questions[sample_questions["author"].isin(small)]
    assert (model.attribute(asked)["candidate"].to_numpy() == asked["author"].to_numpy()).mean() >= 0.5


@pytest.mark.parametrize("first_letter", ["一", "α", "ب"])
def test_other_scripts_and_odd_names(first_letter):
    random = np.random.default_rng(0)

    def message(author):
        letters = [chr(ord(first_letter) + 4 * author + step) for step in random.integers(0, 8, 6)]
        return ("" if first_letter == "一" else " ").join(letters)

    names = ["1", "007", "NA"]
    model = authorship.train(
        pd.DataFrame([{"author": names[n % 3], "text": message(n % 3)} for n in range(2100)])
    )
    assert model.card.messages > 2000
    found = model.attribute([message(n % 3) for n in range(30)])["candidate"]
    assert (found == names * 10).mean() > 0.85
