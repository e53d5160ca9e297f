"""The order of a worksheet's second version, which a set draws once and then keeps."""

import random
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, groupby
from typing import TypeVar

from clozework.export.presenting import is_spoken, merged
from clozework.items import Placing, Test

Element = TypeVar("Element")


def sections(tests: Iterable[Test]) -> list[list[Test]]:
    return [list(run) for _, run in groupby(merged(tests), lambda test: (test.type, test.passage))]


def carried(tests: Iterable[Test]) -> list[Placing]:
    """The order that tests have from their set, unless some item is from none."""
    found = [item.version_b for test in tests for item in test.items]
    return list(filter(None, found)) if all(found) else []


def drawn(tests: Sequence[Test]) -> list[Placing]:
    """One for each item. Sheets that release 0.1.0 printed have this order, so never change it."""
    chance = random.Random("".join(item.id for test in tests for item in test.items))

    def places(elements: Sequence[object], stay: bool) -> tuple[int, ...]:
        """Sattolo's shuffle, which leaves nothing in its place."""
        order = list(range(len(elements)))
        for last in () if stay else order[:0:-1]:
            other = chance.randrange(last)
            order[last], order[other] = order[other], order[last]
        return _in_order(range(len(order)), order)

    placings: list[Placing] = []
    for section in sections(tests):
        stay = is_spoken(section[0])  # the whole class hears one dictation
        own: list[list[Placing]] = [[] for _ in section]
        for place, at in enumerate(_in_order(range(len(section)), places(section, stay))):
            test = section[at]
            options = [places(item.options, stay) for item in test.items]
            order, bank = places(test.items, stay or test.passage), places(test.bank, stay)
            own[at] = [Placing(place, *pair, bank) for pair in zip(order, options, strict=True)]
        placings += chain(*own)
    return placings


def placed(tests: Iterable[Test], placings: Iterable[Placing]) -> list[Test]:
    """The same tests, carrying that order."""
    each = iter(placings)
    return [
        replace(test, items=tuple(replace(item, version_b=next(each)) for item in test.items))
        for test in tests
    ]


def rearranged(section: list[Test]) -> list[Test]:
    """Tests that carry an order, in that order."""
    tests, places = [], []
    for test in section:
        own = carried([test])
        items = tuple(
            replace(item, options=_in_order(item.options, placing.options))
            for item, placing in zip(test.items, own, strict=True)
        )
        items = items if test.passage else _in_order(items, [placing.item for placing in own])
        tests.append(replace(test, items=items, bank=_in_order(test.bank, own[0].bank)))
        places.append(own[0].test)
    return list(_in_order(tests, places))


def _in_order(elements: Sequence[Element], places: Sequence[int]) -> tuple[Element, ...]:
    """An element that was added since the places were drawn comes last."""
    order = sorted(range(len(elements)), key=lambda at: places[at] if at < len(places) else at)
    return tuple(elements[at] for at in order)
