"""A hidden writer's messages, one at a time. The room guesses first, then the model."""

from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd
import streamlit as st

from authorship.attribution import evidence, guessing, wording
from authorship.attribution.case import Case
from authorship.attribution.guessing import HiddenWriter, Outcome
from authorship.charts import case_html
from authorship.decision.threshold import Rule
from pages.shared import current, rule
from pages.shared.fragments import fragment
from pages.shared.memory import remembered
from pages.shared.notices import notice

_PRESENTING = Path(__file__).with_name("presenting.css")
_EXAMPLES = 3
_LONGEST_SHOWN = 600
_IN_WORDS = {Outcome.RIGHT: "was right", Outcome.WRONG: "was wrong", Outcome.PASSED: "passed"}


@dataclass
class _Round:
    writer: HiddenWriter
    rule: Rule
    shown: int = 1
    guess: str | None = None
    model_asked: bool = False
    """From then on, the room's guess stands."""
    outcomes: tuple[Outcome, Outcome] | None = None
    """The room's and the model's, once the writer is revealed."""

    @property
    def texts(self) -> tuple[str, ...]:
        return self.writer.texts[: self.shown]


@dataclass
class _Game:
    id: str
    rounds: list[_Round] = field(default_factory=list)

    def next_writer(self) -> None:
        chosen, earlier = rule.recall(self.id), [one.writer for one in self.rounds]
        writer = guessing.hide_writer(
            current.model(self.id), current.unseen(self.id), chosen.strangers, earlier
        )
        self.rounds.append(_Round(writer, chosen))

    def next_message(self) -> None:
        now = self.rounds[-1]
        now.shown = min(now.shown + 1, len(now.writer.texts))

    def ask_model(self) -> None:
        now = self.rounds[-1]
        now.guess, now.model_asked = st.session_state.get(self.guess_key), True

    def reveal(self) -> None:
        now = self.rounds[-1]
        named = _case(self.id, now.texts).answer(now.rule).author
        now.outcomes = (now.writer.room_outcome(now.guess), now.writer.model_outcome(named))

    @property
    def guess_key(self) -> str:
        return f"guess-{self.id}-{id(self.rounds[-1])}"


@fragment
def show(id: str) -> None:
    game = st.session_state.setdefault(f"game-{id}", _Game(id))
    if not game.rounds:
        game.next_writer()
    now = game.rounds[-1]
    st.html(case_html.stylesheet())
    _scoreboard(game)
    _buttons(game, now)
    left, right = st.columns([4, 3], gap="medium")
    if not now.model_asked:
        left.html(case_html.messages(now.texts, _LONGEST_SHOWN))
        with right:
            _examples(id)
        return
    case = _case(id, now.texts)
    answer = case.answer(now.rule)
    with left:
        if now.outcomes:
            notice(_truth(now.writer, now.outcomes, answer.candidate))
        if case.judged:
            st.html(
                case_html.shaded_words(case, _contrast(id, now.texts), answer, _LONGEST_SHOWN * now.shown)
            )
        else:
            st.html(case_html.messages(now.texts, _LONGEST_SHOWN))
    with right:
        st.html(case_html.answer(answer, brief=True))
        if case.judged:
            st.html(case_html.candidates(case.candidates(now.rule), answer, now.rule))


def _scoreboard(game: _Game) -> None:
    played = [one.outcomes for one in game.rounds if one.outcomes]
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        for side, name in enumerate(("The room", "The model")):
            st.markdown(f"**{name}:** {guessing.score([outcomes[side] for outcomes in played])}")
        st.button("Start again", type="tertiary", disabled=not played, on_click=game.rounds.clear)
        st.toggle("Present", key="presenting", help="Large type, and no sidebar.")
    st.html(_PRESENTING)


def _buttons(game: _Game, now: _Round) -> None:
    options = [*current.model(game.id).authors, wording.SOMEONE_ELSE]
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button(
            f"Next message ({now.shown} of {len(now.writer.texts)} shown)",
            key="next-message",
            disabled=now.shown == len(now.writer.texts),
            on_click=game.next_message,
        )
        st.selectbox(
            "The room's guess",
            options,
            index=options.index(now.guess) if now.guess else None,
            placeholder="The room passed" if now.model_asked else "The room's guess",
            disabled=now.model_asked,
            key=game.guess_key,
            label_visibility="collapsed",
            width=280,
        )
        if not now.model_asked:
            st.button("Ask the model", type="primary", on_click=game.ask_model)
        elif not now.outcomes:
            st.button("Reveal the writer", type="primary", on_click=game.reveal)
        else:
            st.button("Next writer", type="primary", on_click=game.next_writer)


def _examples(id: str) -> None:
    """The room, too, needs to know how the authors write."""
    st.markdown("Who wrote this? It is one of these, or now and then someone else. Let the room guess first.")
    st.dataframe(
        _known_examples(id), hide_index=True, column_config={"author": "Author", "text": "Known messages"}
    )


def _truth(writer: HiddenWriter, outcomes: tuple[Outcome, Outcome], candidate: str) -> str:
    who = f"{writer.name}, a stranger to this model" if writer.stranger else writer.name
    room, model = (_IN_WORDS[outcome] for outcome in outcomes)
    if writer.stranger and outcomes[1] is Outcome.RIGHT:
        model += " to name nobody"
    if candidate == writer.name and outcomes[1] is Outcome.PASSED:
        model += ", though they came closest"
    return f"It was {who}. The room {room}, and the model {model}."


@remembered("Choosing known messages")
def _known_examples(id: str) -> pd.DataFrame:
    model = current.model(id)
    known = pd.DataFrame({"author": model.writers, "text": model.texts})
    known = known[known["author"] < len(model.authors)].sample(frac=1, random_state=0)
    known = known.assign(turn=known.groupby("author").cumcount()).sort_values(["turn", "author"])
    known = known[known["turn"] < _EXAMPLES]
    return pd.DataFrame(
        {"author": known["author"].map(model.name_of), "text": known["text"].str[:_LONGEST_SHOWN]}
    )


@remembered("Weighing the messages", keep=4)
def _case(id: str, texts: tuple[str, ...]) -> Case:
    return current.model(id).case(list(texts))


@remembered("Weighing each word", keep=4)
def _contrast(id: str, texts: tuple[str, ...]) -> evidence.Contrast:
    return evidence.contrast(_case(id, texts))
