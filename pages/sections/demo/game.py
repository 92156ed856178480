"""A hidden writer's messages, one at a time. The room guesses first, then the model."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd
import streamlit as st

from authorship.attribution import evidence, guessing, wording
from authorship.attribution.case import Case
from authorship.attribution.guessing import HiddenWriter, Outcome
from authorship.charts import case_html
from authorship.decision.threshold import Rule
from pages.shared import components, current, rule
from pages.shared.caching import cached
from pages.shared.fragments import fragment
from pages.shared.notices import notice

_PRESENTING = Path(__file__).with_name("presenting.css")
_BUTTONS = Path(__file__).with_name("buttons.js")
_EXAMPLES = 3
_LONGEST_SHOWN = 600
_IN_WORDS = {Outcome.RIGHT: "was right", Outcome.WRONG: "was wrong", Outcome.PASSED: "passed"}


@dataclass
class _Round:
    writer: HiddenWriter
    shown: int = 1
    guess: str | None = None
    model_asked: bool = False
    """From then on, the room's guess stands."""
    outcomes: tuple[Outcome, Outcome] | None = None
    """The room's and the model's, once the writer is revealed."""
    scored_by: Rule | None = None
    """The rule at that moment. From then on, the messages and the model's answer stand too."""

    @property
    def texts(self) -> tuple[str, ...]:
        return self.writer.texts[: self.shown]

    @property
    def has_more(self) -> bool:
        return not self.outcomes and self.shown < len(self.writer.texts)


@dataclass
class _Game:
    id: str
    rounds: list[_Round] = field(default_factory=list)

    def now(self) -> _Round:
        if not self.rounds:
            self._next_writer()
        return self.rounds[-1]

    def act(self, message: dict[str, Any]) -> None:
        """On a message of `buttons.js`."""
        now = self.now()
        match message["action"]:
            case "message" if now.has_more:
                now.shown += 1
            case "guess" if not now.model_asked:
                now.guess = message["name"] or None
            case "step" if not now.model_asked:
                now.model_asked = True
            case "step" if not now.outcomes:
                self._reveal(now)
            case "step":
                self._next_writer()

    def _reveal(self, now: _Round) -> None:
        chosen = rule.recall(self.id)
        named = _case(self.id, now.texts).answer(chosen).author
        now.outcomes = (now.writer.room_outcome(now.guess), now.writer.model_outcome(named))
        now.scored_by = chosen

    def _next_writer(self) -> None:
        strangers, earlier = rule.recall(self.id).strangers, [one.writer for one in self.rounds]
        writer = guessing.hide_writer(current.model(self.id), current.unseen(self.id), strangers, earlier)
        self.rounds.append(_Round(writer))


@fragment
def show(id: str) -> None:
    game = st.session_state.setdefault(f"game-{id}", _Game(id))
    with st.container(key="script-demo"):  # A spinner that comes and goes must not shift the buttons.
        components.receive(f"buttons-{id}", game.act)
        now = game.now()
        st.html(case_html.stylesheet())
        st.html(_PRESENTING)
    _scoreboard(game)
    _buttons(id, now)
    if now.model_asked:
        _answer(id, now)
        return
    left, right = st.columns([2, 3], gap="medium")
    left.html(case_html.messages(now.texts, _LONGEST_SHOWN))
    left.markdown("Who wrote this? One of the authors whose known messages are listed, or someone else.")
    with right:  # The room, too, needs to know how the authors write.
        st.html(case_html.known_messages(_known_examples(id), _LONGEST_SHOWN))


def _scoreboard(game: _Game) -> None:
    played = [one.outcomes for one in game.rounds if one.outcomes]
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        for side, name in enumerate(("The room", "The model")):
            st.markdown(f"**{name}:** {guessing.score([outcomes[side] for outcomes in played])}")
        st.button("Start again", type="tertiary", disabled=not played, on_click=game.rounds.clear)
        st.toggle("Present", key="presenting", help="Large type, and no sidebar.")


def _buttons(id: str, now: _Round) -> None:
    components.draw(
        _BUTTONS,
        f"buttons-{id}",
        message=f"Next message ({now.shown} of {len(now.writer.texts)} shown)",
        more=now.has_more,
        options=[*current.model(id).authors, wording.SOMEONE_ELSE],
        guess=now.guess or "",
        asked=now.model_asked,
        step="Next writer" if now.outcomes else "Reveal the writer" if now.model_asked else "Ask the model",
    )


def _answer(id: str, now: _Round) -> None:
    left, right = st.columns([4, 3], gap="medium")
    with left:
        case, chosen = _case(id, now.texts), now.scored_by or rule.recall(id)
        answer = case.answer(chosen)
        if now.outcomes:
            notice(_truth(now.writer, now.outcomes, answer.candidate))
        if case.judged:
            most = _LONGEST_SHOWN * now.shown
            st.html(case_html.shaded_words(case, _contrast(id, now.texts), answer, most))
        else:
            st.html(case_html.messages(now.texts, _LONGEST_SHOWN))
    with right:
        st.html(case_html.answer(answer, brief=True))
        if case.judged:
            st.html(case_html.candidates(case.candidates(chosen), answer, chosen, brief=True))


def _truth(writer: HiddenWriter, outcomes: tuple[Outcome, Outcome], candidate: str) -> str:
    who = f"{writer.name}, a stranger to this model" if writer.stranger else writer.name
    room, model = (_IN_WORDS[outcome] for outcome in outcomes)
    if writer.stranger and outcomes[1] is Outcome.RIGHT:
        model += " to name nobody"
    if candidate == writer.name and outcomes[1] is Outcome.PASSED:
        model += f", though {writer.name} came closest"
    return f"It was {who}. The room {room}, and the model {model}."


@cached("Choosing known messages")
def _known_examples(id: str) -> pd.DataFrame:
    model = current.model(id)
    known = pd.DataFrame({"author": model.writers, "text": model.texts})
    known = known[known["author"] < len(model.authors)].sample(frac=1, random_state=0)
    known = known.assign(turn=known.groupby("author").cumcount()).sort_values(["turn", "author"])
    known = known[known["turn"] < _EXAMPLES]
    return known.assign(author=known["author"].map(model.name_of))


@cached("Weighing the messages", keep=4)
def _case(id: str, texts: tuple[str, ...]) -> Case:
    return current.model(id).case(list(texts))


@cached("Weighing each word", keep=4)
def _contrast(id: str, texts: tuple[str, ...]) -> evidence.Contrast:
    return evidence.contrast(_case(id, texts))
