"""Text that two accounts both have. It would make any two writers look like one, so it is never style."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Ints
from authorship.text.copies import CopyIndex
from authorship.verification.accounts import Accounts

_NOTABLE_SHARE, _NOTABLE_SIZE = 0.2, 60
"""Anyone may write "good morning all". Two accounts post the same text if it is more than that. Set by
judgement."""

_FEWEST_OWN, _OPENING = 3, 40
"""Three messages of 40 characters or more, word for word, are nobody's chance wording. Set by judgement."""


@dataclass(frozen=True, eq=False)
class SharedText:
    """Passages that are copies, edited copies or quotations, and for each the passage that it matches."""

    rows: Ints
    matches: Ints

    @classmethod
    def within(cls, accounts: Accounts, index: CopyIndex) -> "SharedText":
        """`index` is that of the accounts' own texts."""
        usable = np.flatnonzero(accounts.usable)
        found = index.take(usable).between(accounts.owners[usable]).rows
        return cls(usable[found >= 0], usable[found[found >= 0]])

    @classmethod
    def find(cls, accounts: Accounts, index: CopyIndex) -> "SharedText":
        usable = np.flatnonzero(accounts.usable)
        found = index.find(accounts.texts_at(usable)).rows
        return cls(usable[found >= 0], found[found >= 0])

    def notable(self, accounts: Accounts, holders: Accounts) -> pd.DataFrame:
        """`account, holder, passages`: the pairs for which the text is a fair part of either's writing."""
        pairs = {"account": accounts.owners[self.rows], "holder": holders.owners[self.matches]}
        sizes = pd.DataFrame(pairs | {"size": accounts.sizes[self.rows]}).groupby(list(pairs))["size"]
        table = sizes.agg(size="sum", passages="size").reset_index()
        smaller = np.minimum(_written(accounts)[table["account"]], _written(holders)[table["holder"]])
        enough = (table["size"] >= _NOTABLE_SHARE * smaller) & (table["size"] >= _NOTABLE_SIZE)
        return table.loc[enough, [*pairs, "passages"]].reset_index(drop=True)


def word_for_word(accounts: Accounts, holders: Accounts) -> pd.DataFrame:
    """`account, holder, passages`: the holders that have several of an account's own messages unchanged.

    However much else they have. Unlike edited copies, these are not what one template or one app gives. Short
    messages count only if they are a fair part of the account's.
    """
    own, held = (
        pd.DataFrame({name: side.owners, "text": _plain(pd.Series(side.texts, dtype="str"))})
        for name, side in (("account", accounts), ("holder", holders))
    )
    own = own.assign(long=accounts.sizes >= _OPENING)[accounts.usable]
    both = own.merge(held.drop_duplicates()).groupby(["account", "holder"])["long"]
    table = both.agg(passages="size", long="sum").reset_index()
    fair = _NOTABLE_SHARE * np.bincount(own["account"], minlength=len(accounts))[table["account"]]
    enough = (table["long"] >= _FEWEST_OWN) | (table["passages"] >= fair.clip(2 * _FEWEST_OWN))
    return table.loc[enough, ["account", "holder", "passages"]]


def opens_like(texts: pd.Series, accounts: Accounts) -> pd.Series:
    """Whether each whole message may be one of the accounts' own, which are held in passages."""
    own = _plain(pd.Series(accounts.texts, dtype="str")[accounts.sizes >= _OPENING])
    return _plain(texts).str[:_OPENING].isin(own.str[:_OPENING])


def kept_apart(first: Accounts, second: Accounts, least: int) -> tuple[Accounts, Accounts, Bools]:
    """Two sides with no text in common, and the pairs (first × second) that cannot be judged for it.

    Nobody keeps a shared text, since times seldom prove who wrote it first. But an account that is given on
    both sides would vanish. So one left with under `least` characters keeps its text, or half of it if the
    other needs it too, and is compared with everyone but those who share it.
    """
    sides = first, second
    shared = [SharedText.find(one, CopyIndex.of(other.texts)) for one, other in (sides, sides[::-1])]
    starved = [one.without(own.rows).totals < least for one, own in zip(sides, shared, strict=True)]
    same_text, kept = np.zeros((len(first), len(second)), bool), []
    for at, (one, other, own) in enumerate(zip(sides, sides[::-1], shared, strict=True)):
        owners, holders = one.owners[own.rows], other.owners[own.matches]
        needed = starved[at][owners]
        (same_text.T if at else same_text)[owners[needed], holders[needed]] = True
        is_later = pd.Series(own.rows).groupby(owners).rank(pct=True).to_numpy() > 0.5
        kept.append(one.without(own.rows[~needed | (starved[1 - at][holders] & (is_later != at))]))
    return kept[0], kept[1], same_text


def _plain(texts: pd.Series) -> pd.Series:
    """Pasting changes spaces and line breaks. A lone space is not matched, which would take far longer."""
    return texts.str.replace(r"\s{2,}|[^\S ]", " ", regex=True).str.strip().str.lower()


def _written(accounts: Accounts) -> Ints:
    return np.bincount(accounts.owners, accounts.sizes, len(accounts)).astype(np.int64)
