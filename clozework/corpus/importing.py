"""Adding and removing sources, each in one transaction."""

import json
import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import blake2b
from itertools import count
from pathlib import Path

from clozework.corpus import credits, store
from clozework.corpus.cleaning import LengthLimits
from clozework.corpus.excerpt import Material
from clozework.corpus.sifting import Tally, sift
from clozework.database import reading, writing
from clozework.english.text import words
from clozework.errors import ClozeworkError, explain
from clozework.progress import Progress

_BATCH = 20_000
_COMPARED = 300  # sentences of each version of a file
_SHARED_WORDS = 0.6


@dataclass(frozen=True)
class Report:
    """In sentences: `kept` plus the `dropped` counts equals `read`."""

    read: int
    kept: int
    dropped: dict[str, int]
    sources: tuple[str, ...]
    removed: int = 0  # stored earlier, and no longer in a file that was added again
    skipped: tuple[str, ...] = ()  # files in a folder that are of no supported kind
    unreadable: tuple[str, ...] = ()  # why each of the files that were left out could not be read


@dataclass(frozen=True)
class _Staged:
    slot: int
    material: Material
    tally: Tally
    digest: str
    size: int


def add(
    path: Path, materials: Iterable[Material], limits: LengthLimits, progress: Progress
) -> Report:
    """Reads into a temporary table first, so the library is locked only while it is written."""
    with reading(path) as db:
        db.execute("PRAGMA cache_size = -64000")
        db.execute("CREATE TEMP TABLE staged (slot, id, text, level, rarity, credit)")
        staged, unreadable = [], []
        for slot, material in enumerate(materials):
            try:
                staged.append(_stage(db, slot, material, limits, progress))
            except (ClozeworkError, PermissionError) as error:
                if not material.is_optional:
                    raise
                unreadable.append(explain(error) or "")
        if unreadable and not staged:
            raise ClozeworkError(" ".join(unreadable[:5]))
        db.execute("CREATE INDEX staged_by_id ON staged (slot, id)")
        names, kept, removed = [], 0, 0
        dropped: Counter[str] = Counter()
        with db:
            db.execute("BEGIN IMMEDIATE")
            for one in staged:
                name, new, gone = _store(db, one, dropped, progress)
                names.append(name)
                kept, removed = kept + new, removed + gone
        read = sum(one.tally.read for one in staged)
        reasons = dict((+dropped).most_common())
        return Report(read, kept, reasons, tuple(names), removed, unreadable=tuple(unreadable))


def remove(path: Path, sources: Sequence[int], progress: Progress) -> int:
    """Returns how many sentences left the library."""
    with writing(path) as db:
        before = _size(db)
        db.executemany("DELETE FROM spares WHERE source = ?", [(source,) for source in sources])
        for source in sources:
            _clear(db, source, progress)
            db.execute("DELETE FROM sources WHERE id = ?", (source,))
        return before - _size(db)


def _stage(
    db: sqlite3.Connection, slot: int, material: Material, limits: LengthLimits, progress: Progress
) -> _Staged:
    tally, digest, size = Tally(), blake2b(), 0
    for rows in sift(material.excerpts, limits, tally):
        with db:
            db.execute("BEGIN")
            db.executemany(f"INSERT INTO staged VALUES ({slot}, ?, ?, ?, ?, ?)", rows)
        digest.update(repr([(row.text, row.level, row.credit) for row in rows]).encode())
        size += len(rows)
        progress(f"Reading {material.name}", tally.read, None)
    if not tally.read and not material.folder:
        raise ClozeworkError(f"{material.name} has no text in it. Check that it is the right file.")
    if material.is_pool:
        firsts = "SELECT min(rowid) FROM staged WHERE slot = ?1 GROUP BY id"
        query = f"DELETE FROM staged WHERE slot = ?1 AND rowid NOT IN ({firsts})"
        size -= db.execute(query, (slot,)).rowcount
        tally = Tally(read=size)
    return _Staged(slot, material, tally, digest.hexdigest(), size)


def _store(
    db: sqlite3.Connection, staged: _Staged, dropped: Counter[str], progress: Progress
) -> tuple[str, int, int]:
    """Returns the source's name and how many sentences came and went; adds to `dropped`."""
    material, tally = staged.material, staged.tally
    dropped.update(tally.dropped)
    name, source, digest = _place(db, staged)
    query = "SELECT credit, folder, origin FROM sources WHERE id = ?"
    earlier = db.execute(query, (source,)).fetchone()
    folder, origin = (
        earlier[1:] if earlier and material.is_upload else (material.folder, material.origin)
    )
    credit = credits.pack(material.credit) or (earlier[0] if earlier else "")
    if digest == staged.digest:
        if credit != earlier[0]:
            db.execute("UPDATE sources SET credit = ? WHERE id = ?", (credit, source))
        dropped["duplicate"] += staged.size
        return name, 0, 0
    before, gone = _size(db), 0
    if source is not None:
        (gone,) = db.execute(
            """SELECT count(*) FROM sentences WHERE source = ?
            AND NOT EXISTS (SELECT 1 FROM staged WHERE slot = ? AND id = +sentences.id)
            AND NOT EXISTS (SELECT 1 FROM spares WHERE id = sentences.id)""",
            (source, staged.slot),
        ).fetchone()
        _clear(db, source, progress)
    else:
        (source,) = db.execute("SELECT coalesce(max(id), 0) + 1 FROM sources").fetchone()
    _insert(db, staged, source, progress)
    db.execute(
        "INSERT OR REPLACE INTO sources VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            *(source, name, folder, origin, credit),
            *(staged.digest, datetime.now(UTC).isoformat(timespec="seconds"), tally.read),
            *(json.dumps(tally.dropped), json.dumps(tally.samples)),
        ),
    )
    new = _size(db) - before + gone
    dropped["duplicate"] += staged.size - new
    return name, new, gone


def _place(db: sqlite3.Connection, staged: _Staged) -> tuple[str, int | None, str]:
    """The name, id and digest of the source that this is a new version of, or a free name."""
    material = staged.material
    query = "SELECT name, id, digest FROM sources WHERE "
    if material.origin and (
        known := db.execute(query + "origin = ?", (material.origin,)).fetchone()
    ):
        return known
    name = material.name
    for number in count(2):
        known = db.execute(query + "name = ?", (name,)).fetchone()
        if known is None or known[2] == staged.digest:
            break
        if material.is_upload and _is_new_version(db, staged, known[1]):
            break
        name = f"{material.name} ({number})"
    return known or (name, None, "")


def _is_new_version(db: sqlite3.Connection, staged: _Staged, source: int) -> bool:
    """A corrected file has most of the same words. Another file of that name must not erase it."""

    def vocabulary(query: str, key: int) -> set[str]:
        rows = db.execute(f"{query} ORDER BY id LIMIT {_COMPARED}", (key,))
        return {word for _, text in rows for word in words(text) if len(word) > 3}

    stored = "SELECT id, text FROM {} WHERE source = ?1"
    old = vocabulary(f"{stored.format('sentences')} UNION {stored.format('spares')}", source)
    new = vocabulary("SELECT id, text FROM staged WHERE slot = ?", staged.slot)
    return not old or (bool(new) and len(old & new) >= _SHARED_WORDS * min(len(old), len(new)))


def _insert(db: sqlite3.Connection, staged: _Staged, source: int, progress: Progress) -> None:
    cursor = db.execute(
        """SELECT id, ?, text, level, rarity, credit,
            EXISTS (SELECT 1 FROM sentences WHERE id = staged.id)
        FROM staged WHERE slot = ? ORDER BY id, rowid""",
        (source, staged.slot),
    )
    previous, done = None, 0
    while batch := cursor.fetchmany(_BATCH):
        new: list[store.SentenceRow] = []
        spares: list[store.SentenceRow] = []
        for row in batch:
            repeated, stored, previous = row[0] == previous, row[-1], row[0]
            if repeated or stored:
                staged.tally.drop("duplicate", row[2])
            if not repeated:
                (spares if stored else new).append(row[:-1])
        store.insert(db, new)
        db.executemany("INSERT INTO spares VALUES (?, ?, ?, ?, ?, ?)", spares)
        done += len(batch)
        progress(f"Indexing {staged.material.name}", done, staged.size)


def _clear(db: sqlite3.Connection, source: int, progress: Progress) -> None:
    db.execute("DELETE FROM spares WHERE source = ?", (source,))
    done = 0
    query = f"SELECT * FROM sentences WHERE source = ? ORDER BY id LIMIT {_BATCH}"
    while rows := db.execute(query, (source,)).fetchall():
        store.delete(db, rows)
        done += len(rows)
        progress("Removing sentences", done, None)
    db.execute("DELETE FROM level_counts WHERE source = ?", (source,))


def _size(db: sqlite3.Connection) -> int:
    return db.execute("SELECT coalesce(sum(sentences), 0) FROM level_counts").fetchone()[0]
