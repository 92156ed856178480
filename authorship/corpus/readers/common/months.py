"""The names of the months, by how they begin in many languages."""

import re

_STARTS = (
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
MONTH = rf"(?i:{'|'.join(_STARTS)})[^\W\d_]{{0,9}}"


def month_number(name: str) -> int | None:
    """
    >>> month_number("März"), month_number("marraskuu"), month_number("Friday")
    (3, 11, None)
    """
    found = [number for number, starts in enumerate(_STARTS, start=1) if re.match(starts, name.lower())]
    return found[-1] if found else None
