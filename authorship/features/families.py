"""The three feature families of Schwartz et al., by name. A new kind of feature is an ensemble member."""

from authorship.errors import SettingError
from authorship.features.family import Family
from authorship.features.ngrams import CharacterNgrams, WordNgrams
from authorship.features.patterns import FlexiblePatterns

_ALL: tuple[type[Family], ...] = (CharacterNgrams, WordNgrams, FlexiblePatterns)
FAMILIES = {family.name: family for family in _ALL}


def family_named(name: str) -> type[Family]:
    if name not in FAMILIES:
        raise SettingError(f"There is no feature family {name!r}. Choose from {', '.join(FAMILIES)}.")
    return FAMILIES[name]
