"""What every widget with a script is made of."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from clozework.widgets.bridge import MAX_UPLOAD_MB, Bridge

STATIC = Path(__file__).parent / "static"


def static_files(pattern: str, folders: Iterable[Path] = (STATIC,)) -> dict[str, str]:
    paths = [path for folder in folders for path in sorted(folder.glob(pattern))]
    return {path.name: path.read_text(encoding="utf-8") for path in paths}


def stylesheet(folders: Iterable[Path] = (STATIC,)) -> str:
    sheets = static_files("*.css", folders)
    return "\n".join([sheets.pop("theme.css"), *sheets.values()])


@cache
def _with_imports(script: str) -> dict[str, str]:
    found = static_files(script)
    for name in re.findall(r'from "\./(.+?)"', found[script]):
        found |= _with_imports(name)
    return found


class ScriptedWidget(anywidget.AnyWidget):
    """Runs `script`, which may call the methods that are marked `@action` or `@job`."""

    _esm = static_files("loader.js")["loader.js"]
    _css = stylesheet()
    script = traitlets.Unicode().tag(sync=True)
    scripts = traitlets.Dict().tag(sync=True)
    setup = traitlets.Dict().tag(sync=True)

    def __init__(self, script: str, setup: dict[str, Any], **traits: Any) -> None:
        self._bridge = Bridge(self._answering, self.send)
        traits["scripts"] = traits.get("scripts") or _with_imports(script)
        super().__init__(script=script, setup={"maxUploadMb": MAX_UPLOAD_MB, **setup}, **traits)
        self.on_msg(self._receive)

    def _receive(self, _: object, message: dict[str, Any], buffers: list[memoryview]) -> None:
        self._bridge.receive(message, buffers)

    def _answering(self, page: str) -> object:
        return self

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"  # not its scripts, which a saved notebook would hold
