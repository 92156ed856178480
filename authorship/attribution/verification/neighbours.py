"""Which authors write alike: distances, a map and a tree. These need no calibration, so three authors do."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from authorship.arrays import Floats
from authorship.attribution.verification.accounts import Accounts, check_count
from authorship.attribution.verification.cohort import MOST_SIZE
from authorship.attribution.verification.vectors import Space, cosines, postings
from authorship.errors import CorpusError, SettingError

_FEWEST = 3
_MOST_CHARACTERS = 4_000_000
_FLAT_MAP_AUTHORS = 20


@dataclass(frozen=True, eq=False)
class Neighbours:
    names: list[str]
    distances: Floats
    """Authors × authors. A usual pair is 1 apart."""

    @classmethod
    def of(cls, accounts: Accounts) -> "Neighbours":
        check_count(accounts)
        present = [at for at, rows in enumerate(accounts.rows) if len(rows)]
        if len(present) < _FEWEST:
            raise CorpusError(f"A map needs {_FEWEST} authors with text of their own. Add more authors.")
        most = min(MOST_SIZE, _MOST_CHARACTERS / len(present))
        sets = [accounts.thinned(accounts.rows[at], most) for at in present]
        vectors = Space.learn(accounts, sets, sets)[1].matrix
        table = cosines(vectors, postings(vectors)).astype(np.float64).clip(1e-3)
        # An account with much text has a high cosine with everyone, which says nothing about its style.
        usual = np.sqrt((table.sum(axis=1) - table.diagonal()) / (len(table) - 1))
        distances = (np.outer(usual, usual) * 2 / (table + table.T)) ** 2
        np.fill_diagonal(distances, 0)
        return cls([accounts.names[at] for at in present], distances)

    def nearest(self, author: str, count: int) -> list[str]:
        """`author` and those nearest to them, `count` in all."""
        if author not in self.names:
            raise SettingError(f"There is no author named {author!r} with text of their own. Choose another.")
        order = np.argsort(self.distances[self.names.index(author)], kind="stable")
        return [self.names[at] for at in order[:count]]

    @cached_property
    def map(self) -> pd.DataFrame:
        """`author, x, y, nearest`. A few authors keep their distances; many keep their neighbours (t-SNE)."""
        if len(self.names) <= _FLAT_MAP_AUTHORS:
            places = _flattened(self.distances)
        else:
            from sklearn.manifold import TSNE

            perplexity = min(len(self.names) / 5, 20)
            start = 1e-4 * _flattened(self.distances)
            layout = TSNE(
                perplexity=perplexity, metric="precomputed", init=start, max_iter=500, random_state=0
            )
            places = layout.fit_transform(self.distances)
        nearest = np.where(np.eye(len(self.names), dtype=bool), np.inf, self.distances).argmin(axis=1)
        return pd.DataFrame(
            {
                "author": self.names,
                "x": places[:, 0],
                "y": places[:, 1],
                "nearest": np.take(self.names, nearest),
            }
        )

    def tree(self, authors: list[str]) -> pd.DataFrame:
        """Average linkage: `author, place, distance, parent`, a row a node. The leaves come first, in order."""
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


def _flattened(distances: Floats) -> Floats:
    """Classical scaling to two dimensions."""
    squares = distances**2
    values, axes = np.linalg.eigh(
        (squares.mean(axis=0) + squares.mean(axis=1)[:, None] - squares.mean() - squares) / 2
    )
    return np.asarray(axes[:, :-3:-1] * np.sqrt(values[:-3:-1].clip(0)))
