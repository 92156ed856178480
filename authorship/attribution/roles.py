"""Who is a suspect, who stands for someone else, and which accounts are taken for one person's."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from authorship.arrays import Ints, components
from authorship.attribution.card import EITHER
from authorship.corpus.cleaning import clean
from authorship.corpus.corpus import Corpus
from authorship.errors import CorpusError, SettingError
from authorship.text.cells import as_strings, matches

MOST_AUTHORS = 3_000
MOST_CHARACTERS = 50_000_000

FEWEST_MESSAGES, FEWEST_CHARACTERS = 5, 500
"""An author with less than both cannot be learned, let alone tested."""
_MOST_FROM_A_DUMP = 1_000
_MOST_REFERENCE_AUTHORS = 200
_MOST_POOLS, _POOL_SIZES = 25, (50, 200)


_TWO_SUSPECTS = (
    "Some suspects write so alike that they seem to be one person, and are answered together as “{}”. "
    "If they are one, merge them. If you know that they are not, keep the accounts apart."
)
_IN_THE_REFERENCE = (
    "The reference account {} writes so like the suspect {} that they seem to be one person, so it was left "
    "out. If they are one, merge them."
)
_NOBODY_ELSE = (
    "All the authors write so alike that they seem to be one person, so few texts will get a name. "
    "If they are one, merge them, and add other people's messages."
)


@dataclass(frozen=True)
class Roles:
    corpus: Corpus
    """All the messages given, cleaned."""
    suspects: tuple[str, ...]
    writers: Ints
    """For each message, the author that the method learns it as, or -1 if it is not needed: first the
    suspects, then reference authors, then `pools` of those with little text."""
    pools: int = 0
    notes: tuple[str, ...] = ()
    """What was decided without being asked."""
    given_apart: frozenset[str] = frozenset()
    """The authors of a reference that did not come with the suspects."""
    second_accounts: tuple[tuple[str, ...], ...] = ()
    same_circle: bool = False
    """Whether the analyst stated that the reference is of the suspects' circle, platform and period."""

    @classmethod
    def of(
        cls,
        known: Corpus,
        suspects: Iterable[str] | None = None,
        reference: Corpus | None = None,
        *,
        same_circle: bool = False,
    ) -> "Roles":
        """Clean the messages. Without `suspects`, all of `known`'s authors who have enough text are."""
        chosen = _checked(suspects, known)
        own = known.authors
        corpus, notes = clean(_joined(known, reference, chosen or own)), []
        messages = corpus.messages
        lengths = messages["text"].str.len().groupby(messages["author"])
        characters = lengths.sum().sort_values(ascending=False, kind="stable")
        thin = ((lengths.size() < FEWEST_MESSAGES) & (lengths.sum() < FEWEST_CHARACTERS))[characters.index]
        if missing := [name for name in chosen if name not in characters.index]:
            raise CorpusError(
                f"No message by the suspect {missing[0]} is left once retweets, copies and texts under three "
                "words are out. Add more of their messages."
            )
        if not chosen:
            candidates = characters.index[characters.index.isin(own)]
            able = candidates[~thin[candidates].to_numpy()]
            chosen = list(able if len(able) else candidates)
            if len(candidates) > MOST_AUTHORS:
                chosen = chosen[:_MOST_FROM_A_DUMP]
            if joined := len(candidates) - len(chosen):
                notes.append(_joined_note(joined, len(chosen), capped=len(chosen) < len(able)))
        others = characters.index[~characters.index.isin(chosen)]
        single = others[~thin[others].to_numpy()][:_MOST_REFERENCE_AUTHORS]
        writers = pd.Index([*sorted(chosen), *sorted(single)]).get_indexer(pd.Index(messages["author"]))
        given_apart = frozenset(characters.index.difference(pd.Index(own)))
        pools = _pool(messages["author"], writers)
        return cls(
            corpus, tuple(sorted(chosen)), writers, pools, tuple(notes), given_apart, same_circle=same_circle
        ).checked()

    @classmethod
    def all_suspects(cls, corpus: Corpus) -> "Roles":
        """The messages as they are."""
        writers, names = pd.factorize(corpus.messages["author"], sort=True)
        return cls(corpus, tuple(names), writers).checked()

    @property
    def reference_authors(self) -> int:
        return int(self.corpus.messages.loc[self.writers >= len(self.suspects), "author"].nunique())

    def sources(self) -> Ints:
        """A number for each learned author, the same for those who came together.

        Files with one author each say nothing of circles, and count as one.
        """
        used = self.writers >= 0
        firsts = self.corpus.messages[used].groupby(self.writers[used])[["author", "source"]].first()
        files = firsts["source"].str.partition("/")[0]
        shared = files.where(files.duplicated(keep=False), "")
        if self.same_circle:
            return np.zeros(len(firsts), np.int64)
        return np.asarray(2 * pd.factorize(shared)[0] + firsts["author"].isin(self.given_apart).to_numpy())

    def checked(self) -> "Roles":
        if not self.suspects:
            reasons = self.corpus.left_out["reason"].value_counts()
            why = "".join(f" {reason}: {count:,}." for reason, count in reasons.items())
            raise CorpusError(f"The corpus has no usable messages.{f' Rows left out:{why}' if why else ''}")
        if self.writers.max() < 1:
            raise CorpusError(
                f"The corpus has only one author, {self.suspects[0]}. Telling authors apart needs at least "
                "two: add other people's messages as a reference population, or check which column holds "
                "the author."
            )
        texts = self.corpus.messages.loc[self.writers >= 0, "text"]
        if not matches(texts.head(10_000), r"\pL").any():
            raise CorpusError("The texts have no words, only emoji, signs or numbers. Add some with words.")
        characters = int(texts.str.len().sum())
        if len(self.suspects) > MOST_AUTHORS or characters > MOST_CHARACTERS:
            raise CorpusError(
                f"The corpus has {len(self.suspects):,} suspects and {characters:,} characters; training "
                f"takes at most {MOST_AUTHORS:,} and {MOST_CHARACTERS:,}. Name fewer suspects, or keep only "
                "the dates that you need."
            )
        return self


def _checked(suspects: Iterable[str] | None, known: Corpus) -> list[str]:
    given = [suspects] if isinstance(suspects, str) else () if suspects is None else suspects
    names = list(dict.fromkeys(as_strings(given).str.normalize("NFC").str.strip()))
    authors = {*known.authors, *known.left_out["author"].unique()} if names else set()
    for name in names:
        if name not in authors:
            near = difflib.get_close_matches(name, sorted(authors), 3)
            hint = f"Did you mean {' or '.join(near)}?" if near else "Check how the name is spelled."
            raise SettingError(f"The suspect {name!r} is not among the corpus's authors. {hint}")
    return names


def _joined(known: Corpus, reference: Corpus | None, suspects: list[str]) -> Corpus:
    """A suspect cannot stand for someone else, so the reference loses what it has under a suspect's name."""
    if reference is None:
        return known
    others = reference.without(reference.messages["author"].isin(suspects), "A suspect's, in the reference")
    if not len(others):
        raise CorpusError(
            "The reference population has no messages by anyone but the suspects. Give other people's."
        )
    return replace(
        known,
        messages=pd.concat([known.messages, others.messages], ignore_index=True),
        left_out=pd.concat([known.left_out, others.left_out], ignore_index=True),
        sources=known.sources + others.sources,
    )


def _pool(authors: pd.Series, writers: Ints) -> int:
    """Put a sample of the authors without a number into pools of a usual author's size, and count those."""
    if not len(rows := np.flatnonzero(writers < 0)):
        return 0
    size = int(np.clip(np.median(np.bincount(writers[writers >= 0], minlength=1)), *_POOL_SIZES))
    codes = pd.factorize(authors.iloc[rows], sort=True)[0]
    few = pd.Series(codes).groupby(codes).cumcount().to_numpy() < size // 5
    rows, turns = rows[few], np.random.default_rng(0).permutation(codes.max() + 1)[codes[few]]
    # An author's messages all go where their first one does.
    pools = np.searchsorted(np.sort(turns), turns) // size
    writers[rows[pools < _MOST_POOLS]] = writers.max() + 1 + pools[pools < _MOST_POOLS]
    return min(int(pools.max()) + 1, _MOST_POOLS)


def _joined_note(joined: int, suspects: int, *, capped: bool) -> str:
    who = (
        f"Only the {suspects:,} authors with the most text can be named. The other {joined:,}"
        if capped
        else f"{joined:,} of the authors had too little text to be named (under {FEWEST_MESSAGES} messages "
        f"and {FEWEST_CHARACTERS} characters), and"
    )
    return (
        f"{who} joined the reference population, which stands for someone else. "
        "To choose for yourself, name the suspects."
    )


def with_one_person(roles: Roles, pairs: Ints) -> Roles:
    """`pairs` are of learned authors, the first a suspect."""
    groups, suspects = _connected(pairs), len(roles.suspects)
    used = roles.writers >= 0
    names = roles.corpus.messages["author"][used].groupby(roles.writers[used]).first().tolist()
    accounts = tuple(tuple(names[author] for author in group) for group in groups)
    if len(names) - sum(len(group) - 1 for group in groups) < 2:
        return replace(roles, notes=(*roles.notes, _NOBODY_ELSE), second_accounts=accounts)
    answers, notes = dict(enumerate(roles.suspects)), list(roles.notes)
    left_out = [author for group in groups for author in group if author >= suspects]
    for group in groups:
        own = [author for author in group if author < suspects]
        answer = EITHER.join(names[author] for author in own)
        answers |= dict.fromkeys(own, answer)
        if len(own) > 1:
            notes.append(_TWO_SUSPECTS.format(answer))
        notes += [_IN_THE_REFERENCE.format(names[author], answer) for author in group[len(own) :]]
    kept = sorted(set(answers.values()))
    reference = np.setdiff1d(np.arange(suspects, len(names)), left_out)
    numbers = np.full(len(names) + 1, -1)
    numbers[:suspects] = [kept.index(answers[author]) for author in range(suspects)]
    numbers[reference] = len(kept) + np.arange(len(reference))
    return replace(
        roles,
        suspects=tuple(kept),
        writers=numbers[roles.writers],
        notes=tuple(notes),
        second_accounts=accounts,
    )


def _connected(pairs: Ints) -> list[list[int]]:
    """
    >>> _connected(np.array([[0, 3], [1, 2], [3, 4]]))
    [[0, 3, 4], [1, 2]]
    """
    labels = components(pairs[:, 0], pairs[:, 1], int(pairs.max(initial=-1)) + 1)
    return [np.flatnonzero(labels == label).tolist() for label in np.flatnonzero(np.bincount(labels) > 1)]
