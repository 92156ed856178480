"""What is typical of each author: an index that is built once and then answers for any author and any k."""

from collections.abc import Hashable, Iterable, Sequence
from functools import cached_property
from typing import cast

import numpy as np
import pandas as pd

from authorship.arrays import Bools, Ints, positions_of
from authorship.errors import SettingError
from authorship.features.encoded import Encoded
from authorship.features.family import Features, Occurrences
from authorship.features.ngrams import CharacterNgrams, WordNgrams
from authorship.features.patterns import SLOT, FlexiblePatterns, Patterns
from authorship.features.style_runs import StyleRuns
from authorship.parallel import on_threads
from authorship.profiles.chance import Occasions, occasions_needed
from authorship.profiles.forms import InWords, Margins
from authorship.profiles.grouping import group_overlapping
from authorship.profiles.habit_table import (
    FeatureCounts,
    Grouped,
    Table,
    as_frame,
    best_first,
    by_habit,
    leading,
    rows_of,
)
from authorship.profiles.held_out import HeldOutRecord, HeldOutSignatures, pattern_records
from authorship.profiles.known import DEFAULT_K, FEWEST_TEXTS, KnownTexts, fewest_texts, keyness
from authorship.profiles.phrases import FILLERS, PhraseFinder
from authorship.profiles.postings import NOBODY, Postings, families
from authorship.profiles.quotable import is_slight, quotable_first
from authorship.profiles.rates import Rates
from authorship.profiles.reading import FeatureReader
from authorship.profiles.typed_patterns import LITERAL_DOTS
from authorship.progress import Progress, silent
from authorship.text.masking import END, START, show

PAPER_KS = (2, 5, 10, 20, 50)


class Profiles:
    """Signatures, flexible patterns and concordances of a corpus. Shares run from 0 to 1; k is in percent.

    >>> texts = ["gurl yew ok", "so yew going", "gurl you ok", "so you going"]
    >>> profiles = Profiles(texts, ["Ada", "Ada", "Bo", "Bo"])
    >>> profiles.signatures("Ada", k=50)[["feature", "share"]].values.tolist()
    [[' yew', 1.0]]
    """

    def __init__(
        self,
        texts: Iterable[str],
        authors: Iterable[Hashable],
        progress: Progress = silent,
        *,
        times: "pd.Series | None" = None,
        least_k: float = 0,
        kinds: Sequence[str] | None = None,
    ) -> None:
        """With `times`, an author's texts of one day count as one occasion.

        An index for a single question is quicker with `least_k` and `kinds`. It then lacks the n-grams under
        that k, and the other families.
        """
        progress(0, "Reading the texts")
        self.known = known = KnownTexts(texts, authors, times)
        self.occasions_needed = occasions_needed(known)
        progress(0.2, "Counting n-grams and patterns")
        every = families(known, int(fewest_texts(least_k, known.sizes).min()))
        chosen = list(kinds or every)
        found = on_threads(lambda kind: Postings.of(every[kind], known), chosen[::-1])  # The slowest first.
        self.postings = dict(zip(chosen, found[::-1], strict=True))
        progress(0.8, "Testing signatures against chance")

    @cached_property
    def occasions(self) -> Occasions:
        return Occasions.of(self.known.texts, self.known.authors, pd.Series(self.known.times))

    def _holds(self, kind: str, columns: Ints) -> Bools:
        """For some signatures."""
        found = self.postings[kind]
        occasions = self.occasions.count(found.starts, found.rows, columns)
        return np.asarray(occasions >= self.occasions_needed[found.owners[columns]])

    @cached_property
    def _held_out(self) -> HeldOutSignatures:
        return HeldOutSignatures(self.known, list(self.postings.values()))

    @cached_property
    def rates(self) -> Rates:
        return Rates.of(self.known, self.occasions)

    def for_storing(self) -> "Profiles":
        """Itself, with the held-out matches and rates that every list needs, and without the encoded texts.

        Those are over half of its size, and one author's are quickly made again.
        """
        _ = self._held_out, self.rates
        vars(self.known).pop("encoded", None)
        return self

    @cached_property
    def phrases(self) -> PhraseFinder:
        return PhraseFinder(self.known)

    @property
    def authors(self) -> list[Hashable]:
        return list(self.known.names)

    def authors_with_signatures(self, k: float = DEFAULT_K, *, holding: bool = False) -> list[Hashable]:
        """Those with any k-signature, or with one that holds. In a raw dump these are few."""
        needed, owners = fewest_texts(k, self.known.sizes), []
        for kind, found in self.postings.items():
            columns = np.flatnonzero((found.owners != NOBODY) & (found.counts >= needed[found.owners]))
            owners.append(found.owners[columns[self._holds(kind, columns)] if holding else columns])
        return list(self.known.names[np.unique(np.concatenate(owners))])

    def signatures(
        self, author: Hashable | None = None, k: float = DEFAULT_K, *, held_out: bool = True
    ) -> pd.DataFrame:
        """A row for each habit of one author, or of all: its longest k-signature, the rest as `variants`.

        Those that hold come first, and among them those of style. `held_out` adds their held-out record.
        """
        if author is None:
            names = self.authors_with_signatures(k) or self.authors[:1]
            return pd.concat([self.signatures(one, k, held_out=held_out) for one in names], ignore_index=True)
        return self.signatures_by_k(author, [k], held_out=held_out)[k]

    def signatures_by_k(
        self, author: Hashable, ks: Sequence[float], *, held_out: bool = True
    ) -> dict[float, pd.DataFrame]:
        """An author's `signatures` at each k, for which their texts are searched only once."""
        tables, found = {}, None
        for k in sorted(ks):
            found = self._grouped(author, k, among=found)
            listed = leading(self._with_record(found.table, author, k) if held_out else found.table)
            tables[k] = as_frame(best_first(found.read(listed)))
        return tables

    def every_signature(
        self, author: Hashable, k: float = DEFAULT_K, *, held_out: bool = True
    ) -> pd.DataFrame:
        """All of an author's k-signatures by `habit`, each habit under the row that `leads` it."""
        found = self._grouped(author, k)
        table = self._with_record(found.table, author, k) if held_out else found.table
        return as_frame(found.read(by_habit(table)))

    def holding(self, author: Hashable, k: float = DEFAULT_K) -> tuple[Table, dict[str, Occurrences]]:
        """The rows of `signatures` that hold, and by kind where features occur in the author's texts."""
        found = self._grouped(author, k)
        every = by_habit(found.table)
        return best_first(found.read(rows_of(every, every["leads"] & every["holds"]))), found.places

    def _grouped(self, author: Hashable, k: float, among: Grouped | None = None) -> Grouped:
        """The features in `k` percent of the author's texts and in nobody else's.

        `among` is an earlier result for this author, at a lower k.
        """
        number = self.known.number(author)
        reader = among.reader if among else FeatureReader(self.known, number)
        needed, used = fewest_texts(k, self.known.sizes[number : number + 1])[0], {}
        for kind, found in self.postings.items():
            owned = np.flatnonzero(found.owners == number)
            columns = owned[found.counts[owned] >= needed]
            places = (
                among.places[kind].only(columns) if among else _places(found.features, reader.own, columns)
            )
            occasions = self.occasions.count(found.starts, found.rows, columns)
            texts = found.counts[columns]
            used[kind] = FeatureCounts(
                found.features, columns, places, texts, np.zeros_like(texts), occasions
            )
        return Grouped.of(reader, used, self.occasions_needed[number])

    def _with_record(self, every: Table, author: Hashable, k: float) -> Table:
        number, columns = self.known.number(author), list(every.items())
        chosen = [every["column"][every["kind"] == kind] for kind in self.postings]
        precisions, matches = self._held_out.precisions(number, every["texts"])
        record = {
            "held_out_share": self._held_out.shares(number, k, chosen),
            "held_out_precision": precisions,
            "held_out_matches": matches,
        }
        return dict(columns[:5]) | record | dict(columns[5:])

    def held_out(self, author: Hashable, k: float = DEFAULT_K) -> HeldOutRecord:
        """How the author's k-signatures, taken together, fare on held-out texts."""
        return self._held_out.record(self.known.number(author), k)

    def patterns(
        self, author: Hashable | None = None, top: int = 30, *, details: bool = True
    ) -> pd.DataFrame:
        """The flexible patterns that one author, or each, favours most over the others; one habit once.

        Those with words lead, and those that are `slight` come last. `details` adds what fills their slots,
        and their held-out record.
        """
        if author is None:
            names = list(self.known.names[self.known.sizes >= FEWEST_TEXTS]) or self.authors[:1]
            tables = on_threads(lambda name: self.patterns(name, top, details=details), names)
            return pd.concat(tables, ignore_index=True)
        number, postings = self.known.number(author), self.postings[FlexiblePatterns.name]
        own = self.known.encode(self.known.rows[number])
        patterns, others_size = cast(Patterns, postings.features), len(self.known.texts) - len(own)
        places = patterns.occurrences(own)
        counts = places.text_counts(len(patterns))
        others = postings.counts - counts
        repeated = np.flatnonzero(counts >= FEWEST_TEXTS)
        columns = repeated[counts[repeated] * others_size > others[repeated] * len(own)]
        strengths = keyness(counts[columns], len(own), others[columns], others_size)
        merits = quotable_first(patterns, columns, counts[columns], strengths, self.known.language_codes)
        habits = group_overlapping(own, {FlexiblePatterns.name: (places, columns)}, counts[columns], merits)
        order = np.argsort(-merits, kind="stable")
        best = order[np.unique(habits[order], return_index=True)[1]][: max(top, 0)]
        columns = columns[best]
        table = {
            "author": author,
            "pattern": pd.array([patterns.name(column) for column in columns.tolist()], "str"),
            "share": counts[columns] / len(own),
            "others_share": others[columns] / others_size,
            "texts": counts[columns],
            "others_texts": others[columns],
            "keyness": strengths[best],
            "column": columns,
            "slight": is_slight(counts[columns], strengths[best]),
        }
        if details:
            fillers = patterns.fillers(own, places.only(columns), columns, FILLERS)
            table["fillers"] = pd.Series(fillers, dtype=object)
            table |= pattern_records(self.known, self._held_out.folds, postings, number, repeated, columns)
        return pd.DataFrame(table)

    def frequent_words(self) -> list[str]:
        """The words and signs that are too frequent in this corpus to fill a slot, in alphabetical order."""
        vocabulary = cast(Patterns, self.postings[FlexiblePatterns.name].features).vocabulary
        spellings = (vocabulary.spellings[number] for number in np.flatnonzero(vocabulary.common).tolist())
        words = (
            LITERAL_DOTS if word == SLOT else show(word) for word in spellings if word not in (START, END)
        )
        return sorted(words, key=str.casefold)

    def concordance(
        self,
        kind: str,
        column: int,
        author: Hashable | None = None,
        *,
        others: bool = False,
        limit: int = 200,
    ) -> pd.DataFrame:
        """The first messages that hold a feature: anyone's, an author's, or with `others` everyone else's."""
        if kind not in self.postings:
            raise SettingError(
                f"There is no feature family {kind!r}. Choose from {', '.join(self.postings)}."
            )
        postings = self.postings[kind]
        if not 0 <= column < len(postings.features):
            raise SettingError(f"This corpus has no {kind} column {column}. Take one from its own tables.")
        rows = self.known.written_by(postings.holders(column), author, others)[:limit]
        places = postings.features.occurrences(self.known.encode(rows)).only(np.array([column]))
        margins, texts = self._margins(kind, column), [self.known.texts[row] for row in rows]
        return self.known.concordance(
            rows, [margins.around(places.spans(at, text), text) for at, text in enumerate(texts)]
        )

    def _margins(self, kind: str, column: int) -> Margins:
        """Those with which an n-gram is listed as a signature."""
        postings = self.postings[kind]
        if kind not in (CharacterNgrams.name, WordNgrams.name) or postings.owners[column] == NOBODY:
            return Margins()
        rows = postings.holders(column)
        texts = self.known.encode(rows)
        places = _places(postings.features, texts, np.array([column]))
        words = InWords([self.known.texts[row] for row in rows.tolist()], texts)
        return words.read(*texts.extents(places.symbols, places.first, places.last))[2]

    def phrase_users(
        self, phrase: str, *, match_case: bool = False, whole_words: bool = True
    ) -> pd.DataFrame:
        """Who uses a phrase: in how many `texts`, what `share` of theirs, and how many times in all."""
        return self.phrases.find(phrase, match_case=match_case, whole_words=whole_words).users().iloc[:, :4]

    def phrase_concordance(
        self,
        phrase: str,
        author: Hashable | None = None,
        *,
        match_case: bool = False,
        whole_words: bool = True,
        limit: int = 200,
    ) -> pd.DataFrame:
        """The first messages that hold a phrase, by anyone or by one author."""
        uses = self.phrases.find(phrase, match_case=match_case, whole_words=whole_words)
        return uses.concordance(author, limit)

    def signature_counts(self, ks: Sequence[float] = PAPER_KS) -> pd.DataFrame:
        """For each k and author: their k-`signatures`, and the `texts` that hold any, also as a `share`.

        As in the paper, there are none of style among them.
        """
        known, tables = self.known, []
        families = [found for kind, found in self.postings.items() if kind != StyleRuns.name]
        for k in ks:
            needed = fewest_texts(k, known.sizes)
            signatures, marked = np.zeros_like(known.sizes), np.zeros(len(known.texts), bool)
            for found in families:
                columns = np.flatnonzero((found.owners != NOBODY) & (found.counts >= needed[found.owners]))
                signatures += np.bincount(found.owners[columns], minlength=len(signatures))
                marked[found.rows[positions_of(found.starts, columns)[0]]] = True
            texts = np.bincount(known.authors[marked], minlength=len(signatures))
            table = {"k": k, "author": known.names, "signatures": signatures, "texts": texts}
            tables.append(pd.DataFrame(table).assign(share=texts / known.sizes))
        return pd.concat(tables, ignore_index=True)

    def authors_by_signatures(self, ks: Sequence[float] = PAPER_KS) -> pd.DataFrame:
        """The paper's figure 1: for each k, the `authors` with at least so many `signatures`."""
        return _at_least(self.signature_counts(ks), "signatures")

    def authors_by_marked_texts(self, ks: Sequence[float] = PAPER_KS) -> pd.DataFrame:
        """The paper's figure 2: for each k, the `authors` with at least so many `texts` that hold one."""
        return _at_least(self.signature_counts(ks), "texts")


def _places(features: Features, texts: Encoded, columns: Ints) -> Occurrences:
    if not len(columns):  # Nothing to look for.
        return Occurrences(texts.words, np.zeros(len(texts) + 1, np.int64), *np.zeros((3, 0), np.int32))
    return features.occurrences(texts).only(columns)


def _at_least(counts: pd.DataFrame, measure: str) -> pd.DataFrame:
    """Step curves: a point at 1, and at each value that an author has."""
    points = []
    for k, group in counts.groupby("k"):
        values = np.sort(group[measure].to_numpy())
        steps = np.union1d(values[values > 0], [1])
        points.append(
            pd.DataFrame({"k": k, measure: steps, "authors": len(values) - np.searchsorted(values, steps)})
        )
    return pd.concat(points, ignore_index=True)
