"""Reads passages in the format of CLOTH (Xie et al. 2018)."""

import io
import json
import re
import tarfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath
from string import ascii_uppercase
from typing import IO

from clozework.corpus.readers.files import MB, check_size, open_bytes, open_text, reading_errors
from clozework.errors import ClozeworkError
from clozework.lab.passages import Blank, ChoicePassage

LARGEST_FILE = 1 * MB

_FORMAT = (
    'A CLOTH file is JSON with "article" (with _ for each blank), "options" (a list of words for '
    'each blank) and "answers" (a letter for each blank).'
)
# The passages were scraped from exam papers, and models read tidy text better.
_REPAIRS = [
    (r"[^\S\n]+", " "),
    (r" ?\n\s*", "\n"),
    (r"\( ?\d{1,2} ?\) ?_+|(?<!_)_+ ?\( ?\d{1,2} ?\)", " _ "),  # a blank's number
    (r"\(\s*\)", " "),  # once held a translation
    (r" +([,.?!;:])", r"\1"),
    (r"(?<=[a-z_])([,;])(?=[A-Za-z_])|(?<=[a-z_])([.?!])(?=[A-Z_])", r"\1\2 "),
    (r"_ +(?=['’]s\b)", "_"),
    (r'"[ ]*([^"\n]*?)[ ]*"', r' "\1" '),
    (r'" +(?=[,.?!;:])', '"'),
    (r"(?m)^ +| +$|(?<= ) +", ""),
]
_NUMBER = re.compile(r"(?<![\d.,:$])(\d{1,2}) ?_")


def read_cloth(path: str | Path) -> list[ChoicePassage]:
    """One file, a folder of them at any depth, or a .tar.gz of them."""
    path = Path(path).expanduser()
    passages = [_passage(name, text) for name, text in sorted(_files(path))]
    if not (passages := [passage for passage in passages if passage.blanks]):
        raise ClozeworkError(f"{path} has no .json file with a blank in it. {_FORMAT}")
    return passages


def _files(path: Path) -> Iterator[tuple[str, str | bytes]]:
    if path.is_dir():
        for file in path.rglob("*"):
            if file.is_file() and _is_content(name := file.relative_to(path).as_posix()):
                with reading_errors(file), open_text(file) as text:
                    yield name, _limited(name, text)
    elif path.suffix.lower() == ".json":
        with reading_errors(path), open_text(path) as text:
            yield path.name, _limited(path.name, text)
    else:
        with reading_errors(path), open_bytes(path) as raw, tarfile.open(None, "r|", raw) as tar:
            for member in tar:
                if member.isfile() and _is_content(member.name):
                    yield (
                        member.name,
                        _limited(member.name, tar.extractfile(member) or io.BytesIO()),
                    )


def _is_content(name: str) -> bool:
    path = PurePosixPath(name)
    return path.suffix.lower() == ".json" and not any(part[0] == "." for part in path.parts)


def _limited(name: str, file: IO[str] | IO[bytes]) -> str | bytes:
    content = file.read(LARGEST_FILE + 1)
    check_size(Path(name), len(content), LARGEST_FILE)
    return content


def _passage(name: str, content: str | bytes) -> ChoicePassage:
    try:
        record = json.loads(content)
        article, options, answers = record["article"], record["options"], record["answers"]
        parts = tuple(re.split("_+", tidy(article)))
        if not len(parts) - 1 == len(options) == len(answers):
            raise ClozeworkError(
                f"{name} has {len(parts) - 1} blanks, {len(options)} lists of options and "
                f"{len(answers)} answers. Make the three agree."
            )
        return ChoicePassage(parts, tuple(map(_blank, options, answers)), name)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        raise ClozeworkError(f"{name} is cut off or is not a CLOTH file. {_FORMAT}") from error


def _blank(options: list[str], letter: str) -> Blank:
    words = tuple(option.strip() for option in options)
    if isinstance(options, str) or not all(words):
        raise ValueError(options)
    return Blank(words, list(ascii_uppercase[: len(words)]).index(letter.strip().upper()))


def tidy(article: str) -> str:
    # A number before a blank is the blank's own only where most blanks have one.
    if len(_NUMBER.findall(article)) * 2 > len(re.findall("_+", article)) > 2:
        article = _NUMBER.sub(" _", article)
    for pattern, replacement in _REPAIRS:
        article = re.sub(pattern, replacement, article)
    return article.strip()
