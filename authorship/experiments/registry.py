"""The experiments, by name."""

from functools import partial

from authorship.errors import SettingError
from authorship.experiments import pokou, schwartz
from authorship.experiments.experiment import Experiment
from authorship.experiments.grids import by_authors, by_size

_BY_SIZE = ("sizes", "group_size", "groups", "folds", "methods", "seed")
_BY_AUTHORS = ("author_counts", "size", "groups", "folds", "methods", "seed")

_ALL = (
    Experiment(
        "accuracy-by-size",
        "Accuracy by number of messages",
        "How often a single message goes to its true author, as more is known of each author.",
        "Schwartz et al. 2013, figure 3",
        partial(schwartz.accuracy, by_size),
        _BY_SIZE,
    ),
    Experiment(
        "accuracy-by-authors",
        "Accuracy by number of authors",
        "How often a single message goes to its true author, as the list of candidates grows.",
        "Schwartz et al. 2013, figure 4",
        partial(schwartz.accuracy, by_authors),
        _BY_AUTHORS,
    ),
    Experiment(
        "precision-by-size",
        "Precision and recall by number of messages",
        "How much surer answers get when doubtful messages go unanswered, as more is known of each author.",
        "Schwartz et al. 2013, figure 5",
        partial(schwartz.precision_recall, by_size),
        _BY_SIZE,
    ),
    Experiment(
        "precision-by-authors",
        "Precision and recall by number of authors",
        "How much surer answers get when doubtful messages go unanswered, as the list of candidates grows.",
        "Schwartz et al. 2013, figure 6",
        partial(schwartz.precision_recall, by_authors),
        _BY_AUTHORS,
    ),
    Experiment(
        "feature-sets",
        "Feature sets against SCAP and naive Bayes",
        "What word sequences and flexible patterns add to character sequences, beside two older methods.",
        "Schwartz et al. 2013, figure 7",
        partial(schwartz.feature_sets, by_size),
        _BY_SIZE,
    ),
    Experiment(
        "success-by-rank",
        "Sentence structure: success by rank",
        "How often sentence structure alone puts the true author first, among the first two, and so on.",
        "Pokou et al. 2016, tables 4 to 7",
        pokou.success_by_rank,
        ("pos",),
    ),
    Experiment(
        "success-by-parameters",
        "Sentence structure: success by settings",
        "How often the true author comes first, for each length, number and gap of part-of-speech patterns.",
        "Pokou et al. 2016, tables 4 to 7",
        pokou.success_by_parameters,
        ("tops", "gaps", "pos"),
    ),
    Experiment(
        "success-by-author",
        "Sentence structure: success by author",
        "Which authors can be recognised by how they build their sentences.",
        "Pokou et al. 2016, tables 8 and 9",
        pokou.success_by_author,
        ("pos",),
    ),
)
EXPERIMENTS = {experiment.name: experiment for experiment in _ALL}


def experiment_named(name: str) -> Experiment:
    if name not in EXPERIMENTS:
        raise SettingError(f"There is no experiment {name!r}. Choose from {', '.join(EXPERIMENTS)}.")
    return EXPERIMENTS[name]
