"""How long `deep` will take to train, told without loading torch."""

import psutil

from authorship.methods.deep.method import Deep

_CHARACTERS_A_TOKEN = 3.5
_CORE_SECONDS = (1.1e-4, 3.5e-4)
"""For one token in one layer of a base-size encoder: on a recent processor with bfloat16, and without."""
_START = 30


def training_seconds(method: Deep, characters: int, repeats: float) -> tuple[float, float]:
    """The least and the most, with no GPU. Training and its folds go through the corpus `repeats` times."""
    work = characters / _CHARACTERS_A_TOKEN * repeats * method.layers * method.epochs
    cores = (psutil.cpu_count(logical=False) or 1) ** 0.85
    least, most = (_START + work * seconds / cores for seconds in _CORE_SECONDS)
    return least, most
