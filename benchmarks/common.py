"""What the benchmarks share."""

import csv
import random
import re
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from clozework.workspace import Workspace

CONTENT = ("noun", "verb", "adjective", "adverb")


def content_words(profile: Path, seed: int, levels: str = "A1 A2 B1 B2") -> list[str]:
    """The content words of the CEFR-J vocabulary profile, shuffled."""
    with profile.open(encoding="utf-8", newline="") as file:
        rows = [r for r in csv.DictReader(file) if r["pos"] in CONTENT and r["CEFR"] in levels]
    headwords = {row["headword"].split("/")[0] for row in rows}
    words = sorted(word for word in headwords if word.isalpha() and word.islower())
    random.Random(seed).shuffle(words)
    return words


def shuffled_texts(folder: Path, seed: int) -> Iterator[str]:
    files = sorted(folder.glob("*.txt"))
    random.Random(seed).shuffle(files)
    return (file.read_text(encoding="utf-8-sig") for file in files)


def openings(texts: Iterator[str], words: int) -> Iterator[str]:
    """Of each text that is long enough: that many words, and the rest of the sentence."""
    found = (re.match(rf"(?s)\s*(?:\S+\s+){{{words - 1}}}.*?[.!?](?=\s)", text) for text in texts)
    return (opening[0] for opening in found if opening)


@contextmanager
def cold_copy(home: Path) -> Iterator[Workspace]:
    """The workspace's library and settings, with an empty cache."""
    with tempfile.TemporaryDirectory() as folder:
        for name in ("work.sqlite", "library.sqlite"):
            shutil.copy(home / name, folder)
        yield Workspace(folder)


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start
