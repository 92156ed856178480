"""Why a case got its candidate: the model's own sums, the habits matched, and the candidate's record."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from authorship.arrays import Floats
from authorship.attribution.case import Case
from authorship.attribution.model import A_REFERENCE_AUTHOR
from authorship.decision.metrics import Share, rates
from authorship.decision.probes import weighted
from authorship.decision.threshold import Rule
from authorship.errors import SettingError
from authorship.text.distortion import Distortion

if TYPE_CHECKING:
    from authorship.profiles.rates import Observed

MOST_TEXTS_SEARCHED = 50
MOST_SUSPECTS_COMPARED = 10


@dataclass(frozen=True, eq=False, repr=False)
class Contrast:
    """The candidate against one rival, in the softmax's log odds. Characters and remainder add up to it."""

    candidate: str
    rival: str
    margin: float
    characters: list[Floats]
    """For each questioned text, each character's part. Positive speaks for the candidate."""
    remainder: float
    """What no character carries, such as each author's bias."""
    members: pd.Series
    """The same margin, split by the method's members."""
    unexplained: tuple[str, ...] = ()
    """The members whose whole part is in the remainder."""

    def __repr__(self) -> str:
        return f"<Contrast: {self.candidate} against {self.rival}, margin {self.margin:.2f}>"


@dataclass(frozen=True)
class DocumentHabits:
    """The habits of the suspects' documents, each looked for in the questioned texts."""

    texts: list[str]
    words: int
    """The questioned texts that were searched, and their words."""
    by_suspect: dict[str, list["Observed"]]
    """The likeliest suspects, in order."""

    def table(self) -> pd.DataFrame:
        rows = [
            (suspect, one.habit.sentence, one.verdict, one.found, one.expected, one.others_expected)
            for suspect, own in self.by_suspect.items()
            for one in own
        ]
        return pd.DataFrame(
            rows, columns=["suspect", "habit", "verdict", "found", "expected", "others_expected"]
        )


@dataclass(frozen=True)
class TrackRecord:
    """How the candidate fared on held-out cases like the questioned one."""

    cases: str
    """Which those are, in words."""
    found: Share
    """Of the candidate's own cases, the share for which they came first."""
    right_when_named: Share
    """Of the cases for which the rule named the candidate, the share that were theirs."""


@dataclass(frozen=True)
class StyleOpinion:
    """The best author by the members that see no content words."""

    author: str
    agrees: bool
    candidate_rank: int
    """Where it puts the case's candidate, from 1."""
    accuracy: Share
    """How often it is right on held-out cases of this size."""
    cases: str
    """That size, in words."""
    whole_method: bool = False
    """Whether no member sees content words, so that this is no second opinion."""


def rivals(case: Case) -> list[str]:
    """The other suspects, likeliest first, and then the closest reference author, who goes unnamed."""
    names: list[str] = case.candidates()["author"].tolist()[1:]
    has_reference = len(case.model.population) > len(case.model.authors)
    return [*names, A_REFERENCE_AUTHOR] if has_reference else names


def contrast(case: Case, rival: str | None = None) -> Contrast:
    """The evidence for the candidate against `rival`, by default the runner-up."""
    model, scored, calibration = case.model, case.scored, case.model.calibration
    if not case.judged:
        raise SettingError(f"There is no evidence to show. {case.answer().reason}")
    others = rivals(case)
    rival = others[0] if rival is None else model.card.known_as.get(rival, rival)
    if rival == model.authors[case.candidate]:
        raise SettingError(f"{rival!r} is the best candidate. Choose another author as the rival.")
    if rival not in others:
        raise SettingError(
            f"The model has no author named {rival!r}. Choose one of its authors as the rival."
        )
    other = model.authors.index(rival) if rival in model.authors else _closest_reference(case)
    calibrator = calibration.calibrators[calibration.calibrator_numbers(case.pooled.sizes)[0]]
    weights = calibration.weights * calibrator.scale(case.pooled)[0]
    members = (case.pooled.scores[0, case.candidate] - case.pooled.scores[0, other]) * weights
    characters: list[Floats] = [np.zeros(len(text)) for text in scored.texts]
    places = [(row, *span) for row, spans in enumerate(scored.spans) for span in spans]
    passages = [scored.texts[row][begin:end] for row, begin, end in places]
    explained = model.scorer.explain_each(passages, case.candidate, other)
    for (row, begin, end), found in zip(places, explained, strict=True):
        if found is not None:
            characters[row][begin:end] = np.einsum("cm,m->c", found, weights / len(places))
    margin = float(members.sum())
    remainder = margin - float(sum(parts.sum() for parts in characters))
    by_member = pd.Series(members, index=model.card.members)
    candidate, unexplained = model.authors[case.candidate], model.scorer.unexplained
    return Contrast(candidate, rival, margin, characters, remainder, by_member, unexplained)


def habits(case: Case) -> pd.DataFrame:
    """The candidate's habits in the first judged texts, beyond chance: `Habits.matched`, with `message`.

    Those of style come first, and in each category the signatures and the most frequent.
    """
    from authorship.profiles.reading import CATEGORIES

    model, scored = case.model, case.scored
    searched = scored.judged_texts[:MOST_TEXTS_SEARCHED]
    matched = model.habits.matched([scored.texts[at] for at in searched], case.candidate, chance=False)
    matched["message"] = searched[matched["message"].to_numpy(int)] + 1
    # What the method does not read, such as a masked topic, must not stand as its evidence.
    places = zip(matched["message"], matched["spans"], strict=True)
    pieces = ["\n".join(scored.texts[number - 1][a:b] for a, b in spans) for number, spans in places]
    preprocessing = model.scorer.preprocessing
    masked_alike = (matched["kind"] == "style").to_numpy() & isinstance(preprocessing, Distortion)
    matched = matched[preprocessing.keeps(pieces) | masked_alike]
    ranked = matched.assign(rank=matched["category"].map(CATEGORIES.index))
    ranked = ranked.sort_values(["rank", "signature", "texts"], ascending=[True, False, False], kind="stable")
    return ranked.drop(columns="rank").reset_index(drop=True)


def document_habits(case: Case) -> DocumentHabits | None:
    """None unless a questioned text is a document, and some suspect has documents enough for habits."""
    from authorship.profiles.rates import DOCUMENT_CHARACTERS

    model, scored = case.model, case.scored
    texts = [scored.texts[at] for at in scored.judged_texts[:MOST_TEXTS_SEARCHED]]
    if all(len(text) < DOCUMENT_CHARACTERS for text in texts):
        return None  # Before the known documents are counted.
    rates, names = model.rates, case.candidates()["author"].tolist()[:MOST_SUSPECTS_COMPARED]
    suspects = [model.authors.index(name) for name in names]
    texts = [text for text in texts if rates.is_document(text)]
    if not texts or not any(map(rates.can_test, suspects)):
        return None
    tables, words = rates.compare(texts, suspects)
    return DocumentHabits(texts, words, dict(zip(names, tables, strict=True)))


def track_record(case: Case, rule: Rule | None = None) -> TrackRecord:
    """On cases of this size; single messages must be two thirds to one and a half times as long."""
    point, record = case.operating_point(rule), case.predictions(rule)
    alike, cases = np.ones(len(record), bool), point.cases
    if case.size == 1:
        length = float(case.pooled.lengths[0])
        shortest, longest = int(length / 1.5), int(length * 1.5)
        alike = record.simulated | ((shortest <= record.lengths) & (record.lengths <= longest))
        cases = f"messages of {shortest:,} to {longest:,} characters"
    own = record.take(alike & (record.authors == case.candidate) & ~record.by_stranger)
    record = record.take(alike)
    named = (record.candidates == case.candidate) & record.posteriors.named(
        point.rule.strangers, point.thresholds(record.posteriors.reference_free)
    )
    return TrackRecord(cases, Share.of(own, own.right), rates(record, named, point.rule.strangers)[0])


def style_opinion(case: Case) -> StyleOpinion | None:
    """None for a method that has no such members."""
    model = case.model
    if model.calibration.style_weights is None:
        return None
    order = np.argsort(
        -weighted(case.pooled.scores, model.calibration.style_weights)[0], kind="stable"
    ).tolist()
    rank, known = order.index(case.candidate) + 1, model.out_of_fold_for(case.size).known
    accuracy = Share.of(known, known.style_right)
    cases, whole = model.size_in_words(case.size), bool(model.calibration.style_weights.all())
    return StyleOpinion(model.name_of(order[0]), rank == 1, rank, accuracy, cases, whole)


def _closest_reference(case: Case) -> int:
    suspects = len(case.model.authors)
    return suspects + int(case.pooled.logits[0, suspects:].argmax())
