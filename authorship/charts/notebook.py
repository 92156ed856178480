"""What a notebook shows of the objects that users hold. Their `_repr_html_` leads here."""

from functools import singledispatch

from markupsafe import Markup

from authorship.attribution import evidence, wording
from authorship.attribution.case import Case
from authorship.attribution.model import Model
from authorship.charts import case_html, portrait
from authorship.profiles.portraits import Portrait, Portraits
from authorship.verification.comparison import Comparison

_SHADED_CHARACTERS = 2_000


@singledispatch
def html_of(shown: object) -> Markup:
    raise NotImplementedError


@html_of.register
def _(model: Model) -> Markup:
    card, point = model.card, model.operating_point()
    lines = [
        f"Method: {card.method}. Learned from {card.messages:,} messages by {wording.population(card)}.",
        f"Held-out accuracy: {card.accuracy}. {card.testing}",
        point.summary,
        card.remark,
    ]
    paragraphs = Markup().join(Markup("<p>{}</p>").format(line) for line in lines if line)
    return case_html.stylesheet() + paragraphs + case_html.outcomes(point)


@html_of.register
def _(case: Case) -> Markup:
    """As on the page, the words are shaded only where there is a name."""
    answer = case.answer()
    parts = [case_html.stylesheet(), case_html.answer(answer)]
    if case.judged:
        parts.append(case_html.questions(case, answer, case.model.rule))
        parts.append(case_html.candidates(case.candidates(), answer, case.model.rule))
    if answer.author and evidence.rivals(case):
        parts.append(case_html.shading(case, evidence.contrast(case), _SHADED_CHARACTERS))
    return Markup().join(parts)


@html_of.register
def _(shown: Portrait) -> Markup:
    return portrait.stylesheet() + Markup('<div class="ap">{}</div>').format(portrait.whole(shown))


@html_of.register
def _(portraits: Portraits) -> Markup:
    """As the Authors page opens: on an author with much to show."""
    others = Markup("<p>One of {:,} portraits. For another, call <code>.show(author)</code>.</p>")
    return others.format(len(portraits.authors)) + html_of(portraits.show(portraits.opening))


@html_of.register
def _(pair: Comparison) -> Markup:
    lines = [pair.meaning, pair.basis, *pair.notes, pair.tested]
    paragraphs = Markup().join(Markup("<p>{}</p>").format(line) for line in lines if line)
    box = Markup('<div class="aw aw-answer"><div class="aw-headline">{}</div>{}</div>')
    return case_html.stylesheet() + box.format(pair.strength or "No result", paragraphs)
