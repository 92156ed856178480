"""The lines, openings and endings that many texts share, in any language. Numbers and links may vary."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Literal

import pandas as pd

from authorship.text.cells import matches

Place = Literal["line", "opening", "ending"]

_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(rf"\s*(?:[{_UNSPACED}]|[^\s{_UNSPACED}]+)")
_VARIABLE = re.compile(r"(https?://\S+|[0-9]+)")
_FEWEST_TEXTS, _MOST_TEXTS, _MOST_TOKENS, _EDGE = 3, 30_000, 25, 400
_FEWEST_BYTES = {"line": 4, "opening": 12, "ending": 12}
_MOSTLY = 0.8


def most_repeated(texts: pd.Series, each: int = 10) -> pd.DataFrame:
    """`place, wording, texts`: for each place, the wordings that make up the most text.

    >>> most_repeated(pd.Series([f"{one} (via Pigeon 2)" for one in "abc"])).to_numpy().tolist()
    [['ending', '(via Pigeon 2)', 3]]
    """
    sample = texts.iloc[:: len(texts) // _MOST_TEXTS + 1].tolist()
    counts: Counter[tuple[Place, str]] = Counter()
    for text in sample:
        counts.update(dict.fromkeys(_wordings(_VARIABLE.sub(_stand_in, text)), 1))
    usual = [key for key, count in counts.items() if count >= _FEWEST_TEXTS]
    usual.sort(key=lambda key: (-counts[key] * len(key[1].encode()), key))
    chosen: list[tuple[Place, str]] = []
    for key in usual[: 100 * each]:
        place, wording = key
        # A part of a listed wording adds nothing, unless it is much commoner than the whole.
        told = any(
            (wording in other and _MOSTLY * counts[key] <= counts[at, other])
            or (at == place != "line" and other in wording)
            for at, other in chosen
        )
        if not told and sum(at == place for at, _ in chosen) < each:
            chosen.append(key)
    rows = []
    for place, wording in chosen:
        pattern = _pattern(place, wording)
        found = texts[matches(texts, pattern)]
        if len(found) and (example := re.search(pattern, found.iloc[0])):
            rows.append((place, example[0].strip(), len(found)))
    table = pd.DataFrame(rows, columns=["place", "wording", "texts"])
    return table.sort_values("texts", ascending=False, kind="stable", ignore_index=True)


def without_wording(texts: pd.Series, place: Place, wording: str) -> pd.Series:
    """Only the texts that have the wording in that place, without it."""
    pattern = _pattern(place, wording)
    return texts[matches(texts, pattern)].map(lambda text: re.sub(pattern, "", text).strip())


def _stand_in(variable: re.Match[str]) -> str:
    return "0" if variable[0].isdecimal() else "http://a"


def _wordings(text: str) -> Iterator[tuple[Place, str]]:
    lines = [line.strip() for line in text.split("\n")]
    found: list[tuple[Place, str]] = [
        ("line", line) for line in lines[:50] + lines[-50:] if len(line) <= _EDGE
    ]
    first, last = _TOKEN.findall(lines[0][:_EDGE]), _TOKEN.findall(lines[-1][-_EDGE:])
    found += [("opening", "".join(first[:count])) for count in range(1, min(len(first), _MOST_TOKENS))]
    found += [("ending", "".join(last[-count:]).strip()) for count in range(1, min(len(last), _MOST_TOKENS))]
    return (one for one in found if len(one[1].encode()) >= _FEWEST_BYTES[one[0]])


def _pattern(place: Place, wording: str) -> str:
    """For both Python and RE2. An opening or an ending is cut only between words."""
    parts = _VARIABLE.split(wording)
    parts[::2] = [re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", part) for part in parts[::2]]
    parts[1::2] = ["[0-9]+" if part.isdecimal() else r"https?://[^ \t\n]+" for part in parts[1::2]]
    words = "".join(parts)
    if place == "line":
        return rf"(?m:^[ \t]*{words}[ \t]*(?:\n|$))"
    if place == "opening":
        return rf"^{words}" + (r"(?:[ \t\n]|$)" if _is_spaced(wording[-1]) else "")
    return (r"(?:^|[ \t\n])" if _is_spaced(wording[0]) else "") + rf"{words}$"


def _is_spaced(letter: str) -> bool:
    return letter.isalnum() and not re.match(f"[{_UNSPACED}]", letter)
