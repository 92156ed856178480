"""The command that writes a case report."""

from pathlib import Path

from authorship.cli.arguments import Chosen, Commands, add_output, add_question, command, question_of
from authorship.cli.output import note
from authorship.files import check_writable


def register(commands: Commands) -> None:
    parser = command(commands, report, table=False)
    add_question(parser)
    add_output(parser, "FILE.html")
    parser.add_argument(
        "--rival", metavar="NAME", help="the author to weigh the words against (the runner-up)"
    )


def report(chosen: Chosen) -> None:
    """Write the case report on one writer's texts, as one HTML file."""
    check_writable(Path(chosen.output), overwrite=chosen.overwrite)
    from authorship.charts.report import write_report

    model, questions, rule = question_of(chosen)
    write_report(model.case(questions), chosen.output, rule, rival=chosen.rival, overwrite=chosen.overwrite)
    note(f"Saved {chosen.output}. It quotes the questioned texts and some known messages.")
