"""A likelihood ratio in plain words, on the verbal scale that forensic laboratories commonly use."""

import math

NO_SUPPORT = math.log10(2)
"""The lowest step of the scale."""

_STEPS = ((2, ""), (10, "Weak"), (100, "Moderate"), (1_000, "Moderately strong"), (math.inf, "Strong"))
"""After the verbal scale of ENFSI 2015."""


def strength(log10_ratio: float) -> str:
    """
    >>> strength(1.3), strength(-0.5), strength(0.1)
    ('Moderate support for one writer', 'Weak support for two writers', 'No support either way')
    """
    word = next(word for limit, word in _STEPS if 10 ** abs(log10_ratio) < limit)
    side = "one writer" if log10_ratio > 0 else "two writers"
    return f"{word} support for {side}" if word else "No support either way"


def meaning(log10_ratio: float) -> str:
    """
    >>> meaning(2.37)
    'A likeness like this is about 230 times as likely if one person wrote both sets as if two people did.'
    >>> meaning(5.999)[:50]
    'A likeness like this is about 1,000,000 times as l'
    """
    times = float(f"{10 ** abs(log10_ratio):.2g}")
    if times < 1.5:
        return "A likeness like this is about as likely whether one person wrote both sets or two people did."
    cases = "one person wrote both sets as if two people did"
    if log10_ratio < 0:
        cases = "two people wrote the sets as if one person did"
    return f"A likeness like this is about {times:,.15g} times as likely if {cases}."


def duration(days: float) -> str:
    """
    >>> duration(0.4), duration(12), duration(200), duration(900)
    ('under two days', 'about 12 days', 'about 7 months', 'about 2.5 years')
    """
    if days < 2:
        return "under two days"
    if days < 60:
        return f"about {days:.0f} days"
    return f"about {days / 30.4:.0f} months" if days < 730 else f"about {round(days / 365.25, 1):g} years"
