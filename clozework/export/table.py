"""Tests as a table with one row an item, for the spreadsheet formats."""

from collections.abc import Iterator, Sequence

from clozework.export.presenting import EXAMPLE, cue_text
from clozework.items import BLANK, Item, Test

Cells = Sequence[object]

COLUMNS = (
    *("test", "type", "word", "prompt", "answer", "accepted", "hint", "options", "bank"),
    *("sentence", "level", "word_level", "method", "score", "source", "author", "licence", "link"),
    *("cue", "clue", "meaning", "example"),
)


def rows(tests: Sequence[Test]) -> Iterator[Cells]:
    yield COLUMNS
    for number, test in enumerate(tests, 1):
        example = _with(test.example, f"{EXAMPLE} {test.example.answer}") if test.example else ""
        for item in test.items:
            credit, prompt = item.credit, _with(item, item.hint + BLANK)
            yield (
                *(number, test.type, item.word, prompt, item.answer, _listed(item.accepted)),
                *(item.hint, _listed(item.options), _listed(test.bank), item.sentence),
                *(item.level, item.word_level, item.settings.method, item.score),
                *(credit.source, credit.author, credit.licence, credit.link),
                *(item.cue, item.clue, item.meaning, example),
            )


def _with(item: Item, gap: str) -> str:
    return item.before + gap + cue_text(item) + item.after


def _listed(words: Sequence[str]) -> str:
    return " | ".join(words)
