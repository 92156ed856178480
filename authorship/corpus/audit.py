"""What in a corpus would mislead, each finding with its remedy."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from authorship.corpus import reasons
from authorship.corpus.cleaning import clean, is_retweet
from authorship.corpus.corpus import COLUMNS, Corpus
from authorship.corpus.editing import filter_counts, merge_authors
from authorship.corpus.file_marks import FileMark, file_groups, file_marks, without_marks
from authorship.corpus.sources import TABLE, author_kinds
from authorship.corpus.templates import MIN_TEXTS, TEMPLATED, account_templates, template_scores
from authorship.text.language import author_languages, same_language
from authorship.text.matching import matches
from authorship.text.near_copies import near_copy_groups

FEW_TEXTS = 20
ENOUGH_CHARACTERS = 5_000
"""A few long documents are as good as many messages."""
IMBALANCE = 10
"""How many times the median author's texts are too many."""
_SHARED_LENGTH = 25
"""Anyone may write "good morning all". Only a longer text is unlikely to be written twice."""
_AUTHOR_REASONS = [
    reasons.EXCLUDED,
    reasons.TOO_FEW,
    reasons.OTHER_LANGUAGE,
    reasons.TEMPLATED,
    reasons.OUTSIDE_DATES,
]
_QUOTED_POST = r'^["“]@[^\s:]+:'


@dataclass(frozen=True)
class Finding:
    kind: str
    message: str
    """One plain sentence or two. It holds authors' names, so show it as text."""
    authors: tuple[str, ...]
    action: str
    """The label of the button that applies `remedy`. Empty where there is none to offer."""
    remedy: Callable[[Corpus], Corpus] = field(compare=False, repr=False)


def audit(corpus: Corpus) -> list[Finding]:
    """The findings, on a corpus before or after `clean`."""
    written = _before_filters(corpus)
    trained = clean(corpus).messages
    return [
        *_spellings(corpus),
        *_kinds_of_source(corpus),
        *_file_marks(corpus.messages),
        *_few_texts(trained),
        *_imbalance(trained),
        *_shared_texts(trained, written),
        *_quoted_posts(trained),
        *_other_languages(author_languages(trained)),
        *_templated(written, template_scores(written)),
    ]


def accounts(corpus: Corpus) -> pd.DataFrame:
    """A row an author, most templated first, from the messages before the copy and length filters."""
    written = _before_filters(corpus)
    by_author = written.groupby("author")
    table = pd.DataFrame({"texts": by_author.size(), "template_score": template_scores(written)})
    table["templated"] = table.index.isin(_templated_authors(written, table["template_score"]))
    table["few_texts"] = table.index.isin(_thin_authors(written))
    table["dominant"] = table["texts"] > IMBALANCE * table["texts"].median()
    table["shared_texts"] = pd.Series(_is_shared(written), written.index).groupby(written["author"]).sum()
    table["language"] = author_languages(written)
    table["other_language"] = table.index.isin(_foreign_authors(table["language"])[1])
    found = {author: account_templates(written, author) for author in table.index[table["templated"]]}
    table["template"] = [found[author][0].pattern if found.get(author) else "" for author in table.index]
    kinds = author_kinds(corpus).reindex(table.index)
    table["kind_of_source"], table["other_source"] = kinds["kind"].fillna(""), kinds["apart"].eq(True)
    marks = {
        author: mark.shown
        for mark in reversed(file_marks(corpus.messages))
        for author in _authors_in(corpus.messages, mark)
    }
    table["file_mark"] = [marks.get(author, "") for author in table.index]
    return table.rename_axis("author").sort_values("template_score", ascending=False).reset_index()


def _before_filters(corpus: Corpus) -> pd.DataFrame:
    """Copies and short texts are the very signs of a bot. Retweets count only where there is nothing else."""
    rows = corpus.left_out
    gone = rows.loc[rows["reason"].isin(_AUTHOR_REASONS), "author"]
    excluded = rows["author"].isin(set(gone) - set(corpus.authors))
    filtered = rows.loc[rows["reason"].isin([reasons.COPY, reasons.TOO_SHORT]) & ~excluded, COLUMNS]
    written = pd.concat([corpus.messages, filtered], ignore_index=True)
    own = pd.Series(~is_retweet(written["text"]))
    return written[own | ~own.groupby(written["author"]).transform("any")].reset_index(drop=True)


def listed(authors: Sequence[str]) -> str:
    if len(authors) > 4:
        return f"{', '.join(authors[:3])} and {len(authors) - 3:,} others"
    return " and ".join(filter(None, [", ".join(authors[:-1]), authors[-1]]))


def _exclude(corpus: Corpus, authors: Sequence[str], reason: str) -> Corpus:
    """Unlike `exclude_authors`, this does not mind if another remedy has taken some of them already."""
    return corpus.without(corpus.messages["author"].isin(authors), reason)


def exclusion(kind: str, message: str, authors: Sequence[str], reason: str, everyone: int) -> Finding:
    if everyone - len(authors) < 2:
        return Finding(kind, message, tuple(authors), "", lambda corpus: corpus)
    action = "Exclude this author" if len(authors) == 1 else f"Exclude these {len(authors):,} authors"
    return Finding(kind, message, tuple(authors), action, partial(_exclude, authors=authors, reason=reason))


def _spellings(corpus: Corpus) -> Iterator[Finding]:
    alike: dict[str, list[str]] = {}
    for author in corpus.messages["author"].value_counts().index:
        alike.setdefault(author.casefold().removeprefix("@"), []).append(author)
    groups = [group for group in alike.values() if len(group) > 1]

    def merge(corpus: Corpus) -> Corpus:
        for group in groups:
            corpus = merge_authors(corpus, set(group) & set(corpus.authors), group[0])
        return corpus

    if groups:
        more = f", and likewise {len(groups) - 1:,} more names" if len(groups) > 1 else ""
        message = f"{listed(groups[0])} look like one name spelled differently{more}."
        authors = tuple(author for group in groups for author in group)
        yield Finding("spellings", message, authors, "Merge the spellings", merge)


def _kinds_of_source(corpus: Corpus) -> Iterator[Finding]:
    kinds = author_kinds(corpus)
    apart = kinds.loc[kinds["apart"], "kind"]
    if len(apart):
        usual = kinds["kind"].value_counts().index[0]
        named = listed([f"{author} ({kind})" for author, kind in apart.items()])
        message = (
            f"The authors are known from different kinds of source: most from {_source(usual)}, "
            f"but not {named}. People write differently in each, so a text is drawn to whoever is known "
            "from its own kind. Add texts of one kind for everyone, if you can."
        )
        yield Finding("sources", message, tuple(apart.index), "", lambda corpus: corpus)


def _source(kind: str) -> str:
    return "a table" if kind == TABLE else kind


def _authors_in(messages: pd.DataFrame, mark: FileMark) -> list[str]:
    return list(messages.loc[file_groups(messages).isin(mark.files), "author"].unique())


def _file_marks(messages: pd.DataFrame) -> Iterator[Finding]:
    if not (marks := file_marks(messages)):
        return
    verbs = {"start": "begins with", "end": "ends with", "inside": "holds"}
    first = [mark for mark in marks if mark.files == marks[0].files][:2]
    what = " and ".join(f"{verbs[mark.place]} “{mark.shown}”" for mark in first)
    more = f" There are {len(marks) - len(first):,} more such marks." if len(marks) > len(first) else ""
    message = (
        f"Nearly every text in {listed(marks[0].files)} {what}, and hardly any in the other files.{more} "
        "If the tool that saved a file put that there, it would be learned as the author's style."
    )
    authors = tuple(dict.fromkeys(author for mark in marks for author in _authors_in(messages, mark)))
    action = "Cut the marks off" if any(mark.place != "inside" for mark in marks) else ""
    yield Finding("file marks", message, authors, action, partial(without_marks, marks=marks))


def _thin_authors(messages: pd.DataFrame) -> list[str]:
    lengths = messages["text"].str.len().groupby(messages["author"])
    thin = (lengths.size() < FEW_TEXTS) & (lengths.sum() < ENOUGH_CHARACTERS)
    return list(thin.index[thin])


def _few_texts(trained: pd.DataFrame) -> Iterator[Finding]:
    if authors := _thin_authors(trained):
        message = (
            f"There are fewer than {FEW_TEXTS} usable texts by {listed(authors)}: too little to learn "
            "a style from. Add more if you can."
        )
        yield exclusion("few texts", message, authors, reasons.TOO_FEW, trained["author"].nunique())


def _imbalance(trained: pd.DataFrame) -> Iterator[Finding]:
    counts = trained["author"].value_counts()
    usual = int(counts.quantile(0.5, interpolation="lower")) if len(counts) else 0
    cap = max(IMBALANCE * usual // 2, 5 * FEW_TEXTS)
    if authors := list(counts.index[counts > max(IMBALANCE * usual, cap)]):
        message = (
            f"There are up to {counts.iloc[0]:,} texts by {listed(authors)}, against {usual:,} by a typical "
            "author. Doubtful texts tend to go to whoever has the most."
        )
        action = f"Keep at most {cap:,} texts an author"
        yield Finding("imbalance", message, tuple(authors), action, partial(filter_counts, at_most=cap))


def _is_shared(messages: pd.DataFrame) -> NDArray[np.bool_]:
    writers = messages["author"].groupby(near_copy_groups(messages["text"])).transform("nunique")
    shared = (writers > 1).to_numpy(copy=True)
    wording = messages["text"][shared].str.replace(r"https?://\S+|@\S+", "", regex=True)
    shared[shared] = wording.str.len().to_numpy() >= _SHARED_LENGTH
    return shared


def _shared_texts(trained: pd.DataFrame, written: pd.DataFrame) -> Iterator[Finding]:
    shared = written[_is_shared(written)]
    # The first of several copies survives cleaning, under whichever author happened to come first.
    if trained["text"].isin(shared["text"]).any():
        authors = tuple(shared["author"].value_counts().index)
        message = (
            f"{len(shared):,} texts are copies or near-copies of another author's, among {listed(authors)}. "
            "Such text is usually pasted or made by an app, and is nobody's own style."
        )
        remedy = partial(_drop_texts, texts=shared["text"], reason=reasons.SHARED)
        yield Finding("shared texts", message, authors, "Leave out these texts", remedy)


def _quoted_posts(trained: pd.DataFrame) -> Iterator[Finding]:
    quoting = trained[matches(trained["text"], _QUOTED_POST)]
    if len(quoting):
        message = f"{len(quoting):,} of the texts open by quoting someone else's post, as in “@name: …”."
        remedy = partial(_drop_texts, texts=quoting["text"], reason=reasons.REPOST)
        yield Finding(
            "quoted posts", message, tuple(quoting["author"].unique()), "Leave out these texts", remedy
        )


def _drop_texts(corpus: Corpus, texts: pd.Series, reason: str) -> Corpus:
    return corpus.without(corpus.messages["text"].isin(texts), reason)


def _foreign_authors(languages: pd.Series) -> tuple[str, list[str]]:
    """Most authors' language, and the authors who write in another."""
    main = next((name for name, _ in Counter(filter(None, languages)).most_common(1)), "")
    return main, [str(who) for who, name in languages.items() if name and not same_language(name, main)]


def _other_languages(languages: pd.Series) -> Iterator[Finding]:
    main, authors = _foreign_authors(languages)
    if authors:
        named = listed([f"{author} ({languages[author]})" for author in authors])
        message = (
            f"Most authors write in {main}, but not {named}. "
            "Any text in such a language would be put down to its few writers, whatever its style."
        )
        yield exclusion("language", message, authors, reasons.OTHER_LANGUAGE, len(languages))


def _templated_authors(written: pd.DataFrame, scores: pd.Series) -> list[str]:
    enough = written["author"].value_counts().reindex(scores.index) >= MIN_TEXTS
    return list(scores[enough & (scores >= TEMPLATED)].sort_values(ascending=False).index)


def _templated(written: pd.DataFrame, scores: pd.Series) -> Iterator[Finding]:
    if authors := _templated_authors(written, scores):
        message = (
            f"The texts of {listed(authors)} follow templates, as those of bots and feeds do. "
            "Such accounts are easy to recognise and make the accuracy look better than it is for people."
        )
        yield exclusion("templates", message, authors, reasons.TEMPLATED, len(scores))
