"""The gaps of a C-test: every second word, between the first and last sentences of each text."""

import re
from collections.abc import Iterator
from itertools import chain

from clozework.english.forms import FUNCTION_WORDS, is_word
from clozework.english.text import Span, paragraph_spans, word_spans
from clozework.generate.spots.base import PassageText

MOST_GAPS = 125
_FEWEST_IN_A_TEXT = 15
_TWO_BLANK_LINES = re.compile(r"(?:\n\s*){3}")


def every_second_word(source: PassageText, count: int | None) -> list[Span]:
    """The texts share the gaps evenly. Each runs on whole once it has had its share."""
    texts = [gaps for sentences in _texts(source) if (gaps := _gaps(source.text, sentences))]
    most = count or MOST_GAPS
    # A long article is to have a few well-gapped texts, and not many with a few gaps each.
    used = max(1, most // _FEWEST_IN_A_TEXT)
    in_turn = sorted(
        (number >= used, turn, span)
        for number, spans in enumerate(texts)
        for turn, span in enumerate(spans)
    )
    return sorted(span for *_, span in in_turn[:most])


def _texts(source: PassageText) -> Iterator[list[Span]]:
    """A heading or two blank lines part texts. So do paragraphs, if each is long enough for one."""
    text, end = source.text, 0
    openings = {start for start, _ in paragraph_spans(text)}
    sections: list[list[list[Span]]] = [[]]
    for span in source.prose:
        between, end = text[end : span[0]], span[1]
        if between.strip() or _TWO_BLANK_LINES.search(between):
            sections.append([])
        if span[0] in openings or not sections[-1]:
            sections[-1].append([])
        sections[-1][-1].append(span)
    for paragraphs in sections:
        if all(len(_gaps(text, each)) >= _FEWEST_IN_A_TEXT for each in paragraphs):
            yield from paragraphs
        else:
            yield list(chain(*paragraphs))


def _gaps(text: str, sentences: list[Span]) -> list[Span]:
    """Names, numbers and words of one letter are not counted."""
    counted = [
        (first + start, first + end)
        for first, last in sentences[1:-1]
        for at, (start, end) in enumerate(word_spans(text[first:last]))
        if (word := text[first + start : first + end]).isalpha()
        and len(word) > 1
        and (word.islower() or (at == 0 and word.istitle() and not _is_a_name(word, text)))
    ]
    return counted[1::2]


def _is_a_name(word: str, text: str) -> bool:
    if word.lower() in FUNCTION_WORDS:
        return False
    return not is_word(word) or bool(re.search(rf"[a-z,] {word}\b", text))
