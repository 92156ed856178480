"""What is typical of each author: an index that is built once and then answers for any author and any k."""

from collections.abc import Hashable, Iterable, Sequence
from typing import cast

import numpy as np
import pandas as pd

from authorship.errors import SettingError
from authorship.features.encoded import Encoded, positions_of
from authorship.features.families import family_named
from authorship.features.ngrams import CharacterNgrams, WordNgrams
from authorship.features.patterns import FlexiblePatterns, Patterns
from authorship.parallel import on_threads
from authorship.profiles.grouping import group_overlapping, longest_of_each, variants_of
from authorship.profiles.held_out import HeldOut, HeldOutRecord
from authorship.profiles.known import DEFAULT_K, FEWEST_TEXTS, KnownTexts, fewest_texts, keyness
from authorship.profiles.phrases import PhraseFinder
from authorship.profiles.postings import NOBODY, Postings
from authorship.progress import Progress, silent

PAPER_KS = (2, 5, 10, 20, 50)
FILLERS = 8
"""How many of the words in a pattern's slots are listed."""


class Profiles:
    """Signatures, flexible patterns and concordances of a corpus. Shares run from 0 to 1; k is in percent.

    >>> texts = ["gurl yew ok", "so yew going", "gurl you ok", "so you going"]
    >>> profiles = Profiles(texts, ["Ada", "Ada", "Bo", "Bo"])
    >>> profiles.signatures("Ada", k=50)[["feature", "share"]].values.tolist()
    [[' yew', 1.0]]
    """

    def __init__(
        self, texts: Iterable[str], authors: Iterable[Hashable], progress: Progress = silent
    ) -> None:
        progress(0, "Reading the texts")
        self._known = known = KnownTexts(texts, authors)
        progress(0.2, "Counting n-grams and patterns")
        families = (
            CharacterNgrams(FEWEST_TEXTS),
            WordNgrams(FEWEST_TEXTS),
            FlexiblePatterns(FEWEST_TEXTS, partial_matches=False, min_word_count=known.min_word_count),
        )
        found = on_threads(lambda family: Postings.of(family, known), families)
        self._postings = {family.name: postings for family, postings in zip(families, found, strict=True)}
        progress(0.8, "Testing signatures on held-out texts")
        self._held_out = HeldOut(known, found)
        self._phrases = PhraseFinder(known.texts)

    @property
    def authors(self) -> list[Hashable]:
        return list(self._known.names)

    def authors_with_signatures(self, k: float = DEFAULT_K) -> list[Hashable]:
        """In a raw dump these are few, and asking only about them saves minutes."""
        counts = self.signature_counts([k])
        return list(counts.loc[counts["signatures"] > 0, "author"])

    def signatures(self, author: Hashable | None = None, k: float = DEFAULT_K) -> pd.DataFrame:
        """A row for each habit of one author, or of all: its longest k-signature, the rest as `variants`."""
        if author is None:
            return pd.concat(
                [self.signatures(name, k) for name in self.authors_with_signatures(k) or self.authors[:1]],
                ignore_index=True,
            )
        every = self.every_signature(author, k)
        leads = every["leads"].to_numpy()
        variants = variants_of(every["habit"].to_numpy(), leads, every["feature"].tolist())
        shown = every[leads].drop(columns="leads")
        shown["variants"] = pd.Series(variants, shown.index, dtype=object)
        return shown.sort_values("texts", ascending=False, kind="stable", ignore_index=True)

    def every_signature(self, author: Hashable, k: float = DEFAULT_K) -> pd.DataFrame:
        """All of an author's k-signatures by `habit`, each habit under the row that `leads` it."""
        number, families = self._known.number(author), self._postings.values()
        own = self._own(number)
        needed = fewest_texts(k, self._known.sizes[number : number + 1])[0]
        chosen = [np.flatnonzero((found.owners == number) & (found.counts >= needed)) for found in families]
        pairs = list(zip(families, chosen, strict=True))
        counts = np.concatenate([found.counts[columns] for found, columns in pairs])
        names = [found.features.name(column) for found, columns in pairs for column in columns.tolist()]
        places = [(found.features.occurrences(own), columns) for found, columns in pairs]
        habits = group_overlapping(own, dict(zip(self._postings, places, strict=True)), counts, counts)
        leads = longest_of_each(habits, counts, names)
        precisions, matches = self._held_out.precisions(number, counts)
        table = {
            "author": author,
            "kind": np.repeat(list(self._postings), [len(columns) for columns in chosen]),
            "feature": pd.array(names, "str"),
            "share": counts / len(own),
            "texts": counts,
            "held_out_share": self._held_out.shares(number, k, chosen),
            "held_out_precision": precisions,
            "held_out_matches": matches,
            "column": np.concatenate(chosen),
            "habit": habits,
            "leads": leads,
        }
        return pd.DataFrame(table).iloc[np.lexsort((-counts, ~leads, habits))].reset_index(drop=True)

    def held_out(self, author: Hashable, k: float = DEFAULT_K) -> HeldOutRecord:
        """How the author's k-signatures, taken together, fare on held-out texts."""
        return self._held_out.record(self._known.number(author), k)

    def patterns(self, author: Hashable | None = None, top: int = 30) -> pd.DataFrame:
        """The flexible patterns that one author, or each, favours most over the others; one habit once."""
        if author is None:
            names = list(self._known.names[self._known.sizes >= FEWEST_TEXTS]) or self.authors[:1]
            return pd.concat([self.patterns(name, top) for name in names], ignore_index=True)
        postings, own = self._postings[FlexiblePatterns.name], self._own(self._known.number(author))
        patterns, others_size = cast(Patterns, postings.features), len(self._known.texts) - len(own)
        places = patterns.occurrences(own)
        counts = places.text_counts(len(patterns))
        others = postings.counts - counts
        columns = np.flatnonzero((counts >= FEWEST_TEXTS) & (counts * others_size > others * len(own)))
        merits = keyness(counts[columns], len(own), others[columns], others_size)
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
            "keyness": merits[best],
            "fillers": pd.Series(patterns.fillers(own, places.only(columns), columns, FILLERS), dtype=object),
            "column": columns,
        }
        return pd.DataFrame(table)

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
        postings = self._postings[family_named(kind).name]
        if not 0 <= column < len(postings.features):
            raise SettingError(f"This corpus has no {kind} column {column}. Take one from its own tables.")
        rows = self._known.written_by(postings.holders(column), author, others)[:limit]
        places = postings.features.occurrences(self._known.encoded.take(rows)).only(np.array([column]))
        return self._known.concordance(
            rows, [places.spans(at, self._known.texts[row]) for at, row in enumerate(rows)]
        )

    def phrase_users(
        self, phrase: str, *, match_case: bool = False, whole_words: bool = True
    ) -> pd.DataFrame:
        """Who uses a phrase: in how many `texts`, what `share` of theirs, and how many times in all."""
        known = self._known
        rows, _ = self._phrases.find(phrase, match_case=match_case, whole_words=whole_words)
        texts, uses = (
            np.bincount(known.authors[at], minlength=len(known.names)) for at in (np.unique(rows), rows)
        )
        table = pd.DataFrame(
            {"author": known.names, "texts": texts, "share": texts / known.sizes, "uses": uses}
        )
        return table[texts > 0].sort_values("share", ascending=False, kind="stable", ignore_index=True)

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
        found, spans = self._phrases.find(phrase, match_case=match_case, whole_words=whole_words)
        rows = self._known.written_by(np.unique(found), author, others=False)[:limit]
        bounds = zip(np.searchsorted(found, rows), np.searchsorted(found, rows, side="right"), strict=True)
        return self._known.concordance(
            rows, [[(a, b) for a, b in spans[low:high].tolist()] for low, high in bounds]
        )

    def signature_counts(self, ks: Sequence[float] = PAPER_KS) -> pd.DataFrame:
        """For each k and author: their k-`signatures`, and the `texts` that hold any, also as a `share`."""
        known, tables = self._known, []
        for k in ks:
            needed = fewest_texts(k, known.sizes)
            signatures, marked = np.zeros_like(known.sizes), np.zeros(len(known.texts), bool)
            for found in self._postings.values():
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

    def _own(self, author: int) -> Encoded:
        return self._known.encoded.take(self._known.rows[author])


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
