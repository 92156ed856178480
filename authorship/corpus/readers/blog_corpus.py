"""The Blog Authorship Corpus of Schler, Koppel, Argamon and Pennebaker: a file a blogger, nearly XML."""

import html
import re
from collections.abc import Iterator

from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import Row, many_files
from authorship.corpus.readers.common.time_words import month_number
from authorship.text.artefacts import Artefact


def _date(written: str) -> str:
    day, name, year = ([part.strip() for part in written.lower().split(",")] + ["", ""])[:3]
    month = month_number(name)  # Each date is in its blogger's language.
    return f"{year}-{month:02}-{day:0>2}" if month else ""


def _rows(file: InputFile) -> Iterator[Row]:
    author = file.path.name.partition(".")[0]
    before, *posts = file.text().split("<post>")
    for post in posts:
        body, _, after = post.partition("</post>")
        date = before.rpartition("<date>")[2].partition("</date>")[0][:40]
        text = re.sub(r"&#?\w{1,8};", lambda entity: html.unescape(entity[0]), body)
        # The collectors left a space for each tag that they removed, and this word for each link.
        whole, text = (re.sub(" {2,}", " ", one).strip() for one in (text, text.replace("urlLink", " ")))
        yield Row(author, whole, _date(date), key=text and f"{author} {text}").cut(text, Artefact.PLACEHOLDER)
        before = after


def _recognises(file: InputFile) -> bool:
    return bool(re.match(r"\s*+(<\?xml[^>]*>\s*)?<Blog>", file.head))


READER = many_files("Blog Authorship Corpus", _recognises, _rows)
