"""From a model's name to its files on disk."""

import hashlib
import io
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from clozework.errors import ClozeworkError
from clozework.model.names import REVISIONS

_FILES = ["*.json", "*.txt", "*.model", "model*.safetensors"]
_MEGABYTE = 1_000_000


@dataclass(frozen=True)
class ModelFiles:
    name: str
    folder: Path
    revision: str


def locate(name: str, report: Callable[[str], None] = lambda message: None) -> ModelFiles:
    """A folder as it is, or a hub model, which touches the network only when it is not on disk."""
    if found := on_disk(name):
        return found
    folder = _download(name, report)
    return ModelFiles(name, folder, folder.name)


def on_disk(name: str) -> ModelFiles | None:
    folder = Path(name).expanduser()
    if folder.is_dir():
        return ModelFiles(name, folder, _fingerprint(folder))
    try:
        folder = _snapshot(name, local_files_only=True)
    except (OSError, ValueError):
        return None
    return ModelFiles(name, folder, folder.name) if any(folder.glob("*.safetensors")) else None


def _fingerprint(folder: Path) -> str:
    files = [(f.name, f.stat().st_size, f.stat().st_mtime_ns) for f in sorted(folder.iterdir())]
    return hashlib.sha1(repr(files).encode()).hexdigest()


def _snapshot(name: str, **options: Any) -> Path:
    from huggingface_hub import snapshot_download

    found = snapshot_download(
        name, revision=REVISIONS.get(name), allow_patterns=_FILES, ignore_patterns="*/*", **options
    )
    return Path(str(found))


def _download(name: str, report: Callable[[str], None]) -> Path:
    from huggingface_hub.errors import HFValidationError, RepositoryNotFoundError
    from tqdm import tqdm

    class Reporter(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            options.pop("name", None)
            super().__init__(*args, **options | {"file": io.StringIO(), "disable": False})

        def display(self, *args: Any, **options: Any) -> None:
            if self.unit == "B" and self.total and self.total > _MEGABYTE:
                amount = f"{self.n // _MEGABYTE:,.0f} of {self.total // _MEGABYTE:,.0f} MB"
                report(f"Downloading {name}, once only: {amount}")

    report(f"Downloading {name}, once only")
    try:
        return _snapshot(name, tqdm_class=Reporter)
    except (HFValidationError, RepositoryNotFoundError) as error:
        raise ClozeworkError(
            f'"{name}" is neither a folder nor a public model on huggingface.co. '
            "Check the spelling."
        ) from error
    except Exception as error:  # the hub's client passes on its HTTP library's many errors
        if isinstance(error, OSError) and error.filename:
            raise
        raise ClozeworkError(
            f"The model {name} could not be downloaded from huggingface.co. Check the internet "
            "connection and the free disk space, then try again. Once it is on this computer, "
            "no connection is needed."
        ) from error
