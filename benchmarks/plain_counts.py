"""Counts what a portrait's sentence says, from its words alone, in plain Python and a message at a time.

With the product it shares only what a mention, a link, a number and a function word are, the language
detector, and which messages have a time of day.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from itertools import groupby
from typing import Any

import pandas as pd

from authorship.features.function_words import stop_list
from authorship.profiles.languages import other_languages
from authorship.profiles.portraits import Portraits
from authorship.text.language import main_language_codes
from authorship.text.masking import END, START, TAGS, mask

Test = Callable[[str], object]

_REF, _URL = TAGS["REF"], TAGS["URL"]
_NUMERALS = "¹²³¼½¾〡-〩"
"""Numerals that Python takes for letters."""
_LETTER, _ALNUM = rf"[^\W\d_{_NUMERALS}]", r"[^\W_]"
_HAN = "\u3040-\u30ff\u3400-\u9fff"
_IN_WORD = rf"(?:[^\W_{_NUMERALS}{_HAN}]|[\u0300-\u036f])"
_WORD = rf"[{_HAN}]|{_IN_WORD}+(?:['’]{_IN_WORD}+)*"
_MARK = f"[{START}{END}{''.join(TAGS.values())}]"
_SPELT = {"⟨start⟩": START, "⟨end⟩": END, "␣": " ", "↵": "\n", "⇥": "\t"}
_BARE = "im ive dont doesnt didnt cant isnt wasnt arent couldnt wouldnt shouldnt havent thats youre"
_HOURS = {"midnight": 0, "6 am": 6, "noon": 12, "6 pm": 18}
_HOW_OFTEN = {
    "Always": (1, 1), "Nearly always": (0.9, 1), "Usually": (0.55, 0.9), "Often": (0.2, 0.55),
    "Sometimes": (0, 0.2), "Rarely": (0, 0.1), "Never": (0, 0),
}  # fmt: skip


def _core(text: str) -> str:
    """Without the spaces, mentions and links at either end."""
    return text.strip("".join(filter(str.isspace, set(text))) + _REF + _URL)


def _is_emoji(sign: str) -> bool:
    blocks = [(0x1F004, 0x1F3FA), (0x1F400, 0x1FAFF), (0x231A, 0x231B), (0x23E9, 0x23FA), (0x2600, 0x27BF)]
    return any(low <= ord(sign) <= high for low, high in [*blocks, (0x2B05, 0x2B55)])


def _ends_with_full_stop(text: str) -> bool:
    return _core(text).endswith((".", "。")) and re.search(r"[^.。][.。][^.。]*$", text) is not None


def _ends_with_emoji(text: str) -> bool:
    return any(map(_is_emoji, re.sub("[\ufe0f\U0001f3fb-\U0001f3ff]$", "", _core(text))[-1:]))


def _ends_on_word(text: str) -> bool:
    core = _core(text)
    while core and unicodedata.category(core[-1]).startswith("M"):
        core = core[:-1]
    return core[-1:].isalnum() and not core[:-1].removesuffix("-").endswith((":", ";", "="))


def _four_capitalised(text: str) -> bool:
    for begin in re.finditer(rf"(?<!{_ALNUM})(?=((?:{_LETTER}+ +){{3}}{_LETTER}{{2}}))", text):
        if all(word[0].isupper() and _all_are("Ll", word[1:]) for word in begin[1].split()):
            return True
    return False


def _all_are(category: str, letters: str) -> bool:
    return {unicodedata.category(letter) for letter in letters} == {category}


def _runs(text: str) -> list[str]:
    return re.findall(f"{_ALNUM}+", text)


def _has(*parts: str) -> Test:
    return lambda text: any(part in text for part in parts)


def _ends(*parts: str) -> Test:
    return lambda text: _core(text).endswith(parts)


def _finds(pattern: str) -> Test:
    return re.compile(pattern).search


TRAITS: dict[str, Test] = {
    "starts with a small letter": lambda text: _all_are("Ll", _core(text)[:1]),
    "uses small letters only": lambda text: {"Ll", "Lu"} & set(map(unicodedata.category, text)) == {"Ll"},
    "writes a word of three or more letters in CAPITALS": lambda text: any(
        len(run) > 2 and _all_are("Lu", run) for run in _runs(text)
    ),
    "writes “i” for “I”": _finds(rf"(?<![^\s(\"“])i(?:$|[\s,!?]|['’][mdvl]|\.(?!{_LETTER}))"),
    "goes on with a small letter after a full stop and a space": lambda text: any(
        _all_are("Ll", letter) for letter in re.findall(r"(?<=[^.]\.) +(?=(.))", text)
    ),
    "writes Four Words Running With Capitals": _four_capitalised,
    "ends with a full stop": _ends_with_full_stop,
    "ends with an exclamation mark": _ends("!", "！"),
    "ends with a question mark": _ends("?", "？"),
    "ends with a row of dots": _ends("..", "…", "。。"),
    "ends on a word or number, with no punctuation": _ends_on_word,
    "ends with an emoji": _ends_with_emoji,
    "ends with a kiss (x)": lambda text: _ends("x", "X")(text) and set(_runs(text)[-1].lower()) == {"x"},
    "uses commas": _has(",", "，"),
    "uses exclamation marks": _has("!", "！"),
    "uses question marks": _has("?", "？"),
    "types two or more of ! and ? in a row": _has(*(a + b for a in "!?！？" for b in "!?！？")),
    "types two or more dots in a row": _has(".."),
    "uses the one-character ellipsis (…)": _has("…"),
    "uses semicolons, winks included": _has(";", "；"),
    "uses colons, smileys and times included": _has(":", "："),
    "puts something in round brackets": _finds(r"\([^()]+\)|（[^（）]+）"),
    "uses a hyphen between spaces as a dash": _finds(" -+ "),
    "uses long dashes (– or —)": _has("–", "—"),
    "writes “&”": _has("&"),
    "uses double quotation marks": _has(*'"“”«»„'),
    "types a curly apostrophe (’) inside a word": _finds(f"{_LETTER}’{_LETTER}"),
    "types an apostrophe inside a word": _finds(f"{_LETTER}['’]{_LETTER}"),
    "puts a space before a comma, dot, ! or ?": _has(" ,", " .", " !", " ?"),
    "joins two words by a comma, dot, ! or ?, with no space": _finds(f"{_LETTER}{{2}}[,.!?]{_LETTER}{{2}}"),
    "types two spaces in a row": _has("  "),
    "breaks a message into lines": lambda text: "\n" in text.strip(),
    "uses emoji": lambda text: not text.isascii() and any(map(_is_emoji, text)),
    "types the smiley :)": _has(":)"),
    "types smileys with a nose, as in :-)": _has(*(f"{eyes}-{mouth}" for eyes in ":;" for mouth in ")(DPp/")),
    "types the wink ;)": _has(";)"),
    "types the grin :D": _finds(f":D(?!{_ALNUM})"),
    "types the face :P or :p": _finds(f":[Pp](?!{_ALNUM})"),
    "types the sad face :(": _has(":("),
    "leaves out apostrophes, as in “dont”": lambda text: set(_runs(text.lower())) & set(_BARE.split()),
    "types a letter three times running, as in “sooo”": lambda text: any(
        "a" <= letter <= "z" and len(list(run)) > 2 for letter, run in groupby(text.lower())
    ),
    "opens with a mention": lambda text: text.lstrip().startswith(_REF),
    "includes a link": _has(_URL),
    "uses hashtags": lambda text: any(char.isalpha() for tag in re.findall(r"#(\w+)", text) for char in tag),
}  # fmt: skip


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern)


def _unspelt(shown: str) -> str:
    for name, sign in (_SPELT | TAGS).items():
        shown = shown.replace(name, sign)
    return shown


def _tokens(text: str, signs: str) -> list[str]:
    return _compiled(rf"{_WORD}|{_MARK}|{signs}").findall(text)


def _paper_tokens(text: str) -> list[str]:
    """A run of signs is one token."""
    return _tokens(text, rf"(?:(?!{_MARK})[^\w\s]|[_{_NUMERALS}])+")


def _joined(tokens: Iterable[str]) -> str:
    return f" {' '.join(tokens)} "


class PlainCounts:
    """Counts in some cleaned messages."""

    def __init__(self, messages: pd.DataFrame) -> None:
        self._messages = messages = messages.reset_index(drop=True)
        raw = messages["text"].tolist()
        self.unlinked = [mask(text, numbers=False) for text in raw]
        self._masked = [START + mask(text) + END for text in raw]
        self._words = [set(re.findall(_WORD, text.lower().replace("’", "'"))) for text in self.unlinked]
        self._outside_words = [re.sub(_WORD, "a", text).replace("’", "'") for text in self.unlinked]
        self._paper = [_joined(_paper_tokens(text)) for text in self._masked]
        uses = Counter(" ".join(self._paper).lower().split())
        self._frequent = {word for word, count in uses.items() if count >= max(uses.total() / 1000, 10)}
        self._function_words = frozenset().union(*map(stop_list, main_language_codes(raw)))
        shapes = (re.sub(_WORD, lambda word: self._shape(word[0]), text) for text in self._masked)
        self._shapes = [re.sub("x+", "x", text) for text in shapes]  # Also a run of masked Chinese.

    def _shape(self, word: str) -> str:
        if word.lower() in self._function_words:
            return word
        signs = ("X" if c.isupper() else "0" if c.isdecimal() else c if c in "'’" else "x" for c in word)
        return re.sub("XXX+", "XX", "".join(signs))

    def languages(self, main: str) -> pd.Series:
        by_author = self._messages.groupby("author")["text"]
        return by_author.transform(lambda texts: other_languages(texts.tolist(), main)).replace("", main)

    def holders(self, row: Any, languages: pd.Series) -> list[bool]:
        """Which messages have what a row of `portrait` says."""
        does = re.sub(r"( less often than the others)?( \(in messages in [\w ]+\))?\.$", "", row.sentence)
        does = re.sub(f"^(?:{'|'.join(_HOW_OFTEN)}) ", "", does)
        does = does[0].lower() + does[1:]
        if does in TRAITS:
            return [bool(TRAITS[does](text)) for text in self.unlinked]
        if found := re.fullmatch(r"(?:also|mostly) writes (.+)", does):
            return list(languages == found[1])
        if found := re.fullmatch(r"writes \w+ messages, (under|over) ([\d,]+) characters", does):
            beyond = self._messages["text"].map(len) - int(found[2].replace(",", ""))
            return list(beyond < 0 if found[1] == "under" else beyond > 0)
        if found := re.fullmatch(r"writes between (.+) and .+ \(UTC\)", does):
            return list(self._messages["time"].dt.hour // 6 == _HOURS[found[1]] // 6)
        if found := re.fullmatch(r"uses (.)", does):
            return [found[1] in text for text in self.unlinked]
        if found := re.fullmatch(r"types “(.+)”(?: other than in a mention| outside a word)?", does):
            return [found[1] in text for text in self._outside_words]
        found = re.fullmatch(r"(writes|opens with|closes with|sends just) “(.+)”", does)
        assert found, f"No plain count for: {row.sentence}"
        verb, quoted = found.groups()
        if "…" not in quoted:
            return [quoted.lower() in words for words in self._words]
        opens, closes = verb in {"opens with", "sends just"}, verb in {"closes with", "sends just"}
        return self._pattern(f"{START if opens else ''} {_unspelt(quoted)} {END if closes else ''}")

    def _pattern(self, pattern: str) -> list[bool]:
        frequent = "|".join(map(re.escape, sorted(self._frequent)))
        slot = rf"(?:(?!(?:{frequent}) )\S+ ){{1,10}}"
        parts = [
            slot if part == "…" else _joined(map(re.escape, _paper_tokens(part.replace("“…”", "…"))))[1:]
            for part in pattern.lower().split()
        ]
        return [bool(_compiled(" " + "".join(parts)).search(text.lower())) for text in self._paper]

    def signature_holders(self, row: Any) -> list[bool]:
        """Which messages have what a row of `signatures` has in bold."""
        bold = row.forms[0].match
        if row.kind == "characters":
            sought = {bold, _unspelt(bold)}  # Typed capitals may spell a tag's name.
            return [any(one in text for one in sought) for text in self._masked]
        if row.kind == "words":
            tokens = _joined(_paper_tokens(_unspelt(bold)))
            # A hashtag's sign belongs to its word, whatever signs stand before it.
            sought = {tokens, tokens.lstrip()} if bold.startswith("#") else {tokens}
            return [any(one in text for one in sought) for text in self._paper]
        if row.kind == "style":
            run = _joined(_tokens(_unspelt(bold).replace(" ", "␣"), r"[\s\S]"))
            near = [_unspelt(bold) in text for text in self._shapes]
            return [
                maybe and run in _joined(_tokens(text.replace(" ", "␣"), r"[\s\S]"))
                for maybe, text in zip(near, self._shapes, strict=True)
            ]
        return self._pattern(_unspelt(bold))

    def check(self, portraits: Portraits) -> Iterator[dict[str, Any]]:
        """For each share of messages: its `group`, what it `said`, and what was `counted` here."""
        authors = self._messages["author"]
        languages = self.languages(portraits.languages[0])
        for author in portraits.authors:
            own = authors == author
            rows: list[Any] = [
                *portraits.portrait(author).query("unit == ''").itertuples(),
                *portraits.signatures(author).itertuples(),
            ]
            for row in rows:
                among = pd.Series(True, authors.index)
                if row.among == "with a time of day":
                    among = pd.Series(portraits.hours >= 0)
                elif row.among:
                    among = languages == row.among.removeprefix("in ")
                signature = row.group == "Signatures"
                has = among & pd.Series(
                    self.signature_holders(row) if signature else self.holders(row, languages)
                )
                counted = tuple(int((one & side).sum()) for side in (own, ~own) for one in (has, among))
                low, high = next((v for k, v in _HOW_OFTEN.items() if row.sentence.startswith(k)), (0, 1))
                said = (row.texts, row.out_of, row.others_texts, row.others_out_of)
                agrees = said == counted and low <= counted[0] / counted[1] <= high
                yield {
                    "group": row.group,
                    "sentence": row.sentence,
                    "said": said,
                    "counted": counted,
                    "agrees": agrees,
                }
