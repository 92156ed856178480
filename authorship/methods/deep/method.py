"""`deep` as a method: the ensemble's members, and the encoder as one more."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

import numpy as np

from authorship.arrays import Floats, Ints
from authorship.errors import SettingError
from authorship.methods.deep import source
from authorship.methods.deep.encoder import Encoder, Windows
from authorship.methods.ensemble.method import Ensemble, FittedEnsemble, Numbered
from authorship.methods.method import Method, Scorer
from authorship.progress import Progress, part, silent

if TYPE_CHECKING:
    from authorship.methods.deep.network import Network

_ENSEMBLE = Ensemble()
_ENCODER = "encoder"


@dataclass(frozen=True)
class Tokenised:
    ngrams: Numbered
    pretrained: Encoder
    windows: Windows


@dataclass(frozen=True)
class FittedDeep(Scorer[Tokenised]):
    unexplained: ClassVar = (_ENCODER,)

    ensemble: FittedEnsemble
    encoder: Encoder
    head: Floats
    """Authors × the encoder's width, and a column of biases."""

    def score(self, texts: Sequence[str]) -> Floats:
        logits = self._network.logits(self.encoder.windows(texts))
        return np.dstack([self.ensemble.score(texts), logits])

    def score_rows(self, prepared: Tokenised, rows: Ints) -> Floats:
        logits = self._network.logits(prepared.windows.take(rows))
        return np.dstack([self.ensemble.score_rows(prepared.ngrams, rows), logits])

    def explain(self, text: str, author: int, rival: int) -> Floats:
        return self.explain_each([text], author, rival)[0]

    def explain_each(self, texts: Sequence[str], author: int, rival: int) -> list[Floats]:
        """The encoder reads a text as a whole, so no character carries its part."""
        return [np.pad(parts, ((0, 0), (0, 1))) for parts in self.ensemble.explain_each(texts, author, rival)]

    @cached_property
    def _network(self) -> "Network":
        source.check_installed()
        from authorship.methods.deep.network import Network

        return Network(self.encoder, self.head)


@dataclass(frozen=True)
class Deep(Method[Tokenised]):
    """The ensemble with one more member, a fine-tuned transformer encoder. It needs the extra `deep`.

    Parameters
    ----------
    encoder : str
        A folder, or a name on the Hugging Face hub. By default, one that suits the corpus's language.
    download : bool
        Whether an encoder that is not on this computer may be fetched from the hub.
    layers : int
        How many of the encoder's first layers are used.
    epochs : int
        Passes over the corpus.

    Examples
    --------
    Give it to `train` in place of a method's name.

    >>> Deep(download=True, layers=2)
    Deep(encoder='', download=True, layers=2, epochs=3)
    """

    name: ClassVar[str] = "deep"
    scorer: ClassVar[type] = FittedDeep

    encoder: str = ""
    download: bool = False
    layers: int = 4
    epochs: int = 3

    def __post_init__(self) -> None:
        if min(self.layers, self.epochs) < 1:
            raise SettingError("The method deep needs at least one layer and one epoch.")

    @property
    def members(self) -> tuple[str, ...]:
        return (*_ENSEMBLE.members, _ENCODER)

    @property
    def member_shares(self) -> tuple[float, ...]:
        return (*_ENSEMBLE.member_shares, 1.0)

    @property
    def style_members(self) -> tuple[str, ...]:
        return _ENSEMBLE.style_members

    @property
    def most_folds(self) -> int:
        return 2

    def suited_to(self, texts: Sequence[str]) -> "Deep":
        return replace(self, encoder=self.encoder or source.encoder_for(texts))

    def prepare(self, texts: Sequence[str], progress: Progress = silent) -> Tokenised:
        source.check_installed()
        name = self.suited_to(texts).encoder
        folder = source.folder_of(name, download=self.download, progress=part(progress, 0.0, 0.7))
        progress(0.7, "Loading the encoder")
        from authorship.methods.deep.pretrained import read_encoder

        pretrained = read_encoder(folder, self.layers)
        ngrams = _ENSEMBLE.prepare(texts, part(progress, 0.9, 1.0))
        return Tokenised(ngrams, pretrained, pretrained.windows(texts))

    def fit(self, prepared: Tokenised, rows: Ints, authors: Ints, progress: Progress = silent) -> FittedDeep:
        from authorship.methods.deep.tuning import fine_tune

        tuned = fine_tune(prepared.pretrained, prepared.windows.take(rows), authors, self.epochs, progress)
        return FittedDeep(_ENSEMBLE.fit(prepared.ngrams, rows, authors), *tuned)
