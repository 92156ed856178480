"""Whether a corpus's part-of-speech tags can be had without a long wait."""

from collections.abc import Sequence

from authorship.text.tagging import tag

QUICK_CHARACTERS = 200_000
_PROBES = 200


class _NotCachedError(Exception):
    pass


def tags_come_quickly(texts: Sequence[str], tagger: str) -> bool:
    """True for a small corpus, and for one whose tags are in the cache, judged on texts from all over it."""
    if sum(map(len, texts)) <= QUICK_CHARACTERS:
        return True
    try:
        tag(texts[:: -max(len(texts) // _PROBES, 1)], tagger, _stop_before_tagging)
    except _NotCachedError:
        return False
    return True


def _stop_before_tagging(share: float, step: str) -> None:
    if share < 1:
        raise _NotCachedError
