"""One reviewer at work on one study. Every action is on disk when its method returns."""

import sqlite3
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from clozework.database import connect, reading, writing
from clozework.errors import ClozeworkError
from clozework.items import Item, Test
from clozework.review import log, studies
from clozework.review.design import Slot, Study, slots_of
from clozework.review.log import PREFER, Judgment
from clozework.review.storage import clean_name, loader, now, store_test
from clozework.workspace import Workspace


@dataclass(frozen=True)
class Side:
    label: str | None  # of its arm, unless the study is blind
    bank: tuple[str, ...]
    items: list[dict[str, Any]]


@dataclass(frozen=True, kw_only=True)
class Screen:
    """All that the reviewer may see at one slot. Nothing else of a study goes to the browser."""

    slot: str
    previous: str | None
    following: str | None
    step: int
    steps: int
    judged: int
    total: int
    to_solve: bool  # the answers are held back until `attempt`
    sides: list[Side]
    preferred: int | str | None  # a side, or "neither"
    waiting: str | None = None  # the slot of a test to solve, which comes next


class Desk:
    """Slots are given by name, as `Screen` has them."""

    def __init__(self, workspace: Workspace, study: Study, reviewer: str) -> None:
        self.study = study
        self.reviewer = clean_name("reviewer", reviewer)
        self._path = workspace.work
        # SQLite tidies its log when the last connection closes, which would slow every key.
        kept_open = connect(self._path)
        weakref.finalize(self, kept_open.close)
        self._steps = studies.stored_steps(kept_open, study.id)
        self._slots = slots_of([[offer.size for offer in step] for step in self._steps])
        self._names = [slot.name for slot in self._slots]

    def screen(self, slot: str | None = None) -> Screen:
        """With no slot, where the reviewer left off: the next one that has no verdict."""
        with reading(self._path) as db:
            judged = {name for (name,) in self._mine(db, "slot", "standing", "verdict NOTNULL")}
            at = self._index(slot) if slot else self._resume(db, judged)
            step = self._slots[at].step
            attempts = self._mine(
                db, "slot, response, solved", "attempts", "slot GLOB ?", f"{step}.*"
            )
            tried = {name: {"response": text, "solved": solved} for name, text, solved in attempts}
            to_solve = self.study.design.solve_first and not tried
            sides = range(len(self._steps[step]))
            return Screen(
                slot=self._names[at],
                previous=self._names[at - 1] if at else None,
                following=next(iter(self._names[at + 1 : at + 2]), None),
                step=step,
                steps=len(self._steps),
                judged=len(judged),
                total=len(self._slots),
                to_solve=to_solve,
                sides=[self._side(db, step, side, tried, to_solve) for side in sides],
                preferred=self._preferred(db, step),
            )

    def after(self, slot: str) -> Screen:
        """The screen that follows a verdict. A test to solve waits until it is asked for, since
        it would take the keys for undo and comment as letters of an answer."""
        following = self.screen()
        return (
            replace(self.screen(slot), waiting=following.slot) if following.to_solve else following
        )

    def attempt(self, slot: str, responses: dict[str, str]) -> None:
        """The reviewer's answers for that slot's step, by slot. An empty one is no attempt."""
        step = self._slots[self._index(slot)].step
        with self._writing() as db:
            for side, offer in enumerate(self._steps[step]):
                for position, item in enumerate(loader(db)(offer.test).items):
                    name = Slot(step, side, position).name
                    response = responses.get(name, "")
                    log.add_attempt(db, self.study.id, self.reviewer, name, item, response, now())

    def judge(self, slot: str, verdict: str, reason: str | None = None) -> None:
        log.check_opinion(verdict, reason, "")
        self._change(slot, verdict=verdict, reason=reason)

    def comment(self, slot: str, comment: str) -> None:
        log.check_opinion(None, None, comment)
        self._change(slot, comment=comment.strip())

    def prefer(self, slot: str, side: int | None) -> None:
        """For that slot's step. None is no preference."""
        step = self._slots[self._index(slot)].step
        offers = self._steps[step]
        if len(offers) < 2 or side not in (None, *range(len(offers))):
            raise ClozeworkError("There is no such side to prefer.")
        arm = None if side is None else offers[side].arm
        row = Judgment(self.study.id, self.reviewer, slot=Slot(step).name, verdict=PREFER, arm=arm)
        with self._writing() as db:
            log.append(db, row)

    def current(self, slot: str) -> tuple[Test, int]:
        """The slot's test with this reviewer's changes, and the item's position in it."""
        _, step, side, position = self._offer(slot)
        with reading(self._path) as db:
            return loader(db)(self._latest(db, step, side)), position

    def revise(self, slot: str, test: Test) -> None:
        """Stores the test as edited. Unless only right answers changed, it is judged anew."""
        before, position = self.current(slot)
        if test != before:
            verdict = {"verdict": None, "reason": None} if _is_edit(before, test, position) else {}
            self._change(slot, test, **verdict)

    def seen(self, slot: str) -> set[str]:
        """The sentences that the reviewer has had in this slot."""
        offer, _, _, position = self._offer(slot)
        with reading(self._path) as db:
            tables = "judgments JOIN items USING (test, position)"
            seen = {text for (text,) in self._mine(db, "sentence", tables, "slot = ?", slot)}
            return seen | {loader(db)(offer.test).items[position].sentence}

    def undo(self, slot: str | None = None) -> str | None:
        """Takes back the last action, and returns its slot. `slot` is where the reviewer is."""
        with self._writing() as db:
            row = log.undo(db, self.study.id, self.reviewer)
            is_elsewhere = row and slot and row.slot.split(".")[0] != slot.split(".")[0]
            if (
                row
                and is_elsewhere
                and self._mine(db, "1", "attempts", "slot = ? AND at > ?", slot, row.at)
            ):
                raise ClozeworkError(
                    "Your first try at this test stands. To undo a verdict on an earlier test, "
                    "go back to it first."
                )
        return row.slot if row else None

    def _change(self, slot: str, test: Test | None = None, **opinion: Any) -> None:
        offer, step, side, position = self._offer(slot)
        with self._writing() as db:
            if self.study.design.solve_first and not self._mine(
                db, "1", "attempts", "slot = ?", slot
            ):
                raise ClozeworkError("Try the test, or press Enter to see its answers, first.")
            row = log.standing(db, self.study.id, self.reviewer, slot) or Judgment(
                self.study.id, self.reviewer, slot=slot, arm=offer.arm, position=position
            )
            stored = self._latest(db, step, side)
            if test:
                before, stored = loader(db)(stored), store_test(db, test)
                # A new bank counts against the item that it was changed for, not its neighbours.
                row = row._replace(edited=row.edited or _is_edit(before, test, position))
            log.append(db, row._replace(offered=offer.test, test=stored, **opinion))

    def _side(
        self, db: sqlite3.Connection, step: int, side: int, tried: dict[str, Any], to_solve: bool
    ) -> Side:
        design, offer = self.study.design, self._steps[step][side]
        test = loader(db)(self._latest(db, step, side))
        items = []
        for position, item in enumerate(test.items):
            name = Slot(step, side, position).name
            row = log.standing(db, self.study.id, self.reviewer, name) or Judgment("", "")
            state = {key: getattr(row, key) for key in ("verdict", "reason", "comment")}
            state |= {"id": name, "attempt": tried.get(name), "edited": bool(row.edited)}
            items.append(_visible(item, design.blind, to_solve) | state)
        return Side(None if design.blind else design.arms[offer.arm].label, test.bank, items)

    def _preferred(self, db: sqlite3.Connection, step: int) -> int | str | None:
        row = log.standing(db, self.study.id, self.reviewer, Slot(step).name)
        if row is None:
            return None
        return "neither" if row.arm is None else [o.arm for o in self._steps[step]].index(row.arm)

    def _resume(self, db: sqlite3.Connection, judged: set[str]) -> int:
        last = self._mine(db, "slot", "not_undone", "1 ORDER BY at DESC LIMIT 1")
        start = self._index(last[0][0]) if last else 0
        onward = (*range(start, len(self._names)), *range(start))
        return next((at for at in onward if self._names[at] not in judged), start)

    def _latest(self, db: sqlite3.Connection, step: int, side: int) -> int:
        """The test with this reviewer's changes to any of its items."""
        rows = self._mine(db, "at, test", "not_undone", "slot GLOB ?", f"{step}.{side}.*")
        return int(max(rows)[1]) if rows else self._steps[step][side].test

    def _offer(self, slot: str) -> tuple[studies.StoredOffer, int, int, int]:
        step, side, position = self._slots[self._index(slot)]
        if side is None or position is None:
            raise ClozeworkError("Choose the side that you prefer, or go back to an item.")
        return self._steps[step][side], step, side, position

    def _index(self, slot: str) -> int:
        if slot not in self._names:
            raise ClozeworkError(f'This study has no item "{slot}". Reload the window.')
        return self._names.index(slot)

    def _mine(
        self, db: sqlite3.Connection, columns: str, table: str, where: str, *values: object
    ) -> list[Any]:
        query = f"SELECT {columns} FROM {table} WHERE study = ? AND reviewer = ? AND {where}"
        return db.execute(query, (self.study.id, self.reviewer, *values)).fetchall()

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        with writing(self._path) as db:
            if studies.has_finished(db, self.study.id, self.reviewer):
                raise ClozeworkError(
                    f"{self.reviewer} has finished this study, so those judgments are final. "
                    "To judge it as someone else, change the name at the top."
                )
            yield db


def _is_edit(before: Test, after: Test, position: int) -> bool:
    """A spare word that leaves the bank because it was accepted is no edit."""
    item = after.items[position]
    bank = tuple(word for word in before.bank if word in after.bank or not item.is_right(word))
    return bank != after.bank or log.is_edited(before.items[position], item)


def _visible(item: Item, blind: bool, to_solve: bool) -> dict[str, Any]:
    """Fields are let through by name. Even rivals stay back: they come from the arm's model."""
    whole = item.to_dict()
    names = ["prompt", "hint", "options", "cue", "clue"]
    if not to_solve:
        names += ["sentence", "start", "end", "answer", "accepted"] if blind else whole
    return {name: whole[name] for name in names}
