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
        help="people of the suspects' own circle, who count as far as they seem to fit; may be repeated",
    )
    group.add_argument(
        "--same-circle",
        action="store_true",
        help="state that the reference is of the suspects' circle, platform and period",
    )
    group.add_argument(
        "--keep-apart", action="store_true", help="learn accounts one by one, even if they seem one person's"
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

    from authorship.attribution import reference_wording, training
    from authorship.attribution.roles import Roles
    from authorship.methods.registry import method_class

    settings = {name: value for name in ("encoder", "download") if (value := getattr(chosen, name))}
    if settings and chosen.method != "deep":
        raise SettingError("--encoder and --download are for the method deep. Add --method deep.")
    method = method_class(chosen.method)(**settings)
    known = corpus_of(chosen)
    reference = corpus_of(chosen, *chosen.reference, every_author=True) if chosen.reference else None
    roles = Roles.of(known, chosen.suspect, reference, same_circle=chosen.same_circle)
    note_totals(roles.corpus)
    model = training.fit_model(roles, method, progress_notes(), keep_apart=chosen.keep_apart)
    model.save(chosen.output, overwrite=chosen.overwrite)
    card, caveat = model.card, model.operating_point().caveat
    for remark in card.notes:
        note(remark)
    if card.reference_authors or model.population.reference_free.any():
        note(summary := reference_wording.summary(model))
        caveat = "" if caveat in summary else caveat
    note(f"Saved {chosen.output}. {card.testing} {caveat}".strip())
    figures = {"method": card.method, "authors": len(card.authors), "messages": card.messages}
    held_out = {"accuracy": card.accuracy.value, "low": card.accuracy.low, "high": card.accuracy.high}
    show(pd.DataFrame([figures | held_out | {"reference": card.reference_authors}]), chosen.format)


def attribute(chosen: Chosen) -> None:
    """Name the author of each text, or say "don't know"."""
    from authorship.attribution.batch import Batch
    from authorship.attribution.reference_wording import file_share

    model, questioned, rule = question_of(chosen)
    if chosen.together:
        case = model.case(questioned)
        show(case.table(rule, chosen.top), chosen.format)
        note(case.operating_point(rule).summary)
        return
    batch = Batch(model, questioned, chosen.top, chosen.by)
    in_use = batch.suited(rule) if chosen.strangers is None else rule
    table = batch.table(in_use)
    if chosen.by is not None and chosen.format == "table":
        # A reader looks for the account, of whose texts a line could show only the first words.
        table = table[[*batch.own_columns, *table.columns.drop(["text", *batch.own_columns])]]
    show(table, chosen.format)
    for summary in dict.fromkeys(point.summary for point in batch.operating_points(in_use)):
        note(summary)
    if len(batch) > 1:
        note(file_share(in_use.strangers, table, estimated=in_use != rule))


def evaluate(chosen: Chosen) -> None:
    """Measure a model on messages whose authors are known."""
    from authorship.attribution.model import load

    figures = load(chosen.model).evaluate(corpus_of(chosen, chosen.test))
    if copies := int(figures["already_known"].iloc[0]):
        note(f"{copies:,} test texts copy a training text, or nearly, which flatters these figures.")
    show(figures, chosen.format)
