"""Opening a file: compression, encoding, size limits and what to say when it is damaged."""

import bz2
import gzip
import io
import json
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any

from clozework.corpus.readers import native
from clozework.errors import Cancelled, ClozeworkError

MB = 1_000_000
LARGEST_DOCUMENT = 200 * MB  # for kinds that are read whole
LARGEST_MARKUP = 30 * MB  # one tree of HTML or XML takes many times its size in memory
LARGEST_EXPANSION = 200
_UNPACKED_AT_ONCE = 10 * MB  # so that a hugely expanding file is refused before any is sifted
_SAMPLE = 1 << 20
_COMPRESSORS: dict[str, Callable[[io.BufferedReader], Any]] = {".gz": gzip.open, ".bz2": bz2.open}
# What English text is saved in. A wider choice misreads short files.
_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252"
# Some converters keep only the low byte of – — ‘ ’ “ ”, and DOS ends a file with 1A. These control
# characters are no sign of a binary file, which has all the others too.
_STRAYS = bytes.maketrans(b"\x13\x14\x18\x19\x1c\x1d\x1a", b" " * 7)


def kind_of(path: Path) -> str:
    """Its ending under any compression, in lower case. With none, it is taken for text."""
    if path.suffix.lower() in _COMPRESSORS:
        path = path.with_suffix("")
    ending = path.suffix[1:].lower()
    return ending if ending.isalnum() and not ending.isdigit() and ending != "text" else "txt"


@contextmanager
def reading_errors(path: Path) -> Iterator[None]:
    if path.is_dir():
        raise ClozeworkError(f'"{path}" is a folder. Name a file in it.')
    try:
        yield
    except (ClozeworkError, Cancelled, MemoryError, ImportError):
        raise
    except FileNotFoundError as error:
        raise ClozeworkError(f'There is no file "{path}". Check the path.') from error
    except Exception as error:  # every parser has exceptions of its own
        if isinstance(error, OSError) and error.filename:
            raise
        raise ClozeworkError(
            f"{path.name} could not be read: it is cut off, damaged, locked with a password or "
            f"not a {path.suffix or 'text'} file. Save or download it again."
        ) from error


class _Unpacked(io.RawIOBase):
    """A compressed file's content, refused once it outgrows any real text's."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._packed = path.open("rb")
        self._file = _COMPRESSORS[path.suffix.lower()](self._packed)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        count = self._file.readinto(buffer)
        _check_expansion(self._path, self._packed.tell(), self._file.tell())
        return count

    def close(self) -> None:
        if hasattr(self, "_file"):
            self._file.close()
            self._packed.close()
        super().close()


def open_bytes(path: Path) -> io.BufferedReader:
    if path.suffix.lower() in _COMPRESSORS:
        return io.BufferedReader(_Unpacked(path), _UNPACKED_AT_ONCE)
    return path.open("rb")


def open_text(path: Path) -> io.TextIOWrapper:
    import chardet

    with open_bytes(path) as file:
        sample = file.read(_SAMPLE).translate(_STRAYS)
    found = chardet.detect(sample, max_bytes=_SAMPLE, include_encodings=_ENCODINGS.split())
    encoding = "utf-8" if found["encoding"] == "ascii" else found["encoding"]  # more may follow
    if encoding is None:
        raise ClozeworkError(
            f"{path.name} is not a text file. Save it as UTF-8 text and try again."
        )
    return io.TextIOWrapper(open_bytes(path), encoding, errors="replace")


def read_markup(path: Path) -> str:
    with open_text(path) as file:
        markup = file.read(LARGEST_MARKUP + 1)
    check_size(path, len(markup), LARGEST_MARKUP)
    return markup


def read_document(path: Path, largest_part: int = LARGEST_DOCUMENT) -> io.BytesIO:
    """A document that is read whole. A zip of XML is checked for what its text would unpack to."""
    with open_bytes(path) as file:
        content = io.BytesIO(file.read(LARGEST_DOCUMENT + 1))
    check_size(path, content.getbuffer().nbytes, LARGEST_DOCUMENT)
    if zipfile.is_zipfile(content):
        with zipfile.ZipFile(content) as archive:
            sizes = [part.file_size for part in archive.infolist() if _is_markup(part.filename)]
        check_size(path, max(sizes, default=0), largest_part)
        check_size(path, sum(sizes), LARGEST_DOCUMENT)
        _check_expansion(path, path.stat().st_size, sum(sizes))
    content.seek(0)
    return content


def parsed(path: Path, parser: Callable[[], Iterator[Any]], content: IO[bytes]) -> Iterator[Any]:
    """What one of the parsers in `native` makes of `content`."""
    packed, done = path.stat().st_size, 0
    command = [sys.executable, "-P", native.__file__, parser.__name__]
    with TemporaryFile() as copy:
        shutil.copyfileobj(content, copy)
        copy.seek(0)
        with subprocess.Popen(
            command, stdin=copy, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as child:
            assert child.stdout
            try:
                while line := child.stdout.readline(_most_unpacked(packed)):
                    _check_expansion(path, packed, done := done + len(line))
                    yield json.loads(line)
            except BaseException:
                child.kill()
                raise
    if child.returncode < 0:
        raise ClozeworkError(
            f"{path.name} is damaged, or needs more than {native.MOST_MEMORY // 10**9} GB of "
            "memory to read. Save its text as a plain .txt or .csv file."
        )
    if child.returncode:
        raise subprocess.CalledProcessError(child.returncode, command)


def _is_markup(name: str) -> bool:
    return name.lower().endswith(("ml", "htm", "opf", "rels"))


def _most_unpacked(packed: int) -> int:
    return max(packed * LARGEST_EXPANSION, _UNPACKED_AT_ONCE)


def _check_expansion(path: Path, packed: int, unpacked: int) -> None:
    if unpacked >= _most_unpacked(packed):
        raise ClozeworkError(
            f"{path.name} unpacks to more than {LARGEST_EXPANSION} times its size, which real "
            "text does not. If it is the right file, save its text as a plain .txt or .csv file."
        )


def check_size(path: Path, size: int, limit: int) -> None:
    if size > limit:
        raise ClozeworkError(
            f"{path.name} holds more than {limit // MB} MB, the limit for this kind of file. "
            "Split it into smaller files."
        )
