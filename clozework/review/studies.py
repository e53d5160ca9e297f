"""The studies in a workspace, and who has got how far."""

import json
import secrets
import sqlite3
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from itertools import groupby
from typing import NamedTuple

from clozework.database import reading, writing
from clozework.errors import ClozeworkError, unknown
from clozework.items import Test
from clozework.review.design import Design, Steps, Study
from clozework.review.storage import clean_name, now, numbered, store_test
from clozework.workspace import Workspace

_CLOSED = "closed:"  # before a study's id, the setting that says whom it was ended for


@dataclass(frozen=True)
class Reviewer:
    name: str
    judged: int  # items, skips included
    finished: bool


@dataclass(frozen=True)
class Summary:
    """All that may be shown of a study to someone who has not finished it."""

    id: str
    name: str
    mode: str
    blind: bool
    items: int
    left_out: tuple[str, ...]
    reviewers: tuple[Reviewer, ...]


class StoredOffer(NamedTuple):
    arm: int
    test: int
    size: int


class Studies:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._path = workspace, workspace.work

    def all(self) -> list[Study]:
        """Newest first."""
        with reading(self._path) as db:
            return [_study(*row) for row in db.execute("SELECT * FROM studies ORDER BY rowid DESC")]

    def get(self, name_or_id: str) -> Study:
        with reading(self._path) as db:
            if study := find(db, name_or_id):
                return study
        if names := [study.name for study in self.all()]:
            raise unknown("study", name_or_id, names)
        raise ClozeworkError(f'There is no study "{name_or_id}". Create one first.')

    def summary(self, study: Study) -> Summary:
        design = study.design
        with reading(self._path) as db:
            (items,) = db.execute(
                "SELECT count(*) FROM offers JOIN items USING (test) WHERE study = ?", (study.id,)
            ).fetchone()
            people = reviewers(db, study.id)
        left_out = tuple(dict.fromkeys(missing.word for missing in design.missing))
        return Summary(study.id, study.name, design.mode, design.blind, items, left_out, people)

    def add(
        self, name: str, design: Design, steps: Steps, pool: Iterable[Test] = (), *, id: str = ""
    ) -> Study:
        """A name that is taken gets a number. A study with this `id` is not added twice."""
        with writing(self._path) as db:
            if id and (known := find(db, id)):
                return known
            study = insert(db, Study(id or new_id(), name, now(), design), steps)
            rows = [(study.id, store_test(db, test)) for test in pool]
            db.executemany("INSERT OR IGNORE INTO candidates VALUES (?, ?)", rows)
        return study

    def remove(self, study: Study) -> None:
        with writing(self._path) as db:
            for table in ("judgments", "attempts"):
                if db.execute(f"SELECT 1 FROM {table} WHERE study = ?", (study.id,)).fetchone():
                    raise ClozeworkError(
                        f'"{study.name}" has been worked on, and judgments are never deleted. '
                        "Finish it instead."
                    )
            db.execute("DELETE FROM studies WHERE id = ?", (study.id,))

    def finish(self, study: Study, reviewer: str) -> None:
        """The reviewer's judgments now count and are final, and the results open to them."""
        with writing(self._path) as db:
            values = study.id, clean_name("reviewer", reviewer), now()
            db.execute("INSERT OR IGNORE INTO finishes VALUES (?, ?, ?)", values)

    def close(self, study: Study) -> None:
        """Finishes for everyone who has begun. `reopen` takes that back."""
        if names := [each.name for each in self.summary(study).reviewers if not each.finished]:
            self._workspace.set_setting(_CLOSED + study.id, [*self._closed_for(study), *names])
        for name in names:
            self.finish(study, name)

    def reopen(self, study: Study) -> None:
        """Not for a reviewer who chose to finish, and so has seen the methods."""
        if not (rows := [(study.id, name) for name in self._closed_for(study)]):
            raise ClozeworkError(f'"{study.name}" was not ended for anyone. Check the name.')
        with writing(self._path) as db:
            db.executemany("DELETE FROM finishes WHERE study = ? AND reviewer = ?", rows)
            db.execute("DELETE FROM settings WHERE name = ?", (_CLOSED + study.id,))

    def _closed_for(self, study: Study) -> list[str]:
        return self._workspace.setting(_CLOSED + study.id, [])

    def finished_by(self, reviewer: str) -> list[Study]:
        with reading(self._path) as db:
            return [study for study in self.all() if has_finished(db, study.id, reviewer)]


def new_id() -> str:
    return secrets.token_hex(16)


def find(db: sqlite3.Connection, name_or_id: str) -> Study | None:
    query = "SELECT * FROM studies WHERE id = :it OR name = :it ORDER BY id != :it"
    row = db.execute(query, {"it": clean_name("study", name_or_id)}).fetchone()
    return _study(*row) if row else None


def insert(db: sqlite3.Connection, study: Study, steps: Steps) -> Study:
    name = next(name for name in numbered("study", study.name) if not find(db, name))
    design = json.dumps(asdict(study.design))
    db.execute("INSERT INTO studies VALUES (?, ?, ?, ?)", (study.id, name, study.created, design))
    db.executemany(
        "INSERT INTO offers VALUES (?, ?, ?, ?, ?)",
        [
            (study.id, step, side, offer.arm, store_test(db, offer.test))
            for step, offers in enumerate(steps)
            for side, offer in enumerate(offers)
        ],
    )
    return Study(study.id, name, study.created, study.design)


def stored_steps(db: sqlite3.Connection, study: str) -> list[list[StoredOffer]]:
    rows = db.execute(
        "SELECT step, arm, test, (SELECT count(*) FROM items WHERE test = offers.test)"
        " FROM offers WHERE study = ? ORDER BY step, side",
        (study,),
    )
    return [[StoredOffer(*row[1:]) for row in step] for _, step in groupby(rows, lambda r: r[0])]


def has_finished(db: sqlite3.Connection, study: str, reviewer: str) -> bool:
    query = "SELECT 1 FROM finishes WHERE study = ? AND reviewer = ?"
    return bool(db.execute(query, (study, clean_name("reviewer", reviewer))).fetchone())


def reviewers(db: sqlite3.Connection, study: str) -> tuple[Reviewer, ...]:
    rows = db.execute(
        """
        SELECT reviewer, sum(judged), max(finished) FROM (
            SELECT reviewer, count(nullif(verdict, 'prefer')) AS judged, 0 AS finished
            FROM standing WHERE study = :study GROUP BY reviewer
            UNION ALL SELECT reviewer, 0, 1 FROM finishes WHERE study = :study
        ) GROUP BY reviewer COLLATE NOCASE
        """,
        {"study": study},
    )
    return tuple(Reviewer(name, judged, bool(finished)) for name, judged, finished in rows)


def _study(id: str, name: str, created: int, design: str) -> Study:
    return Study(id, name, created, Design.from_dict(json.loads(design)))
