"""The CEFR level of a text, or of a sentence that stands alone.

Each is a weighted sum of a few measures, which data/levels/model.json turns into a level.
docs/levels.md describes the fit.
"""

import json
import math
import re
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from operator import mul
from pathlib import Path
from statistics import fmean

from clozework.cefr import LEVELS
from clozework.english import vocabulary
from clozework.english.text import sentence_spans
from clozework.errors import ClozeworkError
from clozework.resources import DATA

MODEL_FILE = DATA / "levels" / "model.json"

# A long text is judged by a few samples of about an exam text's length.
_SAMPLE_CHARACTERS = 5000
_MOST_SAMPLES = 3
_FEWEST_WORDS = 40  # below this, counts of different words say nothing
# Counts are scaled up to this many words, so that a short text is not taken for an easy one.
_SHORTEST_COUNTED = 250
_HEAPS_EXPONENT = 0.75  # how the number of different words grows with length
_WINDOW = 100  # words; averaging within windows keeps the word level free of the text's length
_LONGEST_SENTENCE = 50
_HARD = LEVELS.index("B1")
_COMMON_ZIPF = 5.5
# Letters alone: numbers are not vocabulary, and each half of "well-known" has its own level.
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_FULL_STOP = re.compile(r"[.!?…][\"'”’)]*$")


@dataclass(frozen=True)
class LevelScale:
    weights: Sequence[float]
    offset: float
    cuts: Sequence[float]  # the five sums that part the six bands

    def position(self, measures: Sequence[float]) -> float:
        """0 to 1 is A1, 1 to 2 is A2, and so on. The end bands are open."""
        total = self.offset + sum(map(mul, self.weights, measures))
        band = min(max(bisect(self.cuts, total), 1), len(self.cuts) - 1)
        low, high = self.cuts[band - 1], self.cuts[band]
        return band + (total - low) / (high - low)


def level_at(position: float) -> str:
    """The upper half of A2, B1 and B2 is the plus level."""
    return LEVELS[bisect((1, 1.5, 2, 2.5, 3, 3.5, 4, 5), position)]


def text_level(text: str) -> str:
    return level_at(text_position(text))


def file_position(path: Path) -> float:
    from clozework.corpus.readers import read_text

    text = read_text(path)
    opening = _WORD.findall(text[:_SAMPLE_CHARACTERS])
    # Lenient, since a form or a timetable can be mostly names.
    if sum(bool(vocabulary.listed_level(word)) for word in opening) <= len(opening) / 4:
        raise ClozeworkError(f"{path.name} is not English text. Check that it is the right file.")
    return text_position(text)


def text_position(text: str) -> float:
    if len(_WORD.findall(text[:_SAMPLE_CHARACTERS])) < _FEWEST_WORDS:
        sentences = _sentences(text[:_SAMPLE_CHARACTERS]) or [""]
        return fmean(_scale("sentences").position(sentence_measures(one)) for one in sentences)
    return _scale("texts").position(text_measures(text))


def sentence_levels(sentences: Sequence[str]) -> list[str]:
    position = _scale("sentences").position
    return [level_at(position(sentence_measures(sentence))) for sentence in sentences]


def sentence_measures(sentence: str) -> tuple[float, ...]:
    its_words = _WORD.findall(sentence) or ["a"]
    its_words[0] = _without_opening_capital(its_words[0])
    levels, rarities, letters, _ = zip(*map(_word_measures, its_words), strict=True)
    return (
        math.log(len(levels)),
        max(levels),
        math.sqrt(sum(levels)),
        math.sqrt(sum(rarities)),
        math.sqrt(sum(letters)),
    )


def text_measures(text: str) -> tuple[float, ...]:
    count = min(math.ceil(len(text) / _SAMPLE_CHARACTERS), _MOST_SAMPLES)
    step = (len(text) - _SAMPLE_CHARACTERS) // (count - 1) if count > 1 else 0
    samples = (text[n * step : n * step + _SAMPLE_CHARACTERS] for n in range(max(count, 1)))
    return tuple(map(fmean, zip(*map(_sample_measures, samples), strict=True)))


def _sample_measures(sample: str) -> tuple[float, ...]:
    sentences = [(one, found) for one in _sentences(sample) if (found := _WORD.findall(one))]
    # Headings and the lines of a form would make sentences seem short.
    whole = [found for one, found in sentences if _FULL_STOP.search(one)]
    lengths = [min(len(found), _LONGEST_SENTENCE) for found in whole or [s[1] for s in sentences]]
    running = [
        (base, level)
        for _, (first, *rest) in sentences
        for level, _, _, base in map(_word_measures, (_without_opening_capital(first), *rest))
        if base
    ] or [("a", 0)]
    windows = max(1, round(len(running) / _WINDOW))
    edges = (len(running) * n // windows for n in range(windows + 1))
    different = dict(running)
    growth = max(_SHORTEST_COUNTED / len(running), 1)
    return (
        math.log(fmean(lengths or [1])),
        math.sqrt(fmean(fmean(dict(running[a:b]).values()) for a, b in pairwise(edges))),
        math.log(len(different) * growth**_HEAPS_EXPONENT),
        math.sqrt(sum(level >= _HARD for level in different.values()) * growth),
    )


def _sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


@lru_cache(maxsize=vocabulary.CACHED_WORDS)
def _without_opening_capital(word: str) -> str:
    return word.lower() if vocabulary.listed_level(word) else word


@lru_cache(maxsize=vocabulary.CACHED_WORDS)
def _word_measures(word: str) -> tuple[int, float, int, str]:
    """Its level from 0 to 8, rarity, letters past the fourth, and lemma. Names count as easy."""
    if word[0].isupper() and not word.isupper():
        return 0, 0.0, 0, ""
    base, level = vocabulary.lemma(word), vocabulary.listed_level(word)
    zipf = max(vocabulary.zipf(base), vocabulary.zipf(word))
    if level is None:
        if word.isupper() or zipf > 3.5:  # an acronym, or informal like "dont" and "etc"
            return 0, 0.0, 0, ""
        level = vocabulary.level_by_frequency(word)
    rank = LEVELS.index(level)
    # "kitten" and "pencil" are rare in print, but easy.
    rarity = min(max(_COMMON_ZIPF - zipf, 0), 0.75 + 0.3 * rank)
    return rank, rarity, min(max(len(base) - 4, 0), 8), base


@cache
def _scale(name: str) -> LevelScale:
    stored = json.loads(MODEL_FILE.read_text(encoding="utf-8"))[name]
    return LevelScale(list(stored["weights"].values()), stored["offset"], stored["cuts"])
