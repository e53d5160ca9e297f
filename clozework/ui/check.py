"""The "Check my test" page."""

from collections.abc import Iterator
from pathlib import Path

from clozework.generate.check import Finding, check_test
from clozework.generate.written_test import parse_test, read_test
from clozework.progress import Progress
from clozework.ui.page import Page, job


class CheckPage(Page):
    @job
    def check(
        self, progress: Progress, text: str = "", file: Path | None = None
    ) -> Iterator[Finding]:
        gaps = read_test(file) if file else parse_test(text)
        return check_test(self.session.generator.tools, gaps, progress)
