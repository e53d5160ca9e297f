"""What the frame round the pages asks for."""

from typing import Any

from clozework.cefr import LEVELS
from clozework.items import MAX_TOP_K, Settings
from clozework.review.profiles import Profiles
from clozework.review.storage import clean_name
from clozework.ui.page import Page, action, job


class Shell(Page):
    @action
    def rename_reviewer(self, name: str) -> str:
        name = clean_name("reviewer", name)
        self.workspace.set_setting("reviewer", name)
        return name

    @action
    def choices(self) -> dict[str, Any]:
        from clozework.generate import METHODS, TEST_TYPES

        described = ("label", "summary", "scale", "top_k")
        return {
            "levels": LEVELS,
            "maxTopK": MAX_TOP_K,
            "types": {name: test_type.label for name, test_type in TEST_TYPES.items()},
            "methods": {
                name: {key: getattr(method, key) for key in described}
                for name, method in METHODS.items()
            },
        }

    @action
    def profiles(self) -> dict[str, Settings]:
        profiles = Profiles(self.workspace)
        return {name: profiles.get(name) for name in profiles.names()}

    @job
    def model_status(self) -> str:
        return self.session.models.status()
