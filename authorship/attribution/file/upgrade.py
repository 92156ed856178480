"""The one upgrade of a model of an earlier format: it is trained again, from the messages that it holds.

What the analyst gave is kept exactly, and nothing that was computed from it is read. The exception is the
encoder of `deep`, which takes too long to fine-tune. The stored names here are those of formats 1 to 3.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from authorship.arrays import Floats, Ints
from authorship.attribution.card import Card
from authorship.attribution.file import schema
from authorship.attribution.file.scorers import encoder_codec
from authorship.attribution.learning import KnownMessages, learn
from authorship.likelihood.population_fit import WriterProfiles, by_writer
from authorship.methods.ensemble.method import Ensemble, FittedEnsemble, Numbered
from authorship.methods.method import Method, Scorer
from authorship.methods.registry import method_class
from authorship.progress import Progress, silent
from authorship.storage.codecs import ARRAY, WHOLE, Array, Arrays, Maybe, SizedTexts, Struct, from_fields

Tree = dict[str, Any]

_UPGRADED = (
    "Release {} made this model. It has been trained again from the messages that it holds, so its chances, "
    "thresholds and error rates differ from those that it gave then."
)
_ENCODER_KEPT = (
    "The encoder was kept as it was, and so could not be tested again: the error rates are those of the "
    "other members. Train anew to measure them with it."
)

_BEFORE_FORMAT_4 = {
    "reference_authors": 0,
    "notes": [],
    "second_accounts": [],
    "reference_sources": [],
    "same_circle": False,
}
"""The fields of the card that some earlier format lacks."""
_FORMAT_1 = {"days": None, "population": {"pools": 0}}
_GIVEN = Struct(
    dict,
    texts=SizedTexts("texts"),
    writers=schema.WRITERS,
    days=Maybe(Array("texts")),
    population=Struct(dict, pools=WHOLE),
)
_KEPT = (*_BEFORE_FORMAT_4, "corpus_hash", "remark")


def card_tree(stored: Tree) -> Tree:
    return _BEFORE_FORMAT_4 | stored


def upgraded(card: Card, body: Tree, arrays: Arrays) -> dict[str, Any]:
    """The fields of a `Model`. Raises `SchemaError` if the file is damaged."""
    known = _known(card, body, arrays)
    told = {name: getattr(card, name) for name in _KEPT}
    told["notes"] = (*card.notes, _UPGRADED.format(card.version))
    if card.method == "deep":
        return _with_its_encoder(card, known, told, body, arrays)
    kind = method_class(card.method)
    # The ensemble's settings are its own constants, which the analyst did not choose.
    return learn(known, kind() if kind is Ensemble else from_fields(kind, json.loads(card.settings)), **told)


def _known(card: Card, body: Tree, arrays: Arrays) -> KnownMessages:
    given = _GIVEN.load(_FORMAT_1 | body, arrays)
    texts, writers, suspects = given["texts"], given["writers"], len(card.authors)
    _GIVEN.check(given, {"authors": suspects + card.reference_authors})
    days = np.full(len(texts), "NaT", "datetime64[D]") if given["days"] is None else given["days"]
    messages = pd.DataFrame({"author": writers, "text": texts, "time": pd.to_datetime(days, utc=True)})
    profiles = WriterProfiles.of(by_writer(texts, writers))
    pools = given["population"]["pools"]
    return KnownMessages(
        messages, writers, card.authors, pools, _sources(writers, suspects, body, arrays), profiles
    )


def _sources(writers: Ints, suspects: int, body: Tree, arrays: Arrays) -> Ints:
    """No earlier format says who came with the suspects, but a reference given apart follows all their rows.

    One that format 3 found to fit every suspect counts as if it had come with them.
    """
    firsts, population = np.unique(writers, return_index=True)[1], body.get("population", {})
    fitted = population.get("cohorts") and not ARRAY.load(population.get("alone"), arrays).any()
    return np.asarray((firsts > np.flatnonzero(writers < suspects).max()) * (not fitted), np.int64)


def _with_its_encoder(
    card: Card, known: KnownMessages, told: Tree, body: Tree, arrays: Arrays
) -> dict[str, Any]:
    """The encoder has seen every message, so the folds go without it. The members keep their weights, which
    were fitted to the same scale on folds that had it.
    """
    from authorship.methods.deep.method import FittedDeep

    scorer = Struct(dict, encoder=encoder_codec(), head=Array("authors", "encoding + 1"))
    codec = Struct(dict, scorer=scorer, calibration=Struct(dict, weights=Array("members")))
    tuned = codec.load(body, arrays)
    codec.check(tuned, {"authors": len(known.sources), "members": len(card.members)})
    told |= {"settings": card.settings, "notes": (*told["notes"], _ENCODER_KEPT)}
    learned = learn(known, _EncoderLeftOut(), **told)
    by_name = dict(zip(card.members, tuned["calibration"]["weights"], strict=True))
    weights = np.array([by_name[name] for name in learned["card"].members])
    return learned | {
        "scorer": FittedDeep(learned["scorer"].ensemble, **tuned["scorer"]),
        "calibration": replace(learned["calibration"], weights=weights),
    }


@dataclass(frozen=True)
class _SilentEncoder(Scorer[Numbered]):
    ensemble: FittedEnsemble

    def score(self, texts: Sequence[str]) -> Floats:
        return np.pad(self.ensemble.score(texts), ((0, 0), (0, 0), (0, 1)))

    def score_rows(self, prepared: Numbered, rows: Ints) -> Floats:
        return np.pad(self.ensemble.score_rows(prepared, rows), ((0, 0), (0, 0), (0, 1)))


@dataclass(frozen=True)
class _EncoderLeftOut(Method[Numbered]):
    """`deep`, with an encoder that scores every author 0."""

    name = "deep"

    @property
    def members(self) -> tuple[str, ...]:
        return (*Ensemble().members, "encoder")

    @property
    def member_shares(self) -> tuple[float, ...]:
        return (*Ensemble().member_shares, 0.0)

    @property
    def style_members(self) -> tuple[str, ...]:
        return Ensemble().style_members

    def prepare(self, texts: Sequence[str], progress: Progress = silent) -> Numbered:
        return Ensemble().prepare(texts, progress)

    def fit(
        self, prepared: Numbered, rows: Ints, authors: Ints, progress: Progress = silent
    ) -> _SilentEncoder:
        return _SilentEncoder(Ensemble().fit(prepared, rows, authors, progress))
