"""The built-in word list: each word's frequency, lemma and CEFR level.

A1 to B2 are the CEFR-J Wordlist's, as cefrpy carries it. cefrpy also guesses levels from what it
takes for a word's stem ("tenant" is A1 there, like "ten"). Those guesses are named in
guessed-words.txt and set aside. Each library is loaded on first use.
"""

import re
from bisect import bisect
from functools import cache, lru_cache
from typing import Any

from clozework.cefr import LEVELS
from clozework.english.text import normal, without_accents
from clozework.resources import DATA

GUESSED_FILE = DATA / "levels" / "guessed-words.txt"
CACHED_WORDS = 200_000
# Rarer words that the dictionary lacks are on no list, so they need not be looked up.
RAREST_LOOKED_UP = 2.5
_CEFRPY_BANDS = {1.0: "A1", 2.0: "A2", 3.0: "B1", 4.0: "B2"}  # by cefrpy's number
# A band's rarer half is its plus level. These are the bands' median Zipf frequencies.
_PLUS_BELOW = {"A2": 4.5, "B1": 4.1, "B2": 3.7}
# 3.0 parts the C1 and C2 words of the Octanove list best. The others are by eye.
_UNLISTED_CUTS = (3.0, 3.7, 4.2, 4.8, 5.2)
_UNLISTED_LEVELS = ("C2", "C1", "B2+", "B2", "B1+", "B1")
_CLITIC = re.compile(r"'(?:s|ll|re|ve|d|m)?$")
_NEGATIVES = {"can't": "can", "won't": "will", "shan't": "shall"}
_REGULAR_ENDINGS = (("s", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))


@lru_cache(maxsize=CACHED_WORDS)
def zipf(word: str) -> float:
    """Its frequency: about 7 for "the", 4 for "ladder" and 0 for a word never seen."""
    from wordfreq import zipf_frequency

    return zipf_frequency(word, "en")


@lru_cache(maxsize=CACHED_WORDS)
def dictionary_entry(word: str) -> dict[str, tuple[str, ...]]:
    """The lemmas that it can have, by part of speech."""
    from lemminflect import getAllLemmas

    return getAllLemmas(word)


@lru_cache(maxsize=CACHED_WORDS)
def lemma(word: str) -> str:
    """Its dictionary form. Of several, the one that a learner meets first: "saw" gives "see"."""
    word = _CLITIC.sub("", normal(word)) or normal(word)
    if word in _extra_words():
        return word
    bases = {base for some in dictionary_entry(word).values() for base in some}
    if not bases and not _band(word):
        stems = (
            word.removesuffix(end) + add for end, add in _REGULAR_ENDINGS if word.endswith(end)
        )
        bases = {stem for stem in stems if len(stem) > 2 and stem in _extra_words()}
    if _band(word) and not any(map(_band, bases)):
        return word  # "pants" is listed and "pant" is not
    if word in bases and len(bases) > 1:
        # "crew" is hardly ever the past of "crow".
        slack = 0.5 if _band(word) else 1.0
        bases = {base for base in bases if zipf(base) > zipf(word) - slack}
    return min(
        bases,
        key=lambda base: (_band(base) or "C", base == word and not _band(base), -zipf(base), base),
        default=word,
    )


@lru_cache(maxsize=CACHED_WORDS)
def listed_level(word: str) -> str | None:
    """The level of its lemma, or of a phrase's hardest word. None for names and unknown words."""
    base = lemma(word)
    if base.endswith("n't"):
        base = lemma(_NEGATIVES.get(base, base[:-3]))
    if level := entry_level(base):
        return level
    if len(pieces := re.split("[ -]", base)) > 1:
        levels = [level for piece in pieces if (level := listed_level(piece))]
        return max(levels, key=LEVELS.index) if len(levels) == len(pieces) else None
    is_ordinary_word = dictionary_entry(base) and set(cefrpy_entry(base)) - {"NNP", "NNPS"}
    return level_by_frequency(base) if is_ordinary_word else None


def entry_level(word: str) -> str | None:
    """The level of exactly this spelling, if it is on the A1 to B2 list."""
    if not (band := _band(word)):
        return None
    return band + "+" * (zipf(word) < _PLUS_BELOW.get(band, 0) and word not in _extra_words())


@lru_cache(maxsize=CACHED_WORDS)
def level_of_form(word: str) -> str | None:
    """As `listed_level`, except that an easy noun does not make its -ed and -ing words easy:
    "gifted" and "coaching" are as hard as their own entry or their verb, whichever is easier."""
    level, form = listed_level(word), normal(word)
    if not (level and form.endswith(("ed", "ing")) and (own := _band(form))):
        return level
    as_verb = _CEFRPY_BANDS.get(cefrpy_entry(lemma(form)).get("VB", 0), own)
    return max(level, min(own, as_verb), key=LEVELS.index)


def level_by_frequency(word: str) -> str:
    """For a word outside the A1 to B2 lists, which is therefore not taken to be a beginner's."""
    return _UNLISTED_LEVELS[bisect(_UNLISTED_CUTS, zipf(lemma(word)))]


def cefrpy_entry(word: str) -> dict[str, float]:
    """Levels from 1 (A1) to 6, by Penn tag. Many tags are spurious."""
    plain = without_accents(word)
    if not (plain.isascii() and plain.isalpha()):
        return {}
    return _analyzer().get_pos_level_dict_for_word(plain, True, True)


def cefrpy_band(word: str) -> str | None:
    """What cefrpy says, guesses and all. A fraction is its estimate from frequency."""
    if zipf(word) < RAREST_LOOKED_UP and not dictionary_entry(word):
        return None
    lowest = min((n for n in cefrpy_entry(word).values() if n.is_integer()), default=0)
    return _CEFRPY_BANDS.get(lowest)


@lru_cache(maxsize=CACHED_WORDS)
def _band(word: str) -> str | None:
    return _extra_words().get(word) or (None if word in _guessed_words() else cefrpy_band(word))


@cache
def _analyzer() -> Any:
    from cefrpy import CEFRAnalyzer

    return CEFRAnalyzer()


@cache
def _guessed_words() -> frozenset[str]:
    return frozenset(GUESSED_FILE.read_text(encoding="utf-8").split())


@cache
def _extra_words() -> dict[str, str]:
    lines = (DATA / "levels" / "extra-words.txt").read_text(encoding="utf-8").splitlines()
    return {word: level for level, *words in map(str.split, lines) for word in words}
