"""From a corpus to a model."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import pandas as pd

from authorship.attribution.learning import KnownMessages, learn
from authorship.attribution.model import Model
from authorship.attribution.roles import Roles, with_one_person
from authorship.corpus.corpus import Corpus
from authorship.decision.second_accounts import second_accounts
from authorship.likelihood.population_fit import WriterProfiles, by_writer
from authorship.methods.method import Method
from authorship.methods.registry import DEFAULT_METHOD, method_class
from authorship.progress import Progress, silent


def train(
    corpus: Corpus | pd.DataFrame,
    method: str | Method[Any] = DEFAULT_METHOD,
    *,
    suspects: Iterable[str] | None = None,
    reference: Corpus | pd.DataFrame | None = None,
    same_circle: bool = False,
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
        More people who stand for someone else. They count as far as they seem to fit the suspects' circle.
    same_circle
        State that `reference` is of the suspects' circle, platform and period. It then counts as if it had
        come in their file.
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
    roles = Roles.of(_as_corpus(corpus), suspects, others, same_circle=same_circle)
    return fit_model(roles, method, progress, keep_apart=keep_apart)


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
    learned = learn(
        KnownMessages(messages, writers, roles.suspects, roles.pools, roles.sources(), profiles),
        chosen.suited_to(messages["text"].tolist()),
        progress,
        reference_authors=roles.reference_authors,
        notes=roles.notes,
        second_accounts=roles.second_accounts,
        reference_sources=_shared_sources(messages[writers >= suspects]),
        same_circle=roles.same_circle,
    )
    progress(1.0, "Trained")
    return Model(**learned)


def _as_corpus(given: Corpus | pd.DataFrame) -> Corpus:
    return given if isinstance(given, Corpus) else Corpus.from_frame(given)


def _shared_sources(reference: pd.DataFrame) -> tuple[str, ...]:
    """The files or folders of several authors. A file of one may bear their name, which is not stored."""
    pairs = reference[["source", "author"]].drop_duplicates()
    authors = Counter(file.partition("/")[0] for file in pairs["source"])
    return tuple(name for name, count in authors.items() if count > 1 and name)
