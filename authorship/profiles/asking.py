"""Questions about a corpus's authors, each answered in one call. The corpus is cleaned first."""

from collections.abc import Hashable, Sequence

import pandas as pd

from authorship.corpus.cleaning import clean
from authorship.corpus.corpus import Corpus
from authorship.parallel import on_threads
from authorship.profiles.index import Profiles
from authorship.profiles.known import DEFAULT_K, KnownTexts
from authorship.profiles.phrases import PhraseFinder, Uses
from authorship.profiles.portraits import Portraits
from authorship.profiles.portraying import portray
from authorship.profiles.reading import STYLE
from authorship.progress import Progress, silent

SIGNATURE_COLUMNS = ["author", "kind", "feature", "share", "holds", "example"]
READING_COLUMNS = ["category", "description"]

_AROUND = 4
"""The pieces between spaces that an example has on either side."""


def signatures(
    corpus: Corpus | pd.DataFrame, author: str | None = None, *, k: float = DEFAULT_K
) -> pd.DataFrame:
    """The habits that only one author has.

    Parameters
    ----------
    corpus
        A corpus, or a frame with `author`, `text` and perhaps `time`.
    author
        Only this author's, still against all the others.
    k
        The least share of the author's messages that hold a habit, in percent.

    Returns
    -------
    DataFrame
        `author, kind, feature, share, holds, example, texts, occasions, category, description`. `holds` is
        false for those that chance could give; `example` has the feature inside its words. The `kind`
        `style` is of the text with its content words masked, and `description` may put it in words.
        `category` is `style`, `template`, `subject` or `other language`; an author's come in that order.
        Documents also give the `kind` `rate`: what others write too, but this author far more often than
        any of them. Its `description` has the uses per 1,000 words.

    Examples
    --------
    >>> import authorship
    >>> found = authorship.signatures(authorship.read("sample_data/tweets.csv"), "nanna_quibble", k=10)
    >>> bool(found["holds"].any()), bool(found["share"].min() >= 0.1)
    (True, True)
    """
    return signature_table(profiles_of(corpus, k), [] if author is None else [author], k)


def signature_table(
    profiles: Profiles, authors: Sequence[Hashable], k: float, *, every_form: bool = False
) -> pd.DataFrame:
    """What `signatures` gives, for some authors or else for all."""
    columns = [*SIGNATURE_COLUMNS, "texts", "occasions", *READING_COLUMNS]
    find = profiles.every_signature if every_form else profiles.signatures
    if not authors:
        listed = {*profiles.authors_with_signatures(k), *profiles.known.names[profiles.rates.authors]}
        authors = [name for name in profiles.authors if name in listed] or profiles.authors[:1]
    of_rates = [_rate_signatures(profiles, author, k) for author in authors]
    of_wording = on_threads(lambda author: find(author, k, held_out=False)[columns], authors)
    tables = []
    for rows, table in zip(of_rates, of_wording, strict=True):
        tables += [pd.DataFrame(rows, columns=columns), table] if rows else [table]
    return pd.concat(tables, ignore_index=True)


def _rate_signatures(profiles: Profiles, author: Hashable, k: float) -> list[tuple[object, ...]]:
    """The habits of documents that no other author shows as often."""
    known, rates, rows = profiles.known, profiles.rates, list[tuple[object, ...]]()
    number = known.number(author)
    for habit in rates.habits(number):
        share = habit.texts / known.sizes[number]
        if habit.keyness > 0 and not habit.as_marked and share >= k / 100:
            text, (begin, end) = rates.examples(habit.marker, number, known.texts, 1)[0]
            words = text[:begin].split(" ")[-_AROUND:], text[end:].split(" ")[:_AROUND]
            example = " ".join(text[begin:end].join(map(" ".join, words)).split())
            counts = habit.texts, habit.texts
            rows.append((author, "rate", habit.does, share, True, example, *counts, STYLE, habit.sentence))
    return rows


def portraits(corpus: Corpus | pd.DataFrame, progress: Progress = silent) -> Portraits:
    """How each author writes, against the others.

    Parameters
    ----------
    corpus
        A corpus, or a frame with `author`, `text` and perhaps `time`.
    progress
        Called with the share of the work done and a few words on the step.

    Examples
    --------
    >>> import authorship
    >>> found = authorship.portraits(authorship.read("sample_data/tweets.csv"))
    >>> "Sometimes writes “defo”." in found.portrait("dazza_of_wimble")["sentence"].tolist()
    True
    """
    return portray(clean(corpus), progress)


def find_phrase(
    corpus: Corpus | pd.DataFrame, phrase: str, *, match_case: bool = False, whole_words: bool = True
) -> Uses:
    """Every use of a phrase, however its apostrophes, quotes, dashes and dots were typed.

    With a slot, as in "the … of" or "the ... of", it is a flexible pattern. A slot takes one to ten words,
    none of them among the corpus's most frequent. REF, URL, NUM, TIME and DATE then stand for any mention,
    link, number, time and date, and <start> and <end> for the ends of a message. It is counted as the
    listed patterns are, so a straight apostrophe does not find a curly one.

    Parameters
    ----------
    corpus
        A corpus, or a frame with `author` and `text`.
    phrase
        Up to 300 characters. Any white space matches any other. Dots are a slot if they stand between spaces.
    match_case
        Tell capitals from small letters. A pattern cannot.
    whole_words
        Find it only where it does not begin or end inside a word. A pattern always does.

    Returns
    -------
    Uses
        With the tables `users()`, `forms()` and `concordance(author)`, and a pattern's `fillers(author)`.

    Examples
    --------
    >>> import authorship
    >>> authorship.find_phrase(authorship.read("sample_data/tweets.csv"), "love nanna").users()["author"][0]
    'nanna_quibble'
    >>> authorship.find_phrase(authorship.read("sample_data/tweets.csv"), "the … of").users()["author"][0]
    'major_grumbold'
    """
    messages = clean(corpus).messages
    finder = PhraseFinder(KnownTexts(messages["text"], messages["author"], messages["time"]))
    return finder.find(phrase, match_case=match_case, whole_words=whole_words)


def profiles_of(corpus: Corpus | pd.DataFrame, least_k: float = 0) -> Profiles:
    messages = clean(corpus).messages
    return Profiles(messages["text"], messages["author"], times=messages["time"], least_k=least_k)
