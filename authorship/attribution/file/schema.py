"""Model format 3. To change anything here or in `scorers.py`, raise `FORMAT` and add a migration.

What turns a text into scores belongs to the format too: masking, symbols, streams, the n-gram hash, the style
profile, the features for strangers, and the reference-free ratio with its fitted numbers.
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
    StoredAs,
    Struct,
)
from authorship.text.language import Languages

FORMAT = 3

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
    peers=WHOLE,
)
RULE = Fields(Rule)

_CONFORMAL = Struct(ConformalTest, medians=ARRAY, spreads=ARRAY, quantiles=ARRAY)
_WHITENING = Struct(Whitening, matrix=StoredAs("whitening", ARRAY), centres=ARRAY)
_LEVEL = Struct(
    Level,
    size=WHOLE,
    log_lengths=Each(REAL),
    inverse_temperatures=StoredAs("sharpness", ARRAY),
    platt=StoredAs("correction", ARRAY),
    smoothing=StoredAs("doubt", REAL),
    open_set_weights=StoredAs("stranger_weights", Maybe(ARRAY)),
    conformal=StoredAs("typicality", Maybe(_CONFORMAL)),
    growth=REAL,
)
_FINDINGS = Struct(
    Findings,
    candidates=ARRAY,
    among_suspects=ARRAY,
    in_set=StoredAs("listed", ARRAY),
    sizes=ARRAY,
    lengths=ARRAY,
    p_values=StoredAs("typicality", ARRAY),
    divided=ARRAY,
    untested=ARRAY,
    reference_free=ARRAY,
)
_PREDICTIONS = Struct(
    Predictions, findings=_FINDINGS, messages=ARRAY, authors=ARRAY, ranks=ARRAY, style_right=ARRAY
)


def body(scorer: Codec) -> Struct:
    """`model.json`, which loads as a dict of the model's fields."""
    return Struct(
        dict,
        texts=TEXTS,
        writers=ARRAY,
        days=Maybe(ARRAY),
        population=Struct(Population, suspects=WHOLE, pools=WHOLE, alone=ARRAY, cohorts=Maybe(ARRAY)),
        screen=Struct(
            Screen,
            languages=Struct(Languages, scripts=TEXTS, languages=TEXTS, rare=TEXTS),
            shortest=REAL,
            passage_length=WHOLE,
            most_passages=WHOLE,
        ),
        scorer=scorer,
        profile=Maybe(Struct(StyleProfile, function_words=ARRAY, tokens=ARRAY)),
        whitening=StoredAs("habitual", Maybe(_WHITENING)),
        calibration=Struct(Calibration, weights=ARRAY, style_weights=Maybe(ARRAY), levels=Each(_LEVEL)),
        out_of_fold=StoredAs("record", _PREDICTIONS),
        out_of_fold_by_size=StoredAs("records", Each(_PREDICTIONS)),
    )
