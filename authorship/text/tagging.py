"""Sentences and part-of-speech tags, from a spaCy pipeline.

As in Pokou et al. (section 3), links and punctuation are left out. So are mentions.
"""

import os
import re
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib import metadata
from itertools import chain, pairwise
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from authorship.arrays import Ints, starts_of
from authorship.errors import MissingTaggerError, MissingToolError, SettingError
from authorship.progress import Progress, silent
from authorship.text import tagger_store
from authorship.text.masking import TAGS, mask, original_offsets
from authorship.text.passages import passage_spans
from authorship.text.tag_cache import TaggedText, recall, remember

if TYPE_CHECKING:
    from spacy.language import Language

DEFAULT_TAGGER = tagger_store.ENGLISH
MOST_TAGS = 1000

_RULES = 1
"""Part of each key in the cache. Raise it when this file would tag the same text differently."""
QUICK_CHARACTERS = 200_000
_PROBES = 200
_UNUSED = ("parser", "ner", "lemmatizer", "trainable_lemmatizer", "entity_ruler", "entity_linker", "textcat")
_BATCH_CHARACTERS = 20_000
_PIECE_PASSAGES = 100
# spaCy's tokenizer takes quadratic time on a long run of symbols, which holds no word anyway.
_UNREAD = re.compile(rf"(?:[^\w\s]|_){{30,}}|[{TAGS['URL']}{TAGS['REF']}]")
_LOCK = threading.Lock()


@dataclass(frozen=True)
class Tagged:
    """The words of several texts, end to end."""

    names: tuple[str, ...]
    """The tags in use, in alphabetical order."""
    tags: Ints
    """Each word's tag, as its place in `names`."""
    begins: Ints
    ends: Ints
    """Each word's span in its original text."""
    sentences: Ints
    """Sentence `i` has the words from `sentences[i]` to `sentences[i + 1]`. None is empty."""
    starts: Ints
    """Text `i` has the sentences from `starts[i]` to `starts[i + 1]`."""

    def __len__(self) -> int:
        return len(self.starts) - 1

    @classmethod
    def join(cls, texts: Sequence[TaggedText]) -> "Tagged":
        names = tuple(sorted({name for text in texts for name in text.tags}))
        if len(names) > MOST_TAGS:
            raise SettingError(f"The tagger gives over {MOST_TAGS} different tags. Choose one with fewer.")
        numbers = {name: number for number, name in enumerate(names)}
        return cls(
            names,
            np.fromiter((numbers[name] for text in texts for name in text.tags), np.int16),
            np.fromiter(chain.from_iterable(text.begins for text in texts), np.int32),
            np.fromiter(chain.from_iterable(text.ends for text in texts), np.int32),
            starts_of(np.fromiter(chain.from_iterable(text.sentence_lengths for text in texts), np.int64)),
            starts_of(np.array([len(text.sentence_lengths) for text in texts], np.int64)),
        )

    def sentences_of(self, rows: Ints) -> tuple[Ints, Ints]:
        """The sentences of some texts, in order, and for each its text's place in `rows`."""
        counts = np.diff(self.starts)[rows]
        places = np.repeat(np.arange(len(rows)), counts)
        return np.arange(len(places)) + (self.starts[rows] - starts_of(counts)[:-1])[places], places

    def renumbered(self, names: tuple[str, ...]) -> "Tagged":
        """The same words numbered by other `names`. A tag that they lack gets the number after the last."""
        numbers = np.array([names.index(n) if n in names else len(names) for n in self.names], np.int16)
        return replace(self, names=names, tags=numbers[self.tags])


def tag(texts: Sequence[str], tagger: str = DEFAULT_TAGGER, progress: Progress = silent) -> Tagged:
    """Tag raw texts with an installed spaCy pipeline, or with the one in a folder."""
    version = _cache_version(tagger)
    distinct = list(dict.fromkeys(texts))
    found = recall(version, distinct)
    new = [text for text in distinct if text not in found]
    done, total = 0, sum(len(text) + 1 for text in new)
    for batch in _batches(new):
        progress(done / total, "Tagging parts of speech")
        with _LOCK:  # A pipeline keeps state while it runs.
            tagged = dict(zip(batch, _tag_batch(_pipeline(tagger, version), batch), strict=True))
        remember(version, tagged)
        found |= tagged
        done += sum(len(text) + 1 for text in batch)
    progress(1.0, "Tagging parts of speech")
    return Tagged.join([found[text] for text in texts])


def tags_come_quickly(texts: Sequence[str], tagger: str) -> bool:
    """True for a small corpus, and for one whose tags are in the cache, judged on texts from all over it."""
    if sum(map(len, texts)) <= QUICK_CHARACTERS:
        return True
    probes = list(dict.fromkeys(texts[:: -max(len(texts) // _PROBES, 1)]))
    return len(recall(_cache_version(tagger), probes)) == len(probes)


def _cache_version(tagger: str) -> str:
    return f"{_RULES} {tagger_version(tagger)}"


def tagger_version(tagger: str = DEFAULT_TAGGER) -> str:
    """What tells this tagger from any other. Quick, so it also serves to check that the tagger is there."""
    if fetched := tagger_store.folder_of(tagger):
        return fetched.name.replace("-", " ")
    if tagger not in _installed():
        _installed.cache_clear()  # It may have been installed since the last look.
    if tagger in _installed():
        return f"{tagger} {_installed()[tagger]}"
    folder = Path(tagger)
    if os.path.isfile(folder / "config.cfg"):  # noqa: PTH113  `Path.is_file` raises on a name that is too long.
        files = sorted(path for path in folder.resolve().rglob("*") if path.is_file())
        return str([(str(path), path.stat().st_size, path.stat().st_mtime_ns) for path in files])
    if not tagger_store.NAME.fullmatch(tagger):
        raise MissingToolError(
            f"{tagger!r} is neither an installed tagger nor a folder with a spaCy pipeline's config.cfg. "
            f"The English tagger is {DEFAULT_TAGGER}, which `authorship tagger` fetches."
        )
    command = "authorship tagger" if tagger == DEFAULT_TAGGER else f"authorship tagger {tagger}"
    error = MissingTaggerError(
        f"The part-of-speech tagger {tagger!r} is not installed. Fetch it with `{command}`, or with the "
        "button under Authors, Sentence structure. Everything else works without a tagger."
    )
    error.tagger = tagger
    raise error


@cache
def _installed() -> dict[str, str]:
    """spaCy would import any package that it is given, and a model file names its tagger."""
    found = metadata.entry_points(group="spacy_models")
    return {point.name: point.dist.version for point in found if point.dist}


@lru_cache(maxsize=2)
def _pipeline(tagger: str, version: str) -> "Language":
    import spacy

    try:
        source = tagger_store.folder_of(tagger) or (tagger if tagger in _installed() else Path(tagger))
        pipeline = spacy.load(source, exclude=_UNUSED)
    except ImportError as error:
        raise MissingToolError(
            f"The tagger {tagger!r} needs a further package. Install that with pip, or choose another "
            f"tagger. spaCy says: {error}"
        ) from error
    except Exception as error:  # A pipeline runs other people's code, which may raise anything.
        raise MissingToolError(
            f"spaCy cannot load the tagger {tagger!r}. Fetch it anew with `authorship tagger --again`, or "
            f"choose another. It says: {error}"
        ) from error
    components = set(pipeline.component_names)
    if components.isdisjoint({"tagger", "morphologizer", "attribute_ruler"}):
        raise SettingError(f"The pipeline {tagger!r} gives no part-of-speech tags. Choose one with a tagger.")
    if {"tagger", "attribute_ruler"} <= components:
        pipeline.disable_pipe("attribute_ruler")  # It only translates the tagger's tags, and slowly.
    splitter = "senter" if "senter" in components else "sentencizer"
    if splitter not in components:
        pipeline.add_pipe(splitter)
    pipeline.enable_pipe(splitter)
    return pipeline


def _batches(texts: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for text in texts:
        batch.append(text)
        size += len(text) + 1
        if size >= _BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _tag_batch(pipeline: "Language", texts: Sequence[str]) -> list[TaggedText]:
    tagged = [TaggedText([], [], [], []) for _ in texts]
    offsets = [original_offsets(text, numbers=False) for text in texts]
    pieces = [(piece, (row, start)) for row, text in enumerate(texts) for start, piece in _pieces(text)]
    # Pieces outnumber texts only when a text is very long; then they go one by one, to bound memory.
    batch_size = len(pieces) if len(pieces) == len(texts) else 1
    for document, (row, start) in pipeline.pipe(pieces, as_tuples=True, batch_size=batch_size):
        for sentence in document.sents:
            if found := [token for token in sentence if any(map(str.isalnum, token.text))]:
                tagged[row].tags.extend(token.tag_ or token.pos_ or "X" for token in found)
                tagged[row].begins.extend(offsets[row][start + token.idx] for token in found)
                tagged[row].ends.extend(offsets[row][start + token.idx + len(token)] for token in found)
                tagged[row].sentence_lengths.append(len(found))
    return tagged


def _pieces(text: str) -> Iterator[tuple[int, str]]:
    """What the tagger reads of a text, in pieces that it can hold, each with its start in the masked text."""
    readable = _UNREAD.sub(lambda match: " " * len(match[0]), mask(text, numbers=False))
    cuts = [begin for begin, _ in passage_spans(readable)[::_PIECE_PASSAGES]]
    for begin, end in pairwise([*cuts, len(readable)]):
        yield begin, readable[begin:end]
