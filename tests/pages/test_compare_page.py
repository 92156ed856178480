from dataclasses import replace

import pandas as pd
import pytest

from authorship.charts.particulars import Particulars
from authorship.corpus.corpus import Corpus
from authorship.workspace import case_files
from authorship.workspace.questions import Listing, Pairing, Side, Wanted
from authorship.workspace.sample import SAMPLE_FOLDER, add_sample


def shown(app):
    assert not app.exception
    return " ".join(element.proto.body for element in app.get("html"))


def at_tab(app, name):
    app.session_state["tab"].address["section"] = name
    return app.run()


def account(app, side, name="dazza_of_wimble"):
    return next(box for box in app.selectbox if f"{side}.account" in box.key).select(name).run()


@pytest.fixture
def app(workspace, open_page):
    add_sample(workspace)
    return account(open_page("compare"), "known")


def test_two_accounts_are_compared_once_both_are_chosen_and_one_with_itself(app):
    assert not app.subheader
    app.selectbox("pairing-questioned.account").select("major_grumbold").run()
    assert "two writers" in app.subheader[0].value
    app.selectbox("pairing-questioned.account").select("dazza_of_wimble").run()
    assert "one writer" in app.subheader[0].value and "one account twice" in shown(app)


def test_pasted_text_is_kept_and_too_little_gives_a_reason(app, workspace, open_page):
    app.segmented_control[1].set_value("pasted")
    app.run().text_area[0].set_value("hello there").run()
    assert "too little text" in shown(open_page("compare"))


def test_an_account_is_chosen_from_a_file(app, workspace):
    app.segmented_control[1].set_value("file")
    content = (SAMPLE_FOLDER / "questioned.csv").read_bytes()
    app.run().file_uploader[0].set_value(("asked.csv", content, "text/csv")).run()
    app.selectbox("pairing-questioned.file_account").select("dazza_of_wimble").run()
    assert "one writer" in app.subheader[0].value
    next(one for one in app.button if one.label == "Remove the file").click().run()
    assert app.file_uploader and not app.subheader


def press(app, label):
    return next(one for one in app.button if one.label == label).click().run()


def test_the_samples_sequel_has_a_pair_that_leads_to_its_comparison_and_a_handover(app):
    assert "none stands out" in shown(at_tab(app, "Likely pairs"))
    assert "1 group of accounts stands out" in shown(press(app, "Add a second account and a handover"))
    assert "Group 1: dazza_of_wimble, totally_new_here" in shown(app) and "Chance would give" in shown(app)
    assert (app.dataframe[0].value["group"] > app.dataframe[0].value["others"]).all()
    assert "one writer" in press(app, "Compare these two in full").subheader[0].value
    assert "People addressed" in shown(app) and "This pair was picked from 91" in shown(app)
    assert "1 seems to have changed hands" in shown(at_tab(app, "Handovers"))
    assert "Two people writing in turn" in shown(app)
    assert any("after message 30" in text.value for text in app.markdown)


def test_a_file_of_writers_is_searched_for(app):
    assert not at_tab(app, "Search").dataframe
    assert "None of the 11 accounts is named" in shown(account(app, "wanted"))
    app.segmented_control[0].set_value("file")
    content = (SAMPLE_FOLDER / "questioned.csv").read_bytes()
    app.run().file_uploader[0].set_value(("asked.csv", content, "text/csv")).run()
    answers = app.dataframe[0].value.set_index("writer")["answer"]
    assert "of the 12 writers" in shown(app)
    assert answers[["nanna_quibble", "captain_kelpie"]].tolist() == ["nanna_quibble", "None of them"]


def test_a_saved_search_opens_on_its_own_tab(workspace, open_page):
    asked = Wanted(Side(account="hal_brackwater"))
    case_files.save(workspace, asked, add_sample(workspace), Particulars("A search"))
    app = press(open_page("cases"), "Reopen")
    assert app.session_state["tab"].address["section"] == "Search"
    assert "of the 11 accounts" in shown(app).lower() and "A search · saved" in shown(app)


def test_three_authors_get_a_ratio_without_a_background_and_a_list(workspace, open_page, sample_corpus):
    messages = sample_corpus.messages
    workspace.add_corpus(Corpus.from_frame(messages[messages["author"] < "i"]), "three")
    app = account(account(open_page("compare"), "known"), "questioned", "fizz_fennimoor")
    assert "two writers" in app.subheader[0].value and "rests on the two sets alone" in shown(app)
    assert (
        "3 of 3 qualify" in shown(at_tab(app, "Likely pairs")) and app.button[0].label == "Add more authors"
    )
    assert len(at_tab(app, "Who writes alike").get("plotly_chart")) == 2
    assert app.dataframe[0].value["rank"].tolist() == [1, 2]


def test_the_topic_can_be_hidden_in_a_search_and_stays_so_in_its_comparison(app):
    usual = account(at_tab(app, "Search"), "wanted").dataframe[0].value
    assert not app.toggle[0].set_value(True).run().dataframe[0].value.equals(usual)
    assert press(app, "Compare these two in full").toggle[0].value
    assert app.subheader


def test_the_corpus_can_be_left_out(app):
    assert "rests on a background of 10" in shown(account(app, "questioned", "fizz_fennimoor"))
    assert "rests on the two sets alone" in shown(app.toggle[1].set_value(True).run())


def test_two_pasted_sets_are_compared_without_any_corpus(workspace, open_page, sample_corpus):
    texts = sample_corpus.messages.query("author == 'nanna_quibble'")["text"].tolist()
    app = open_page("compare")
    app.text_area[0].set_value("\n".join(texts[:30])).run()
    app.text_area[1].set_value("\n".join(texts[30:])).run()
    assert "one writer" in app.subheader[0].value and "rests on the two sets alone" in shown(app)


def test_a_file_is_searched_from_its_path(app, monkeypatch):
    monkeypatch.setattr("pages.sections.compare.search.on_loopback", lambda: True)
    at_tab(app, "Search").text_input("search-dump").set_value("nowhere.csv").run()
    assert "There is no file at" in shown(app)
    app.segmented_control[0].set_value("file")
    content = (SAMPLE_FOLDER / "second_account.csv").read_bytes()
    app.run().file_uploader[0].set_value(("asked.csv", content, "text/csv")).run()
    app.text_input("search-dump").set_value(str(SAMPLE_FOLDER / "tweets.csv")).run()
    assert "the likeliest is dazza_of_wimble" in shown(app)
    assert "one writer" in app.toggle("search-in-full").set_value(True).run().subheader[0].value


def test_a_lists_figure_stays_only_with_the_pair_that_was_listed():
    sides = Side(account="a"), Side(account="b")
    asked = Pairing(*sides, listing=Listing(2.0, "Picked.", "corpus", *sides, without_topic=False))
    assert asked.listed("corpus") == (2.0, "Picked.")
    for change in ({"known": Side(account="c")}, {"without_topic": True}, {"without_background": True}):
        assert replace(asked, **change).listed("corpus") is None
    assert asked.listed("another") is None


def test_a_case_keeps_its_answer_and_shows_it_if_todays_differs(app, workspace, open_page):
    account(app, "questioned", "major_grumbold")
    next(one for one in app.text_input if one.label == "Name of the case").set_value("Kept")
    press(app, "Save the case")
    (saved,) = workspace.cases.all()
    assert "two writers" in case_files.summary(workspace, saved)["Answer when saved"]
    assert "When this case was saved" not in shown(app)
    workspace.cases.update(saved.id, answer="Weak support for one writer.")
    reopened = open_page("compare", **case_files.CaseFile.of(saved).address)
    assert "the answer was: Weak support for one writer. Today it is" in shown(reopened)


def test_a_dump_is_corrected_by_example(app, monkeypatch, tmp_path):
    monkeypatch.setattr("pages.sections.compare.search.on_loopback", lambda: True)
    tweets = pd.read_csv(SAMPLE_FOLDER / "tweets.csv")
    links = "https://x.com/" + tweets["author"] + "/status/" + tweets.index.astype(str)
    tweets[["text"]].assign(url=links).to_csv(tmp_path / "dump.csv", index=False)
    at_tab(app, "Search").segmented_control[0].set_value("file")
    content = (SAMPLE_FOLDER / "second_account.csv").read_bytes()
    app.run().file_uploader[0].set_value(("asked.csv", content, "text/csv")).run()
    app.text_input("search-dump").set_value(str(tmp_path / "dump.csv")).run()
    next(one for one in app.selectbox if "names the author" in one.label).set_value("x.com/NAME").run()
    next(one for one in app.button if one.label == "Read again").click().run()
    assert "the likeliest is dazza_of_wimble" in shown(app)
