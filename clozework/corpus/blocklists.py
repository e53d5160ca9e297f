"""The teacher's own lists of words and phrases to keep out of tests."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache

from clozework.english.spelling import american
from clozework.english.text import normal, words
from clozework.english.vocabulary import CACHED_WORDS, dictionary_entry, lemma
from clozework.errors import ClozeworkError, unknown
from clozework.workspace import Workspace

OWN_WORDS = "My words"
_SETTING, _REMOVED = "block_lists", "removed block list:"
_JOINER = re.compile(r"-|'s\b")
_ENDINGS = (("s", ""), ("es", ""), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))


class BlockLists:
    """They hide sentences without deleting them, so removing a list brings its sentences back."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    def all(self) -> dict[str, list[str]]:
        return self._workspace.setting(_SETTING, {})

    def save(self, name: str, terms: Iterable[str]) -> list[str]:
        """Replaces any list of that name, and returns the terms that this unblocks."""
        unique = list(dict.fromkeys(filter(None, map(normal, terms))))
        if not name.strip():
            raise ClozeworkError("A block list needs a name. Give it one and try again.")
        if not unique:
            raise ClozeworkError(f'The block list "{name}" has no words. Give one a line.')
        lists, name = self.all(), name.strip()
        if lost := sorted(set(lists.get(name, ())).difference(unique)):
            self._workspace.set_setting(_REMOVED + name, lost)
        self._workspace.set_setting(_SETTING, lists | {name: unique})
        return lost

    def extend(self, terms: Iterable[str], name: str = OWN_WORDS) -> None:
        self.save(name, [*self.all().get(name.strip(), ()), *terms])

    def remove(self, name: str) -> None:
        lists = self.all()
        if not lists:
            raise ClozeworkError(f'There is no block list "{name}": none has been added.')
        if name not in lists:
            raise unknown("block list", name, lists)
        self._workspace.set_setting(_REMOVED + name, lists.pop(name))
        self._workspace.set_setting(_SETTING, lists)

    def restore(self, name: str) -> None:
        """Blocks again the words that the list lost when it was last removed or replaced."""
        if not (terms := self._workspace.setting(_REMOVED + name)):
            raise ClozeworkError(f'No block list "{name}" was removed or replaced. Check the name.')
        self.extend(terms, name)

    def remove_word(self, word: str) -> None:
        """From every list that has it. A list goes with its last word."""
        lists = self.all()
        rest = {name: [t for t in terms if t != normal(word)] for name, terms in lists.items()}
        if rest == lists:
            raise ClozeworkError(f'"{word}" is on no block list. Check its spelling.')
        self._workspace.set_setting(_SETTING, {name: ts for name, ts in rest.items() if ts})

    def matcher(self) -> Callable[[str], bool]:
        """Says whether a text has a listed term as whole words, in any form or spelling."""
        return _matcher(frozenset(term for terms in self.all().values() for term in terms))


def _parts(text: str) -> list[str]:
    return _JOINER.sub(" ", " ".join(words(text))).split()


@lru_cache(maxsize=CACHED_WORDS)
def _bases(word: str) -> frozenset[str]:
    """The word and all that it can be a form of: "drunk" and "drink"."""
    listed = [base for some in dictionary_entry(word).values() for base in some]
    guessed = [word[: -len(end)] + add for end, add in _ENDINGS if word.endswith(end)]
    return frozenset(map(american, (word, lemma(word), *(listed or guessed))))


def _base(word: str) -> str:
    """To block "wines" is to block "wine", but "saw" is a word of its own and leaves "see"."""
    is_base = any(word in some for some in dictionary_entry(word).values())
    return american(word if is_base else lemma(word))


@lru_cache(maxsize=4)
def _matcher(terms: frozenset[str]) -> Callable[[str], bool]:
    endings = defaultdict(list)  # by a term's first word
    for first, *rest in filter(None, (list(map(_base, _parts(term))) for term in terms)):
        endings[first].append(rest)
    symbols = [term for term in terms if not words(term)]

    def blocks(text: str) -> bool:
        if not terms:
            return False
        bases = list(map(_bases, _parts(text)))
        return any(symbol in text for symbol in symbols) or any(
            len(rest) <= len(bases) - at
            and all(w in b for w, b in zip(rest, bases[at:], strict=False))
            for at, firsts in enumerate(bases, 1)
            for first in firsts
            for rest in endings.get(first, ())
        )

    return blocks
