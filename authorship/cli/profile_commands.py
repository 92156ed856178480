"""Commands that show how authors and accounts write."""

from typing import TYPE_CHECKING

from authorship.cli.arguments import Chosen, Commands, add_paths, command, corpus_of
from authorship.cli.corpus_commands import note_totals
from authorship.cli.output import progress_notes, show
from authorship.errors import CorpusError, SettingError

if TYPE_CHECKING:
    import pandas as pd


def register(commands: Commands) -> None:
    of_signatures, of_patterns = command(commands, signatures), command(commands, patterns)
    of_signatures.add_argument(
        "--k", type=float, metavar="PERCENT", help="the least share of an author's texts that hold it (2)"
    )
    of_signatures.add_argument("--all", action="store_true", help="also the overlapping forms of each habit")
    of_patterns.add_argument("--kind", choices=("flexible", "pos"), default="flexible")
    of_patterns.add_argument("--top", type=int, default=30, metavar="N", help="patterns an author (30)")
    of_patterns.add_argument("--tagger", metavar="NAME", help="for pos: a spaCy pipeline, or its folder")
    for parser in (of_signatures, of_patterns):
        add_paths(parser, author_help="only this author's, still against all others; repeat it for several")
    add_paths(command(commands, accounts))


def signatures(chosen: Chosen) -> None:
    """List the habits that only one author has, style first, and which of them hold against chance."""
    from authorship.profiles.asking import READING_COLUMNS, SIGNATURE_COLUMNS, signature_table
    from authorship.profiles.index import Profiles
    from authorship.profiles.known import DEFAULT_K

    k = DEFAULT_K if chosen.k is None else chosen.k
    if not 0 <= k <= 100:
        raise SettingError(f"--k is {k:g}. Give a percentage from 0 to 100.")
    messages = usable_messages(chosen, every_author=True)
    profiles = Profiles(
        messages["text"], messages["author"], progress_notes(), times=messages["time"], least_k=k
    )
    table = signature_table(profiles, chosen.authors or [], k, every_form=chosen.all)
    show(table[[*SIGNATURE_COLUMNS, *READING_COLUMNS]], chosen.format)


def patterns(chosen: Chosen) -> None:
    """List the flexible or part-of-speech patterns that each author favours."""
    import pandas as pd

    from authorship.features.pos_patterns import PosSettings
    from authorship.profiles.index import Profiles
    from authorship.profiles.pos_index import PosProfiles

    if chosen.top < 1:
        raise SettingError(f"--top is {chosen.top}. Give 1 or more.")
    messages = usable_messages(chosen, every_author=True)
    texts, authors = messages["text"], messages["author"]
    settings = PosSettings(tagger=chosen.tagger) if chosen.tagger else None
    names = chosen.authors or [None]
    if chosen.kind == "pos":
        tagged = PosProfiles(texts, authors, settings, progress_notes())
        table = pd.concat(tagged.patterns(name, chosen.top) for name in names)
    else:
        profiles = Profiles(texts, authors, progress_notes(), kinds=["patterns"])
        table = pd.concat(profiles.patterns(name, chosen.top, details=False) for name in names)
    unit = "sentences" if chosen.kind == "pos" else "texts"
    show(table[["author", "pattern", "share", "others_share", unit, f"others_{unit}"]], chosen.format)


def accounts(chosen: Chosen) -> None:
    """Score each account for templates, as of bots and feeds, and list what else the audit finds."""
    from authorship.corpus import audit
    from authorship.verification.audit import handovers

    corpus = corpus_of(chosen)
    note_totals(corpus)
    if not len(corpus):
        raise CorpusError("No row has both an author and a text. `authorship read --left-out` says why.")
    table = audit.accounts(corpus).merge(handovers(corpus), how="left")
    show(table.assign(changed_hands=table["changed_hands"].eq(True)), chosen.format)


def usable_messages(chosen: Chosen, *, every_author: bool = False) -> "pd.DataFrame":
    """The command's corpus after the training filters. A mistyped --author is refused before any work."""
    from authorship.corpus.cleaning import clean

    corpus = clean(corpus_of(chosen, every_author=every_author))
    note_totals(corpus)
    missing = sorted(set(chosen.authors or ()) - set(corpus.authors))
    if every_author and missing:
        raise SettingError(
            f"There is no usable text by {missing[0]!r}. `authorship accounts` lists the authors."
        )
    return corpus.messages
