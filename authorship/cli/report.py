"""The command that writes a case report."""

import argparse
from collections.abc import Iterable
from pathlib import Path

from authorship.charts.particulars import Particulars
from authorship.cli.arguments import Chosen, Commands, add_output, command
from authorship.cli.output import note
from authorship.cli.question import add_question, question_of
from authorship.storage.files import check_writable


def register(commands: Commands) -> None:
    parser = command(commands, report, table=False)
    add_question(parser)
    add_output(parser, "FILE.html")
    parser.add_argument(
        "--rival", metavar="NAME", help="the author to weigh the words against (the runner-up)"
    )
    add_particulars(parser)


def add_particulars(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--case", default="", metavar="REF", help="the case's reference, for the report")
    parser.add_argument("--examiner", default="", metavar="NAME", help="who examined it, for the report")


def particulars_of(chosen: Chosen, exhibits: Iterable[str]) -> Particulars:
    return Particulars(reference=chosen.case, examiner=chosen.examiner, exhibits=tuple(exhibits))


def report(chosen: Chosen) -> None:
    """Write the case report on one writer's texts, as one HTML file."""
    check_writable(Path(chosen.output), overwrite=chosen.overwrite)
    from authorship.charts.report import write_report

    model, questioned, rule = question_of(chosen)
    particulars = particulars_of(chosen, questioned.rows["source"])
    write_report(
        model.case(questioned),
        chosen.output,
        rule,
        rival=chosen.rival,
        particulars=particulars,
        overwrite=chosen.overwrite,
    )
    note(f"Saved {chosen.output}. It quotes the questioned texts and some known messages.")
