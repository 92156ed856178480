"""Arguments that several commands share."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from authorship.cli.output import add_table_options

if TYPE_CHECKING:
    from authorship.corpus.corpus import Corpus
    from authorship.corpus.options import ReadOptions

Commands: TypeAlias = "argparse._SubParsersAction[Any]"
Chosen = argparse.Namespace

_ONLY_AUTHOR = "only this author's messages; repeat it for several"


def command(
    commands: Commands, run: Callable[[Chosen], None], *, table: bool = True
) -> argparse.ArgumentParser:
    """A command with the name and the docstring of `run`."""
    parser: argparse.ArgumentParser = commands.add_parser(
        run.__name__, help=run.__doc__, description=run.__doc__, conflict_handler="resolve"
    )
    parser.set_defaults(run=run)
    if table:
        add_table_options(parser, run)
    return parser


def add_paths(parser: argparse.ArgumentParser, author_help: str = _ONLY_AUTHOR) -> None:
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="a file, folder or archive of known messages"
    )
    add_read_options(parser, author_help)


def add_read_options(parser: argparse.ArgumentParser, author_help: str = _ONLY_AUTHOR) -> None:
    group = parser.add_argument_group("reading", "Needed only where a file is ambiguous.")
    for role in ("author", "text", "time"):
        group.add_argument(f"--{role}-column", metavar="NAME")
    group.add_argument("--encoding", metavar="NAME", help="such as utf-8 or windows-1252")
    group.add_argument("--separator", metavar="SIGN", help='between the cells of a table, such as ";" or tab')
    group.add_argument(
        "--header-row", type=int, metavar="N", help="the row that names the columns; 0 for none"
    )
    group.add_argument("--records", metavar="NAME", help="the JSON list or the sheet with the messages")
    group.add_argument(
        "--owner",
        action="append",
        metavar="NAME",
        help="keep the messages that a phone's owner sent, as NAME's; for several phones, repeat FILE=NAME",
    )
    group.add_argument("--sent-value", metavar="VALUE", help="what a phone's table says for a sent message")
    group.add_argument("--layout", metavar="TEMPLATE", help='of a chat, such as "[TIME] NAME: TEXT"')
    group.add_argument(
        "--author-pattern", metavar="PATTERN", help='the author in a path or address, such as "x.com/NAME/*"'
    )
    either = argparse.BooleanOptionalAction
    group.add_argument("--day-first", action=either, help="whether 03/04/2024 is the third of April")
    group.add_argument("--one-per-line", action=either, help="whether a text file holds a message a line")
    group = parser.add_argument_group(
        "filters", "Applied while reading, so they also narrow a very large dump."
    )
    group.add_argument("--author", dest="authors", action="append", metavar="NAME", help=author_help)
    group.add_argument("--min-messages", type=int, metavar="N", help="only authors with N messages or more")
    group.add_argument("--since", metavar="DATE", help="only from this day, month or year on, as 2024-03-14")
    group.add_argument("--until", metavar="DATE", help="only up to the end of this one")


def add_output(parser: argparse.ArgumentParser, name: str) -> None:
    parser.add_argument("--output", required=True, metavar=name)
    parser.add_argument("--overwrite", action="store_true", help="replace the file if it exists")


def read_options(chosen: Chosen, *, every_author: bool = False) -> "ReadOptions":
    from authorship.corpus.options import ReadOptions

    given: dict[str, Any] = {name: getattr(chosen, name, None) for name in ReadOptions.__dataclass_fields__}
    owners = [one.rpartition("=") for one in given["owner"] or ()]
    given["owner"] = next((name for file, _, name in reversed(owners) if not file), None)
    # A file is known by its name and that of its folder.
    given["owners"] = {"/".join(Path(file).parts[-2:]): name for file, _, name in owners if file}
    if every_author:
        given["authors"] = ()
    return ReadOptions(**given)


def corpus_of(chosen: Chosen, *paths: str, every_author: bool = False) -> "Corpus":
    """Read `paths`, by default the command's own, and pass on what the readers have to say.

    `every_author` sets --author aside, as for a background that is there to hold other people.
    """
    from authorship.cli.output import note
    from authorship.corpus.reading import read

    corpus = read(*(paths or chosen.paths), options=read_options(chosen, every_author=every_author))
    for source in corpus.sources:
        for remark in source.remarks:
            note(remark)
    return corpus
