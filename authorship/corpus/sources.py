"""Where messages came from: an entry for the files read alike, and each message's kind of source."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from authorship.corpus.corpus import Corpus, Source, count_mended
from authorship.corpus.readers.base import Reading

TABLE = "table"
"""The kind of a table whose columns do not say what its texts are."""
POSTS, CHATS, MAIL, DOCUMENTS = "social media posts", "chat messages", "mail", "documents"
_HARDLY_ANY = 0.2
_KINDS = {
    POSTS: "X archive|Twitter|twarc|Zeeschuimer|Bluesky|Mastodon",
    CHATS: "Chat|WhatsApp|IRC|Telegram|Discord|Slack|Messenger|SMS",
    "forum posts": "Reddit|ConvoKit",
    MAIL: "Mail",
    DOCUMENTS: "Documents|PAN|Blog",
}
_TELLING_COLUMNS = {POSTS: "tweet|screen.?name", "forum posts": "subreddit"}


def summarise(readings: Sequence[Reading], joined: pd.DataFrame) -> tuple[Source, ...]:
    """One entry for all the files of a folder that were read alike. `joined` holds all their rows in turn."""
    alike: dict[Source, list[int]] = {}
    for number, reading in enumerate(readings):
        shared = replace(reading.source, name=reading.source.name.partition("/")[0], rows=0)
        alike.setdefault(shared, []).append(number)
    sizes = np.array([len(reading.rows) for reading in readings])
    starts = np.cumsum(sizes) - sizes
    facts = pd.DataFrame(
        {"source": joined["source"], "artefacts": joined["artefacts"], "written": joined["text"] != ""}
    )
    sources: dict[Source, Source] = {}
    folders: set[str] = set()
    # The largest source of a folder stands for it. Only the others need list their files.
    for shared, group in sorted(alike.items(), key=lambda item: -sizes[item[1]].sum()):
        rows = pd.concat([facts[starts[one] : starts[one] + sizes[one]] for one in group])
        source = readings[group[0]].source if len(group) == 1 else shared
        files = list(rows.loc[rows["written"], "source"].unique())
        stands_for = shared.name not in folders and all(f.partition("/")[0] == shared.name for f in files)
        folders.add(shared.name)
        listed = () if stands_for or files == [source.name] else tuple(files)
        sources[shared] = replace(source, rows=len(rows), mended=count_mended(rows), files=listed)
    return tuple(sources[shared] for shared in alike)


def source_kinds(corpus: Corpus) -> pd.Series:
    """The kind of source of each of `corpus.messages`, such as "chat messages", "mail" or "table".

    Tables count as one kind unless each of them says what it holds.
    """
    sources = sorted((s for s in corpus.sources if s.rows and _is_read(s)), key=lambda source: source.rows)
    vague = any(kind_of(source, by_columns=True) == TABLE for source in sources)
    kinds = [(source, kind_of(source, by_columns=not vague)) for source in sources]
    by_folder = {source.name.partition("/")[0]: kind for source, kind in kinds}
    by_file = {file: kind for source, kind in kinds for file in source.files or [source.name]}
    usual = Counter(kind for _, kind in reversed(kinds)).most_common(1)[0][0] if kinds else TABLE
    files = corpus.messages["source"]
    found = {
        file: by_file.get(file) or by_folder.get(file.partition("/")[0], usual) for file in files.unique()
    }
    return files.map(found).astype("str").rename("kind")


def author_kinds(corpus: Corpus) -> pd.DataFrame:
    """By author: their main `kind` of source, and whether they are `apart` from most authors.

    An author is apart if hardly any of their texts are of the kind that most authors are known by.
    """
    by_author = source_kinds(corpus).groupby(corpus.messages["author"])
    shares = by_author.value_counts(normalize=True).unstack(fill_value=0)
    kinds = shares.idxmax(axis="columns") if len(shares) else pd.Series(dtype="str")
    apart = shares[kinds.value_counts().index[0]] < _HARDLY_ANY if len(shares) else False
    return pd.DataFrame({"kind": kinds, "apart": apart})


def _is_read(source: Source) -> bool:
    return source.format not in {"Other files", "Unreadable"}


def kind_of(source: Source, *, by_columns: bool = False) -> str:
    found = [kind for kind, formats in _KINDS.items() if re.match(formats, source.format)]
    columns = " ".join(source.columns).lower() if by_columns else ""
    found += [kind for kind, names in _TELLING_COLUMNS.items() if re.search(names, columns)]
    return found[0] if found else TABLE
