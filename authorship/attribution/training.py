"""From a corpus to a model."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

import numpy as np
import pandas as pd

from authorship.attribution.card import Card
from authorship.attribution.model import Model
from authorship.attribution.one_person import with_one_person
from authorship.attribution.roles import Roles
from authorship.corpus.corpus import Corpus
from authorship.decision.metrics import accuracy
from authorship.decision.periods import as_days, periods_of
from authorship.decision.population import Population
from authorship.decision.reference_fit import ReferenceFit
from authorship.decision.screening import Screen
from authorship.decision.second_accounts import second_accounts
from authorship.decision.validation import fit_and_validate
from authorship.decision.writer_profiles import WriterProfiles, by_writer
from authorship.methods.method import Method
from authorship.methods.registry import DEFAULT_METHOD, method_class
from authorship.progress import Progress, silent, stopping
from authorship.version import __version__


def train(
    corpus: Corpus | pd.DataFrame,
    method: str | Method[Any] = DEFAULT_METHOD,
    *,
    suspects: Iterable[str] | None = None,
    reference: Corpus | pd.DataFrame | None = None,
    keep_apart: bool = False,
    progress: Progress = silent,
) -> Model:
    """Clean the corpus, fit the method, and calibrate it on held-out messages. Nothing is left to chance.

    Parameters
    ----------
    corpus
        Messages by known authors: a corpus, or a frame with `author`, `text` and perhaps `time`.
    method
        A method's name, or the method with its settings.
    suspects
        Those who can be named; by default, all of the corpus's authors who have enough text. Its other
        authors stand for someone else.
    reference
        More people who stand for someone else. They are trusted only if they fit the suspects' circle.
    keep_apart
        Learn accounts one by one even where they seem to be one person's.
    progress
        Called with the share done and a few words.

    Examples
    --------
    >>> import authorship
    >>> corpus = authorship.read("sample_data/tweets.csv")
    >>> model = authorship.train(corpus, suspects=["nanna_quibble", "major_grumbold"])
    >>> model.authors, model.card.reference_authors
    (('major_grumbold', 'nanna_quibble'), 10)
    """
    others = None if reference is None else _as_corpus(reference)
    return fit_model(Roles.of(_as_corpus(corpus), suspects, others), method, progress, keep_apart=keep_apart)


def fit_model(
    roles: Roles, method: str | Method[Any], progress: Progress = silent, *, keep_apart: bool = False
) -> Model:
    chosen: Any = method_class(method)() if isinstance(method, str) else method
    sets = by_writer(roles.corpus.messages["text"].tolist(), roles.writers)
    profiles = WriterProfiles.of(sets)
    individuals = sets[: len(sets) - roles.pools]
    if not keep_apart and len(pairs := second_accounts(individuals, profiles, len(roles.suspects))):
        return fit_model(with_one_person(roles, pairs), chosen, progress, keep_apart=True)
    used, suspects = roles.writers >= 0, len(roles.suspects)
    messages, writers = roles.corpus.messages[used].reset_index(drop=True), roles.writers[used]
    chosen = chosen.suited_to(messages["text"].tolist())
    periods = periods_of(as_days(messages["time"]), writers, len(sets))
    fit = ReferenceFit.of(profiles, suspects, roles.sources(), periods)
    population = Population(suspects, roles.pools, np.pad(~fit.fits, (0, len(sets) - suspects)), fit.cohorts)
    screen = Screen.of(messages["text"], writers)
    with stopping(progress) as report:
        found = fit_and_validate(
            chosen, messages.assign(author=writers), screen, population, fit.peers, report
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
        accuracy=accuracy(found.out_of_fold),
        top_3=accuracy(found.out_of_fold, top=3),
        tested_on_later=bool(found.timed[:suspects].mean() > 0.5),
        lone_documents=tuple(roles.suspects[author] for author in found.lone_documents if author < suspects),
        notes=roles.notes,
        second_accounts=roles.second_accounts,
        reference_sources=_shared_sources(messages[writers >= suspects]),
        peers=int(fit.peers[suspects:].sum()),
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
        found.whitening,
        found.calibration,
        found.out_of_fold,
        found.out_of_fold_by_size,
    )


def _as_corpus(given: Corpus | pd.DataFrame) -> Corpus:
    return given if isinstance(given, Corpus) else Corpus.from_frame(given)


def _shared_sources(reference: pd.DataFrame) -> tuple[str, ...]:
    """The files or folders of several authors. A file of one may bear their name, which is not stored."""
    pairs = reference[["source", "author"]].drop_duplicates()
    authors = Counter(file.partition("/")[0] for file in pairs["source"])
    return tuple(name for name, count in authors.items() if count > 1 and name)


def _hash_of(messages: pd.DataFrame) -> str:
    times = messages["time"].to_numpy("datetime64[us]").view(np.int64)
    columns = [messages["author"].tolist(), messages["text"].tolist(), times.tolist()]
    return hashlib.sha256(json.dumps(columns).encode()).hexdigest()
