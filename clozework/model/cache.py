"""Results kept on disk so that nothing is worked out twice. The file can be deleted."""

import hashlib
import threading
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import TypeVar

from clozework.database import connect, naming

MAX_ENTRIES = 400_000  # about 1 GB; the oldest go first

Request = TypeVar("Request", bound=Hashable)


class Cache:
    """Bytes by request. `scope` names all else that a result depends on, such as a revision."""

    def __init__(self, path: Path, table: str = "scores") -> None:
        self._path, self._table = path, table
        self._lock = threading.Lock()
        self._db = connect(path)
        with naming(path):
            self._db.execute("PRAGMA synchronous = NORMAL")
            self._db.execute(f"CREATE TABLE IF NOT EXISTS {table} (key BLOB UNIQUE, value BLOB)")

    def get(self, scope: str, request: Hashable) -> bytes | None:
        with self._lock, naming(self._path):
            query = f"SELECT value FROM {self._table} WHERE key = ?"
            row = self._db.execute(query, (_key(scope, request),)).fetchone()
        return row[0] if row else None

    def put(self, scope: str, results: dict[Request, bytes]) -> None:
        rows = [(_key(scope, request), value) for request, value in results.items()]
        with self._lock, naming(self._path), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            self._db.executemany(f"INSERT OR REPLACE INTO {self._table} VALUES (?, ?)", rows)
            self._db.execute(
                f"DELETE FROM {self._table} "
                f"WHERE rowid <= (SELECT max(rowid) FROM {self._table}) - {MAX_ENTRIES}"
            )

    def through(
        self,
        scope: str,
        requests: Sequence[Request],
        compute: Callable[[list[Request]], list[bytes]],
    ) -> list[bytes]:
        """The result of each request. Those not yet known are computed in one call and kept."""
        known = {request: self.get(scope, request) for request in requests}
        fresh: dict[Request, bytes] = {}
        if unknown := [request for request, value in known.items() if value is None]:
            fresh = dict(zip(unknown, compute(unknown), strict=True))
            self.put(scope, fresh)
        return [known[request] or fresh[request] for request in requests]


def _key(scope: str, request: Hashable) -> bytes:
    return hashlib.blake2b(repr((scope, request)).encode(), digest_size=16).digest()
