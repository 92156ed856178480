"""Suspects, who can be named, and the reference population, which stands for someone else."""

from dataclasses import dataclass

from authorship.arrays import Bools, Ints


@dataclass(frozen=True)
class Population:
    """The authors that the method tells apart. They are numbered suspects first, and pools last."""

    suspects: int
    pools: int
    """Groups of reference authors with too little text to be learned one by one."""
    alone: Bools
    """For each author, whether they are a suspect whose circle the other authors cannot stand for."""
    cohorts: Ints | None = None
    """For such suspects, as in `ReferenceFit`. None in a model from before the reference-free ratio."""

    def __len__(self) -> int:
        return len(self.alone)

    @property
    def individuals(self) -> int:
        return len(self) - self.pools

    @property
    def measures_strangers(self) -> bool:
        return not self.alone[: self.suspects].all()
