"""Telling English from other languages by how common a sentence's words are in each."""

import re
from collections.abc import Iterable
from functools import cache
from itertools import chain
from math import log10

import numpy as np

from clozework.english.vocabulary import zipf

_NEIGHBOURS = ("es", "fr", "de", "it", "pt", "nl", "sv", "pl", "tr", "id", "fi", "ro", "fil")
_UNLISTED = 2.0  # on the Zipf scale, where the small lists stop at 3
_SURELY_ENGLISH = 4.9
_HARDLY_ENGLISH = 2.7
_MARGIN = 0.3
_LETTERS = re.compile(r"(?<![\w'’])[^\W\d_]+")


def is_english(text: str, its_words: list[str]) -> bool:
    if _commonness(its_words) >= _SURELY_ENGLISH:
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
    if len(plain) >= 4 and _commonness(plain) < _HARDLY_ENGLISH:
        return False
    if everything[0][0].isupper():
        plain.append(everything[0].lower())
    return _commonness(plain) + _MARGIN >= _commonness_elsewhere(plain)


def englishness(texts: Iterable[str]) -> float:
    """How much commoner their words are in English than in the likeliest other language, on the
    Zipf scale. "Gift, Kind, Rock" could each be English, but together they are below zero."""
    its_words = [word.lower() for text in texts for word in _LETTERS.findall(text)]
    if not its_words:
        return -_UNLISTED
    english = sum(zipf(word) if word.isascii() else min(zipf(word), 1) for word in its_words)
    return english / len(its_words) - _commonness_elsewhere(its_words)


def _commonness(words: list[str]) -> float:
    scale = common_words()
    return sum([scale.get(word, _UNLISTED) for word in words]) / len(words)


def _commonness_elsewhere(words: list[str]) -> float:
    """In the language where they are commonest."""
    keys, table = _other_languages()
    own = np.array(list(map(hash, words)))
    rows = keys[:-1].searchsorted(own)
    return float(table[np.where(keys[rows] == own, rows, -1)].sum(0).max()) / (100 * len(words))


@cache
def _other_languages() -> tuple[np.ndarray, np.ndarray]:
    """Words' hashes in order, and their Zipf frequencies in hundredths, with a last row for
    unlisted words. As dictionaries they would take 100 MB in every tab."""
    from wordfreq import available_languages, read_cBpack

    files, columns = available_languages("small"), []
    for language in _NEIGHBOURS:
        groups = read_cBpack(files[language])  # each is a hundredth rarer than the last
        hashes = np.fromiter(map(hash, chain(*groups)), np.int64)
        columns.append((hashes, np.repeat(900 - np.arange(len(groups)), list(map(len, groups)))))
    keys = np.unique(np.concatenate([hashes for hashes, _ in columns]))
    table = np.full((len(keys) + 1, len(columns)), 100 * _UNLISTED, np.int16)
    for column, (hashes, frequencies) in enumerate(columns):
        table[keys.searchsorted(hashes), column] = frequencies
    return np.append(keys, 0), table


@cache
def common_words() -> dict[str, float]:
    """Those met at least once in a million words, on the Zipf scale."""
    from wordfreq import get_frequency_dict

    return {word: log10(share) + 9 for word, share in get_frequency_dict("en", "small").items()}
