"""The command that runs the papers' experiments."""

from authorship.cli.arguments import Chosen, Commands, add_paths, command
from authorship.cli.output import note, progress_notes, show
from authorship.cli.profile_commands import usable_messages

# Spelled out because the registry takes seconds to import, and help should come at once.
NAMES = (
    "accuracy-by-size", "accuracy-by-authors", "precision-by-size", "precision-by-authors", "feature-sets",
    "success-by-rank", "success-by-parameters", "success-by-author",
)  # fmt: skip
_LISTS = {
    "sizes": "messages an author, where that varies",
    "author_counts": "authors, where that varies",
    "tops": "part-of-speech patterns taken from each text, where that varies",
    "gaps": "words that a part-of-speech pattern may skip, where that varies",
}
_NUMBERS = {
    "group_size": "authors, where the size varies",
    "size": "messages an author, where the authors vary",
    "groups": "the most groups of authors to average over",
    "folds": "folds of the cross-validation",
    "seed": "fixes which authors and messages are drawn",
}


def register(commands: Commands) -> None:
    parser = command(commands, experiment)
    parser.add_argument("name", metavar="NAME", help=", ".join(NAMES))
    add_paths(parser)
    parser.add_argument(
        "--scheduler", metavar="ADDRESS", help="run on this Dask cluster, which is sent the messages"
    )
    grid = parser.add_argument_group("grid", "By default the papers' own. It shrinks to fit the corpus.")
    grid.add_argument("--methods", type=names, metavar="A,B", help="such as delta,characters+words")
    for field, meaning in _LISTS.items():
        grid.add_argument(f"--{field.replace('_', '-')}", type=numbers, metavar="N,N", help=meaning)
    for field, meaning in _NUMBERS.items():
        grid.add_argument(f"--{field.replace('_', '-')}", type=int, metavar="N", help=meaning)
    grid.add_argument("--tagger", metavar="NAME", help="a spaCy pipeline, or its folder")


def experiment(chosen: Chosen) -> None:
    """Run one of the papers' experiments, and give the table behind its chart."""
    from authorship.experiments.experiment import ExperimentSettings
    from authorship.experiments.registry import experiment_named
    from authorship.methods.pos import Pos

    run = experiment_named(chosen.name)
    fields = {field: getattr(chosen, field) for field in ("scheduler", "methods", *_LISTS, *_NUMBERS)}
    fields["pos"] = Pos(tagger=chosen.tagger) if chosen.tagger else None
    settings = ExperimentSettings(**{field: value for field, value in fields.items() if value is not None})
    result = run(usable_messages(chosen), settings, progress_notes())
    for remark in result.notes:
        note(remark)
    show(result.table, chosen.format)


def names(text: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in text.split(","))


def numbers(text: str) -> tuple[int, ...]:
    return tuple(map(int, names(text)))
