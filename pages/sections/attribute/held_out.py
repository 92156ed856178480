"""Trying a message that the model had not seen, and revealing its author: a quick trial."""

import streamlit as st

from authorship.attribution import replay
from authorship.attribution.case import Answer
from authorship.charts import case_html
from authorship.charts.style import shortened
from authorship.corpus.questioned import QuestionedTexts
from authorship.workspace.questions import Question
from pages.sections.attribute import case_view
from pages.shared import asking, current, rule
from pages.shared.notices import notice
from pages.shared.text import verbatim

_SHOWN_LENGTH = 5_000
_QUOTE = (
    "font-size:1.25rem;background:#8881;border-radius:8px;padding:.7rem 1rem;max-height:12rem;overflow:auto"
)


def show(id: str, asked: Question) -> None:
    if current.unseen(id).empty:
        _replayed(id, asked.draws)
    else:
        _never_seen(id, asked)


def _never_seen(id: str, asked: Question) -> None:
    # Their own order would give the authors away.
    rows, model = current.unseen(id).sample(frac=1, random_state=1), current.model(id)
    author, text = rows.iloc[asked.draws % len(rows)]
    author = model.card.known_as.get(author, author)
    verbatim(shortened(text, _SHOWN_LENGTH), _QUOTE)
    if _revealed(id, asked.draws, "The model has never seen this message."):
        who = author if author in model.authors else f"{author}, a stranger to this model"
        _truth(model.case(text).answer(rule.recall(id, asked)), author, who)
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
        "No evidence is shown: the final model has since learned this message, and would recognise it. "
        "The Demo page can train one that keeps some messages out."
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
