"""Which of an author's messages are in another language than most of the corpus."""

from collections import Counter
from collections.abc import Iterable, Sequence

from authorship.text.language import likeliest_language, same_language

FEWEST_SURE = 4
"""An author writes a language if so many messages are surely in it. Slang passes for one now and then."""

_SAMPLE = 64
"""If none of up to so many, spread evenly, is surely in another language, the rest are not looked at."""


def other_languages(texts: Sequence[str], main: str) -> list[str]:
    """For each of one author's texts, its language, or "" for the `main` one.

    A short text is often misjudged, so it counts only for a language that the author surely writes.

    >>> swedish = [f"Jag vet inte när vi ska åka hem till {town}" for town in ("Lund", "Umeå") * 2]
    >>> other_languages([*swedish, "och du då", "c u l8r", "I think that it is"], "English")[3:]
    ['Swedish', 'Swedish', '', '']
    """
    if not _surely_other(map(likeliest_language, texts[:: len(texts) // _SAMPLE + 1]), main):
        return [""] * len(texts)
    guesses = [likeliest_language(text) for text in texts]
    written = [name for name, count in _surely_other(guesses, main).most_common() if count >= FEWEST_SURE]
    # The detector mixes up close relatives, so they go to the one that the author writes most.
    meant = {name: next((one for one in written if same_language(name, one)), "") for name, _ in set(guesses)}
    return [meant[name] for name, _ in guesses]


def _surely_other(guesses: Iterable[tuple[str, bool]], main: str) -> Counter[str]:
    return Counter(name for name, sure in guesses if sure and not same_language(name, main))
