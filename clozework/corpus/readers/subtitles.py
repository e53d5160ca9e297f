"""Subtitles, whose sentences run across lines and cues."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from clozework.corpus.excerpt import Excerpt
from clozework.corpus.readers.files import read_markup
from clozework.corpus.scrubbing import scrub

_TIMING = re.compile(r"^[\d:]+[.,]\d+ +--> +[\d:]+[.,]\d+", re.MULTILINE)
_NOT_SPEECH = re.compile(r"<[^<>]*>|\[[^\[\]]*\]|\([^()]*\)|[♪♫].*")
_NEW_SPEAKER = re.compile(r"^(?:[-–—]|>>) *(?:[A-Z][A-Z .\d]+: )?|^[A-Z][A-Z .\d]+:(?: |$)")
_CARRIED_OVER = re.compile(r"(?:\.\.\.|…) (?:(?:\.\.\.|…) ?|(?=[a-z]))| (?:\.\.\.|…) ?(?=[a-z])")
_TURN_IN_A_LINE = re.compile(r"(?<=[.?!]) -+ ?(?=[A-Z])")
_LONGEST_PAUSE = 4000  # milliseconds, within one sentence


def are_subtitles(sample: str) -> bool:
    return bool(_TIMING.search(sample[:500]))


def subtitles(path: Path) -> Iterator[Excerpt]:
    from pysubs2 import SSAFile

    turns: list[list[str]] = [[]]
    last_end = 0
    for cue in SSAFile.from_string(read_markup(path)):
        if cue.is_comment:
            continue
        if cue.start - last_end > _LONGEST_PAUSE:
            turns.append([])
        last_end = cue.end
        said = cue.plaintext.partition("\n\n")[0]  # what follows is a note or the next cue's name
        for line in map(str.strip, _NOT_SPEECH.sub("", scrub(said)).splitlines()):
            if _NEW_SPEAKER.match(line):
                turns.append([])
            turns[-1] += _NEW_SPEAKER.sub("", line).strip().splitlines()
    # Rolling captions show each line twice.
    spoken = (" ".join(line for line, _ in groupby(turn)) for turn in turns)
    text = _TURN_IN_A_LINE.sub("\n\n", _CARRIED_OVER.sub(" ", "\n\n".join(filter(None, spoken))))
    yield Excerpt(text, is_article=False)
