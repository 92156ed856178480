"""Posts that Zeeschuimer captured from X's own pages."""

from collections.abc import Iterator, Sequence
from typing import Any

from authorship.corpus.input_file import InputFile
from authorship.corpus.readers.base import Reader, Reading, Row, collect
from authorship.corpus.readers.json_values import Record, dig, no_message, sample, values
from authorship.corpus.readers.twitter import tweet_row, without_replaced


def _post(value: Any) -> Record:
    """4CAT saves the capture without its wrapper, and X wraps a post whose visibility is limited."""
    post = dig(value, "data") or value
    post = dig(post, "tweet") or post
    found: Record = post if dig(post, "legacy", "full_text") is not None else {}
    return found


def _as_tweet(post: Record) -> Record:
    """In the shape of the API. Unlike its opening, the whole text of a long post is not escaped."""
    legacy = post["legacy"]
    whole = dig(post, "note_tweet", "note_tweet_results", "result", "text") or ""
    edits = dig(post, "edit_control", "edit_control_initial") or post.get("edit_control")
    changed = {
        "id_str": legacy.get("id_str") or post.get("rest_id"),
        "note_tweet": {"text": whole.replace("&", "&amp;")},
        "retweeted_status": legacy.get("retweeted_status_result") or legacy.get("retweeted_status_id_str"),
        "edit_history_tweet_ids": dig(edits, "edit_tweet_ids"),
    }
    return {**legacy, **changed}


def _read(file: InputFile, files: Sequence[InputFile]) -> Reading:
    names: dict[str, str] = {}
    replaced: set[str] = set()

    def rows() -> Iterator[Row]:
        for value in values(file):
            if not (post := _post(value)):
                yield no_message(value)
                continue
            user = dig(post, "core", "user_results", "result") or {"legacy": post.get("user")}
            name = dig(user, "core", "screen_name") or dig(user, "legacy", "screen_name") or ""
            account = str(user.get("rest_id") or post["legacy"].get("user_id_str") or name)
            names[account] = name or names.get(account, "")
            yield tweet_row(_as_tweet(post), account, replaced)

    return without_replaced(collect(file, "Zeeschuimer", rows(), names=names), replaced)


READER = Reader(lambda file: any(map(_post, sample(file))), _read)
