"""Trying messages that the model had not seen, and revealing their author: a quick trial."""

import zlib

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from authorship.attribution import guessing, replay
from authorship.attribution.case import Answer
from authorship.attribution.guessing import HiddenWriter, hide_writer
from authorship.charts import case_html
from authorship.charts.style import shortened
from authorship.corpus.questioned import QuestionedTexts
from authorship.plural import counted
from authorship.workspace.questions import Question
from pages.sections.attribute import case_view
from pages.shared import asking, current, rule
from pages.shared.caching import cached
from pages.shared.notices import notice
from pages.shared.text import verbatim

_SHOWN_LENGTH = 5_000
_QUOTE = "background:#8881;border-radius:8px;padding:.7rem 1rem;max-height:13rem;overflow:auto"


def show(id: str, asked: Question) -> None:
    if current.unseen(id).empty:
        _replayed(id, asked.draws)
    else:
        _never_seen(id, asked)


def _never_seen(id: str, asked: Question) -> None:
    model, (sizes, usual) = current.model(id), _sizes(id)
    left, right = st.columns(2, gap="large")
    with left:
        quote, row, told = st.container(), _row(asked.draws), st.container()
    size = row.selectbox(
        "Size of the case",
        sizes,
        index=sizes.index(usual),
        format_func=lambda size: counted(size, "message"),
        label_visibility="collapsed",
        width=135,
        key=f"held-out-size-{id}",
        persist_state="session",
    )
    with quote:
        if asked.draws == 0 and (typical := _typical(id, size)):
            writer, origin = typical.writer, typical.origin
        else:
            writer, origin = _drawn(id, asked.draws, size), "Drawn at random. The model has never seen it."
        texts = [shortened(text, _SHOWN_LENGTH) for text in writer.texts]
        numbered = (f"{number}. {text}" for number, text in enumerate(texts, 1))
        verbatim("\n".join(numbered if len(texts) > 1 else texts), _QUOTE)
    with told:
        if _revealed(row, f"{id}-{asked.draws}-{size}", origin):
            who = f"{writer.name}, a stranger to this model" if writer.stranger else writer.name
            _truth(model.case(list(writer.texts)).answer(rule.recall(id, asked)), writer.name, who)
    case_view.with_controls(id, asked, QuestionedTexts.of(writer.texts), columns=(left, right))


def _drawn(id: str, draws: int, size: int) -> HiddenWriter:
    # The seed is the same after a refresh. The share of strangers is taken once, or moving it would change
    # the case.
    strangers = st.session_state.setdefault(f"strangers-{id}-{draws}", rule.recall(id).strangers)
    seed = zlib.crc32(f"{id} {draws}".encode())
    return hide_writer(current.model(id), current.unseen(id), strangers, [], seed, size)


@cached("Looking at the held-out messages")
def _sizes(id: str) -> tuple[list[int], int]:
    sizes = guessing.sizes_on_offer(current.model(id), current.unseen(id))
    return sizes, guessing.working_size(current.model(id), sizes)


@cached("Choosing a typical case", keep=8)
def _typical(id: str, size: int) -> guessing.Typical | None:
    return guessing.typical_case(current.model(id), current.unseen(id), size)


def _replayed(id: str, draws: int) -> None:
    model, chosen = current.model(id), rule.recall(id)
    # Drawn once, or moving the share of strangers would change the message.
    entry = st.session_state.setdefault(f"drawn-{id}-{draws}", replay.draw(model, chosen, draws))
    tried = replay.replay(model, chosen, entry)
    left, right = st.columns(2, gap="large")
    with left:
        verbatim(shortened(tried.text, _SHOWN_LENGTH), _QUOTE)
        row, told = _row(draws), st.container()
        rule.controls(id)
    with told:
        origin = "Drawn at random: a replay of the result that it got while it was kept out of training."
        if _revealed(row, f"{id}-{draws}", origin):
            as_stranger = f"{tried.author}, who was left out of that test to play a stranger"
            _truth(tried.answer, tried.author, as_stranger if tried.stranger else tried.author)
    right.html(case_html.answer(tried.answer))
    right.caption(
        "No evidence is shown: the final model has since learned this message, and would recognise it. "
        "The Demo page can train one that keeps some messages out."
    )


def _row(draws: int) -> DeltaGenerator:
    row = st.container(horizontal=True, vertical_alignment="center")
    row.button(
        "Draw another", type="primary", on_click=lambda: asking.change(Question, draws=draws + 1, rival="")
    )
    return row


def _revealed(row: DeltaGenerator, case: str, origin: str) -> bool:
    revealed = row.toggle("Reveal the author", key=f"reveal-{case}")
    st.caption(origin)
    return revealed


def _truth(answer: Answer, author: str, who: str) -> None:
    outcome = "The answer is right." if answer.author == author else "The answer is wrong."
    if not answer.author:
        closest = ", though they came closest" if answer.candidate == author else ""
        outcome = f"The model named nobody{closest}."
    notice(f"It was written by {who}. {outcome}")
