"""Authors who write in another language than the rest."""

from collections import Counter
from collections.abc import Iterator

import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.audit.finding import AuditFinding, exclusion, listed
from authorship.text.language import same_language


def foreign_authors(languages: pd.Series) -> tuple[str, list[str]]:
    """Most authors' language, and the authors who write in another."""
    main = next((name for name, _ in Counter(filter(None, languages)).most_common(1)), "")
    return main, [str(who) for who, name in languages.items() if name and not same_language(name, main)]


def other_languages(languages: pd.Series) -> Iterator[AuditFinding]:
    main, authors = foreign_authors(languages)
    if authors:
        named = listed([f"{author} ({languages[author]})" for author in authors])
        message = (
            f"Most authors write in {main}, but not {named}. "
            "Any text in such a language would be put down to its few writers, whatever its style."
        )
        yield exclusion("language", message, authors, reasons.OTHER_LANGUAGE, len(languages))
