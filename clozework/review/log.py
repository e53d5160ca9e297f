"""The append-only log of judgments, as rows."""

import sqlite3
from typing import NamedTuple

from clozework.errors import ClozeworkError, unknown
from clozework.items import Item
from clozework.review.storage import clean_name, now

NO_STUDY = ""
MAX_COMMENT = 2000
VERDICTS = ("approve", "reject", "skip")
# Logged like verdicts, but no opinion of an item's quality.
PREFER, IMPORT, WITHDRAW = "prefer", "import", "withdraw"
REASONS = {
    "context": "Too little context",
    "several": "Several answers fit",
    "unnatural": "Unnatural",
    "level": "Wrong level",
    "sense": "Wrong sense",
    "unfit": "Unfit for class",
    "other": "Other",
}


class Judgment(NamedTuple):
    """A row of the table `judgments`, whose migration explains each column."""

    study: str
    reviewer: str
    at: int = 0
    slot: str = ""
    verdict: str | None = None
    reason: str | None = None
    comment: str = ""
    arm: int | None = None
    offered: int | None = None
    test: int | None = None
    position: int | None = None
    edited: bool = False


INSERT = f"INSERT INTO judgments VALUES ({', '.join('?' * len(Judgment._fields))})"


def check_opinion(verdict: str | None, reason: str | None, comment: str) -> None:
    if verdict is not None and verdict not in VERDICTS:
        raise unknown("verdict", verdict, VERDICTS)
    if reason is not None and reason not in REASONS:
        raise unknown("reason", reason, REASONS)
    if len(comment) > MAX_COMMENT:
        raise ClozeworkError(
            f"Shorten the comment from {len(comment)} characters to {MAX_COMMENT}."
        )


def is_edited(before: Item, after: Item) -> bool:
    """Accepting another answer is no edit: the learner still sees what the method made."""
    dropped = {word for word in before.options if after.is_right(word)} - {*after.options}
    options = tuple(word for word in before.options if word not in dropped)
    return options != after.options or any(
        getattr(before, name) != getattr(after, name)
        for name in ("prompt", "answer", "cue", "clue")
    )


def last_entry(db: sqlite3.Connection, study: str, reviewer: str) -> tuple[str, int]:
    """The reviewer's name as it was spelled before, and the time of their latest judgment."""
    reviewer = clean_name("reviewer", reviewer)
    query = "SELECT reviewer, at FROM judgments WHERE study = ? AND reviewer = ? ORDER BY at DESC"
    return db.execute(f"{query} LIMIT 1", (study, reviewer)).fetchone() or (reviewer, 0)


def append(db: sqlite3.Connection, row: Judgment) -> None:
    reviewer, last = last_entry(db, row.study, row.reviewer)
    db.execute(INSERT, row._replace(reviewer=reviewer, at=max(now(), last + 1)))


def add_attempt(
    db: sqlite3.Connection, study: str, reviewer: str, slot: str, item: Item, response: str, at: int
) -> None:
    response = response.strip()[:MAX_COMMENT]
    # Where the first letters are given, people type either the rest or the whole word.
    solved = item.is_right(response) or item.is_right(item.hint + response) if response else None
    values = study, reviewer, slot, at, response, solved
    db.execute("INSERT OR IGNORE INTO attempts VALUES (?, ?, ?, ?, ?, ?)", values)


def standing(db: sqlite3.Connection, study: str, reviewer: str, slot: str) -> Judgment | None:
    found = db.execute(
        "SELECT * FROM standing WHERE study = ? AND reviewer = ? AND slot = ?",
        (study, clean_name("reviewer", reviewer), slot),
    ).fetchone()
    return Judgment(*found) if found else None


def undo(db: sqlite3.Connection, study: str, reviewer: str) -> Judgment | None:
    """Takes back the reviewer's last action, and returns it."""
    found = db.execute(
        "SELECT * FROM not_undone WHERE study = ? AND reviewer = ? ORDER BY at DESC LIMIT 1",
        (study, clean_name("reviewer", reviewer)),
    ).fetchone()
    if not found:
        return None
    row = Judgment(*found)
    db.execute("INSERT INTO undos VALUES (?, ?, ?, ?)", (study, row.reviewer, row.at, now()))
    return row
