"""The teacher's own lists of words and phrases to keep out of tests."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

from clozework.english.text import normal, words
from clozework.english.vocabulary import lemma
from clozework.errors import ClozeworkError, unknown
from clozework.workspace import Workspace

OWN_WORDS = "My words"
_SETTING = "block_lists"
_JOINER = re.compile(r"-|'s\b")


class BlockLists:
    """They hide sentences without deleting them, so removing a list brings its sentences back."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def all(self) -> dict[str, list[str]]:
        return self._workspace.setting(_SETTING, {})

    def save(self, name: str, terms: Iterable[str]) -> list[str]:
        """Replaces any list of that name, and returns the terms stored."""
        unique = list(dict.fromkeys(filter(None, map(normal, terms))))
        if not name.strip():
            raise ClozeworkError("A block list needs a name. Give it one and try again.")
        if not unique:
            raise ClozeworkError(f'The block list "{name}" has no words. Give one a line.')
        self._workspace.set_setting(_SETTING, self.all() | {name.strip(): unique})
        return unique

    def extend(self, terms: Iterable[str], name: str = OWN_WORDS) -> list[str]:
        return self.save(name, [*self.all().get(name, ()), *terms])

    def remove(self, name: str) -> None:
        lists = self.all()
        if not lists:
            raise ClozeworkError(f'There is no block list "{name}": none has been added.')
        if lists.pop(name, None) is None:
            raise unknown("block list", name, lists)
        self._workspace.set_setting(_SETTING, lists)

    def matcher(self) -> Callable[[str], bool]:
        """Says whether a text has a listed term as whole words, or an inflection of one."""
        return _matcher(frozenset(term for terms in self.all().values() for term in terms))


def _parts(text: str) -> list[str]:
    return _JOINER.sub(" ", " ".join(words(text))).split()


@lru_cache(maxsize=4)
def _matcher(terms: frozenset[str]) -> Callable[[str], bool]:
    phrases = {tuple(parts) for term in terms if (parts := _parts(term))}
    symbols = [term for term in terms if not words(term)]
    lengths = {len(phrase) for phrase in phrases}

    def blocks(text: str) -> bool:
        if not terms:
            return False
        as_written = _parts(text)
        return any(symbol in text for symbol in symbols) or any(
            tuple(form[start : start + length]) in phrases
            for form in (as_written, [lemma(word) for word in as_written])
            for length in lengths
            for start in range(len(form) - length + 1)
        )

    return blocks
