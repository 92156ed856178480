"""The trained model: the questions that can be put to it, its thresholds, and the indexes that it derives."""

import os
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

import numpy as np
import pandas as pd

from authorship.arrays import Floats, Ints
from authorship.attribution import evaluation
from authorship.attribution.batch import Batch
from authorship.attribution.card import Card
from authorship.attribution.case import Case
from authorship.attribution.file import archive
from authorship.corpus.corpus import Corpus
from authorship.corpus.questioned import Questions
from authorship.decision.calibration import Calibration
from authorship.decision.input_validation import InputValidator
from authorship.decision.population import Population
from authorship.decision.posteriors import FEWEST_CASES, Posteriors, estimate_strangers
from authorship.decision.predictions import Predictions
from authorship.decision.probes import Probes
from authorship.decision.suspect_ratios import SuspectRatios
from authorship.decision.threshold import OperatingPoint, Rule, operating_point
from authorship.decision.trial_strangers import Trials
from authorship.decision.whitening import Whitening
from authorship.errors import SettingError
from authorship.features.style_profile import StyleProfile
from authorship.likelihood.mismatch import as_days, days_apart, longest_tested_gap, periods_of
from authorship.methods.method import Scorer
from authorship.public import Public, notebook_html
from authorship.text.copies import CopyIndex
from authorship.text.near_copies import near_copy_groups
from authorship.text.passages import passage_spans

if TYPE_CHECKING:
    from authorship.profiles.habits import Habits
    from authorship.profiles.rates import Rates

A_REFERENCE_AUTHOR = "a reference author"

_Derived = TypeVar("_Derived")


def _built(name: str, build: Callable[[], Any]) -> Any:
    return build()


@dataclass(frozen=True, eq=False, repr=False)
class Model(Public):
    """Made by `train`, opened by `load`. It holds the known messages in full, and so does its file.

    `authors` are those whom it can name, `card` has its held-out accuracy, and `rule` says when it answers.

    >>> import authorship
    >>> model = authorship.train(authorship.read("sample_data/tweets.csv"))
    >>> model.attribute("Oh dear... the bus again. Love Nanna x")["candidate"].tolist()
    ['nanna_quibble']
    >>> posts = authorship.read_questioned("sample_data/questioned.csv")
    >>> accounts = model.attribute(posts, by="author")
    >>> len(accounts) == posts["author"].nunique()
    True
    >>> model.evaluate(posts).columns[:3].tolist()
    ['texts', 'strangers', 'accuracy']
    """

    __public__ = (
        "attribute", "authors", "card", "case", "case_sizes", "evaluate", "fingerprint", "operating_point",
        "rule", "save", "with_remark", "with_rule",
    )  # fmt: skip

    card: Card
    texts: tuple[str, ...]
    writers: Ints
    """Who wrote each of `texts`, as a position in `population`. The suspects are `authors`."""
    days: np.ndarray
    """The date of each text, or NaT."""
    population: Population
    validator: InputValidator
    scorer: Scorer[Any]
    profile: StyleProfile
    whitening: Whitening
    calibration: Calibration
    out_of_fold: Predictions
    """Of whole held-out messages."""
    out_of_fold_by_size: tuple[Predictions, ...]
    """For each level of the calibration, of held-out cases of its size."""
    rule: Rule = Rule()
    derived: dict[Hashable, Any] = field(default_factory=dict)
    """What was worked out from the rest, shared with the same model under another rule."""
    index_store: Callable[[str, Callable[[], Any]], Any] = field(default=_built)
    """Gives an index of the known texts by its name, from a cache or else by building it."""

    def attribute(
        self,
        texts: Questions,
        *,
        together: bool = False,
        by: str | None = None,
        top: int = 1,
        precision: float | None = None,
        threshold: float | None = None,
        strangers: float | None = None,
    ) -> pd.DataFrame:
        """Name the author of each text, or say "don't know".

        Parameters
        ----------
        texts
            One text, several, a frame with a column `text`, or a corpus.
        together
            Take all the texts as one writer's, and give one row.
        by
            A column of the frame, such as the account. The texts with one value in it are taken
            together. Each value gets a row, with the number of its `messages`; the likeliest first.
        top
            How many candidates to give, as `candidate_2, probability_2` and so on.
        precision
            The share of the names given that must be right, from 0 to 1.
        threshold
            In its place, the lowest probability at which a name is given.
        strangers
            The expected share of texts by none of `authors`. 0 states that there are none.
            By default it is estimated from the texts, and is at least that of the model's `rule`.

        Returns
        -------
        DataFrame
            `text, answer, candidate, probability, reason, note`, a frame's own columns, and
            `if_suspect, runner_up, lead`. `answer` is empty for "don't know", and `probability` where someone
            else cannot be weighed. The rows have the order and the index of `texts`.
        """
        rule = self.rule.changed(strangers=strangers, precision=precision, threshold=threshold)
        if together and by is not None:
            raise SettingError("Take the texts either all together or by a column, not both.")
        if together:
            return self.case(texts).table(rule, top)
        batch = Batch(self, texts, top, by)
        table = batch.table(batch.suited(rule) if strangers is None else rule)
        return table if by is None else table.reset_index(drop=True)

    def case(self, texts: Questions) -> Case:
        """One writer's texts, scored once, for ranked candidates and evidence under any rule.

        Parameters
        ----------
        texts
            As for `attribute`.
        """
        return Case.of(self, texts)

    def evaluate(self, test: Corpus | pd.DataFrame) -> pd.DataFrame:
        """One row of figures on texts with known answers.

        Parameters
        ----------
        test
            A corpus, or a frame with `author` and `text`. Any author but `authors` is a stranger.
        """
        return evaluation.evaluate(self, test)

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write the model file, which every later release opens. A pickle holds only for this one.

        Parameters
        ----------
        path
            The file to write.
        overwrite
            Replace it if it exists.
        """
        archive.write(self, Path(path), overwrite=overwrite)

    @property
    def fingerprint(self) -> str:
        """SHA-256 of the bytes that its file stores, all but the rule and the remark."""
        return archive.fingerprint(self)

    @property
    def authors(self) -> tuple[str, ...]:
        """The suspects: those who can be named."""
        return self.card.authors

    def name_of(self, writer: int) -> str:
        return self.authors[writer] if writer < len(self.authors) else A_REFERENCE_AUTHOR

    def with_rule(self, rule: Rule) -> Self:
        """The same model, which answers by `rule` unless told otherwise."""
        return replace(self, rule=rule)

    def with_remark(self, remark: str) -> Self:
        """The model with a line that its file and reports carry, such as that its corpus is fiction."""
        return replace(self, card=replace(self.card, remark=remark))

    def posteriors(self, probes: Probes, top: int = 1) -> Posteriors:
        authors = np.arange(len(self.population))
        posteriors = Posteriors.of(probes, self.calibration, authors, self.population.suspects, top)
        if probes.messages is None:
            return posteriors
        return self.ratios.weigh(posteriors, probes.messages, self.gaps(probes, posteriors))

    def gaps(self, probes: Probes, posteriors: Posteriors) -> Floats:
        """The days between each case and its best suspect's known messages, or NaN."""
        periods = self.periods[posteriors.candidates[:, 0]]
        if probes.messages is None or np.isnan(periods).all():
            return np.full(len(posteriors), np.nan)
        return days_apart(periods, probes.messages.median_days()[:, None].repeat(2, axis=1))

    @property
    def ratios(self) -> SuspectRatios:
        known = self.population, self.texts, self.writers, self.scorer.preprocessing
        return self.cached("ratios", lambda: SuspectRatios.of(*known))

    @property
    def case_sizes(self) -> tuple[int, ...]:
        """The sizes of case, in messages or passages, for which there are held-out figures."""
        return tuple(calibrator.size for calibrator in self.calibration.calibrators)

    def tested_size(self, size: int | None = None) -> int:
        """The largest of `case_sizes` that `size` reaches; by default, that of a usual known text."""
        wanted = np.median(self.out_of_fold.posteriors.sizes) if size is None else size
        return max(one for one in self.case_sizes if one <= max(wanted, 1))

    def out_of_fold_for(self, size: int | None = None) -> Predictions:
        return self.out_of_fold_by_size[self.case_sizes.index(self.tested_size(size))]

    def size_in_words(self, size: int | None = None) -> str:
        if self.validator.most_passages > 1:
            usual = np.median(self.out_of_fold_for(size).lengths)
            return f"texts of about {float(f'{usual:.2g}'):,.0f} characters"
        size = self.tested_size(size)
        return "single messages" if size == 1 else f"cases of {size} messages"

    def operating_point(self, rule: Rule | None = None, size: int | None = None) -> OperatingPoint:
        """The threshold that a rule comes to for cases of `size` messages, and its held-out figures.

        Parameters
        ----------
        rule
            By default, the model's own.
        size
            How many messages a case has. By default, as many as a usual known text counts as.
        """
        size = self.tested_size(size)
        rule = (rule or self.rule).for_size(size)

        def point() -> OperatingPoint:
            optimistic_bias = self.validator.most_passages > 1 and not self.card.tested_on_later
            found = operating_point(
                self.predictions(rule, size), rule, self._trials(rule, size), optimistic_bias=optimistic_bias
            )
            return replace(found, cases=self.size_in_words(size))

        return self.cached((rule, size), point)

    def predictions(self, rule: Rule | None = None, size: int | None = None) -> Predictions:
        """The cases that `operating_point` is read off."""
        held_out, trials = self.out_of_fold_for(size), self._trials(rule or self.rule, self.tested_size(size))
        return trials.added_to(held_out, self.population) if trials else held_out

    def _trials(self, rule: Rule, size: int) -> Trials | None:
        if not (rule.strangers and self.ratios.can_hold):
            return None
        larger = min((one for one in self.case_sizes if one > size), default=np.inf)
        return Trials.of(size, larger, self.population.suspects)

    def suited_rule(self, rule: Rule, posteriors: Posteriors, texts: Sequence[str]) -> Rule:
        """`rule`, with the share of strangers that a file's own cases suggest, if that is higher.

        Copies count once, or a notice that was sent 200 times would set the share.
        """
        if len(posteriors) >= FEWEST_CASES:
            posteriors = posteriors.take(np.unique(near_copy_groups(texts), return_index=True)[1])
        held_out = self.out_of_fold_for(int(np.median(posteriors.sizes)) if len(posteriors) else None).known
        return replace(rule, strangers=estimate_strangers(posteriors, held_out.posteriors, rule.strangers))

    def thresholds(self, rule: Rule, posteriors: Posteriors) -> Floats:
        """For each case."""
        points, places = self.operating_points(rule, posteriors)
        thresholds = np.empty(len(posteriors))
        for place, point in enumerate(points):
            thresholds[places == place] = point.thresholds(posteriors.reference_free[places == place])
        return thresholds

    def operating_points(self, rule: Rule, posteriors: Posteriors) -> tuple[list[OperatingPoint], Ints]:
        """The different ones that some cases have, and each case's position among those."""
        sizes, places = np.unique(posteriors.sizes, return_inverse=True)
        return [self.operating_point(rule, size) for size in sizes.tolist()], places

    @property
    def periods(self) -> Floats:
        """Authors × the first and last day of their known messages, or NaN."""
        return self.cached("periods", lambda: periods_of(self._days, self.writers, len(self.population)))

    @property
    def longest_tested_gap(self) -> float:
        return self.cached(
            "gap", lambda: longest_tested_gap(self._days, self.writers, self.out_of_fold.known.messages)
        )

    @property
    def _days(self) -> Floats:
        return as_days(self.days)

    @property
    def copy_index(self) -> tuple[CopyIndex, Ints]:
        """The known passages, and who wrote each."""

        def index() -> tuple[CopyIndex, Ints]:
            pieces = [[text[a:b] for a, b in passage_spans(text)] for text in self.texts]
            return CopyIndex.of(one for own in pieces for one in own), self.writers.repeat(
                [*map(len, pieces)]
            )

        return self._index("copies", index)

    @property
    def habits(self) -> "Habits":
        """Its authors are positions in `population`."""
        from authorship.profiles.habits import Habits

        return self.cached("habits", lambda: Habits(self.texts, self.writers.tolist(), self.days))

    @property
    def rates(self) -> "Rates":
        """The habits of the known texts that are documents."""
        return self._index("rates", self.habits.rates)

    def __getstate__(self) -> dict[str, Any]:
        """For pickle and joblib. What was derived is worked out again, without a workspace's cache."""
        return vars(self) | {"derived": {}, "index_store": _built}

    def _index(self, name: str, build: Callable[[], _Derived]) -> _Derived:
        found: _Derived = self.cached(name, lambda: self.index_store(name, build))
        return found

    def cached(self, key: Hashable, work: Callable[[], _Derived]) -> _Derived:
        if key not in self.derived:
            self.derived[key] = work()
        found: _Derived = self.derived[key]
        return found

    def __repr__(self) -> str:
        card = self.card
        return f"<Model: {card.method}, {len(card.authors):,} authors, held-out accuracy {card.accuracy}>"

    def _repr_html_(self) -> str:
        return notebook_html(self)


def load(path: str | os.PathLike[str]) -> Model:
    """Open a model file.

    Parameters
    ----------
    path
        A file that `Model.save`, the command `train` or the app wrote, in this or an earlier release.

    Examples
    --------
    >>> import tempfile, authorship
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     authorship.train(authorship.read("sample_data/tweets.csv"), "delta").save(f"{folder}/town.model")
    ...     authorship.load(f"{folder}/town.model").card.method
    'delta'
    """
    return Model(**archive.read(Path(path)))
