"""Which scripts and languages a corpus has, and whether a text or an author falls outside them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
import pycld2

from authorship.arrays import Ints
from authorship.corpus.corpus import as_strings
from authorship.corpus.matching import matches
from authorship.corpus.sampling import texts_by_author

_SCANNED_TEXTS = 10_000
_SAMPLE_TEXTS = 1_200
_SAMPLE_LENGTH = 600
_AUTHOR_TEXTS = 60
_UNMIXED_SHARE = 0.98
_STRAY_TEXTS = 3
_MIN_WORDS = 5
_MIN_PERCENT = 80
_MIN_SCORE = 500
_FOREIGN_LETTERS = 0.7
_FEW_WRITERS, _THEIR_SHARE = 3, 0.9

# Links, mentions and tags say nothing about language, and the detector refuses control characters.
_NOT_LANGUAGE = re.compile(
    r"(?:https?://|www\.|[@#])\S+|[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]"
)
_NOT_LATIN = r"[^\PL\p{Latin}\p{Common}]"
_SCRIPT_NAMES = dict.fromkeys(["Cjk", "Hiragana", "Katakana", "Katakana-Hiragana"], "Chinese or Japanese")
_SCRIPT_NAMES |= {"Hangul": "Korean", "Feminine": "Latin", "Masculine": "Latin"}
_CODES = {name.replace("_", " ").title(): code for name, code in pycld2.LANGUAGES}
_ISO_CODES = {"iw": "he", "no": "nb", "zh-Hant": "zh"}
# The detector confuses the members of each family on short texts.
_FAMILIES = (
    {"English", "Scots"},
    {"Indonesian", "Malay", "Javanese", "Sundanese"},
    {"Spanish", "Galician"},
    {"Portuguese", "Galician"},
    {"Danish", "Norwegian", "Norwegian N"},
    {"Croatian", "Serbian", "Bosnian", "Montenegrin"},
    {"Czech", "Slovak"},
    {"Dutch", "Afrikaans"},
    {"Hindi", "Marathi", "Nepali", "Bihari", "Sanskrit"},
)
# What slang and abbreviations are taken for. Naming one of these would be wrong more often than right.
_MIRAGES = {"Scots", "Interlingua", "Interlingue", "Volapuk", "X Klingon", "X Pig Latin", "Manx"}


@dataclass(frozen=True)
class Languages:
    """The scripts and languages of a corpus, commonest first."""

    scripts: tuple[str, ...] = ()
    languages: tuple[str, ...] = ()
    rare: tuple[str, ...] = ()
    """Those of the languages that so few authors write that the language alone gives them away."""

    @classmethod
    def of(cls, texts: Iterable[str], writers: Ints | None = None) -> "Languages":
        """Without the `writers` of the texts, no language counts as rare."""
        every = as_strings(texts)
        rows = np.random.default_rng(0).permutation(len(every))[:_SCANNED_TEXTS]
        every = every.iloc[rows].str.slice(0, _SAMPLE_LENGTH)
        other = matches(every, _NOT_LATIN)
        # Texts in other scripts are sampled apart, so that a few among thousands are still seen.
        sample = [_letters(_words_only(text)) for text in every[other].head(_SAMPLE_TEXTS // 3).tolist()]
        scripts = Counter(script for letters in sample for script, _ in letters.most_common(1))
        scripts = Counter(
            {script: count * int(other.sum()) // len(sample) for script, count in scripts.items()}
        )
        scripts["Latin"] += int(matches(every[~other], r"\pL").sum())
        within = every.str.len().cumsum() <= _SAMPLE_TEXTS * 100
        detected = [_detect(_words_only(text))[0] for text in every[within].head(_SAMPLE_TEXTS).tolist()]
        languages = _established(Counter(filter(None, detected)))
        rare = () if writers is None else _rare(languages, detected, writers[rows[: len(detected)]])
        return cls(_established(scripts), languages, rare)

    def objection(self, text: str) -> str:
        """Why `text` cannot be compared with the corpus, or "" if it can or if that is unclear.

        >>> english = Languages(("Latin",), ("English",))
        >>> english.objection("Ich habe heute leider keine Zeit für dich")
        'The text is in German, but the known messages are in English.'
        >>> english.objection("c u l8r m8")
        ''
        """
        return self.examine(text)[0]

    def examine(self, text: str) -> tuple[str, bool]:
        """The `objection` to a text, and whether it is in one of the rare languages."""
        words = _words_only(text)
        if script := self._foreign_script(words):
            known = self.scripts[0]
            return f"The text is in {script} script, but the known messages are in {known} script.", False
        language, sure = _detect(words) if self.languages else ("", False)
        if not language or language == self.languages[0]:
            return "", language in self.rare
        if any(same_language(language, one) for one in self.rare):
            return "", self._holds(words, language)
        unknown = sure and not any(same_language(language, one) for one in self.languages)
        if unknown and self._holds(words, language):
            return f"The text is in {language}, but the known messages are in {self.languages[0]}.", False
        return "", False

    def _holds(self, words: str, language: str) -> bool:
        """Slang passes for anything. A truly foreign text stays so when the detector expects the usual."""
        return _detect(words, expected=self.languages[0])[0] == language

    def _foreign_script(self, words: str) -> str:
        if not self.scripts or (words.isascii() and "Latin" in self.scripts):
            return ""
        letters = _letters(words)
        foreign = Counter({script: n for script, n in letters.items() if script not in self.scripts})
        mostly = foreign.total() >= max(4, _FOREIGN_LETTERS * letters.total())
        return foreign.most_common(1)[0][0] if mostly else ""


def same_language(one: str, other: str) -> bool:
    return one == other or any(one in family and other in family for family in _FAMILIES)


def main_language_codes(texts: Sequence[str]) -> list[str]:
    """The ISO 639-1 codes of the languages that make up a tenth or more of some texts."""
    sample = " ".join(map(_words_only, texts[:: len(texts) // _SAMPLE_TEXTS * 4 + 1]))
    try:
        found = pycld2.detect(sample, isPlainText=True, bestEffort=True)[2]
    except pycld2.error:
        return []
    return [_ISO_CODES.get(code, code) for _, code, percent, _ in found if percent >= 10]


def author_languages(messages: pd.DataFrame) -> pd.Series:
    """Each author's main language, or "" where it is unclear. Many texts together are judged reliably."""
    samples = texts_by_author(messages, _AUTHOR_TEXTS)
    return samples.map(lambda texts: _detect(" ".join(map(_words_only, texts)))[0]).astype("str")


def _words_only(text: str) -> str:
    return _NOT_LANGUAGE.sub(" ", text[:_SAMPLE_LENGTH])


def _established(counts: Counter[str]) -> tuple[str, ...]:
    """In a corpus of one language, a few odd texts are strays. In a mixed one, they hint at more."""
    ranked = (+counts).most_common()
    mixed = bool(ranked) and ranked[0][1] < _UNMIXED_SHARE * counts.total()
    return tuple(name for name, count in ranked if mixed or count > _STRAY_TEXTS or name == ranked[0][0])


def _rare(languages: tuple[str, ...], detected: list[str], writers: Ints) -> tuple[str, ...]:
    """The minority languages of which a few writers wrote nearly all."""

    def rare(language: str) -> bool:
        kin = {one for one in set(detected) if same_language(one, language)}
        counts = np.sort(np.bincount(writers[[one in kin for one in detected]]))
        minority = 2 * counts.sum() <= sum(map(bool, detected))
        return bool(minority and counts[-_FEW_WRITERS:].sum() >= _THEIR_SHARE * counts.sum())

    return tuple(filter(rare, languages))


def _letters(text: str) -> Counter[str]:
    """How many letters of each script."""
    return Counter(map(_script, filter(str.isalpha, text)))


@cache
def _script(letter: str) -> str:
    plain = unicodedata.normalize("NFKC", letter)[0]  # Bold, wide and raised letters are their plain selves.
    first_word = unicodedata.name(plain, "Latin").split()[0].title()
    return _SCRIPT_NAMES.get(first_word, first_word)


def _detect(text: str, expected: str = "") -> tuple[str, bool]:
    """The language, or "" if the detector is in doubt; and whether that is sure enough to refuse a text."""
    hint = {"hintLanguage": _CODES[expected]} if expected in _CODES else {}
    try:
        reliable, _, ((name, code, percent, score), *_) = pycld2.detect(text, isPlainText=True, **hint)
    except pycld2.error:
        return "", False
    name = "Chinese" if code.startswith("zh") else name.replace("_", " ").title()
    if not reliable or code == "un" or name in _MIRAGES:
        return "", False
    return name, percent >= _MIN_PERCENT and score >= _MIN_SCORE and len(set(text.split())) >= _MIN_WORDS
