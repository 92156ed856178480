"""Two sets of messages compared, with all that is needed to read the result."""

from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from authorship.arrays import Ints
from authorship.errors import SettingError
from authorship.likelihood.cohort import Cohort
from authorship.likelihood.ratios import BACKGROUND, Ratios, log_bounds
from authorship.likelihood.reference_free import HARDEST_STRANGERS, share_reaching
from authorship.likelihood.sets import TextSets
from authorship.methods.registry import DEFAULT_METHOD
from authorship.progress import Progress, part, silent
from authorship.public import Public, notebook_html
from authorship.text.preprocessing import Preprocessing
from authorship.verification.accounts import LARGEST_SET, Accounts, Messages
from authorship.verification.background import Background
from authorship.verification.circumstances import Circumstances, traces_of
from authorship.verification.masking import MethodChoice, name_of
from authorship.verification.shared_habits import shared_habits
from authorship.verification.strength import duration, meaning, strength
from authorship.verification.verify import (
    FEWEST_STRANGERS,
    KNOWN,
    QUESTIONED,
    Verification,
    Yardstick,
    read_yardstick,
)

Listed = tuple[float, str]

SAME, DIFFERENT = "One author", "Two authors"

_BINS = 30
"""Of the histogram. It changes only the picture."""
_NEAR_BOUND = 0.9
"""From this share of a bound on, the wording says that the ratio was held there. Set by judgement."""
_LEVELS = (2, 10, 100, 1_000)
"""The steps of the verbal scale in `strength.py`."""
_LONG_GAP = 180
"""In days. From half a year on, the wording cautions. Set by judgement."""
_ONE_SUBJECT = (
    " Of those accounts, {:,} have one document, which was cut in two. Its halves share a subject, so these "
    "tests miss one writer less often than real cases do."
)


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Public):
    """What `compare` gives. If there is a `reason`, there is no ratio and nothing on how it was tested."""

    __public__ = (
        "basis", "circumstances", "errors", "evidence", "habits", "hours", "log10_ratio", "meaning", "names",
        "notes", "reason", "strength", "table", "tested", "texts",
    )  # fmt: skip

    names: tuple[str, str]
    texts: tuple[list[str], list[str]]
    """The known and the questioned passages that were weighed."""
    circumstances: pd.DataFrame
    """`kind, rank, among, shared`. No part of the ratio."""
    hours: pd.DataFrame
    """The share of messages in each `hour` (UTC): `known, questioned, background`."""
    background: str
    """Its size, and a SHA-256 of its names and texts."""
    method: str
    reason: str = ""
    notes: tuple[str, ...] = ()
    log10_ratio: float = np.nan
    evidence: str = ""
    """What the ratio rests on: "background" or "the two sets alone"."""
    mismatch: str = ""
    """The one of the `notes` that names a mismatch in time or kind, or ""."""
    basis: str = ""
    """The same in a sentence, with the cause."""
    tested: str = ""
    """What the ratio was tested on."""
    same_below: float = np.nan
    different_below: float = np.nan
    """The shares of the background's pairs with a lower ratio. These and the next two need a background."""
    pairs: pd.DataFrame = field(default_factory=pd.DataFrame)
    """Their histogram: `pairs` (SAME or DIFFERENT), `log10_ratio` and `share`."""
    errors: pd.DataFrame = field(default_factory=pd.DataFrame)
    """For each `ratio`, the pairs that reach it wrongly: `linked` of `different`, `parted` of `same`."""
    habits: pd.DataFrame = field(default_factory=pd.DataFrame)

    @property
    def strength(self) -> str:
        return "" if self.reason else strength(self.log10_ratio)

    @property
    def meaning(self) -> str:
        return self.reason or meaning(self.log10_ratio)

    @property
    def table(self) -> pd.DataFrame:
        """The row that `verify` gives for the two alone."""
        row = (*self.names, self.log10_ratio, self.reason, self.evidence, self.mismatch)
        return pd.DataFrame([row], columns=[KNOWN, QUESTIONED, "log10_ratio", "reason", "evidence", "note"])

    def __repr__(self) -> str:
        return f"<Comparison of {self.names[0]!r} and {self.names[1]!r}: {self.strength or 'No result'}>"

    def _repr_html_(self) -> str:
        return notebook_html(self)


def compare(
    background: Yardstick,
    known: Messages,
    questioned: Messages,
    *,
    method: MethodChoice = DEFAULT_METHOD,
    listed: Listed | None = None,
    progress: Progress = silent,
) -> Comparison:
    """One known account against one questioned account, in full. The ratio is the one that `verify` gives.

    Parameters
    ----------
    background : Corpus, DataFrame, Background, AccountIndex or None
        Messages of the same kind by other people. With None, the ratio rests on the two sets alone.
    known, questioned : Corpus, DataFrame or list of str
        The messages of one account each.
    method : {"ensemble", "style"}
        "style" masks the content words.
    listed : tuple of a float and a str, optional
        For a pair that was picked from a list: its `log10_ratio` there, which then stands, and a caution.
    progress : callable
        Gets the share that is done, and the current step.

    Examples
    --------
    >>> import authorship
    >>> corpus = authorship.read("sample_data/tweets.csv")
    >>> own = corpus.messages.query("author == 'dazza_of_wimble'")
    >>> pair = authorship.compare(corpus, own.head(40), own.tail(20))
    >>> pair.log10_ratio > 1, pair.evidence
    (True, 'background')
    """
    given = _one_account(known, KNOWN), _one_account(questioned, QUESTIONED)
    background, index = read_yardstick(background, progress)
    found = Verification.of(background, index, *given, method, part(progress, 0.1, 0.5))
    sides = found.known, found.questioned
    copied = [np.flatnonzero(whole.usable & ~side.usable) for whole, side in zip(given, sides, strict=True)]
    around = Circumstances([*sides, background.accounts], [*map(traces_of, sides, copied), background.traces])
    first, second, others = np.array([0]), np.array([1]), 2 + found.others
    hours = zip((KNOWN, QUESTIONED, "background"), map(around.hours, (first, second, others)), strict=True)
    sets = found.weighed[0].sets([0]) + found.weighed[1].sets([0])
    comparison = Comparison(
        names=(given[0].names[0], given[1].names[0]),
        texts=(sets.texts[0], sets.texts[1]),
        circumstances=around.between(first, second, others).drop(columns="pair"),
        hours=pd.DataFrame({"hour": range(24), **dict(hours)}),
        background=background.description,
        method=name_of(method),
        reason=found.reasons.item(),
        notes=_left_out(found, sum(map(len, copied))),
    )
    if comparison.reason:
        return comparison
    ratio, caution = listed or (found.log10_ratios.item(), "")
    fits = found.evidence.item() == BACKGROUND
    usual = background.accounts.sample(found.strangers) if fits else []
    comparison = replace(
        comparison,
        notes=tuple(
            filter(None, (caution, found.notes.item(), *comparison.notes, *_cautions(found, sets, ratio)))
        ),
        mismatch=found.notes.item(),
        log10_ratio=ratio,
        evidence=found.evidence.item(),
        basis=_basis(found, background),
        habits=shared_habits(*comparison.texts, usual, found.preprocessing),
    )
    if not fits:
        return replace(comparison, tested=_tested_elsewhere(ratio, int(sets.messages.min())))
    progress(0.5, "Testing on pairs whose writers are known")
    tried = trials(background, found.strangers, tuple(sets.sizes), found.preprocessing)
    return _with_trials(
        comparison, tried, int((background.accounts.sets(found.strangers).messages == 1).sum())
    )


def _one_account(messages: Messages, name: str) -> Accounts:
    accounts = Accounts.of(messages, name)
    if len(accounts) > 1:
        raise SettingError(
            f"The {name} messages are by {len(accounts):,} accounts, but a full comparison or report "
            "is on one pair. Give one account's messages on each side."
        )
    return accounts


def _left_out(found: Verification, copied: int) -> tuple[str, ...]:
    sides = zip((found.known, found.questioned), found.weighed, strict=True)
    counts = {
        "because the other set has them too": copied,
        "for being in another language": sum(whole.usable.sum() - kept.usable.sum() for whole, kept in sides),
    }
    return tuple(f"Messages or passages left out {why}: {count:,}." for why, count in counts.items() if count)


def _basis(found: Verification, background: Background) -> str:
    if found.evidence.item() == BACKGROUND:
        said = f"The ratio rests on a background of {len(found.strangers):,} other accounts."
        if found.doubts.item():
            said += " Neither set is from it, so the ratio also allows for their being of another kind."
        return said
    alone = "on the two sets alone: on how well they can be told from each other."
    if background.is_empty:
        return f"The ratio rests {alone} A background of messages like these would sharpen it."
    if len(found.strangers) < FEWEST_STRANGERS:
        return (
            f"The ratio rests {alone} {background.too_few(len(background.testable) - len(found.strangers))}"
        )
    return (
        f"The sets seem to be of another kind or language than the background, so the ratio rests mainly "
        f"{alone} A background of messages like these would sharpen it."
    )


def _cautions(found: Verification, sets: TextSets, log10_ratio: float) -> list[str]:
    cautions, accounts, gap = [], len(found.others), abs(sets.days[0] - sets.days[1])
    lowest, highest = _NEAR_BOUND * np.array(log_bounds(accounts)) / np.log(10)
    if found.evidence.item() == BACKGROUND and not lowest < log10_ratio < highest:
        cautions.append(f"This is about the strongest result that {accounts:,} other accounts can support.")
    if gap > _LONG_GAP:
        cautions.append(
            f"The sets lie {duration(gap)} apart. Styles change, which makes one writer look like two."
        )
    if max(side.totals.item() for side in found.weighed) > LARGEST_SET:
        cautions.append(f"A long set is cut to an even sample of about {LARGEST_SET:,} characters.")
    return cautions


def _tested_elsewhere(log10_ratio: float, messages: int) -> str:
    said = "Such ratios were tested on other people's tweets, texts and chat, not on these writers' circle."
    if log10_ratio <= 0:
        return said
    share = float(share_reaching(np.array(log10_ratio * np.log(10)), HARDEST_STRANGERS, messages))
    reached = "under 1%" if share < 0.01 else f"{share:.0%}"
    return f"{said} In the hardest test, {reached} of other people's sets reached such a ratio."


def _with_trials(comparison: Comparison, tried: pd.DataFrame, lone_documents: int) -> Comparison:
    same, different = (tried.loc[tried["same"] == truth, "log10_ratio"].to_numpy() for truth in (True, False))
    levels = np.log10(_LEVELS)[:, None]
    halved = _ONE_SUBJECT.format(lone_documents) if lone_documents else ""
    errors = {
        "ratio": _LEVELS,
        "linked": (different >= levels).sum(axis=1),
        "different": len(different),
        "parted": (same <= -levels).sum(axis=1),
        "same": len(same),
    }
    return replace(
        comparison,
        tested=(
            f"The ratio was tested on {len(same):,} pairs by one writer and {len(different):,} by two, cut "
            f"from {len(same):,} accounts of the background: a first set of about "
            f"{tried['first_size'].median():,.0f} characters against a last one of about "
            f"{tried['second_size'].median():,.0f}.{halved}"
        ),
        same_below=float((same < comparison.log10_ratio).mean()),
        different_below=float((different < comparison.log10_ratio).mean()),
        pairs=_histogram({SAME: same, DIFFERENT: different}),
        errors=pd.DataFrame(errors),
    )


def _histogram(ratios: dict[str, np.ndarray]) -> pd.DataFrame:
    edges = np.histogram_bin_edges(np.concatenate(list(ratios.values())), _BINS)
    centres = (edges[1:] + edges[:-1]) / 2
    tables = [
        pd.DataFrame({"pairs": name, "log10_ratio": centres, "share": np.histogram(own, edges)[0] / len(own)})
        for name, own in ratios.items()
    ]
    return pd.concat(tables, ignore_index=True)


def trials(
    background: Background, strangers: Ints, sizes: tuple[int, int], preprocessing: Preprocessing
) -> pd.DataFrame:
    """`log10_ratio, same, first_size, second_size`, for sets of about `sizes` characters.

    Each account is cut into an earlier and a later set, and each earlier one is searched for among the later.
    That gives as many pairs as the bounds of a ratio count on.
    """
    first, second = _cuts(background.accounts, strangers, sizes)
    cohort = Cohort.of(second, preprocessing, background.languages, len(strangers) + 1)
    found = Ratios.of(cohort, cohort.residuals(first), cohort.members, in_domain=True)
    rows, columns = np.indices(found.doubts.shape).reshape(2, -1)
    table = pd.DataFrame({"log10_ratio": found.log10_ratios.ravel(), "same": rows == columns})
    return table.assign(first_size=first.sizes[rows], second_size=second.sizes[columns]).dropna()


def _cuts(accounts: Accounts, chosen: Ints, sizes: tuple[int, int]) -> tuple[TextSets, TextSets]:
    """Each account's first and last passages, parted between messages: a document has one topic.

    An account of one document is parted within it.
    """
    earlier, later = [], []
    for account in chosen:
        rows = accounts.rows[account]
        openings = 1 + np.flatnonzero(np.diff(accounts.messages[rows]))
        openings = openings if len(openings) else np.arange(1, len(rows))
        middle = openings[np.abs(openings - len(rows) * sizes[0] / sum(sizes)).argmin()]
        first, second = (max(round(size * len(rows) / accounts.size(rows)), 1) for size in sizes)
        earlier.append(rows[:middle][:first])
        later.append(rows[middle:][-second:])
    return accounts.sets_at(earlier), accounts.sets_at(later)
