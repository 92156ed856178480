"""From known messages, whose roles are settled, to all that a model learns from them."""

import hashlib
import json
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import pandas as pd

from authorship.arrays import Ints
from authorship.attribution.card import Card
from authorship.decision.input_validation import InputValidator
from authorship.decision.metrics import accuracy
from authorship.decision.population import Population
from authorship.decision.validation import fit_and_validate
from authorship.likelihood.mismatch import as_days, periods_of
from authorship.likelihood.population_fit import WriterProfiles
from authorship.methods.method import Method
from authorship.progress import Progress, silent, stopping
from authorship.version import __version__


@dataclass(frozen=True)
class KnownMessages:
    messages: pd.DataFrame
    """`author, text, time`."""
    writers: Ints
    """For each message, a number: first the suspects, then reference authors, then `pools`."""
    suspects: tuple[str, ...]
    pools: int
    sources: Ints
    """As in `Population`."""
    profiles: WriterProfiles


def learn(
    known: KnownMessages, method: Method[Any], progress: Progress = silent, **told: Any
) -> dict[str, Any]:
    """The fields of a `Model`. `told` are the fields of the card that the messages do not show."""
    messages, writers, suspects = known.messages, known.writers, len(known.suspects)
    periods = periods_of(as_days(messages["time"]), writers, len(known.sources))
    population = Population.of(known.profiles, suspects, known.pools, known.sources, periods)
    validator = InputValidator.of(messages["text"], writers)
    with stopping(progress) as report:
        found = fit_and_validate(method, messages.assign(author=writers), validator, population, report)
    measured: dict[str, Any] = {
        "method": method.name,
        "settings": json.dumps(asdict(method)),  # type: ignore[call-overload]
        "members": method.members,
        "authors": known.suspects,
        "messages": len(messages),
        "corpus_hash": _hash_of(messages),
        "version": __version__,
        "accuracy": accuracy(found.out_of_fold),
        "top_3": accuracy(found.out_of_fold, top=3),
        "tested_on_later": bool(found.timed[:suspects].mean() > 0.5),
        "lone_documents": tuple(known.suspects[at] for at in found.lone_documents if at < suspects),
    }
    parts = ("scorer", "profile", "whitening", "calibration", "out_of_fold", "out_of_fold_by_size")
    return {name: getattr(found, name) for name in parts} | {
        "card": Card(**measured | told),
        "texts": tuple(messages["text"].tolist()),
        "writers": writers.astype(np.int32),
        "days": messages["time"].to_numpy("datetime64[us]").astype("datetime64[D]"),
        "population": population,
        "validator": validator,
    }


def _hash_of(messages: pd.DataFrame) -> str:
    times = messages["time"].to_numpy("datetime64[us]").view(np.int64)
    columns = [messages["author"].tolist(), messages["text"].tolist(), times.tolist()]
    return hashlib.sha256(json.dumps(columns).encode()).hexdigest()
