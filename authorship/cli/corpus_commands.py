"""Commands that show what a corpus holds."""

from typing import TYPE_CHECKING

from authorship.cli.arguments import Chosen, Commands, add_paths, command, corpus_of
from authorship.cli.output import note, show

if TYPE_CHECKING:
    from authorship.corpus.corpus import Corpus


def register(commands: Commands) -> None:
    parser = command(commands, read)
    add_paths(parser)
    parser.add_argument("--clean", action="store_true", help="also apply the training filters")
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--left-out", action="store_true", help="list the other rows, each with its reason")
    instead.add_argument("--changed", action="store_true", help="list the texts that were mended or cut")


def read(chosen: Chosen) -> None:
    """List the messages in files, folders or archives."""
    from authorship.corpus.cleaning import clean

    corpus = clean(corpus_of(chosen)) if chosen.clean else corpus_of(chosen)
    note_totals(corpus)
    if chosen.left_out:
        rows = corpus.left_out[["author", "text", "time", "reason", "source"]]
    else:
        rows = (corpus.changed if chosen.changed else corpus.messages).drop(columns="source")
    show(rows, chosen.format)


def note_totals(corpus: "Corpus") -> None:
    reasons = [f"{count:,} {reason}" for reason, count in corpus.left_out["reason"].value_counts().items()]
    kept = f"{corpus.rows_in:,} rows read; {len(corpus):,} kept, by {len(corpus.authors):,} authors."
    note(f"{kept} Left out: {', '.join(reasons)}." if reasons else kept)
