"""What is learnt once from the accounts that are searched."""

from dataclasses import dataclass

from authorship.likelihood.cohort import Cohort, Residuals
from authorship.methods.registry import DEFAULT_METHOD
from authorship.plural import counted
from authorship.progress import Progress, silent
from authorship.public import Public
from authorship.verification.accounts import Messages, check_count
from authorship.verification.background import Background
from authorship.verification.masking import MethodChoice, name_of


@dataclass(frozen=True, eq=False, repr=False)
class AccountIndex(Public):
    """Some accounts, learnt once. `search`, `verify` and `compare` take this in their place."""

    __public__ = ("method", "of")

    background: Background
    method: str
    cohort: Cohort
    residuals: Residuals
    """Of the background's searchable accounts."""

    @classmethod
    def of(
        cls,
        accounts: Messages | Background,
        *,
        method: MethodChoice = DEFAULT_METHOD,
        progress: Progress = silent,
    ) -> "AccountIndex":
        """Learn 8 to 3,000 accounts. `search` takes any number without an index.

        Parameters
        ----------
        accounts : Corpus, DataFrame or Background
        method : {"ensemble", "style"}
            "style" masks the content words. Searches of this index use it too.
        progress : callable
            Gets the share that is done, and the current step.

        Examples
        --------
        >>> import authorship
        >>> authorship.AccountIndex.of(authorship.read("sample_data/tweets.csv"), method="style")
        <AccountIndex: 12 accounts, method style>
        """
        background = Background.of(accounts, progress)
        check_count(len(background.searchable))
        progress(0.3, "Learning each account's style")
        cohort = background.cohort(method)
        return cls(background, name_of(method), cohort, background.residuals(cohort))

    def serves(self, background: Background, method: MethodChoice) -> bool:
        return background is self.background and name_of(method) == self.method

    def __repr__(self) -> str:
        return f"<AccountIndex: {counted(len(self.residuals.sets), 'account')}, method {self.method}>"
