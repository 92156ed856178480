"""Real chat messages from the Chit-Chat corpus, read from its makers' package and never copied here.

Myers, Etchart and Fulda (2020), "Conversational Scaffolding: An Analogy-Based Approach to Response
Prioritization in Open-Domain Dialogs".
"""

from functools import cache

import pandas as pd
from chitchat_dataset import Dataset

from authorship.text.cells import matches

CREDIT = (
    "Real messages from the Chit-Chat corpus of BYU's Perception, Control and Cognition lab (MIT licence). "
    "The writers' names are made up."
)

_KNOWN = (
    "Alder", "Birch", "Cedar", "Elm", "Fir", "Hawthorn", "Juniper", "Larch", "Maple", "Oak", "Pine", "Spruce",
)  # fmt: skip
_STRANGERS = (
    "Amber", "Basalt", "Chalk", "Flint", "Granite", "Jet", "Marl", "Onyx", "Opal", "Quartz", "Shale", "Slate",
)  # fmt: skip
_KNOWN_EACH, _LATER_EACH = 1000, 150
_FEWEST_WORDS, _MOST_CHARACTERS = 5, 280

_CONTACT_DETAILS = "(?i)" + "|".join(
    [
        r"@|https?:|www\.|\w\.(?:com|org|net|edu|io|me|ly)\b",
        r"(?:\d[\s().-]{0,2}){7}",
        r"\d+ ?(?:[nsew]|north|south|east|west)\b",
        r"\d+ (?:\w+ ){1,2}(?:st|street|ave|avenue|rd|road|drive|lane|blvd)\b",
        r"\b(?:apt|apartment|room) #?\d",
        r"\b(?:snap(?:chat)?|insta(?:gram)?|facebook|twitter|discord|venmo|e-?mail|gmail|user ?name)\b",
        r"\bmy (?:\w+ )?(?:name|number|address|handle)|\bname(?: is|['’]s)\b|\bcall me\b",
        r"\b(?:hi|hello|hey|i['’]?m|i am|meet you),? (?-i:[A-Z][a-z]+)",
    ]
)


def all_lines() -> pd.DataFrame:
    """All of it, as sent: `author` (a code), `text, time, conversation`, and the number of its `turn`."""
    turns = ((id, turn) for id, content in Dataset().items() for turn in content["messages"])
    rows = [
        (line["sender"], line["text"], line["timestamp"], conversation, number)
        for number, (conversation, turn) in enumerate(turns)
        for line in turn
    ]
    return pd.DataFrame(rows, columns=["author", "text", "time", "conversation", "turn"])


def has_contact_details(texts: pd.Series) -> pd.Series:
    """It errs on the side of leaving out. A first name dropped in passing is not found.

    >>> has_contact_details(pd.Series(["ring (555) 010-0199", "my name is Ada", "I ran 10 miles"])).tolist()
    [True, True, False]
    """
    return pd.Series(matches(texts, _CONTACT_DETAILS), texts.index)


@cache
def known_and_later() -> tuple[pd.DataFrame, pd.DataFrame]:
    """Messages by the busiest writers; and later ones by them and by the next busiest, who are strangers.

    No conversation is on both sides, so that its subject cannot give a writer away.
    """
    messages = _messages()
    names = dict(zip(messages["author"].value_counts().index, (*_KNOWN, *_STRANGERS), strict=False))
    messages = messages.assign(author=messages["author"].map(names)).dropna(subset="author")
    messages = messages.assign(time=pd.to_datetime(messages["time"], utc=True))
    messages = messages.sort_values("time", kind="stable")
    from_end = messages.groupby("author").cumcount(ascending=False)
    later = messages[from_end < _LATER_EACH]
    earlier = messages[messages["author"].isin(_KNOWN) & (from_end >= _LATER_EACH)]
    known = earlier.groupby("author").tail(_KNOWN_EACH)
    later = later[~later["conversation"].isin(known["conversation"])]
    columns = ["author", "text", "time"]
    return known[columns].reset_index(drop=True), later[columns].reset_index(drop=True)


def _messages() -> pd.DataFrame:
    """A message is a turn: the lines that a writer sent before the other answered."""
    lines = all_lines()
    texts = (
        (lines["text"].str.replace(r"\s+", " ", regex=True).str.strip() + " ")
        .groupby(lines["turn"])
        .sum()
        .str.strip()
    )
    turns = lines.drop_duplicates("turn").set_index("turn").assign(text=texts).drop_duplicates("text")
    fits = (turns["text"].str.count(r"\S+") >= _FEWEST_WORDS) & (turns["text"].str.len() <= _MOST_CHARACTERS)
    return turns[fits & ~has_contact_details(turns["text"])]
