"""The commands that follow a writer across accounts and time."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from authorship.cli.arguments import (
    Chosen,
    Commands,
    add_paths,
    add_read_options,
    command,
    corpus_of,
    read_options,
)
from authorship.cli.output import note, progress_notes, show
from authorship.cli.report import add_particulars, particulars_of
from authorship.errors import SettingError
from authorship.methods.registry import DEFAULT_METHOD
from authorship.progress import Countdown, Progress
from authorship.storage.files import check_writable

if TYPE_CHECKING:
    import pandas as pd

_MOST_NAMED = 5


def register(commands: Commands) -> None:
    parser = _command(commands, search)
    parser.add_argument("--accounts", required=True, metavar="PATH", help="any number of accounts")
    parser.add_argument("--wanted", required=True, metavar="PATH", help="messages by one or more writers")
    parser.add_argument(
        "--top",
        type=int,
        default=1,
        metavar="N",
        help="candidates for each writer (1, and all that are named)",
    )
    parser.add_argument("--scheduler", metavar="ADDRESS", help="weigh the accounts on this Dask cluster")
    add_read_options(parser, "only this wanted writer; can be repeated")

    parser = _command(commands, verify)
    parser.add_argument(
        "--background",
        metavar="PATH",
        help="messages of the same kind by other people; without it, a ratio rests on the two sets alone",
    )
    for name, help in (
        ("known", "one or more accounts"),
        ("questioned", "the accounts to compare with them"),
    ):
        parser.add_argument(f"--{name}", metavar="PATH", help=help)
    parser.add_argument("--problems", metavar="PATH", help="in their place, a folder of PAN's problems")
    for side in ("known", "questioned"):
        parser.add_argument(f"--{side}-account", metavar="NAME", help=f"only this one of the {side} accounts")
    parser.add_argument("--report", metavar="FILE.html", help="also write the report on one pair")
    add_particulars(parser)
    add_read_options(parser)

    parser = _command(commands, pairs)
    parser.add_argument(
        "--top", type=int, metavar="N", help="how many pairs to list (all linked ones, and 100 at least)"
    )
    add_paths(parser)

    add_paths(_command(commands, changes))


def _command(commands: Commands, run: Callable[[Chosen], None]) -> argparse.ArgumentParser:
    parser = command(commands, run)
    parser.add_argument(
        "--method",
        choices=(DEFAULT_METHOD, "style"),
        default=DEFAULT_METHOD,
        help="style masks the content words",
    )
    return parser


def search(chosen: Chosen) -> None:
    """Find, for each wanted writer, which of many accounts are theirs, if any."""
    from authorship.verification.accounts import Accounts
    from authorship.verification.search import NAMED, WANTED, Search

    writers = Accounts.of(_messages(chosen, chosen.wanted), WANTED)
    found = Search.of(
        Path(chosen.accounts),
        writers,
        top=chosen.top,
        method=chosen.method,
        scheduler=chosen.scheduler,
        options=read_options(chosen, every_author=True),
        progress=_with_time_left(progress_notes()),
    )
    for said in found.notes:
        note(said)
    show(found.table, chosen.format)
    _note_left_out(found.left_out, "Not searched")
    note(
        f"{found.searched:,} accounts were searched. One is named from a chance of {NAMED:.0%}, taking it as "
        "likely as not that the writer is among them. A name is a lead, not proof."
    )


def verify(chosen: Chosen) -> None:
    """Weigh, for each known and questioned account, whether they are one person."""
    if chosen.problems:
        _verify_problems(chosen)
        return
    if not (chosen.known and chosen.questioned):
        raise SettingError("Give both --known and --questioned, or else --problems.")
    if chosen.report:
        check_writable(Path(chosen.report), overwrite=chosen.overwrite)
    from authorship.charts.comparison_report import write_comparison_report
    from authorship.verification import comparison
    from authorship.verification.verify import verify as verify_all

    known = _messages(chosen, chosen.known, chosen.known_account)
    questioned = _messages(chosen, chosen.questioned, chosen.questioned_account)
    background = corpus_of(chosen, chosen.background, every_author=True) if chosen.background else None
    if chosen.report:
        compared = comparison.compare(background, known, questioned, method=chosen.method)
        particulars, table = particulars_of(chosen, [*known["source"], *questioned["source"]]), compared.table
        write_comparison_report(compared, chosen.report, particulars=particulars, overwrite=chosen.overwrite)
        note(f"Saved {chosen.report}. It quotes both sets of messages.")
    else:
        table = verify_all(background, known, questioned, method=chosen.method)
    show(table, chosen.format)
    note(
        "A log10_ratio of 2 is 100 to 1 for one writer, 0 is no evidence, and -1 is 10 to 1 for two writers."
    )
    if len(table) > 1:
        note(f"Among {len(table):,} pairs of different people, up to one in 100 can reach 2 by chance.")


def _verify_problems(chosen: Chosen) -> None:
    if any((chosen.known, chosen.questioned, chosen.known_account, chosen.questioned_account, chosen.report)):
        raise SettingError("--problems takes the place of --known and --questioned, and gives no --report.")
    from authorship.verification.problems import measures, verify_problems

    background = corpus_of(chosen, chosen.background, every_author=True) if chosen.background else None
    options, progress = read_options(chosen), _with_time_left(progress_notes())
    table = verify_problems(
        chosen.problems, background, method=chosen.method, options=options, progress=progress
    )
    show(table, chosen.format)
    if "truth" in table:
        figures = ", ".join(f"{name} {value:.3f}" for name, value in measures(table).items())
        note(f"On the {(table['truth'] != '').sum():,} problems with a truth: {figures}.")


def pairs(chosen: Chosen) -> None:
    """Find the groups and pairs of accounts that seem to be one person, or that post the same text."""
    from authorship.verification.pairs import group_in_words, likely_pairs

    found = likely_pairs(corpus_of(chosen), chosen.top, method=chosen.method, progress=progress_notes())
    note(found.summary)
    for _, group in found.groups.iterrows():
        note(f"Group {group['group']}: {', '.join(group['members'])}")
        note(f"  {group_in_words(group)}")
        if group["habits"]:
            note(f"  Shared habits: {group['habits']}")
    # For reading, the groups have just been described.
    repeated = found.table.filter(regex="^members$|^group_").columns
    show(found.table.drop(columns=repeated) if chosen.format == "table" else found.table, chosen.format)
    _note_left_out(found.left_out, "Not compared in style")


def changes(chosen: Chosen) -> None:
    """Find the accounts whose writer seems to change, for good or for a while, and when."""
    from authorship.verification.accounts import Accounts
    from authorship.verification.changes import Changes

    found = Changes.of(Accounts.of(corpus_of(chosen)), method=chosen.method, progress=progress_notes())
    show(found.table, chosen.format)
    note(found.summary)


def _with_time_left(progress: Progress) -> Progress:
    countdown = Countdown()
    return lambda share, step: progress(share, step + countdown.left(share))


def _messages(chosen: Chosen, path: str, account: str | None = None) -> "pd.DataFrame":
    from authorship.corpus.reading import read_questioned

    rows = read_questioned(path, options=read_options(chosen))
    if account is None:
        return rows
    if not (own := rows["author"] == account).any():
        raise SettingError(f"{path} has no messages by {account!r}. Check the spelling of the name.")
    return rows[own]


def _note_left_out(accounts: "pd.DataFrame", opening: str) -> None:
    for reason, own in accounts.groupby("reason")["account"]:
        more = f" and {len(own) - _MOST_NAMED:,} more" if len(own) > _MOST_NAMED else ""
        note(f"{opening}, with {reason}: {', '.join(own.head(_MOST_NAMED))}{more}.")
