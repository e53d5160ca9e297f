"""What was asked for, and where its gap falls in a sentence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from clozework.english.forms import inflections
from clozework.english.text import find_word, normal, words

MAX_LETTERS = 60
_BRACKETED = re.compile(r"([^\[\]]*)\[\s*([^\[\]]*[^\[\]\s])\s*\]([^\[\]]*)")


@dataclass(frozen=True)
class Target:
    """One spelling to look for. In "believe [in]", the phrase is found and "in" is gapped."""

    phrase: str
    gapped: str

    def spans(self, sentence: str) -> Iterator[tuple[int, int]]:
        """Each place where the gapped part stands within the phrase."""
        for first, last in find_word(sentence, self.phrase):
            for start, end in find_word(sentence[first:last], self.gapped):
                yield first + start, first + end

    def locate(self, sentence: str) -> tuple[int, int] | None:
        """The gap, unless the answer would still be visible elsewhere in the sentence."""
        spelled = "[ -]?".join(map(re.escape, re.split("[ -]", normal(self.gapped))))
        shown = re.findall(rf"(?<!\w){spelled}(?!\w)", normal(sentence))
        return None if len(shown) > 1 else next(self.spans(sentence), None)


def targets(word: str, *, inflect: bool = False) -> list[Target]:
    """The spellings of a request. Empty if it is not a word or a short phrase."""
    parts = _BRACKETED.fullmatch(word)
    before, gapped, after = parts.groups() if parts else ("", word.strip(), "")
    if not words(gapped) or len(word) > MAX_LETTERS:
        return []
    # A phrase inflects at its first word: "gave up", "believes in".
    head, space, rest = f"{before}{gapped}{after}".strip().partition(" ")
    return [
        Target(form + space + rest, gapped if before.strip() else gapped.replace(head, form, 1))
        for form in (inflections(head) if inflect else [head])
    ]
