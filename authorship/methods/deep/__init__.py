"""The ensemble, and a transformer encoder fine-tuned on the corpus.

Only `network.py`, `pretrained.py` and `tuning.py` import torch, and only work on an encoder imports them.
"""

from authorship.methods.deep.method import Deep

__all__ = ["Deep"]
