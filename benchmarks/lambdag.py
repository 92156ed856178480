"""A baseline for verification after LambdaG (Nini et al. 2024), which compares grammar alone.

A set's score is the log ratio of its likelihood under the known writer's n-gram model of grammar to that
under models of as many sentences by other people. This is not the authors' code. In place of their POSNoise
list of function words it keeps spaCy's English stop words, and turns the other words into their tags.
"""

import math
from collections import Counter, defaultdict

import numpy as np
import pandas as pd

from authorship.arrays import Floats
from authorship.text.masking import mask
from authorship.text.tagging import tag

Sentence = tuple[str, ...]

_ORDER, _DISCOUNT, _REFERENCES = 10, 0.75, 30


class KneserNey:
    def __init__(self, sentences: list[Sentence], vocabulary: int) -> None:
        self._unseen = 1 / vocabulary
        self._followers: dict[Sentence, Counter[str]] = defaultdict(Counter)
        for sentence in sentences:
            for end in range(1, len(sentence)):
                # A shorter n-gram counts once for each different word before it.
                for start in range(max(end - _ORDER + 1, 0), end + 1):
                    followers = self._followers[sentence[start:end]]
                    followers[sentence[end]] += 1
                    if followers[sentence[end]] > 1:
                        break
        self._totals = {context: followers.total() for context, followers in self._followers.items()}

    def log_likelihood(self, sentences: list[Sentence]) -> float:
        return sum(math.log(self._chance(own, end)) for own in sentences for end in range(1, len(own)))

    def _chance(self, sentence: Sentence, end: int) -> float:
        chance = self._unseen
        for start in range(end, max(end - _ORDER, -1), -1):
            if not (total := self._totals.get(context := sentence[start:end])):
                break
            followers = self._followers[context]
            own = max(followers.get(sentence[end], 0) - _DISCOUNT, 0)
            chance = (own + _DISCOUNT * len(followers) * chance) / total
        return chance


def scores(background: pd.DataFrame, known: pd.DataFrame, questioned: pd.DataFrame) -> Floats:
    """Known × questioned accounts, in order of first appearance. All share references of the usual size."""
    others, first, second = (_sentences(messages) for messages in (background, known, questioned))
    pool = [sentence for own in others for sentence in own]
    vocabulary = len({word for own in (*others, *first, *second) for sentence in own for word in sentence})
    random, size = np.random.default_rng(0), int(np.median([len(own) for own in first]))
    references = [[pool[at] for at in random.choice(len(pool), size, False)] for _ in range(_REFERENCES)]
    models = (KneserNey(sentences, vocabulary) for sentences in (*first, *references))
    table = np.array([[model.log_likelihood(own) for own in second] for model in models])
    return np.asarray(table[: len(first)] - table[len(first) :].mean(axis=0))


def _sentences(messages: pd.DataFrame) -> list[list[Sentence]]:
    from spacy.lang.en.stop_words import STOP_WORDS

    texts, by_author = messages["text"].tolist(), defaultdict(list)
    tagged = tag(texts)
    for row, author in enumerate(messages["author"]):
        for number in range(tagged.starts[row], tagged.starts[row + 1]):
            places = range(tagged.sentences[number], tagged.sentences[number + 1])
            words = (mask(texts[row][tagged.begins[at] : tagged.ends[at]]).lower() for at in places)
            kept = (
                word
                if word in STOP_WORDS or not any(map(str.isalnum, word))
                else tagged.names[tagged.tags[at]]
                for word, at in zip(words, places, strict=True)
            )
            by_author[author].append(("<s>", *kept, "</s>"))
    return [by_author[author] for author in messages["author"].unique()]
