"""The library's tables and its word index.

A sentence's id is a hash of its words. That finds duplicates, and it puts the index in a random
but fixed order, so a seeded sample is one short scan from a seeded starting point.
"""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from clozework.cefr import LEVELS
from clozework.database import writing
from clozework.english.text import words
from clozework.workspace import LIBRARY_FORMAT, stored_format

LAST_ID = 2**63 - 1
_COLUMNS = "text TEXT NOT NULL, level TEXT NOT NULL, rarity REAL NOT NULL, credit TEXT NOT NULL"
_SCHEMA = (
    "CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT NOT NULL)",
    """CREATE TABLE IF NOT EXISTS sources (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, folder TEXT NOT NULL,
        origin TEXT NOT NULL, credit TEXT NOT NULL, digest TEXT NOT NULL, added TEXT NOT NULL,
        read INTEGER NOT NULL, dropped TEXT NOT NULL, samples TEXT NOT NULL)""",
    "CREATE INDEX IF NOT EXISTS sources_by_origin ON sources (origin)",
    f"CREATE TABLE IF NOT EXISTS sentences (id INTEGER PRIMARY KEY, source INTEGER, {_COLUMNS})",
    "CREATE INDEX IF NOT EXISTS sentences_by_source ON sentences (source)",
    # A later source's copy of a sentence, which steps in when the first source is removed.
    f"""CREATE TABLE IF NOT EXISTS spares (
        id INTEGER, source INTEGER, {_COLUMNS}, PRIMARY KEY (id, source)) WITHOUT ROWID""",
    "CREATE INDEX IF NOT EXISTS spares_by_source ON spares (source)",
    """CREATE TABLE IF NOT EXISTS level_counts (
        source INTEGER, level TEXT, sentences INTEGER NOT NULL, PRIMARY KEY (source, level))""",
    """CREATE VIRTUAL TABLE IF NOT EXISTS word_index USING fts5 (
        terms, content = '', columnsize = 0, tokenize = "ascii tokenchars '''-'")""",
    f"PRAGMA user_version = {LIBRARY_FORMAT}",
)

# (id, source, text, level, rarity, credit)
SentenceRow = tuple[int, int, str, str, float, str]


def create(path: Path) -> None:
    if stored_format(path):
        return
    with writing(path) as db:
        for statement in _SCHEMA:
            db.execute(statement)


def fact(db: sqlite3.Connection, name: str) -> str:
    row = db.execute("SELECT value FROM facts WHERE name = ?", (name,)).fetchone()
    return row[0] if row else ""


def set_fact(db: sqlite3.Connection, name: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", (name, value))


def _terms(its_words: list[str], level: str) -> str:
    # Each term carries its sentence's level, so a search within a level reads nothing else.
    mark = str(LEVELS.index(level))
    return mark + f" {mark}".join(its_words)


def query(parts: Sequence[str], level: str | None) -> str:
    """For the sentences that have each of these runs of words."""
    runs = [words(part) for part in parts] or [[]]
    levels = [level] if level else LEVELS
    return " OR ".join(" AND ".join(f'"{_terms(run, one)}"' for run in runs) for one in levels)


def insert(db: sqlite3.Connection, rows: Sequence[SentenceRow]) -> None:
    """Rows in order of id are indexed many times faster."""
    db.executemany("INSERT INTO sentences VALUES (?, ?, ?, ?, ?, ?)", rows)
    db.executemany("INSERT INTO word_index (rowid, terms) VALUES (?, ?)", _indexed(rows))
    _count(db, rows, +1)


def delete(db: sqlite3.Connection, rows: Sequence[SentenceRow]) -> None:
    """Another source's copy of a deleted sentence takes its place."""
    db.executemany("DELETE FROM sentences WHERE id = ?", [row[:1] for row in rows])
    db.executemany(
        "INSERT INTO word_index (word_index, rowid, terms) VALUES ('delete', ?, ?)", _indexed(rows)
    )
    _count(db, rows, -1)
    spares = (
        db.execute("SELECT * FROM spares WHERE id = ? ORDER BY source LIMIT 1", row[:1]).fetchone()
        for row in rows
    )
    heirs = [spare for spare in spares if spare]
    db.executemany("DELETE FROM spares WHERE id = ? AND source = ?", [heir[:2] for heir in heirs])
    insert(db, heirs)


def _indexed(rows: Iterable[SentenceRow]) -> Iterator[tuple[int, str]]:
    return ((key, _terms(words(text), level)) for key, _, text, level, _, _ in rows)


def _count(db: sqlite3.Connection, rows: Iterable[SentenceRow], sign: int) -> None:
    counts = Counter((row[1], row[3]) for row in rows)
    db.executemany(
        """INSERT INTO level_counts VALUES (?, ?, ?)
        ON CONFLICT DO UPDATE SET sentences = sentences + excluded.sentences""",
        [(source, level, sign * count) for (source, level), count in counts.items()],
    )
