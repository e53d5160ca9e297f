"""Where drafts are kept. Every change is on disk, with its judgments, when its method returns."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, replace

from clozework.database import reading, writing
from clozework.errors import ClozeworkError
from clozework.items import Test
from clozework.review import judgments
from clozework.review.storage import clean_name, fold, now
from clozework.sets import history
from clozework.sets.draft import APPROVE, Draft
from clozework.sets.store import Sets
from clozework.workspace import Workspace

_EARLIER_SHOWN = 30


@dataclass(frozen=True)
class EarlierDraft:
    document: str
    changed: int  # microseconds since 1970
    summary: str


class Drafts:
    """One reviewer's drafts on one page, as one browser tab works on them.

    A tab writes only to a draft of its own, which begins as a copy of the reviewer's latest.
    """

    def __init__(self, workspace: Workspace, page: str, reviewer: str, tab: str = "") -> None:
        self.workspace = workspace
        self.reviewer = clean_name("reviewer", reviewer)
        self._mine = {"page": page, "reviewer": self.reviewer, "tab": tab}

    def open(self, otherwise: Draft | None = None) -> Draft:
        """Gives this tab its draft. `otherwise` is for a reviewer who has none on this page."""
        with writing(self.workspace.work) as db:
            return _load(db, self._own(db, otherwise))

    def current(self) -> Draft:
        with reading(self.workspace.work) as db:
            db.execute("BEGIN")
            if document := self._held(db):
                return _load(db, document)
        return self.open()

    def last_change(self) -> str:
        """What `undo` would take back, if anything."""
        with reading(self.workspace.work) as db:
            return history.last_change(db, self._held(db) or "")

    def change(self, label: str | None, change: Callable[[Draft], Draft]) -> Draft:
        """With no `label`, it is no step of its own for `undo`."""
        with writing(self.workspace.work) as db:
            document = self._own(db)
            before = _load(db, document)
            if (after := change(before)) != before:
                history.save(db, document, after, label)
                self._note(db, document, before, after)
        return after

    def undo(self) -> str:
        """Takes back the last change, and says what it was."""
        with writing(self.workspace.work) as db:
            document = self._own(db)
            before, change = _load(db, document), history.undo(db, document)
            self._note(db, document, before, _load(db, document))
        return change

    def start(self, draft: Draft) -> None:
        """Goes on in a new draft. The one that is left stays among `earlier`."""
        with writing(self.workspace.work) as db:
            self._add(db, draft, now())
            history.sweep(db)

    def earlier(self) -> list[EarlierDraft]:
        """The reviewer's other drafts that hold pinned work, from any tab, the latest first."""
        query = """SELECT min(document), changed, summary FROM drafts
            WHERE page = :page AND reviewer = :reviewer AND summary != ''
            GROUP BY changed HAVING NOT sum(document = :held) ORDER BY changed DESC LIMIT :most"""
        with reading(self.workspace.work) as db:
            values = self._mine | {"held": self._held(db) or "", "most": _EARLIER_SHOWN}
            return [EarlierDraft(*row) for row in db.execute(query, values)]

    def reopen(self, document: str) -> None:
        query = "SELECT changed FROM drafts WHERE document = ?"
        with writing(self.workspace.work) as db:
            if not (found := db.execute(query, (document,)).fetchone()):
                raise ClozeworkError("That draft is no longer in the workspace. Reload the page.")
            self._add(db, _load(db, document), found[0])

    def approved(self) -> list[Test]:
        if tests := self.current().approved():
            return tests
        raise ClozeworkError("No item here is approved yet. Approve some first.")

    def save_set(self, name: str) -> str:
        """Copies the approved items that are shown into a new set, and returns its name."""
        name = Sets(self.workspace, self.reviewer).save(name, self.approved())

        def saved(draft: Draft) -> Draft:
            marks = (draft.marks[key] for key in draft.homes() if draft.verdict(key) == APPROVE)
            return replace(draft, saved=tuple(sorted({fold(m.word) for m in marks if m.word})))

        self.change(None, saved)
        return name

    def _held(self, db: sqlite3.Connection) -> str | None:
        query = """SELECT document FROM drafts
            WHERE page = :page AND reviewer = :reviewer AND tab = :tab ORDER BY rowid DESC"""
        return next((document for (document,) in db.execute(query, self._mine)), None)

    def _own(self, db: sqlite3.Connection, otherwise: Draft | None = None) -> str:
        if document := self._held(db):
            return document
        query = """SELECT document, changed FROM drafts
            WHERE page = :page AND reviewer = :reviewer ORDER BY changed DESC, rowid DESC"""
        if latest := db.execute(query, self._mine).fetchone():
            return self._add(db, _load(db, latest[0]), latest[1])
        return self._add(db, otherwise or Draft(), now())

    def _add(self, db: sqlite3.Connection, draft: Draft, changed: int) -> str:
        """A copy keeps its original's time until it is changed, which is how the two are known."""
        row = {"document": history.create(db, draft), "changed": changed, "summary": draft.summary}
        query = "INSERT INTO drafts VALUES (:document, :page, :reviewer, :tab, :changed, :summary)"
        db.execute(query, self._mine | row)
        return str(row["document"])

    def _note(self, db: sqlite3.Connection, document: str, before: Draft, after: Draft) -> None:
        """An approval holds its test, so it is recorded again when that changes."""
        query = "UPDATE drafts SET changed = ?, summary = ? WHERE document = ?"
        db.execute(query, (now(), after.summary, document))
        old, new = before.homes(aside=True), after.homes(aside=True)
        present = {place.key for place in after.places(aside=True)}
        for key, place in (old | new).items():
            was, verdict = before.verdict(key), after.verdict(key)
            if key not in present:  # a rejected sentence stays rejected when it is swapped
                is_news = was == APPROVE
            else:
                is_news = was != verdict or (verdict == APPROVE and old[key].test != place.test)
            if is_news:
                judgments.record(db, place.test, place.position, verdict, self.reviewer)


def _load(db: sqlite3.Connection, document: str) -> Draft:
    return Draft.from_dict(history.load(db, document))
