"""What the model makes of a test once it has been edited. It warns, and changes no word."""

from dataclasses import replace
from typing import TYPE_CHECKING

from clozework.english.text import find_word, normal
from clozework.items import Test

if TYPE_CHECKING:
    from clozework.generate import Generator


def checked(generator: "Generator", test: Test) -> tuple[Test, list[str]]:
    """The test with fresh scores, and its problems in plain words."""
    test = _with_scores_of(test, generator.rescore(test))
    return test, [*slips(test), *generator.problems(test)]


def is_only_rescored(before: Test | None, after: Test | None) -> bool:
    """Whether they are the same but for what a check changes."""
    if before and after and len(before.items) == len(after.items):
        before = _with_scores_of(before, after)
    return before == after


def _with_scores_of(test: Test, scored: Test) -> Test:
    items = tuple(
        replace(
            own,
            model=new.model,
            score=new.score,
            rank=new.rank,
            guesses=new.guesses,
            rivals=new.rivals,
        )
        for own, new in zip(test.items, scored.items, strict=True)
    )
    return replace(test, items=items)


def slips(test: Test) -> list[str]:
    """The problems that take no model to see."""
    found = []
    for item in test.items:
        if not test.passage and len(find_word(item.sentence, item.answer)) > 1:
            found.append(f'"{item.answer}" can still be read in "{item.prompt}"')
        if len(test.bank or item.options) == 1:
            found.append(f'"{item.answer}" is the only word to choose from.')
        found += [
            f'"{word}" is accepted, but does not begin with the letters given, "{item.hint}".'
            for word in item.accepted
            if not normal(word).startswith(normal(item.hint))
        ]
    return found
