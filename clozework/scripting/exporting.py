"""Sets, and files for the class."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from clozework import display
from clozework.corpus.blocklists import BlockLists
from clozework.export import PAPERS, Plan, export, find_format, format_of
from clozework.items import Batch, Test
from clozework.progress import progress_bar
from clozework.review.storage import usual_reviewer
from clozework.sets import Sets
from clozework.workspace import Workspace, save_file

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True)
class ExportedFile:
    name: str
    path: Path | None  # if it was written
    data: bytes = field(repr=False)
    plan: Plan = field(repr=False)
    advice: str = field(repr=False)  # what to do with it

    @property
    def items(self) -> int:
        return sum(len(test.items) for test in self.plan.tests)

    @property
    def summary(self) -> list[str]:
        items = display.counted(self.items, "item")
        return [
            f"Wrote {items} to {self.path}." if self.path else f"{self.name} holds {items}.",
            f"{self.advice} {self.plan.note}".strip(),
        ]

    @property
    def warnings(self) -> list[str]:
        """What to know before handing it out."""
        return [
            *(f"Left out {each.sentence!r}: {each.reason}" for each in self.plan.refusals),
            *(f"Warning: {warning}" for warning in self.plan.warnings),
        ]

    def to_frame(self) -> "DataFrame":
        """The items that the file holds."""
        return Batch(self.plan.tests).to_frame()

    def _repr_html_(self) -> str:
        return display.html(None, *self.summary, *self.warnings)


def export_tests(
    tests: Batch | Iterable[Test] | str,
    path: str | Path | None = None,
    *,
    format: str | None = None,
    title: str | None = None,
    paper: str = PAPERS[0],
    leave_out: bool = False,
    workspace: Workspace | None = None,
) -> ExportedFile:
    """Exports tests, or the set of that name. With no `path`, the file is only in the result.

    The format is by default that of the path's ending. An item that it cannot hold is an error,
    unless `leave_out`.
    """
    workspace, format = workspace or Workspace(), format or format_of(path or "")
    advice, target = find_format(format).advice, Path(path).expanduser() if path else None
    is_folder = target and (target.is_dir() or str(path).endswith(("/", os.sep)))
    if isinstance(tests, str):
        title, tests = title or tests, open_set(tests, workspace=workspace)
    title = title or (target.stem if target and not is_folder else "Cloze test")
    blocked = BlockLists(workspace).matcher()
    with progress_bar() as progress:
        made = export(
            title,
            Batch.of(tests).tests,
            format,
            leave_out=leave_out,
            paper=paper,
            blocked=blocked,
            progress=progress,
        )
    if target:
        target = target / made.name if is_folder else target
        save_file(target, made.data)
    return ExportedFile(target.name if target else made.name, target, made.data, made.plan, advice)


def set_names(*, workspace: Workspace | None = None) -> list[str]:
    """The first is "approved", which holds every approved item."""
    return _sets(workspace).names()


def open_set(name: str = "approved", *, workspace: Workspace | None = None) -> Batch:
    return Batch.of(_sets(workspace).tests(name))


def save_set(
    name: str, tests: Batch | Iterable[Test], *, workspace: Workspace | None = None
) -> str:
    """Returns the set's name, which has a number if other tests have this one."""
    return _sets(workspace).save(name, Batch.of(tests).tests)


def _sets(workspace: Workspace | None) -> Sets:
    workspace = workspace or Workspace()
    return Sets(workspace, usual_reviewer(workspace))
