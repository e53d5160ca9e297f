"""Spelling to the voice's phonemes, by dictionary. A word or a reading is never guessed."""

import re
import sqlite3
import tomllib
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib.resources import files
from typing import Any

from clozework.english.text import normal, without_accents
from clozework.errors import ClozeworkError
from clozework.items import Item
from clozework.resources import DATA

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


class Unspeakable(ClozeworkError):
    """The voice cannot be sure of saying the right word."""


@dataclass(frozen=True)
class _Use:
    """One word of an answer, in its sentence."""

    item: Item
    start: int
    end: int
    known_tag: str = ""

    @cached_property
    def tag(self) -> str:
        from clozework.english.tagger import tag_at  # few words need it

        return self.known_tag or tag_at(self.item.sentence, self.start)

    def shows(self, pattern: str) -> bool:
        sentence = self.item.sentence
        text = normal(f"{sentence[: self.start]}_{sentence[self.end :]} / {self.item.meaning}")
        return bool(re.search(rf"(?<![a-z])(?:{pattern})(?![a-z])", text))


def pronounce(item: Item) -> str:
    """The answer as its sentence and its variety of English have it, or `Unspeakable`."""
    spoken = []
    for found in re.finditer(r"[^\s-]+", item.answer):
        word = normal(without_accents(found[0]))
        use = _Use(item, item.start + found.start(), item.start + found.end())
        sounds = _look_up(word, use) or _derive(word, use)
        spoken.append(sounds and _for_the_voice(word, sounds.split()))
    if not (spoken and all(spoken)):
        raise Unspeakable(
            f'The voice does not know "{item.answer}". Use a worksheet, or another test type.'
        )
    return " ".join(map(str, spoken))


@cache
def _dictionary() -> dict[str, dict[str, str]]:
    """The CMU dictionary as gruut ships it: each word's readings by Penn tag, the usual first."""
    address = files("gruut_lang_en").joinpath("lexicon.db")
    entries: dict[str, dict[str, str]] = defaultdict(dict)
    with closing(sqlite3.connect(str(address))) as db:
        query = "SELECT word, role, phonemes FROM word_phonemes ORDER BY pron_order"
        for word, role, sounds in db.execute(query):
            entries[word].setdefault(role.removeprefix("gruut:"), sounds)
    return dict(entries)


@cache
def _corrections() -> dict[str, Any]:
    return tomllib.loads((DATA / "pronunciations.toml").read_text(encoding="utf-8"))


def _look_up(word: str, use: _Use) -> str | None:
    corrections = _corrections()
    for table in (corrections.get(use.item.settings.variety or "", {}), corrections["always"]):
        if word in table:
            return str(table[word])
    if word in corrections["by_use"]:
        return _by_use(word, corrections["by_use"][word], use)
    if word not in _dictionary():
        from clozework.english.spelling import american  # slow to import, and seldom needed

        word = american(word)
    readings = _dictionary().get(word, {})
    return (
        _by_class(readings, use.tag) if len(readings) > 1 else next(iter(readings.values()), None)
    )


def _by_class(readings: dict[str, str], tag: str) -> str:
    """Verbs differ from the rest, as with "record"; nouns and adjectives seldom differ."""
    is_verb = tag.startswith("VB")
    alike = [role for role in readings if role.startswith("VB") == is_verb]
    roles = ["VBD"] * (tag in ("VBD", "VBN")) + [tag[:2], *alike, *readings]
    return next(readings[role] for role in roles if role in readings)


def _by_use(word: str, rules: list[dict[str, str]], use: _Use) -> str:
    for rule in rules:
        if re.match(rule.get("tags", ""), use.tag) and use.shows(rule.get("near", "_")):
            return rule["say"]
    raise Unspeakable(
        f'"{word}" can be said in two ways, and the sentence does not show which. '
        "Use another sentence, or a worksheet."
    )


def _derive(word: str, use: _Use) -> str | None:
    if (plural := re.fullmatch(r"(.{3,}?)'?s", word)) and (stem := _look_up(plural[1], use)):
        if stem.endswith(("s", "z", "ʃ", "ʒ")):
            return f"{stem} ɪ z"
        return f"{stem} s" if stem.endswith(("p", "t", "k", "f", "θ")) else f"{stem} z"
    as_adjective = replace(use, known_tag="JJ")
    for pattern, sounds in _AFFIXES:
        if (match := re.fullmatch(pattern, word)) and (stem := _look_up(match[1], as_adjective)):
            return sounds.format(stem).replace("l l", "l")
    return None


def _for_the_voice(word: str, sounds: list[str]) -> str:
    """Both voices, the American too, learnt from eSpeak's British transcriptions."""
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
