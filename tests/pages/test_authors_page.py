import html
import json
import re
import time

import pandas as pd
import pytest

from authorship.corpus.corpus import Corpus
from authorship.text import tagging
from authorship.workspace.jobs import Job
from authorship.workspace.sample import add_sample
from tests.profiles.test_rates import essays


def at_tab(app, name):
    app.session_state["tab"].address["section"] = name
    assert not app.run().exception
    return app


def shown(app):
    return " ".join(element.proto.body for element in app.get("html"))


@pytest.fixture
def app(workspace, open_page):
    add_sample(workspace)
    return open_page("authors")


def listed(app):
    """The text of each line in the list of habits."""
    lines = json.loads(app.get("bidi_component")[0].proto.json)["lines"]
    buttons = re.findall("<button.*?</button>", lines, re.DOTALL)
    return [" ".join(html.unescape(re.sub("<[^>]+>", "", line)).split()) for line in buttons]


def test_it_opens_on_the_k_signatures_of_a_person_with_habits(app):
    assert app.main.selectbox[0].value in {"dazza_of_wimble", "fizz_fennimoor", "nanna_quibble"}
    assert "k-signature" in app.main.markdown[0].value
    assert f"{len(listed(app))} at 2%" in shown(app)
    for words in ("</mark>", "Too many for chance", "In held-out messages it marked", "days, from"):
        assert words in shown(app)
    assert "Style: how they write" in shown(at_tab(app, "Portrait"))


def test_documents_open_on_the_portrait_with_its_rates(workspace, open_page):
    workspace.add_corpus(Corpus.from_frame(essays()), "essays")
    app = open_page("authors")
    assert "per 1,000 words, against" in shown(app)
    assert any("Portrait has this author’s rates" in one.value for one in at_tab(app, "k-signatures").caption)


def test_the_author_and_k_survive_a_refresh(app, open_page):
    app.main.selectbox[0].set_value("nanna_quibble").run()
    many = len(listed(app))
    app.select_slider[0].set_value(10).run()
    again = open_page("authors")
    assert again.main.selectbox[0].value == "nanna_quibble"
    assert 0 < len(listed(again)) < many
    assert min(float(line.split()[-1].rstrip("%")) for line in listed(again)) >= 10


def test_too_high_a_k_says_what_to_do(app):
    app.select_slider[0].set_value(50).run()
    assert any("Lower k" in text.value for text in app.markdown)


def test_two_authors_stand_side_by_side(app):
    app.main.selectbox[0].set_value("dazza_of_wimble").run()
    at_tab(app, "Side by side").main.selectbox[1].set_value("major_grumbold").run()
    dazza, major = shown(app).split("More often by")[1:]
    assert "leaves out apostrophes" in dazza
    assert "uses semicolons" in major


def test_an_author_with_one_message_is_told_so_and_not_opened_on(workspace, open_page, sample_corpus):
    lone = pd.DataFrame({"author": ["aaron"], "text": ["Only passing through, as it happens"]})
    workspace.add_corpus(
        Corpus.from_frame(pd.concat([lone, sample_corpus.messages[["author", "text"]]])), "x"
    )
    app = open_page("authors")
    assert app.main.selectbox[0].value != "aaron"
    assert app.main.selectbox[0].options[0] == "aaron · 1 message"
    app.main.selectbox[0].set_value("aaron").run()
    for tab in ("Portrait", "k-signatures", "Side by side", "Flexible patterns"):
        assert "has only one usable message" in shown(at_tab(app, tab))
    assert "Only passing through" in shown(app)


def test_patterns_come_with_their_fillers_and_one_can_be_typed(app):
    assert "…" in listed(at_tab(app, "Flexible patterns"))[0]
    for words in ("They fill it with", "In held-out messages it marked", "days, from", "  the  "):
        assert words in shown(app)
    app.text_input[0].set_value("the ... of")
    assert listed(at_tab(app, "Flexible patterns"))[0].startswith("major_grumbold")
    assert "Everyone fills it with" in shown(app)
    app.text_input[0].set_value("it’s … .")
    assert "copy this: it&#x27;s … ." in shown(at_tab(app, "Flexible patterns"))
    app.text_input[0].set_value("the zebra ...")
    assert "only between two words" in at_tab(app, "Flexible patterns").info[0].value


def test_a_phrase_is_traced_to_its_users(app):
    at_tab(app, "Search a phrase").text_input[0].set_value("LOL")
    (user,) = listed(at_tab(app, "Search a phrase"))
    assert user.startswith("dazza_of_wimble")
    assert "lol</mark>" in shown(app)


def test_the_papers_two_figures_are_drawn(app):
    assert len(at_tab(app, "All authors").get("plotly_chart")) == 2


def test_one_author_leads_back_to_the_corpus(workspace, open_page):
    workspace.add_corpus(Corpus.from_frame(pd.DataFrame({"author": ["a"], "text": ["x y z"]})), "one")
    assert [button.label for button in open_page("authors").main.button] == ["Add messages"]


def test_without_the_tagger_the_page_says_how_to_get_it(workspace, app):
    workspace.remember("authors-pos", {"tagger": "xx_no_such_sm"})
    assert "Download the tagger" in [button.label for button in at_tab(app, "Sentence structure").button]


def test_a_large_corpus_is_tagged_only_on_request(
    workspace, open_page, toy_messages, toy_tagger, monkeypatch, tmp_path
):
    monkeypatch.setattr(tagging, "QUICK_CHARACTERS", 0)
    monkeypatch.setenv("AUTHORSHIP_CACHE", str(tmp_path))
    workspace.add_corpus(Corpus.from_frame(toy_messages), "toy")
    workspace.remember("authors-pos", {"tagger": toy_tagger})
    app = open_page("authors")
    app.main.selectbox[0].set_value(min(toy_messages["author"])).run()
    assert not at_tab(app, "Sentence structure").dataframe
    next(button for button in app.button if button.label == "Label the words").click()
    at_tab(app, "Sentence structure")
    while Job.latest(workspace, "tag").status().state == "running":
        time.sleep(0.1)
    assert (
        "preposition + determiner" in at_tab(app, "Sentence structure").dataframe[0].value["words"].tolist()
    )
    assert "&lt;b&gt;cy" in shown(app)
    workspace.add_corpus(Corpus.from_frame(toy_messages), "the same texts, whose tags are now cached")
    assert at_tab(open_page("authors"), "Sentence structure").dataframe
