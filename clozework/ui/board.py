"""Columns of generated tests to judge: the part that Compare and Article share."""

import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import date
from itertools import islice, zip_longest
from typing import Any

from clozework.errors import ClozeworkError
from clozework.items import Item, Test
from clozework.progress import Progress
from clozework.review.editing import with_item
from clozework.review.sets import APPROVED, Sets
from clozework.review.storage import item_key
from clozework.ui.column import Column
from clozework.ui.page import Download, Page, action, job
from clozework.ui.session import Session

MAX_WORDS = 1000
_SECONDS_BETWEEN_SAVES = 5
_TESTS_AHEAD = 10


class BoardPage(Page):
    """The columns and the form that made them are stored, so that a reload brings them back."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.form: dict[str, Any] = {}
        self.columns: list[Column] = []
        self._owner = self.reviewer
        self._load()
        self._is_saved = True
        self._passed_over: defaultdict[str, set[str]] = defaultdict(set)

    @property
    def _setting(self) -> str:
        return f"{type(self).__name__}:{self._owner}"

    @property
    def title(self) -> str:
        """For the set that the approved items go to."""
        return f"Lesson {date.today()}"

    @action
    def restore(self, is_making: bool = False) -> dict[str, Any]:
        """After a change of name: that reviewer's own tests, or if there are none, those shown."""
        if self._owner != self.reviewer:
            self._owner = self.reviewer
            if not is_making:
                self._load()
            self.save()
        return {"form": self.form, "columns": [self.view(column) for column in self.columns]}

    @action
    def judge(self, side: int, item_id: str, verdict: str | None) -> None:
        number, item = self.columns[side].find(item_id)
        self._save_if_changed()
        self._record(self.columns[side].tests[number], item, verdict)

    @job
    def approve_all(self, side: int, progress: Progress) -> Iterator[list[str]]:
        """Leaves the rejected ones rejected. Yields the items' ids as they are stored."""
        self._save_if_changed()
        tests = list(self.columns[side].tests)
        judged = self._verdicts(tests)
        for done, test in enumerate(tests):
            progress("Approving", done, len(tests))
            unjudged = [item for item in test.items if item.id not in judged]
            for item in unjudged:
                self._record(test, item, "approve")
            yield [item.id for item in unjudged]

    @action
    def accept(self, side: int, item_id: str, word: str) -> Test:
        """Marks another answer right, or takes that back."""
        column = self.columns[side]
        number, item = column.find(item_id)
        others = tuple(other for other in item.accepted if other != word)
        changed = replace(item, accepted=others if word in item.accepted else (*others, word))
        test = column.tests[number]
        return self.revise(column, number, with_item(test, test.items.index(item), changed))

    @job
    def another(self, side: int, item_id: str, progress: Progress) -> dict[str, Any]:
        column = self.columns[side]
        number, item = column.find(item_id)
        self._passed_over[item.word].add(item.sentence)
        shown = {each.sentence for each in column.items}
        test = self.session.generator.another(
            column.tests[number],
            item,
            article=column.article,
            avoid=shown | self._passed_over[item.word],
            progress=progress,
        )
        return {"test": self.revise(column, number, test), "verdicts": self._verdicts([test])}

    @job
    def refilter(
        self, side: int, threshold: float | None, top_k: int | None, progress: Progress
    ) -> dict[str, Any]:
        """Chooses again among the gaps that are scored already."""
        columns = self.columns
        old = columns[side]
        settings = replace(old.settings, threshold=threshold, top_k=top_k)
        new = replace(old, settings=settings, tests=[], missing=[])
        accepted = {item.id: item.accepted for item in old.items}
        for result in new.stream(self.session.generator, progress=progress):
            if isinstance(result, Test):
                items = (replace(i, accepted=accepted.get(i.id, i.accepted)) for i in result.items)
                result = replace(result, items=tuple(items))
            new.add(result)
        columns[side] = new
        self.save()
        return self.view(columns[side])

    @job
    def resume(self, progress: Progress) -> Iterator[dict[str, Any]]:
        return self.fill(self.columns, progress)

    @job
    def retry(
        self, side: int, typed: str, type: str, progress: Progress
    ) -> Iterator[dict[str, Any]]:
        """Tries the words that got no test again, as respelled, and keeps the other tests."""
        from clozework.corpus.word_lists import split_words

        columns = list(self.columns)
        columns[side] = columns[side].retrying(split_words(f"{typed},"), type)
        return self.fill(columns, progress)

    @action
    def save_set(self) -> str:
        """Puts the approved items that are shown in a set, and returns its name."""
        shown: dict[str, tuple[Test, Item]] = {}
        for column in self.columns:
            verdicts = self._verdicts(column.tests)
            for test in column.tests:
                for item in test.items:
                    if verdicts.get(item.id) == "approve":
                        shown.setdefault(item_key(test, item), (test, item))
        if not shown:
            raise ClozeworkError("No item here is approved yet. Approve some first.")
        sets = Sets(self.workspace, self.reviewer)
        stored = {entry.key: entry.test for entry in sets.entries(APPROVED)}
        for key, (test, item) in shown.items():
            if stored.get(key) != test:  # it was approved beside other items, or another bank
                self._record(test, item, "approve")
        return sets.gather(self.title, list(shown))

    @job
    def download(self, format: str) -> Download:
        from clozework.export import export

        file = export(APPROVED, Sets(self.workspace, self.reviewer).tests(APPROVED), format)
        return Download(file.name, file.data)

    def score_ahead(self, columns: list[Column], progress: Progress) -> None:
        """Makes the first tests and drops them, which leaves their scores in the caches.

        Call it from a job: all that its thread then asks of the models gives way to other work.
        """
        from clozework.generate.methods import method_named
        from clozework.model.interface import BACKGROUND

        BACKGROUND.set(True)
        with suppress(ClozeworkError):  # it is shown when the tests are asked for
            for column in columns:
                _check_words(column.words)
                # A method that shuffles draws other sentences each time.
                if not method_named(column.settings.method).shuffles:
                    results = column.stream(self.session.generator, progress=progress)
                    list(islice(results, _TESTS_AHEAD))

    def fill(self, columns: list[Column], progress: Progress) -> Iterator[dict[str, Any]]:
        """Shows the columns, then their new results in turn, so that they fill together."""
        for column in columns:
            _check_words(column.words)
        # Copies, since a job that was cancelled may not have stopped yet.
        columns = [replace(c, tests=list(c.tests), missing=list(c.missing)) for c in columns]
        done, total = 0, sum(len(column.unreached) for column in columns)

        def report(*_: object) -> None:
            progress("Making tests", done, total)

        streams = [column.stream(self.session.generator, progress=report) for column in columns]
        report()  # stops here if a later request has taken this one's place
        self.columns = columns
        self.save()
        yield {"columns": [self.view(column) for column in columns]}
        saved_at = time.monotonic()
        try:
            for results in zip_longest(*streams):
                for side, result in enumerate(results):
                    if result is None:
                        continue
                    report()  # after Cancel, the page would not show it
                    columns[side].add(result)
                    self._is_saved = False
                    if isinstance(result, Test):
                        done += len(result.items)
                        yield {"side": side, "test": result, "verdicts": self._verdicts([result])}
                    else:
                        done += 1
                        yield {"side": side, "missing": result}
                if time.monotonic() - saved_at > _SECONDS_BETWEEN_SAVES:
                    self.save()
                    saved_at = time.monotonic()
        finally:
            self.save()

    def view(self, column: Column) -> dict[str, Any]:
        return {**vars(column), "article": None, "verdicts": self._verdicts(column.tests)}

    def save(self) -> None:
        self._is_saved = True
        columns = [asdict(column) for column in self.columns]
        self.workspace.set_setting(self._setting, {"form": self.form, "columns": columns})

    def revise(self, column: Column, number: int, test: Test) -> Test:
        """Approvals hold the test as it was, so each is stored again or withdrawn."""
        old, column.tests[number] = column.tests[number], test
        self.save()
        verdicts, kept = self._verdicts([old]), {item.id: item for item in test.items}
        for item in old.items:
            if verdicts.get(item.id) != "approve":
                continue
            if item.id in kept:
                self._record(test, kept[item.id], "approve")
            else:
                self._record(old, item, None)
        return test

    def _save_if_changed(self) -> None:
        if not self._is_saved:
            self.save()

    def _load(self) -> None:
        if (stored := self.workspace.setting(self._setting)) and stored["columns"]:
            self.columns = [Column.from_dict(column) for column in stored["columns"]]
        if stored and stored["form"]:
            self.form = stored["form"]

    def _record(self, test: Test, item: Item, verdict: str | None) -> None:
        self.session.judgments.record(test, item, verdict, reviewer=self.reviewer)

    def _verdicts(self, tests: list[Test]) -> dict[str, str]:
        return self.session.judgments.verdicts(tests, self.reviewer)


def _check_words(words: list[str]) -> None:
    if not words:
        raise ClozeworkError("There are no words yet. Give the words that you want to test.")
    if len(words) > MAX_WORDS:
        raise ClozeworkError(
            f"That is {len(words):,} words, and a page holds {MAX_WORDS:,}. "
            "Take them in parts, or use `clozework generate`."
        )
