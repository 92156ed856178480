"""The default method: an SVM, two language models and several naive Bayes scores, over views of the text.

Every score is a sum over n-grams, so each can be traced to the characters that earned it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from authorship.arrays import Floats, Hashes, Ints
from authorship.features.views import Counts, Relations, View, over_characters
from authorship.methods.language_model import FittedLanguageModel, LanguageModel
from authorship.methods.method import Method, Scorer
from authorship.methods.usage import FittedUsage, Usage
from authorship.methods.view_svm import FittedViewSvm, ViewSvm
from authorship.parallel import on_threads
from authorship.progress import Progress, part, silent
from authorship.text.masking import original_offsets
from authorship.text.ngrams import Lexicon
from authorship.text.streams import Streams

_STYLE_STREAMS = ("shape", "skeleton", "punctuation")


@dataclass(frozen=True)
class Numbered:
    """The training texts' views, by stream."""

    common_words: Hashes
    lengths: Ints
    views: dict[str, View]
    relations: dict[str, Relations]


@dataclass(frozen=True)
class FittedEnsemble(Scorer[Numbered]):
    common_words: Hashes
    streams: tuple[str, ...]
    lexicons: tuple[Lexicon, ...]
    svm: FittedViewSvm
    language_models: tuple[FittedLanguageModel, ...]
    usages: tuple[FittedUsage, ...]

    def score(self, texts: Sequence[str]) -> Floats:
        return self._score(self._views(Streams(texts, self.common_words)), np.arange(len(texts)))

    def score_rows(self, prepared: Numbered, rows: Ints) -> Floats:
        chunks = np.array_split(rows, len(rows) // 500 + 1)
        return np.concatenate(on_threads(lambda chunk: self._score(prepared.views, chunk), chunks))

    def explain(self, text: str, author: int, rival: int) -> Floats:
        streams = Streams([text], self.common_words)
        views = self._views(streams)
        members = [self.svm.parts(views, author, rival)]
        members += [{one.stream: one.parts(views[one.stream], author, rival)} for one in self._others]
        widths = np.diff(original_offsets(text, numbers=False))
        masked = np.zeros((len(widths), len(members)))
        for member, by_stream in enumerate(members):
            for stream, parts in by_stream.items():
                masked[:, member] += over_characters(parts, getattr(streams, stream), len(widths))
        return np.repeat(masked / widths[:, None], widths, axis=0)

    @property
    def _others(self) -> tuple[FittedLanguageModel | FittedUsage, ...]:
        return (*self.language_models, *self.usages)

    def _views(self, streams: Streams) -> dict[str, View]:
        pairs = zip(self.streams, self.lexicons, strict=True)
        return {stream: View.under(lexicon, getattr(streams, stream)) for stream, lexicon in pairs}

    def _score(self, views: Mapping[str, View], rows: Ints) -> Floats:
        others = [one.score(views[one.stream], rows) for one in self._others]
        return np.stack([self.svm.score(views, rows), *others], axis=2)


@dataclass(frozen=True)
class Ensemble(Method[Numbered]):
    name: ClassVar[str] = "ensemble"
    scorer: ClassVar[type] = FittedEnsemble

    svm: ViewSvm = ViewSvm()
    language_models: tuple[LanguageModel, ...] = (
        LanguageModel("letter sequences", "characters", 5, share=0.5),
        LanguageModel("shape sequences", "shape", 5, share=0.3),
    )
    usages: tuple[Usage, ...] = (
        Usage("rare words", "words", 1, 1, smoothing=0.1, power=0.5, share=0.3),
        Usage("word choice", "words", 1, 1, smoothing=2.0, power=1.0, share=0.35),
        Usage("word pairs", "words", 2, 2, smoothing=0.3, power=0.5, share=0.1),
        Usage("character choice", "characters", 1, 2, smoothing=0.5, power=0.5, share=0.15),
        Usage("shapes", "shape", 1, 4, smoothing=0.3, power=0.25, share=0.25),
        Usage("sentence frames", "skeleton", 2, 3, smoothing=0.5, power=0.75, share=0.1),
        Usage("length", "length", 1, 1, smoothing=0.3, power=1.0, share=0.15),
    )

    @property
    def members(self) -> tuple[str, ...]:
        return ("SVM", *(one.name for one in self._others))

    @property
    def member_shares(self) -> tuple[float, ...]:
        return (1.0, *(one.share for one in self._others))

    @property
    def style_members(self) -> tuple[str, ...]:
        return tuple(one.name for one in self._others if one.stream in _STYLE_STREAMS)

    def prepare(self, texts: Sequence[str], progress: Progress = silent) -> Numbered:
        progress(0.0, "Counting n-grams")
        streams = Streams(texts)
        longest: dict[str, int] = {}
        for one in (*self.svm.views, *self._others):
            longest[one.stream] = max(one.longest, longest.get(one.stream, 0))
        views = on_threads(lambda stream: View.learn(getattr(streams, stream), longest[stream]), longest)
        relations = on_threads(Relations.of, views)
        return Numbered(
            streams.common_words,
            np.diff(streams.characters.starts),
            dict(zip(longest, views, strict=True)),
            dict(zip(longest, relations, strict=True)),
        )

    def fit(
        self, prepared: Numbered, rows: Ints, authors: Ints, progress: Progress = silent
    ) -> FittedEnsemble:
        views = prepared.views
        counted = on_threads(
            lambda name: Counts.of(views[name], prepared.relations[name], rows, authors), views
        )
        counts = dict(zip(views, counted, strict=True))
        return FittedEnsemble(
            prepared.common_words,
            streams=tuple(views),
            lexicons=tuple(view.lexicon for view in views.values()),
            svm=self.svm.fit(
                views, counts, rows, authors, prepared.lengths[rows].mean(), part(progress, 0.1, 0.9)
            ),
            language_models=tuple(on_threads(lambda one: one.fit(counts[one.stream]), self.language_models)),
            usages=tuple(on_threads(lambda one: one.fit(counts[one.stream]), self.usages)),
        )

    @property
    def _others(self) -> tuple[LanguageModel | Usage, ...]:
        return (*self.language_models, *self.usages)
