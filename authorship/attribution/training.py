"""From a corpus to a model."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from authorship.attribution.card import Card
from authorship.attribution.model import Model
from authorship.attribution.roles import Roles
from authorship.corpus.corpus import Corpus
from authorship.corpus.sources import TABLE, source_kinds
from authorship.decision.metrics import accuracy
from authorship.decision.population import Population, comparable, nearly_alone
from authorship.decision.screening import Screen
from authorship.decision.validation import fit_and_validate
from authorship.methods.method import Method
from authorship.methods.registry import DEFAULT_METHOD, method_class
from authorship.progress import Progress, silent, stopping
from authorship.version import __version__

_VAGUE_SOURCES = (TABLE, "documents")


def train(
    corpus: Corpus | pd.DataFrame,
    method: str | Method[Any] = DEFAULT_METHOD,
    *,
    suspects: Iterable[str] | None = None,
    reference: Corpus | pd.DataFrame | None = None,
    progress: Progress = silent,
) -> Model:
    """Clean the corpus, fit the method, and calibrate it on held-out messages. Nothing is left to chance.

    Only `suspects` can be named; by default, all of the corpus's authors who have enough text. Its other
    authors, and those of `reference`, stand for someone else.
    """
    others = None if reference is None else _as_corpus(reference)
    return fit_model(Roles.of(_as_corpus(corpus), suspects, others), method, progress)


def fit_model(roles: Roles, method: str | Method[Any], progress: Progress = silent) -> Model:
    chosen: Any = method_class(method)() if isinstance(method, str) else method
    used, suspects = roles.writers >= 0, len(roles.suspects)
    messages, writers = roles.corpus.messages[used].reset_index(drop=True), roles.writers[used]
    chosen = chosen.suited_to(messages["text"].tolist())
    kinds = source_kinds(roles.corpus)[used]
    peers = comparable(messages["text"], writers, pd.factorize(kinds.mask(kinds.isin(_VAGUE_SOURCES)))[0])
    population = Population(suspects, roles.pools, nearly_alone(peers))
    screen = Screen.of(messages["text"], writers)
    with stopping(progress) as report:
        found = fit_and_validate(
            chosen, messages.assign(author=writers), screen, population, peers[:suspects].max(axis=0), report
        )
    card = Card(
        method=chosen.name,
        settings=json.dumps(asdict(chosen)),
        members=chosen.members,
        authors=roles.suspects,
        reference_authors=roles.reference_authors,
        messages=len(messages),
        corpus_hash=_hash_of(messages),
        version=__version__,
        accuracy=accuracy(found.record),
        top_3=accuracy(found.record, top=3),
        tested_on_later=bool(found.timed[:suspects].mean() > 0.5),
        lone_documents=tuple(roles.suspects[author] for author in found.lone_documents if author < suspects),
        notes=roles.notes,
    )
    progress(1.0, "Trained")
    return Model(
        card,
        tuple(messages["text"].tolist()),
        writers.astype(np.int32),
        messages["time"].to_numpy("datetime64[us]").astype("datetime64[D]"),
        population,
        screen,
        found.scorer,
        found.profile,
        found.habitual,
        found.calibration,
        found.record,
        found.records,
    )


def _as_corpus(given: Corpus | pd.DataFrame) -> Corpus:
    return given if isinstance(given, Corpus) else Corpus.from_frame(given)


def _hash_of(messages: pd.DataFrame) -> str:
    times = messages["time"].to_numpy("datetime64[us]").view(np.int64)
    columns = [messages["author"].tolist(), messages["text"].tolist(), times.tolist()]
    return hashlib.sha256(json.dumps(columns).encode()).hexdigest()
