"""How each author builds sentences: an index of part-of-speech patterns, built once."""

from collections.abc import Hashable, Iterable

import numpy as np
import pandas as pd

from authorship.errors import SettingError
from authorship.features.pos_mining import decode, find
from authorship.features.pos_patterns import PosSettings, PosSignatures, join_texts
from authorship.profiles.known import FEWEST_TEXTS, KnownTexts, keyness
from authorship.progress import Progress, part, silent
from authorship.text.spans import joined
from authorship.text.tag_names import plain_words
from authorship.text.tagging import tag


class PosProfiles:
    """The authors' signatures of tag patterns, with a concordance. Shares are of sentences, from 0 to 1."""

    def __init__(
        self,
        texts: Iterable[str],
        authors: Iterable[Hashable],
        settings: PosSettings | None = None,
        progress: Progress = silent,
    ) -> None:
        self.settings = settings or PosSettings()
        self._known = known = KnownTexts(texts, authors)
        self._tagged = tag(known.texts, self.settings.tagger, part(progress, 0, 0.9))
        progress(0.9, "Finding part-of-speech patterns")
        by_author = join_texts(self._tagged, np.arange(len(known.texts)), known.authors)
        self._found = PosSignatures.of(self._tagged, by_author, self.settings)
        self._revised = self._found.revised
        self._totals = self._found.counts.sum(axis=0)

    def patterns(self, author: Hashable | None = None, top: int = 30) -> pd.DataFrame:
        """The patterns in the signature of one author, or of each, that they use most above the others.

        `only_this_author` marks the paper's revised signature: patterns that are among nobody else's most
        frequent, though others may use them. These are listed even beyond `top`.
        """
        if author is None:
            return pd.concat([self.patterns(name, top) for name in self._known.names], ignore_index=True)
        number, found = self._known.number(author), self._found
        size = max(int(found.sentence_counts[number]), 1)
        others_size = max(int(found.sentence_counts.sum() - found.sentence_counts[number]), 1)
        counts, others = found.counts[number], self._totals - found.counts[number]
        columns = np.flatnonzero(found.signatures[number] & (counts >= FEWEST_TEXTS))
        merits = keyness(counts[columns], size, others[columns], others_size)
        order = np.argsort(-merits, kind="stable")
        order = order[
            (np.arange(len(order)) < top) & (merits[order] > 0) | self._revised[number, columns[order]]
        ]
        columns = columns[order]
        tags = [[self._tagged.names[at] for at in decode(code)] for code in found.patterns[columns].tolist()]
        table = {
            "author": author,
            "pattern": pd.array([" ".join(names) for names in tags], "str"),
            "share": counts[columns] / size,
            "others_share": others[columns] / others_size,
            "description": pd.array([plain_words(names) for names in tags], "str"),
            "only_this_author": self._revised[number, columns],
            "sentences": counts[columns],
            "others_sentences": others[columns],
            "keyness": merits[order],
            "column": columns,
        }
        return pd.DataFrame(table)

    def concordance(
        self, column: int, author: Hashable | None = None, *, others: bool = False, limit: int = 200
    ) -> pd.DataFrame:
        """The first messages that hold a pattern: anyone's, an author's, or with `others` everyone else's."""
        known, tagged = self._known, self._tagged
        if not 0 <= column < len(self._found.patterns):
            raise SettingError(
                f"This corpus has no tag pattern {column}. Take a `column` from its own table."
            )
        rows = known.written_by(np.arange(len(known.texts)), author, others)
        sentences, places = tagged.sentences_of(rows)
        found = find(tagged, sentences, self._found.patterns[[column]], gap=self.settings.gap, once=False)
        holders = rows[places[found.sentences]]
        shown = np.unique(holders)[:limit]
        bounds = zip(np.searchsorted(holders, shown), np.searchsorted(holders, shown, "right"), strict=True)
        spans = np.column_stack([tagged.begins[found.first], tagged.ends[found.last]])
        return known.concordance(shown, [joined(spans[low:high].tolist()) for low, high in bounds])
