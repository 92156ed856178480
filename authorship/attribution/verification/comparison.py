"""Two sets of messages compared, with all that is needed to read the result."""

from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from authorship.attribution.verification.accounts import Accounts, Messages
from authorship.attribution.verification.background import TOO_SMALL, Background
from authorship.attribution.verification.pairing import KNOWN, QUESTIONED, copied_between
from authorship.attribution.verification.scoring import Measured, Scores
from authorship.attribution.verification.shared_habits import shared_habits
from authorship.attribution.verification.strength import meaning, strength
from authorship.errors import SettingError

SAME, DIFFERENT = "One author", "Two authors"

_BINS = 30
_NEAR_BOUND, _NOTICEABLE = 0.95, 0.3


@dataclass(frozen=True, eq=False)
class Comparison:
    """If there is a `reason`, there is nothing else but the notes."""

    reason: str = ""
    notes: tuple[str, ...] = ()
    log10_ratio: float = np.nan
    score: float = np.nan
    same_below: float = np.nan
    different_below: float = np.nan
    """The shares of the background's pairs of about this size that score lower."""
    pairs: pd.DataFrame = field(default_factory=pd.DataFrame)
    """A histogram of those pairs: `pairs` (SAME or DIFFERENT), `score` and `share`."""
    habits: pd.DataFrame = field(default_factory=pd.DataFrame)

    @property
    def strength(self) -> str:
        return "" if self.reason else strength(self.log10_ratio)

    @property
    def meaning(self) -> str:
        return self.reason or meaning(self.log10_ratio)


def compare(background: Messages | Background, known: Messages, questioned: Messages) -> Comparison:
    """One known account against one questioned account. The ratio is the one that `verify` gives."""
    accounts = _one_account(known, KNOWN) + _one_account(questioned, QUESTIONED)
    background = Background.of(background)
    if not (yardstick := background.yardstick):
        return Comparison(TOO_SMALL)
    copied = np.array(copied_between(accounts, 1).get((0, 1), []), np.int64)
    sets = [np.setdiff1d(rows, copied) for rows in accounts.rows]
    measured = Measured.of(yardstick, accounts, sets, background.own_authors(accounts))
    scores = measured.scores(np.array([0]), np.array([1]))
    notes = [f"Messages or passages left out because the other set has them too: {len(copied):,}."]
    notes = notes if len(copied) else []
    if scores.reason.item():
        return Comparison(scores.reason.item(), tuple(notes))
    one, other = measured.standings.blend.argmax(axis=1)
    curve, score = yardstick.ratios.curves[one][other], scores.score.item()
    return Comparison(
        notes=(*notes, *_cautions(measured, scores, sum(map(len, sets)))),
        log10_ratio=scores.log10_ratio.item(),
        score=score,
        same_below=float((curve.same < score).mean()),
        different_below=float((curve.different < score).mean()),
        pairs=_histogram({SAME: curve.same, DIFFERENT: curve.different}),
        habits=shared_habits(
            background, *map(accounts.texts, measured.sets), own=measured.own[0] | measured.own[1]
        ),
    )


def _one_account(messages: Messages, name: str) -> Accounts:
    accounts = Accounts.of(messages, name)
    if len(accounts.names) > 1:
        raise SettingError(
            f"The {name} messages are by {len(accounts.names):,} accounts. Give one, or use verify."
        )
    return accounts


def _cautions(measured: Measured, scores: Scores, passages: int) -> list[str]:
    yardstick, ratio = measured.yardstick, scores.log10_ratio.item()
    blend = measured.standings.blend
    bound = yardstick.ratios.log10(np.array([[1e6 * np.sign(ratio)]]), blend[:1], blend[1:]).item()
    cautions = []
    if scores.held_down.item() > _NOTICEABLE:
        cautions.append(
            "The ratio is held down because these messages are unlike the background. "
            "Part of their likeness may come from their platform or topic."
        )
    elif ratio and abs(ratio) >= _NEAR_BOUND * abs(bound):
        cautions.append(
            f"This is about the strongest result that pairs of {len(yardstick.cohort):,} authors can support."
        )
    if sum(map(len, measured.sets)) < passages:
        cautions.append(
            f"A long set is cut to an even sample of about {round(yardstick.cohort.sizes[-1], -2):,.0f} "
            "characters, the most that the background can test."
        )
    return cautions


def _histogram(scores: dict[str, np.ndarray]) -> pd.DataFrame:
    """The outermost bins take in the few scores beyond them."""
    ends = np.concatenate([np.quantile(own, [0.002, 0.98]) for own in scores.values()])
    edges = np.histogram_bin_edges(ends, _BINS)
    centres = (edges[1:] + edges[:-1]) / 2
    shares = {
        name: np.histogram(own.clip(*centres[[0, -1]]), edges)[0] / len(own) for name, own in scores.items()
    }
    tables = [pd.DataFrame({"pairs": name, "score": centres, "share": own}) for name, own in shares.items()]
    return pd.concat(tables, ignore_index=True)
