"""Marks of collection that reading does not know: what nearly every text of one file has, and no other's."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import pandas as pd

from authorship.corpus import reasons
from authorship.corpus.audit.finding import AuditFinding, listed
from authorship.corpus.corpus import Corpus
from authorship.corpus.edits import Edit
from authorship.text.masking import TAGS, mask, original_offsets, show

FEWEST_TEXTS = 10
NEARLY_ALL, HARDLY_ANY = 0.9, 0.05
_SAMPLE = 100
_OTHERS_SAMPLE = 3_000
_EDGE = 500
_LONGEST = 60
_ODD_CHARACTER = re.compile(r"[^\w\n -~\ufdd0-\ufdd6]|\\")
_ORDINARY = " \n.,!?" + "".join(TAGS.values())
"""Anyone may open with a mention, or always end with a link or a full stop."""


@dataclass(frozen=True)
class FileMark:
    place: Literal["start", "end", "inside"]
    masked: str
    files: tuple[str, ...] = ()
    """The files that have it. A folder stands for its files where each holds only a few texts."""

    @property
    def shown(self) -> str:
        return "".join(c if c.isprintable() else f"<U+{ord(c):04X}>" for c in show(self.masked).strip(" "))

    def is_in(self, masked: str) -> bool:
        if self.place == "inside":
            return self.masked in masked
        return masked.startswith(self.masked) if self.place == "start" else masked.endswith(self.masked)


def file_groups(messages: pd.DataFrame) -> pd.Series:
    """Each message's file, or else its folder."""
    files = messages["source"]
    small = files.map(files.value_counts()) < FEWEST_TEXTS
    return files.mask(small, files[small].str.replace("/[^/]*$", "", regex=True))


def file_marks(messages: pd.DataFrame) -> list[FileMark]:
    if messages["source"].nunique() < 2:
        return []
    shuffled = messages.assign(file=file_groups(messages)).sample(frac=1, random_state=0)
    samples = {
        str(file): [
            mask(text if len(text) <= 2 * _EDGE else f"{text[:_EDGE]} {text[-_EDGE:]}") for text in texts
        ]
        for file, texts in shuffled.groupby("file").head(_SAMPLE).groupby("file")["text"]
    }
    holders: dict[FileMark, list[str]] = {}
    for file, texts in samples.items():
        for candidate in _candidates(texts) if len(texts) >= FEWEST_TEXTS else []:
            holders.setdefault(candidate, []).append(file)
    found: list[FileMark] = []
    for candidate, files in holders.items():
        others = [text for file, texts in samples.items() if file not in files for text in texts]
        others = others[:: len(others) // _OTHERS_SAMPLE + 1]
        told = any(candidate.masked in mark.masked and set(files) <= set(mark.files) for mark in found)
        if (
            len(others) >= FEWEST_TEXTS
            and not told
            and sum(map(candidate.is_in, others)) <= HARDLY_ANY * len(others)
        ):
            found.append(replace(candidate, files=tuple(files)))
    return found


def _candidates(texts: list[str]) -> Iterator[FileMark]:
    """The longest usual opening and ending, and each usual word or character that is not plain language."""
    needed = NEARLY_ALL * len(texts)
    start, end = _usual_start(texts, needed), _usual_start([text[::-1] for text in texts], needed)[::-1]
    if start.strip(_ORDINARY):
        yield FileMark("start", start)
    if end.strip(_ORDINARY):
        yield FileMark("end", end)
    inside = Counter(part for text in texts for part in {*text.split(), *_ODD_CHARACTER.findall(text)})
    for part in sorted(
        (part for part, count in inside.items() if count >= needed), key=lambda p: (-len(p), p)
    ):
        word = part.strip(_ORDINARY)
        if word and not (word.isalpha() and word[1:] == word[1:].lower()):
            yield FileMark("inside", part)


def _usual_start(texts: list[str], needed: float) -> str:
    usual = ""
    for length in range(1, _LONGEST + 1):
        start, count = Counter(text[:length] for text in texts).most_common(1)[0]
        if count < needed or len(start) < length:
            break
        usual = start
    return usual


@dataclass(frozen=True)
class CutMarks(Edit):
    kind = "cut-marks"

    marks: tuple[FileMark, ...]

    def __call__(self, corpus: Corpus) -> Corpus:
        return without_marks(corpus, self.marks)


def without_marks(corpus: Corpus, marks: tuple[FileMark, ...]) -> Corpus:
    """Cut the marks at the start or the end off the texts of their files."""
    texts, groups = corpus.messages["text"], file_groups(corpus.messages)
    for mark in (mark for mark in marks if mark.place != "inside"):
        chosen = groups.isin(mark.files)
        texts = texts.mask(
            chosen, pd.Series([_cut(text, mark) for text in texts[chosen]], texts.index[chosen])
        )
    return replace(corpus, messages=corpus.messages.assign(text=texts)).without(texts == "", reasons.NO_TEXT)


def _cut(text: str, mark: FileMark) -> str:
    if not mark.is_in(mask(text)):
        return text
    offsets, length = original_offsets(text), len(mark.masked)
    return (text[offsets[length] :] if mark.place == "start" else text[: offsets[-length - 1]]).strip()


def authors_in(messages: pd.DataFrame, mark: FileMark) -> list[str]:
    return list(messages.loc[file_groups(messages).isin(mark.files), "author"].unique())


def marked_files(messages: pd.DataFrame) -> Iterator[AuditFinding]:
    if not (marks := file_marks(messages)):
        return
    verbs = {"start": "begins with", "end": "ends with", "inside": "holds"}
    first = [mark for mark in marks if mark.files == marks[0].files][:2]
    what = " and ".join(f"{verbs[mark.place]} “{mark.shown}”" for mark in first)
    more = f" There are {len(marks) - len(first):,} more such marks." if len(marks) > len(first) else ""
    message = (
        f"Nearly every text in {listed(marks[0].files)} {what}, and hardly any in the other files.{more} "
        "If the tool that saved a file put that there, it would be learned as the author's style."
    )
    authors = tuple(dict.fromkeys(author for mark in marks for author in authors_in(messages, mark)))
    action = "Cut the marks off" if any(mark.place != "inside" for mark in marks) else ""
    yield AuditFinding("file marks", message, authors, action, CutMarks(tuple(marks)))
