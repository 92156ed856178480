"""Sets in other languages. Two who share a rare one look like one writer, and one who changes it like two."""

import numpy as np
import pandas as pd

from authorship.arrays import Bools
from authorship.text.language import Languages, author_languages, majority_language, same_language
from authorship.verification.accounts import Accounts

_SAMPLES, _SAMPLE_SIZE = 3, 500
"""An account's language is read off so many samples, of so many characters. A budget of time."""
_FAIR_PART = 0.25
"""What must be left of a set without its other language. Set by judgement."""


def spoken(accounts: Accounts) -> list[str]:
    """Each account's main language, or "" where it is unclear."""
    rows = np.flatnonzero(accounts.usable)
    found = author_languages(pd.DataFrame({"author": accounts.owners[rows], "text": accounts.texts_at(rows)}))
    return [str(found.get(account, "")) for account in range(len(accounts))]


def main_language(accounts: Accounts) -> tuple[Languages, Bools]:
    """The language of most accounts, and those that clearly write in another."""
    main, foreign = majority_language(spoken(accounts))
    rows = np.flatnonzero(accounts.usable & ~foreign[accounts.owners])
    return Languages(Languages.of(accounts.texts_at(rows)).scripts, (main,) if main else ()), foreign


def is_foreign(languages: Languages, accounts: Accounts, account: int) -> bool:
    """Several passages at a time are judged reliably, and one foreign message does not decide."""
    rows = accounts.rows[account]
    if not len(rows):
        return False
    parts = np.array_split(rows, min(accounts.size(rows) // _SAMPLE_SIZE + 1, _SAMPLES, len(rows)))
    samples = (" ".join(accounts.texts_at(accounts.thinned(part, _SAMPLE_SIZE))) for part in parts)
    return 2 * sum(bool(languages.objection(sample)) for sample in samples) > len(parts)


def kept_to(languages: Languages, accounts: Accounts, least: int) -> Accounts:
    """An account that is largely in another language keeps the rest, if that is a fair part of it."""
    for account, rows in enumerate(accounts.rows):
        if is_foreign(languages, accounts, account):
            rest = accounts.without(
                rows[[bool(languages.objection(text)) for text in accounts.texts_at(rows)]]
            )
            enough = rest.totals[account] >= max(least, _FAIR_PART * accounts.totals[account])
            if enough and not is_foreign(languages, rest, account):
                accounts = rest
    return accounts


def barriers(known: Accounts, questioned: Accounts) -> np.ndarray:
    """Known × questioned: the reason for each pair that is surely in two languages, and "" for the others."""
    firsts, seconds = np.array(spoken(known)), np.array(spoken(questioned))
    reasons = np.full((len(known), len(questioned)), "", object)

    def surely_not(language: str, accounts: Accounts, chosen: Bools) -> list[int]:
        return [
            at
            for at in np.flatnonzero(chosen).tolist()
            if is_foreign(Languages((), (language,)), accounts, at)
        ]

    for first in set(firsts.tolist()) - {""}:
        for second in set(seconds.tolist()) - {""}:
            if not same_language(first, second):
                rows = surely_not(second, known, firsts == first)
                reasons[np.ix_(rows, surely_not(first, questioned, seconds == second))] = (
                    f"The known set is in {first}, but the questioned set is in {second}."
                )
    return reasons
