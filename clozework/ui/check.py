"""The "Check my test" page."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from clozework.generate.written_test import parse_test, read_test
from clozework.progress import Progress
from clozework.sets import Sets, written
from clozework.ui.board import DraftPage
from clozework.ui.page import action, job


class CheckPage(DraftPage):
    name = "check"

    @job
    def check(self, progress: Progress, text: str, file: Path | None = None) -> Iterator[None]:
        gaps = read_test(file) if file else parse_test(text)
        form = {"text": text, "checked": file.name if file else "your test"}
        self.drafts.change("Check", lambda d: replace(written.with_written(d, gaps), form=form))
        return self.resume(progress)

    @job
    def resume(self, progress: Progress) -> Iterator[None]:
        yield
        yield from written.check_rest(self.drafts, self.session.generator, progress)

    @action
    def set_names(self) -> list[str]:
        return Sets(self.workspace).names()[1:]

    @action
    def add_to_set(self, name: str) -> int:
        tests = self.drafts.current().column(written.WRITTEN).tests
        return Sets(self.workspace, self.reviewer).add_tests(name, tests)
