"""A text in which square brackets mark the gaps: "It depends [on/upon] the weather"."""

import re
from dataclasses import dataclass
from pathlib import Path

from clozework.corpus.readers import read_text
from clozework.corpus.scrubbing import clean_text
from clozework.english.text import words
from clozework.errors import ClozeworkError

MOST_WORDS_IN_A_GAP = 6
_MARK = re.compile(r"\[([^\[\]]*)\](?: ?\(([A-Z]{2,})\))?")
# A footnote's number clings to the word or the punctuation before it.
_BEFORE_A_GAPPED_NUMBER = re.compile(r"(?<![^\s(“‘$£€–-])\[(?=\d)")


@dataclass(frozen=True)
class MarkedGap:
    """A gap that the teacher chose."""

    start: int
    end: int
    accepted: tuple[str, ...] = ()
    cue: str = ""


def read_marked(path: Path) -> tuple[str, list[MarkedGap]]:
    """Cleaning takes "[25]" for a footnote, and leaves "[ 25]"."""
    return read_marks(read_text(path, lambda t: clean_text(_BEFORE_A_GAPPED_NUMBER.sub("[ ", t))))


def read_marks(marked: str) -> tuple[str, list[MarkedGap]]:
    """The text without its brackets, and the gaps."""
    text, marks, done = "", [], 0
    for match in _MARK.finditer(marked):
        text += marked[done : match.start()]
        inside, done = match[1], match.end()
        parts = re.split(r"(?<!\d)/|\|", inside)
        answer, *accepted = map(str.strip, parts)
        check_gap(answer)
        text += " " * (inside[0].isspace() and text[-1:].isalnum())
        others = tuple(filter(None, accepted))
        marks.append(MarkedGap(len(text), len(text) + len(answer), others, match[2] or ""))
        text += answer + " " * (inside[-1].isspace() and marked[done : done + 1].isalnum())
    text += marked[done:]
    if stray := re.search(r"[\[\]]", text):
        near = " ".join(text[max(0, stray.start() - 25) : stray.end() + 25].split())
        raise ClozeworkError(f'A bracket has no partner, near "{near}". Add it or remove it.')
    if not marks:
        raise ClozeworkError("No gap is marked. Put each answer in square brackets: [like] this.")
    return text, marks


def check_gap(answer: str) -> None:
    if not 1 <= len(words(answer)) <= MOST_WORDS_IN_A_GAP:
        raise ClozeworkError(
            f'"[{answer[:60]}]" cannot be a gap, which holds from 1 to {MOST_WORDS_IN_A_GAP} words.'
        )
