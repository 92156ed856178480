"""The baseline for verification: LambdaG (Nini et al.) on texts masked by POSNoise (Halvani and Graner 2021).

A set's score is the log ratio of its likelihood under the known writer's n-gram model of grammar to that
under models of as many sentences by other people. The masking and the language model are those of the
published packages `posnoise` and `lambdag`. The latter's own loop would fit 31 models for every pair, so here
all pairs share their reference models.
"""

from collections import defaultdict

import numpy as np
import pandas as pd
import spacy
from lambdag.language_models import KneserNeyLanguageModel
from posnoise import POSNoise

from authorship.arrays import Floats
from authorship.text import tagger_store

Sentence = tuple[str, ...]

_ORDER, _DISCOUNT, _REFERENCES = 10, 0.75, 30
_REFERENCE_MESSAGES = 3_000


def scores(background: pd.DataFrame, known: pd.DataFrame, questioned: pd.DataFrame) -> Floats:
    """Known × questioned accounts, in order of first appearance. A message counts as a sentence."""
    tagger = tagger_store.folder_of(tagger_store.ENGLISH) or tagger_store.ENGLISH
    masker = POSNoise(nlp_model=spacy.load(tagger, exclude=["parser", "ner", "lemmatizer"]))
    sample = background.sample(min(_REFERENCE_MESSAGES, len(background)), random_state=0)
    others, first, second = (_sentences(masker, messages) for messages in (sample, known, questioned))
    pool = [sentence for own in others for sentence in own]
    random, size = np.random.default_rng(0), int(np.median([len(own) for own in first]))
    references = [[pool[at] for at in random.choice(len(pool), size, False)] for _ in range(_REFERENCES)]
    table = np.array([_log_likelihoods(learnt, second) for learnt in (*first, *references)])
    return np.asarray(table[: len(first)] - table[len(first) :].mean(axis=0))


def _sentences(masker: POSNoise, messages: pd.DataFrame) -> list[list[Sentence]]:
    """Each account's messages as masked tokens, among them the punctuation."""
    by_author = defaultdict(list)
    for author, text in zip(messages["author"], messages["text"], strict=True):
        kept, tokens = masker.pos_noise_(text)
        words = (
            token.lower_ if keep else masker.abbrev_pos_tags.get(token.pos_, token.lower_)
            for keep, token in zip(kept, tokens, strict=True)
        )
        by_author[author].append(tuple(words))
    return list(by_author.values())


def _log_likelihoods(learnt: list[Sentence], sets: list[list[Sentence]]) -> list[float]:
    model = KneserNeyLanguageModel(
        discount=_DISCOUNT, order=_ORDER, special_handling_of_pad_start_element=True
    )
    for sentence in learnt:
        model.fit(sentence)
    return [sum(np.log10(model.probabilities(sentence)).sum() for sentence in own) for own in sets]
