"""The Tune page: thresholds against the reviewer's own judgments, and profiles."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from clozework.items import Settings
from clozework.progress import Progress
from clozework.review import building
from clozework.review.design import TUNING, Design
from clozework.review.orders import Order
from clozework.review.profiles import Profiles
from clozework.review.tuning import Outlook, Recommendation, Tuner
from clozework.ui.page import action, job
from clozework.ui.review import StudyPage


class TunePage(StudyPage):
    _tuner: Tuner

    @job
    def load(
        self, method: str, type: str | None, model: str | None, progress: Progress
    ) -> dict[str, Any]:
        """Reads the judgments afresh."""
        self._tuner = tuner = Tuner(
            self.workspace,
            method,
            self.reviewer,
            type=type,
            model=model,
            generator=lambda: self.generator,
            progress=progress,
        )
        return {
            "judged": tuner.judged,
            "words": tuner.words,
            "types": tuner.types,
            "base": tuner.base,
        }

    @action
    def settings_of(self, study: str) -> Settings:
        return self.finished(study).design.arms[0].settings

    @action
    def outlook(self, settings: Settings, since: Settings) -> Outlook:
        return self._tuner.outlook(settings, since)

    @action
    def recommend(self, target: float, top_k: int | None) -> Recommendation:
        return self._tuner.recommend(target, top_k)

    @action
    def save_profile(self, name: str, settings: Settings) -> None:
        Profiles(self.workspace).save(name, settings)

    @action
    def remove_profile(self, name: str) -> None:
        Profiles(self.workspace).remove(name)

    @job
    def create_round(
        self,
        source: dict[str, Any],
        files: list[Path],
        settings: Settings,
        size: int,
        progress: Progress,
    ) -> str:
        seed = building.new_seed()
        arm = building.arm(replace(settings, seed=seed))
        order = Order("Tuning round", Design(arms=(arm,), seed=seed, mode=TUNING), size=size)
        return self.start(order, source, files, progress).id
