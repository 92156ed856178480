"""Accounts that seem to be one person's: suspects get one answer, and a reference account is left out."""

from dataclasses import replace

import numpy as np

from authorship.arrays import Ints, components
from authorship.attribution.card import EITHER
from authorship.attribution.roles import Roles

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
