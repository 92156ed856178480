"""Which scripts and languages a corpus has, and whether a text or an author falls outside them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Ints
from authorship.text.cells import as_strings, matches
from authorship.text.language_detector import NAMES, guess
from authorship.text.sampling import texts_by_author

_SCANNED_TEXTS = 10_000
_SAMPLE_TEXTS = 1_200
_SAMPLE_LENGTH = 600
_AUTHOR_TEXTS = 60
_UNMIXED_SHARE = 0.98
_STRAY_TEXTS, _STRAY_SHARE = 3, 0.1
_MIN_WORDS = 5
_LIKELY, _SURE, _SURE_IN_ASCII = 0.7, 0.88, 0.93
_FEWEST_FOREIGN, _FOREIGN_LETTERS = 4, 0.7
_FEW_WRITERS, _THEIR_SHARE = 3, 0.9
_FEWEST_SURE = 4
"""Set by hand: an author writes a language if so many texts are surely in it. Slang passes now and then."""
_SCREENED_TEXTS = 64
"""For speed: if none of so many of an author's texts is surely in another language, the rest are not read."""

# Links, mentions and tags say nothing about language, and the detector refuses lone surrogates.
# Where every alternative opens with a plain character, `re` skips to those.
_NOT_LANGUAGE = re.compile(r"https?://\S+|www\.\S+|@\S+|#\S+|\x00")
_SURROGATE = re.compile(r"[\ud800-\udfff]")
_PLAIN_LETTER, _HAN = re.compile("[A-Za-z]"), re.compile(r"[\u4e00-\u9fff]")
_NOT_LATIN = r"[^\PL\p{Latin}\p{Common}]"
_SCRIPT_NAMES = dict.fromkeys(["Cjk", "Hiragana", "Katakana", "Katakana-Hiragana"], "Chinese or Japanese")
_SCRIPT_NAMES |= {"Hangul": "Korean", "Feminine": "Latin", "Masculine": "Latin"}
_NAMED = frozenset(NAMES.values())
_ISO_CODES = {"no": "nb", "sh": "sr", "arz": "ar", "yue": "zh", "wuu": "zh"}
# The detector confuses the members of each family on short texts.
_FAMILIES = (
    {"Indonesian", "Malay", "Javanese", "Sundanese"},
    {"Spanish", "Galician"},
    {"Portuguese", "Galician"},
    {"Danish", "Norwegian", "Norwegian N"},
    {"Croatian", "Serbian", "Bosnian", "Montenegrin"},
    {"Czech", "Slovak"},
    {"Dutch", "Afrikaans"},
    {"Hindi", "Marathi", "Nepali", "Bihari", "Sanskrit"},
)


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
        # A stored model may be in a language that this detector would take for another.
        if not self.languages or self.languages[0] not in _NAMED:
            return "", False
        language, sure = _detect(words)
        if not language or language == self.languages[0]:
            return "", language in self.rare
        if any(same_language(language, one) for one in self.rare):
            return "", _holds(words, language)
        unknown = sure and not any(same_language(language, one) for one in self.languages)
        if unknown and _holds(words, language):
            return f"The text is in {language}, but the known messages are in {self.languages[0]}.", False
        return "", False

    def _foreign_script(self, words: str) -> str:
        beyond_ascii = len(words) - len(words.encode("ascii", "ignore"))
        if not self.scripts or (beyond_ascii < _FEWEST_FOREIGN and "Latin" in self.scripts):
            return ""
        letters = _letters(words)
        foreign = Counter({script: n for script, n in letters.items() if script not in self.scripts})
        mostly = foreign.total() >= max(_FEWEST_FOREIGN, _FOREIGN_LETTERS * letters.total())
        return foreign.most_common(1)[0][0] if mostly else ""


def same_language(one: str, other: str) -> bool:
    return one == other or any(one in family and other in family for family in _FAMILIES)


def main_language_codes(texts: Sequence[str]) -> list[str]:
    """The ISO 639-1 codes of the languages that make up a tenth or more of some texts."""
    sample = [guess(_words_only(text)) for text in texts[:: len(texts) // _SAMPLE_TEXTS * 4 + 1]]
    codes = Counter(_ISO_CODES.get(code, code) for code, probability in sample if probability >= _LIKELY)
    return [code for code, count in codes.most_common() if 10 * count >= codes.total()]


def author_languages(messages: pd.DataFrame) -> pd.Series:
    """Each author's main language, or "" where it is unclear. Many texts together are judged reliably."""
    samples = texts_by_author(messages, _AUTHOR_TEXTS)
    return samples.map(lambda texts: _detect(" ".join(map(_words_only, texts)))[0]).astype("str")


def majority_language(languages: Sequence[str]) -> tuple[str, Bools]:
    """Among `author_languages`: that of most authors, and who writes another. A tie goes by the alphabet.

    >>> main, foreign = majority_language(["Malay", "", "German", "Indonesian", "Malay"])
    >>> main, foreign.tolist()
    ('Malay', [False, False, True, False, False])
    """
    counts = Counter(filter(None, languages))
    main = max(sorted(counts), key=counts.__getitem__, default="")
    return main, np.array([bool(own) and not same_language(own, main) for own in languages], bool)


def likeliest_language(text: str) -> tuple[str, bool]:
    """The detector's best guess, or "" for one without a name; and whether the text is surely in it."""
    words = _words_only(text)
    code, probability = guess(words)
    name = NAMES.get(code, "")
    if not name or probability < _SURE:
        return name, False
    return name, name == "English" or (_detect(words)[1] and _holds(words, name))


def other_languages(texts: Sequence[str], main: str) -> list[str]:
    """For each of one author's texts, its language, or "" for the `main` one.

    A short text is often misjudged, so it counts only for a language that the author surely writes.

    >>> swedish = [f"Jag vet inte när vi ska åka hem till {town}" for town in ("Lund", "Umeå") * 2]
    >>> other_languages([*swedish, "och du då", "c u l8r", "I think that it is"], "English")[3:]
    ['Swedish', 'Swedish', '', '']
    """
    if not _surely_other(map(likeliest_language, texts[:: len(texts) // _SCREENED_TEXTS + 1]), main):
        return [""] * len(texts)
    guesses = [likeliest_language(text) for text in texts]
    written = [name for name, count in _surely_other(guesses, main).most_common() if count >= _FEWEST_SURE]
    # The detector mixes up close relatives, so they go to the one that the author writes most.
    meant = {name: next((one for one in written if same_language(name, one)), "") for name, _ in set(guesses)}
    return [meant[name] for name, _ in guesses]


def _surely_other(guesses: Iterable[tuple[str, bool]], main: str) -> Counter[str]:
    return Counter(name for name, sure in guesses if sure and not same_language(name, main))


def _words_only(text: str) -> str:
    words = _NOT_LANGUAGE.sub(" ", text[:_SAMPLE_LENGTH])
    return words if words.isascii() else _SURROGATE.sub(" ", words)


def _established(counts: Counter[str]) -> tuple[str, ...]:
    """In a corpus of one language, a few odd texts are strays. In a mixed one, they hint at more."""
    ranked = (+counts).most_common()
    mixed = bool(ranked) and ranked[0][1] < _UNMIXED_SHARE * counts.total()
    return tuple(name for name, count in ranked if mixed or count > _STRAY_TEXTS or name == ranked[0][0])


def _rare(languages: tuple[str, ...], detected: list[str], writers: Ints) -> tuple[str, ...]:
    """The minority languages of which a few writers wrote nearly all."""

    def rare(language: str) -> bool:
        kin = {one for one in set(detected) if same_language(one, language)}
        its_writers = writers[[one in kin for one in detected]]
        if len(its_writers) <= min(_STRAY_TEXTS, _STRAY_SHARE * np.isin(writers, its_writers).sum()):
            return False  # The detector's slips.
        counts = np.sort(np.bincount(its_writers))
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


def _detect(text: str) -> tuple[str, bool]:
    """The language, or "" if the detector is in doubt; and whether that is sure enough to refuse a text."""
    code, probability = guess(text)
    if probability < _LIKELY or code not in NAMES:
        return "", False
    enough = len(set(text.split())) >= _MIN_WORDS
    if not enough and not _tells_in_few_words(text, NAMES[code]):
        return "", False
    return NAMES[code], enough and probability >= (_SURE_IN_ASCII if text.isascii() else _SURE)


def _holds(text: str, language: str) -> bool:
    """Slang such as "im" and "em" is German or Portuguese too. A foreign text stays so without tiny words."""
    code, probability = guess(" ".join(word for word in text.split() if len(word) > 2 or not word.isascii()))
    return NAMES.get(code) == language and probability >= _LIKELY


def _tells_in_few_words(text: str, language: str) -> bool:
    """A few words of slang pass for any language. Another script leaves fewer to choose from."""
    if _HAN.search(text):
        return language in ("Chinese", "Japanese")
    return language == "English" or not _PLAIN_LETTER.search(text)
