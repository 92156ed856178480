import json

import pandas as pd
import pytest

from authorship import AuthorshipError, Rule
from authorship.attribution.batch import Batch
from authorship.cli.main import main


def test_one_batch_answers_under_any_rule_as_the_model_does(sample_model, sample_questions):
    texts = ["", *sample_questions["text"], sample_model.texts[0]]
    batch = Batch(sample_model, texts)
    for settings in ({"strangers": 0.4, "threshold": 0.6}, {"strangers": 0}):
        pd.testing.assert_frame_equal(
            batch.table(Rule(**settings)), sample_model.attribute(texts, **settings)
        )


def test_a_frame_keeps_its_own_columns_after_the_note(sample_model):
    table = sample_model.attribute(
        pd.DataFrame({"id": ["007"], "text": ["Off to bed now"]}, index=[9]), top=2
    )
    assert table.columns.tolist()[4:9] == ["reason", "candidate_2", "probability_2", "note", "id"]
    assert table["id"].tolist() == ["007"]


@pytest.mark.parametrize("given", [lambda frame: frame, lambda frame: frame["text"]])
def test_answers_keep_the_index(given, sample_model, sample_questions):
    frame = sample_questions[["text"]].assign(expected=sample_model.attribute(sample_questions)["answer"])
    frame = frame.sample(frac=1, random_state=0)
    frame["answer"] = sample_model.attribute(given(frame))["answer"]
    assert frame["answer"].tolist() == frame["expected"].tolist()
    twice = pd.concat([frame, frame])
    assert sample_model.attribute(given(twice)).index.equals(twice.index)


def test_a_frames_own_reasons_refuse_nothing(sample_model, sample_questions):
    frame = sample_questions[["text"]].head(1)
    row = sample_model.attribute(frame.assign(reason="harassment")).iloc[0]
    assert (row["answer"], row["reason"], row["input_reason"]) == ("nanna_quibble", "", "harassment")
    assert sample_model.attribute(frame.assign(reason="deleted"))["reason"].tolist() == ["deleted"]


def test_by_gives_each_accounts_joint_answer_the_likeliest_first(sample_model, sample_questions):
    frame = sample_questions[["text"]].assign(account=pd.factorize(sample_questions["author"])[0])
    frame = pd.concat([frame, frame.head(2), pd.DataFrame({"text": ["🙂"], "account": 99})])
    frame = frame.sample(frac=1, random_state=0)
    table = sample_model.attribute(frame, by="account", top=2)
    assert table.columns.tolist()[-6:] == ["note", "account", "messages", "if_suspect", "runner_up", "lead"]
    assert table["probability"][:-1].is_monotonic_decreasing
    assert table["account"].tolist()[-1] == 99
    assert sorted(table["account"]) == sorted(frame["account"].unique())
    for at, account in enumerate(table["account"]):
        own = frame[frame["account"] == account]
        joint = sample_model.attribute(own, together=True, top=2).assign(account=account, messages=len(own))
        pd.testing.assert_frame_equal(
            table.iloc[[at]].reset_index(drop=True), joint, atol=1e-5, check_like=True
        )


def test_texts_without_an_account_are_not_taken_as_one_writers(sample_model, sample_questions):
    table = sample_model.attribute(sample_questions[["text"]].head(3).assign(who=["a", None, " "]), by="who")
    assert table[["answer", "reason", "messages"]].to_numpy().tolist() == [
        ["nanna_quibble", "", 1],
        ["", "These texts have no value for who.", 2],
    ]


def test_by_takes_the_column_that_the_frame_shows(sample_model, sample_questions):
    renamed = sample_questions.head(5).assign(author="one account")
    assert sample_model.attribute(renamed, by="author")["author"].tolist() == ["one account"]
    assert sample_model.attribute(renamed, by="source")["messages"].tolist() == [5]


def test_by_names_the_columns_that_there_are(sample_model):
    frame = pd.DataFrame({"text": ["Off to bed now"], "user": "ada"})
    with pytest.raises(AuthorshipError, match="Choose one of: user"):
        sample_model.attribute(frame, by="account")
    with pytest.raises(AuthorshipError, match="not both"):
        sample_model.attribute(frame, by="user", together=True)
    assert sample_model.attribute(frame.head(0), by="user").empty


def test_the_command_answers_by_a_column(sample_model, sample_questions, tmp_path, capsys):
    rows = sample_questions[["text"]].assign(source=sample_questions["author"])
    rows.to_csv(asked := tmp_path / "asked.csv", index=False)
    sample_model.save(model := tmp_path / "town.model")
    command = ["attribute", str(model), "--input", str(asked), "--by", "source"]
    assert main([*command, "--format", "json"]) == 0
    table = pd.DataFrame(json.loads(capsys.readouterr().out))
    columns = ["source", "answer", "messages"]
    pd.testing.assert_frame_equal(table[columns], sample_model.attribute(rows, by="source")[columns])
    assert main(command) == 0
    assert capsys.readouterr().out.split()[:3] == ["source", "messages", "answer"]


def test_a_stricter_rule_first_loses_no_note_on_one_word(sample_model, sample_questions):
    texts = [" ".join(text.split()[-4:]) for text in sample_questions["text"]]
    batch, loose = Batch(sample_model, texts), Rule(strangers=0, threshold=0.5)
    batch.table(Rule(strangers=0, threshold=0.95))
    notes = batch.table(loose)["note"]
    assert notes.str.contains("one word").sum() > 2
    assert notes.equals(Batch(sample_model, texts).table(loose)["note"])
