"""The model-written library that comes with clozework."""

from collections.abc import Iterator
from pathlib import Path

from clozework.cefr import parse_level
from clozework.corpus import importing, store
from clozework.corpus.cleaning import LengthLimits
from clozework.corpus.excerpt import Excerpt, Material
from clozework.database import reading, writing
from clozework.english import lexicon
from clozework.items import Credit
from clozework.progress import silent
from clozework.resources import DATA, digest
from clozework.workspace import Workspace

NAME = "starter"
ORIGIN = "clozework:starter"
CREDIT = Credit("clozework starter library (model-written)")
FOLDER = DATA / "starter"
REMOVED_SETTING = "starter_removed"


def material() -> Material:
    """The articles and the lexicon's examples have no length limit, and some examples repeat."""
    return Material(NAME, _excerpts(), origin=ORIGIN, credit=CREDIT, is_pool=True)


def ensure(workspace: Workspace) -> None:
    """Adds it on first use and after an upgrade that changed it, unless it was removed."""
    if not (files := [*_files(), *lexicon.files()]):
        return
    edition = digest(*files)
    with reading(workspace.library) as db:
        if store.fact(db, NAME) == edition or workspace.setting(REMOVED_SETTING, False):
            return
    importing.add(workspace.library, [material()], LengthLimits(), silent)
    with writing(workspace.library) as db:
        store.set_fact(db, NAME, edition)


def _files() -> list[Path]:
    return sorted(FOLDER.rglob("*-*.txt"))


def _excerpts() -> Iterator[Excerpt]:
    for path in _files():
        yield Excerpt(path.read_text(encoding="utf-8"), level=_level_of(path))
    for path in lexicon.files():
        yield Excerpt("\n".join(lexicon.examples_in(path)), level=_level_of(path))


def _level_of(path: Path) -> str:
    return parse_level(path.name.partition("-")[0])
