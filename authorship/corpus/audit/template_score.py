"""How far an account repeats itself, as bots and feeds do (Schwartz et al., footnote 5)."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.audit.finding import AuditFinding, exclusion, listed
from authorship.text.masking import END, START, TAGS, mask, show
from authorship.text.sampling import texts_by_author

TEMPLATED = 0.4
"""The score from which an account is pointed out."""
MIN_TEXTS = 10
"""Fewer texts can look alike by chance."""

_SAMPLE_TEXTS = 100
"""Any account repeats itself given enough texts, so each is judged on the same number."""
_EDGE_LENGTH = 200
_PHRASE_TEXTS = 3
_TEMPLATE_SHARE = 0.1
_TOKEN = re.compile(r"\w+|[^\w\s]")
_WORDS = re.compile(r"\w+(?:[ '’]\w+)*")
_EVERYDAY = frozenset("a .,!?\n。，！？")
_KEPT = {*TAGS.values(), "#"}

_Phrase = tuple[str, ...]


@dataclass(frozen=True)
class Template:
    pattern: str
    """Such as "I ran NUM km with … URL": what recurs, with "…" for what changes."""
    share: float
    example: str


def template_scores(messages: pd.DataFrame) -> pd.Series:
    """Each author's `template_score`."""
    return texts_by_author(messages, _SAMPLE_TEXTS).map(template_score).astype(float).rename("template_score")


def account_templates(messages: pd.DataFrame, author: str) -> list[Template]:
    """The author's commonest templates, if any."""
    samples = texts_by_author(messages[messages["author"] == author], _SAMPLE_TEXTS)
    return templates(samples.iloc[0]) if len(samples) else []


def template_score(texts: Sequence[str]) -> float:
    """From 0 to 1: the mean of how much the wording, the layout, and the first and last symbol recur."""
    if len(texts) < 2:
        return 0.0
    masked = [_masked(text) for text in texts]
    phrases = _phrase_counts(_TOKEN.findall(text.lower()) for text in masked)
    wording = sum(count for count in phrases.values() if count >= _PHRASE_TEXTS) / max(phrases.total(), 1)
    layouts = [_WORDS.sub("a", text) or " " for text in masked]
    # Bare words with everyday punctuation are how most people write, and no sign of a template.
    marked = [one for one in layouts if not _EVERYDAY.issuperset(one)]
    layout = (len(marked) - len(set(marked))) / (len(texts) - 1)
    frames = Counter((one[0], one[-1]) for one in layouts).values()
    frame = sum(count * (count - 1) for count in frames) / (len(texts) * (len(texts) - 1))
    # Fixed wording, or one text over and over, is a template even with nothing but words in it.
    copies = (len(texts) - len(set(masked))) / (len(texts) - 1)
    return max((wording + layout + frame) / 3, wording**2, copies**2)


def templates(texts: Sequence[str], *, top: int = 5) -> list[Template]:
    """The commonest forms, made of the phrases that a tenth of the texts, and three, have in common.

    >>> runs = [f"I ran {n} km in {town} today" for n, town in enumerate(["Ely", "Bath", "York"])]
    >>> templates(runs)[0].pattern
    'I ran NUM km in … today'
    """
    masked = [START + _masked(text) + END for text in texts]
    least = max(_PHRASE_TEXTS, _TEMPLATE_SHARE * len(texts))
    tokens = [_TOKEN.findall(text.lower()) for text in masked]
    counts = _phrase_counts(tokens) + _phrase_counts([*one[:2], "", *one[-2:], ""] for one in tokens)
    common = {phrase for phrase, count in counts.items() if count >= least}
    patterns = [_pattern(text, common) for text in masked]
    return [
        Template(pattern, count / len(texts), texts[patterns.index(pattern)])
        for pattern, count in Counter(pattern for pattern in patterns if pattern != "…").most_common(top)
        if count >= _PHRASE_TEXTS
    ]


def _masked(text: str) -> str:
    """A long text's template shows at its two ends."""
    return mask(text if len(text) <= 2 * _EDGE_LENGTH else f"{text[:_EDGE_LENGTH]} {text[-_EDGE_LENGTH:]}")


def _phrases(tokens: Sequence[str]) -> list[_Phrase]:
    return list(zip(tokens, tokens[1:], tokens[2:], strict=False))


def _phrase_counts(texts: Iterable[Sequence[str]]) -> Counter[_Phrase]:
    """In how many texts each run of three tokens occurs."""
    return Counter(phrase for tokens in texts for phrase in set(_phrases(tokens)))


def _pattern(masked: str, common: set[_Phrase]) -> str:
    found = list(_TOKEN.finditer(masked))
    tokens = [token[0].lower() for token in found]
    fixed = {
        start + step for start, phrase in enumerate(_phrases(tokens)) if phrase in common for step in range(3)
    }
    fixed |= {1} if (*tokens[:2], "") in common else set()
    fixed |= {len(tokens) - 2} if (*tokens[-2:], "") in common else set()
    pieces = [
        " " * masked[token.start() - 1].isspace() + (token[0] if place in fixed or token[0] in _KEPT else "…")
        for place, token in enumerate(found[1:-1], start=1)
    ]
    return show(re.sub("…(?: ?…)+", "…", "".join(pieces))).strip()


def templated_authors(written: pd.DataFrame, scores: pd.Series) -> list[str]:
    enough = written["author"].value_counts().reindex(scores.index) >= MIN_TEXTS
    return list(scores[enough & (scores >= TEMPLATED)].sort_values(ascending=False).index)


def templated(written: pd.DataFrame, scores: pd.Series) -> Iterator[AuditFinding]:
    if authors := templated_authors(written, scores):
        message = (
            f"The texts of {listed(authors)} follow templates, as those of bots and feeds do. "
            "Such accounts are easy to recognise and make the accuracy look better than it is for people."
        )
        yield exclusion("templates", message, authors, reasons.TEMPLATED, len(scores))
