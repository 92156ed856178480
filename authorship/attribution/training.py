"""From a corpus to a model."""

import hashlib
import json
from dataclasses import asdict, replace
from typing import Any

import numpy as np
import pandas as pd

from authorship.attribution.card import Card
from authorship.attribution.model import Model
from authorship.corpus.cleaning import clean
from authorship.corpus.corpus import Corpus
from authorship.corpus.folds import Passages, Splitter
from authorship.corpus.language import Languages
from authorship.decision.calibration import doubted
from authorship.decision.metrics import accuracy
from authorship.decision.validation import fit_and_validate
from authorship.errors import CorpusError
from authorship.methods.method import Method
from authorship.methods.registry import DEFAULT_METHOD, method_class
from authorship.progress import Progress, silent
from authorship.version import __version__

MOST_AUTHORS = 3_000
MOST_CHARACTERS = 60_000_000


def train(
    corpus: Corpus | pd.DataFrame, method: str | Method[Any] = DEFAULT_METHOD, *, progress: Progress = silent
) -> Model:
    """Clean the corpus, fit the method, and calibrate it on held-out messages. Nothing is left to chance."""
    cleaned = clean(corpus if isinstance(corpus, Corpus) else Corpus.from_frame(corpus))
    return fit_model(cleaned, method, progress)


def fit_model(corpus: Corpus, method: str | Method[Any], progress: Progress = silent) -> Model:
    """`train`, on the messages as they are."""
    chosen: Any = method_class(method)() if isinstance(method, str) else method
    check_trainable(corpus)
    messages = corpus.messages
    passages = Passages.of(messages)
    splitter = Splitter(passages)
    scorer, calibration, record = fit_and_validate(chosen, passages, splitter, progress)
    texts = tuple(messages["text"].tolist())
    writers = np.empty(len(texts), np.int32)
    writers[passages.messages] = passages.authors
    languages = Languages.of(messages["text"], writers)
    tested, places = np.unique(record.messages, return_inverse=True)
    rare = languages.in_rare_language([texts[at] for at in tested])[places]
    record = replace(record, listed=doubted(record.listed, rare))
    card = Card(
        method=chosen.name,
        settings=json.dumps(asdict(chosen)),
        members=chosen.members,
        authors=passages.names,
        messages=len(texts),
        corpus_hash=_hash_of(messages),
        version=__version__,
        accuracy=accuracy(record),
        top_3=accuracy(record, top=3),
        tested_on_later=bool(passages.timed.mean() > 0.5),
        lone_documents=tuple(passages.names[author] for author in splitter.lone_documents),
    )
    progress(1.0, "Trained")
    return Model(card, texts, writers, languages, scorer, calibration, record)


def check_trainable(cleaned: Corpus) -> None:
    authors = cleaned.authors
    if len(authors) < 2:
        found = f"only one author, {authors[0]}" if authors else "no usable messages"
        left_out = f" ({len(cleaned.left_out):,} rows were left out)" if len(cleaned.left_out) else ""
        raise CorpusError(
            f"The corpus has {found}{left_out}. Telling authors apart needs at least two: "
            "add messages by other authors, or check which column holds the author."
        )
    characters = int(cleaned.messages["text"].str.len().sum())
    if len(authors) > MOST_AUTHORS or characters > MOST_CHARACTERS:
        raise CorpusError(
            f"The corpus has {len(authors):,} authors and {characters:,} characters; training takes at most "
            f"{MOST_AUTHORS:,} and {MOST_CHARACTERS:,}. Leave out some authors, or keep fewer texts of each."
        )


def _hash_of(messages: pd.DataFrame) -> str:
    times = messages["time"].to_numpy("datetime64[us]").view(np.int64)
    columns = [messages["author"].tolist(), messages["text"].tolist(), times.tolist()]
    return hashlib.sha256(json.dumps(columns).encode()).hexdigest()
