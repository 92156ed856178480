"""Telling the words of a style from those that may be a topic."""

import re
from collections import Counter
from collections.abc import Sequence

from authorship.features.function_words import stop_list
from authorship.profiles.forms import WrittenForm
from authorship.text.language import main_language_codes
from authorship.text.masking import TAGS

_ENGLISH_SPELLINGS = """
    abt aint alot b4 bc bout btw cant cos coz cud cuz da dat defo didnt dis doesnt dont dun dunno fb gd gimme
    goin gonna gotta gr8 idk im imo isnt ive jus juz kinda lemme lil lmao lmfao lol luv n nah nite nope nvm
    omg pls plz ppl prob probs r rn rofl smh sorta tbh thanx thats tho thru thx til tmr tonite u ur wanna wat
    wif wit wot wtf wud x xo xoxo xx ya y'all yea yeah yep yer youre yr yup
"""
_ENGLISH_MANNER = """
    absolutely actually ah apparently awesome aww basically bit certainly clearly cool dear definitely dude
    frankly going good got great guess hey hi hmm honestly kind know like literally lot lovely mate maybe
    nice obviously oh ok okay ooh oops pretty probably reckon seriously simply sorry sort stuff suppose sure
    thank thanks thing things think totally truly ugh way wow yay yes
"""
_PLAYFUL = re.compile(r".*([^\W\dw])\1\1.*|a?(?:[hj][aei]){2,}h?")
_WORD = re.compile(rf"⟨\w+⟩|{'|'.join(TAGS)}|(#?[^\W\d_]\w*(?:['’]\w+)*)")


class StyleWords:
    """Function words, and in English also informal spellings and words of manner. Any other may be a topic.

    >>> words = StyleWords(["It was the best of times, and I think that we all knew it"])
    >>> phrases = ("I’m gonna", "the … of the", "in #Guelph")
    >>> [words.is_topic([WrittenForm("", phrase, "", 1)]) for phrase in phrases]
    [False, False, True]
    """

    def __init__(self, texts: Sequence[str]) -> None:
        codes = main_language_codes(texts)
        self.function_words = frozenset().union(*map(stop_list, codes))
        self._spellings = frozenset(_ENGLISH_SPELLINGS.split() if "en" in codes else ())
        self._words = self.function_words.union(_ENGLISH_MANNER.split() if "en" in codes else ())

    def is_spelling(self, word: str) -> bool:
        word = _plain(word)
        return word in self._spellings or _PLAYFUL.fullmatch(word) is not None

    def is_style(self, word: str) -> bool:
        # One Latin letter names no subject, and a run of Chinese is several words.
        by_letters = len(word) == 1 if word.isascii() else self._words.issuperset(word)
        return _plain(word) in self._words or self.is_spelling(word) or by_letters

    def is_topic(self, forms: Sequence[WrittenForm]) -> bool:
        """Whether two thirds of a feature's uses take in the same content word, or two letters of it."""
        uses: Counter[str] = Counter()
        for before, match, after, count in forms:
            begin, end = len(before), len(before) + len(match)
            touched = {
                _plain(word[1]).lstrip("#")
                for word in _WORD.finditer(before + match + after)
                if word[1]
                and min(word.end(), end) - max(word.start(), begin) >= min(2, len(word[1]))
                and not self.is_style(word[1])
            }
            uses.update(dict.fromkeys(touched, count))
        return 3 * max(uses.values(), default=0) >= 2 * sum(form.uses for form in forms)


def _plain(word: str) -> str:
    return word.lower().replace("’", "'")
