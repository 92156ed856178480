"""An encoder as plain data, which a model file can hold, and texts as its tokens."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from authorship.arrays import Floats, Ints, starts_of
from authorship.text.masking import TAGS, mask

if TYPE_CHECKING:
    from tokenizers import Tokenizer

WINDOW = 64
"""In tokens. A longer text is read in equal windows, since attention costs the square of the length."""

_SPELLED = str.maketrans({TAGS["REF"]: "@", TAGS["URL"]: "http"})


@dataclass(frozen=True)
class Windows:
    """Texts as runs of token numbers. Each text has at least one."""

    tokens: list[Ints]
    starts: Ints
    """Text `i` has `tokens[starts[i]:starts[i + 1]]`."""

    def take(self, rows: Ints) -> "Windows":
        tokens = [one for row in rows for one in self.tokens[self.starts[row] : self.starts[row + 1]]]
        return Windows(tokens, starts_of(np.diff(self.starts)[rows]))

    @property
    def lengths(self) -> Ints:
        return np.array([len(one) for one in self.tokens], np.int64)


@dataclass(frozen=True)
class Encoder:
    """Numbers are in half precision, which halves the file and is finer than training in bfloat16."""

    architecture: str
    """The configuration of `transformers`, as JSON."""
    tokenizer: str
    """That of `tokenizers`, as JSON."""
    embeddings: Floats
    """Tokens × dimensions. They are never trained, so all folds share them."""
    width: int
    """Of the last layer's output."""
    names: tuple[str, ...]
    weights: tuple[Floats, ...]
    """Those of the layers, one for each of `names`."""

    def windows(self, texts: Sequence[str]) -> Windows:
        """Mentions and links are masked, as for every method."""
        tokens, counts = [], []
        for text in texts:
            found = self._tokenizer.encode(mask(text, numbers=False).translate(_SPELLED))
            own = [at for at, sequence in enumerate(found.sequence_ids) if sequence is not None]
            begin, end = (own[0], own[-1] + 1) if own else (0, 0)
            opening, body, closing = np.split(np.array(found.ids or [0], np.int64), [begin, end])
            pieces = np.array_split(body, len(body) // WINDOW + 1)
            tokens += [np.concatenate([opening, piece, closing]) for piece in pieces]
            counts.append(len(pieces))
        return Windows(tokens, starts_of(np.array(counts, np.int64)))

    @cached_property
    def _tokenizer(self) -> "Tokenizer":
        from tokenizers import Tokenizer

        tokenizer = Tokenizer.from_str(self.tokenizer)
        tokenizer.no_padding()
        tokenizer.no_truncation()
        tokenizer.encode_special_tokens = True  # A typed "</s>" is text.
        return tokenizer
