"""Examples from the files of a reading, on which the analyst can see what a correction does."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from authorship.corpus.input_file import InputFile, Request, explained
from authorship.corpus.narrowing import Sieve
from authorship.corpus.options import ReadOptions
from authorship.corpus.readers.common.unpacking import files_at, is_clutter, unpack
from authorship.corpus.readers.transcript.inference import infer
from authorship.corpus.readers.transcript.resemblance import looks_like_conversation
from authorship.corpus.readers.transcript.template import bodies, laid_out, visible
from authorship.errors import InputError

_MOST_FILES, _MOST_OPENED, _MOST_ADDRESSES = 2_000, 30, 200
_SHOWN_LINES, _SHOWN_LENGTH = 14, 3_000
_TABLES = {".csv", ".tsv", ".tab", ".psv", ".json", ".jsonl", ".ndjson", ".xlsx", ".xls", ".ods", ".parquet"}
_ADDRESS = re.compile(r"""https?://(?:www\.)?([\w.-]+/[^\s"',;<>|]+)""")
_SEPARATOR = re.compile(r"(_-_| - |_+|^@)")


@dataclass(frozen=True)
class Chat:
    """The start of a text file that may be a conversation."""

    name: str
    text: str
    guess: str
    """The layout that reading infers, if any."""

    def pieces(self, layout: str) -> list[tuple[str, str]]:
        """The first lines, each piece with what it is under `layout`: "name", "time", "text" or "".

        >>> Chat("a.txt", "9:30 Ada: tea?", "").pieces("TIME NAME: TEXT")
        [('9:30', 'time'), (' ', ''), ('Ada', 'name'), (': ', ''), ('tea?', 'text')]
        """
        template = laid_out(layout, self.text) if layout else None
        headers = template.headers(self.text) if template else []
        spans = []
        for header, body in zip(headers, bodies(self.text, headers), strict=True):
            if header.name:
                stop = header.end + len(body)
                found = {
                    name: header.stamp.span(name) for name, part in header.stamp.groupdict().items() if part
                }
                spans += [(*found.pop("name"), "name"), (*found.pop("text", (header.end, stop)), "text")]
                spans += [(min(found.values())[0], max(found.values())[1], "time")] if found else []
        shown = "\n".join(self.text[:_SHOWN_LENGTH].split("\n")[:_SHOWN_LINES])
        pieces, done = [], 0
        for start, end, kind in [*sorted(spans), (len(shown), len(shown), "")]:
            pieces += [(shown[done:start], ""), (shown[start:end], kind)]
            done = end
        return [piece for piece in pieces if piece[0]]


@dataclass(frozen=True)
class Examples:
    chats: tuple[Chat, ...]
    addresses: tuple[str, ...]
    """Paths of files, or web addresses from a table, of which a part may name the author."""

    def author_patterns(self) -> dict[str, str]:
        """A pattern for each part of the first address, and what that part is.

        >>> Examples((), ("x.com/wren/7",)).author_patterns()
        {'x.com/NAME': 'wren', 'x.com/*/NAME': '7'}
        """
        patterns = {}
        parts = re.sub(r"\.(txt|md|docx|odt|rtf|pdf|csv|json)$", "", self.addresses[0]).split("/")
        for depth, part in list(enumerate(parts))[len(parts) > 1 :]:
            above = [parts[0], *"*" * (depth - 1)] if depth else []
            fields = _SEPARATOR.split(part)
            patterns["/".join([*above, "NAME"])] = part
            for place in (place for place in range(0, len(fields), 2) if fields[place] not in {"", part}):
                before = "".join(one if n % 2 or not one else "*" for n, one in enumerate(fields[:place]))
                after = f"{fields[place + 1]}*" if fields[place + 1 :] else ""
                patterns["/".join([*above, f"{before}NAME{after}"])] = fields[place]
        return patterns


def examples(paths: Sequence[Path], encoding: str | None = None) -> Examples:
    """Only the start of a few files is read, so a dump may be of any size."""
    options = ReadOptions(encoding=encoding)
    request = Request(options, questioned=False, sieve=Sieve(options))
    chats, links = [], []
    with ExitStack() as handles:
        files = list(islice(_files(paths, request, handles), _MOST_FILES))
        for file in files[:: len(files) // _MOST_OPENED + 1]:
            with suppress(InputError), explained(file.name):
                if file.suffix in _TABLES:
                    links += _ADDRESS.findall(file.head.replace("\\/", "/"))
                elif text := visible(file.head):
                    guess = infer(text)
                    if guess or len(files) == 1 or looks_like_conversation(text):
                        chats.append(Chat(file.name, text, str(guess or "")))
            file.release()
    hosts = [link.partition("/")[0] for link in links[:_MOST_ADDRESSES]]
    usual = max(hosts, key=hosts.count, default="")
    addresses = [link for link in links if link.startswith(f"{usual}/")] if len(files) == 1 else []
    if len(files) > 1:
        addresses = [file.name for file in files[:: len(files) // _MOST_ADDRESSES + 1]]
    return Examples(tuple(chats), tuple(addresses[:_MOST_ADDRESSES]))


def _files(paths: Sequence[Path], request: Request, handles: ExitStack) -> Iterator[InputFile]:
    """Reading itself says what is wrong with the others."""
    for path in paths:
        with suppress(InputError), explained(str(path)):
            for packed in files_at(path, request):
                yield from (file for file in unpack(packed, handles) if not is_clutter(file))
