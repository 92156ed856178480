"""Who writes like whom: a ranked list, a map and a tree. These need no calibration, so three authors do."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from authorship.arrays import Floats
from authorship.errors import CorpusError, SettingError
from authorship.likelihood.cohort import Cohort
from authorship.likelihood.cohort_score import Scores
from authorship.methods.registry import DEFAULT_METHOD
from authorship.progress import Progress, silent
from authorship.verification.accounts import Messages, check_count
from authorship.verification.background import ONE_MESSAGE, Background
from authorship.verification.masking import MethodChoice, preprocessing_for

_FEWEST = 3
"""With two authors, each is the nearest to the other."""
_FLAT_MAP_AUTHORS = 20
"""Above so many, the map is drawn by t-SNE. It changes only the picture."""
_LEAST_DISTANCE = 0.01
"""Keeps two authors from being drawn on one spot."""


@dataclass(frozen=True, eq=False)
class Neighbours:
    names: tuple[str, ...]
    closeness: Floats
    """Authors × authors. A usual pair has 0, and one writer's two accounts about 1."""
    others: tuple[str, ...]
    flaws: tuple[str, ...]
    """The authors who were not compared, and why."""

    @classmethod
    def of(
        cls,
        corpus: Messages | Background,
        *,
        method: MethodChoice = DEFAULT_METHOD,
        progress: Progress = silent,
    ) -> "Neighbours":
        background = Background.of(corpus, progress)
        check_count(len(background.comparable))
        accounts = background.accounts
        chosen = background.comparable[[len(accounts.rows[at]) > 1 for at in background.comparable]]
        names = accounts.names
        if len(chosen) < _FEWEST:
            raise CorpusError(
                f"Comparing authors needs {_FEWEST} who write in one language, each with several messages of "
                f"their own. This corpus has {len(chosen)}. Add more authors."
            )
        progress(0.1, "Comparing every pair")
        preprocessing = preprocessing_for(method, accounts.texts)
        cohort = Cohort.of(accounts.sets(chosen), preprocessing, background.languages)
        closeness = Scores.of(cohort, cohort.members, cohort.members).disattenuated
        others = np.setdiff1d(np.arange(len(names)), chosen)
        flaws = tuple(background.flaws[at] or ONE_MESSAGE for at in others)
        return cls(tuple(names[at] for at in chosen), closeness, tuple(names[at] for at in others), flaws)

    @property
    def left_out(self) -> pd.DataFrame:
        return pd.DataFrame({"account": self.others, "reason": self.flaws}, dtype="str")

    @cached_property
    def distances(self) -> Floats:
        """Authors × authors. A usual pair is 1 apart."""
        return np.asarray((1 - self.closeness).clip(_LEAST_DISTANCE) * (1 - np.eye(len(self.names))))

    @cached_property
    def map(self) -> pd.DataFrame:
        """`author, x, y, nearest`."""
        return _map(self.names, self.distances)

    def like(self, author: str) -> pd.DataFrame:
        """Who writes like `author`: `rank, author, closeness, rank_back`, the nearest first.

        `rank_back` is the place of `author` in that other author's list.
        """
        if author not in self.names:
            raise SettingError(f"There is no author named {author!r} with text of their own. Choose another.")
        at = self.names.index(author)
        table = np.where(np.eye(len(self.names), dtype=bool), -np.inf, self.closeness)
        order = np.argsort(-table[at], kind="stable")[:-1]
        return pd.DataFrame(
            {
                "rank": np.arange(len(order)) + 1,
                "author": [self.names[other] for other in order],
                "closeness": table[at, order],
                "rank_back": 1 + (table > table[:, [at]]).sum(axis=1)[order],
            }
        )

    def tree(self, authors: list[str]) -> pd.DataFrame:
        """Average linkage, a row a node: `author, place, distance, parent`. The leaves come first."""
        from scipy.cluster.hierarchy import leaves_list, linkage

        chosen = pd.Index(self.names).get_indexer(pd.Index(authors))
        merges = linkage(self.distances[np.ix_(chosen, chosen)][np.triu_indices(len(chosen), 1)], "average")
        order = leaves_list(merges)
        rows = np.concatenate([np.argsort(order), np.arange(len(order), 2 * len(order) - 1)])
        places, parents = np.arange(len(rows), dtype=float), np.full(len(rows), -1)
        for node, children in enumerate(rows[merges[:, :2].astype(int)], len(order)):
            places[node], parents[children] = places[children].mean(), node
        names = [authors[at] for at in order] + [""] * len(merges)
        distances = np.concatenate([np.zeros(len(order)), merges[:, 2]])
        return pd.DataFrame({"author": names, "place": places, "distance": distances, "parent": parents})


def _map(names: tuple[str, ...], distances: Floats) -> pd.DataFrame:
    """Drawn from ranks, or one odd account would crush the others into a dot. Many authors need t-SNE."""
    ranks = distances.argsort(axis=1).argsort(axis=1)
    mutual = np.sqrt((ranks + ranks.T) / 2)
    places = _flattened(mutual)
    if len(names) > _FLAT_MAP_AUTHORS:
        from sklearn.manifold import TSNE

        start, perplexity = 1e-4 * places / places.std(), min(len(names) / 5, 20)
        layout = TSNE(perplexity=perplexity, metric="precomputed", init=start, max_iter=500, random_state=0)
        places = layout.fit_transform(np.sqrt(np.log(mutual + 1)))
    np.fill_diagonal(ranks, len(names))
    nearest = np.take(names, ranks.argmin(axis=1))
    return pd.DataFrame({"author": names, "x": places[:, 0], "y": places[:, 1], "nearest": nearest})


def _flattened(distances: Floats) -> Floats:
    """Classical scaling to two dimensions."""
    squares = distances**2
    values, axes = np.linalg.eigh(
        (squares.mean(axis=0) + squares.mean(axis=1)[:, None] - squares.mean() - squares) / 2
    )
    return np.asarray(axes[:, :-3:-1] * np.sqrt(values[:-3:-1].clip(0)))
