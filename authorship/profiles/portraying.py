"""From a cleaned corpus to `Portraits`: all the work, done once."""

from collections.abc import Sequence, Sized
from typing import cast

import numpy as np
import pandas as pd

from authorship.arrays import Ints, starts_of
from authorship.corpus.corpus import Corpus
from authorship.features.encoded import Encoded
from authorship.features.patterns import SLOT, FlexiblePatterns, Patterns
from authorship.profiles import marker_search
from authorship.profiles.chance import Tallies
from authorship.profiles.contrast import FEWEST_USES, Writers, most_telling
from authorship.profiles.forms import WrittenForm
from authorship.profiles.habit_table import Table
from authorship.profiles.index import Profiles
from authorship.profiles.markers import Kind, Markers, packed, places_of
from authorship.profiles.portraits import Portraits
from authorship.profiles.reading import STYLE
from authorship.profiles.scopes import Scopes
from authorship.profiles.topic import StyleWords
from authorship.progress import Progress, part, silent
from authorship.text.masking import TAGS

_COMMON_WORDS = 150
_FRAMES_AN_AUTHOR = 40
_FORMS_KEPT = 4
_MOST_AT_MIDNIGHT, _SHARE_AT_MIDNIGHT = 2, 0.2
_READ = ("example", "forms", "kind", "category", "description")


def portray(cleaned: Corpus, progress: Progress = silent, profiles: Profiles | None = None) -> Portraits:
    """The portraits of a corpus that has been through `clean`, from its index if that has been built."""
    messages = cleaned.messages
    if profiles is None:
        profiles = Profiles(
            messages["text"], messages["author"], part(progress, 0, 0.5), times=messages["time"]
        )
    known = profiles.known
    names = tuple(map(str, known.names))
    lengths, hours = np.array([len(text) for text in known.texts], np.int32), _hours(messages)
    progress(0.5, "Telling the languages apart")
    scopes = Scopes.of(known, hours)
    writers, style = Writers.of(profiles.occasions, lengths, scopes.members), StyleWords(known.language_codes)

    progress(0.55, "Counting capitals, punctuation and words")
    unlinked = marker_search.unlinked_texts(known)
    fixed = marker_search.fixed_markers(unlinked, lengths, hours, scopes)
    plain = Encoded.of_masked([text.replace("’", "'") for text in unlinked])
    words = Markers.joined(
        [scopes.in_own_language(marker_search.word_markers(plain, style)), marker_search.emoji_markers(plain)]
    )
    signs = marker_search.sign_markers(plain)
    tried = len(words) + len(signs) + len(profiles.postings[FlexiblePatterns.name].features)
    frames = scopes.in_own_language(_frame_markers(profiles, writers, style, tried))
    found = Markers.joined([fixed, words, signs, frames])
    chosen = _choose(found, len(fixed), profiles, writers, tried, part(progress, 0.65, 0.8))
    common = np.flatnonzero(~words.topics)
    common = common[np.argsort(-np.diff(words.starts)[common], kind="stable")[:_COMMON_WORDS]]
    shared = np.concatenate([np.arange(len(fixed)), len(fixed) + common])
    findings, kept = pd.factorize(np.concatenate([shared, *chosen]))

    parts, counts = [found.take(kept)], np.zeros(len(names), np.int64)
    readings: list[tuple[object, ...]] = []
    holding = profiles.authors_with_signatures(holding=True)
    for done, author in enumerate(holding):
        progress(0.8 + 0.2 * done / len(holding), "Reading each author’s signatures")
        signatures, table = _signature_markers(profiles, str(author))
        parts.append(signatures)
        readings += zip(*(table[name].tolist() for name in _READ), strict=True)
        counts[known.number(author)] = len(signatures)

    read = pd.DataFrame(readings, columns=_READ)
    forms = [own[:_FORMS_KEPT] for own in read.pop("forms")]
    of_style = np.bincount(
        np.repeat(np.arange(len(names)), counts)[read["category"] == STYLE], minlength=len(names)
    )
    encoded = [text.encode() for text in known.texts]
    return Portraits(
        authors=names,
        opening=names[_most_to_show(found, chosen, of_style, writers)],
        writers=writers,
        occasions=profiles.occasions,
        occasions_needed=profiles.occasions_needed,
        utf8=np.frombuffer(b"".join(encoded), np.uint8),
        text_starts=_starts(encoded),
        lengths=lengths,
        hours=hours,
        languages=scopes.languages,
        markers=Markers.joined(parts),
        rates=profiles.rates,
        tried=tried,
        shared=len(shared),
        findings=findings[len(shared) :],
        finding_starts=_starts(chosen),
        signature_starts=len(kept) + starts_of(counts),
        readings=read.astype("str"),
        forms=packed(piece for one in forms for form in one for piece in form[:3]),
        form_uses=np.array([form.uses for one in forms for form in one], np.int64),
        form_starts=_starts(forms),
    )


def _frame_markers(profiles: Profiles, writers: Writers, style: StyleWords, tried: int) -> Markers:
    """The flexible patterns of the index that some author favours, with the same counts."""
    frames = _favoured(profiles, writers, tried)
    places = frames.occurrences(profiles.known.encoded)
    names = [frames.name(column) for column in range(len(frames))]
    described = [(Kind.FRAME, style.is_topic([WrittenForm("", name, "", 1)]), name) for name in names]
    return Markers.of(described, places.columns, *places_of(places))


def _favoured(profiles: Profiles, writers: Writers, tried: int) -> Patterns:
    """The turns of phrase among the patterns that some author favours most."""
    postings = profiles.postings[FlexiblePatterns.name]
    tallies = profiles.occasions.tally(postings.starts, postings.rows, FEWEST_USES)
    strengths = writers.favour(tallies, postings.counts[tallies.columns] - tallies.texts, tried)
    order = np.lexsort((-strengths, tallies.authors))
    order = order[strengths[order] > 0]
    ranks = np.arange(len(order)) - np.searchsorted(tallies.authors[order], tallies.authors[order])
    frames = cast(Patterns, postings.features).only(
        np.unique(tallies.columns[order[ranks < _FRAMES_AN_AUTHOR]])
    )
    return frames.only(np.flatnonzero([_is_turn_of_phrase(frames.name(at)) for at in range(len(frames))]))


def _is_turn_of_phrase(name: str) -> bool:
    """A frame such as `the … !` only repeats what is said of the punctuation."""
    parts = name.split()
    return sum(part[0].isalpha() and part not in TAGS for part in parts) > (SLOT in parts)


def _signature_markers(profiles: Profiles, author: str) -> tuple[Markers, Table]:
    """An author's signatures that hold, and the table of them. A label is what was counted."""
    table, places = profiles.holding(author)
    own, parts, described = profiles.known.rows[profiles.known.number(author)], [], []
    columns = (table[name].tolist() for name in ("kind", "column", "feature", "forms", "category", "margins"))
    for marker, (kind, column, feature, forms, category, margins) in enumerate(zip(*columns, strict=True)):
        rows, begins, ends = places_of(places[kind].only(np.array([column])))
        begins, ends = begins - len(margins.before), ends + len(margins.after)
        parts.append(np.stack([np.full(len(rows), marker), own[rows], begins, ends]))
        spaced_alike = len({form.match for form in forms}) == 1
        described.append((Kind.SIGNATURE, category != STYLE, forms[0].match if spaced_alike else feature))
    return Markers.of(described, *np.concatenate(parts, axis=1)), table


def _hours(messages: pd.DataFrame) -> Ints:
    """The hour of each message, or -1.

    A date without a time of day is read as midnight exactly. Midnight is taken for that where a whole file
    has no other time, or where an author has it in a file far more often than a clock would give it.
    """
    times, files = messages["time"], messages["source"]
    midnight = (times == times.dt.floor("D")).astype(float).where(times.notna())
    own = midnight.groupby([files, messages["author"]])
    too_often = (own.transform("sum") > _MOST_AT_MIDNIGHT) & (own.transform("mean") > _SHARE_AT_MIDNIGHT)
    only_dates = too_often | (midnight.groupby(files).transform("min") == 1)
    return np.asarray(times.dt.hour.mask(only_dates & (midnight == 1)).fillna(-1), np.int8)


def _choose(
    markers: Markers, fixed: int, profiles: Profiles, writers: Writers, tried: int, progress: Progress
) -> list[Ints]:
    """Each author's markers. The `fixed` questions are also put to those who never show them."""
    occasions, totals = profiles.occasions, np.diff(markers.starts)
    asked = occasions.tally(markers.starts[: fixed + 1], markers.rows[: markers.starts[fixed]])
    used = occasions.tally(markers.starts, markers.rows, FEWEST_USES)
    used = used.take(used.columns >= fixed)
    chosen: list[Ints] = [np.zeros(0, np.int64)] * len(writers.sizes)
    for author in np.flatnonzero(writers.originals >= FEWEST_USES).tolist():
        progress(author / len(chosen), "Comparing each author with the others")
        own = Tallies.joined([asked.of_author(author, fixed), used.take(used.authors == author)])
        strengths = writers.favour(own, totals[own.columns] - own.texts, tried, markers)
        # That someone writes another language is worth saying, however many others do.
        strengths[(markers.kinds[own.columns] == Kind.LANGUAGE) & (own.texts > 0)] += 1
        chosen[author] = own.columns[
            most_telling(markers, own.columns, strengths, occasions.authors == author)
        ]
    return chosen


def _most_to_show(markers: Markers, chosen: list[Ints], signatures: Ints, writers: Writers) -> int:
    """Many kinds of style and some signatures of it, and few near-copies, of which a bot has many."""
    kinds = np.array([len(np.unique(markers.kinds[own[~markers.topics[own]]])) for own in chosen])
    merits = (kinds + np.minimum(signatures, 4) / 2) * writers.originals / writers.sizes
    return int(np.lexsort((-writers.sizes, -merits))[0])


def _starts(runs: Sequence[Sized]) -> Ints:
    return starts_of(np.array([len(run) for run in runs], np.int64))
