"""Settings saved under a name, for `generate` and the service."""

import json
import sqlite3
from dataclasses import asdict, replace

from clozework.database import reading, writing
from clozework.errors import ClozeworkError, unknown
from clozework.items import Settings
from clozework.review.storage import clean_name, fold
from clozework.workspace import Workspace

VARIETY = "variety"  # the setting that holds the workspace's own variety of English
_EARLIER = "earlier profile:"


class Profiles:
    """Names are matched in any letter case."""

    def __init__(self, workspace: Workspace) -> None:
        self._path = workspace.work

    def names(self) -> list[str]:
        with reading(self._path) as db:
            return [name for (name,) in db.execute("SELECT name FROM profiles ORDER BY name")]

    def get(self, name: str) -> Settings:
        with reading(self._path) as db:
            row = db.execute(
                "SELECT settings FROM profiles WHERE name = ?", (clean_name("profile", name),)
            ).fetchone()
        if row:
            return Settings(**json.loads(row[0]))
        if names := self.names():
            raise unknown("profile", name, names)
        raise ClozeworkError(f'There is no profile "{name}". Save one on the Tune page first.')

    def save(self, name: str, settings: Settings) -> None:
        """Replaces any profile of that name, which `undo` brings back."""
        settings = replace(settings, source=None)  # a profile outlasts a lesson's book
        with writing(self._path) as db:
            _keep(db, name)
            db.execute(
                "INSERT OR REPLACE INTO profiles VALUES (?, ?)",
                (clean_name("profile", name), json.dumps(asdict(settings))),
            )

    def remove(self, name: str) -> None:
        self.get(name)
        with writing(self._path) as db:
            _keep(db, name)
            db.execute("DELETE FROM profiles WHERE name = ?", (clean_name("profile", name),))

    def undo(self, name: str) -> None:
        """Brings back the profile that was last replaced or removed under this name."""
        query = "SELECT value FROM settings WHERE name = ?"
        with reading(self._path) as db:
            row = db.execute(query, (_EARLIER + fold(name),)).fetchone()
        if not row:
            raise ClozeworkError(
                f'No profile "{name}" has been replaced or removed. Check the name.'
            )
        self.save(name, Settings(**json.loads(row[0])))


def _keep(db: sqlite3.Connection, name: str) -> None:
    db.execute(
        "INSERT OR REPLACE INTO settings SELECT ?, settings FROM profiles WHERE name = ?",
        (_EARLIER + fold(name), clean_name("profile", name)),
    )
