"""Model format 4. To change anything here or in `scorers.py`, raise `FORMAT`: `upgrade.py` does the rest.

What turns a text into scores belongs to the format too: masking, symbols, streams, the n-gram hash, the style
profile, the features for strangers, and all of `likelihood/` with its fitted numbers.
"""

from authorship.attribution.card import Card
from authorship.decision.calibration import Calibration, Level
from authorship.decision.conformal import ConformalTest
from authorship.decision.findings import Findings
from authorship.decision.metrics import Share
from authorship.decision.population import Population
from authorship.decision.predictions import Predictions
from authorship.decision.screening import Screen
from authorship.decision.threshold import Rule
from authorship.decision.whitening import Whitening
from authorship.features.style_profile import StyleProfile
from authorship.storage.codecs import (
    ARRAY,
    FLAG,
    REAL,
    TEXT,
    TEXTS,
    WHOLE,
    Codec,
    Each,
    Fields,
    Maybe,
    Struct,
)
from authorship.text.language import Languages

FORMAT = 4

_SHARE = Struct(Share, value=REAL, low=REAL, high=REAL, count=WHOLE)
CARD = Struct(
    Card,
    method=TEXT,
    settings=TEXT,
    members=TEXTS,
    authors=TEXTS,
    reference_authors=WHOLE,
    messages=WHOLE,
    corpus_hash=TEXT,
    version=TEXT,
    accuracy=_SHARE,
    top_3=_SHARE,
    tested_on_later=FLAG,
    lone_documents=TEXTS,
    notes=TEXTS,
    second_accounts=Each(TEXTS),
    reference_sources=TEXTS,
    same_circle=FLAG,
)
RULE = Fields(Rule)

_CONFORMAL = Struct(ConformalTest, medians=ARRAY, spreads=ARRAY, scores=ARRAY)
_WHITENING = Struct(Whitening, matrix=ARRAY, centres=ARRAY)
_LEVEL = Struct(
    Level,
    size=WHOLE,
    log_lengths=Each(REAL),
    inverse_temperature=REAL,
    platt=ARRAY,
    open_set_weights=Maybe(ARRAY),
    conformal=Maybe(_CONFORMAL),
    growth=REAL,
)
_FINDINGS = Struct(
    Findings,
    candidates=ARRAY,
    among_suspects=ARRAY,
    log_ratios=ARRAY,
    suspects=ARRAY,
    reference_free=ARRAY,
    mismatches=ARRAY,
    sizes=ARRAY,
    lengths=ARRAY,
    p_values=ARRAY,
    divided=ARRAY,
    untested=ARRAY,
)
_PREDICTIONS = Struct(
    Predictions,
    findings=_FINDINGS,
    messages=ARRAY,
    authors=ARRAY,
    ranks=ARRAY,
    style_right=ARRAY,
    trial_shares=ARRAY,
)
_POPULATION = Struct(
    Population,
    sources=ARRAY,
    pools=WHOLE,
    doubts=ARRAY,
    weights=ARRAY,
    reference_doubts=ARRAY,
    peers=ARRAY,
    cohorts=ARRAY,
)


def body(scorer: Codec) -> Struct:
    """`model.json`, which loads as a dict of the model's fields."""
    return Struct(
        dict,
        texts=TEXTS,
        writers=ARRAY,
        days=ARRAY,
        population=_POPULATION,
        screen=Struct(
            Screen,
            languages=Struct(Languages, scripts=TEXTS, languages=TEXTS, rare=TEXTS),
            shortest=REAL,
            passage_length=WHOLE,
            most_passages=WHOLE,
        ),
        scorer=scorer,
        profile=Struct(StyleProfile, function_words=ARRAY, tokens=ARRAY),
        whitening=_WHITENING,
        calibration=Struct(Calibration, weights=ARRAY, style_weights=Maybe(ARRAY), levels=Each(_LEVEL)),
        out_of_fold=_PREDICTIONS,
        out_of_fold_by_size=Each(_PREDICTIONS),
    )
