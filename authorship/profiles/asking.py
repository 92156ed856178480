"""Questions about a corpus's authors, each answered in one call. The corpus is cleaned first."""

import pandas as pd

from authorship.corpus.cleaning import clean
from authorship.corpus.corpus import Corpus
from authorship.profiles.index import Profiles
from authorship.profiles.known import DEFAULT_K, KnownTexts
from authorship.profiles.phrases import PhraseFinder, Uses
from authorship.profiles.portraits import Portraits
from authorship.profiles.portraying import portray
from authorship.progress import Progress, silent

SIGNATURE_COLUMNS = ["author", "kind", "feature", "share", "holds", "example"]


def signatures(corpus: Corpus, author: str | None = None, *, k: float = DEFAULT_K) -> pd.DataFrame:
    """The habits that only one author has, in at least `k` percent of their messages.

    `holds` is false for those that chance could give; `example` has the feature inside its words.
    """
    messages = clean(corpus).messages
    table = Profiles(messages["text"], messages["author"], times=messages["time"]).signatures(author, k)
    return table[[*SIGNATURE_COLUMNS, "texts", "occasions"]]


def portraits(corpus: Corpus, progress: Progress = silent) -> Portraits:
    """How each author writes, against the others.

    >>> import authorship
    >>> found = authorship.portraits(authorship.read("sample_data/tweets.csv"))
    >>> "Sometimes writes “defo”." in found.portrait("dazza_of_wimble")["sentence"].tolist()
    True
    """
    return portray(clean(corpus), progress)


def find_phrase(corpus: Corpus, phrase: str, *, match_case: bool = False, whole_words: bool = True) -> Uses:
    """Every form of a phrase. The result has `users()`, `forms()` and `concordance(author)`."""
    messages = clean(corpus).messages
    finder = PhraseFinder(KnownTexts(messages["text"], messages["author"]))
    return finder.find(phrase, match_case=match_case, whole_words=whole_words)
