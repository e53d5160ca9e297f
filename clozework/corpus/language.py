"""Telling English from other languages by how common a sentence's words are in each."""

import re
from collections.abc import Iterable
from functools import cache
from math import log10

from clozework.english.vocabulary import zipf

_NEIGHBOURS = ("es", "fr", "de", "it", "pt", "nl", "sv", "pl", "tr", "id", "fi", "ro", "fil")
_UNLISTED = 2.0  # on the Zipf scale, where the small lists stop at 3
_SURELY_ENGLISH = 4.9
_HARDLY_ENGLISH = 2.7
_MARGIN = 0.3
_LETTERS = re.compile(r"(?<![\w'’])[^\W\d_]+")


def is_english(text: str, its_words: list[str]) -> bool:
    if _commonness(its_words, "en") >= _SURELY_ENGLISH:
        return True
    from wordfreq import get_frequency_dict

    # Names say nothing about a sentence's language.
    everything = _LETTERS.findall(text)
    plain = [word for word in everything if not word[0].isupper()]
    if not plain:
        return text.isascii()
    known = get_frequency_dict("en", "best")
    if sum(word not in known for word in plain) > max(1, len(plain) * 0.35):
        return False
    if sum(not word.isascii() for word in plain) > len(plain) / 2:
        return False
    if len(plain) >= 4 and _commonness(plain, "en") < _HARDLY_ENGLISH:
        return False
    if everything[0][0].isupper():
        plain.append(everything[0].lower())
    english = _commonness(plain, "en") + _MARGIN
    return all(english >= _commonness(plain, other) for other in _NEIGHBOURS)


def englishness(texts: Iterable[str]) -> float:
    """How much commoner their words are in English than in the likeliest other language, on the
    Zipf scale. "Gift, Kind, Rock" could each be English, but together they are below zero."""
    its_words = [word.lower() for text in texts for word in _LETTERS.findall(text)]
    if not its_words:
        return -_UNLISTED
    english = sum(zipf(word) if word.isascii() else min(zipf(word), 1) for word in its_words)
    return english / len(its_words) - max(_commonness(its_words, other) for other in _NEIGHBOURS)


def _commonness(words: list[str], language: str) -> float:
    scale = common_words(language)
    return sum([scale.get(word, _UNLISTED) for word in words]) / len(words)


@cache
def common_words(language: str) -> dict[str, float]:
    """Those met at least once in a million words, on the Zipf scale."""
    from wordfreq import get_frequency_dict

    return {word: log10(share) + 9 for word, share in get_frequency_dict(language, "small").items()}
