"""Finding the markers of a corpus: traits, lengths, languages, hours, words, signs, emoji and sentences."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from authorship.arrays import Ints, positions_of, starts_of
from authorship.features.encoded import Encoded
from authorship.features.patterns import Vocabulary
from authorship.parallel import on_threads
from authorship.profiles.contrast import FEWEST_USES
from authorship.profiles.known import KnownTexts
from authorship.profiles.markers import ALL, TIMED, Kind, Markers
from authorship.profiles.scopes import Scopes
from authorship.profiles.topic import StyleWords
from authorship.profiles.traits import EMOJI, PROSE, TRAITS, unlinked
from authorship.text.masking import TAGS
from authorship.text.symbols import APOSTROPHE, IDEOGRAPH, LOWER, PUNCTUATION, Symbols, kinds_of

_LONGEST_SIGNS = 8
_NUMBER_TAG = re.compile(f"[{TAGS['NUM']}{TAGS['TIME']}{TAGS['DATE']}]")
_LETTER = re.compile(r"[^\W\d_]")
_INVISIBLE = re.compile("[\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_SHORT_SENTENCE, _LONG_SENTENCE = 12, 30
"""In words: about the shortest and the longest fifth of the sentences in essays."""
_ABBREVIATIONS = ("[A-HJ-Z]", "[Mm]r", "[Mm]rs", "Ms", "Dr", "St", "vs", "al", "cf", "pp", r"e\.g", r"i\.e")
_FULL_STOP = r"\." + "".join(rf"(?<!\b{short}\.)" for short in _ABBREVIATIONS)
_FOOTNOTE = r"(?:(?<!\d\.)\d{1,3}|\[\d{1,3}\])?"
_SENTENCE_END = re.compile(rf"(?:[!?…।؟]|{_FULL_STOP})[\"”’')\]]*{_FOOTNOTE}\s|[。！？]|\n\s*\n")
_LEAST_LENGTH_RANGE = 1.25
"""Long is at least so many times short. Among essays written to one size, none is either."""
_BLOCKS = {0: "midnight and 6 am", 6: "6 am and noon", 12: "noon and 6 pm", 18: "6 pm and midnight"}


def unlinked_texts(known: KnownTexts) -> list[str]:
    """Each text as `unlinked` gives it. Only those with a number need masking again."""
    chars = known.encoded.characters
    spelt = known.encoded.spell(chars, chars.starts[:-1], chars.starts[1:] - 1)
    masked = (spelt[row][1:-1] for row in range(len(chars)))
    return [
        unlinked(text) if _NUMBER_TAG.search(one) else one
        for text, one in zip(known.texts, masked, strict=True)
    ]


def fixed_markers(texts: Sequence[str], lengths: Ints, hours: Ints, scopes: Scopes) -> Markers:
    """`TRAITS` in their order, short and long messages, other languages, and the quarters of the day."""
    masked = pa.array(texts, pa.large_string())
    rows = on_threads(lambda trait: trait.rows(masked), TRAITS)
    described = [(Kind.TRAIT, False, trait.words) for trait in TRAITS]
    lower, upper = np.quantile(lengths, [0.25, 0.75])
    lower, upper = min(lower, upper / _LEAST_LENGTH_RANGE), max(upper, lower * _LEAST_LENGTH_RANGE)
    short, long = (int(float(f"{length:.2g}")) for length in (lower, upper))
    described += [(Kind.LENGTH, False, f"writes short messages, under {short:,} characters")]
    described += [(Kind.LENGTH, False, f"writes long messages, over {long:,} characters")]
    rows += [np.flatnonzero(lengths < short), np.flatnonzero(lengths > long)]
    described += [(Kind.LANGUAGE, False, name) for name in scopes.languages[1:]]
    rows += [np.flatnonzero(scopes.members[scopes.of_language(name)]) for name in scopes.languages[1:]]
    described += [(Kind.HOURS, False, f"writes between {words} (UTC)") for words in _BLOCKS.values()]
    rows += [np.flatnonzero((hours >= first) & (hours < first + 6)) for first in _BLOCKS]
    columns = np.repeat(np.arange(len(rows)), [len(holders) for holders in rows])
    markers = Markers.of(described, columns, np.concatenate(rows), columns * 0, columns * 0)
    among = np.where(markers.kinds == Kind.HOURS, TIMED, ALL)
    among[np.flatnonzero([trait.english for trait in TRAITS])] = scopes.of_language("English")
    return markers.within(among, scopes.members)


def word_markers(encoded: Encoded, style: StyleWords) -> Markers:
    """Whole words, whatever their case."""
    vocabulary = Vocabulary.of(encoded, FEWEST_USES)
    spellings = [vocabulary.spellings[at] for at in range(len(vocabulary.lexicon))]
    kept = [at for at, word in enumerate(spellings) if _LETTER.search(word)]
    columns = np.full(len(spellings) + 1, -1)
    columns[kept] = np.arange(len(kept))
    described = [_describe(spellings[at], style) for at in kept]
    return _of_symbols(described, columns[vocabulary.number(encoded)], encoded.words)


def sign_markers(encoded: Encoded) -> Markers:
    """The runs of punctuation that recur, each counted wherever it stands, also inside a longer run."""
    words = encoded.words
    every = np.arange(len(words.values))
    kinds = kinds_of(encoded.characters)[encoded.extents(words, every, every)[0]]
    at = np.flatnonzero((kinds == APOSTROPHE) | (kinds == PUNCTUATION))
    _, firsts, numbers, uses = np.unique(
        words.values[at], return_index=True, return_inverse=True, return_counts=True
    )
    spelt = encoded.spell(words, at[firsts], at[firsts])
    runs = [spelt[number] for number in range(len(firsts))]
    recurring = [run for run, count in zip(runs, uses, strict=True) if count >= FEWEST_USES]
    signs = [
        run
        for run, emoji in zip(recurring, _have_emoji(recurring), strict=True)
        if not emoji and len(run) <= _LONGEST_SIGNS and not _INVISIBLE.search(run)
    ]
    numbered = {sign: column for column, sign in enumerate(signs)}
    inside = [_signs_inside(run, numbered) for run in runs]
    places = np.array([place for own in inside for place in own], np.int64).reshape(-1, 3)
    positions, starts = positions_of(starts_of(np.array([len(own) for own in inside], np.int64)), numbers)
    columns, begins, ends = places[positions].T
    at = np.repeat(at, np.diff(starts))
    rows = np.searchsorted(words.starts, at, side="right") - 1
    described = [(Kind.SIGN, False, sign) for sign in signs]
    return Markers.of(described, columns, rows, words.begins[at] + begins, words.begins[at] + ends)


def _signs_inside(run: str, columns: dict[str, int]) -> list[tuple[int, int, int]]:
    """The column, begin and end of each of some signs that a run has."""
    parts = {
        run[at : at + size] for size in range(1, _LONGEST_SIGNS + 1) for at in range(len(run) - size + 1)
    }
    return [(columns[part], run.find(part), run.find(part) + len(part)) for part in parts & columns.keys()]


def emoji_markers(encoded: Encoded) -> Markers:
    codes = encoded.characters.values.view(np.int64)
    signs = [chr(code) for code in np.flatnonzero(np.bincount(codes) >= FEWEST_USES)]
    # Half of a flag, or the gender within a joined emoji, means nothing alone.
    emoji = [sign for sign, is_one in zip(signs, _have_emoji(signs), strict=True) if is_one]
    emoji = [sign for sign in emoji if sign not in "♀♂" and not "\U0001f1e6" <= sign <= "\U0001f1ff"]
    columns = np.full(codes.max() + 1, -1, np.int32)
    columns[[ord(sign) for sign in emoji]] = np.arange(len(emoji))
    return _of_symbols([(Kind.EMOJI, False, sign) for sign in emoji], columns[codes], encoded.characters)


def prose_markers(texts: Sequence[str], codes: Sequence[str]) -> tuple[Markers, Ints]:
    """Every use of what is counted in documents, and each text's number of words.

    The texts are as `unlinked` gives them, and `codes` are those of their languages, the commonest first.
    """
    # Some word processors put a mark of direction beside every sign, which would hide “, and”.
    hidden = {row: [one.start() for one in _INVISIBLE.finditer(text)] for row, text in enumerate(texts)}
    markers, words = _prose_markers([_INVISIBLE.sub("", text).replace("\xa0", " ") for text in texts], codes)
    if not any(hidden.values()):
        return markers, words
    gaps = [row << 32 | place - number for row, own in hidden.items() for number, place in enumerate(own)]
    rows = markers.rows.astype(np.int64) << 32
    earlier = np.searchsorted(gaps, rows)
    begins = markers.begins + np.searchsorted(gaps, rows | markers.begins, side="right") - earlier
    ends = markers.ends + np.searchsorted(gaps, rows | markers.ends) - earlier
    return replace(markers, begins=begins.astype(np.int32), ends=ends.astype(np.int32)), words


def _prose_markers(texts: Sequence[str], codes: Sequence[str]) -> tuple[Markers, Ints]:
    masked, english = pa.array(texts, pa.large_string()), list(codes[:1]) == ["en"]
    traits = [trait for trait in PROSE if english or not trait.english]
    described = [(Kind.TRAIT, False, trait.words) for trait in traits]
    found = on_threads(lambda trait: np.stack(trait.places(masked)), traits)

    encoded = Encoded.of_masked([text.replace("’", "'") for text in texts])
    words, every = encoded.lower_words, np.arange(len(encoded.lower_words.values))
    kinds = kinds_of(encoded.characters)[encoded.extents(words, every, every)[0]]
    at = np.flatnonzero((kinds >= LOWER) & (kinds <= IDEOGRAPH))
    rows = np.searchsorted(words.starts, at, side="right") - 1
    places = np.stack([rows, words.begins[at], words.ends[at]])
    opens = _sentence_openings(texts, places)
    sizes = np.diff(opens, append=len(at))
    whole = np.vstack([places[:2, opens], places[2, opens + sizes - 1]])
    described += [(Kind.LENGTH, False, f"writes short sentences (up to {_SHORT_SENTENCE} words)")]
    described += [(Kind.LENGTH, False, f"writes long sentences ({_LONG_SENTENCE} words and over)")]
    found += [whole[:, sizes <= _SHORT_SENTENCE], whole[:, sizes >= _LONG_SENTENCE]]
    columns = [np.repeat(np.arange(len(found)), [one.shape[1] for one in found])]

    _, firsts, numbers = np.unique(words.values[at], return_index=True, return_inverse=True)
    spelt, style = encoded.spell(words, at[firsts], at[firsts]), StyleWords(codes[:1])
    kept = [number for number in range(len(firsts)) if style.is_function_word(spelt[number])]
    labels = [re.sub(r"^i\b", "I" if english else "i", spelt[number].lower()) for number in kept]
    column_of = np.full(len(firsts), -1)
    column_of[kept] = np.arange(len(kept))
    for opening, among in ((False, np.arange(len(at))), (True, opens)):
        uses = among[column_of[numbers[among]] >= 0]
        columns.append(len(described) + column_of[numbers[uses]])
        found.append(places[:, uses])
        described += [
            (Kind.OPENING, False, label.capitalize()) if opening
            else (Kind.SPELLING if style.is_spelling(label) else Kind.WORD, False, label)
            for label in labels
        ]  # fmt: skip
    markers = Markers.of(described, np.concatenate(columns), *np.hstack(found), every=True)
    return markers, np.bincount(rows, minlength=len(texts))


def _sentence_openings(texts: Sequence[str], words: Ints) -> Ints:
    """Which of some words open a sentence. `words` has their rows, begins and ends, in order."""
    breaks = [
        row << 32 | place
        for row, text in enumerate(texts)
        for place in (0, *(end.end() for end in _SENTENCE_END.finditer(text)))
    ]
    opens: Ints = np.unique(np.searchsorted(words[0] << 32 | words[1], np.array(breaks, np.int64)))
    return opens[: np.searchsorted(opens, words.shape[1])]


def _describe(word: str, style: StyleWords) -> tuple[Kind, bool, str]:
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
