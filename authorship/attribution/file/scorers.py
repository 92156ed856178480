"""The codec of each method's scorer. Each imports its method only when asked, as the registry does."""

from collections.abc import Callable

from authorship.attribution.file import bounds
from authorship.methods.codecs import AUTHOR_TABLE, LINEAR_WEIGHTS
from authorship.storage.codecs import (
    ARRAY,
    FLAG,
    REAL,
    TEXT,
    TEXTS,
    WHOLE,
    Checked,
    Codec,
    Each,
    Fields,
    Maybe,
    OneOf,
    Struct,
)
from authorship.text.ngrams import Lexicon

_LEXICON = Checked(Struct(Lexicon, keys=ARRAY, longest=WHOLE), bounds.lexicon)


def scorer_codec(method: str, scorer: type) -> Codec:
    return _CODECS[method](scorer) if method in _CODECS else Fields(scorer)


def _ensemble(scorer: type) -> Codec:
    from authorship.methods.ensemble.member import CODECS

    members = Each(OneOf(CODECS))
    parts = Struct(scorer, common_words=ARRAY, streams=TEXTS, lexicons=Each(_LEXICON), members=members)
    return Checked(parts, bounds.ensemble)


def _style(scorer: type) -> Codec:
    from authorship.methods.ensemble.method import FittedEnsemble
    from authorship.text.distortion import Distortion

    distortion = Struct(Distortion, function_words=ARRAY, shrinkage=REAL)
    return Struct(scorer, distortion=distortion, ensemble=_ensemble(FittedEnsemble))


def encoder_codec() -> Codec:
    from authorship.methods.deep.encoder import Encoder

    return Struct(
        Encoder,
        architecture=TEXT,
        tokenizer=TEXT,
        embeddings=ARRAY,
        width=WHOLE,
        names=TEXTS,
        weights=Each(ARRAY),
    )


def _deep(scorer: type) -> Codec:
    from authorship.methods.ensemble.method import FittedEnsemble

    return Struct(scorer, ensemble=_ensemble(FittedEnsemble), encoder=encoder_codec(), head=ARRAY)


def _svm(scorer: type) -> Codec:
    from authorship.arrays import SparseRows
    from authorship.features.encoded import Spellings
    from authorship.features.ngrams import Ngrams
    from authorship.features.patterns import Patterns, Vocabulary
    from authorship.methods.libsvm import PairwiseWeights
    from authorship.methods.svm import SvmFeatures

    spellings = Struct(Spellings, joined=TEXT, starts=ARRAY)
    ngrams = Maybe(Struct(Ngrams, of_words=FLAG, lexicon=_LEXICON, spellings=spellings))
    vocabulary = Struct(Vocabulary, min_count=WHOLE, lexicon=_LEXICON, spellings=spellings, common=ARRAY)
    patterns = Checked(Struct(Patterns, vocabulary=vocabulary, steps=ARRAY, partial=ARRAY), bounds.patterns)
    vectors = Struct(SparseRows, starts=ARRAY, columns=ARRAY, values=ARRAY, width=WHOLE)
    parts = Struct(
        scorer,
        features=Struct(SvmFeatures, characters=ngrams, words=ngrams, patterns=Maybe(patterns)),
        cost=REAL,
        weights=Maybe(LINEAR_WEIGHTS),
        pairwise=Maybe(
            Struct(PairwiseWeights, vectors=vectors, starts=ARRAY, coefficients=ARRAY, biases=ARRAY)
        ),
    )
    return Checked(parts, bounds.svm)


def _correlation() -> Codec:
    from authorship.methods.correlation import Correlation

    return Struct(Correlation, mean=ARRAY, deviation=ARRAY, profiles=ARRAY, axes=ARRAY, centred=FLAG)


def _pos(scorer: type) -> Codec:
    return Struct(scorer, tagger=TEXT, tag_names=TEXTS, patterns=ARRAY, gap=WHOLE, correlation=_correlation())


def _delta(scorer: type) -> Codec:
    from authorship.methods.delta import Manhattan

    burrows = Maybe(Struct(Manhattan, deviation=ARRAY, profiles=ARRAY))
    parts = Struct(scorer, lexicon=_LEXICON, columns=ARRAY, cosine=Maybe(_correlation()), burrows=burrows)
    return Checked(parts, bounds.delta)


def _ngram_sums(scorer: type) -> Codec:
    parts = Struct(scorer, lexicon=_LEXICON, shortest=WHOLE, table=AUTHOR_TABLE, offsets=ARRAY, once=FLAG)
    return Checked(parts, bounds.ngram_sums)


_CODECS: dict[str, Callable[[type], Codec]] = {
    "ensemble": _ensemble,
    "deep": _deep,
    "style": _style,
    "svm": _svm,
    "pos": _pos,
    "delta": _delta,
    "scap": _ngram_sums,
    "naive-bayes": _ngram_sums,
}
