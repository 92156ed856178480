import json
from dataclasses import asdict
from random import Random

import numpy as np
import pytest

from authorship.corpus.audit import accounts, audit
from authorship.corpus.audit.template_score import account_templates
from authorship.corpus.cleaning import clean
from authorship.text.language import Languages
from authorship.text.language_detector import guess

ENGLISH = (
    "the and with garden morning little would never think about water people because should really house"
)
SPANISH = "el y con jardín mañana pequeño nunca pensar sobre agua gente porque debería también casa nosotros"


def person(name, count=30, words=ENGLISH):
    random = Random(name)
    return [
        (name, " ".join(random.sample(words.split(), 9)) + random.choice(["", ".", "!"]))
        for _ in range(count)
    ]


PEOPLE = person("ada") + person("bo") + person("cy")
FEED = [("feed", f"Wind {n} km/h, rain {n % 7} mm https://example.org/{n}") for n in range(30)]
APP = "I just reached level {} in Garden Quest, come and play"


@pytest.mark.parametrize(
    ("rows", "kind", "authors"),
    [
        (person("di", 1), "few texts", {"di"}),
        (person("di", 3_000), "imbalance", {"di"}),
        ([("ada", APP.format(1)), ("bo", APP.format(2))], "shared texts", {"ada", "bo"}),
        ([("ada", APP), ("bo", APP)], "shared texts", {"ada", "bo"}),
        ([("ada", "“@bo: these are my words” indeed")], "quoted posts", {"ada"}),
        (person("di", words=SPANISH), "language", {"di"}),
        (FEED, "templates", {"feed"}),
        ([("feed", "good morning to you all")] * 60 + person("feed", 20), "templates", {"feed"}),
        (person("ADA", 25), "spellings", {"ada", "ADA"}),
    ],
)
@pytest.mark.parametrize("cleaned", [False, True])
def test_a_finding_and_its_remedy(rows, kind, authors, cleaned, corpus_of):
    corpus = corpus_of(PEOPLE + rows)
    corpus = clean(corpus) if cleaned else corpus
    [finding] = audit(corpus)
    assert (finding.kind, set(finding.authors)) == (kind, authors)
    mended = finding.remedy(corpus)
    assert audit(mended) == []
    assert mended.rows_in == corpus.rows_in


def test_no_remedy_empties_a_tiny_corpus(corpus_of):
    for rows in (person("ada", 1), person("ada", 1) + person("bo", 1)):
        [finding] = audit(corpus_of(rows))
        assert (finding.kind, finding.action) == ("few texts", "")
    empty = corpus_of([("ada", "")])
    assert audit(empty) == []
    assert accounts(empty).empty


def test_accounts_are_scored_before_the_filters(corpus_of):
    corpus = corpus_of(PEOPLE + FEED + [("echo", "ping")] * 12)
    table = accounts(clean(corpus)).set_index("author")
    assert table["texts"].to_dict() == {"ada": 30, "bo": 30, "cy": 30, "feed": 30, "echo": 12}
    assert set(table.index[table["templated"]]) == {"feed", "echo"}
    [template] = account_templates(corpus.messages, "feed")
    assert (template.pattern, template.share) == ("Wind NUM km/h, rain NUM mm URL", 1)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("No sé qué vamos a hacer mañana por la tarde", "Spanish"),
        ("Ich habe heute leider keine Zeit für dich", "German"),
        ("Привет, как дела", "Cyrillic"),
        ("今天天气很好", "Chinese"),
    ],
)
def test_a_question_in_another_language(text, named):
    english = [text for _, text in PEOPLE]
    languages = Languages(**json.loads(json.dumps(asdict(Languages.of(english)))))
    assert named in languages.objection(text)
    assert Languages.of(english + [text] * 10).objection(text) == ""


@pytest.mark.parametrize(("writers", "rare"), [(1, True), (3, True), (6, False)])
def test_a_language_is_rare_if_few_authors_write_it(writers, rare):
    english, german = PEOPLE[0][1], "Ich habe heute leider keine Zeit für dich"
    languages = Languages.of([english] * 60 + [german] * 30, np.r_[[0] * 60, np.arange(30) % writers])
    assert [languages.examine(text)[1] for text in (english, german, "")] == [False, rare, False]


@pytest.mark.parametrize(
    "text", ["", "🙂", "k c u l8r lor", "¯\\_(ツ)_/¯", "𝐛𝐨𝐥𝐝 𝐰𝐨𝐫𝐝𝐬", "a\0b\ud83d\U0001fffe"]
)
def test_an_unclear_text_is_not_refused(text):
    assert Languages.of(text for _, text in PEOPLE).objection(text) == ""
    assert Languages.of([]).objection(text) == ""


@pytest.mark.parametrize("text", ["my jsme byli včera doma", "det är just det jag menar"])
def test_one_word_that_english_has_too_does_not_make_a_text_english(text):
    assert guess(text)[0] in {"cs", "sv"}
