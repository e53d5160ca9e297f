"""The word and pattern rules of data/fitness/rules.toml, quick enough for every imported line."""

import re
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from functools import cache

from clozework.resources import DATA

RULES_FILE = DATA / "fitness" / "rules.toml"
# Split finer than text.words, so that "half-naked" and "idiot's" show what they hold.
_PART = re.compile(r"[^\W_]+")
_STARRED_OUT = re.compile(r"\b[a-z]{1,2}\*{2,}|\b(?:f\*ck|sh\*t|b\*tch)", re.IGNORECASE)


@dataclass(frozen=True)
class _Rules:
    innocent: re.Pattern[str]
    words: frozenset[str]
    patterns: dict[str, list[re.Pattern[str]]]  # by the word that calls for them
    triggers: frozenset[str]


def parts(text: str) -> list[str]:
    return _PART.findall(text.lower())


def without_innocent(its_parts: list[str]) -> str:
    """Less phrases such as "naked eye"."""
    return _rules().innocent.sub("_", " ".join(its_parts))


def spelled_out(word_list: str) -> frozenset[str]:
    """Reads "idiot/s/ic" as idiot, idiots and idiotic."""
    entries = (entry.split("/") for entry in word_list.split())
    return frozenset(stem + ending for stem, *endings in entries for ending in ("", *endings))


def _compiled(source: str, classes: dict[str, str]) -> re.Pattern[str]:
    filled = re.sub(r"\{([a-z]+)\}", lambda name: f"({classes[name[1]]})", source.strip())
    return re.compile(r"\b(" + re.sub(r"\s+\|\s+", "|", filled) + r")\b")


@cache
def _rules() -> _Rules:
    stored = tomllib.loads(RULES_FILE.read_text(encoding="utf-8"))
    patterns = defaultdict(list)
    for rule in stored["patterns"]:
        pattern = _compiled(rule["match"], stored["classes"])
        for word in spelled_out(rule["when"]):
            patterns[word].append(pattern)
    words = spelled_out(" ".join(stored["words"].values()))
    return _Rules(_compiled(stored["innocent"], {}), words, patterns, words.union(patterns))


def is_blocked(text: str) -> bool:
    """Whether the shipped rules alone find it unfit for class."""
    if "*" in text and _STARRED_OUT.search(text):
        return True
    rules = _rules()
    its_parts = parts(text)
    if rules.triggers.isdisjoint(its_parts):
        return False
    plain = without_innocent(its_parts)
    triggers = rules.triggers.intersection(plain.split())
    if not rules.words.isdisjoint(triggers):
        return True
    patterns = {pattern for word in triggers for pattern in rules.patterns[word]}
    return any(pattern.search(plain) for pattern in patterns)
