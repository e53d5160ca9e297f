"""How hard a word is: the built-in levels, overridden by the teacher's own list."""

import time
from functools import cache
from pathlib import Path

from clozework.cefr import LEVELS, parse_level
from clozework.corpus.fitness_rules import is_blocked
from clozework.english import lexicon
from clozework.english.text import normal, words
from clozework.english.vocabulary import (
    cefrpy_entry,
    dictionary_entry,
    entry_level,
    lemma,
    level_by_frequency,
    level_of_form,
    listed_level,
    zipf,
)
from clozework.workspace import Workspace

_SETTING = "word_levels"
_REREAD_SECONDS = 1.0  # another tab may have loaded a list
_HIGHEST_ZIPF = 8
_WORDS_OFFERED = 35_000
_CLOSED_CLASSES = {"CC", "CD", "DT", "EX", "IN", "MD", "PRP", "PRP$", "TO", "WDT", "WP", "WRB"}


def rarity(text: str) -> float:
    """Summed over its words, so a short sentence of common words is lowest."""
    its_words = words(text)
    return _HIGHEST_ZIPF * len(its_words) - sum(map(zipf, its_words))


class WordLevels:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._own: dict[str, str] = {}
        self._read_at = float("-inf")

    def level(self, word: str) -> str | None:
        """None for a word on no list, such as a name: that is not the same as hard."""
        own = self._own if time.monotonic() - self._read_at < _REREAD_SECONDS else self.own()
        return own.get(normal(word)) or own.get(lemma(word)) or level_of_form(word)

    def estimate(self, word: str) -> str:
        return self.level(word) or level_by_frequency(word)

    def of_headword(self, word: str) -> str:
        """A word asked for as itself: "frozen" and "get away with" are harder than their parts."""
        level, taught = self.estimate(word), lexicon.level_of(word)
        if not taught or normal(word) in self._own or lemma(word) in self._own:
            return level
        return max(level, entry_level(normal(word)) or taught, key=LEVELS.index)

    def words_at(self, level: str) -> list[str]:
        """Content words in their dictionary form, commonest first."""
        level, own = parse_level(level), self.own()
        built_in = (word for word in _content_words() if word not in own)
        found = [word for word in built_in if listed_level(word) == level]
        found += [word for word, its_level in own.items() if its_level == level]
        return sorted(found, key=lambda word: -zipf(word))

    def own(self) -> dict[str, str]:
        """The teacher's list."""
        self._own, self._read_at = self._workspace.setting(_SETTING, {}), time.monotonic()
        return self._own

    def load(self, path: str | Path) -> int:
        """Replaces the teacher's list with this table, and returns how many words it has."""
        from clozework.corpus.level_lists import read_level_list

        self._workspace.set_setting(_SETTING, read_level_list(Path(path)))
        return len(self.own())

    def clear(self) -> None:
        self._workspace.set_setting(_SETTING, {})
        self.own()


@cache
def _content_words() -> tuple[str, ...]:
    from wordfreq import top_n_list

    return tuple(filter(_is_content_word, top_n_list("en", _WORDS_OFFERED)))


def _is_content_word(word: str) -> bool:
    entry = dictionary_entry(word)
    if len(word) < 3 or not entry or "AUX" in entry or lemma(word) != word or is_blocked(word):
        return False
    tags = cefrpy_entry(word)
    is_grammar = _CLOSED_CLASSES.intersection(tags) or (zipf(word) > 5.7 and "ADV" in entry)
    if is_grammar and zipf(word) > 4.3 and "VERB" not in entry:
        return False
    # The dictionary has "peter" and "harry" as verbs, but they owe their frequency to the names.
    return "NNP" not in tags or listed_level(word) != level_by_frequency(word)
