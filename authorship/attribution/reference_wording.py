"""What an answer rests on, and whether the reference population fits, in plain sentences."""

from enum import Enum
from typing import NamedTuple

import numpy as np
import pandas as pd

from authorship.attribution.case import Answer, Case
from authorship.attribution.model import Model
from authorship.decision.threshold import NO_STRANGERS_TRIED, Rule
from authorship.plural import counted

_BY_RATIO = (
    "how well a text can be told apart from the suspect's own messages, which needs no reference. The "
    "strangers in the error rates are then partly those of trials on eight other collections."
)
BY_RATIO = f"Whether it was someone else is judged mainly by {_BY_RATIO}"

_MORE_PEOPLE = (
    "Messages by more people of the suspects' own circle, platform and period would sharpen the answers."
)
_SAY_SO = "If you know that it is of their circle, platform and period, say so and train again."
_CHECK_IT = "Check that it is the right file, and of the same platform and period."
_MOST_NAMED = 3
_LITTLE_DOUBT, _MUCH_DOUBT = 0.2, 0.5


class Fit(Enum):
    GOOD = "good"
    PARTLY = "partly"
    CONTRADICTED = "contradicted"


class Verdict(NamedTuple):
    fit: Fit
    line: str
    """Whether the other authors can stand for strangers."""
    details: str
    """What follows from that, and what would help."""


def basis(answer: Answer) -> str:
    """Which kind of evidence the chances rest on, or "" if there is none against strangers."""
    if answer.reference_free:
        return BY_RATIO
    if answer.withheld or not answer.someone_else > 0:
        return ""
    return "Whether it was someone else is judged against the model's other authors."


def summary(model: Model, case: Case | None = None) -> str:
    """Who stands for someone else, whether they fit, and what would help. With a case, for its candidate."""
    found = verdict(model, None if case is None else case.candidate)
    return f"{found.line} {found.details}".strip()


def verdict(model: Model, suspect: int | None = None) -> Verdict:
    """For one of the suspects, or for all."""
    card, population = model.card, model.population
    chosen = np.arange(population.suspects) if suspect is None else np.array([suspect])
    doubts, free = population.doubts[chosen], population.reference_free[chosen]
    others = "The reference" if card.reference_authors else "The other authors"
    doubted = [model.authors[at] for at in chosen[doubts > _MUCH_DOUBT]]
    whom = "the suspects" if len(doubted) == population.suspects else _some(doubted)
    reference_doubt = population.reference_doubts[chosen].mean()
    if card.same_circle and card.reference_authors and reference_doubt > _MUCH_DOUBT:
        line = "You stated that the reference is of the suspects' circle, but the texts speak against that."
        fit, advice = Fit.CONTRADICTED, _CHECK_IT
    elif card.reference_authors and reference_doubt > _LITTLE_DOUBT:
        counts = "hardly counts" if reference_doubt > 1 - _LITTLE_DOUBT else "counts only in part"
        line = f"The reference could not be shown to fit the suspects' circle, so it {counts}."
        apart = (population.sources[population.suspects :] != population.sources[0]).any()
        fit, advice = Fit.PARTLY, _SAY_SO if apart else _MORE_PEOPLE
    elif doubted and len(population) > 2:
        line = f"{others} could not be shown to be of the same circle as {whom}."
        fit, advice = Fit.PARTLY if free.mean() > _LITTLE_DOUBT else Fit.GOOD, _MORE_PEOPLE
    elif free.mean() > _LITTLE_DOUBT:
        line = "There are few other people to show what someone else looks like."
        fit, advice = Fit.PARTLY, _MORE_PEOPLE
    else:
        stand_in = "The authors stand in for strangers in turn."
        line = "The reference fits the suspects' circle." if card.reference_authors else stand_in
        return Verdict(Fit.GOOD, line, _description(model))
    if not model.operating_point(Rule()).strangers_tried:
        return Verdict(fit, line, f"{_description(model)} {NO_STRANGERS_TRIED}".strip())
    rests = (
        f"Answers rest for about {free.mean():.0%} on {_BY_RATIO}"
        if model.ratios.can_hold and free.any()
        else ""
    )
    return Verdict(fit, line, " ".join(filter(None, (_description(model), rests, advice))))


def _description(model: Model) -> str:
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


def _period(model: Model, rows: np.ndarray) -> str:
    if not len(days := model.days[rows & ~np.isnat(model.days)]):
        return ""
    return f"{days.min()} to {days.max()}"
