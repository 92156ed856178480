import pytest

from authorship.corpus.corpus import Corpus
from authorship.workspace.sample import SAMPLE_FOLDER, add_sample


def shown(app):
    assert not app.exception
    return " ".join(element.proto.body for element in app.get("html"))


def at_tab(app, name):
    app.session_state["tab"].address["section"] = name
    return app.run()


@pytest.fixture
def app(workspace, open_page):
    add_sample(workspace)
    return open_page("compare")


def test_two_accounts_are_compared_at_once_and_one_with_itself(app):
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


def test_likely_pairs_say_what_chance_gives(app):
    assert "none stands out" in shown(at_tab(app, "Likely pairs in the corpus"))
    assert "by_chance" in app.dataframe[0].value


def test_three_authors_get_a_reason_and_a_map(workspace, open_page, sample_corpus):
    messages = sample_corpus.messages
    workspace.add_corpus(Corpus.from_frame(messages[messages["author"] < "i"]), "three")
    app = open_page("compare")
    assert "too small" in shown(app) and app.button[0].label == "Add more authors"
    assert len(at_tab(app, "Map and tree").get("plotly_chart")) == 2
