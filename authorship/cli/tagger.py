"""The command that fetches a part-of-speech tagger."""

from contextlib import suppress
from pathlib import Path

from authorship.cli.arguments import Chosen, Commands, command
from authorship.cli.output import note
from authorship.errors import MissingToolError


def register(commands: Commands) -> None:
    parser = command(commands, tagger, table=False)
    parser.add_argument(
        "name", nargs="?", metavar="NAME", help="a spaCy pipeline; by default the English one"
    )
    parser.add_argument("--file", type=Path, metavar="FILE.whl", help="take it from here, with no download")
    parser.add_argument("--again", action="store_true", help="fetch it even if it is there")


def tagger(chosen: Chosen) -> None:
    """Download the tagger that part-of-speech patterns need."""
    from authorship.text import tagger_store
    from authorship.text.tagging import tagger_version

    name = chosen.name or tagger_store.ENGLISH
    if not (chosen.again or chosen.file):
        with suppress(MissingToolError):
            tagger_version(name)
            return note(f"The tagger {name} is already installed.")
    note(f"Fetching the part-of-speech tagger {name}. Everything else works without it.")
    folder = tagger_store.fetch(name, chosen.file)
    return note(f"Saved {folder}. {tagger_store.terms_of(folder)}")
