import pytest

from authorship.workspace import cache_builder
from pages.shared import caching, current, warm_up


def shown(app):
    return [one.proto.body for one in app.get("html")] + [one.value for one in app.metric]


@pytest.mark.slow
def test_after_a_restart_the_pages_show_the_same_without_reading_the_corpus(
    workspace, open_page, sample_corpus, monkeypatch
):
    corpus = workspace.add_corpus(sample_corpus, "Sample")
    before = {name: shown(open_page(name, corpus=corpus)) for name in ("corpus", "authors", "compare")}
    caching.forget_all()
    monkeypatch.setattr("pandas.read_parquet", lambda path: pytest.fail("The corpus was read."))
    assert {name: shown(open_page(name, corpus=corpus)) for name in before} == before


def test_the_warm_up_leaves_the_first_question_nothing_to_read(workspace, sample_model):
    saved = workspace.models.get(workspace.add_model(sample_model, "Model"))
    cache_builder.fill("model", saved)
    warm_up._model(saved.id)
    assert {"copies", "habits"} <= current.model(saved.id).derived.keys()
