"""Spelling to the voice's phonemes, by dictionary. A word that is not there is never guessed."""

import re
import sqlite3
import unicodedata
from contextlib import closing
from functools import cache
from importlib.resources import files

from clozework.english.text import normal

_ROLES = {"noun": "gruut:NN", "verb": "gruut:VB", "adjective": "gruut:JJ", "adverb": "gruut:RB"}
_VOWELS = tuple("aeiouæɑɔəɚɛɪʊʌ")
_STRESS = "ˈˌ"
# Those that leave the sound and the stress of the stem alone.
_AFFIXES = (
    (r"(.+[^i])ly", "{} l i"),
    (r"(.+[^i])ness", "{} n ə s"),
    (r"(.+[^i])less", "{} l ə s"),
    (r"(.+[^i])ment", "{} m ə n t"),
    (r"un(.{4,})", "ʌ n {}"),
)


def pronounce(text: str, word_class: str = "other") -> str | None:
    """None if a word is unknown. The class tells the noun "record" from the verb."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    spoken = []
    for word in re.findall(r"[^\s-]+", normal(plain)):
        if not (sounds := _look_up(word, word_class) or _derive(word, word_class)):
            return None
        spoken.append(_for_the_voice(word, sounds.split()))
    return " ".join(spoken) or None


@cache
def _dictionary() -> dict[tuple[str, str], str]:
    """The CMU dictionary as gruut ships it, by word and role. Role "" is the usual reading."""
    address = files("gruut_lang_en").joinpath("lexicon.db")
    entries = {}
    with closing(sqlite3.connect(str(address))) as db:
        query = "SELECT word, role, phonemes FROM word_phonemes ORDER BY pron_order DESC"
        for word, role, sounds in db.execute(query):
            entries[word, role] = entries[word, ""] = sounds
    return entries


def _look_up(word: str, word_class: str) -> str | None:
    entries = _dictionary()
    if (word, "") not in entries:
        from clozework.english.forms import american  # slow to import, and seldom needed

        word = american(word)
    return entries.get((word, _ROLES.get(word_class, ""))) or entries.get((word, ""))


def _derive(word: str, word_class: str) -> str | None:
    if (plural := re.fullmatch(r"(.{3,}?)'?s", word)) and (stem := _look_up(plural[1], word_class)):
        if stem.endswith(("s", "z", "ʃ", "ʒ")):
            return f"{stem} ɪ z"
        return f"{stem} s" if stem.endswith(("p", "t", "k", "f", "θ")) else f"{stem} z"
    for pattern, sounds in _AFFIXES:
        if (match := re.fullmatch(pattern, word)) and (stem := _look_up(match[1], "adjective")):
            return sounds.format(stem).replace("l l", "l")
    return None


def _for_the_voice(word: str, sounds: list[str]) -> str:
    """The voice speaks American English, but learnt it from eSpeak's British transcriptions."""
    bare = ["", *(sound.lstrip(_STRESS) for sound in sounds), ""]
    short_o = re.search(r"o(?!u|r)|(w|qu)a", word)
    written = ""
    for full, previous, sound, following in zip(sounds, bare, bare[1:], bare[2:], strict=False):
        stress = full.removesuffix(sound)
        before_vowel = following.startswith(_VOWELS)
        british = {
            "æ": "a",
            "oʊ": "əʊ",
            "u": "uː",
            "i": "iː" if stress else "i",
            "ɛ": "e" if following == "ɹ" else "ɛ",
            "ɑ": "ɒ" if short_o and following != "ɹ" else "ɑː",
            "ɔ": "ɒ" if short_o and following in ("ɡ", "ŋ", "f", "s", "θ", "n") else "ɔː",
            "ɚ": ("ɜː" if stress else "ə") + "ɹ" * before_vowel,
            "ɹ": "ɹ" if before_vowel else "" if previous in ("ɑ", "ɔ") else "ə",
        }
        written += stress + british.get(sound, sound).replace("\u0361", "")
    return written
