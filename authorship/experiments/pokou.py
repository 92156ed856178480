"""The experiments of Pokou et al. (section 4, tables 4 to 9).

An author's messages are joined and cut into three texts. The first 80% of each is learnt from, and the rest
of each is one test.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import product

import numpy as np
import pandas as pd

from authorship.arrays import Ints
from authorship.cluster import run_cells
from authorship.errors import CorpusError
from authorship.experiments.experiment import ExperimentSettings, Result
from authorship.features.pos_patterns import TEXTS_PER_AUTHOR, join_texts
from authorship.methods.pos import Pos
from authorship.progress import Progress, part
from authorship.text.tagging import Tagged, tag

_PARAMETERS = ["k", "n", "x", "maxgap"]
_FEWEST_SENTENCES = 5
"""Four to learn from and one to test."""


def success_by_rank(messages: pd.DataFrame, settings: ExperimentSettings, progress: Progress) -> Result:
    """`k, n, x, maxgap, rank, success`: the share of tests whose author is among the first `rank`."""
    tests, notes = _run(messages, _by_length(settings), settings, progress)
    count = tests["author"].nunique()
    curves = [
        own[_PARAMETERS]
        .iloc[[0] * count]
        .assign(
            rank=np.arange(count) + 1, success=np.bincount(own["rank"] - 1, None, count).cumsum() / len(own)
        )
        for _, own in tests.groupby(_PARAMETERS)
    ]
    return Result(pd.concat(curves, ignore_index=True), notes)


def success_by_parameters(messages: pd.DataFrame, settings: ExperimentSettings, progress: Progress) -> Result:
    """`k, n, x, maxgap, r1, r2, r3`: the success at the first three ranks, over the whole grid."""
    methods = [
        replace(method, top=top, gap=gap)
        for method, top, gap in product(_by_length(settings), settings.tops, settings.gaps)
    ]
    tests, notes = _run(messages, methods, settings, progress)
    hits = {f"r{rank}": tests["rank"] <= rank for rank in (1, 2, 3)}
    table = tests[_PARAMETERS].assign(**hits).groupby(_PARAMETERS, as_index=False).mean()
    return Result(
        table, (*notes, "The best of many settings is flattered, since all are tried on the same tests.")
    )


def success_by_author(messages: pd.DataFrame, settings: ExperimentSettings, progress: Progress) -> Result:
    """`k, n, x, maxgap, author, tests, success, accuracy`.

    Success (table 8) is the share of the author's tests that are given to them. Accuracy (table 9) is the
    share of all tests that are rightly given to the author or rightly not.
    """
    tests, notes = _run(messages, _by_length(settings), settings, progress)
    tables = []
    for _, own in tests.groupby(_PARAMETERS):
        right = own["rank"] == 1
        by_author = own.assign(right=right).groupby([*_PARAMETERS, "author"], as_index=False)
        table = by_author.agg(tests=("right", "size"), success=("right", "mean"))
        mistakes = pd.concat([own["author"][~right], own["answer"][~right]]).value_counts()
        tables.append(table.assign(accuracy=1 - table["author"].map(mistakes).fillna(0) / len(own)))
    return Result(pd.concat(tables, ignore_index=True), notes)


def _by_length(settings: ExperimentSettings) -> list[Pos]:
    return [replace(settings.pos, shortest=n, longest=x) for n, x in settings.lengths]


def _run(
    messages: pd.DataFrame, methods: Sequence[Pos], settings: ExperimentSettings, progress: Progress
) -> tuple[pd.DataFrame, tuple[str, ...]]:
    """A row for each method and test: the parameters, the `author`, their `rank`, and the `answer`."""
    tagged = tag(messages["text"].tolist(), settings.pos.tagger, part(progress, 0, 0.7))
    sentence_counts = pd.Series(np.diff(tagged.starts)).groupby(messages["author"]).transform("sum")
    rows = np.flatnonzero(sentence_counts >= _FEWEST_SENTENCES)
    authors, names = pd.factorize(messages["author"].iloc[rows], sort=True)
    if len(names) < 2:
        raise CorpusError(
            f"This experiment needs two authors with {_FEWEST_SENTENCES} sentences each, "
            f"and the corpus has {len(names)}. Add more messages."
        )
    texts = join_texts(tagged, rows, authors)
    truth = np.repeat(np.arange(len(names)), [len(own) for own in texts])
    methods = list(dict.fromkeys(methods))
    work = partial(_test, tagged, texts, truth)
    outcomes = run_cells(work, methods, scheduler=settings.scheduler, progress=part(progress, 0.7, 1))
    tables = [
        pd.DataFrame({"author": names[truth], "rank": ranks, "answer": names[answers]}).assign(
            k=method.top, n=method.shortest, x=method.longest, maxgap=method.gap
        )
        for method, (ranks, answers) in zip(methods, outcomes, strict=True)
    ]
    return pd.concat(tables, ignore_index=True), _notes(texts, messages["author"].nunique())


def _test(tagged: Tagged, texts: list[list[Ints]], truth: Ints, method: Pos) -> tuple[Ints, Ints]:
    """For each test, the true author's rank and the author who comes first."""
    halves = [[np.split(text, [len(text) * 4 // 5]) for text in own] for own in texts]
    scorer = method.fit_texts(tagged, [[known for known, _ in own] for own in halves])
    tests = [unknown for own in halves for _, unknown in own]
    places = np.repeat(np.arange(len(tests)), [len(test) for test in tests])
    scores = scorer.score_sentences(tagged, np.concatenate(tests), places, len(tests))[:, :, 0]
    ranking = np.argsort(-scores, axis=1, kind="stable")
    return (ranking == truth[:, None]).argmax(axis=1) + 1, ranking[:, 0].copy()


def _notes(texts: list[list[Ints]], author_count: int) -> tuple[str, ...]:
    lengths = [len(text) - len(text) * 4 // 5 for own in texts for text in own]
    notes = [
        f"{len(lengths):,} tests by {len(texts):,} authors, so one test is worth {100 / len(lengths):.2g} "
        f"points. A test is a run of one author's sentences, typically {np.median(lengths):,.0f}; "
        "a single short message is much harder."
    ]
    if left_out := author_count - len(texts):
        notes.append(f"Authors left out for having under {_FEWEST_SENTENCES} sentences: {left_out:,}.")
    if short := sum(len(own) < TEXTS_PER_AUTHOR for own in texts):
        notes.append(f"Authors with too little for the paper's three texts, who have one or two: {short:,}.")
    return tuple(notes)
