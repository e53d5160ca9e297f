"""What was asked for, and where its gap falls in a sentence."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from clozework.corpus.phrases import find_phrase, fixed_parts, is_separable
from clozework.english.forms import inflections
from clozework.english.text import find_word, normal, words
from clozework.english.vocabulary import zipf

MAX_LETTERS = 60
_BRACKETED = re.compile(r"([^\[\]]*)\[\s*([^\[\]]*[^\[\]\s])\s*\]([^\[\]]*)")


@dataclass(frozen=True)
class Target:
    """One spelling to look for. In "believe [in]", the phrase is found and "in" is gapped.
    In "take sb's advice" the gap is the rarest of the parts between slots."""

    phrase: str
    gapped: str

    def spans(self, sentence: str) -> Iterator[tuple[int, int]]:
        """Each place where the gapped part stands within the phrase."""
        for first, last in find_phrase(sentence, self.phrase):
            found = find_word(sentence[first:last], self.gapped)
            if not found and is_separable(self.phrase):  # "pick her up" for "pick up"
                found = find_word(sentence[first:last], self.gapped.split()[0])
            yield from ((first + start, first + end) for start, end in found)

    def locate(self, sentence: str) -> tuple[int, int] | None:
        """The gap, unless the answer would still be visible elsewhere in the sentence."""
        if not (span := next(self.spans(sentence), None)):
            return None
        answer = normal(sentence[span[0] : span[1]])
        spelled = "[ -]?".join(map(re.escape, re.split("[ -]", answer)))
        return None if len(re.findall(rf"(?<!\w){spelled}(?!\w)", normal(sentence))) > 1 else span


def targets(word: str, *, inflect: bool = False) -> list[Target]:
    """The spellings of a request. Empty if it is not a word or a short phrase."""
    parts = _BRACKETED.fullmatch(word)
    before, gapped, after = parts.groups() if parts else ("", word.strip(), "")
    if not words(gapped) or len(word) > MAX_LETTERS:
        return []
    phrase = f"{before}{gapped}{after}".strip()
    runs = fixed_parts(phrase)
    if not runs:
        return []
    if not parts:
        gapped = min(runs, key=lambda run: min(map(zipf, words(run))))
    # A phrase inflects at its first word: "gave up", "believes in".
    head, space, rest = phrase.partition(" ")
    has_head = not before.strip() and gapped.split()[0] == head
    return [
        Target(form + space + rest, gapped.replace(head, form, 1) if has_head else gapped)
        for form in (inflections(head) if inflect and runs[0].startswith(head) else [head])
    ]
