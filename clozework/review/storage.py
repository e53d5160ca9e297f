"""What the stores of this package share: whole tests, names and times."""

import hashlib
import json
import sqlite3
import time
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import cache
from itertools import count

from clozework.errors import ClozeworkError
from clozework.items import Item, Test
from clozework.workspace import Workspace

MAX_NAME = 80
DEFAULT_REVIEWER = "Teacher"


def now() -> int:
    return time.time_ns() // 1000


def clean_name(kind: str, name: str) -> str:
    name = " ".join(name.split())
    if not 1 <= len(name) <= MAX_NAME:
        raise ClozeworkError(
            f"Give the {kind} a name of 1 to {MAX_NAME} characters; this one has {len(name)}."
        )
    return name


def numbered(kind: str, name: str) -> Iterator[str]:
    """The name, then "name (2)" and so on, for when it is taken."""
    name = clean_name(kind, name)
    return (f"{name[: MAX_NAME - 8]} ({number})" if number > 1 else name for number in count(1))


def usual_reviewer(workspace: Workspace) -> str:
    """The name that was last typed in the workbench."""
    return str(workspace.setting("reviewer", DEFAULT_REVIEWER))


def item_key(test: Test, item: Item) -> str:
    """Names an item through its edits. The same gap in another test type is another item."""
    return f"{test.type}:{item.id}"


def fold(word: str) -> str:
    return " ".join(word.casefold().replace("’", "'").split())


def store_test(db: sqlite3.Connection, test: Test) -> int:
    """The test's row, which is added unless the very same test is there."""
    body = json.dumps(asdict(test), sort_keys=True)
    digest = hashlib.sha256(body.encode()).hexdigest()[:32]
    if found := db.execute("SELECT id FROM tests WHERE digest = ?", (digest,)).fetchone():
        return int(found[0])
    row = db.execute("INSERT INTO tests (digest, body) VALUES (?, ?)", (digest, body)).lastrowid
    assert row is not None
    db.executemany(
        "INSERT INTO items VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [
            (
                *(row, position, item_key(test, item), fold(item.word), item.answer),
                *(item.sentence, test.type, item.level, item.word_level, item.word_class),
                *(item.settings.method, item.model, item.score, item.rank),
            )
            for position, item in enumerate(test.items)
        ],
    )
    return row


def loader(db: sqlite3.Connection) -> Callable[[int], Test]:
    """Reads tests by row, each once."""

    @cache
    def load(row: int) -> Test:
        (body,) = db.execute("SELECT body FROM tests WHERE id = ?", (row,)).fetchone()
        return Test.from_dict(json.loads(body))

    return load
