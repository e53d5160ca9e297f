"""From what a user names, pastes or uploads to the material of an import."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from tempfile import TemporaryDirectory

from clozework.corpus import downloads, readers, starter
from clozework.corpus.excerpt import Material
from clozework.errors import ClozeworkError
from clozework.progress import Progress

# Hidden files, Office's lock files and the Mac's zip leftovers.
_NOT_CONTENT = (".", "~$", "__MACOSX")


def gather(sources: Iterable[str | Path], progress: Progress) -> tuple[list[Material], list[str]]:
    """Also returns the files in folders that were passed over. Nothing is read yet."""
    found, skipped = [], []
    for source in sources:
        path = Path(source).expanduser()
        if source == starter.NAME:
            found.append(starter.material())
        elif isinstance(source, str) and source.lower() in downloads.CORPORA:
            found.append(downloads.CORPORA[source.lower()].material(progress))
        elif str(source).strip() and path.is_dir():
            files, others = _contents(path)
            found += [_file(file, folder=path.resolve().name) for file in files]
            skipped += [str(other.relative_to(path)) for other in others]
        elif path.is_file():
            found.append(_file(path))
        else:
            raise ClozeworkError(
                f'There is no file or folder "{source}". Check the path, or name an open corpus: '
                f"{', '.join(downloads.CORPORA)}."
            )
    return found, skipped


def pasted(text: str, name: str) -> Material:
    return Material(name.strip() or "Pasted text", readers.pasted_excerpts(text))


@contextmanager
def uploaded(files: Iterable[tuple[str, bytes]]) -> Iterator[list[Material]]:
    with TemporaryDirectory() as scratch:
        found: list[Material] = []
        for number, (name, content) in enumerate(files):
            path = Path(scratch, str(number), PureWindowsPath(name).name.lstrip(".") or "upload")
            path.parent.mkdir()
            path.write_bytes(content)
            found.append(Material(path.name, readers.read_excerpts(path), is_upload=True))
        yield [replace(one, is_optional=len(found) > 1) for one in found]


def _file(path: Path, folder: str = "") -> Material:
    name, origin = (
        text.encode(errors="replace").decode() for text in (path.name, str(path.resolve()))
    )
    return Material(
        name, readers.read_excerpts(path), origin=origin, folder=folder, is_optional=bool(folder)
    )


def _contents(folder: Path) -> tuple[list[Path], list[Path]]:
    files = [
        path
        for path in sorted(folder.rglob("*"))
        if path.is_file()
        and not any(part.startswith(_NOT_CONTENT) for part in path.relative_to(folder).parts)
    ]
    usable = [path for path in files if readers.is_supported(path)]
    if not usable:
        raise ClozeworkError(
            f"The folder {folder} has no file that clozework reads ({', '.join(readers.KINDS)})."
        )
    return usable, [path for path in files if not readers.is_supported(path)]
