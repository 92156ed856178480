"""The audit, as findings about the corpus or as a table of its accounts, and its shorter checks."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from authorship.corpus import reasons
from authorship.corpus.audit.few_texts import FEW_TEXTS, few_texts, thin_authors
from authorship.corpus.audit.file_marks import authors_in, file_marks, marked_files
from authorship.corpus.audit.finding import AuditFinding, exclusion, listed
from authorship.corpus.audit.template_score import (
    account_templates,
    template_scores,
    templated,
    templated_authors,
)
from authorship.corpus.cleaning import clean, is_retweet
from authorship.corpus.corpus import COLUMNS, Corpus
from authorship.corpus.edits import AtMost, LeaveOutTexts, Rename
from authorship.corpus.sources import TABLE, author_kinds
from authorship.text.cells import matches
from authorship.text.language import author_languages, majority_language
from authorship.text.near_copies import near_copy_groups

_AUTHOR_REASONS = [
    reasons.EXCLUDED,
    reasons.TOO_FEW,
    reasons.OTHER_LANGUAGE,
    reasons.TEMPLATED,
    reasons.OUTSIDE_DATES,
]


IMBALANCE = 10
"""How many times the median author's texts are too many."""


_SHARED_LENGTH = 25
"""Anyone may write "good morning all". Only a longer text is unlikely to be written twice."""


_QUOTED_POST = r'^["“]@[^\s:]+:'


def audit(corpus: Corpus) -> list[AuditFinding]:
    """The findings, on a corpus before or after `clean`."""
    written = _before_filters(corpus)
    trained = clean(corpus).messages
    return [
        *spellings(corpus),
        *kinds_of_source(corpus),
        *marked_files(corpus.messages),
        *few_texts(trained),
        *imbalance(trained),
        *shared_texts(trained, written),
        *quoted_posts(trained),
        *other_languages(author_languages(trained)),
        *templated(written, template_scores(written)),
    ]


def accounts(corpus: Corpus) -> pd.DataFrame:
    """A row an author, most templated first, from the messages before the copy and length filters."""
    written = _before_filters(corpus)
    by_author = written.groupby("author")
    table = pd.DataFrame({"texts": by_author.size(), "template_score": template_scores(written)})
    table["templated"] = table.index.isin(templated_authors(written, table["template_score"]))
    table["few_texts"] = table.index.isin(thin_authors(written))
    table["dominant"] = table["texts"] > IMBALANCE * table["texts"].median()
    table["shared_texts"] = pd.Series(is_shared(written), written.index).groupby(written["author"]).sum()
    table["language"] = author_languages(written)
    table["other_language"] = majority_language(table["language"].tolist())[1]
    found = {author: account_templates(written, author) for author in table.index[table["templated"]]}
    table["template"] = [found[author][0].pattern if found.get(author) else "" for author in table.index]
    kinds = author_kinds(corpus).reindex(table.index)
    table["kind_of_source"], table["other_source"] = kinds["kind"].fillna(""), kinds["apart"].eq(True)
    marks = {
        author: mark.shown
        for mark in reversed(file_marks(corpus.messages))
        for author in authors_in(corpus.messages, mark)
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


def spellings(corpus: Corpus) -> Iterator[AuditFinding]:
    alike: dict[str, list[str]] = {}
    for author in corpus.messages["author"].value_counts().index:
        alike.setdefault(author.casefold().removeprefix("@"), []).append(author)
    groups = [group for group in alike.values() if len(group) > 1]
    if groups:
        more = f", and likewise {len(groups) - 1:,} more names" if len(groups) > 1 else ""
        message = f"{listed(groups[0])} look like one name spelled differently{more}."
        authors = tuple(author for group in groups for author in group)
        merge = Rename({author: group[0] for group in groups for author in group[1:]})
        yield AuditFinding("spellings", message, authors, "Merge the spellings", merge)


def kinds_of_source(corpus: Corpus) -> Iterator[AuditFinding]:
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
        yield AuditFinding("sources", message, tuple(apart.index))


def _source(kind: str) -> str:
    return "a table" if kind == TABLE else kind


def imbalance(trained: pd.DataFrame) -> Iterator[AuditFinding]:
    counts = trained["author"].value_counts()
    usual = int(counts.quantile(0.5, interpolation="lower")) if len(counts) else 0
    cap = max(IMBALANCE * usual // 2, 5 * FEW_TEXTS)
    if authors := list(counts.index[counts > max(IMBALANCE * usual, cap)]):
        message = (
            f"There are up to {counts.iloc[0]:,} texts by {listed(authors)}, against {usual:,} by a typical "
            "author. Doubtful texts tend to go to whoever has the most."
        )
        action = f"Keep at most {cap:,} texts an author"
        yield AuditFinding("imbalance", message, tuple(authors), action, AtMost(cap))


def is_shared(messages: pd.DataFrame) -> NDArray[np.bool_]:
    writers = messages["author"].groupby(near_copy_groups(messages["text"])).transform("nunique")
    shared = (writers > 1).to_numpy(copy=True)
    wording = messages["text"][shared].str.replace(r"https?://\S+|@\S+", "", regex=True)
    shared[shared] = wording.str.len().to_numpy() >= _SHARED_LENGTH
    return shared


def shared_texts(trained: pd.DataFrame, written: pd.DataFrame) -> Iterator[AuditFinding]:
    shared = written[is_shared(written)]
    # The first of several copies survives cleaning, under whichever author happened to come first.
    if trained["text"].isin(shared["text"]).any():
        authors = tuple(shared["author"].value_counts().index)
        message = (
            f"{len(shared):,} texts are copies or near-copies of another author's, among {listed(authors)}. "
            "Such text is usually pasted or made by an app, and is nobody's own style."
        )
        remedy = LeaveOutTexts(tuple(shared["text"].unique()), reasons.SHARED)
        yield AuditFinding("shared texts", message, authors, "Leave out these texts", remedy)


def quoted_posts(trained: pd.DataFrame) -> Iterator[AuditFinding]:
    quoting = trained[matches(trained["text"], _QUOTED_POST)]
    if len(quoting):
        message = f"{len(quoting):,} of the texts open by quoting someone else's post, as in “@name: …”."
        remedy = LeaveOutTexts(tuple(quoting["text"].unique()), reasons.REPOST)
        yield AuditFinding(
            "quoted posts", message, tuple(quoting["author"].unique()), "Leave out these texts", remedy
        )


def other_languages(languages: pd.Series) -> Iterator[AuditFinding]:
    main, foreign = majority_language(languages.tolist())
    if authors := [str(author) for author in languages.index[foreign]]:
        named = listed([f"{author} ({languages[author]})" for author in authors])
        message = (
            f"Most authors write in {main}, but not {named}. "
            "Any text in such a language would be put down to its few writers, whatever its style."
        )
        yield exclusion("language", message, authors, reasons.OTHER_LANGUAGE, len(languages))
