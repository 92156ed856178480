"""The trained model, as a user meets it."""

import os
from pathlib import Path

import pandas as pd

from authorship.attribution import evaluation
from authorship.attribution.batch import Batch
from authorship.attribution.case import Case
from authorship.attribution.file import archive
from authorship.attribution.trained import Trained
from authorship.corpus.corpus import Corpus
from authorship.corpus.questioned import Questions
from authorship.errors import SettingError
from authorship.public import Public, notebook_html


class Model(Trained, Public):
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
    return Model(**vars(archive.read(Path(path))))
