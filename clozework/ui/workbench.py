"""The one widget: a frame with tabs, and the pages inside it."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import traitlets

from clozework.english import tagger
from clozework.errors import unknown
from clozework.review import names
from clozework.ui.page import Page
from clozework.ui.session import Session
from clozework.ui.shell import Shell
from clozework.widgets.scripted import STATIC, ScriptedWidget, static_files, stylesheet
from clozework.workspace import Workspace

_FOLDERS = (STATIC, Path(__file__).parent / "static")

# name: (job, label of the tab, class in ui/<name>.py), in the order of the work
PAGES = {
    "compare": ("Make tests", "Compare", "ComparePage"),
    "article": ("Make tests", "Article", "ArticlePage"),
    "check": ("Make tests", "Check my test", "CheckPage"),
    "export": ("Hand out", "Export", "ExportPage"),
    "library": ("Sentences", "Library", "LibraryPage"),
    "review": ("Study the methods", "Review", "ReviewPage"),
    "results": ("Study the methods", "Results", "ResultsPage"),
    "tune": ("Study the methods", "Tune", "TunePage"),
}


class Workbench(ScriptedWidget):
    """Shows the named pages, or all of them."""

    _css = stylesheet(_FOLDERS)
    # Set it to a study's id to open that for judging. It also follows the study last finished.
    study = traitlets.Unicode().tag(sync=True)
    finishes = traitlets.Int()  # goes up whenever a study is finished here

    def __init__(self, *pages: str, workspace: Workspace | None = None) -> None:
        for name in pages:
            if name not in PAGES:
                raise unknown("page", name, PAGES)
        self.session = Session(workspace or Workspace())
        tagger.delegate_to(lambda words: self.session.models.tag_words(words))
        self._pages: dict[str, Page] = {"shell": Shell(self.session)}
        setup = {
            "tabs": [[name, *PAGES[name][:2]] for name in pages or PAGES],
            "reviewer": self.session.reviewer,
            "names": names.in_use(self.session.workspace),
        }
        super().__init__("shell.js", setup, scripts=static_files("*.js", _FOLDERS))

    def _receive(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        self.session.reviewer, self.session.tab = message["reviewer"], message["tab"]
        super()._receive(_, message, buffers)
        if message.get("action") == "finish":
            self.study = message["args"]["study"]
            self.finishes += 1

    def _answering(self, name: str) -> Page:
        if name not in self._pages:
            page_class = resolve_name(f"{__package__}.{name}:{PAGES[name][2]}")
            self._pages[name] = page_class(self.session)
        return self._pages[name]
