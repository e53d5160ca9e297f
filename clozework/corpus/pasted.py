"""Pasted text is in no file of the user's, so it is also kept with what cannot be rebuilt."""

from collections.abc import Callable

from clozework.corpus import credits, readers, store
from clozework.database import reading, writing
from clozework.workspace import Workspace

_FACT = "pasted"  # set once a library and the workspace hold the same pasted texts


def keep(workspace: Workspace, name: str, text: str, credit: str) -> None:
    with writing(workspace.work) as db:
        row = name, text.encode(errors="replace").decode(), credit
        db.execute("INSERT OR REPLACE INTO pasted_texts VALUES (?, ?, ?)", row)


def forget(workspace: Workspace, names: list[str]) -> None:
    with writing(workspace.work) as db:
        db.executemany("DELETE FROM pasted_texts WHERE name = ?", [(name,) for name in names])


def ensure(workspace: Workspace, add: Callable[[str, str, str], object]) -> None:
    """A new library gets the kept texts back through `add`. An old one has its own kept."""
    with reading(workspace.library) as db:
        if store.fact(db, _FACT):
            return
        sources = db.execute("SELECT id, name, credit FROM sources WHERE origin = ''").fetchall()
        for source, name, credit in sources:
            if name.rpartition(".")[2].lower() not in readers.KINDS:  # or it was an upload
                rows = db.execute("SELECT text FROM sentences WHERE source = ?", (source,))
                text = "\n".join(sentence for (sentence,) in rows)
                keep(workspace, name, text, credits.unpack(credit, name).author)
    with reading(workspace.work) as db:
        kept = db.execute("SELECT name, text, credit FROM pasted_texts").fetchall()
    for name, text, credit in kept:
        if text and name not in {source[1] for source in sources}:
            add(name, text, credit)
    with writing(workspace.library) as db:
        store.set_fact(db, _FACT, "kept")
