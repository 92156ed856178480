"""Undoing the artefacts of collection, so that how a file was saved never counts as someone's style.

Every text passes through `normalise`: known or questioned, read from a file, given in a frame or pasted.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from authorship.text import artefacts
from authorship.text.addresses import join_isolated, with_whole_mentions
from authorship.text.artefacts import Artefact
from authorship.text.cells import matches

_COMBINING = "[\u0300-\u036f\u0653-\u0655\u1160-\u11ff\u3099\u309a]"
_ANY_ARTEFACT = "|".join(
    [
        r"""^\s*[bu]['"]|\\[xuU]|_x000|<[a-zA-Z/]|&[#a-zA-Z0-9]+;|\*\*\*|\*END|\r""",
        *(
            artefacts.MOJIBAKE,
            artefacts.INVISIBLE,
            r"\x{a0}",
            artefacts.LIGATURE,
            artefacts.BULLET,
            artefacts.ISOLATED_NAME,
        ),
        artefacts.FORUM_QUOTATION,
        _COMBINING,
    ]
)
_ABOUT_CODE = (
    r"(?i:\b(?:x?html5?|xml|css|markup|(?:un)?escap(?:e|es|ed|ing)|entit(?:y|ies)|ampersands?|(?:en|de)cod\w+"
    r"|unicode|utf-?8|python|literals?|tags?)\b)"
)
_BARE_AMPERSAND = r"&[#a-zA-Z0-9]*(?:[^a-zA-Z0-9;#]|$)"
_CODE_PAGES = ("sloppy-windows-1252", "latin-1", "mac_roman")
_HABIT = 5
"""So many marked texts by one author are a tool's work, even if others of theirs were saved unmarked."""

_Flags = NDArray[np.bool_]


class Normalised(NamedTuple):
    texts: pd.Series
    artefacts: NDArray[np.int16]
    """For each text, the sum of the `Artefact`s that were undone."""


def normalise_names(names: pd.Series, encoding: str | None = None) -> pd.Series:
    """Only what an encoding did to them. Two names that differ in their tags may be two people."""
    plain = names.mask(
        literal := matches(names, artefacts.LITERAL), names[literal].map(artefacts.from_literal)
    )
    return normalise(plain, as_typed=True, encoding=encoding).texts.str.replace("\xa0", " ")


def normalise(
    texts: pd.Series,
    authors: pd.Series | None = None,
    *,
    as_typed: bool = False,
    encoding: str | None = None,
) -> Normalised:
    """Normalise the texts of one file, numbered from 0. Line ends become LF and accents are composed.

    A mark that a person could have typed is judged on all the texts of its author, and without `authors`
    on its own text. `as_typed` says that the format escapes nothing, or that its reader has undone that.
    `encoding` is the one in which the file was read.
    """
    undone = np.zeros(len(texts), np.int16)
    if encoding and (recoded := _misread(texts, encoding)) is not None:
        undone[(recoded != texts).to_numpy()] = Artefact.MOJIBAKE
        texts = recoded
    found = matches(texts, _ANY_ARTEFACT)
    if found.any():
        normaliser = _Normaliser(texts, found, authors)
        normaliser.run(as_typed)
        undone[found] |= normaliser.undone
        texts = texts.mask(found, normaliser.texts)
    return Normalised(texts, undone)


def normalise_mentions(rows: pd.DataFrame) -> pd.DataFrame:
    """The last step for the result of `tidy_rows`, once the authors of all files are known."""
    whole = with_whole_mentions(rows["text"], rows["author"].unique())
    changed = (whole != rows["text"]).to_numpy()
    return rows.assign(text=whole, artefacts=rows["artefacts"] | changed * np.int16(Artefact.SPLIT_MENTION))


def _misread(texts: pd.Series, encoding: str) -> pd.Series | None:
    """The texts as they were written, if most are mojibake of their own file's code page."""
    if re.match("(?i)utf|ascii", encoding):
        return None
    sample = texts[matches(texts, r"[^\x00-\x7f]")].head(500)
    if sum(artefacts.from_mojibake(text, encoding) != text for text in sample) <= len(sample) / 2:
        return None
    return texts.map(partial(artefacts.from_mojibake, encoding=encoding, damaged=True))


class _Normaliser:
    """The texts of a file that may have a mark, as one mark after another is undone, the outermost first."""

    def __init__(self, texts: pd.Series, found: _Flags, authors: pd.Series | None) -> None:
        self.texts = texts[found]
        self.undone = np.zeros(len(self.texts), np.int16)
        self._all, self._found = texts, found
        self._authors = None if authors is None else pd.factorize(authors)[0]

    def run(self, as_typed: bool) -> None:
        import ftfy

        if not as_typed:
            self._undo(Artefact.BYTE_LITERAL, self._literals(), artefacts.from_literal)
            codes = self._by_a_tool(artefacts.ESCAPE_CODE) & ~self._has(artefacts.TYPED_CODE)
            self._undo(Artefact.ESCAPE_CODES, codes, artefacts.from_escape_codes)
        self._undo(Artefact.LOOSE_ACCENTS, self._has(_COMBINING), artefacts.composed)
        self._undo_mojibake()
        self._undo(
            Artefact.INVISIBLE, self._has(artefacts.INVISIBLE), partial(re.sub, artefacts.INVISIBLE, "")
        )
        self._undo(
            Artefact.INVISIBLE, self._has(artefacts.FIXED_SPACES), lambda text: text.replace("\xa0", " ")
        )
        self.texts = self.texts.str.replace("\r\n", "\n").str.replace("\r", "\n")
        if not as_typed:
            self._undo(Artefact.HTML_TAGS, self._tagged(), artefacts.from_tags)
            self._undo(Artefact.HTML_ENTITIES, self._escaped(), artefacts.from_entities)
            self._undo(
                Artefact.QUOTATION, self._has(artefacts.FORUM_QUOTATION), artefacts.without_forum_quotations
            )
        self._undo(Artefact.LIGATURES, self._has(artefacts.LIGATURE), ftfy.fixes.fix_latin_ligatures)
        self._undo(Artefact.WORD_LAYOUT, self._has(artefacts.BULLET), partial(re.sub, artefacts.BULLET, ""))
        self._undo(Artefact.GUTENBERG, self._has(artefacts.GUTENBERG), artefacts.without_gutenberg)
        self._undo(Artefact.SPLIT_MENTION, self._has(artefacts.ISOLATED_NAME), join_isolated)
        self._undo(Artefact.LOOSE_ACCENTS, self._has(_COMBINING), artefacts.composed)

    def _has(self, pattern: str) -> _Flags:
        return matches(self.texts, pattern)

    def _undo(self, artefact: Artefact, chosen: _Flags, undo: Callable[[str], str]) -> None:
        if chosen.any():
            plain = self.texts[chosen].map(undo)
            self.undone[np.flatnonzero(chosen)[(plain != self.texts[chosen]).to_numpy()]] |= artefact
            self.texts = self.texts.mask(chosen, plain)

    def _count(self, flags: _Flags) -> NDArray[np.int64]:
        """For each text, how many of its author's are flagged. `flags` covers all texts, or those found."""
        everywhere = len(flags) == len(self._all)
        if self._authors is None:
            return (flags[self._found] if everywhere else flags).astype(np.int64)
        own = self._authors[self._found]
        return np.bincount((self._authors if everywhere else own)[flags], minlength=own.max() + 1)[own]

    def _literals(self) -> _Flags:
        """One plain b'abc' among an author's other texts was typed."""
        shaped = self._has(artefacts.LITERAL)
        if not shaped.any():
            return shaped
        literal = shaped & ~self._has(artefacts.NO_LITERAL)
        count = self._count(literal)
        usual = (count > 1) | (2 * count >= self._count(np.ones(len(self._all), bool)))
        return (literal & usual) | (shaped & ((count > 1) | self._has(r"\\x")))

    def _by_a_tool(self, pattern: str) -> _Flags:
        """The texts with `pattern`, unless their author types it: in talk about code, or beside the very
        signs that a tool would have escaped.
        """
        marked = self._has(pattern)
        if not marked.any():
            return marked
        near = f"{_ABOUT_CODE}.{{0,60}}(?:{pattern})|(?:{pattern}).{{0,60}}{_ABOUT_CODE}|`(?:{pattern})`"
        typed = marked.copy()
        typed[marked] = matches(self.texts[marked], near)
        bare = np.zeros(len(self._all), bool)
        if pattern == artefacts.AMPERSAND:
            bare = matches(self._all.mask(self._found, self.texts), _BARE_AMPERSAND)
        count = self._count(marked & ~typed & ~bare[self._found])
        against = self._count(typed) + self._count(bare)
        # Where the file as a whole is not escaped, one mark proves nothing about its author.
        least = 2 if self._authors is not None and bare.sum() >= marked.sum() else 1
        repeated = self._has(f"(?s)(?:{pattern}).*(?:{pattern})")
        return (
            marked
            & ((count >= least) | repeated)
            & ((count > against) | (self._count(marked & ~typed) >= _HABIT))
        )

    def _tagged(self) -> _Flags:
        """Emphasis counts as a tool's only where the file's texts are HTML. A script shows typing."""
        laid_out = self._by_a_tool(artefacts.LAYOUT_TAG) & ~self._has(f"(?i)<script|{artefacts.TYPED_TAG}")
        return (
            laid_out | self._by_a_tool(artefacts.TAG)
            if laid_out.any() and self._authors is not None
            else laid_out
        )

    def _escaped(self) -> _Flags:
        """Some tools leave "&" as it is, so a plain one speaks only against "&amp;"."""
        others = self._by_a_tool(artefacts.OTHER_ENTITY)
        return self._has(artefacts.ENTITY) & (self._count(others | self._by_a_tool(artefacts.AMPERSAND)) > 0)

    def _undo_mojibake(self) -> None:
        """ftfy leaves a text that might be meant. It is not, in a sure case or if its author has others."""
        import ftfy

        suspect = self._has(artefacts.MOJIBAKE)
        self._undo(Artefact.MOJIBAKE, suspect, ftfy.fix_encoding)
        self._recode(suspect & self._has(artefacts.SURE_MOJIBAKE))
        self._recode(suspect & (self._count((self.undone & Artefact.MOJIBAKE) > 0) > 1))

    def _recode(self, chosen: _Flags) -> None:
        for encoding in _CODE_PAGES:
            left = chosen & ((self.undone & Artefact.MOJIBAKE) == 0)
            self._undo(Artefact.MOJIBAKE, left, partial(artefacts.from_mojibake, encoding=encoding))
