"""How sets and drafts are stored: as numbered revisions, which share their tests."""

import hashlib
import json
import re
import secrets
import sqlite3
from functools import lru_cache
from typing import Any

from clozework.errors import ClozeworkError
from clozework.items import Test

MAX_UNDO = 50
_REMEMBERED_TESTS = 4096
_REFERENCE = re.compile(r'\{"\$test": "(\w+)"\}')


def create(db: sqlite3.Connection, body: object) -> str:
    document = secrets.token_hex(8)
    db.execute("INSERT INTO revisions VALUES (?, 1, '', ?)", (document, _encoded(db, body)))
    return document


def load(db: sqlite3.Connection, document: str) -> Any:
    """The body as JSON values, but with whole tests."""
    query = "SELECT body FROM revisions WHERE document = ? ORDER BY number DESC"
    (body,) = db.execute(query, (document,)).fetchone()

    def resolve(value: dict[str, Any]) -> Any:
        if "$test" not in value:
            return value
        found = db.execute("SELECT body FROM document_tests WHERE digest = ?", (value["$test"],))
        return _parsed(found.fetchone()[0])

    return json.loads(body, object_hook=resolve)


def save(db: sqlite3.Connection, document: str, body: object, change: str | None) -> None:
    """With no `change` to name, it is part of the last one and is not undone by itself."""
    number, last = _latest(db, document)
    values = document, number + bool(change), change or last, _encoded(db, body)
    db.execute("INSERT OR REPLACE INTO revisions VALUES (?, ?, ?, ?)", values)
    query = "DELETE FROM revisions WHERE document = ? AND number < ?"
    db.execute(query, (document, values[1] - MAX_UNDO))


def last_change(db: sqlite3.Connection, document: str) -> str:
    """What `undo` would take back, if anything."""
    (count,) = db.execute(
        "SELECT count(*) FROM revisions WHERE document = ?", [document]
    ).fetchone()
    return _latest(db, document)[1] if count > 1 else ""


def undo(db: sqlite3.Connection, document: str) -> str:
    if not last_change(db, document):
        raise ClozeworkError("There is nothing to undo.")
    number, change = _latest(db, document)
    db.execute("DELETE FROM revisions WHERE document = ? AND number = ?", (document, number))
    return change


def sweep(db: sqlite3.Connection) -> None:
    """Deletes the tests that no revision holds any longer."""
    bodies = db.execute("SELECT body FROM revisions")
    held = json.dumps([*{found for (body,) in bodies for found in _REFERENCE.findall(body)}])
    db.execute(
        "DELETE FROM document_tests WHERE digest NOT IN (SELECT value FROM json_each(?))", [held]
    )


def digest(test: Test) -> str:
    return _stored(test)[0]


def _latest(db: sqlite3.Connection, document: str) -> tuple[int, str]:
    query = "SELECT number, change FROM revisions WHERE document = ? ORDER BY number DESC"
    return db.execute(query, (document,)).fetchone()


def _encoded(db: sqlite3.Connection, body: object) -> str:
    def refer(value: object) -> object:
        if not isinstance(value, Test):
            return vars(value)
        db.execute("INSERT OR IGNORE INTO document_tests VALUES (?, ?)", _stored(value))
        return {"$test": digest(value)}

    return json.dumps(body, default=refer)


@lru_cache(_REMEMBERED_TESTS)
def _stored(test: Test) -> tuple[str, str]:
    body = json.dumps(test, default=vars)
    return hashlib.sha256(body.encode()).hexdigest()[:20], body


@lru_cache(_REMEMBERED_TESTS)
def _parsed(body: str) -> Test:
    return Test.from_dict(json.loads(body))
