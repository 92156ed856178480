"""What an answer rests on, and whether the reference population fits, in plain sentences."""

import numpy as np
import pandas as pd

from authorship.attribution.case import Answer
from authorship.attribution.trained import Trained
from authorship.decision.reference_fit import FEWEST_PEERS
from authorship.plural import counted

WHAT_HELPS = (
    "Messages by other people of the suspects' own circle, platform and period would help, best in the "
    f"suspects' own file. Even three sharpen the answer; {FEWEST_PEERS} or more let the model measure "
    "strangers itself, and name more single messages."
)

_BY_RATIO = (
    "how well a text can be told apart from the suspect's own messages, which needs no reference. The "
    "strangers in the error rates are then those of trials on eight other collections, taking the hardest."
)
BY_RATIO = f"Whether it was someone else is judged by {_BY_RATIO}"
_MOST_NAMED = 3


def basis(answer: Answer) -> str:
    """Which kind of evidence the chances rest on, or "" if there is none against strangers."""
    if answer.reference_free:
        return BY_RATIO
    if answer.withheld or not answer.someone_else > 0:
        return ""
    return "Whether it was someone else is judged against the model's other authors."


def summary(model: Trained) -> str:
    """Who stands for someone else, whether they fit, and what would help."""
    return f"{_description(model)} {_fit(model)}".strip()


def _description(model: Trained) -> str:
    """Who stands for someone else, or "" if only the suspects do."""
    card, reference = model.card, model.writers >= len(model.authors)
    if not card.reference_authors:
        return ""
    words = f"The reference population is {counted(card.reference_authors, 'author')}"
    words += f" with {counted(int(reference.sum()), 'message')}"
    if card.reference_sources:
        words += f", from {_some(card.reference_sources)}"
    if own := _period(model, reference):
        suspects = _period(model, ~reference)
        words += f", dated {own}" + (f" (the suspects': {suspects})" if suspects else "")
    return f"{words}."


def _fit(model: Trained) -> str:
    """Whether the other authors can stand for strangers, and what follows."""
    alone = [name for name, is_alone in zip(model.authors, model.population.alone, strict=False) if is_alone]
    has_reference = bool(model.card.reference_authors)
    if not alone:
        if has_reference and not model.card.peers and model.population.cohorts is not None:
            return "The reference could not be shown to fit, so the suspects stand in for strangers in turn."
        return (
            "It fits the suspects' circle."
            if has_reference
            else "The authors stand in for strangers in turn."
        )
    if len(alone) < len(model.authors):
        finding = f"The other authors could not be shown to be of the same circle as {_some(alone)}."
    elif has_reference:
        finding = (
            "It could not be shown to fit the suspects' circle, so it is not trusted to stand for strangers."
        )
    else:
        finding = (
            "There is no reference population, and too few authors of one circle to stand in for strangers."
        )
    if not model.has_ratio:
        return f"{finding} {model.untested_reason}"
    return f"{finding} Their answers rest on {_BY_RATIO} {WHAT_HELPS}"


def file_share(strangers: float, answers: pd.DataFrame, *, estimated: bool) -> str:
    """The share of strangers taken for a table of answers, and how many of its names are probably wrong."""
    source = "as estimated from the texts themselves" if estimated else "as set"
    share = f"{100 * strangers:.3g}% of these are taken to be by strangers, {source}."
    chances = answers.loc[answers["answer"] != "", "probability"]
    if chances.empty:
        return f"{share} No name is given."
    wrong = float((1 - chances).sum())
    expected = f"about {wrong:,.0f}" if wrong >= 1.5 else "about one" if wrong >= 0.5 else "under one"
    return f"{share} Names given: {len(chances):,}. Expected to be wrong, by their chances: {expected}."


def _some(names: tuple[str, ...] | list[str]) -> str:
    more = f" and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more


def _period(model: Trained, rows: np.ndarray) -> str:
    if model.days is None or not len(days := model.days[rows & ~np.isnat(model.days)]):
        return ""
    return f"{days.min()} to {days.max()}"
