"""What `attribute` and `report` are asked: the model, the questioned texts, and the rule for answering."""

import argparse
from typing import TYPE_CHECKING

from authorship.cli.arguments import Chosen, add_read_options, read_options
from authorship.cli.output import note
from authorship.errors import SettingError

if TYPE_CHECKING:
    from authorship.attribution.model import Model
    from authorship.corpus.questioned import QuestionedTexts
    from authorship.decision.threshold import Rule


def add_question(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL")
    parser.add_argument("text", nargs="?", metavar="TEXT", help="one questioned text")
    parser.add_argument("--input", metavar="PATH", help="a file, folder or archive of questioned texts")
    parser.add_argument(
        "--precision", type=float, metavar="P", help="the share of answers that must be right (0.9)"
    )
    parser.add_argument(
        "--threshold", type=float, metavar="T", help="instead: the lowest probability to answer at"
    )
    parser.add_argument(
        "--strangers",
        type=float,
        metavar="SHARE",
        help="expected share of unlisted writers (0.2, or more if a file's rows suggest it)",
    )
    add_read_options(parser)


def question_of(chosen: Chosen) -> "tuple[Model, QuestionedTexts, Rule]":
    from authorship.attribution.model import load
    from authorship.corpus.questioned import QuestionedTexts
    from authorship.corpus.reading import read_questioned_texts

    if (chosen.text is None) == (chosen.input is None):
        raise SettingError("Give either one TEXT in quotes, or a file with --input PATH.")
    model = load(chosen.model)
    rule = model.rule.changed(
        strangers=chosen.strangers, precision=chosen.precision, threshold=chosen.threshold
    )
    if chosen.input is None:
        return model, QuestionedTexts.of(chosen.text), rule
    questioned = read_questioned_texts(chosen.input, options=read_options(chosen))
    for remark in questioned.notes:
        note(remark)
    return model, questioned, rule
