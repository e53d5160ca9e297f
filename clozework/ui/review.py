"""The Review page: setting up a study, judging it, and passing it on."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from clozework.errors import ClozeworkError
from clozework.items import Entry, Settings
from clozework.progress import Progress
from clozework.review import names
from clozework.review.approvals import RULES
from clozework.review.design import MODES, Arm, Design, Study
from clozework.review.desk import Desk, Screen
from clozework.review.log import REASONS
from clozework.review.orders import Order, Orders
from clozework.review.studies import Studies, Summary
from clozework.sets import Edit, in_study
from clozework.ui.page import Download, Page, action, job

if TYPE_CHECKING:
    from clozework.generate import Generator


class StudyPage(Page):
    """What Review, Tune and Results share."""

    @cached_property
    def studies(self) -> Studies:
        return Studies(self.workspace)

    @cached_property
    def generator(self) -> "Generator":
        """Unlike the session's, it offers rejected sentences too, so that a study is fair."""
        from clozework.generate import Generator

        return Generator(self.session.library, self.session.models)

    @action
    def finish(self, study: str) -> None:
        self.studies.finish(self.studies.get(study), self.reviewer)

    def finished(self, study: str) -> Study:
        found = self.studies.get(study)
        if found not in self.studies.finished_by(self.reviewer):
            raise ClozeworkError(f'Finish "{found.name}" on the Review page to see its results.')
        return found

    def start(
        self, order: Order, source: dict[str, Any], files: list[Path], progress: Progress
    ) -> Summary:
        """Makes the study, with its words from `source`."""
        names.note_maker(self.workspace, self.reviewer)
        words, spare = self._words(source, files, order.design.seed)
        order = replace(order, words=words, spare=spare)
        return self.studies.summary(Orders(self.workspace).start(order, self.generator, progress))

    def _words(
        self, source: dict[str, Any], files: list[Path], seed: int
    ) -> tuple[Sequence[str | Entry], Sequence[str | Entry]]:
        """The words, and spares to stand in for any that get no test."""
        from clozework.review import building

        kind, level, levels = source["kind"], source["level"], self.session.library.word_levels
        if (kind == "articles" and not files) or (kind == "list" and not source["entries"]):
            raise ClozeworkError("No file is chosen. Choose one, or take the words from elsewhere.")
        if kind == "sample":
            words = building.sample_words(levels, level, source["count"], seed)
            return words, building.spare_words(levels, level, words, seed)
        listed = [Entry(**entry) for entry in source["entries"]]
        if kind == "list":
            return building.draw(listed, source["count"], seed)
        if kind == "articles":
            return building.article_words(levels, files, level, seed), []
        return listed, []


def _arm(given: dict[str, Any], table: Path | None) -> Arm:
    from clozework.review import building, outside

    settings, label = Settings(**given["settings"]), given["label"]
    if given.get("is_table") and not table:
        raise ClozeworkError("No table is chosen. Choose one, or a method in its place.")
    return outside.outside_arm(table, settings, label) if table else building.arm(settings, label)


class ReviewPage(StudyPage):
    _desk: Desk | None = None

    @action
    def home(self) -> dict[str, Any]:
        return {
            "studies": [self.studies.summary(study) for study in self.studies.all()],
            "orders": [
                {"id": order.id, "name": order.name, "words": len(order.words)}
                for order in Orders(self.workspace).all()
            ],
            "open": self.workspace.setting(self._open_setting),
            "modes": MODES,
            "rules": {name: rule.description for name, rule in RULES.items()},
            "reasons": REASONS,
        }

    @job
    def create(
        self,
        name: str,
        source: dict[str, Any],
        files: list[Path],
        arms: list[dict[str, Any]],
        tables: list[Path | None],
        options: dict[str, Any],
        progress: Progress,
    ) -> Summary:
        from clozework.review import building

        if options["seed"] is None:
            options["seed"] = building.new_seed()
        chosen = tuple(map(_arm, arms, tables))
        return self.start(Order(name, Design(arms=chosen, **options)), source, files, progress)

    @job
    def resume(self, order: str, progress: Progress) -> Summary:
        return self.studies.summary(Orders(self.workspace).resume(order, self.generator, progress))

    @action
    def remove_order(self, order: str) -> None:
        Orders(self.workspace).remove(order)

    @action
    def remove(self, study: str) -> None:
        self.studies.remove(self.studies.get(study))

    @job
    def send(self, study: str, with_mine: bool) -> Download:
        from clozework.review import exchange

        found, reviewer = self.studies.get(study), self.reviewer if with_mine else None
        data = exchange.send(self.workspace, found, reviewer=reviewer)
        return Download(" - ".join(filter(None, [found.name, reviewer])) + exchange.SUFFIX, data)

    @job
    def merge(self, file: Path, reviewer: str | None) -> dict[str, Any]:
        from clozework.review import exchange

        try:
            merged = exchange.merge(self.workspace, file, reviewer=reviewer)
        except exchange.NameClash as clash:
            return {"message": str(clash), "clash": True}
        return {"message": merged.message, "clash": False}

    @action
    def begin(self, study: str) -> Screen:
        screen = self._at(study).screen()
        self.workspace.set_setting(self._open_setting, study)
        return screen

    @action
    def leave(self) -> None:
        self.workspace.set_setting(self._open_setting, None)

    @action
    def show(self, study: str, slot: str) -> Screen:
        return self._at(study).screen(slot)

    @action
    def attempt(self, study: str, slot: str, responses: dict[str, str]) -> Screen:
        self._at(study).attempt(slot, responses)
        return self.show(study, slot)

    @action
    def judge(self, study: str, slot: str, verdict: str, reason: str | None = None) -> Screen:
        self._at(study).judge(slot, verdict, reason)
        return self._at(study).after(slot)

    @action
    def prefer(self, study: str, slot: str, side: int | None) -> Screen:
        """A preference given before the items are judged does not skip them."""
        self._at(study).prefer(slot, side)
        return self.show(study, slot) if "." in slot else self._at(study).after(slot)

    @action
    def undo(self, study: str, slot: str) -> Screen:
        return self.show(study, self._at(study).undo(slot) or slot)

    @action
    def comment(self, study: str, slot: str, about: str, comment: str) -> Screen:
        self._at(study).comment(about, comment)
        return self.show(study, slot)

    @action
    def accept(self, study: str, slot: str, words: list[str]) -> Screen:
        in_study.accept(self._at(study), slot, words)
        return self.show(study, slot)

    @job
    def edit(self, study: str, slot: str, changes: Edit) -> dict[str, Any]:
        problems = in_study.edit(self._at(study), slot, changes, self.generator)
        return {**vars(self.show(study, slot)), "problems": problems}

    @job
    def swap(self, study: str, slot: str) -> dict[str, Any]:
        problems = in_study.swap(self._at(study), slot, self.generator)
        return {**vars(self.show(study, slot)), "problems": problems}

    @property
    def _open_setting(self) -> str:
        return f"ReviewPage:{self.reviewer.casefold()}"

    def _at(self, study: str) -> Desk:
        known = self._desk
        if known is None or (known.study.id, known.reviewer) != (study, self.reviewer):
            known = self._desk = Desk(self.workspace, self.studies.get(study), self.reviewer)
        return known
