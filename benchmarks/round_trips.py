"""Messages written out in known and random layouts, to see whether reading gives them back."""

import json
from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

import pandas as pd

from authorship.corpus.options import ReadOptions, UnclearFileError
from authorship.corpus.reading import read

Said = list[tuple[str, str]]

AWKWARD_NAMES = [
    "<3 Mum", "|Dan|", "Who? Me", "To Lam", "Jo (work", "*Star*", "Mr. T :)", "-=Kai=-", "007", "Me", "🌸",
    ".", "From Oslo", "+1 (555) 010-0011", "aunt may", "Dad - new number", '"Red" Ann', "Sent",
    "#1 Fan", "小明", "Wren Hale (she/her) Allotment Society / Hedges and Paths", "NA",
]  # fmt: skip
AWKWARD_NICKS = ["|Dan|", "[kai]", "^_^", "___", "To", "Me", "x`", "{jo}", "007", "a-b", "null", "Sent"]
LINES = {
    "WhatsApp, Android": "%d/%m/%Y, %H:%M - {0}: {1}\n",
    "WhatsApp, iOS": "[%d/%m/%Y, %H:%M:%S] {0}: {1}\n",
    "IRC": "[%H:%M] <{0}> {1}\n",
}
FORMATS = (*LINES, "CSV", "JSON")
NAMES = [
    "Ada Quill",
    "bo_77",
    "Cy",
    "+44 7700 900123",
    "한별",
    "Dr. Zoë Marchal",
    "Вера",
    "j.doe",
    "Anne-Marie",
]
PIECES = [
    "the beans are up",
    "ok",
    "see you at 9:30",
    "note: bring gloves",
    "what?!",
    "a, b, and c",
    "😊",
    "(maybe)",
    "https://example.org/a?b=1",
    "Cy said so",
    "it was 3-1 - honestly",
    '"fine"',
    "내일 같이 갈래",
    "£4.50 each",
    "14 of them",
    "<3",
    "a | b",
    "@bo_77 look",
    "- milk",
    "10:15 suits me",
]
STAMPS = [
    "%H:%M",
    "%H:%M:%S",
    "%I:%M %p",
    "%Y-%m-%d %H:%M",
    "%d/%m/%Y, %H:%M",
    "%m/%d/%y %I:%M:%S %p",
    "%d.%m.%Y %H:%M",
    "%b %d, %Y %I:%M %p",
    "%a %d %B %Y at %H:%M",
    "%Y-%m-%dT%H:%M:%S+00:00",
    "%Y年%m月%d日 %H:%M",
]


def transcript(entry: str, said: Said) -> str:
    times = (datetime(2024, 3, 14, 9) + timedelta(minutes=11 * n) for n in range(len(said)))
    return "".join(time.strftime(entry).format(*one) for one, time in zip(said, times, strict=True))


def read_back(path: Path, content: str, layout: str | None = None) -> Said:
    path.write_text(content, encoding="utf-8")
    messages = read(path, options=ReadOptions(layout=layout)).messages
    return list(zip(messages["author"], messages["text"], strict=True))


def round_trip(folder: Path, format: str, messages: Said, seed: int) -> Said:
    """Those of `messages` that do not come back exactly, once their authors have awkward names."""
    names = AWKWARD_NICKS if format == "IRC" else AWKWARD_NAMES
    writers = list(dict.fromkeys(author for author, _ in messages))
    renamed = dict(zip(writers, Random(seed).sample(names, len(writers)), strict=True))
    said = [
        (renamed[author], " ".join(text.split()) if format == "IRC" else text) for author, text in messages
    ]
    table = pd.DataFrame(said, columns=["author", "text"])
    if format in LINES:
        back = read_back(folder / "chat.txt", transcript(LINES[format], said))
    elif format == "CSV":
        back = read_back(folder / "chat.csv", table.to_csv(index=False))
    else:
        back = read_back(folder / "chat.json", json.dumps({"messages": table.to_dict("records")}))
    return list((Counter(said) - Counter(back)).elements())


def made_up(seed: int) -> tuple[Said, str, str]:
    """A model-written conversation, its text in a template drawn at random, and that template as a layout."""
    draw = Random(seed)
    people = draw.sample(NAMES, draw.randint(2, 4))
    speakers = people + draw.choices(people, k=draw.randint(4, 26))
    said = [(name, f"{draw.choice(PIECES)} {'abcdefg'[n % 7]}{n}") for n, name in enumerate(speakers)]
    said = [(name, f"{text}\n{draw.choice(PIECES)}" if draw.random() < 0.15 else text) for name, text in said]
    stamp = draw.choice(["TIME", "[TIME]", "(TIME)"])
    name = draw.choice(["NAME", "NAME", "NAME", "[NAME]", "*NAME*"])
    first, second = draw.choice([(stamp, name), (stamp, name), (name, stamp)])
    gap = draw.choice([" ", " - ", "\t", " | ", ", ", "\n", " · ", " @ ", " ~ "])
    closing = draw.choice([": ", " : ", "\t", " | ", "\n", ":\n", " > ", " >> ", " - ", " ", " :: ", " => "])
    layout = f"{first}{gap}{second}{closing}TEXT"
    entry = layout.replace("NAME", "{0}").replace("TEXT", "{1}").replace("TIME", draw.choice(STAMPS))
    above = draw.choice(["", "Chat export\n\n"])
    return said, above + transcript(entry + draw.choice(["\n", "\n\n"]), said), layout


def outcomes(folder: Path, seeds: Sequence[int]) -> dict[int, str]:
    """What becomes of each made-up conversation."""

    def outcome(said: Said, text: str, layout: str) -> str:
        path = folder / "Plots_chat.txt"
        try:
            return "exact" if read_back(path, text) == said else "silently misread"
        except UnclearFileError:
            listed = layout.replace("NAME", f"NAME{{{'|'.join(dict(said))}}}")
            if read_back(path, text, layout) == said:
                return "refused, exact with its layout"
            exact = read_back(path, text, listed) == said
            return "refused, exact with its layout and names" if exact else "refused, and not corrected"

    return {seed: outcome(*made_up(seed)) for seed in seeds}
