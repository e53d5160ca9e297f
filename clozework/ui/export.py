"""The Export page: sets, the editing of them, a learner's view of them, and downloads."""

from pathlib import Path
from typing import Any

from clozework.corpus.blocklists import BlockLists
from clozework.export import FORMATS, PAPERS, export, plan, read_json
from clozework.items import Settings
from clozework.progress import Progress
from clozework.sets import APPROVED, Edit, Sets, written
from clozework.ui.page import Download, Page, action, job


class ExportPage(Page):
    @property
    def _sets(self) -> Sets:
        return Sets(self.workspace, self.reviewer)

    @action
    def formats(self) -> dict[str, Any]:
        return {
            name: {"label": entry.label, "advice": entry.advice, "papers": PAPERS * entry.on_paper}
            for name, entry in FORMATS.items()
        }

    @action
    def contents(self, name: str, filters: dict[str, str], limit: int) -> dict[str, Any]:
        """The first `limit` tests that have a matching item, and the keys of all that match."""
        sets = self._sets
        names = sets.names()
        name = name if name in names else APPROVED  # another window may have deleted it
        contents = sets.contents(name)
        everything = contents.members
        filters = {field: value for field, value in filters.items() if value}
        keys = {each.key for each in (sets.members(name, **filters) if filters else everything)}
        shown = [
            {"number": number, "test": part.test, "keys": part.keys}
            for number, part in enumerate(contents.parts, 1)
            if keys.intersection(part.keys)
        ]
        return {
            "name": name,
            "names": names,
            "deleted": sets.deleted(),
            "undo": sets.last_change(name),
            "items": len(everything),
            "tests": len(contents.parts),
            "levels": sorted({each.item.level for each in everything if each.item.level}),
            "matches": [each.key for each in everything if each.key in keys],
            "shown": shown[:limit],
            "more": len(shown) > limit,
            "proposals": len(contents.proposals),
        }

    @action
    def add(self, name: str, keys: list[str], source: str) -> int:
        return self._sets.add(name, keys, source=source)

    @action
    def remove(self, name: str, keys: list[str]) -> None:
        self._sets.remove(name, keys)

    @action
    def move(self, name: str, key: str, step: int, whole_test: bool) -> None:
        self._sets.move(name, key, step, whole_test=whole_test)

    @action
    def edit(self, name: str, key: str, changes: Edit) -> None:
        self._sets.edit(name, key, changes)

    @job
    def problems(self, name: str, key: str) -> list[str]:
        return self._sets.check(name, key, self.session.generator)

    @action
    def undo(self, name: str) -> str:
        return self._sets.undo(name)

    @action
    def rename(self, name: str, new_name: str) -> str:
        return self._sets.rename(name, new_name)

    @action
    def delete(self, name: str) -> None:
        self._sets.delete(name)

    @action
    def undelete(self, name: str) -> str:
        return self._sets.undelete(name)

    @job
    def import_file(self, file: Path) -> dict[str, Any]:
        document = read_json(file)
        name, added = self._sets.import_tests(document.title, document.tests)
        return {"name": name, "added": added}

    @job
    def paste(self, name: str, text: str, type: str) -> int:
        tests = written.pasted(self.session.generator, text, Settings(type=type))
        return self._sets.add_tests(name, tests)

    @job
    def parallel(self, name: str, progress: Progress) -> dict[str, Any]:
        name, batch = self._sets.parallel(name, self.session.generator, progress=progress)
        return {"name": name, "missing": batch.missing}

    @job
    def regroup(self, name: str, type: str) -> int:
        """Returns how many items could not be made into this type, and stay as they were."""
        proposals = self._sets.regroup(name, self.session.generator, Settings(type=type))
        proposed = {key for proposal in proposals for key in proposal.keys}
        return sum(m.test.type != type and m.key not in proposed for m in self._sets.members(name))

    @job
    def proposals(self, name: str, progress: Progress) -> list[dict[str, Any]]:
        proposals = self._sets.contents(name).proposals
        checked: list[dict[str, Any]] = []
        for proposal in proposals:
            progress("Checking the new tests", len(checked), len(proposals))
            problems = self.session.generator.problems(proposal.test)
            checked.append({"key": proposal.keys[0], "test": proposal.test, "problems": problems})
        return checked

    @action
    def settle(self, name: str, keys: list[str], approve: bool) -> None:
        self._sets.settle(name, keys, approve=approve)

    @job
    def check(self, name: str, format: str) -> dict[str, Any]:
        blocked = BlockLists(self.workspace).matcher()
        planned = plan(self._sets.tests(name), format, blocked=blocked)
        items = sum(len(test.items) for test in planned.tests)
        return vars(planned) | {"tests": None, "items": items}

    @job
    def download(
        self,
        name: str,
        title: str,
        format: str,
        refused: list[str],
        progress: Progress,
        paper: str = PAPERS[0],
    ) -> Download:
        """Leaves out only the `refused` items, which the page has shown."""
        tests = self._sets.tests(name)
        known = {refusal.item_id for refusal in plan(tests, format).refusals} <= set(refused)
        made = export(title, tests, format, leave_out=known, paper=paper, progress=progress)
        return Download(made.name, made.data)

    @job
    def preview(self, name: str, title: str, progress: Progress) -> dict[str, Any]:
        made = export(title, self._sets.tests(name), "html", leave_out=True, progress=progress)
        return {"html": made.data.decode(), "refusals": made.plan.refusals}
