"""Circles of writers: the corpora of short messages on which reference-free evidence is fitted and tried.

A circle is a frame of `author, text, time, conversation`, with each author's messages in order. Only training
files are read.
"""

from functools import cache
from pathlib import Path

import pandas as pd

import authorship
from authorship.corpus import chit_chat

COLUMNS = ["author", "text", "time", "conversation"]

_FILES = {
    "people": ["people_50x200/train"],
    "people, dated": ["people_50x200_later/train"],
    "people, a year apart": ["returns/wanted"],
    "tweets2009": ["tweets2009_198x200/train"],
    "congress": ["congress_50x1000/train"],
    "congress, recent": ["periods/recent"],
    "congress, old": ["periods/old"],
    "crowd": ["crowd_1000x70/train"],
    "spanish": ["spanish_50x60/train"],
    "sms": ["sms_30x200/train"],
    "sms_chinese": ["sms_chinese_20x200/train"],
}
CIRCLES = (*_FILES, "chat")

_MOST_AUTHORS, _MOST_MESSAGES, _FEWEST_CHATS = 200, 300, 60


def corpus_of(circle: str) -> str:
    """Circles of one corpus can share writers, so they are left out together."""
    return circle.partition(",")[0]


@cache
def read_circle(folder: Path, circle: str) -> pd.DataFrame:
    messages = whole_chat() if circle == "chat" else _read(folder / f"{_FILES[circle][0]}.parquet")
    if circle == "people, a year apart":
        owners = pd.read_parquet(folder / "returns/truth.parquet").set_index("author")["owner"]
        later = _read(folder / "returns/accounts.parquet")
        messages = pd.concat([messages, later.assign(author=later["author"].map(owners))])
    messages = messages[messages["author"].isin(messages["author"].dropna().unique()[:_MOST_AUTHORS])]
    ordered = messages.reindex(columns=COLUMNS).sort_values(["author", "time"], kind="stable")
    return ordered.groupby("author").head(_MOST_MESSAGES).reset_index(drop=True)


def _read(path: Path) -> pd.DataFrame:
    return authorship.read(path).messages


def whole_chat() -> pd.DataFrame:
    """The Chit-Chat corpus (BYU's Perception, Control and Cognition lab), from its package."""
    frame = chit_chat.all_lines()[COLUMNS].drop_duplicates("text")
    frame = frame[frame["text"].str.count(r"\S+").between(3, 100)]
    frame = frame[frame.groupby("author")["text"].transform("size") >= _FEWEST_CHATS]
    return frame.assign(text=frame["text"].str.strip(), time=pd.to_datetime(frame["time"], utc=True))
