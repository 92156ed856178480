"""The filters of Schwartz et al. (section 3): retweets, texts under three words, and copies."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from authorship.corpus import reasons
from authorship.corpus.corpus import Corpus
from authorship.text.cells import matches

COPY_WINDOW = pd.Timedelta(days=7)
UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]"
"""Scripts that put no spaces between words, as a pattern for `matches`."""

ONLY_EMOJI = r"^[^\pL\pN]*\p{So}[^\pL\pN]*$"

# A comment followed by "RT @name" holds someone else's words too.
_RETWEET = r"\bRT:? ?@\w|^(?i:rt):? @\w"
_LONGEST_RETWEET = 600
"""A longer text that mentions a retweet on the way is a document."""
_THREE_WORDS = r"[^\s\pZ][\s\pZ]+[^\s\pZ]+[\s\pZ]+[^\s\pZ]"
_UNSPACED_SHARE = 0.3


def clean(corpus: Corpus | pd.DataFrame) -> Corpus:
    """Leave out what would mislead training: retweets, texts under three words, and copies.

    Another language is left to the audit, which only warns.

    Parameters
    ----------
    corpus
        A `Corpus`, or a frame with `author`, `text` and optionally `time`.

    Examples
    --------
    >>> clean(pd.DataFrame({"author": "ada", "text": ["Off to the shop", "RT @bo: not her words", "ok"]}))
    <Corpus: 1 messages by 1 authors, 2 rows left out>
    """
    if isinstance(corpus, pd.DataFrame):
        corpus = Corpus.from_frame(corpus)
    corpus = corpus.without(is_retweet(corpus.messages["text"]), reasons.REPOST)
    corpus = corpus.without(_is_short(corpus.messages["text"]), reasons.TOO_SHORT)
    return corpus.without(_is_copy(corpus.messages), reasons.COPY)


def is_retweet(texts: pd.Series) -> NDArray[np.bool_]:
    found = matches(texts, _RETWEET)
    marked = texts[found]
    found[found] = (marked.str.len() <= _LONGEST_RETWEET).to_numpy() | matches(marked, r"^(?i:rt):? ?@\w")
    return found


def _is_short(texts: pd.Series) -> NDArray[np.bool_]:
    short = ~matches(texts, _THREE_WORDS)
    if not short.any():
        return short
    unspaced = matches(texts, UNSPACED)
    # Judged on distinct texts, so that taking out the copies cannot change the verdict of a second cleaning.
    uncounted = unspaced.copy()
    uncounted[short] |= matches(texts[short], ONLY_EMOJI)
    if uncounted.any() and uncounted[~texts.duplicated().to_numpy()].mean() >= _UNSPACED_SHARE:
        return np.zeros_like(short)
    return short & ~unspaced


def _is_copy(messages: pd.DataFrame) -> NDArray[np.bool_]:
    """Whoever wrote the first. If any copy of a text has no time, the order of the rows decides."""
    rows = pd.DataFrame({"text": pd.factorize(messages["text"])[0], "time": messages["time"]})
    rows = rows[rows["text"].duplicated(keep=False)]
    untimed = rows["text"].isin(rows.loc[rows["time"].isna(), "text"])
    timed = rows[~untimed].sort_values("time", kind="stable")
    copy = np.zeros(len(messages), dtype=bool)
    copy[rows.index[untimed & rows["text"].duplicated()]] = True
    copy[timed.index[timed.groupby("text")["time"].diff() <= COPY_WINDOW]] = True
    return copy
