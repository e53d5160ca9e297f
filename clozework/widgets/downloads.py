"""Hands a file to the browser. A served page has no other way: it serves no files."""

from typing import Protocol

from clozework.widgets.bridge import Download, action
from clozework.widgets.scripted import ScriptedWidget


class File(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def data(self) -> bytes: ...


class DownloadButton(ScriptedWidget):
    """For what `export_tests` returns, or for a name and the file's bytes or text."""

    def __init__(self, file: File | str, data: bytes | str = b"") -> None:
        name, data = (file, data) if isinstance(file, str) else (file.name, file.data)
        self.file = Download(name, data.encode() if isinstance(data, str) else data)
        super().__init__("download-button.js", {"label": f"Download {name}"})

    @action
    def download(self) -> Download:
        return self.file
