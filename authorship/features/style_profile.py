"""A few steady habits of a text as one short vector: its commonest small words and signs, and its build."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from authorship.arrays import Floats, Hashes, Ints, kernel
from authorship.text.streams import Streams

_TOKENS = 20
_LONGEST_SEEN = 500
"""Past this, the length of a passage is the product's doing."""
_REPEAT_WINDOW = 100


@dataclass(frozen=True)
class StyleProfile:
    function_words: Hashes
    tokens: Hashes
    """The commonest symbols of the skeleton, in which a content word is only its case."""

    @classmethod
    def learn(cls, texts: Sequence[str], function_words: Hashes) -> tuple["StyleProfile", Floats]:
        """The profile that suits some texts, and their vectors."""
        streams = Streams(texts, function_words)
        skeleton = streams.skeleton
        counts = pd.Series(skeleton.values[skeleton.begins < skeleton.ends]).value_counts()
        profile = cls(streams.common_words, counts.index[:_TOKENS].to_numpy(np.uint64, copy=True))
        return profile, profile._vectors(streams)

    def vectors(self, texts: Sequence[str]) -> Floats:
        """Texts × the roots of the tokens' shares, then the logs of length, word length and variety."""
        return self._vectors(Streams(texts, self.function_words))

    def _vectors(self, streams: Streams) -> Floats:
        skeleton, characters = streams.skeleton, streams.characters
        words, lengths = (np.maximum(np.diff(one.starts) - 2, 1) for one in (skeleton, characters))
        shares = _counts(skeleton.values, skeleton.starts, self.tokens) / words[:, None]
        fresh = _fresh_trigrams(characters.values, characters.starts)
        build = np.column_stack([np.minimum(lengths, _LONGEST_SEEN) + 10, lengths / words, fresh / lengths])
        return np.column_stack([np.sqrt(shares), np.log(build)]).astype(np.float32)


@kernel
def _counts(values: Hashes, starts: Ints, tokens: Hashes) -> Floats:
    counts = np.zeros((len(starts) - 1, len(tokens)), np.float32)
    for text in range(len(counts)):
        for value in values[starts[text] : starts[text + 1]]:
            for place in range(len(tokens)):
                counts[text, place] += value == tokens[place]
    return counts


@kernel
def _fresh_trigrams(codes: Hashes, starts: Ints) -> Ints:
    """How many of each text's character trigrams do not repeat one shortly before, and at least one."""
    fresh, last_seen = np.zeros(len(starts) - 1, np.int64), np.full(1 << 13, -1, np.int64)
    for text in range(len(fresh)):
        for at in range(starts[text] + 2, starts[text + 1]):
            trigram = (codes[at - 2] << np.uint64(42)) | (codes[at - 1] << np.uint64(21)) | codes[at]
            slot = (trigram * np.uint64(0x9E3779B97F4A7C15)) >> np.uint64(51)
            fresh[text] += last_seen[slot] < max(starts[text], at - _REPEAT_WINDOW)
            last_seen[slot] = at
    return np.maximum(fresh, 1)
