"""Trying a message that the model had not seen, and revealing its author: for live demos."""

import random

import streamlit as st

from authorship.attribution import replay
from authorship.attribution.case import Answer
from authorship.charts import case_html
from authorship.charts.style import shortened
from authorship.corpus.questioned import QuestionedTexts
from authorship.workspace.questions import Question
from authorship.workspace.sample import knows_sample_authors, sample_questions
from pages.sections.attribute import case_view
from pages.shared import asking, current, rule
from pages.shared.notices import notice
from pages.shared.text import verbatim

_SHOWN_LENGTH = 5_000
_QUOTE = (
    "font-size:1.25rem;background:#8881;border-radius:8px;padding:.7rem 1rem;max-height:12rem;overflow:auto"
)


def show(id: str, asked: Question) -> None:
    if knows_sample_authors(current.workspace().models.needed(id, "model")):
        _from_sample(id, asked)
    else:
        _replayed(id, asked.draws)


def _from_sample(id: str, asked: Question) -> None:
    rows, model = sample_questions(), current.model(id)
    draws = asked.draws
    random.Random(1).shuffle(rows)  # The file's own order would give the authors away.
    text, author = (rows[draws % len(rows)][column] for column in ("text", "author"))
    verbatim(text, _QUOTE)
    if _revealed(id, draws, "From the sample's questioned messages, which are not in its corpus."):
        who = author if author in model.authors else f"{author}, a stranger to this model"
        _truth(model.case(text).answer(rule.recall(id)), author, who)
    case_view.with_controls(id, asked, QuestionedTexts.of(text))


def _replayed(id: str, draws: int) -> None:
    model, chosen = current.model(id), rule.recall(id)
    # Drawn once, or moving the share of strangers would change the message.
    entry = st.session_state.setdefault(f"drawn-{id}-{draws}", replay.draw(model, chosen, draws))
    tried = replay.replay(model, chosen, entry)
    verbatim(shortened(tried.text, _SHOWN_LENGTH), _QUOTE)
    if _revealed(id, draws, "A replay of the result that it got while it was kept out of training."):
        as_stranger = f"{tried.author}, who was left out of that test to play a stranger"
        who = as_stranger if tried.stranger else tried.author
        _truth(tried.answer, tried.author, who)
    rule.controls(id)
    st.html(case_html.answer(tried.answer))
    st.caption(
        "No evidence is shown: the final model has since learned this message, and would recognise it."
    )


def _revealed(id: str, draws: int, origin: str) -> bool:
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            "Another message",
            type="primary",
            on_click=lambda: asking.change(Question, draws=draws + 1, rival=""),
        )
        revealed = st.toggle("Reveal the author", key=f"reveal-{id}-{draws}")
        st.caption(origin)
    return revealed


def _truth(answer: Answer, author: str, who: str) -> None:
    outcome = "The answer is right." if answer.author == author else "The answer is wrong."
    if not answer.author:
        closest = ", though they came closest" if answer.candidate == author else ""
        outcome = f"The model named nobody{closest}."
    notice(f"It was written by {who}. {outcome}")
