"""Finding the markers of a corpus: traits, lengths, hours, words, emoji, frames and signatures."""

import re
from typing import cast

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from authorship.arrays import Ints
from authorship.features.encoded import Encoded
from authorship.features.family import Occurrences
from authorship.features.patterns import SLOT, FlexiblePatterns, Patterns, Vocabulary
from authorship.parallel import on_threads
from authorship.profiles.contrast import FEWEST_USES, Writers
from authorship.profiles.forms import WrittenForm
from authorship.profiles.index import Profiles
from authorship.profiles.markers import Kind, Markers
from authorship.profiles.topic import StyleWords
from authorship.profiles.traits import EMOJI, TRAITS
from authorship.text.masking import END, START, TAGS
from authorship.text.symbols import Symbols

_FRAMES_AN_AUTHOR = 40
_MARKS = re.compile(f"[{START}{END}{''.join(TAGS.values())}]")
_BLOCKS = {0: "midnight and 6 am", 6: "6 am and noon", 12: "noon and 6 pm", 18: "6 pm and midnight"}


def fixed_markers(encoded: Encoded, lengths: Ints, hours: Ints) -> Markers:
    """`TRAITS` in their order, then the shortest and longest messages, and the quarters of the day."""
    chars = encoded.characters
    spelt = encoded.spell(chars, chars.starts[:-1], chars.starts[1:] - 1)
    masked = pa.array([spelt[row][1:-1] for row in range(len(chars))], pa.large_string())
    rows = on_threads(lambda trait: trait.rows(masked), TRAITS)
    described = [(Kind.TRAIT, False, trait.words) for trait in TRAITS]
    short, long = (int(float(f"{length:.2g}")) for length in np.quantile(lengths, [0.25, 0.75]))
    described += [(Kind.LENGTH, False, f"writes short messages, under {short:,} characters")]
    described += [(Kind.LENGTH, False, f"writes long messages, over {long:,} characters")]
    rows += [np.flatnonzero(lengths < short), np.flatnonzero(lengths > long)]
    described += [(Kind.HOURS, False, f"writes between {words} (UTC)") for words in _BLOCKS.values()]
    rows += [np.flatnonzero((hours >= first) & (hours < first + 6)) for first in _BLOCKS]
    columns = np.repeat(np.arange(len(rows)), [len(holders) for holders in rows])
    return Markers.of(described, columns, np.concatenate(rows), columns * 0, columns * 0)


def word_markers(encoded: Encoded, style: StyleWords) -> Markers:
    """Words and runs of punctuation, whatever their case or apostrophe."""
    vocabulary = Vocabulary.of(encoded, FEWEST_USES)
    spellings = [vocabulary.spellings[at] for at in range(len(vocabulary.lexicon))]
    numbers: dict[str, int] = {}
    described: list[tuple[Kind, bool, str]] = []
    columns = np.full(len(spellings) + 1, -1)
    for at, (word, emoji) in enumerate(zip(spellings, _have_emoji(spellings), strict=True)):
        if not emoji and not _MARKS.search(word):
            columns[at] = numbers.setdefault(word.lower().replace("’", "'"), len(numbers))
            if columns[at] == len(described):
                described.append(_describe(word, style))
    return _of_symbols(described, columns[vocabulary.number(encoded)], encoded.words)


def emoji_markers(encoded: Encoded) -> Markers:
    codes = encoded.characters.values.view(np.int64)
    signs = [chr(code) for code in np.flatnonzero(np.bincount(codes) >= FEWEST_USES)]
    # Half of a flag, or the gender within a joined emoji, means nothing alone.
    emoji = [sign for sign, is_one in zip(signs, _have_emoji(signs), strict=True) if is_one]
    emoji = [sign for sign in emoji if sign not in "♀♂" and not "\U0001f1e6" <= sign <= "\U0001f1ff"]
    columns = np.full(codes.max() + 1, -1, np.int32)
    columns[[ord(sign) for sign in emoji]] = np.arange(len(emoji))
    return _of_symbols([(Kind.EMOJI, False, sign) for sign in emoji], columns[codes], encoded.characters)


def frame_markers(profiles: Profiles, writers: Writers, style: StyleWords, tried: int) -> Markers:
    """The flexible patterns that some author favours most."""
    postings = profiles.postings[FlexiblePatterns.name]
    tallies = profiles.occasions.tally(postings.starts, postings.rows, FEWEST_USES)
    strengths = writers.favour(tallies, postings.counts[tallies.columns] - tallies.texts, tried)
    order = np.lexsort((-strengths, tallies.authors))
    order = order[strengths[order] > 0]
    ranks = np.arange(len(order)) - np.searchsorted(tallies.authors[order], tallies.authors[order])
    frames = cast(Patterns, postings.features).only(
        np.unique(tallies.columns[order[ranks < _FRAMES_AN_AUTHOR]])
    )
    frames = frames.only(np.flatnonzero([_is_turn_of_phrase(frames.name(at)) for at in range(len(frames))]))
    names = [frames.name(at) for at in range(len(frames))]
    described = [(Kind.FRAME, style.is_topic([WrittenForm("", name, "", 1)]), name) for name in names]
    places = frames.occurrences(profiles.known.encoded)
    return Markers.of(described, places.columns, *_places(places))


def signature_markers(
    profiles: Profiles, author: str, style: StyleWords
) -> tuple[Markers, list[list[WrittenForm]]]:
    """An author's signatures that hold, with the forms of each."""
    table, places = profiles.holding(author)
    own, parts = profiles.known.rows[profiles.known.number(author)], []
    for marker, (kind, column) in enumerate(zip(table["kind"], table["column"], strict=True)):
        rows, begins, ends = _places(places[kind].only(np.array([column])))
        parts.append(np.stack([np.full(len(rows), marker), own[rows], begins, ends]))
    forms = table["forms"].tolist()
    described = [
        (Kind.SIGNATURE, style.is_topic(one), example)
        for one, example in zip(forms, table["example"], strict=True)
    ]
    return Markers.of(described, *np.concatenate(parts, axis=1)), forms


def _is_turn_of_phrase(name: str) -> bool:
    """A frame such as `the … !` only repeats what is said of the punctuation."""
    parts = name.split()
    return sum(part[0].isalpha() and part not in TAGS for part in parts) > (SLOT in parts)


def _describe(word: str, style: StyleWords) -> tuple[Kind, bool, str]:
    if not any(char.isalnum() for char in word):
        return Kind.SIGN, False, word
    if not style.is_style(word):
        return Kind.WORD, True, word
    label = word if re.match(r"I\b", word) else word.lower()
    return Kind.SPELLING if style.is_spelling(word) else Kind.WORD, False, label


def _have_emoji(strings: list[str]) -> list[bool]:
    return cast(list[bool], pc.match_substring_regex(pa.array(strings, pa.string()), EMOJI).to_pylist())


def _of_symbols(described: list[tuple[Kind, bool, str]], columns: Ints, symbols: Symbols) -> Markers:
    """`columns` gives each symbol's marker, or -1."""
    at = np.flatnonzero(columns >= 0)
    rows = np.searchsorted(symbols.starts, at, side="right") - 1
    return Markers.of(described, columns[at], rows, symbols.begins[at], symbols.ends[at])


def _places(places: Occurrences) -> tuple[Ints, Ints, Ints]:
    rows = np.repeat(np.arange(len(places.starts) - 1), np.diff(places.starts))
    return rows, places.symbols.begins[places.first], places.symbols.ends[places.last]
