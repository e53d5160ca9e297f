"""The third stage: items into tests, with their word banks."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations

from clozework.english.text import normal
from clozework.generate.likeness import by_class, like_with_like
from clozework.generate.methods import method_named
from clozework.generate.test_types import type_named
from clozework.generate.tools import Tools
from clozework.items import Answering, Entry, Item, Missing, Settings, Test

TEST_SIZE = 3
_WAITING = 7  # items held back in the hope of a full test


class Assembler:
    """If the method checks answers, no two items of a test clash, and spares are clearly wrong."""

    def __init__(self, tools: Tools, settings: Settings) -> None:
        self._tools, self._settings = tools, settings
        self._checked = method_named(settings.method).checks_answers
        self._type = type_named(settings.type)
        self._has_bank = self._type.answered_by is Answering.BANK
        self._minds_class = settings.same_class or (self._checked and self._has_bank)

    def lots(self, entries: Sequence[Entry]) -> Iterator[list[Entry]]:
        """The entries that may share a test, each lot in the order that puts them together."""
        for unit in dict.fromkeys(entry.unit for entry in entries):
            own = [entry for entry in entries if entry.unit == unit]
            if not self._minds_class:
                yield own
            elif len(own) <= _WAITING:  # too few to keep the classes apart
                yield list(chain(*by_class(own)))
            else:
                yield from (like_with_like(self._tools, lot, TEST_SIZE) for lot in by_class(own))

    def tests(self, arrivals: Iterable[Item | Missing], expected: int) -> Iterator[Test | Missing]:
        """Yields each test as soon as it is full."""
        waiting: list[Item] = []
        clashing: set[tuple[Item, Item]] = set()

        def can_share(items: Sequence[Item]) -> bool:
            pairs = list(combinations(items, 2))
            if clashing.isdisjoint(pairs):
                if self._checked:
                    self._type.read_ahead(self._tools, items)
                clashing.update(pair for pair in pairs if self.clash(*pair))
            return clashing.isdisjoint(pairs)

        def emit(*, last: bool) -> Iterator[Test]:
            # Four words make two tests of two, not one of three and one of one.
            size = 2 if len(waiting) + expected == TEST_SIZE + 1 else TEST_SIZE
            forced = last or len(waiting) >= _WAITING
            for count in range(size, 0 if forced else size - 1, -1):
                for items in combinations(waiting, count):
                    if can_share(items):
                        for item in items:
                            waiting.remove(item)
                        yield self.test(items)
                        return

        for arrival in arrivals:
            expected -= 1
            if isinstance(arrival, Missing):
                yield arrival
            else:
                waiting.append(arrival)
                yield from emit(last=False)
        while waiting:
            yield from emit(last=True)

    def test(self, items: Sequence[Item]) -> Test:
        chance = random.Random(f"{self._settings.seed} {[item.id for item in items]}")
        bank = self._type.bank(self._tools, items, chance, checked=self._checked)
        return Test(self._settings.type, tuple(items), bank)

    def clash(self, item: Item, other: Item) -> bool:
        if self._settings.same_class and item.word_class != other.word_class:
            return True
        if not self._checked:
            is_rival = _has_rival(item, [other.answer]) or _has_rival(other, [item.answer])
            return (
                item.sentence == other.sentence
                or normal(item.answer) == normal(other.answer)
                or (is_rival and self._has_bank)
            )
        return self._type.clash(self._tools, item, other) is not None

    def bank_works(self, test: Test) -> bool:
        if self._checked:
            return not self._type.bank_faults(self._tools, test.items, test.bank)
        return not any(_has_rival(item, test.bank) for item in test.items)


def _has_rival(item: Item, words: Iterable[str]) -> bool:
    return not set(map(normal, item.rivals)).isdisjoint(map(normal, words))
