"""Who works on this computer, so that a new tab never starts as somebody else."""

from clozework.database import reading
from clozework.review.storage import clean_name, usual_reviewer
from clozework.workspace import Workspace

_NAMES = "names"  # each name that a tab has had, and whether a study was made under it


def rename(workspace: Workspace, old: str, new: str) -> str:
    new = clean_name("reviewer", new)
    workspace.set_setting(_NAMES, {old: False, new: False} | workspace.setting(_NAMES, {}))
    workspace.set_setting("reviewer", new)
    return new


def note_maker(workspace: Workspace, name: str) -> None:
    workspace.set_setting(_NAMES, workspace.setting(_NAMES, {}) | {name: True})


def keep_only(workspace: Workspace, name: str) -> None:
    """The others' work stays, and typing their name brings it back."""
    workspace.set_setting(_NAMES, {name: False})


def in_use(workspace: Workspace) -> list[str]:
    """The name last typed, and the others that have judged or made a study here."""
    with reading(workspace.work) as db:
        query = "SELECT 1 FROM judgments WHERE reviewer = ? LIMIT 1"
        names = [
            name
            for name, is_maker in workspace.setting(_NAMES, {}).items()
            if is_maker or db.execute(query, (name,)).fetchone()
        ]
    return list({name.casefold(): name for name in (*names, usual_reviewer(workspace))}.values())
