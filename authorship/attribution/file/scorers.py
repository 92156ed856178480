"""The codec of each method's scorer. Each imports its method only when asked, as the registry does."""

from collections.abc import Callable

from authorship.attribution.file import bounds
from authorship.methods.codecs import LINEAR_WEIGHTS, Table
from authorship.storage.codecs import (
    ANY,
    ARRAY,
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
    Length,
    Maybe,
    OneOf,
    SizedTexts,
    Struct,
)
from authorship.text.ngrams import Lexicon


def _lexicon(dimension: str) -> Codec:
    return Checked(Struct(Lexicon, keys=Array(dimension), longest=WHOLE), bounds.lexicon)


def scorer_codec(method: str, scorer: type) -> Codec:
    return _CODECS[method](scorer) if method in _CODECS else Fields(scorer)


def _ensemble(scorer: type) -> Codec:
    from authorship.methods.ensemble.member import CODECS

    parts = Struct(
        scorer,
        common_words=Array(ANY),
        streams=SizedTexts("streams"),
        lexicons=Each(_lexicon(ANY), "streams"),
        members=Each(OneOf(CODECS)),
    )
    return Checked(parts, bounds.ensemble)


def _style(scorer: type) -> Codec:
    from authorship.methods.ensemble.method import FittedEnsemble
    from authorship.text.distortion import Distortion

    distortion = Struct(Distortion, function_words=Array(ANY), shrinkage=REAL)
    return Struct(scorer, distortion=distortion, ensemble=_ensemble(FittedEnsemble))


def encoder_codec() -> Codec:
    from authorship.methods.deep.encoder import Encoder

    return Struct(
        Encoder,
        architecture=TEXT,
        tokenizer=TEXT,
        embeddings=Array(ANY, ANY),
        width=Length("encoding"),
        names=SizedTexts("tensors"),
        weights=Each(ARRAY, "tensors"),
    )


def _deep(scorer: type) -> Codec:
    from authorship.methods.ensemble.method import FittedEnsemble

    return Struct(
        scorer,
        ensemble=_ensemble(FittedEnsemble),
        encoder=encoder_codec(),
        head=Array("authors", "encoding + 1"),
    )


def _svm(scorer: type) -> Codec:
    from authorship.arrays import SparseRows
    from authorship.features.encoded import Spellings
    from authorship.features.ngrams import Ngrams
    from authorship.features.pattern_search import MOST_WORDS
    from authorship.features.patterns import Patterns, Vocabulary
    from authorship.methods.libsvm import PairwiseWeights
    from authorship.methods.svm import SvmFeatures

    spellings = Checked(Struct(Spellings, joined=TEXT, starts=Array("terms + 1")), bounds.spellings)
    terms = {"lexicon": _lexicon("terms"), "spellings": spellings}
    ngrams = Maybe(Struct(Ngrams, "terms", of_words=FLAG, **terms))
    patterns = Struct(
        Patterns,
        vocabulary=Struct(Vocabulary, "terms", min_count=WHOLE, **terms, common=Array("terms + 1")),
        steps=Array("patterns", MOST_WORDS),
        partial=Array(ANY, into="patterns"),
    )
    vectors = Struct(
        SparseRows,
        width=Length("features"),
        starts=Array("vectors + 1"),
        columns=Array("entries", into="features"),
        values=Array("entries"),
    )
    pairwise = Struct(
        PairwiseWeights,
        vectors=vectors,
        starts=Array("authors + 1"),
        coefficients=Array("authors", "vectors"),
        biases=Array("authors", "authors"),
    )
    parts = Struct(
        scorer,
        features=Struct(
            SvmFeatures, characters=ngrams, words=ngrams, patterns=Maybe(Checked(patterns, bounds.patterns))
        ),
        cost=REAL,
        weights=Maybe(LINEAR_WEIGHTS),
        pairwise=Maybe(Checked(pairwise, bounds.pairwise)),
    )
    return Checked(parts, bounds.svm)


def _correlation() -> Codec:
    from authorship.methods.correlation import Correlation

    parts = Struct(
        Correlation,
        mean=Array("features"),
        deviation=Array("features"),
        profiles=Array("authors", "features"),
        axes=Array(ANY, "features"),
        centred=FLAG,
    )
    return Checked(parts, bounds.correlation)


def _pos(scorer: type) -> Codec:
    patterns = Array("features")
    return Struct(
        scorer, tagger=TEXT, tag_names=TEXTS, patterns=patterns, gap=WHOLE, correlation=_correlation()
    )


def _delta(scorer: type) -> Codec:
    from authorship.methods.delta import Manhattan

    return Struct(
        scorer,
        lexicon=_lexicon("features"),
        columns=Array("features"),
        cosine=Maybe(_correlation()),
        burrows=Maybe(Struct(Manhattan, deviation=Array("features"), profiles=Array("authors", "features"))),
    )


def _ngram_sums(scorer: type) -> Codec:
    parts = Struct(
        scorer,
        lexicon=_lexicon("n-grams"),
        shortest=WHOLE,
        table=Table("n-grams"),
        offsets=Array("authors"),
        once=FLAG,
    )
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
