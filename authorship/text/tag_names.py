"""Part-of-speech tags in plain words: the Penn Treebank's, and those of Universal Dependencies."""

from collections.abc import Iterable

_WORDS = {
    "ADD": "web or mail address", "AFX": "prefix", "CC": "joining word (and, but)", "CD": "number",
    "DT": "determiner (the, a)", "EX": "“there” (there is)", "FW": "foreign word",
    "IN": "preposition or linking word (in, if)", "JJ": "adjective", "JJR": "comparing adjective (bigger)",
    "JJS": "superlative adjective (biggest)", "LS": "list marker", "MD": "modal verb (can, will)",
    "NFP": "emoticon or ornament", "NN": "noun", "NNS": "plural noun", "NNP": "name", "NNPS": "plural name",
    "PDT": "word before a determiner (all the)", "POS": "possessive ending (’s)", "PRP": "pronoun (I, you)",
    "PRP$": "possessive (my, your)", "RB": "adverb", "RBR": "comparing adverb (more)",
    "RBS": "superlative adverb (most)", "RP": "particle (give up)", "SYM": "symbol", "TO": "“to” (to go)",
    "UH": "interjection (oh, lol)", "VB": "base verb (go)", "VBD": "past verb (went)",
    "VBG": "-ing verb (going)", "VBN": "past participle (gone)", "VBP": "present verb (I go)",
    "VBZ": "present verb with -s (goes)", "WDT": "“which” or “that”", "WP": "“who” or “what”",
    "WP$": "“whose”", "WRB": "“how”, “when”, “where” or “why”", "XX": "unknown word",
    "ADJ": "adjective", "ADP": "preposition", "ADV": "adverb", "AUX": "auxiliary verb",
    "CCONJ": "joining word", "DET": "determiner", "INTJ": "interjection", "NOUN": "noun", "NUM": "number",
    "PART": "particle", "PRON": "pronoun", "PROPN": "name", "SCONJ": "linking word", "VERB": "verb",
    "X": "unknown word", "$": "currency sign",
}  # fmt: skip
# Only words are tagged, but the tagger takes an odd one for punctuation.
_WORDS |= dict.fromkeys([*".,:", "''", "``", "-LRB-", "-RRB-", "HYPH", "PUNCT", "_SP"], "symbol-like word")


def plain_words(tags: Iterable[str]) -> str:
    """A sequence of tags for a reader who is no linguist. A tag of another tag set stands for itself.

    >>> plain_words(["JJ", "NNS", "VVFIN"])
    'adjective + plural noun + VVFIN'
    """
    return " + ".join(_WORDS.get(tag, tag) for tag in tags)
