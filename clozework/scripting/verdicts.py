"""Storing what is decided in a widget, and reading judgments back."""

from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakKeyDictionary

from clozework.database import reading
from clozework.items import Item, Test
from clozework.review import log
from clozework.review.judgments import Judgments
from clozework.review.storage import clean_name, item_key, loader, usual_reviewer
from clozework.review.studies import Studies
from clozework.workspace import Workspace

if TYPE_CHECKING:
    from pandas import DataFrame

Widget = TypeVar("Widget")
_TRAITS = ("tests", "verdicts")
_savers: "WeakKeyDictionary[Any, _Saver]" = WeakKeyDictionary()


def save_verdicts(
    widget: Widget, *, reviewer: str | None = None, workspace: Workspace | None = None
) -> Widget:
    """From now on each verdict of a `Judge` or `SideBySide` is stored as it is given.

    The reviewer's earlier verdicts on its items are shown. Returns the widget.
    """
    workspace = workspace or Workspace()
    reviewer = clean_name("reviewer", reviewer or usual_reviewer(workspace))
    if earlier := _savers.get(widget):  # the cell has been run again
        earlier.stop(widget)
    _savers[widget] = _Saver(widget, workspace, reviewer)
    return widget


def judgments(
    study: str | None = None, *, reviewer: str | None = None, workspace: Workspace | None = None
) -> "DataFrame":
    """A row for each reviewer's verdict on each item, of one study or of everything.

    Studies that `reviewer` has not finished are left out, since the rows would unblind them.
    """
    workspace = workspace or Workspace()
    chosen = Studies(workspace).get(study).id if study else None
    return Judgments(workspace).table(study=chosen, viewer=reviewer or usual_reviewer(workspace))


def _shown(widget: Any) -> dict[str, tuple[Test, Item]]:
    return {item_key(test, item): (test, item) for test in widget.tests for item in test.items}


class _Saver:
    def __init__(self, widget: Any, workspace: Workspace, reviewer: str) -> None:
        self._workspace, self._reviewer = workspace, reviewer
        self._stored: dict[str, str | None] = {}
        self._write(widget, widget.verdicts)
        self._read(widget)
        widget.observe(self._changed, _TRAITS)

    def stop(self, widget: Any) -> None:
        widget.unobserve(self._changed, _TRAITS)
        widget.verdicts = {}  # they are stored, and may not be the next reviewer's

    def _changed(self, change: Any) -> None:
        widget = change.owner
        if change.name == "tests":
            self._read(widget)
            return
        try:
            self._write(widget, dict.fromkeys(self._stored) | widget.verdicts)
        except Exception:
            self._show_stored(widget)  # nothing may look saved that is not
            raise

    def _write(self, widget: Any, verdicts: dict[str, str | None]) -> None:
        shown = _shown(widget)
        for key, verdict in verdicts.items():
            if key in shown and verdict != self._stored.get(key):
                Judgments(self._workspace).record(*shown[key], verdict, reviewer=self._reviewer)
                self._stored[key] = verdict

    def _read(self, widget: Any) -> None:
        with reading(self._workspace.work) as db:
            for key, (_, item) in _shown(widget).items():
                row, self._stored[key] = log.standing(db, log.NO_STUDY, self._reviewer, key), None
                if row and row.verdict in ("approve", "reject"):
                    assert row.test is not None and row.position is not None
                    judged = loader(db)(row.test).items[row.position]
                    # A key outlasts an edit, but a verdict is about the sentence that was read.
                    self._stored[key] = row.verdict if judged.prompt == item.prompt else None
        self._show_stored(widget)

    def _show_stored(self, widget: Any) -> None:
        widget.verdicts = {key: verdict for key, verdict in self._stored.items() if verdict}
