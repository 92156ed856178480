"""Commands that train a model and use it."""

import os
from pathlib import Path

from authorship.cli.arguments import (
    Chosen,
    Commands,
    add_output,
    add_paths,
    add_read_options,
    command,
    corpus_of,
)
from authorship.cli.corpus_commands import note_totals
from authorship.cli.output import note, progress_notes, show
from authorship.cli.question import add_question, question_of
from authorship.errors import SettingError
from authorship.methods.registry import DEFAULT_METHOD, METHODS
from authorship.storage.files import check_writable


def register(commands: Commands) -> None:
    parser = command(commands, train)
    add_paths(parser)
    add_output(parser, "MODEL")
    parser.add_argument("--method", default=DEFAULT_METHOD, metavar="NAME", help=", ".join(METHODS))
    group = parser.add_argument_group(
        "suspects", "Reference authors stand for someone else, and are never named."
    )
    group.add_argument(
        "--suspect", action="append", metavar="NAME", help="every other author is reference; may be repeated"
    )
    group.add_argument(
        "--reference",
        action="append",
        metavar="PATH",
        help="other people's messages of the same kind; may be repeated",
    )

    group = parser.add_argument_group("deep", "For --method deep. No text leaves the computer.")
    group.add_argument("--encoder", metavar="NAME", help="a folder, or a name on the Hugging Face hub")
    group.add_argument(
        "--download", action="store_true", help="agree to fetch the encoder, if it is not on this computer"
    )

    parser = command(commands, attribute)
    add_question(parser)
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--together", action="store_true", help="take all the input as one writer's")
    either.add_argument(
        "--by", metavar="COLUMN", help="one answer for each value of this column, such as each account"
    )
    parser.add_argument("--top", type=int, default=1, metavar="N", help="show the N best candidates")

    parser = command(commands, evaluate)
    parser.add_argument("model", metavar="MODEL")
    parser.add_argument("--test", required=True, metavar="PATH", help="messages whose authors are known")
    add_read_options(parser)


def train(chosen: Chosen) -> None:
    """Train a model and save it. The file holds the known messages in full."""
    check_writable(Path(chosen.output), overwrite=chosen.overwrite)
    # Training does no large matrix product, and OpenBLAS's idle threads would spin beside its own.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    import pandas as pd

    from authorship.attribution import training
    from authorship.attribution.roles import Roles
    from authorship.methods.registry import method_class

    settings = {name: value for name in ("encoder", "download") if (value := getattr(chosen, name))}
    if settings and chosen.method != "deep":
        raise SettingError("--encoder and --download are for the method deep. Add --method deep.")
    method = method_class(chosen.method)(**settings)
    known = corpus_of(chosen)
    reference = corpus_of(chosen, *chosen.reference, every_author=True) if chosen.reference else None
    roles = Roles.of(known, chosen.suspect, reference)
    note_totals(roles.corpus)
    for remark in roles.notes:
        note(remark)
    model = training.fit_model(roles, method, progress_notes())
    model.save(chosen.output, overwrite=chosen.overwrite)
    card = model.card
    note(f"Saved {chosen.output}. {card.testing} {model.operating_point().caveat}".strip())
    figures = {"method": card.method, "authors": len(card.authors), "messages": card.messages}
    held_out = {"accuracy": card.accuracy.value, "low": card.accuracy.low, "high": card.accuracy.high}
    show(pd.DataFrame([figures | held_out | {"reference": card.reference_authors}]), chosen.format)


def attribute(chosen: Chosen) -> None:
    """Name the author of each text, or say "don't know"."""
    from authorship.attribution.batch import Batch

    model, questioned, rule = question_of(chosen)
    if chosen.together:
        case = model.case(questioned)
        table, sizes = case.table(rule, chosen.top), [case.size]
    else:
        batch = Batch(model, questioned, chosen.top, chosen.by)
        table, sizes = batch.table(rule), batch.sizes
        if chosen.by is not None and chosen.format == "table":
            # A reader looks for the account, of whose texts a line could show only the first words.
            table = table[[*batch.own_columns, *table.columns.drop(["text", *batch.own_columns])]]
    show(table, chosen.format)
    for summary in dict.fromkeys(model.operating_point(rule, size).summary for size in sizes):
        note(summary)


def evaluate(chosen: Chosen) -> None:
    """Measure a model on messages whose authors are known."""
    from authorship.attribution.model import load

    figures = load(chosen.model).evaluate(corpus_of(chosen, chosen.test))
    if copies := int(figures["already_known"].iloc[0]):
        note(f"{copies:,} test texts copy a training text, or nearly, which flatters these figures.")
    show(figures, chosen.format)
