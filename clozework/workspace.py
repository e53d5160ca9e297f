"""The folder that holds everything a user has stored."""

import json
import os
import runpy
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from clozework.database import naming, reading, replacing, writing
from clozework.errors import ClozeworkError

MIGRATIONS = sorted((Path(__file__).parent / "migrations").glob("*.sql"))
WORK = "work.sqlite"  # what cannot be rebuilt
LIBRARY = "library.sqlite"
LIBRARY_FORMAT = 1


def home() -> Path:
    """CLOZEWORK_HOME, else the platform's folder for user data."""
    return Path(os.environ.get("CLOZEWORK_HOME") or user_data_path("clozework", False)).expanduser()


class Workspace:
    """Opens `path`, else `home()`, and brings it up to this release's format."""

    def __init__(self, path: str | Path | None = None) -> None:
        self.path = Path(path or home()).expanduser().resolve()
        self.work = self.path / WORK
        self.library = self.path / LIBRARY
        self.cache = self.path / "cache.sqlite"
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self.work.exists() or stored_format(self.work) < len(MIGRATIONS):
            self._migrate()

    def setting(self, name: str, default: Any = None) -> Any:
        with reading(self.work) as db:
            row = db.execute("SELECT value FROM settings WHERE name = ?", (name,)).fetchone()
        return json.loads(row[0]) if row else default

    def set_setting(self, name: str, value: Any) -> None:
        with writing(self.work) as db:
            db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value)))

    def _migrate(self) -> None:
        with writing(self.work) as db:
            # Read again under the lock: another process may have got here first.
            (done,) = db.execute("PRAGMA user_version").fetchone()
            for migration in MIGRATIONS[done:]:
                for statement in _statements(migration.read_text(encoding="utf-8")):
                    db.execute(statement)
                if (script := migration.with_suffix(".py")).exists():  # for what SQL cannot do
                    runpy.run_path(str(script))["migrate"](db)
            db.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")


def stored_format(database: Path, shown_as: Path | None = None) -> int:
    """The format of a work or library file, 0 if new. A newer release's is refused untouched."""
    with naming(database), closing(sqlite3.connect(database)) as db:
        version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > (LIBRARY_FORMAT if database.name == LIBRARY else len(MIGRATIONS)):
        raise ClozeworkError(
            f"{shown_as or database} was saved by a newer clozework. Upgrade clozework to open it; "
            "nothing in it has been changed."
        )
    return version


def save_file(path: Path, data: bytes) -> None:
    if path.name in (WORK, LIBRARY):
        raise ClozeworkError(f"{path.name} is where a workspace is stored. Choose another name.")
    if path.exists() and not path.is_file():
        path.write_bytes(data)  # a pipe or a device must not be replaced
        return
    with replacing(path) as draft:
        draft.write_bytes(data)


def _statements(script: str) -> Iterator[str]:
    # executescript would commit the transaction that makes a migration all-or-nothing.
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
