"""The Export page: sets of approved items, a learner's view of them, and downloads."""

from pathlib import Path
from typing import Any

from clozework.export import FORMATS, export, plan, read_json
from clozework.items import Settings
from clozework.progress import Progress
from clozework.review.entries import as_test
from clozework.review.sets import APPROVED, Sets
from clozework.ui.page import Download, Page, action, job


class ExportPage(Page):
    @property
    def _sets(self) -> Sets:
        return Sets(self.workspace, self.reviewer)

    @action
    def formats(self) -> dict[str, Any]:
        return {
            name: {"label": entry.label, "advice": entry.advice} for name, entry in FORMATS.items()
        }

    @action
    def contents(self, name: str, filters: dict[str, str], limit: int) -> dict[str, Any]:
        """The first `limit` tests that have a matching item, and the keys of all that match."""
        sets = self._sets
        names = sets.names()
        name = name if name in names else APPROVED  # another window may have deleted it
        groups = sets.groups(name)
        everything = [entry for group in groups for entry in group]
        filters = {field: value for field, value in filters.items() if value}
        keys = {entry.key for entry in (sets.entries(name, **filters) if filters else everything)}
        shown = [
            {"number": number, "test": as_test(group), "keys": [entry.key for entry in group]}
            for number, group in enumerate(groups, 1)
            if any(entry.key in keys for entry in group)
        ]
        return {
            "name": name,
            "names": names,
            "items": len(everything),
            "tests": len(groups),
            "levels": sorted({entry.item.level for entry in everything if entry.item.level}),
            "matches": [entry.key for entry in everything if entry.key in keys],
            "shown": shown[:limit],
            "more": len(shown) > limit,
            "withdrawn": sets.withdrawn(name),
            "proposals": len(sets.proposals(name)),
        }

    @action
    def add(self, name: str, keys: list[str]) -> int:
        return self._sets.add(name, keys)

    @action
    def remove(self, name: str, keys: list[str]) -> None:
        self._sets.remove(name, keys, reviewer=self.reviewer)

    @action
    def move(self, name: str, key: str, step: int, whole_test: bool) -> None:
        self._sets.move(name, key, step, whole_test=whole_test)

    @action
    def rename(self, name: str, new_name: str) -> str:
        return self._sets.rename(name, new_name)

    @action
    def delete(self, name: str) -> None:
        self._sets.delete(name)

    @job
    def import_file(self, file: Path) -> dict[str, Any]:
        document = read_json(file)
        added = self._sets.import_tests(document.title, document.tests, reviewer=self.reviewer)
        return {"name": document.title, "added": added}

    @job
    def regroup(self, name: str, type: str) -> int:
        """Returns how many items could not be made into this type, and stay as they were."""
        proposals = self._sets.regroup(name, self.session.generator, Settings(type=type))
        proposed = {item.id for proposal in proposals for item in proposal.test.items}
        entries = self._sets.entries(name)
        return sum(entry.test.type != type and entry.item.id not in proposed for entry in entries)

    @job
    def proposals(self, name: str, progress: Progress) -> list[dict[str, Any]]:
        proposals = self._sets.proposals(name)
        checked: list[dict[str, Any]] = []
        for proposal in proposals:
            progress("Checking the new tests", len(checked), len(proposals))
            problems = self.session.generator.problems(proposal.test)
            checked.append({"id": proposal.id, "test": proposal.test, "problems": problems})
        return checked

    @action
    def settle(self, name: str, ids: list[int], approve: bool) -> None:
        for proposal in ids:
            (self._sets.approve if approve else self._sets.discard)(name, proposal)

    @job
    def check(self, name: str, format: str) -> dict[str, Any]:
        planned = plan(self._sets.tests(name), format)
        items = sum(len(test.items) for test in planned.tests)
        return {"items": items, "refusals": planned.refusals, "note": planned.note}

    @job
    def download(
        self, name: str, title: str, format: str, refused: list[str], progress: Progress
    ) -> Download:
        """Leaves out only the `refused` items, which the page has shown."""
        tests = self._sets.tests(name)
        known = {refusal.item_id for refusal in plan(tests, format).refusals} <= set(refused)
        made = export(title, tests, format, leave_out=known, progress=progress)
        return Download(made.name, made.data)

    @job
    def preview(self, name: str, title: str, progress: Progress) -> dict[str, Any]:
        made = export(title, self._sets.tests(name), "html", leave_out=True, progress=progress)
        return {"html": made.data.decode(), "refusals": made.plan.refusals}
