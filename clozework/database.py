"""Storing things whole or not at all: SQLite as every store uses it, and plain files."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

_BUSY_SECONDS = 30
DRAFT_PREFIX = "clozework-unfinished-"  # only kill -9 or a power cut leaves such a folder


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """SQLite's errors do not say which file they are about; `errors.explain` reads this note."""
    try:
        yield
    except sqlite3.Error as error:
        error.add_note(str(path))
        raise


def connect(path: Path) -> sqlite3.Connection:
    """An autocommit connection in write-ahead mode, so that readers never wait for a writer."""
    with naming(path):
        connection = sqlite3.connect(
            path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        if connection.execute("PRAGMA journal_mode").fetchone() != ("wal",):
            from filelock import FileLock

            # SQLite does not wait its turn for this change, and two processes may start at once.
            with FileLock(path.with_name("journal.lock")):
                connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA foreign_keys = ON")
    return connection


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    with closing(connect(path)) as connection, naming(path):
        yield connection


@contextmanager
def writing(path: Path) -> Iterator[sqlite3.Connection]:
    """One transaction: all of it is on disk when the block ends, or none of it."""
    with reading(path) as connection, connection:
        connection.execute("BEGIN IMMEDIATE")
        yield connection


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to write, in a folder of its own. An earlier file stays until the draft is whole."""
    target = path.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=DRAFT_PREFIX, dir=target.parent) as folder:
            yield (draft := Path(folder, "draft"))
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
