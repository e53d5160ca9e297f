"""Named sets. Each is a document that owns its tests, and only an edit to it changes it."""

import sqlite3
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from clozework.database import reading, writing
from clozework.errors import ClozeworkError, unknown
from clozework.export.version_b import carried, placed
from clozework.items import Batch, Settings, Test
from clozework.progress import Progress, silent
from clozework.review.storage import clean_name, fold, now, numbered, usual_reviewer
from clozework.sets import approved, history, remaking
from clozework.sets.checking import checked
from clozework.sets.contents import Contents, Member, Part
from clozework.sets.editing import Edit, edited
from clozework.workspace import Workspace

if TYPE_CHECKING:
    from clozework.generate import Generator

APPROVED = "approved"


class Sets:
    """A page gives its reviewer as `viewer`, which keeps a blind study out of "approved"."""

    def __init__(self, workspace: Workspace | None = None, viewer: str | None = None) -> None:
        self._workspace = workspace or Workspace()
        self._path = self._workspace.work
        self._viewer = viewer

    # Reading

    def names(self) -> list[str]:
        with reading(self._path) as db:
            return _names(db)

    def contents(self, name: str) -> Contents:
        with reading(self._path) as db:
            db.execute("BEGIN")
            return self._contents(db, *_existing(db, name))

    def tests(self, name: str) -> list[Test]:
        """What is exported."""
        own = self.contents(name).with_version_b()
        return placed(own.tests, own.version_b.values())

    def members(
        self,
        name: str,
        *,
        search: str = "",
        type: str | None = None,
        level: str | None = None,
        word_class: str | None = None,
    ) -> list[Member]:
        """In the set's order. `search` looks in the word, the sentence and the source."""
        return [
            each
            for each in self.contents(name).members
            if fold(search)
            in fold(f"{each.item.word} {each.item.sentence} {each.item.credit.source}")
            and type in (None, each.test.type)
            and level in (None, each.item.level)
            and word_class in (None, each.item.word_class)
        ]

    def used(self) -> remaking.Used:
        """What the named sets hold, which new tests pass over."""
        items = [each.item for name in self.names()[1:] for each in self.members(name)]
        return remaking.Used({i.sentence.strip() for i in items}, {fold(i.word) for i in items})

    def last_change(self, name: str) -> str:
        """What `undo` would take back, if anything."""
        with reading(self._path) as db:
            return history.last_change(db, _existing(db, name)[0])

    # Whole sets

    def save(self, name: str, tests: Iterable[Test]) -> str:
        """Makes a set, and returns its name: that has a number if other tests have this one."""
        contents = Contents().with_tests(tests)
        order = zip(contents.keys, carried(contents.tests), strict=False)
        contents = replace(contents, version_b=dict(order))
        with writing(self._path) as db:
            for each in numbered("set", name):
                if not (found := _find(db, each)):
                    return _create(db, each, contents)[1]
                if found[1] != APPROVED and self._contents(db, *found).tests == contents.tests:
                    return found[1]
        raise AssertionError("The names never run out.")

    def import_tests(
        self, name: str, tests: Sequence[Test], *, add: bool = False
    ) -> tuple[str, int]:
        """Saves the tests as a set, or adds them to the one of that name. They count as approved.

        Returns the set's name and how many items were new to it.
        """
        sizes = {fold(each): len(self.members(each)) for each in self.names()}
        if not add:
            name = self.save(name, tests)
        elif fold(name) != APPROVED:
            self.add_tests(name, tests)
        reviewer = self._reviewer
        with writing(self._path) as db:
            approved.log_import(db, tests, reviewer)
        return name, len(self.members(name)) - sizes.get(fold(name), 0)

    def rename(self, name: str, new_name: str) -> str:
        new_name = clean_name("set", new_name)
        with writing(self._path) as db:
            document = _own(db, name)
            if (found := _find(db, new_name)) and found[0] != document:
                raise ClozeworkError(f'There is already a set "{found[1]}". Choose another name.')
            db.execute("UPDATE sets SET name = ? WHERE document = ?", (new_name, document))
        return new_name

    def delete(self, name: str) -> None:
        """`undelete` brings it back."""
        with writing(self._path) as db:
            db.execute("UPDATE sets SET deleted = ? WHERE document = ?", (now(), _own(db, name)))

    def deleted(self) -> list[str]:
        """The latest first."""
        query = "SELECT name FROM sets WHERE deleted GROUP BY name ORDER BY max(deleted) DESC"
        with reading(self._path) as db:
            return [name for (name,) in db.execute(query)]

    def undelete(self, name: str) -> str:
        """Returns its name, which has a number if another set has taken it."""
        query = "SELECT document, name FROM sets WHERE name = ? AND deleted ORDER BY deleted DESC"
        with writing(self._path) as db:
            if not (found := db.execute(query, (clean_name("set", name),)).fetchone()):
                raise ClozeworkError(f'No set "{name}" has been deleted. Check the name.')
            free = next(each for each in numbered("set", found[1]) if not _find(db, each))
            db.execute(
                "UPDATE sets SET name = ?, deleted = NULL WHERE document = ?", (free, found[0])
            )
        return free

    def parallel(
        self,
        name: str,
        generator: "Generator",
        *,
        new_name: str | None = None,
        seed: int | None = None,
        progress: Progress = silent,
    ) -> tuple[str, Batch]:
        """Saves other sentences for its words as a new set. Returns that name, and the tests."""
        batch = remaking.parallel(generator, self.tests(name), self.used(), seed, progress)
        return self.save(new_name or f"{name[:60]}, parallel", batch.tests), batch

    # Edits to one set

    def add(self, name: str, keys: Iterable[str], *, source: str = APPROVED) -> int:
        """Copies items of another set, making this one if need be. Returns how many were new."""
        keys = set(keys)
        origin = _having(self.contents(source), keys)
        return self._grow(name, lambda own: own.with_parts(origin.only(keys - {*own.keys}).parts))

    def add_tests(self, name: str, tests: Iterable[Test]) -> int:
        """Makes the set if need be. Returns how many items were new to it."""
        return self._grow(name, lambda own: own.with_tests(tests))

    def remove(self, name: str, keys: Sequence[str]) -> None:
        """Removing an item from "approved" withdraws its approval. Other sets keep it."""
        reviewer = self._reviewer
        with writing(self._path) as db:
            found = _existing(db, name)
            self._apply(db, found, "Remove", lambda own: _having(own, keys).without(keys))
            if found[1] == APPROVED:
                approved.withdraw(db, keys, self._viewer, reviewer)

    def move(self, name: str, key: str, step: int, *, whole_test: bool = False) -> None:
        self._change(name, "Move", lambda own: own.moved(key, step, whole_test=whole_test))

    def reorder(self, name: str, keys: Sequence[str]) -> None:
        """Puts these items first, in this order."""
        self._change(name, "Move", lambda own: _having(own, keys).reordered(keys))

    def edit(self, name: str, key: str, edit: Edit) -> None:
        """Stores the edit at once. `check` then says what the model makes of it."""

        def change(own: Contents) -> Contents:
            part = own.find(key)
            return own.with_test(key, edited(part.test, part.keys.index(key), edit))

        self._change(name, "Edit", change)

    def check(self, name: str, key: str, generator: "Generator") -> list[str]:
        """Scores the test that holds this item again, and returns its problems."""
        before = self.contents(name).find(key).test
        test, problems = checked(generator, before)
        self._change(
            name, None, lambda own: own.with_test(key, test) if before in own.tests else own
        )
        return problems

    def regroup(self, name: str, generator: "Generator", settings: Settings) -> list[Part]:
        """Makes new tests of the set's items. Passages stay as they are.

        A test with a new bank or new options is only proposed: until it is approved with `settle`,
        its items are exported as they were. Show `generator.problems(proposal.test)` beside it.
        """
        before = self.contents(name)
        after = remaking.regrouped(generator, before, settings)

        def change(own: Contents) -> Contents:
            if own.parts != before.parts:
                raise ClozeworkError(f'"{name}" was changed meanwhile. Regroup it again.')
            return after

        self._change(name, "Regroup", change)
        return list(after.proposals)

    def settle(self, name: str, keys: Iterable[str], *, approve: bool) -> None:
        """Uses or discards the proposals that hold these items."""

        def change(own: Contents) -> Contents:
            chosen = [each for each in own.proposals if not wanted.isdisjoint(each.keys)]
            for proposal in chosen if approve else ():
                own = own.regrouped(proposal)
            return replace(own, proposals=tuple(p for p in own.proposals if p not in chosen))

        wanted = set(keys)
        self._change(name, None, change)

    def undo(self, name: str) -> str:
        """Takes back the last change to the set, and says what it was."""
        reviewer = self._reviewer
        with writing(self._path) as db:
            document, name = _existing(db, name)
            later = set(_stored(db, document).keys)
            change, own = history.undo(db, document), _stored(db, document)
            if name == APPROVED:
                times = approved.reinstate(db, set(own.keys) - later, reviewer)
                history.save(db, document, replace(own, approved_at=own.approved_at | times), None)
        return change

    @property
    def _reviewer(self) -> str:
        return self._viewer or usual_reviewer(self._workspace)

    def _contents(self, db: sqlite3.Connection, document: str, name: str) -> Contents:
        stored = _stored(db, document)
        return approved.brought_up_to_date(db, stored, self._viewer) if name == APPROVED else stored

    def _grow(self, name: str, change: Callable[[Contents], Contents]) -> int:
        with writing(self._path) as db:
            if not (found := _find(db, name)):
                _create(db, name, contents := change(Contents()))
                return len(contents.keys)
            _own(db, name)
            before, after = self._apply(db, found, "Add", change)
        return len(after.keys) - len(before.keys)

    def _change(self, name: str, label: str | None, change: Callable[[Contents], Contents]) -> None:
        with writing(self._path) as db:
            self._apply(db, _existing(db, name), label, change)

    def _apply(
        self,
        db: sqlite3.Connection,
        found: tuple[str, str],
        label: str | None,
        change: Callable[[Contents], Contents],
    ) -> tuple[Contents, Contents]:
        document, name = found
        before = self._contents(db, document, name).with_version_b()
        if (after := change(before).with_version_b()) == before:
            return before, after
        if name == APPROVED:
            stored = _stored(db, document)
            history.save(db, document, approved.to_store(db, before, stored, self._viewer), None)
            history.save(db, document, approved.to_store(db, after, stored, self._viewer), label)
        else:
            history.save(db, document, after, label)
        return before, after


def _having(contents: Contents, keys: Iterable[str]) -> Contents:
    for key in set(keys).difference(contents.keys):
        contents.find(key)
    return contents


def _stored(db: sqlite3.Connection, document: str) -> Contents:
    return Contents.from_dict(history.load(db, document))


def _create(db: sqlite3.Connection, name: str, contents: Contents) -> tuple[str, str]:
    row = history.create(db, contents.with_version_b()), clean_name("set", name)
    db.execute("INSERT INTO sets VALUES (?, ?, NULL)", row)
    return row


def _names(db: sqlite3.Connection) -> list[str]:
    query = "SELECT name FROM sets WHERE deleted IS NULL ORDER BY name != ?, name"
    return [name for (name,) in db.execute(query, (APPROVED,))]


def _find(db: sqlite3.Connection, name: str) -> tuple[str, str] | None:
    """The set's document, and its name as it is spelled there."""
    query = "SELECT document, name FROM sets WHERE name = ? AND deleted IS NULL"
    return db.execute(query, (clean_name("set", name),)).fetchone()


def _existing(db: sqlite3.Connection, name: str) -> tuple[str, str]:
    if found := _find(db, name):
        return found
    raise unknown("set", name, _names(db))


def _own(db: sqlite3.Connection, name: str) -> str:
    document, name = _existing(db, name)
    if name == APPROVED:
        raise ClozeworkError('The set "approved" is built in. Choose a set of your own.')
    return document
