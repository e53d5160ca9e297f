"""Checks a teacher's own cloze test: ambiguous gaps, doubtful keys, and how hard each gap is."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from clozework.english import forms as lexicon
from clozework.english.text import sentence_spans, words
from clozework.generate.options import distractors
from clozework.generate.solvability import estimate, share
from clozework.generate.tools import Tools
from clozework.generate.written_test import WrittenGap
from clozework.generate.wrongness import rivals, shown_guesses
from clozework.items import Guess, Item
from clozework.model.interface import Fill, Gap
from clozework.progress import Progress, silent

_CONTEXT_WORDS = 45  # on each side
# By how much the key leads its best rival, in natural logarithms of probability.
_DOUBTFUL_BELOW = -3.0
_AMBIGUOUS_BELOW = 1.5
_EASY_LEAD, _MEDIUM_LEAD = 6.0, 3.0
# Without options the rival is the best of all words, which a sound key can trail by far more.
_DOUBTFUL_BELOW_OPEN = -7.0
_EASY_SHARE, _MEDIUM_SHARE = 0.6, 0.25


@dataclass(frozen=True)
class Finding:
    number: int
    before: str  # within the gap's sentence
    answer: str
    after: str
    verdict: str  # sound, ambiguous or doubtful
    rivals: tuple[str, ...]  # words that fit about as well as the key, or better; best first
    difficulty: str  # easy, medium or hard
    share: float  # of people who would give the key with no options to choose from
    word_level: str | None
    options: tuple[Guess, ...]  # as written, with probabilities that add up to 1
    replacements: tuple[str, ...]  # clearly wrong words to offer instead of the rivals
    notes: tuple[str, ...]


def check_test(
    tools: Tools, gaps: Sequence[WrittenGap], progress: Progress = silent
) -> Iterator[Finding]:
    for number, gap in enumerate(gaps, 1):
        progress("Checking gaps", number - 1, len(gaps))
        yield _check(tools, number, gap)


def _check(tools: Tools, number: int, gap: WrittenGap) -> Finding:
    item = _in_its_sentence(gap)
    before = " ".join(gap.before.split(" ")[-_CONTEXT_WORDS:])
    after = " ".join(gap.after.split(" ")[:_CONTEXT_WORDS])
    tried = tuple(_as_in_gap(item, word) for word in (item.answer, *gap.options))
    (found,) = estimate(tools.models, [Gap(before, after, tried, gap.hint)])
    guesses = shown_guesses(found.score, tools.library.block_lists.matcher())
    solved_by = share(found.score, hinted=bool(gap.hint))
    key, *options = found.score.fills
    accepted = {lexicon.american(answer) for answer in gap.answers}

    if options:
        wrong = sorted(
            (fill for fill in options if lexicon.american(fill.word) not in accepted),
            key=lambda fill: -fill.log_probability,
        )
        leads = {fill.word: key.log_probability - fill.log_probability for fill in wrong}
        lead = min(leads.values(), default=math.inf)
        # Beside a far better option, one that merely beats a wrong key is no rival.
        limit = _AMBIGUOUS_BELOW + (lead if lead < _DOUBTFUL_BELOW else 0)
        others = [word for word, over in leads.items() if over < limit]
        doubtful, difficulty = lead < _DOUBTFUL_BELOW, _band(lead, _EASY_LEAD, _MEDIUM_LEAD)
    else:
        others = [word for word in rivals(key, guesses) if lexicon.american(word) not in accepted]
        lead = key.log_probability - math.log(guesses[0].probability if guesses else 1)
        doubtful = bool(others) and lead < _DOUBTFUL_BELOW_OPEN
        difficulty = _band(solved_by, _EASY_SHARE, _MEDIUM_SHARE)

    verdict = "doubtful" if doubtful else "ambiguous" if others else "sound"
    # The guesses tell which word class the gap wants.
    item = replace(item, guesses=guesses)
    return Finding(
        number=number,
        before=item.before,
        answer=item.answer,
        after=item.after,
        verdict=verdict,
        rivals=tuple(others),
        difficulty=difficulty,
        share=solved_by,
        word_level=tools.library.word_levels.level(item.answer),
        options=_shares(gap.options, options),
        replacements=_replacements(tools, item, gap, len(others) * (verdict == "ambiguous")),
        notes=tuple(_notes(item, gap.options)),
    )


def _in_its_sentence(gap: WrittenGap) -> Item:
    answer, *accepted = gap.answers
    text, start = gap.before + answer + gap.after, len(gap.before)
    spans = [(a, b) for a, b in sentence_spans(text) if b > start and a < start + len(answer)]
    first, last = spans[0][0], spans[-1][1]
    return Item(
        word=answer,
        sentence=text[first:last],
        start=start - first,
        end=start - first + len(answer),
        accepted=tuple(accepted),
    )


def _as_in_gap(item: Item, word: str) -> str:
    """Word banks and keys are often in lower case, even for a sentence's first word."""
    return word if words(item.before) else word[0].upper() + word[1:]


def _band(value: float, easy: float, medium: float) -> str:
    return "easy" if value >= easy else "medium" if value >= medium else "hard"


def _shares(written: Sequence[str], fills: Sequence[Fill]) -> tuple[Guess, ...]:
    best = max((fill.log_probability for fill in fills), default=0)
    weights = [math.exp(fill.log_probability - best) for fill in fills]
    return tuple(Guess(word, w / sum(weights)) for word, w in zip(written, weights, strict=True))


def _replacements(tools: Tools, item: Item, gap: WrittenGap, count: int) -> tuple[str, ...]:
    if not (count and gap.options) or gap.is_bank:
        return ()
    taken = {option.lower() for option in gap.options}
    found = distractors(tools, item, count + 2)
    return tuple(word for word in found if word.lower() not in taken)


def _notes(item: Item, options: Sequence[str]) -> Iterator[str]:
    lowered = [option.lower() for option in options]
    for option in sorted({option for option in lowered if lowered.count(option) > 1}):
        yield f"“{option}” is offered twice."
    agreeing = {word for word in lowered if lexicon.agrees_with_article(item.before, word)}
    if not lexicon.agrees_with_article(item.before, item.answer):
        yield f"“{item.before.split()[-1]}” does not go with “{item.answer}”."
    elif len(agreeing) == 1 < len(set(lowered)):
        yield f"“{item.before.split()[-1]}” gives the answer away. Write “a(n)”."
