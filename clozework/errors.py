"""Failures that the user can put right."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path


class ClozeworkError(Exception):
    """Its message names the bad value and the next step, and is shown as it is."""


class Cancelled(Exception):
    """Raised by a progress callback to stop the job that called it."""


def unknown(kind: str, value: object, choices: Iterable[str]) -> ClozeworkError:
    return ClozeworkError(f'There is no {kind} "{value}". Choose from: {", ".join(choices)}.')


def damaged(file: str | Path) -> ClozeworkError:
    name = Path(file).name
    advice = _REPAIRS.get(name) or " ".join(f"If it is {n}: {how}" for n, how in _REPAIRS.items())
    return ClozeworkError(f"{file} is damaged. {advice}")


def explain(error: BaseException) -> str | None:
    """The plain message for a failure that is no fault of the program, else None."""
    if isinstance(error, ClozeworkError):
        return str(error)
    if isinstance(error, ImportError) and "DLL load failed" in str(error):
        return (
            f"{error} Windows may lack Microsoft's free Visual C++ runtime. Install it from "
            "https://aka.ms/vs/17/release/vc_redist.x64.exe, then try again."
        )
    if isinstance(error, OSError):
        place = f": {error.filename}" if error.filename else ""
        return (
            f"{error.strerror or error}{place}. Check that the path is right, that you may "
            "write there and that the disk has room, then try again."
        )
    if isinstance(error, sqlite3.Error):
        name = getattr(error, "sqlite_errorname", "")
        file = getattr(error, "__notes__", ["A workspace file"])[0]
        if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return str(damaged(file))
        for code, advice in _STORAGE_ADVICE.items():
            if name.startswith(code):
                return advice.format(file=file)
    return None


_NOT_WRITABLE = (
    "{file} cannot be written to. Allow writing to the workspace's folder and files, "
    "or set CLOZEWORK_HOME to another."
)
_REPAIRS = {
    "cache.sqlite": "Close clozework and delete that file, which rebuilds itself.",
    "library.sqlite": "Close clozework, move that file out of its folder and add your sources "
    "again. Text that you pasted comes back by itself.",
    "work.sqlite": "Bring back a backup with `clozework restore`.",
}
_STORAGE_ADVICE = {
    "SQLITE_FULL": "The disk is full. Free some space and try again; earlier work is safe.",
    "SQLITE_IOERR": "The disk refused to store more. Check that it has room; earlier work is safe.",
    "SQLITE_BUSY": "Another job is writing to the workspace. Try again when it has finished.",
    "SQLITE_READONLY": _NOT_WRITABLE,
    "SQLITE_CANTOPEN": _NOT_WRITABLE,
}
