"""Model format 4. To change anything here or in `scorers.py`, raise `FORMAT`: `upgrade.py` does the rest.

What turns a text into scores belongs to the format too: masking, symbols, streams, the n-gram hash, the style
profile, the features for strangers, and all of `likelihood/` with its fitted numbers.
"""

from authorship.attribution.card import Card
from authorship.attribution.file import bounds
from authorship.decision.calibration import Calibration, Calibrator
from authorship.decision.conformal import ConformalTest
from authorship.decision.input_validation import InputValidator
from authorship.decision.metrics import Share
from authorship.decision.population import Population
from authorship.decision.posteriors import Posteriors
from authorship.decision.predictions import Predictions
from authorship.decision.threshold import Rule
from authorship.decision.whitening import Whitening
from authorship.features.style_profile import StyleProfile
from authorship.storage.codecs import (
    ANY,
    FLAG,
    REAL,
    TEXT,
    TEXTS,
    WHOLE,
    Array,
    Checked,
    Codec,
    Each,
    Fields,
    Maybe,
    SizedTexts,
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
WRITERS = Checked(Array("texts", into="authors"), bounds.writers)

_BY_CASE = Array("cases")
_CONFORMAL = Struct(ConformalTest, medians=Array("measures"), spreads=Array("measures"), scores=Array(ANY))
_WHITENING = Struct(
    Whitening, matrix=Array("tokens + 3", "tokens + 3"), centres=Array("authors", "tokens + 3")
)
_CALIBRATOR = Struct(
    Calibrator,
    size=WHOLE,
    log_lengths=Each(REAL),
    inverse_temperature=REAL,
    platt=Array(2),
    open_set_weights=Maybe(Array("2 * members + 9")),  # `open_set_features`, and the intercept.
    conformal=Maybe(_CONFORMAL),
    growth=REAL,
)
_POSTERIORS = Struct(
    Posteriors,
    candidates=Array("cases", "ranks", into="suspects", lowest=-1),
    among_suspects=Array("cases", "ranks"),
    log_ratios=_BY_CASE,
    suspects=_BY_CASE,
    reference_free=_BY_CASE,
    mismatches=_BY_CASE,
    sizes=_BY_CASE,
    lengths=_BY_CASE,
    p_values=_BY_CASE,
    divided=_BY_CASE,
    untested=_BY_CASE,
)
_PREDICTIONS = Struct(
    Predictions,
    "cases",
    posteriors=_POSTERIORS,
    messages=Array("cases", into="texts"),
    authors=_BY_CASE,
    ranks=_BY_CASE,
    style_right=_BY_CASE,
    trial_shares=Array("cases", 2),
)
_POPULATION = Struct(
    Population,
    sources=Array("authors"),
    pools=WHOLE,
    doubts=Array("suspects"),
    weights=Array("suspects"),
    reference_doubts=Array("suspects"),
    peers=Array("authors"),
    cohorts=Array("suspects", ANY, into="authors", lowest=-1),
)


def body(scorer: Codec) -> Struct:
    """`model.json`, which loads as a dict of the model's fields. The card gives `suspects` and `members`."""
    return Struct(
        dict,
        population=_POPULATION,
        texts=SizedTexts("texts"),
        writers=WRITERS,
        days=Array("texts"),
        validator=Struct(
            InputValidator,
            languages=Struct(Languages, scripts=TEXTS, languages=TEXTS, rare=TEXTS),
            shortest=REAL,
            passage_length=WHOLE,
            most_passages=WHOLE,
        ),
        scorer=scorer,
        profile=Struct(StyleProfile, function_words=Array(ANY), tokens=Array("tokens")),
        whitening=_WHITENING,
        calibration=Struct(
            Calibration,
            weights=Array("members"),
            style_weights=Maybe(Array("members")),
            calibrators=Each(_CALIBRATOR, "calibrators"),
        ),
        out_of_fold=_PREDICTIONS,
        out_of_fold_by_size=Each(_PREDICTIONS, "calibrators"),
    )
