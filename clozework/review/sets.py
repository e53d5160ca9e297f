"""Named sets of approved items, and the tests that they make."""

import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeVar

from clozework.database import reading, writing
from clozework.errors import ClozeworkError, unknown
from clozework.items import Item, Settings, Test
from clozework.review import log
from clozework.review.approvals import approvals
from clozework.review.entries import Entry, as_test, grouped
from clozework.review.log import IMPORT, NO_STUDY, WITHDRAW, Row
from clozework.review.storage import (
    DEFAULT_REVIEWER,
    clean_name,
    fold,
    item_key,
    loader,
    numbered,
    store_test,
)
from clozework.workspace import Workspace

if TYPE_CHECKING:
    from clozework.generate import Generator

APPROVED = "approved"

Element = TypeVar("Element")


@dataclass(frozen=True)
class Proposal:
    """A regrouped test with a new bank or new options. It is not used until it is approved."""

    id: int
    test: Test


class Sets:
    """A page gives its reviewer as `viewer`, which keeps a study that they have begun blind."""

    def __init__(self, workspace: Workspace, viewer: str | None = None) -> None:
        self._path = workspace.work
        self._viewer = viewer

    def names(self) -> list[str]:
        with reading(self._path) as db:
            return _names(db)

    def tests(self, name: str) -> list[Test]:
        """What is exported: only the items that are approved now, in their latest form."""
        return [as_test(group) for group in self.groups(name)]

    def groups(self, name: str) -> list[list[Entry]]:
        """The entries of each of `tests`, in the same order."""
        return grouped(self.entries(name))

    def entries(
        self,
        name: str,
        *,
        search: str = "",
        type: str | None = None,
        level: str | None = None,
        word_class: str | None = None,
    ) -> list[Entry]:
        """In the set's order. `search` looks in the word, the sentence and the source."""
        with reading(self._path) as db:
            entries = self._entries(db, _existing(db, name))
        return [
            entry
            for entry in entries
            if fold(search)
            in fold(f"{entry.item.word} {entry.item.sentence} {entry.item.credit.source}")
            and type in (None, entry.test.type)
            and level in (None, entry.item.level)
            and word_class in (None, entry.item.word_class)
        ]

    def withdrawn(self, name: str) -> int:
        """How many of a named set's items are left out because they are no longer approved."""
        with reading(self._path) as db:
            name = _existing(db, name)
            members = _members(db, name).keys()
            return 0 if name == APPROVED else len(members - approvals(db, self._viewer).keys())

    def rename(self, name: str, new_name: str) -> str:
        with writing(self._path) as db:
            name = _named(db, name)
            new_name = _unused(db, new_name, but=name)
            db.execute("UPDATE sets SET name = ? WHERE name = ?", (new_name, name))
        return new_name

    def delete(self, name: str) -> None:
        """Its items stay approved."""
        with writing(self._path) as db:
            db.execute("DELETE FROM sets WHERE name = ?", (_named(db, name),))

    def add(self, name: str, keys: Iterable[str]) -> int:
        """Appends approved items, making the set if need be. Returns how many were new to it."""
        keys = list(keys)
        with writing(self._path) as db:
            if not set(keys) <= approvals(db, self._viewer).keys():
                raise ClozeworkError("Only approved items can join a set. Approve them first.")
            return _append(db, _made(db, name), keys)

    def gather(self, name: str, keys: Sequence[str]) -> str:
        """Makes a set of just these items. If the name holds others, it gets a number."""
        taken = {each.casefold() for each in self.names()}
        name = next(
            each
            for each in numbered("set", name)
            if each.casefold() not in taken or {e.key for e in self.entries(each)} <= set(keys)
        )
        self.add(name, keys)
        with reading(self._path) as db:
            return _existing(db, name)

    def remove(self, name: str, keys: Iterable[str], *, reviewer: str = DEFAULT_REVIEWER) -> None:
        """Removing an item from the set "approved" withdraws its approval, in every set."""
        with writing(self._path) as db:
            name = _existing(db, name)
            approved = approvals(db, self._viewer) if name == APPROVED else {}
            for key in keys:
                db.execute("DELETE FROM set_items WHERE set_name = ? AND item_key = ?", (name, key))
                if key in approved:
                    _, test, position = approved[key]
                    _log(db, reviewer, key, WITHDRAW, test, position)

    def move(self, name: str, key: str, step: int, *, whole_test: bool = False) -> None:
        """Moves an item within its test, or that test within the set."""
        groups = [[entry.key for entry in group] for group in self.groups(name)]
        for group in groups:
            if key in group:
                if whole_test:
                    _shift(groups, group, step)
                else:
                    _shift(group, key, step)
                break
        self.reorder(name, [key for group in groups for key in group])

    def reorder(self, name: str, keys: Sequence[str]) -> None:
        """Puts these items first, in this order. A test stands where its first item does."""
        with writing(self._path) as db:
            name = _existing(db, name)
            self._pin(db, name)
            db.executemany(
                "UPDATE set_items SET place = ? WHERE set_name = ? AND item_key = ?",
                [
                    (place, name, key)
                    for place, key in enumerate(dict.fromkeys([*keys, *_members(db, name)]))
                ],
            )

    def import_tests(
        self, name: str, tests: Iterable[Test], *, reviewer: str = DEFAULT_REVIEWER
    ) -> int:
        """Takes the tests as approved, as they are. Returns how many items were new to the set."""
        with writing(self._path) as db:
            name = _made(db, name)
            self._pin(db, name)
            keys = []
            for test in tests:
                stored = store_test(db, test)
                for position, item in enumerate(test.items):
                    keys.append(item_key(test, item))
                    _log(db, reviewer, keys[-1], IMPORT, stored, position)
            added = _append(db, name, keys)
            db.executemany(
                "UPDATE set_items SET test = NULL, proposed = NULL"
                " WHERE set_name = ? AND item_key = ?",
                [(name, key) for key in keys],
            )
        return added

    def regroup(self, name: str, generator: "Generator", settings: Settings) -> list[Proposal]:
        """Makes new tests of the set's items. Passages stay as they are.

        A test with a new bank or new options is held: until `approve`, its items are exported as
        they were. Show `generator.problems(proposal.test)` beside it.
        """
        entries: dict[str, Entry] = {}
        for entry in self.entries(name):
            if not entry.test.passage:
                entries.setdefault(entry.item.id, entry)
        tests = generator.assemble([entry.item for entry in entries.values()], settings)
        with writing(self._path) as db:
            name = _existing(db, name)
            self._pin(db, name)
            db.execute("UPDATE set_items SET proposed = NULL WHERE set_name = ?", (name,))
            for test in tests:
                before = [entries[item.id] for item in test.items]
                is_new = any(
                    _choices(test, item) - _choices(entry.test, entry.item)
                    for item, entry in zip(test.items, before, strict=True)
                )
                column = "proposed" if is_new else "test"
                db.executemany(
                    f"UPDATE set_items SET {column} = ? WHERE set_name = ? AND item_key = ?",
                    [(store_test(db, test), name, entry.key) for entry in before],
                )
        return self.proposals(name)

    def proposals(self, name: str) -> list[Proposal]:
        with reading(self._path) as db:
            load = loader(db)
            rows = db.execute(
                "SELECT proposed FROM set_items WHERE set_name = ? AND proposed IS NOT NULL"
                " GROUP BY proposed ORDER BY min(place)",
                (_existing(db, name),),
            )
            return [Proposal(row, load(row)) for (row,) in rows]

    def approve(self, name: str, proposal: int) -> None:
        self._settle(name, proposal, "test = proposed, proposed = NULL")

    def discard(self, name: str, proposal: int) -> None:
        self._settle(name, proposal, "proposed = NULL")

    def _settle(self, name: str, proposal: int, change: str) -> None:
        with writing(self._path) as db:
            db.execute(
                f"UPDATE set_items SET {change} WHERE set_name = ? AND proposed = ?",
                (_existing(db, name), proposal),
            )

    def _pin(self, db: sqlite3.Connection, name: str) -> None:
        """The set "approved" needs rows only once it has an order or a grouping of its own."""
        if name == APPROVED:
            _append(db, name, approvals(db, self._viewer))

    def _entries(self, db: sqlite3.Connection, name: str) -> list[Entry]:
        approved, members, load = approvals(db, self._viewer), _members(db, name), loader(db)
        entries = []
        for key in dict.fromkeys([*members, *(approved if name == APPROVED else ())]):
            if key in approved:
                test = load(approved[key].test)
                entry = Entry(key, test.items[approved[key].position], test)
                regrouped = members.get(key)
                entries.append(_moved(entry, load(regrouped)) if regrouped else entry)
        return entries


def _moved(entry: Entry, test: Test) -> Entry:
    """The entry in its new test, unless it was edited after that test's bank was checked."""
    for item in test.items:
        if (item.id, item.sentence) == (entry.item.id, entry.item.sentence):
            # First letters rule out some answers, and bring in variants such as "colour".
            words = dict.fromkeys(entry.item.accepted + (item.accepted if item.hint else ()))
            accepted = tuple(word for word in words if fold(word).startswith(fold(item.hint)))
            return Entry(entry.key, replace(item, accepted=accepted), test)
    return entry


def _choices(test: Test, item: Item) -> set[str]:
    return {fold(word) for word in (*test.bank, *item.options)}


def _log(
    db: sqlite3.Connection, reviewer: str, key: str, verdict: str, test: int, position: int
) -> None:
    row = Row(NO_STUDY, reviewer, slot=key, verdict=verdict)
    log.append(db, row._replace(offered=test, test=test, position=position))


def _members(db: sqlite3.Connection, name: str) -> dict[str, int | None]:
    query = "SELECT item_key, test FROM set_items WHERE set_name = ? ORDER BY place"
    return dict(db.execute(query, (name,)))


def _append(db: sqlite3.Connection, name: str, keys: Iterable[str]) -> int:
    query = "SELECT coalesce(max(place) + 1, 0) FROM set_items WHERE set_name = ?"
    (first,) = db.execute(query, (name,)).fetchone()
    return db.executemany(
        "INSERT OR IGNORE INTO set_items (set_name, item_key, place) VALUES (?, ?, ?)",
        [(name, key, place) for place, key in enumerate(keys, first)],
    ).rowcount


def _names(db: sqlite3.Connection) -> list[str]:
    query = "SELECT name FROM sets ORDER BY name != ?, name"
    return [name for (name,) in db.execute(query, (APPROVED,))]


def _find(db: sqlite3.Connection, name: str) -> str | None:
    row = db.execute("SELECT name FROM sets WHERE name = ?", (clean_name("set", name),)).fetchone()
    return row[0] if row else None


def _existing(db: sqlite3.Connection, name: str) -> str:
    if found := _find(db, name):
        return found
    raise unknown("set", name, _names(db))


def _made(db: sqlite3.Connection, name: str) -> str:
    db.execute("INSERT OR IGNORE INTO sets VALUES (?)", (clean_name("set", name),))
    return _existing(db, name)


def _named(db: sqlite3.Connection, name: str) -> str:
    name = _existing(db, name)
    if name == APPROVED:
        raise ClozeworkError('The set "approved" is built in. Add its items to a set of your own.')
    return name


def _unused(db: sqlite3.Connection, name: str, *, but: str) -> str:
    if (found := _find(db, name)) not in (None, but):
        raise ClozeworkError(f'There is already a set "{found}". Choose another name.')
    return clean_name("set", name)


def _shift(elements: list[Element], element: Element, step: int) -> None:
    place = elements.index(element)
    elements.insert(max(place + step, 0), elements.pop(place))
