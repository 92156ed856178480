"""The Blog Authorship Corpus of Schler, Koppel, Argamon and Pennebaker: a file a blogger, nearly XML."""

import html
import re
from collections.abc import Iterator

from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import Row, many_files

# Each date is in its blogger's language.
_MONTHS = (
    "jan|ene|gen|tammi|sty",
    "feb|f[eé]v|helmi|lut|veeb",
    "m[aä]r|maa",
    "a[pbv]r|huhti|kwi",
    "ma[yij]|mei|mag|touko",
    "jun|juin|giu|kes|juun|iun|cze",
    "jul|juil|lug|hein|juul|iul",
    "aug|ago|ao|elo|sie",
    "se[pt]|syys|wrz",
    "o[ckut]t|loka|pa[zź]",
    "no[vi]|marras",
    "de[czst]|d[ié]c|joulu|gru",
)


def _date(written: str) -> str:
    day, name, year = ([part.strip() for part in written.lower().split(",")] + ["", ""])[:3]
    months = [number for number, starts in enumerate(_MONTHS, start=1) if re.match(starts, name)]
    return f"{year}-{months[-1]:02}-{day:0>2}" if months else ""


def _rows(file: InputFile) -> Iterator[Row]:
    author = file.path.name.partition(".")[0]
    before, *posts = file.text().split("<post>")
    for post in posts:
        body, _, after = post.partition("</post>")
        date = before.rpartition("<date>")[2].partition("</date>")[0][:40]
        text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), body)
        # The collectors left a space for each tag that they removed, and this word for each link.
        text = re.sub(" {2,}", " ", text.replace("urlLink", " ")).strip()
        yield Row(author, text, _date(date), key=text and f"{author} {text}")
        before = after


def _recognises(file: InputFile) -> bool:
    return bool(re.match(r"\s*+(<\?xml[^>]*>\s*)?<Blog>", file.head))


READER = many_files("Blog Authorship Corpus", _recognises, _rows)
