"""A result in plain sentences, which the pages and the report share. All of it is plain text."""

from typing import NamedTuple

import pandas as pd

from authorship.attribution.answers import LARGEST_LEAD
from authorship.attribution.card import Card
from authorship.attribution.case import Answer
from authorship.attribution.evidence import Contrast, StyleOpinion, TrackRecord
from authorship.decision.metrics import Share
from authorship.decision.threshold import OperatingPoint
from authorship.plural import counted

DONT_KNOW = "Don't know"
SOMEONE_ELSE = "Someone else"
A_LEAD = "This is a lead, not proof. Do not act against anyone on this result alone."
NOT_AN_ANSWER = (
    "No author is named. What follows shows why one known author comes closest, and somebody always does. "
    "It is no reason to suspect them."
)
ONLY_CLOSEST = "Somebody always comes closest. That is no reason to suspect them."
FIRST_QUESTION, SECOND_QUESTION = "Of these suspects, whom is it most like?", "Could it be someone else?"
HELD_OUT = (
    "Held-out messages are known messages that were kept from the model, so that it could be tested on them. "
    "Brackets give the range in which the true figure probably lies (a 95% interval)."
)
STRANGERS = "Strangers are writers who are not among the known authors or, if you chose some, the suspects."
HABITS = (
    "A signature is a habit that no other known author has. A pattern is a frame of common words that this "
    "author uses far more than the others. Only those in too many messages for chance are listed, "
    "with near-copies and those of one day counted once."
)
ALONG_TEXT = (
    "Each passage is judged alone, so the chances swing, and no single passage is an answer. "
    "A lasting change of leader can mean a second writer, a quotation or a new topic."
)

_CLEAR = 1.5
"""A smaller ratio is not worth a figure."""


class Rate(NamedTuple):
    name: str
    share: Share
    meaning: str


def chance(probability: float) -> str:
    """A probability that never rounds to certainty.

    >>> [chance(one) for one in (0.99999, 0.8764, 0.00001)]
    ['over 99.9%', '87.6%', 'under 0.1%']
    """
    if probability > 0.999:
        return "over 99.9%"
    return "under 0.1%" if probability < 0.001 else f"{probability:.1%}"


def long_odds(probability: float) -> str:
    """As `chance`, but small ones can be told apart.

    >>> [long_odds(one) for one in (0.02, 0.00043, 1e-9)]
    ['2.0%', '1 in 2,300', 'almost none']
    """
    if probability >= 0.005:
        return chance(probability)
    return "almost none" if probability < 1e-6 else f"1 in {float(f'{1 / probability:.2g}'):,.0f}"


def introduction(answer: Answer) -> str:
    """What stands above a name. A threshold set by hand can let through one that is likelier wrong."""
    return (
        "Most likely written by"
        if answer.probability >= 0.5
        else "Over your threshold, but probably not the writer"
    )


def verdict(answer: Answer) -> str:
    """What the answer means, or why there is none."""
    if not answer.author:
        return answer.reason
    opening = "The" if answer.someone_else > 0 else "Provided that one of the known authors wrote it, the"
    likelier = answer.someone_else > answer.probability
    other = f" Someone else is likelier, at {chance(answer.someone_else)}." if likelier else ""
    return (
        f"{opening} chance that this is right is {chance(answer.probability)}.{other} "
        f"The threshold for giving a name is {answer.threshold:.1%}."
    )


def among_suspects(answer: Answer, tested: Share, cases: str) -> str:
    """The answer to `FIRST_QUESTION`. `tested` is the accuracy on held-out `cases`."""
    if answer.withheld and not answer.only_among_suspects:
        return f"{answer.candidate} comes closest, but the match is too poor to put a figure on."
    lead = (
        f"{answer.candidate} and {answer.runner_up} are about equally close."
        if answer.lead < _CLEAR
        else f"{answer.candidate}, who is {times(answer.lead)} as likely as the next, {answer.runner_up}."
    )
    return (
        f"{lead} If one of the suspects wrote it, the chance that it was {answer.candidate} is "
        f"{chance(answer.if_suspect)}. In tests on the suspects' own {cases}, the closest was the writer in "
        f"{tested}."
    )


def someone_else(answer: Answer, strangers: float) -> str:
    """The answer to `SECOND_QUESTION`."""
    if not strangers:
        return "This was not weighed: you stated that the writer is one of the suspects."
    if answer.only_among_suspects:
        return (
            "Yes, and how likely that is cannot be weighed here. An outsider's text is also most like one of "
            "the suspects, often as clearly."
        )
    if answer.withheld:
        return "Yes. A match as poor as this gets no name, and no likelihood ratio."
    ratio, sides = 10 ** abs(answer.log10_ratio), [answer.candidate, "someone else"]
    likelier, other = sides if answer.log10_ratio > 0 else sides[::-1]
    likeness = (
        f"about as likely whether {sides[0]} or someone else wrote it"
        if ratio < _CLEAR
        else f"{times(ratio)} as likely if {likelier} wrote it as if {other} did"
    )
    return (
        f"The chance that it is someone else is {chance(answer.someone_else)}, with {100 * strangers:.3g}% "
        f"of texts expected to be by strangers. Whatever that share, a likeness like this is {likeness} "
        "(the likelihood ratio)."
    )


def times(ratio: float) -> str:
    """
    >>> times(2.46), times(234), times(1e9)
    ('about 2.5 times', 'about 230 times', 'at least 1,000 times')
    """
    if ratio >= 0.995 * LARGEST_LEAD:
        return f"at least {LARGEST_LEAD:,} times"
    return f"about {float(f'{ratio:.2g}'):g} times"


def chance_of(answer: Answer) -> str:
    """What the figures of `Case.by_message` are."""
    condition = ", if it is one of the suspects" if answer.only_among_suspects else ""
    return f"the chance that the writer is {answer.candidate}{condition}"


def answer_in_a_line(answer: Answer) -> str:
    """What a saved case keeps."""
    if answer.author:
        return f"{answer.author}, with a chance of {chance(answer.probability)}."
    if answer.only_among_suspects:
        share = chance(answer.if_suspect)
        return f"{DONT_KNOW}. The closest is {answer.candidate}, at {share} if the writer is a suspect."
    closest = (
        f" The closest is {answer.candidate}, at {chance(answer.probability)}." if answer.candidate else ""
    )
    return f"{DONT_KNOW}.{closest}"


def names_in_a_line(answers: pd.DataFrame) -> str:
    """The same for a table of answers: how often each name was given."""
    counts = answers["answer"].replace("", DONT_KNOW).value_counts().sort_index()
    return "; ".join(f"{name}: {count:,}" for name, count in counts.items()) + "."


def rates(point: OperatingPoint) -> list[Rate]:
    return [
        Rate("Precision", point.precision, "Of the names given, the share that were right."),
        Rate("Recall", point.recall, "Of the cases by known authors, the share that got the right name."),
        Rate(
            "Strangers named",
            point.strangers_named,
            "Of the cases by strangers, the share wrongly given a name.",
        ),
    ]


def population(card: Card) -> str:
    """Whom a model learned from."""
    if not card.reference_authors:
        return f"{len(card.authors):,} authors"
    suspects = counted(len(card.authors), "suspect")
    return f"{suspects} and {counted(card.reference_authors, 'reference author')}"


def skill(card: Card, point: OperatingPoint) -> str:
    """What a model can do, in one sentence that names nobody."""
    if len(card.authors) == 1:
        return f"The suspect is named for {point.recall.value:.0%} of their held-out {point.cases}."
    return (
        f"Among these {'suspects' if card.reference_authors else 'authors'}, the model picks the right one "
        f"for {card.accuracy.value:.0%} of messages that it has not seen."
    )


def margin(contrast: Contrast) -> str:
    total = f"{contrast.candidate} is ahead of {contrast.rival} by {contrast.margin:.1f} points"
    scale = "Up to a limit, every 0.7 points about doubles the odds between the two."
    if not any(parts.any() for parts in contrast.characters):
        return f"{total}. {scale} They cannot be traced to single words here, so none is shaded."
    # Rounded first, so that the figures shown add up.
    remainder = round(contrast.remainder, 1)
    apart = {name: round(float(contrast.members[name]), 1) for name in contrast.unexplained}
    unshaded = "".join(
        f"{apart[name]:+z.1f} from the {name}, which the shading does not explain, " for name in apart
    )
    words, rest = round(contrast.margin, 1) - remainder, remainder - sum(apart.values())
    return (
        f"{total}: {words:+z.1f} from the words, {unshaded}and {rest:+z.1f} "
        f"from what no single word carries. {scale}"
    )


def track_record(record: TrackRecord, candidate: str) -> str:
    if not record.found.count:
        return f"{candidate} has no held-out {record.cases}, so there is no record to go by."
    found = (
        f"Among held-out {record.cases} by {candidate} ({record.found.count:,} different ones, "
        f"each tried once or more), the model put them first in {record.found}."
    )
    if not record.right_when_named.count:
        return f"{found} At this threshold it never named them for one."
    return (
        f"{found} At this threshold it named them {counted(record.right_when_named.count, 'time')}. "
        f"Allowing for the share of strangers, {record.right_when_named} were right."
    )


def style_opinion(opinion: StyleOpinion | None, candidate: str) -> str:
    if opinion is None:
        return "This model gives no opinion on style alone, so a shared topic may be part of the match."
    if opinion.whole_method:
        return "This model judges by style alone (punctuation, capitals and small words), never by the topic."
    basis = "Judged by style alone (punctuation, capitals and small words, with the topic hidden),"
    worth = f"On held-out {opinion.cases} this opinion is right in {opinion.accuracy}."
    if opinion.agrees:
        return f"{basis} {candidate} comes first too. {worth}"
    return (
        f"{basis} {opinion.author} comes first and {candidate} is number {opinion.candidate_rank:,}, "
        f"so the match may rest on the topic. {worth}"
    )


def driver(by_message: pd.DataFrame) -> str:
    """Whether one message drives a joint result, from `Case.by_message`."""
    decisive = by_message.loc[by_message["decisive"], "message"].tolist()
    if not decisive:
        return "No single message drives this result: it stays the same with any one of them left out."
    if len(decisive) == 1:
        return f"Message {decisive[0]} drives this result: without it, the result would be another."
    which = ", ".join(map(str, decisive[:10])) + (", …" if len(decisive) > 10 else "")
    return f"This result is fragile: it would be another without any one of the messages {which}."
