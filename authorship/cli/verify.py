"""The command that asks whether two accounts are one person."""

from authorship.cli.arguments import Chosen, Commands, add_read_options, command, corpus_of, read_options
from authorship.cli.output import note, show


def register(commands: Commands) -> None:
    parser = command(commands, verify)
    for name, help in (
        ("background", "messages of the same kind by many other authors"),
        ("known", "one or more accounts"),
        ("questioned", "the accounts to compare with them"),
    ):
        parser.add_argument(f"--{name}", required=True, metavar="PATH", help=help)
    add_read_options(parser)


def verify(chosen: Chosen) -> None:
    """Weigh, for each known and questioned account, whether they are one person."""
    from authorship.attribution.verification import pairing
    from authorship.corpus.reading import read_questioned

    known, questioned = (
        read_questioned(path, options=read_options(chosen)) for path in (chosen.known, chosen.questioned)
    )
    table = pairing.verify(corpus_of(chosen, chosen.background), known, questioned)
    show(table, chosen.format)
    note(
        "A log10_ratio of 2 is 100 to 1 for one writer, 0 is no evidence, and -1 is 10 to 1 for two writers."
    )
    if len(table) > 1:
        note(f"Among {len(table):,} pairs of different people, up to one in 100 can reach 2 by chance.")
