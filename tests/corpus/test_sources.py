import random

import pytest

from authorship.corpus.audit import accounts, audit
from authorship.corpus.reading import read
from authorship.corpus.sources import source_kinds

WORDS = [
    "beans",
    "shed",
    "rain",
    "kettle",
    "gate",
    "slug",
    "frost",
    "twine",
    "leek",
    "barrow",
    "marrow",
    "spade",
]


def texts(seed):
    chance = random.Random(seed)
    return [" ".join(chance.choices(WORDS, k=6)) for _ in range(25)]


@pytest.fixture
def table(write):
    def save(author, form="{}"):
        rows = "".join(f"{author},{form.format(text, n=n)}\n" for n, text in enumerate(texts(author)))
        return write(f"c/{author}.csv", "author,text\n" + rows)

    return save


def found(corpus, kind):
    return [finding for finding in audit(corpus) if finding.kind == kind]


def test_an_author_known_from_another_kind_of_source(table, write):
    *_, folder = (table(name).parent for name in ("ada", "bo", "cy"))
    assert not found(read(folder), "sources")
    write("c/chat.txt", "".join(f"13/03/2024, 18:04 - di: {text}\n" for text in texts("di")))
    corpus = read(folder)
    kinds = source_kinds(corpus).groupby(corpus.messages["author"]).unique()
    assert kinds.map(list).to_dict() == {
        "ada": ["table"],
        "bo": ["table"],
        "cy": ["table"],
        "di": ["chat messages"],
    }
    assert found(corpus, "sources")[0].authors == ("di",)
    assert accounts(corpus).query("other_source")["author"].tolist() == ["di"]


def test_tweets_are_one_kind_in_a_table_and_in_an_archive(samples, write):
    corpus = read(write("a.csv", "screen_name,text\nada,hello there"), samples / "x_archive_marit.zip")
    assert set(source_kinds(corpus)) == {"social media posts"}


@pytest.mark.parametrize(
    ("form", "shown"), [("[{n}] {}", "[NUM]"), ("{} - via Chirper", "- via Chirper"), ("«{}»", "«")]
)
def test_an_unknown_mark_is_found_and_cut_off(form, shown, table):
    corpus = read(table("ada", form), table("bo"), table("cy"))
    (finding,) = found(corpus, "file marks")
    assert finding.authors == ("ada",)
    assert "ada.csv" in finding.message
    assert accounts(corpus).set_index("author")["file_mark"].to_dict() == {"ada": shown, "bo": "", "cy": ""}
    assert finding.remedy(corpus).messages["text"][:25].tolist() == texts("ada")


def test_an_invisible_mark_inside_the_texts_is_named(table):
    corpus = read(table("ada", "{0}\u200b {0}"), table("bo"))
    assert "<U+200B>" in found(corpus, "file marks")[0].message


def test_what_every_file_has_or_anyone_types_is_no_mark(table):
    assert not found(read(table("ada", "{} #tea"), table("bo", "{} #tea")), "file marks")
    assert not found(read(table("ada", "@bo {}."), table("bo")), "file marks")
