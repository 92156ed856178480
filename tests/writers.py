"""Made-up writers, whose messages are drawn at random from tastes of their own."""

import numpy as np
import pandas as pd

WORDS = np.array([a + b + c for a in "bdfgklmnprst" for b in "aeiou" for c in "lmnrst"])
SMALL = np.array(["the", "and", "of", "to", "in", "is", "it", "so", "but", "my", ",", "!", "...", "?"])
_OPENINGS = ("", "Well, ", "so ", "OK ", "@pal ", "(ps) ", "- ", "Hi! ")
_ENDINGS = ("", ".", "!!", " :)", "..", " x", "?!", " ;-)", "…", " <3")


def written(authors, count, seed=0, tail=""):
    """Each has tastes in words, small words and signs."""
    rows = []
    for author in authors:
        taste, random = np.random.default_rng(author), np.random.default_rng([author, seed, 1])
        shares = (
            np.append(taste.dirichlet(np.full(len(WORDS), 0.6)), taste.dirichlet(np.full(len(SMALL), 4))) / 2
        )
        for size in random.integers(8, 20, count):
            rows.append((f"w{author}", " ".join(random.choice([*WORDS, *SMALL], size, p=shares)) + tail))
    return pd.DataFrame(rows, columns=["author", "text"])


def with_habits(authors, count, seed=0, tail=""):
    """As `written`, and each has ways of opening and ending a message, as people do."""
    parts = []
    for author in authors:
        taste, random = np.random.default_rng([author, 2]), np.random.default_rng([author, seed, 3])
        opening, ending = (
            random.choice(ways, count, p=taste.dirichlet(np.full(len(ways), 0.4))).astype(object)
            for ways in (_OPENINGS, _ENDINGS)
        )
        own = written([author], count, seed, tail)
        parts.append(own.assign(text=opening + own["text"] + ending))
    return pd.concat(parts, ignore_index=True)


def documents(authors, count, seed=0):
    """`count` texts of about 1,000 characters each."""
    messages = with_habits(authors, 16 * count, seed)
    texts = messages.groupby(np.arange(len(messages)) // 16)
    return texts.agg(author=("author", "first"), text=("text", " ".join)).reset_index(drop=True)


def of_another_circle(authors, count):
    """People on another platform, with a vocabulary of their own."""
    messages = with_habits(authors, count, tail=" #news http://example.org")
    return messages.assign(text=messages["text"].str.translate(str.maketrans("bdfgklmn", "cjqvwxyz")))
