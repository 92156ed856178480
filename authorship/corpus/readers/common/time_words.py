"""Words for times in many languages: the months, and the halves of the twelve-hour clock."""

import re
from functools import lru_cache

import pandas as pd

_MONTH_STARTS = (
    "jan|ene|gen|tammi|sty|янв|oca",
    "feb|f[eé]v|helmi|lut|veeb|фев|şub",
    "m[aä]r|maa|mrt|мар",
    "a[pbv]r|huhti|kwi|апр|nis",
    "ma[yij]|mei|mag|touko|ма[йя]",
    "jun|juin|giu|kes|juun|iun|lipnj|cze|июн|haz",
    "jul|juil|lug|hein|juul|iul|lip(?!nj)|июл|tem",
    "aug|ago|agu|ao|elo|sie|авг|ağu",
    "se[pt]|syys|wrz|сен|eyl",
    "o[ckut]t|loka|pa[zź]|окт|eki",
    "no[vi]|marras|lis|ноя|kas",
    "de[czst]|d[ié]c|joulu|gru|дек|ara",
)
MONTH = rf"(?i:{'|'.join(_MONTH_STARTS)})[^\W\d_]{{0,9}}"


def month_number(name: str) -> int | None:
    """
    >>> month_number("März"), month_number("marraskuu"), month_number("Friday")
    (3, 11, None)
    """
    found = [number for number, starts in enumerate(_MONTH_STARTS, start=1) if re.match(starts, name.lower())]
    return found[-1] if found else None


def _words(parts: str, whole: str = "") -> re.Pattern[str]:
    """Short ones must stand alone: Vietnamese "CH" is the afternoon, and French "du" nothing."""
    return re.compile(rf"{parts}|^(?:{whole or '(?!)'})\.?$", re.IGNORECASE)


_NIGHT = _words("night|nachts|nuit|notte|noite|noche|ночи|malam|đêm|रात|রাত|밤")
_NOON = _words("(?<!vor)(?<!nach)mittags|mediodía|siang|trưa|中午|दोपहर|দুপুর|μεσημ")
_AFTERNOON = _words(
    r"\bp\.?\s?m\b|nachm|abends|afternoon|evening|tarde|soir|après|sera|pomeriggio|μ\.?\s?μ|chiều"
    r"|tối|petang|sore"
    r"|hapon|gabi|alasiri|jioni|вечера|дня|попл|popiet|pēcp|अपराह्न|शाम|दुपारी|संध्याकाळी|सायं|বিকাল|সন্ধ্যা"
    r"|பிற்பகல்|หลังเที่ยง|ຫຼັງທ່ຽງ|ከሰዓት|下午|晚上|傍晚|午後|오후|저녁|مساء|بعد|אחה",
    r"ch|ptg|ös|du|ip|e\.?\s?m|n\.?m|m\.?d|i\.?n|odp|pop|tk|ym|пп|م|ب\.?ظ",
)
_MORNING = _words(
    r"\ba\.?\s?m\b|vorm|morgens|morning|madrugada|mañana|manhã|mat+in|π\.?\s?μ|sáng|pagi|umaga|asubuhi|утра"
    r"|претпл|priešpiet|priekšp|पूर्वाह्न|सुबह|सकाळी|সকাল|முற்பகல்|ก่อนเที่ยง|ກ່ອນທ່ຽງ|ጥዋት|上午"
    r"|早上|清晨|凌晨"
    r"|午前|오전|새벽|صباح|قبل|לפנה",
    r"sa|pg|öö|de|ap|f\.?\s?m|v\.?m|p\.?d|r\.?n|dop|to|sf|дп|ص|ق\.?ظ",
)
_CLOCK = re.compile(r"([^\d\s,]*) ?(\d\d?)((?::\d\d){1,2}) ?(\D*)$")


@lru_cache(maxsize=1_000)
def full_hour(hour: int, words: str) -> int:
    """The hour from 0 to 23, given the words that stand beside the time.

    >>> full_hour(9, "μ.μ."), full_hour(12, "SA"), full_hour(2, "रात"), full_hour(9, "Uhr")
    (21, 0, 2, 9)
    """
    if hour > 12 or not is_half_day(words):
        return hour
    if _NIGHT.search(words):
        return hour + 12 if 6 <= hour < 12 else hour % 12
    if _NOON.search(words):
        return hour + 12 if hour < 10 else hour
    return hour % 12 + (12 if _AFTERNOON.search(words) else 0)


def is_half_day(words: str) -> bool:
    return any(known.search(words) for known in (_NIGHT, _NOON, _AFTERNOON, _MORNING))


def with_full_hour(written: str) -> str:
    """A date and time on the 24-hour clock, if it ends in a time with such a word."""

    def respelled(clock: re.Match[str]) -> str:
        words = f"{clock[1]} {clock[4]}".strip()
        return f" {full_hour(int(clock[2]), words):02}{clock[3]}" if is_half_day(words) else clock[0]

    return " ".join(_CLOCK.sub(respelled, written).split())


def unknown_halves(times: pd.Series, words: pd.Series) -> tuple[pd.Series, str]:
    """Set right a chat's times whose words are in no list: within a day, the morning's comes first.

    Gives a note if the chat's order does not tell.
    """
    unknown = [one for one in words.unique() if one and not is_half_day(one)]
    if not unknown or not times[words.isin(unknown)].dt.hour.dropna().between(1, 12).all():
        return times, ""
    changes = (words != words.shift()) & (times.dt.normalize() == times.shift().dt.normalize())
    later = words[changes & words.isin(unknown) & words.shift().isin(unknown)]
    if len(unknown) != 2 or later.nunique() != 1:
        return times, f"{unknown[0]!r} beside the times is not understood: they may be 12 hours early."
    shift = 12 * (words == later.iloc[0]).astype(int) - 12 * (words.isin(unknown) & (times.dt.hour == 12))
    return times + pd.to_timedelta(shift, unit="h"), ""
