"""Running every check: as findings about the corpus, or as a table of its accounts."""

import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.audit.few_texts import few_texts, thin_authors
from authorship.corpus.audit.file_marks import authors_in, file_marks, marked_files
from authorship.corpus.audit.finding import AuditFinding
from authorship.corpus.audit.imbalance import IMBALANCE, imbalance
from authorship.corpus.audit.kinds_of_source import kinds_of_source
from authorship.corpus.audit.languages import foreign_authors, other_languages
from authorship.corpus.audit.quoted_posts import quoted_posts
from authorship.corpus.audit.shared_texts import is_shared, shared_texts
from authorship.corpus.audit.spellings import spellings
from authorship.corpus.audit.template_score import account_templates, template_scores
from authorship.corpus.audit.templates import templated, templated_authors
from authorship.corpus.cleaning import clean, is_retweet
from authorship.corpus.corpus import COLUMNS, Corpus
from authorship.corpus.sources import author_kinds
from authorship.text.language import author_languages

_AUTHOR_REASONS = [
    reasons.EXCLUDED,
    reasons.TOO_FEW,
    reasons.OTHER_LANGUAGE,
    reasons.TEMPLATED,
    reasons.OUTSIDE_DATES,
]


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
    table["other_language"] = table.index.isin(foreign_authors(table["language"])[1])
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
