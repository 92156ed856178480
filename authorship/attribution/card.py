"""What a model is, in brief. A list of saved models reads this and nothing else."""

from dataclasses import dataclass

from authorship.decision.metrics import Share

EITHER = " or "


@dataclass(frozen=True, repr=False)
class Card:
    method: str
    settings: str
    """The method's settings as JSON, for the record: scoring never reads them."""
    members: tuple[str, ...]
    authors: tuple[str, ...]
    """The suspects."""
    reference_authors: int
    """How many others it learned from, who stand for someone else."""
    messages: int
    corpus_hash: str
    """SHA-256 of the authors, texts and times that it was trained on."""
    version: str
    """The release that trained it."""
    accuracy: Share
    top_3: Share
    tested_on_later: bool
    """Whether most authors were tested on their newest messages, which is harder than a random split."""
    lone_documents: tuple[str, ...]
    """Authors tested on a block of their only text, which makes the figures optimistic."""
    notes: tuple[str, ...]
    """What training decided without being asked."""
    second_accounts: tuple[tuple[str, ...], ...] = ()
    """Groups of accounts that seem to be one person's, each with a suspect first."""
    reference_sources: tuple[str, ...] = ()
    """The files that the reference authors came from."""
    same_circle: bool = False
    """Whether the analyst stated that they are of the suspects' circle, platform and period."""
    remark: str = ""
    """A line that the model's file and reports carry."""

    def __repr__(self) -> str:
        return f"<Card: {self.method}, {len(self.authors):,} authors, held-out accuracy {self.accuracy}>"

    @property
    def known_as(self) -> dict[str, str]:
        """For each suspect who is answered together with another, the name of that answer."""
        parts = {part: name for name in self.authors for part in name.split(EITHER)}
        return {name: parts[name] for group in self.second_accounts for name in group if name in parts}

    @property
    def testing(self) -> str:
        """How the figures were measured, in plain sentences."""
        how = (
            "Tested on each author's newest messages, which were kept out of training."
            if self.tested_on_later
            else "Tested on blocks of messages that were kept out of training. "
            "Messages from another time or on other topics are usually harder."
        )
        if self.lone_documents:
            how += (
                f" The figures are optimistic: {len(self.lone_documents)} of the authors have only one text, "
                "and were tested on a part of it."
            )
        return how
