"""The two samples: a town of model-written fiction, and real chat messages."""

from authorship.corpus import chit_chat
from authorship.corpus.corpus import Corpus
from authorship.corpus.reading import read
from authorship.errors import SettingError
from authorship.places import APP_FOLDER

TOWN, CHAT = "town", "chat"
SAMPLE_FOLDER = APP_FOLDER / "sample_data"


def sample(name: str = TOWN, *, unseen: bool = False) -> Corpus:
    """A corpus to try things on.

    Parameters
    ----------
    name
        "town": tweets of model-written fiction, on which no accuracy claim rests. "chat": real messages by
        12 people under made-up names, from the Chit-Chat corpus (BYU's Perception, Control and Cognition
        lab; MIT licence).
    unseen
        Give other messages instead, to ask about or to test on: by the same writers, and by strangers.

    Examples
    --------
    >>> import authorship
    >>> known, asked = authorship.sample("town"), authorship.sample("town", unseen=True)
    >>> len(known.authors), sorted(set(asked.authors) - set(known.authors))
    (12, ['captain_kelpie', 'prue_ganderby'])
    """
    if name == TOWN:
        files = ("questioned.csv", "unseen.csv") if unseen else ("tweets.csv",)
        return read(*(SAMPLE_FOLDER / file for file in files))
    if name == CHAT:
        known, later = chit_chat.known_and_later()
        return Corpus.from_frame(later if unseen else known, name="Chit-Chat")
    raise SettingError(f"There is no sample {name!r}. Choose {TOWN!r} or {CHAT!r}.")
