"""Checks a teacher's own cloze test: ambiguous gaps, doubtful keys, and how hard each gap is."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from clozework.english import families
from clozework.english.conjugation import as_built, read_cue
from clozework.english.forms import family
from clozework.english.sounds import agrees_with_article
from clozework.english.spelling import american
from clozework.english.text import sentence_spans, words
from clozework.generate.concurrency import in_order
from clozework.generate.methods.base import shown
from clozework.generate.options import distractors
from clozework.generate.spots.grammar_words import is_grammar_word
from clozework.generate.test_types import type_named
from clozework.generate.test_types.finish import others_with_its_letters
from clozework.generate.test_types.formation import relatives_in_gap
from clozework.generate.test_types.open_cloze import ACCEPTED_FROM, other_answers
from clozework.generate.tools import Tools, gap_of
from clozework.generate.verb_gaps import other_forms
from clozework.generate.written_test import WrittenGap
from clozework.items import Guess, Item
from clozework.judge.judge import RIVAL_LEAD, Assessment
from clozework.judge.share import helped
from clozework.progress import Progress, silent

_WORDS_BEFORE, _WORDS_AFTER = 35, 20
# By how much the key leads its best rival, in natural logarithms of probability.
_DOUBTFUL_BELOW = -2.5
_AMBIGUOUS_BELOW = 5.0  # for a word that is on offer
_EASY_LEAD, _MEDIUM_LEAD = 10.0, 6.0
# With no options, a sound key can trail the best of all words by far more, unless the gap
# plainly asks for that word: this share of people would give it, and far fewer any other.
_DOUBTFUL_BELOW_OPEN, _PLAIN_SHARE, _FAR_FEWER = -10.0, 0.42, 0.62
_EASY_SHARE, _MEDIUM_SHARE = 0.65, 0.35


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
    done = 0

    def report() -> None:
        progress("Checking gaps", done, len(gaps))

    for finding in in_order(lambda pair: _check(tools, *pair), enumerate(gaps, 1), report):
        yield finding
        done += 1


def _check(tools: Tools, number: int, gap: WrittenGap) -> Finding:
    item, wide = _in_its_sentence(gap), _in_its_paragraph(gap)
    (seen,) = tools.judge().assess([gap_of(wide)])
    solved_by = helped(seen.share, type_named("finish").help_given(wide))
    offered = tools.leads(wide, gap.options)
    if gap.options:
        leads = dict(zip(gap.options, offered, strict=True))
    elif _is_formation(gap):
        leads = relatives_in_gap(tools, replace(wide, cue=gap.cue), any_class=True)
    elif gap.cue:
        leads = _other_forms(tools, wide, gap)
    elif gap.hint:
        leads = others_with_its_letters(tools, wide)
    else:
        decent = {guess.word for guess in shown(tools, seen.guesses)}
        leads = {word: lead for word, lead in seen.leads.items() if word in decent}
        leads = {} if _is_plain(tools, wide, wide.answer) else leads
    accepted = set(map(american, gap.answers))
    wrong = sorted(
        (word for word in leads if american(word) not in accepted), key=leads.__getitem__
    )
    lead = leads[wrong[0]] if wrong else math.inf

    if gap.options or gap.cue:
        doubtful, difficulty = lead < _DOUBTFUL_BELOW, _band(lead, _EASY_LEAD, _MEDIUM_LEAD)
    else:
        doubtful = lead < _DOUBTFUL_BELOW_OPEN or (lead < 0 and _is_plain(tools, wide, wrong[0]))
        difficulty = _band(solved_by, _EASY_SHARE, _MEDIUM_SHARE)
    # Beside a far better word, one that merely beats a wrong key is no rival.
    limit = (_AMBIGUOUS_BELOW if gap.options else RIVAL_LEAD) + (lead if doubtful else 0)
    others = [word for word in wrong if leads[word] < limit]
    if _is_open_cloze(gap) and not doubtful:
        chances = other_answers(tools, wide).items()
        others = [
            w for w, chance in chances if chance >= ACCEPTED_FROM and american(w) not in accepted
        ]
    verdict = "doubtful" if doubtful else "ambiguous" if others else "sound"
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
        options=_shares(gap.options, offered),
        replacements=_replacements(tools, item, gap, len(others) * (verdict == "ambiguous")),
        notes=(
            *_notes(item, gap.options),
            *(_notes_on_formation(gap) if _is_formation(gap) else ()),
        ),
    )


def _other_forms(tools: Tools, item: Item, gap: WrittenGap) -> dict[str, float]:
    """Of the cue, less those that the key has, contracted or in full."""
    cued = read_cue(gap.cue)
    keyed = {as_built(answer, cued.base) for answer in gap.answers} if cued else ()
    return {
        form.words: form.lead
        for form in other_forms(tools, replace(item, cue=gap.cue))
        if not (cued and as_built(form.words, cued.base) in keyed)
    }


def _is_formation(gap: WrittenGap) -> bool:
    """Its cue is of the key's family, and the key is no mere tense or plural of it."""
    cue, key = gap.cue.lower(), gap.answers[0].lower()
    is_of_its_family = key != cue and families.member(key) in families.relatives(cue)
    is_inflected = family(key) == family(cue)
    is_a_root = gap.cue.isupper() and cue.isalpha()
    return (is_a_root and " " not in key) or (is_of_its_family and not is_inflected)


def _is_open_cloze(gap: WrittenGap) -> bool:
    return not (gap.options or gap.cue or gap.hint) and is_grammar_word(gap.answers[0])


def _is_plain(tools: Tools, item: Item, word: str) -> bool:
    """Whether the gap asks for this word and no other."""

    def assess(answers: Sequence[str]) -> list[Assessment]:
        return tools.judge().assess([replace(gap_of(item), words=(each,)) for each in answers])

    (own,) = assess([word])
    return own.share >= _PLAIN_SHARE and all(
        rival.share < _FAR_FEWER * own.share for rival in assess(own.rivals)
    )


def _in_its_paragraph(gap: WrittenGap) -> Item:
    before = " ".join(gap.before.split(" ")[-_WORDS_BEFORE:])
    after = " ".join(gap.after.split(" ")[:_WORDS_AFTER])
    # Word banks and keys are often in lower case, even for a sentence's first word.
    answer = gap.answers[0]
    answer = answer if words(_in_its_sentence(gap).before) else answer[0].upper() + answer[1:]
    start = len(before)
    return Item(
        word=answer,
        sentence=before + answer + after,
        start=start,
        end=start + len(answer),
        hint=gap.hint,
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


def _band(value: float, easy: float, medium: float) -> str:
    return "easy" if value >= easy else "medium" if value >= medium else "hard"


def _shares(written: Sequence[str], leads: Sequence[float]) -> tuple[Guess, ...]:
    weights = [math.exp(min(leads) - lead) for lead in leads]
    return tuple(Guess(word, w / sum(weights)) for word, w in zip(written, weights, strict=True))


def _replacements(tools: Tools, item: Item, gap: WrittenGap, count: int) -> tuple[str, ...]:
    if not (count and gap.options) or gap.is_bank:
        return ()
    taken = {option.lower() for option in gap.options}
    found = distractors(tools, item, count + 2)
    return tuple(word for word in found if word.lower() not in taken)


def _notes_on_formation(gap: WrittenGap) -> Iterator[str]:
    key, cue = american(gap.answers[0]), american(gap.cue)
    if key == cue:
        yield f"“{gap.answers[0]}” is the word in capitals, unchanged."
    elif not (
        cue[:3] in key
        or family(key) == family(cue)
        or families.member(key) in families.relatives(cue)
    ):
        yield f"“{gap.answers[0]}” is not formed from “{gap.cue}”."


def _notes(item: Item, options: Sequence[str]) -> Iterator[str]:
    lowered = [option.lower() for option in options]
    for option in sorted({option for option in lowered if lowered.count(option) > 1}):
        yield f"“{option}” is offered twice."
    agreeing = {word for word in lowered if agrees_with_article(item.before, word)}
    if not agrees_with_article(item.before, item.answer):
        yield f"“{item.before.split()[-1]}” does not go with “{item.answer}”."
    elif len(agreeing) == 1 < len(set(lowered)):
        yield f"“{item.before.split()[-1]}” gives the answer away. Write “a(n)”."
