"""Within-class whitening: the space in which an author's own variation is the same in every direction."""

from dataclasses import dataclass

import numpy as np

from authorship.arrays import Floats, Ints

_SHRINKAGE = 0.2
"""Of the covariance towards its diagonal, so that a small corpus gives a stable inverse. Set by judgement."""
_LEAST_VARIATION = 0.01
"""The least standard deviation, so that a token which nobody varies does not rule the distance. Set by
judgement."""


@dataclass(frozen=True)
class Whitening:
    """Each author's usual style profile, and the Mahalanobis metric of the variation within authors."""

    matrix: Floats
    centres: Floats
    """Authors × dimensions, already whitened."""

    @classmethod
    def fit(cls, profiles: Floats, authors: Ints) -> "Whitening":
        sizes = np.bincount(authors)
        means = np.column_stack([np.bincount(authors, column) for column in profiles.T]) / sizes[:, None]
        deviations = profiles - means[authors]
        covariance = np.einsum("pi,pj->ij", deviations, deviations) / max(len(authors) - len(sizes), 1)
        own = np.maximum(np.diag(covariance), _LEAST_VARIATION**2)
        values, vectors = np.linalg.eigh((1 - _SHRINKAGE) * covariance + _SHRINKAGE * np.diag(own))
        whitening = vectors / np.sqrt(values)
        return cls(whitening.astype(np.float32), _product(means, whitening))

    def whitened(self, profiles: Floats) -> Floats:
        return _product(profiles, self.matrix)


def _product(rows: Floats, matrix: Floats) -> Floats:
    """BLAS would start threads of its own for so small a job, and they would spin beside the kernels."""
    return np.asarray(np.einsum("pi,ij->pj", rows, matrix), np.float32)
