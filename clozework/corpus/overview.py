"""What the library holds, in counts."""

import json
import sqlite3
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import PurePath

from clozework.cefr import LEVELS
from clozework.corpus import credits
from clozework.corpus.sifting import SAMPLES_PER_REASON
from clozework.errors import ClozeworkError, unknown
from clozework.items import Credit


@dataclass(frozen=True)
class Source:
    """A file, a folder of files, pasted text or an open corpus, as it was when added."""

    name: str
    files: int
    credit: Credit
    added: str  # ISO 8601, UTC
    read: int
    kept: int
    dropped: dict[str, int]  # by reason, commonest first; DROP_REASONS has their labels
    samples: dict[str, list[str]]  # dropped sentences, by reason
    levels: dict[str, int]  # its sentences in the library now


@dataclass(frozen=True)
class Coverage:
    """How many stored sentences have a word in that form, before the fitness screen."""

    word: str
    level: str | None  # the word's own, by the list or else the built-in levels
    sentences: int
    levels: dict[str, int]
    blocked: bool = False  # by a block list, which hides its sentences
    word_class: str = ""  # this and the rest are what the list says of it
    meaning: str = ""
    translation: str = ""
    unit: str = ""


def level_counts(db: sqlite3.Connection, sources: list[int] | None = None) -> dict[str, int]:
    query = """SELECT level, sum(sentences) FROM level_counts
        WHERE ? OR source IN (SELECT value FROM json_each(?)) GROUP BY level"""
    counts = dict(db.execute(query, (sources is None, json.dumps(sources))))
    return {level: counts.get(level, 0) for level in LEVELS}


def sources(db: sqlite3.Connection) -> list[Source]:
    cursor = db.cursor()
    cursor.row_factory = sqlite3.Row
    groups = defaultdict(list)
    for row in cursor.execute("SELECT * FROM sources ORDER BY id"):
        groups[row["folder"] or row["name"]].append(row)
    return [_source(db, name, rows) for name, rows in groups.items()]


def _source(db: sqlite3.Connection, name: str, rows: list[sqlite3.Row]) -> Source:
    dropped: Counter[str] = Counter()
    samples: defaultdict[str, list[str]] = defaultdict(list)
    for row in rows:
        dropped.update(json.loads(row["dropped"]))
        for reason, texts in json.loads(row["samples"]).items():
            samples[reason] += texts
    read = sum(row["read"] for row in rows)
    stored_credits = {row["credit"] for row in rows}
    return Source(
        name=name,
        files=len(rows),
        credit=credits.unpack(stored_credits.pop() if len(stored_credits) == 1 else "", name),
        added=max(row["added"] for row in rows),
        read=read,
        kept=read - dropped.total(),
        dropped=dict(dropped.most_common()),
        samples={
            reason: texts[:: max(1, len(texts) // SAMPLES_PER_REASON)][:SAMPLES_PER_REASON]
            for reason, texts in samples.items()
        },
        levels=level_counts(db, [row["id"] for row in rows]),
    )


def source_ids(db: sqlite3.Connection, name: str) -> list[int]:
    """By its name or its folder's; failing that, in any case, by path or without the ending."""
    rows = db.execute("SELECT id, name, folder FROM sources ORDER BY id").fetchall()
    if not rows:
        raise ClozeworkError(f'There is no source "{name}": the library is empty.')
    loose = PurePath(name).name.casefold()
    if name and (exact := [key for key, *names in rows if name in names]):
        return exact
    close = defaultdict(list)
    for key, own, folder in rows:
        stem = PurePath(own.removesuffix(".gz").removesuffix(".bz2")).stem
        if loose in (own.casefold(), stem.casefold()):
            close[own].append(key)
        elif folder and loose == folder.casefold():
            close[folder].append(key)
    if len(close) != 1:
        raise unknown("source", name, close or dict.fromkeys(row[2] or row[1] for row in rows))
    return next(iter(close.values()))
