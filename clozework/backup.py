"""A workspace as one zip file, and back again."""

import shutil
import sqlite3
import zipfile
import zlib
from contextlib import closing
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from clozework.database import DRAFT_PREFIX, connect, naming, replacing
from clozework.errors import ClozeworkError, damaged
from clozework.workspace import LIBRARY, WORK, Workspace, stored_format

# The work comes last, so a restore that is stopped has not touched it.
_SAVED = (LIBRARY, WORK)
_NOT_DAMAGE = ("SQLITE_BUSY", "SQLITE_CANTOPEN", "SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY")
_SQLITE_HEADER = b"SQLite format 3\0"


def back_up(workspace: Workspace, archive: Path) -> None:
    """Saves the work and the library, even while they are in use. The cache is left out."""
    if archive.exists() and not _members(archive):
        raise ClozeworkError(f"{archive} exists and is not a backup. Choose another name.")
    with (
        replacing(archive) as draft,
        zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file,
    ):
        for database in filter(Path.exists, (workspace.work, workspace.library)):
            # A backup that `restore` would refuse must not take the place of a good one.
            if not _is_sound(database):
                raise damaged(database)
            _copy(database, copy := draft.with_name(database.name))
            file.write(copy, database.name)


def restore(archive: Path, folder: Path) -> Path | None:
    """Replaces the workspace in `folder`. Returns where the files that it replaced were kept."""
    if not (members := _members(archive)):
        raise _not_a_backup(archive)
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    present = list(filter(Path.exists, (folder / member.filename for member in members)))
    sound = list(filter(_is_sound, present))
    for database in sound:
        stored_format(database)
    # Each file is unpacked, then logged and written by SQLite; what it replaces is copied.
    needed = 3 * sum(member.file_size for member in members)
    needed += sum(database.stat().st_size for database in sound)
    if needed > shutil.disk_usage(folder).free:
        raise ClozeworkError(
            f"Restoring {archive} needs {needed // 10**6 + 1:,} MB of room on the disk. "
            "Free some space and try again. Nothing has been changed."
        )
    kept = folder / f"replaced-{datetime.now():%Y-%m-%d-%H%M%S-%f}"
    with TemporaryDirectory(prefix=DRAFT_PREFIX, dir=folder) as scratch:
        restored = _unpack(archive, members, Path(scratch))
        Workspace(scratch)  # a workbench that is running needs this release's format
        for database in restored:
            target = folder / database.name
            if target in sound:
                _replace(target, database, kept)
                continue
            for part in folder.glob(f"{database.name}*") if target in present else ():
                kept.mkdir(exist_ok=True)
                part.rename(kept / part.name)
            _copy(database, target)
    return kept if present else None


def _replace(target: Path, source: Path, kept: Path) -> None:
    """Keeps the target's contents under the same write lock that replaces them, so whatever is
    stored meanwhile is in one of the two."""

    def keep(status: int, remaining: int, _: int) -> None:
        if status == sqlite3.SQLITE_OK and remaining and not (kept / target.name).exists():
            with replacing(kept / target.name) as draft:
                _copy(target, draft)

    with naming(target), closing(sqlite3.connect(source)) as old, closing(connect(target)) as new:
        (pages,) = old.execute("PRAGMA page_count").fetchone()
        # The first of two steps takes the lock; nothing is committed until the last.
        old.backup(new, pages=max(pages - 1, 1), progress=keep)


def _members(archive: Path) -> list[zipfile.ZipInfo]:
    """The databases in a backup; none in any other file."""
    try:
        with zipfile.ZipFile(archive) as file:
            names = file.namelist()
            return [file.getinfo(name) for name in _SAVED if name in names and WORK in names]
    except (zipfile.BadZipFile, NotImplementedError, UnicodeDecodeError):
        return []


def _unpack(archive: Path, members: list[zipfile.ZipInfo], scratch: Path) -> list[Path]:
    try:
        with zipfile.ZipFile(archive) as file:
            for member in members:
                with file.open(member) as content:
                    if content.read(len(_SQLITE_HEADER)) != _SQLITE_HEADER:
                        raise _not_a_backup(archive)
            unpacked = [Path(file.extract(member, scratch)) for member in members]
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise _not_a_backup(archive) from error
    if not all(map(_is_sound, unpacked)):
        raise _not_a_backup(archive)
    formats = {database.name: stored_format(database, archive) for database in unpacked}
    if not formats[WORK]:
        raise _not_a_backup(archive)
    return unpacked


def _not_a_backup(archive: Path) -> ClozeworkError:
    return ClozeworkError(
        f"{archive} is damaged or is not a clozework backup. Nothing has been changed."
    )


def _is_sound(database: Path) -> bool:
    try:
        with naming(database), closing(sqlite3.connect(database)) as db:
            return db.execute("PRAGMA quick_check").fetchone() == ("ok",)
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if getattr(error, "sqlite_errorname", "").startswith(_NOT_DAMAGE):
            raise
        return False


def _copy(source: Path, target: Path) -> None:
    """One transaction at each end, so neither side is ever seen half written."""
    with (
        naming(target),
        closing(sqlite3.connect(source)) as old,
        closing(sqlite3.connect(target)) as new,
    ):
        old.backup(new)
