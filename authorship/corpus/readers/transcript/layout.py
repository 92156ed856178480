"""A template that the analyst wrote, in the form in which reading shows its own: "[TIME] NAME: TEXT"."""

import re
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from os.path import commonprefix

from authorship.corpus.readers.transcript import stamps
from authorship.corpus.readers.transcript.template import FIELD, Template, has_date

_SPELLINGS = {r" ?⟨new line⟩ ?|\\n": "\n", r" ?⟨tab⟩ ?|\\t": "\t", r"\.\.\.": FIELD}
_UNKNOWN_STAMP = r"(?P<unknown>(?=[^\n]{0,30}\d)[^\n\t]{3,50}?)"


@dataclass(frozen=True)
class Layout(Template):
    written: str = ""
    names: tuple[str, ...] = ()
    """All the senders, if they are listed as in "NAME{Ada Quill|Bo}"."""
    long_names: tuple[str, ...] = ()
    """Where only a space follows a name: those that are seen to have several words."""
    told = True

    def __str__(self) -> str:
        return self.written.replace("\n", " ⟨new line⟩ ").replace("\t", " ⟨tab⟩ ").strip()

    @property
    def _name(self) -> str:
        listed = "|".join(map(re.escape, sorted(self.names or self.long_names, key=len, reverse=True)))
        others = "" if self.names else r"|[^\n\t]{1,100}?"
        return f"(?P<name>{listed}{others})" if listed else super()._name

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        if self.written.endswith("TEXT") and not self.lead.startswith("\n"):
            return super()._pattern
        parts = re.split("(NAME|TIME|TEXT)", self.written.removesuffix("TEXT").lstrip("\n"))
        fields = {"NAME": self._name, "TIME": self.stamp, "TEXT": r"(?P<text>(?s:.{0,20000}?))"}
        pattern = "".join(fields.get(part) or self._literal(part) for part in parts)
        start = r"(?:\A|(?<=\n\n))" if self.written.startswith("\n") else r"^(?!\n)"
        return re.compile(
            start + pattern + ("" if self.written.endswith("TEXT") else r"[ \t]*$"), re.MULTILINE
        )


def laid_out(written: str, text: str) -> Layout | None:
    """The layout with the kind of stamp that `text` has. None if no message is written so."""
    listed = re.search(r"(?<=NAME)\{(.+?)\}", written)
    written = written.replace(listed[0], "") if listed else written
    for spelling, sign in _SPELLINGS.items():
        written = re.sub(spelling, sign, written)
    if written == "NAME\nTEXT":  # Only a blank line can show where such a message ends.
        written = f"\n{written}"
    lead, first, *rest = re.split("(NAME|TIME)", written.replace("TEXT", "", written.endswith("TEXT")))
    gap = rest[0] if len(rest) > 1 else ""
    names = tuple(name.strip() for name in listed[1].split("|")) if listed else ()
    kinds = (stamps.PLAIN, stamps.WORDY, stamps.DAY_ONLY, _UNKNOWN_STAMP) if "TIME" in written else ("",)
    best, most = None, 0.0
    for kind in kinds:
        layout = Layout(
            kind and rf"(?<!\d){kind}", first == "NAME", lead, gap, rest[-1], False, written, names
        )
        found = [one.stamp for one in layout.headers(text) if one.name]
        # Almost anything passes for a stamp of an unknown form, so that has to explain much more.
        if (count := len(found) / (2 if kind == _UNKNOWN_STAMP else 1)) > most:
            best, most = replace(layout, dated=sum(map(has_date, found)) > len(found) / 2), count
    if best and not best.name_first and best.closing == " ":
        return replace(best, long_names=_long_names(best, text))
    return best


def _long_names(layout: Layout, text: str) -> tuple[str, ...]:
    """The words with which all of a sender's lines begin, up to the first in lower case."""
    lines: dict[str, list[list[str]]] = {}
    for header in layout.headers(text):
        words = text[header.end : header.end + 100].partition("\n")[0].split()
        lines.setdefault(header.name, []).append(list(takewhile(lambda word: not word.islower(), words[:-1])))
    shared = {name: commonprefix(words) for name, words in lines.items() if name and words[1:]}  # noqa: RUF071
    return tuple(" ".join([name, *words]) for name, words in shared.items() if words)
