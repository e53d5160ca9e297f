"""The Results page. It shows a study only to reviewers who have finished it."""

from typing import Any

from clozework.review.report import report
from clozework.review.results import Results, analyse
from clozework.ui.page import Download, action, job
from clozework.ui.review import StudyPage


class ResultsPage(StudyPage):
    @action
    def listing(self) -> list[dict[str, Any]]:
        finished = {study.id for study in self.studies.finished_by(self.reviewer)}
        return [
            {"id": study.id, "name": study.name, "finished": study.id in finished}
            for study in self.studies.all()
        ]

    @action
    def close(self, study: str) -> None:
        self.studies.close(self.finished(study))

    @job
    def results(self, study: str) -> Results:
        return analyse(self.workspace, self.finished(study))

    @job
    def report(self, study: str) -> Download:
        found = self.finished(study)
        return Download(f"{found.name}.html", report(self.workspace, found))

    @job
    def judgments(self, study: str) -> Download:
        from clozework.export.csv_file import csv_bytes

        found = self.finished(study)
        rows = self.session.judgments.rows(study=found.id, viewer=self.reviewer)
        return Download(f"{found.name} - judgments.csv", csv_bytes(rows))
