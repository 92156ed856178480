"""Telling the words of a style from those that may be a topic."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from authorship.features.function_words import stop_list
from authorship.profiles.forms import WrittenForm
from authorship.text.masking import TAGS

_SPELLINGS = """
    abt aint alot b4 bc bout btw cant cos coz cud cuz da dat defo didnt dis doesnt dont dun dunno fb gd gimme
    goin gonna gotta gr8 idk im imo isnt ive jus juz kinda lemme lil lmao lmfao lol luv n nah nite nope nvm
    omg pls plz ppl prob probs r rn rofl smh sorta tbh thanx thats tho thru thx til tmr tonite u ur wanna wat
    wif wit wot wtf wud x xo xoxo xx ya y'all yea yeah yep yer youre yr yup
"""
_ENGLISH_SPELLINGS = frozenset(_SPELLINGS.split())
_ENGLISH_MANNER = """
    absolutely actually ah apparently awesome aww basically bit certainly clearly cool dear definitely dude
    frankly going good got great guess hey hi hmm honestly kind know like literally lot lovely mate maybe
    nice obviously oh ok okay ooh oops pretty probably reckon seriously simply sorry sort stuff suppose sure
    thank thanks thing things think totally truly ugh way wow yay yes
"""
_ENGLISH_LINKING = """
    accordingly additionally consequently despite essentially finally furthermore generally initially likewise
    overall particularly shall similarly specifically typically ultimately whilst
"""
_ENGLISH_OTHERS = _ENGLISH_SPELLINGS | frozenset(_ENGLISH_LINKING.split())
_ENGLISH_REFERRING = """
    he him his himself she her hers herself two three four five six eight nine ten eleven twelve fifteen
    twenty forty fifty sixty hundred first third amount back bottom call empty front full move name part side
    top show serious used using ca re
"""
"""On the stop list, but in a document they follow its subject: whom it is about, and what it counts."""
_PLAYFUL = re.compile(r".*([^\W\dw])\1\1.*|a?(?:[hj][aei]){2,}h?")
_SIGNS = re.compile(r"[^\w\s␣#]{2}")
_WORD = re.compile(rf"⟨\w+⟩|{'|'.join(TAGS)}|(#?[^\W\d_]\w*(?:['’]\w+)*)")


class StyleWords:
    """Function words, and in English also informal spellings and words of manner. Any other may be a topic.

    >>> words = StyleWords(["en"])
    >>> phrases = ("I’m gonna", "the … of the", "in #Guelph")
    >>> [words.is_topic([WrittenForm("", phrase, "", 1)]) for phrase in phrases]
    [False, False, True]
    """

    def __init__(self, codes: Sequence[str]) -> None:
        """`codes` are those of the corpus's main languages."""
        self._codes = tuple(codes)

    def is_spelling(self, word: str) -> bool:
        word = _plain(word)
        return ("en" in self._codes and word in _ENGLISH_SPELLINGS) or _PLAYFUL.fullmatch(word) is not None

    def is_style(self, word: str) -> bool:
        listed = _listed(self._codes)
        # One Latin letter names no subject, and a run of Chinese is several words.
        by_letters = len(word) == 1 if word.isascii() else listed.issuperset(word)
        return by_letters or _plain(word) in listed or self.is_spelling(word)

    def is_function_word(self, word: str) -> bool:
        """Whether a word's rate in a document says how it is written, and not what about."""
        word, english = _plain(word), "en" in self._codes
        if english and (word in _ENGLISH_REFERRING.split() or (len(word) == 1 and word not in "aiu")):
            return False
        return word in _listed(self._codes) or (english and word in _ENGLISH_OTHERS)

    def is_topic(self, forms: Sequence[WrittenForm], *, masked: bool = False) -> bool:
        """Whether half of a feature's uses take in a content word, or two letters of one.

        A `masked` feature, or a run of signs, may follow any word. For those it must be one and the same.
        """
        uses: Counter[str] = Counter()
        for before, match, after, count in forms:
            begin, end = len(before), len(before) + len(match)
            by_word = masked or _SIGNS.search(match) is not None
            touched = {
                _plain(word[1]).lstrip("#") if by_word else ""
                for word in _WORD.finditer(before + match + after)
                if word[1]
                and min(word.end(), end) - max(word.start(), begin) >= min(2, len(word[1]))
                and not self.is_style(word[1])
            }
            uses.update(dict.fromkeys(touched, count))
        return 2 * max(uses.values(), default=0) >= sum(form.uses for form in forms)


@cache
def _listed(codes: tuple[str, ...]) -> frozenset[str]:
    return frozenset(_ENGLISH_MANNER.split() if "en" in codes else ()).union(*map(stop_list, codes))


def _plain(word: str) -> str:
    return word.lower().replace("’", "'")
