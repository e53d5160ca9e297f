"""What the frame round the pages asks for."""

from typing import Any

from clozework.english.grammar import points
from clozework.items import Settings
from clozework.review import names
from clozework.review.profiles import VARIETY, Profiles
from clozework.ui.page import Page, action, job
from clozework.widgets.methods import choices


class Shell(Page):
    @action
    def rename_reviewer(self, name: str, is_alone: bool = False) -> str:
        name = names.rename(self.workspace, self.reviewer, name)
        if is_alone:
            names.keep_only(self.workspace, name)
        return name

    @action
    def variety(self) -> str | None:
        return self.workspace.setting(VARIETY)

    @action
    def set_variety(self, variety: str | None) -> None:
        self.workspace.set_setting(VARIETY, Settings(variety=variety).variety)

    @action
    def choices(self) -> dict[str, Any]:
        return choices() | {"points": [point.to_dict() for point in points().values()]}

    @action
    def profiles(self) -> dict[str, Settings]:
        profiles = Profiles(self.workspace)
        return {name: profiles.get(name) for name in profiles.names()}

    @job
    def model_status(self) -> str:
        return self.session.models.status()
