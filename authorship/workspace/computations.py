"""What the pages keep in a corpus's or a model's cache. Each imports its code only when it is built."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import pandas as pd

from authorship.corpus import summary
from authorship.corpus.cleaning import clean
from authorship.corpus.corpus import Corpus
from authorship.progress import Progress, part
from authorship.workspace.cache import Computation
from authorship.workspace.store import Saved
from authorship.workspace.workspace import read_corpus, read_model

if TYPE_CHECKING:
    from authorship.attribution.model import Model
    from authorship.corpus.audit import AuditFinding
    from authorship.profiles.index import Profiles
    from authorship.profiles.portraits import Portraits
    from authorship.verification.background import Background
    from authorship.verification.changes import Changes
    from authorship.verification.index import AccountIndex
    from authorship.verification.neighbours import Neighbours
    from authorship.verification.pairs import LikelyPairs


@dataclass(frozen=True, eq=False)
class Overview:
    """All that most pages need of a corpus."""

    authors: list[str]
    """Those without a usable message too."""
    usable: int
    left_out: int
    by_author: pd.DataFrame
    by_time: pd.DataFrame
    """Both count the usable messages."""
    mended: pd.DataFrame
    notes: list[str]


def with_cache(model: "Model", saved: Saved) -> "Model":
    """The model, taking from its cache the indexes that it would otherwise build at the first question."""
    return replace(model, index_store=lambda name, build: Computation(name, "", lambda *_: build()).of(saved))


def messages_by(corpus: Corpus, author: str) -> pd.DataFrame:
    return corpus.messages[corpus.messages["author"] == author].sort_values("time", kind="stable")


def _overview(saved: Saved, progress: Progress) -> Overview:
    corpus = read_corpus(saved)
    cleaned = clean(corpus)
    return Overview(
        authors=corpus.authors,
        usable=len(cleaned),
        left_out=len(cleaned.left_out),
        by_author=summary.texts_per_author(cleaned.messages),
        by_time=summary.texts_over_time(cleaned.messages),
        mended=summary.mended(corpus),
        notes=[f"{source.name}: {source.note}" for source in corpus.sources if source.note],
    )


def _cautions(saved: Saved, progress: Progress) -> "list[AuditFinding]":
    from authorship.corpus.audit import audit

    return list(audit(read_corpus(saved)))


def _handovers(saved: Saved, progress: Progress) -> pd.DataFrame:
    from authorship.verification.audit import handovers

    return handovers(read_corpus(saved), progress)


def _templates(saved: Saved, progress: Progress) -> pd.DataFrame:
    from authorship.corpus.audit import accounts

    return accounts(read_corpus(saved))


def _profiles(saved: Saved, progress: Progress) -> "Profiles":
    from authorship.profiles.index import Profiles

    messages = clean(read_corpus(saved)).messages
    return Profiles(messages["text"], messages["author"], progress, times=messages["time"]).for_storing()


def _portraits(saved: Saved, progress: Progress) -> "Portraits":
    from authorship.profiles.portraying import portray

    return portray(clean(read_corpus(saved)), progress, PROFILES.of(saved, part(progress, 0, 0.5)))


def _background(saved: Saved, progress: Progress) -> "Background":
    from authorship.verification.background import Background

    background = Background.of(read_corpus(saved), progress)
    # Every comparison needs these, and they are kept once they have been asked for.
    _ = background.refusal, background.traces, background.description
    return background


def _account_index(saved: Saved, progress: Progress) -> "AccountIndex":
    from authorship.verification.index import AccountIndex

    return AccountIndex.of(BACKGROUND.of(saved), progress=progress)


def _pairs(saved: Saved, progress: Progress) -> "LikelyPairs":
    from authorship.verification.pairs import likely_pairs

    return likely_pairs(BACKGROUND.of(saved), progress=progress)


def _changes(saved: Saved, progress: Progress) -> "Changes":
    from authorship.verification.accounts import Accounts
    from authorship.verification.changes import Changes

    return Changes.of(Accounts.of(read_corpus(saved)), progress=progress)


def _neighbours(saved: Saved, progress: Progress) -> "Neighbours":
    from authorship.verification.neighbours import Neighbours

    return Neighbours.of(BACKGROUND.of(saved), progress=progress)


OVERVIEW = Computation("overview", "Opening the corpus", _overview)
CAUTIONS = Computation("cautions", "Checking for copies, other languages and bots", _cautions)
HANDOVERS = Computation("handovers", "Checking for handovers", _handovers)
TEMPLATES = Computation("templates", "Looking for templates", _templates)
PROFILES = Computation("profiles", "Indexing the corpus", _profiles)
PORTRAITS = Computation("portraits", "Studying each author", _portraits)
BACKGROUND = Computation("background", "Reading the accounts", _background)
ACCOUNT_INDEX = Computation("account-index", "Learning the accounts", _account_index)
PAIRS = Computation("pairs", "Looking for pairs", _pairs)
CHANGES = Computation("changes", "Looking for handovers", _changes)
NEIGHBOURS = Computation("neighbours", "Comparing the authors", _neighbours)
MAP = Computation("map", "Drawing the map", lambda saved, _: NEIGHBOURS.of(saved).map)

# These two go by the names under which a model asks its `index_store` for them.
COPIES = Computation("copies", "Indexing the known messages", lambda saved, _: read_model(saved).copy_index)
RATES = Computation("rates", "Counting the known documents", lambda saved, _: read_model(saved).rates)

AHEAD: dict[str, tuple[Computation[Any], ...]] = {
    "model": (COPIES, RATES),
    "corpus": (OVERVIEW, CAUTIONS, PROFILES, PORTRAITS, BACKGROUND, HANDOVERS, TEMPLATES, PAIRS, CHANGES),
}
"""What the pages and their tabs open with, and is therefore built before it is asked for, in this order."""
