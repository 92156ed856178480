"""Which authors write alike: distances, a map and a tree. These need no calibration, so three authors do."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from authorship.arrays import Floats
from authorship.attribution.verification.accounts import Accounts, check_count
from authorship.attribution.verification.cohort import MOST_SIZE
from authorship.attribution.verification.vectors import Postings, Space, cosines
from authorship.errors import CorpusError, SettingError
from authorship.progress import Progress, silent

_FEWEST = 3
_MOST_CHARACTERS = 4_000_000
_FLAT_MAP_AUTHORS = 20


@dataclass(frozen=True, eq=False)
class Neighbours:
    names: list[str]
    distances: Floats
    """Authors × authors. A usual pair is 1 apart."""
    map: pd.DataFrame
    """`author, x, y, nearest`."""

    @classmethod
    def of(cls, accounts: Accounts, progress: Progress = silent) -> "Neighbours":
        check_count(accounts)
        present = [at for at, rows in enumerate(accounts.rows) if len(rows)]
        if len(present) < _FEWEST:
            raise CorpusError(f"A map needs {_FEWEST} authors with text of their own. Add more authors.")
        progress(0.1, "Comparing every pair")
        most = min(MOST_SIZE, _MOST_CHARACTERS / len(present))
        sets = [accounts.thinned(accounts.rows[at], most) for at in present]
        vectors = Space.learn(accounts, sets, sets)[1].matrix
        table = cosines(vectors, Postings.of(vectors)).astype(np.float64).clip(1e-3)
        # An account with much text has a high cosine with everyone, which says nothing about its style.
        usual = np.sqrt((table.sum(axis=1) - table.diagonal()) / (len(table) - 1))
        distances = (np.outer(usual, usual) * 2 / (table + table.T)) ** 2
        np.fill_diagonal(distances, 0)
        progress(0.6, "Drawing the map")
        names = [accounts.names[at] for at in present]
        return cls(names, distances, _map(names, distances))

    def nearest(self, author: str, count: int) -> list[str]:
        """`author` and those nearest to them, `count` in all."""
        if author not in self.names:
            raise SettingError(f"There is no author named {author!r} with text of their own. Choose another.")
        order = np.argsort(self.distances[self.names.index(author)], kind="stable")
        return [self.names[at] for at in order[:count]]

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


def _map(names: list[str], distances: Floats) -> pd.DataFrame:
    """Drawn from ranks, or one odd account would crush the others into a dot. Many authors need t-SNE."""
    ranks = distances.argsort(axis=1).argsort(axis=1)
    mutual = np.sqrt((ranks + ranks.T) / 2)
    places = _flattened(mutual)
    if len(names) > _FLAT_MAP_AUTHORS:
        from sklearn.manifold import TSNE

        start, perplexity = 1e-4 * places / places.std(), min(len(names) / 5, 20)
        layout = TSNE(perplexity=perplexity, metric="precomputed", init=start, max_iter=500, random_state=0)
        places = layout.fit_transform(np.sqrt(np.log(mutual + 1)))
    nearest = np.where(np.eye(len(names), dtype=bool), np.inf, distances).argmin(axis=1)
    return pd.DataFrame(
        {"author": names, "x": places[:, 0], "y": places[:, 1], "nearest": np.take(names, nearest)}
    )


def _flattened(distances: Floats) -> Floats:
    """Classical scaling to two dimensions."""
    squares = distances**2
    values, axes = np.linalg.eigh(
        (squares.mean(axis=0) + squares.mean(axis=1)[:, None] - squares.mean() - squares) / 2
    )
    return np.asarray(axes[:, :-3:-1] * np.sqrt(values[:-3:-1].clip(0)))
