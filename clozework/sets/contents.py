"""What a set holds, and the ways to rearrange it. Each gives new contents."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any, Self

from clozework.errors import ClozeworkError
from clozework.export.version_b import drawn
from clozework.items import Item, Placing, Stored, Test
from clozework.review.storage import item_key
from clozework.sets import editing


@dataclass(frozen=True)
class Member:
    """An item of a set."""

    key: str  # names it in that set, through edits and regrouping
    item: Item
    test: Test


@dataclass(frozen=True)
class Part:
    """A test of a set, with the key of each item."""

    test: Test
    keys: tuple[str, ...]

    @property
    def members(self) -> list[Member]:
        pairs = zip(self.keys, self.test.items, strict=True)
        return [Member(key, item, self.test) for key, item in pairs]

    def only(self, keys: Collection[str]) -> "Part":
        kept = [at for at, key in enumerate(self.keys) if key in keys]
        return Part(editing.only(self.test, kept), tuple(self.keys[at] for at in kept))

    def rejoined(self, other: "Part") -> "Part | None":
        test = editing.rejoined(self.test, other.test)
        keys = {member.item.id: member.key for member in (*self.members, *other.members)}
        if test is None or len(keys) < len(test.items):
            return None
        return Part(test, tuple(keys[item.id] for item in test.items))


@dataclass(frozen=True)
class Contents(Stored):
    parts: tuple[Part, ...] = ()
    proposals: tuple[Part, ...] = ()  # regrouped tests that are not used until they are approved
    approved_at: dict[str, int] = field(default_factory=dict)  # see `approved.py`
    version_b: dict[str, Placing] = field(default_factory=dict)  # by key, in the set's order

    @property
    def tests(self) -> list[Test]:
        return [part.test for part in self.parts]

    @property
    def members(self) -> list[Member]:
        return [member for part in self.parts for member in part.members]

    @property
    def keys(self) -> list[str]:
        return [key for part in self.parts for key in part.keys]

    def with_version_b(self) -> Self:
        """It outlasts edits to items, and is drawn again only when version A is renumbered."""
        if list(self.version_b) == self.keys:
            return self
        return replace(self, version_b=dict(zip(self.keys, drawn(self.tests), strict=True)))

    def find(self, key: str) -> Part:
        for part in self.parts:
            if key in part.keys:
                return part
        raise ClozeworkError(
            f'The set has no item "{key}". Reload the page, or see `clozework set show`.'
        )

    def only(self, keys: Iterable[str]) -> Self:
        kept = set(keys)
        parts = tuple(part.only(kept) for part in self.parts if kept.intersection(part.keys))
        proposals = tuple(each for each in self.proposals if kept.issuperset(each.keys))
        return replace(self, parts=parts, proposals=proposals)

    def without(self, keys: Iterable[str]) -> Self:
        return self.only(set(self.keys).difference(keys))

    def with_tests(self, tests: Iterable[Test]) -> Self:
        """Each at the end, as it is, unless the very same test was here already."""
        parts, taken, present = list(self.parts), set(self.keys), set(self.tests)
        for test in tests:
            if test not in present:
                keys = []
                for item in test.items:
                    key = item_key(test, item)
                    names = (f"{key}-{number}" if number > 1 else key for number in count(1))
                    keys.append(next(name for name in names if name not in taken))
                    taken.add(keys[-1])
                parts.append(Part(test, tuple(keys)))
        return replace(self, parts=tuple(parts))

    def with_parts(self, new: Iterable[Part]) -> Self:
        """An item rejoins its test if some of that is here. Otherwise it goes at the end."""
        parts = list(self.parts)
        for part in new:
            for at, here in enumerate(parts[: len(self.parts)]):
                if both := here.rejoined(part):
                    parts[at] = both
                    break
            else:
                parts.append(part)
        return replace(self, parts=tuple(parts))

    def with_test(self, key: str, test: Test) -> Self:
        """In place of the test that holds this item. A proposal for its items is out of date."""
        old = self.find(key)
        parts = tuple(Part(test, old.keys) if part is old else part for part in self.parts)
        proposals = tuple(each for each in self.proposals if set(each.keys).isdisjoint(old.keys))
        return replace(self, parts=parts, proposals=proposals)

    def regrouped(self, part: Part) -> Self:
        """The part's items leave their tests for it, and it stands where the first of them did."""
        moving = set(part.keys)
        at = next(at for at, each in enumerate(self.parts) if moving.intersection(each.keys))
        rest = self.without(moving)
        return replace(rest, parts=(*rest.parts[:at], part, *rest.parts[at:]), version_b={})

    def reordered(self, first: Sequence[str]) -> Self:
        """A test stands where its first item does. A passage keeps the order of its text."""
        place = {key: at for at, key in enumerate(dict.fromkeys([*first, *self.keys]))}

        def in_order(part: Part) -> Part:
            members = sorted(part.members, key=lambda member: place[member.key])
            test = replace(part.test, items=tuple(member.item for member in members))
            return part if test.passage else Part(test, tuple(member.key for member in members))

        parts = sorted(self.parts, key=lambda part: min(map(place.__getitem__, part.keys)))
        return replace(self, parts=tuple(map(in_order, parts)))

    def moved(self, key: str, step: int, *, whole_test: bool) -> Self:
        """Moves an item within its test, or that test within the set."""
        groups = [list(part.keys) for part in self.parts]
        group = groups[groups.index(list(self.find(key).keys))]
        row: list[Any] = groups if whole_test else group
        at = row.index(group if whole_test else key)
        row.insert(max(at + step, 0), row.pop(at))
        return self.reordered([key for group in groups for key in group])
