"""The one widget: a frame with tabs, and the pages inside it."""

from pathlib import Path
from pkgutil import resolve_name
from typing import Any

import anywidget
import traitlets

from clozework.errors import unknown
from clozework.review import names
from clozework.ui.bridge import MAX_UPLOAD_MB, Bridge
from clozework.ui.page import Page
from clozework.ui.session import Session
from clozework.ui.shell import Shell
from clozework.workspace import Workspace

STATIC = Path(__file__).parent / "static"

# name: (label of the tab, class in ui/<name>.py)
PAGES = {
    "compare": ("Compare", "ComparePage"),
    "article": ("Article", "ArticlePage"),
    "review": ("Review", "ReviewPage"),
    "tune": ("Tune", "TunePage"),
    "results": ("Results", "ResultsPage"),
    "library": ("Library", "LibraryPage"),
    "export": ("Export", "ExportPage"),
    "check": ("Check my test", "CheckPage"),
}


def _static_files(pattern: str) -> dict[str, str]:
    return {path.name: path.read_text(encoding="utf-8") for path in sorted(STATIC.glob(pattern))}


def _stylesheet() -> str:
    sheets = _static_files("*.css")
    return "\n".join([sheets.pop("theme.css"), *sheets.values()])


class Workbench(anywidget.AnyWidget):
    """Shows the named pages, or all of them."""

    _esm = (STATIC / "loader.js").read_text(encoding="utf-8")
    _css = _stylesheet()
    scripts = traitlets.Dict().tag(sync=True)
    setup = traitlets.Dict().tag(sync=True)

    def __init__(self, *pages: str, workspace: Workspace | None = None) -> None:
        for name in pages:
            if name not in PAGES:
                raise unknown("page", name, PAGES)
        self.session = Session(workspace or Workspace())
        self._pages: dict[str, Page] = {"shell": Shell(self.session)}
        self._bridge = Bridge(self._page, self.send)
        setup = {
            "tabs": [[name, PAGES[name][0]] for name in pages or PAGES],
            "reviewer": self.session.reviewer,
            "names": names.in_use(self.session.workspace),
            "maxUploadMb": MAX_UPLOAD_MB,
        }
        super().__init__(scripts=_static_files("*.js"), setup=setup)
        self.on_msg(self._receive)

    def _receive(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        self.session.reviewer, self.session.tab = message["reviewer"], message["tab"]
        self._bridge.receive(message, buffers)

    def _page(self, name: str) -> Page:
        if name not in self._pages:
            page_class = resolve_name(f"{__package__}.{name}:{PAGES[name][1]}")
            self._pages[name] = page_class(self.session)
        return self._pages[name]
