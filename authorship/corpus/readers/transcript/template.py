"""The template with which each message opens: a name and perhaps a stamp, between fixed signs.

A `Layout` is one that the analyst wrote, in the form in which reading shows its own: "[TIME] NAME: TEXT".
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import takewhile
from os.path import commonprefix
from typing import ClassVar, NamedTuple

from authorship.corpus.ranks import LABEL
from authorship.corpus.readers.transcript import stamps

FIELD = "…"
"""In a template's signs, a field that varies and is no name, such as "[Server thread/INFO]" or "#channel"."""
ANY_FIELD = r"(?:\[[^\]\n]{1,40}\]|#\S{1,40})"
REMARK = r"(?: ?\([^()\n]{1,80}\)(?=[ \t]*$))?"
"""As in "(Read by you after 2 minutes)", at the end of a stamp's line."""
EVENT_MARK = r"(?:\*+|-!-|=!=|===|-+>|<-+|--+|-\S+-)\s"
"""What an IRC client puts where the name would be."""

_NOT_TEXT = re.compile(
    r"[\u200f\u202a-\u202c\u2066\u2067]|(?<![^\n\d])\u200e(?=[\d\[/.-])"  # Marks of direction around a stamp.
    r"|\x1b\[[0-9;]*m|\x03\d{0,2}(?:,\d\d?)?|[\x02\x0f\x16\x1d\x1e\x1f]"  # IRC's colours.
)
_UNSEEN = dict.fromkeys(map(ord, "\u200e\u2068\u2069"))
_NO_NAME = re.compile(rf"\A{EVENT_MARK}|[:：](?:\s|$)|://|\d:\d\d|{stamps.FULL_DATE}|\A[<>|]|[?!] \w")
_PAIRS = (("(", ")"), ("[", "]"), ("<", ">"))
_QUOTES = '"“”„«»'
_MOST_WORDS = 7
_RECIPIENT = re.compile(r"(.+?) +(?:to|an|à|a|para|aan|till|->|→) +(.+?) ?(\([^()]*\))?")
_STATUS = re.compile(r" \((?:pinned|edited)\)$")


_SPELLINGS = {r" ?⟨new line⟩ ?|\\n": "\n", r" ?⟨tab⟩ ?|\\t": "\t", r"\.\.\.": FIELD}
_UNKNOWN_STAMP = r"(?P<unknown>(?=[^\n]{0,30}\d)[^\n\t]{3,50}?)"


class Header(NamedTuple):
    """Where an entry begins. One without a `name` is an event, such as someone joining."""

    start: int
    end: int
    name: str
    stamp: re.Match[str]


@dataclass(frozen=True)
class Template:
    """`lead`, the stamp, `gap`, the name and `closing`; or the same with the name first."""

    stamp: str
    """One of the patterns in `stamps`, or empty."""
    name_first: bool
    lead: str
    gap: str
    closing: str
    dated: bool = False
    """Whether every stamp has a date. A typed line that ends in a bare time is then no header."""
    told: ClassVar[bool] = False
    """Whether the analyst gave it."""

    @property
    def known(self) -> bool:
        """WhatsApp's forms, on Android and on iOS."""
        return self.dated and self.certain and (self.lead + self.gap + self.closing) in {" - : ", "[] : "}

    @property
    def labelled(self) -> bool:
        """Whether a word such as "From" announces the name."""
        return not self.name_first and bool(re.search(r"\w", self.gap))

    @property
    def angled(self) -> bool:
        """IRC's "<nick>". Such a log has no message of several lines."""
        return (self.lead if self.name_first else self.gap).endswith("<") and self.closing.startswith(">")

    @property
    def is_irc(self) -> bool:
        """WeeChat sets the nick between tabs."""
        return self.angled or (self.dated and self.gap == self.closing == "\t")

    @property
    def enclosed(self) -> bool:
        """Whether the stamp stands in brackets."""
        return (self.gap if self.name_first else self.lead).endswith(("[", "("))

    @property
    def set_apart(self) -> bool:
        """Whether a date and the signs beside it show a header, whatever stands in the name's place."""
        return self.dated and "\n" not in self.gap and (self.enclosed or bool(self.gap.strip(" ,")))

    @property
    def one_line(self) -> bool:
        return "\n" not in self.gap + self.closing

    @property
    def certain(self) -> bool:
        """Whether only a chat is written like this, whatever its names."""
        if self.name_first or self.stamp == stamps.DAY_ONLY or not self.one_line:
            return False
        return self.angled or (
            self.closing.lstrip().startswith((":", "：")) and (self.dated or self.enclosed)
        )

    def __str__(self) -> str:
        """
        >>> str(Template("", True, "<", "", "> "))
        '<NAME> TEXT'
        """
        time = "TIME" if self.stamp else ""
        first, second = ("NAME", time) if self.name_first else (time, "NAME")
        return _shown(f"{self.lead}{first}{self.gap}{second}{self.closing}TEXT")

    @property
    def _name(self) -> str:
        return r"(?P<name>[^\n\t]{1,100}?)"

    def _literal(self, signs: str) -> str:
        """Any number of spaces stands for a space, and the end of a line for the last one."""
        field = r"[^\n]{0,200}?" if self.told else ANY_FIELD
        special = {"\n": r"[ \t]*+(?:\n|\Z)[ \t]*+", "": r"(?:[^\S\t\n]++|$)", "-": "[-–]", FIELD: field}
        return "".join(
            special.get(one.strip(" "), re.escape(one)) for one in re.findall(r" *\n *| +|.", signs)
        )

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        lead, gap, closing = map(self._literal, (self.lead, self.gap, self.closing))
        name = self._name
        if self.closing == ":":  # Not that of a link or a time.
            closing += r"(?!//|(?<=\d:)\d\d)"
        if self.name_first:
            stamp = self.stamp and self.stamp + (REMARK if self.closing.startswith("\n") else "")
            if self.set_apart and not self.told:  # A bot's badge may take the name's place.
                name = r"(?P<name>[^\n\t]{0,100}?)"
            return re.compile(rf"^{lead}{name}{gap}{stamp}{closing}", re.MULTILINE)
        # Without a name, a line is still an entry if the stamp and the first signs after it are there.
        opening = self._literal(re.split(rf"[\w<\[(\n{FIELD}]", self.gap, maxsplit=1)[0])
        if not (opening or self.dated):  # A typed line may well begin with a time.
            opening = "$"
        remark = REMARK if self.gap.startswith("\n") else ""
        indent = r"[ \t]{0,16}" if "\n" in self.gap else ""
        rest = rf"(?:{remark}{gap}{name}{closing}|(?={opening}|[ \t]*$))"
        return re.compile(rf"^{indent}{lead}{self.stamp}(?P<rest>){rest}", re.MULTILINE)

    def matches(self, text: str) -> Iterator[re.Match[str]]:
        found = self._pattern.finditer(text)
        return (one for one in found if has_date(one)) if self.dated else found

    def headers(self, text: str) -> list[Header]:
        found = [(one, as_name(one["name"] or "") or self._odd_name(one)) for one in self.matches(text)]
        names = self._senders(Counter(name for _, name in found if name))
        if self.name_first:
            return [
                Header(one.start(), one.end(), names.get(name, ""), one)
                for one, name in found
                if name in names or self.set_apart
            ]
        # A typed line may open with a time, but hardly in the form of the program's stamps.
        forms = {_form(one) for one, name in found if name in names}
        return [
            Header(one.start(), one.end() if name in names else one.end("rest"), names.get(name, ""), one)
            for one, name in found
            if self.dated or self.angled or not forms or _form(one) in forms
        ]

    def _odd_name(self, match: re.Match[str]) -> str:
        """Where the signs leave no doubt, anything is a name, but for an event that has a colon in it."""
        name = (match["name"] or "").translate(_UNSEEN).strip()
        if not (self.certain or self.labelled or self.told) or re.search(r"://|:(?: |$)", name):
            return ""
        rest = match.string[match.end() : match.end() + 300].partition("\n")[0]
        in_brackets = name.count("(") > name.count(")") and not re.search(r"[:;]-?\)$", rest)
        runs_on = len(name.split()) > 2 and (_opens_quote(name) or (in_brackets and rest.endswith(")")))
        is_action = re.match(EVENT_MARK, name) and not (self.known and name.split()[1][0].isupper())
        return "" if runs_on or is_action or (self.angled and " " in name) else name

    def _senders(self, counts: Counter[str]) -> dict[str, str]:
        """The sender for each of these names that is one, and not the opening of a sentence."""
        bare = {name: name for name in counts} if self.gap == " - " and self.known else self._bare(counts)
        uses: Counter[str] = Counter()
        for written, name in bare.items():
            uses[name] += counts[written]
        marked = self.enclosed or self.dated or (self.one_line and not self.name_first)

        def is_sentence(name: str) -> bool:
            words = name.split()
            lower = sum(word[0].islower() for word in words)
            about_someone = any(" ".join(words[:end]) in uses for end in range(1, len(words) - 1))
            if about_someone and lower > 2 and not (self.known and uses[name] > 2):
                return True
            if self.known and self.gap == " - " and words[0] != "You":  # Its events quote what has a colon.
                return False
            if not self.stamp and uses[name] == 1 and len(name) > 1 and LABEL.fullmatch(name):
                return True
            return uses[name] == 1 and len(words) > 1 and lower >= (4 if self.certain else 3 if marked else 1)

        modes = "@+%&~ " if self.is_irc else "~ \u202f"
        return {
            written: _without_modes(name, modes) for written, name in bare.items() if not is_sentence(name)
        }

    def _bare(self, names: Collection[str]) -> dict[str, str]:
        """Each name without its recipient, or what follows them all: "Ada to Bo(Privately)", "Ada says"."""
        addressed = {name: found for name in names if (found := _RECIPIENT.fullmatch(name))}
        if addressed:
            return {name: name for name in names} | {
                name: to[1]
                for name, to in addressed.items()
                if (
                    len(addressed) == len(names)
                    and (self.labelled or " to " in name or ">" in name or "→" in name)
                )
                or (self.labelled and (to[3] or to[1] in names or to[2] in names))
            }
        endings = [name.split()[:0:-1] for name in names] if len(names) > 1 else []
        backwards = zip(*endings, strict=False)
        count = len(list(takewhile(lambda words: len(set(words)) == 1 and words[0].islower(), backwards)))
        return {name: name.rsplit(maxsplit=count)[0] for name in names}


def bodies(text: str, headers: list[Header]) -> list[str]:
    """What follows each header, up to the next."""
    ends = [header.start for header in headers[1:]] + [len(text)]
    return [text[header.end : end] for header, end in zip(headers, ends, strict=False)]


def visible(text: str) -> str:
    """Without the unseen characters that would keep a template from matching."""
    return _NOT_TEXT.sub("", text)


def _shown(template: str) -> str:
    return template.replace("\n", " ⟨new line⟩ ").replace("\t", " ⟨tab⟩ ")


def _form(stamp: re.Match[str]) -> tuple[bool, ...]:
    return tuple(bool(stamp.groupdict().get(part)) for part in ("second", "before", "after"))


def has_date(stamp: re.Match[str]) -> bool:
    parts = stamp.groupdict()
    return bool(parts.get("date") or parts.get("later") or parts.get("unix"))


@lru_cache(maxsize=10_000)
def as_name(written: str) -> str:
    """Empty if this cannot be a name."""
    name = written.translate(_UNSEEN).strip()
    plain = re.sub(r"[:;]-?[()]|<3", "", name)
    unpaired = any(plain.count(left) != plain.count(right) for left, right in _PAIRS) or _opens_quote(name)
    only_signs = name.isascii() and not re.search(r"[\w.]", name)
    if unpaired or only_signs or len(name.split()) > _MOST_WORDS or _NO_NAME.search(name):
        return ""
    return _STATUS.sub("", name)


def _opens_quote(name: str) -> bool:
    return sum(map(name.count, _QUOTES)) % 2 == 1


def _without_modes(name: str, modes: str) -> str:
    """IRC marks a nick's rank, and WhatsApp a stranger's name. A phone number keeps its "+"."""
    return name if re.match(r"\+\d", name) else name.lstrip(modes) or name


@dataclass(frozen=True)
class Layout(Template):
    written: str = ""
    names: tuple[str, ...] = ()
    """All the senders, if they are listed as in "NAME{Ada Quill|Bo}"."""
    long_names: tuple[str, ...] = ()
    """Where only a space follows a name: those that are seen to have several words."""
    told = True

    def __str__(self) -> str:
        return _shown(self.written).strip()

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
