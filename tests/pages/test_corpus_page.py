import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest
from streamlit import config

from authorship.workspace.sample import add_sample

TWO = b"author,text\nada,one two three\nbo,four five six\nbo,hi\n"


def labelled(widgets, label):
    return next(widget for widget in widgets if widget.label.startswith(label))


def press(app, label):
    labelled(app.button, label).click().run()
    assert not app.exception


def upload(app, content):
    app.file_uploader[0].set_value([("mine.csv", content, "text/csv")]).run()
    assert not app.exception


def at_tab(app, name):
    app.session_state["tab"].address["section"] = name
    return app


def shown(app):
    return " ".join(element.proto.body for element in app.get("html"))


def figures(app):
    return [metric.value for metric in app.metric]


@pytest.fixture
def sample(workspace, open_page):
    add_sample(workspace)
    return open_page("corpus")


def test_the_first_screen_needs_no_heavy_library():
    script = (
        "import sys; from streamlit.testing.v1 import AppTest; before = set(sys.modules);"
        "assert AppTest.from_file(sys.argv[1], default_timeout=120).run().file_uploader;"
        "print(*{'numba', 'sklearn', 'scipy', 'spacy', 'plotly'} & set(sys.modules) - before)"
    )
    entry = Path(__file__).with_name("entry.py")
    done = subprocess.run(
        [sys.executable, "-c", script, entry], cwd=entry.parents[2], capture_output=True, check=True
    )
    assert done.stdout.split() == []


def test_an_upload_is_saved_once_and_its_rows_add_up(workspace, open_page):
    app = open_page("corpus")
    upload(app, TWO)
    assert figures(app) == figures(open_page("corpus")) == ["2", "2", "1"]
    at_tab(app, "Left out").run()
    assert any("3 rows read = 2 kept + 1 left out" in text.value for text in app.markdown)
    assert app.dataframe[-1].value[["reason", "text"]].to_numpy().tolist() == [["under three words", "hi"]]
    assert len(workspace.corpora.all()) == 1


def test_files_can_be_added(sample):
    sample.radio[0].set_value(True).run()
    upload(sample, TWO)
    assert figures(sample)[0] == "14"


@pytest.mark.parametrize(
    ("content", "label", "answer"),
    [
        (b"author,x,y\nada,one two three,a b c\nbo,four five six,d e f\n", "Text column", "x"),
        (b"author,text,date\nada,one two three,03/04/2024\nbo,four five six,05/06/2024\n", "The date", True),
    ],
)
def test_a_failed_reading_is_corrected_after_a_refresh(workspace, open_page, content, label, answer):
    upload(open_page("corpus"), content)
    app = open_page("corpus")
    assert shown(app).count("Problem:") == 1
    labelled(app.selectbox, label).set_value(answer)
    press(app, "Read again")
    assert "Problem:" not in shown(app)
    assert workspace.corpus(workspace.last_corpus.id).messages["text"][0] == "one two three"


def test_a_missing_file_gives_one_message_and_loses_nothing(sample, tmp_path):
    before = figures(sample)
    labelled(sample.text_input, "Or the path").set_value(str(tmp_path / "absent.csv"))
    press(sample, "Read")
    assert shown(sample).count("Problem:") == 1
    assert "absent.csv" in shown(sample)
    press(sample, "Dismiss")
    assert "Problem:" not in shown(sample)
    assert figures(sample) == before


def test_no_path_is_offered_off_loopback(open_page, monkeypatch):
    monkeypatch.setattr(
        "streamlit.get_option", lambda key: None if key == "server.address" else config.get_option(key)
    )
    assert not open_page("corpus").text_input


def test_a_remedy_takes_one_click_and_can_be_undone(sample):
    press(sample, "Exclude these 2")
    assert figures(sample)[0] == "10"
    press(sample, "Undo")
    assert figures(sample)[0] == "12"


def test_flagged_accounts_can_be_excluded_and_taken_back(sample):
    at_tab(sample, "Bots and feeds").run()
    assert "weather at TIME" in shown(sample)
    press(at_tab(sample, "Bots and feeds"), "Exclude all flagged")
    assert figures(sample)[0] == "10"
    labelled(at_tab(sample, "Left out").run().selectbox, "Rows left out").set_value("templated account")
    press(at_tab(at_tab(sample, "Left out").run(), "Left out"), "Take these rows back")
    assert figures(sample)[0] == "12"


@pytest.mark.parametrize(
    ("entries", "button", "holds"),
    [
        (
            {"One author": ["wimble_wx_bot"], "New name": "wx"},
            "Rename",
            lambda rows: "wx" in set(rows.author),
        ),
        (
            {"One author": ["wimble_wx_bot", "wimble_bus_bot"], "New name": "bots"},
            "Rename",
            lambda rows: rows.author.nunique() == 11,
        ),
        ({"Authors to": ["wimble_wx_bot"]}, "Exclude", lambda rows: "wimble_wx_bot" not in set(rows.author)),
        ({"From": date(2025, 7, 1)}, "Keep this period", lambda rows: rows.time.min().month == 7),
        ({"Fewest": 70, "Most": 80}, "Apply", lambda rows: rows.author.value_counts().tolist() == [80] * 10),
    ],
)
def test_an_edit_is_saved_as_a_new_version(workspace, sample, entries, button, holds):
    first = workspace.last_corpus
    app = at_tab(sample, "Edit").run()
    for label, value in entries.items():
        labelled([*app.multiselect, *app.text_input, *app.date_input, *app.number_input], label).set_value(
            value
        )
    press(at_tab(app, "Edit"), button)
    assert workspace.last_corpus.details["ancestors"] == [first.id]
    assert holds(workspace.corpus(workspace.last_corpus.id).messages)
    assert not holds(workspace.corpus(first.id).messages)


@pytest.mark.parametrize("rows", [b"ada,hi\n", b"ada,one two three\n", b",one two three\n"])
def test_every_tab_copes_with_too_little(open_page, rows):
    app = open_page("corpus")
    upload(app, b"author,text\n" + rows)
    assert labelled(app.button, "Train a model").disabled
    for name in ("Messages", "Left out", "Bots and feeds", "Edit"):
        assert not at_tab(app, name).run().exception


def test_a_damaged_corpus_can_be_deleted(workspace, open_page):
    (workspace.corpora.get(add_sample(workspace)).folder / "messages.parquet").write_bytes(b"?")
    app = open_page("corpus")
    assert "is damaged" in shown(app)
    press(app, "Delete this corpus")
    assert workspace.corpora.all() == []


def test_the_page_says_what_was_mended(open_page):
    app = open_page("corpus")
    upload(app, b"author,text\nada,b'one two three'\nada,b'and two more'\nbo,four five six\n")
    assert "byte literals (b&#x27;…&#x27;) in 2 texts" in shown(app)


def test_a_dump_past_the_limits_is_narrowed_on_the_page(workspace, open_page, monkeypatch):
    monkeypatch.setattr("authorship.corpus.readers.common.limits.MAX_ROWS", 3)
    app = open_page("corpus")
    upload(app, TWO + b"cy,seven eight nine\n")
    assert "past the limit" in shown(app)
    labelled(app.number_input, "Messages needed").set_value(2)
    press(app, "Read again")
    assert workspace.corpus(workspace.last_corpus.id).authors == ["bo"]


def test_filters_set_before_loading_apply(workspace, open_page):
    app = open_page("corpus")
    labelled(app.date_input, "Since").set_value(date(2024, 3, 2)).run()
    upload(app, b"author,text,time\nada,one two three,2024-03-01\nbo,four five six,2024-03-02\n")
    assert workspace.corpus(workspace.last_corpus.id).authors == ["bo"]


def test_the_page_asks_whose_phone_it_is(workspace, open_page):
    app = open_page("corpus")
    upload(app, b"Contact,Body,Direction\nIvy,are you home yet,Incoming\nIvy,ten minutes away now,Outgoing\n")
    assert workspace.corpus(workspace.last_corpus.id).authors == ["Ivy"]
    labelled(app.text_input, "The owner").set_value("Ned")
    press(app, "Keep their messages")
    assert workspace.corpus(workspace.last_corpus.id).authors == ["Ivy", "Ned"]
    assert not [box for box in app.text_input if box.label.startswith("The owner")]


def test_what_was_cut_can_be_seen(open_page):
    app, verbatim = open_page("corpus"), "[quote=ada]one two three[/quote]four five six"
    upload(app, f"author,text\nada,one two three\nbo,{verbatim}\n".encode())
    rows = at_tab(app, "Mended or cut").run().dataframe[0].value
    assert rows[["verbatim", "text"]].to_numpy().tolist() == [[verbatim, "four five six"]]


def test_the_separator_and_the_header_row_can_be_given(workspace, open_page):
    app = open_page("corpus")
    upload(app, b"author,text,export\nwriter|body\nada|one, two, three\nbo|four, five, six\n")
    at_tab(app, "Messages").run()
    labelled(app.selectbox, "Separator").set_value("|")
    labelled(app.number_input, "Row with the column names").set_value(2)
    press(at_tab(app, "Messages"), "Read again")
    assert workspace.corpus(workspace.last_corpus.id).authors == ["ada", "bo"]


def test_several_lists_of_messages_are_offered(workspace, open_page):
    app = open_page("corpus")
    content = b'{"posts": [{"author": "ada", "body": "a b c"}], "chat": [{"user": "bo", "msg": "d e f"}]}'
    app.file_uploader[0].set_value([("mine.json", content, "application/json")]).run()
    labelled(app.selectbox, "The messages are in").set_value("chat")
    press(app, "Read again")
    assert workspace.corpus(workspace.last_corpus.id).authors == ["bo"]


def upload_files(app, **files):
    app.file_uploader[0].set_value([(name, content, "text/plain") for name, content in files.items()]).run()


def test_a_layout_is_corrected_on_the_files_own_lines(workspace, open_page):
    app = open_page("corpus")
    lines = (f"#{n} | 2024-03-13 13:0{n} | {'AB'[n % 2]}o >> <b>line</b> number {n}\n" for n in range(6))
    upload_files(app, **{"chat.txt": "".join(lines).encode()})
    labelled(app.text_input, "How each message").set_value("#... | TIME | NAME >> TEXT").run()
    coloured = "".join(one.proto.body for one in app.get("html"))
    assert '3px">Bo</span>' in coloured
    assert "<b>line" not in coloured
    press(app, "Read again")
    assert workspace.corpus(workspace.last_corpus.id).authors == ["Ao", "Bo"]


def test_the_part_of_an_address_is_picked(workspace, open_page):
    app = open_page("corpus")
    upload(
        app, b"url,text\nhttps://x.com/ada/status/1,one two three\nhttps://x.com/bo/status/2,four five six\n"
    )
    labelled(app.selectbox, "The part that names").set_value("x.com/NAME").run()
    press(app, "Read again")
    assert workspace.corpus(workspace.last_corpus.id).authors == ["ada", "bo"]


def test_two_phones_get_a_direction_and_an_owner_each(workspace, open_page):
    app, table = open_page("corpus"), b"Contact,Body,Direction\nIvy,are you home %b,1\nIvy,on my way %b,2\n"
    upload_files(app, **{"a.csv": table % (b"a", b"a"), "b.csv": table % (b"b", b"b")})
    labelled(app.multiselect, "The values that mean").set_value(["2"]).run()
    press(app, "Read again")
    labelled(app.text_input, "The owner’s name for ` a").set_value("Ned")
    labelled(app.text_input, "The owner’s name for ` b").set_value("Flo")
    press(app, "Keep their messages")
    assert workspace.corpus(workspace.last_corpus.id).messages["author"].tolist() == [
        "Ivy",
        "Ned",
        "Ivy",
        "Flo",
    ]


def test_a_repeated_ending_is_cut_and_marked(workspace, open_page):
    app = open_page("corpus")
    upload(
        app, b"author,text\n" + b"".join(b"ada,one two %c via Pigeon Post\n" % letter for letter in b"abc")
    )
    at_tab(app, "Repeated").run()
    press(at_tab(app, "Repeated"), "Cut it")
    assert workspace.corpus(workspace.last_corpus.id).messages["text"][0] == "one two a"
    marked = "".join(one.proto.body for one in at_tab(app, "Mended or cut").run().get("html"))
    assert 'line-through"> via Pigeon Post<' in marked
