"""The ensemble as a method: it numbers and counts the n-grams once, and asks each member in turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from authorship.arrays import Floats, Hashes, Ints, starts_of
from authorship.features.function_words import function_words
from authorship.features.views import Counts, Relations, View, over_characters
from authorship.methods.ensemble.member import FittedMember, Member, Training, Views
from authorship.methods.ensemble.members import MEMBERS
from authorship.methods.method import Method, Scorer
from authorship.parallel import on_threads
from authorship.progress import Progress, part, silent
from authorship.text.masking import original_offsets
from authorship.text.ngrams import Lexicon
from authorship.text.streams import Streams

_CHUNK = 256
_STYLE_STREAMS = {"shape", "skeleton", "punctuation"}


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
    """The words that the skeleton keeps."""
    streams: tuple[str, ...]
    lexicons: tuple[Lexicon, ...]
    members: tuple[FittedMember, ...]

    def score(self, texts: Sequence[str]) -> Floats:
        return self._score(self._views(Streams(texts, self.common_words)), np.arange(len(texts)))

    def score_rows(self, prepared: Numbered, rows: Ints) -> Floats:
        authors = self._score(prepared.views, rows[:0]).shape[1]
        scores = np.empty((len(rows), authors, len(self.members)), np.float32)

        def fill(begin: int) -> None:
            scores[begin : begin + _CHUNK] = self._score(prepared.views, rows[begin : begin + _CHUNK])

        on_threads(fill, range(0, len(rows), _CHUNK))
        return scores

    def explain(self, text: str, author: int, rival: int) -> Floats:
        return self.explain_each([text], author, rival)[0]

    def explain_each(self, texts: Sequence[str], author: int, rival: int) -> list[Floats]:
        chunks = [texts[begin : begin + _CHUNK] for begin in range(0, len(texts), _CHUNK)]
        return [
            one
            for own in on_threads(lambda chunk: self._explain(chunk, author, rival), chunks)
            for one in own
        ]

    def _explain(self, texts: Sequence[str], author: int, rival: int) -> list[Floats]:
        streams = Streams(texts, self.common_words)
        views = self._views(streams)
        widths = [np.diff(original_offsets(text, numbers=False)) for text in texts]
        firsts = starts_of(np.array([len(own) for own in widths]))
        masked = np.zeros((len(self.members), firsts[-1]))
        for number, member in enumerate(self.members):
            for stream, parts in member.explain(views, author, rival).items():
                masked[number] += over_characters(parts, getattr(streams, stream), firsts)
        every = np.concatenate(widths).astype(np.int64)
        return np.split(np.repeat((masked / every).T, every, axis=0), np.cumsum([*map(len, texts)])[:-1])

    def _views(self, streams: Streams) -> Views:
        pairs = zip(self.streams, self.lexicons, strict=True)
        return {stream: View.under(lexicon, getattr(streams, stream)) for stream, lexicon in pairs}

    def _score(self, views: Views, rows: Ints) -> Floats:
        return np.stack([member.score(views, rows) for member in self.members], axis=2)


@dataclass(frozen=True)
class Ensemble(Method[Numbered]):
    name: ClassVar[str] = "ensemble"
    scorer: ClassVar[type] = FittedEnsemble

    parts: tuple[Member, ...] = MEMBERS
    """The members. The first takes the longest to fit, and reports the progress."""

    @property
    def members(self) -> tuple[str, ...]:
        return tuple(member.name for member in self.parts)

    @property
    def member_shares(self) -> tuple[float, ...]:
        return tuple(member.share for member in self.parts)

    @property
    def style_members(self) -> tuple[str, ...]:
        return tuple(member.name for member in self.parts if member.reads.keys() <= _STYLE_STREAMS)

    def prepare(
        self, texts: Sequence[str], progress: Progress = silent, kept: Hashes | None = None
    ) -> Numbered:
        """`kept` are the words that the skeleton keeps: by default, the texts' function words."""
        progress(0.0, "Counting n-grams")
        streams = Streams(texts, function_words(texts) if kept is None else kept)
        longest: dict[str, int] = {}
        for member in self.parts:
            longest |= {stream: max(size, longest.get(stream, 0)) for stream, size in member.reads.items()}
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
        training = Training(views, counts, rows, authors, float(prepared.lengths[rows].mean()))
        first = self.parts[0].fit(training, part(progress, 0.1, 0.9))
        others = on_threads(lambda member: member.fit(training), self.parts[1:])
        lexicons = tuple(view.lexicon for view in views.values())
        return FittedEnsemble(prepared.common_words, tuple(views), lexicons, (first, *others))
