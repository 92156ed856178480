import hashlib
import html
import re
import subprocess
import sys
from dataclasses import replace

import pandas as pd
import pytest

import authorship
from authorship import Rule
from authorship.attribution import evidence, reference_wording, wording
from authorship.charts.comparison_report import comparison_report
from authorship.charts.report import case_report
from authorship.cli.main import main

MARKUP = '<script>alert(1)</script> <img src="x"> {{ 7 * 7 }} & $a$'


def words(report):
    return " ".join(html.unescape(re.sub(r"(?s)<style>.*?</style>|<[^>]*>", "", report)).split())


@pytest.fixture(scope="module")
def question(sample_questions):
    return sample_questions["text"][0]


def test_it_gives_the_answer_the_rates_the_evidence_and_the_hashes(sample_model, question):
    said = words(case_report(sample_model.case(question)))
    assert "Most likely written by nanna_quibble" in said
    point, card = sample_model.operating_point(), sample_model.card
    for part in (
        question,
        point.precision,
        point.strangers_named,
        card.corpus_hash,
        sample_model.fingerprint,
    ):
        assert str(part) in said
    assert wording.A_LEAD in said
    assert re.search(
        r"signature that holds In \d+ of the 150 messages by nanna_quibble, and in none of", said
    )


def test_dont_know_names_nobody_and_warns_before_the_evidence(sample_model, question):
    report = case_report(sample_model.case(question), Rule(threshold=1.0))
    said = words(report)
    assert "nanna_quibble" not in said[: said.index("The candidates, none of whom is named")]
    assert said.index(wording.NOT_AN_ANSWER) < said.index("The words that weighed")
    assert 'aw-named"' not in report


def test_a_text_without_words_gets_its_reason_and_no_candidates(sample_model):
    said = words(case_report(sample_model.case("🙂")))
    assert "The text has no words" in said
    assert not any(author in said for author in sample_model.authors)


def test_without_strangers_the_chance_is_said_to_be_conditional(sample_model, question):
    said = words(case_report(sample_model.case(question), Rule(strangers=0)))
    assert "Provided that one of the known authors wrote it" in said
    assert "Someone else not weighed" in said


def test_several_messages_and_long_texts_get_their_sections(sample_model, sample_questions):
    texts = sample_questions["text"].tolist()
    joint, long = (words(case_report(sample_model.case(one))) for one in (texts[:3], " ".join(texts * 6)))
    assert ("Message by message" in joint, "Along the text" in joint) == (True, False)
    assert ("Message by message" in long, "Along the text" in long) == (False, True)
    assert "Only the first 4,000 characters are shown" in long
    assert long.endswith(" ".join(" ".join(texts * 6).split()))


def test_markup_in_a_text_or_a_name_stays_text(sample_corpus, question):
    messages = sample_corpus.messages.query("author in ['nanna_quibble', 'dazza_of_wimble']")
    model = authorship.train(messages.replace({"author": {"nanna_quibble": MARKUP}}), "naive-bayes")
    report = case_report(
        model.case([question, f"Oh dear {MARKUP} Love Nanna x"]), authorship.Rule(0, threshold=0.5)
    )
    assert not re.search(r"<(script|img|link|iframe|a)\b|url\(|@import", report)
    assert f"Oh dear {MARKUP} Love" in words(report)
    assert f"Most likely written by {MARKUP} Provided that" in words(report)


def test_the_command_gives_the_same_bytes_in_another_process(sample_model, question, tmp_path):
    sample_model.save(tmp_path / "model")
    command = ["report", str(tmp_path / "model"), question, "--output", str(tmp_path / "case.html")]
    subprocess.run([sys.executable, "-m", "authorship", *command], check=True)
    assert (tmp_path / "case.html").read_bytes() == case_report(sample_model.case(question)).encode()


def test_the_command_takes_a_file_as_one_writers_and_overwrites_only_when_told(
    sample_model, sample_questions, tmp_path, capsys
):
    model, texts, output = (tmp_path / name for name in ("model", "texts.csv", "case.html"))
    sample_model.save(model)
    sample_questions[["text"]].head(3).to_csv(texts, index=False)
    output.write_text("mine")
    command = ["report", str(model), "--input", str(texts), "--output", str(output)]
    assert main(command) == main([*command, "--overwrite", "--rival", "nobody"]) == 2
    assert "no author named 'nobody'" in capsys.readouterr().err
    assert output.read_text() == "mine"
    assert main([*command, "--overwrite"]) == 0
    assert "these 3 texts, taken as one writer's" in words(output.read_text(encoding="utf-8"))


def test_a_method_outside_the_registry_gets_a_report(sample_model, question):
    model = replace(sample_model, card=replace(sample_model.card, method="home-made"))
    assert "home-made." in words(case_report(model.case(question)))


def test_the_candidate_cannot_be_their_own_rival(sample_model, question):
    with pytest.raises(authorship.AuthorshipError, match="is the best candidate"):
        case_report(sample_model.case(question), rival="nanna_quibble")


def test_it_says_what_the_answer_rests_on_and_how_many_names_may_be_wrong(sample_model, question):
    said = words(case_report(sample_model.case(question)))
    assert "judged against the model's other authors" in said
    assert (
        f"Who stands for someone else {reference_wording.summary(sample_model, sample_model.case(question))}"
        in said
    )
    assert "wimble_bus_bot" in reference_wording.summary(sample_model)
    assert "circle as wimble_bus_bot" not in said
    assert f"(possibly up to {100 * sample_model.operating_point().wrong_at_most:.1f})" in said
    assert "so this is uncertain" in words(case_report(sample_model.case(question), Rule(threshold=1.0)))


def test_the_rates_of_another_period_do_not_read_as_valid(sample_model, question):
    def said(time):
        return words(case_report(sample_model.case(pd.DataFrame({"text": [question], "time": [time]}))))

    assert "hold only for texts of the same period" in said("2035-01-01")
    assert "hold only for texts of the same period" not in said(None)


def test_two_suspects_without_a_reference_get_a_report_on_simulated_strangers(
    sample_corpus, sample_questions
):
    pair = sample_corpus.messages.query("author in ['nanna_quibble', 'dazza_of_wimble']")
    model, own = authorship.train(pair), sample_questions.query("author == 'nanna_quibble'")["text"]
    for texts in (own, own.head(1)):
        case = model.case(texts)
        assert reference_wording.BY_RATIO in words(case_report(case))
        assert evidence.track_record(case).found.count


def by_the_stated_recipe(texts):
    codes = sorted(hashlib.sha256(text.encode()).hexdigest() for text in texts)
    return hashlib.sha256("".join(code + "\n" for code in codes).encode()).hexdigest()


def test_both_reports_are_investigative_hash_their_texts_and_can_be_signed(sample_model, sample_corpus):
    texts = ["Tea &amp; toast at the café, dear x", "Oh dear, the bus is late again x"]
    said = words(case_report(sample_model.case(texts)))
    assert f"Questioned2{by_the_stated_recipe(texts)}" in said
    assert hashlib.sha256(texts[0].encode()).hexdigest() in said
    messages = authorship.clean(sample_corpus).messages
    own = messages.query("author == 'nanna_quibble'")["text"]
    assert f"nanna_quibble{len(own)}{by_the_stated_recipe(own)}" in said

    pair = authorship.compare(None, own.head(20).tolist(), own.tail(10).tolist())
    compared = words(comparison_report(pair))
    assert all(by_the_stated_recipe(side) in compared for side in pair.texts)
    for report in (said, compared):
        assert "This is an investigative report" in report
        assert "Examiner Date Signature" in report
