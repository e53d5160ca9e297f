"""Gaps in a passage itself: the teacher's own first, then the best that the text offers."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from clozework.corpus.text_levels import text_level
from clozework.english.stretches import example_in_text, spread, with_gaps
from clozework.english.text import Span, find_word, word_spans, words
from clozework.errors import ClozeworkError
from clozework.generate.generator import Generator
from clozework.generate.marks import MarkedGap, check_gap
from clozework.generate.passage_gaps import Gapper
from clozework.generate.passage_items import in_context
from clozework.generate.spots import PassageText, halves, way_for
from clozework.generate.target import targets
from clozework.generate.test_types import type_named
from clozework.items import Item, Missing, Settings, Test
from clozework.progress import Progress, silent

MAX_PASSAGE_WORDS = 1500
MAX_PASSAGE_GAPS = 30
MAX_OWN_GAPS = halves.MOST_GAPS
_MOST_BY_DEFAULT = 12


@dataclass(frozen=True)
class Passage:
    test: Test
    # 0 to 1: the estimated share of gaps that a fluent reader would miss unaided.
    difficulty: float | None  # none for verb forms and C-tests
    missing: tuple[Missing, ...] = ()  # words left whole; with no word, why there are too few gaps

    @property
    def note(self) -> str:
        """For the teacher."""
        lines = [f'No gap for "{each.word}". {each.reason}' for each in self.missing if each.word]
        lines += [each.reason for each in self.missing if not each.word]
        if self.difficulty is not None:
            lines.append(
                f"Difficulty: with no help given, a fluent reader would miss about "
                f"{self.difficulty:.0%} of the gaps."
            )
        return "\n".join(lines)


def gap_passage(
    generator: Generator,
    text: str,
    settings: Settings,
    *,
    gaps: int | None = None,
    marks: Sequence[MarkedGap] = (),
    chosen: Sequence[str | MarkedGap] = (),
    progress: Progress = silent,
) -> Passage:
    """`marks` are gapped, fair or not, and are all the gaps unless `gaps` asks for more. Words and
    places in `chosen` come next. The rest are spread over the text, after its first sentence."""
    is_c_test = settings.type == "ctest"
    _check_request(text, gaps, halves.MOST_GAPS if is_c_test else MAX_PASSAGE_GAPS, marks)
    indent = len(text) - len(text.lstrip())
    marks, places = (
        [
            replace(m, start=m.start - indent, end=m.end - indent)
            for m in own
            if isinstance(m, MarkedGap)
        ]
        for own in (marks, chosen)
    )
    gapper = _gapper(generator, text.strip(), settings, progress)
    source, way = gapper.source, way_for(settings.type)

    if is_c_test and not marks:
        marks = [MarkedGap(*span) for span in halves.every_second_word(source, gaps)]
        wants = "every second word between the first and last sentences of a text"
        count = gaps or len(marks)
    else:
        by_length = min(_MOST_BY_DEFAULT, len(words(text)) // way.words_a_gap)
        count, wants = gaps or len(marks) or max(1, by_length, len(chosen)), way.wants
    missing = gapper.take(marks, count)
    if not is_c_test:
        missing += gapper.take([m for m in places if not gapper.has_gap_at(m.start, m.end)], count)
        for word in chosen:
            missing += _take_word(gapper, word, count) if isinstance(word, str) else []
    example = None
    if not is_c_test and len(gapper.items) < count and (gaps or not marks):
        example = gapper.fill(way, count)

    if not gapper.items:
        reason = missing[0].reason if missing else f"A gap must be {wants}. Use a longer passage."
        raise ClozeworkError(f"No word here makes a gap of this type. {reason}")
    if gaps and len(gapper.items) < gaps:
        reason = (
            f"The text has only {len(gapper.items)} of the {gaps} gaps that you asked for: a gap "
            f"must be {wants}. Use a longer text, or choose gaps of your own."
        )
        missing.append(Missing("", reason))
    test = _with_bank(
        gapper, with_gaps(Test(settings.type, ()), source.text, gapper.items, example)
    )
    return Passage(test, difficulty(test), tuple(missing))


def with_gap(
    generator: Generator, passage: Test | str, settings: Settings, start: int, end: int
) -> tuple[Test, Item]:
    """The passage with a new gap at that span of its text, in place of any that it touches.
    `settings` serve if it is a plain text so far."""
    test = passage if isinstance(passage, Test) else Test(settings.type, ())
    text, gaps = spread(passage) if isinstance(passage, Test) else (passage, [])
    check_gap(text[start:end])
    kept = [gap for gap in gaps if gap.end <= start or gap.start >= end]
    _check_request(text, None, MAX_PASSAGE_GAPS, [*kept, MarkedGap(start, end)])
    settings = replace(gaps[0].settings, type=test.type) if gaps else settings
    gapper = _gapper(generator, text, settings, silent)
    for refused in gapper.take([MarkedGap(start, end)], 1):
        raise ClozeworkError(f'"{refused.word}" cannot be a gap of this type. {refused.reason}')
    (new,) = gapper.items
    return _with_bank(gapper, with_gaps(test, text, [*kept, new], example_in_text(test))), new


def difficulty(test: Test) -> float | None:
    test_type = type_named(test.type)
    unaided = [
        item.score / (item.score + test_type.help_given(item) * (1 - item.score))
        for item in test.items
        if test_type.is_scored and item.score is not None
    ]
    return 1 - fmean(unaided) if unaided else None


def _check_request(text: str, gaps: int | None, most: int, own: Sequence[MarkedGap | Item]) -> None:
    if not (length := len(word_spans(text))):
        raise ClozeworkError("The article is empty. Paste or upload a text.")
    if length > MAX_PASSAGE_WORDS:
        raise ClozeworkError(
            f"The passage has {length:,} words; cut it to {MAX_PASSAGE_WORDS:,} or fewer."
        )
    if gaps is not None and not 1 <= gaps <= most:
        raise ClozeworkError(f"A passage can have from 1 to {most} gaps, not {gaps}.")
    if len(own) > MAX_OWN_GAPS:
        raise ClozeworkError(f"A passage can have {MAX_OWN_GAPS} gaps of your own, not {len(own)}.")


def _gapper(generator: Generator, text: str, settings: Settings, progress: Progress) -> Gapper:
    source = PassageText(text, settings.level or text_level(text), generator.library.word_levels)
    return Gapper(generator, source, settings.with_method("calibrated"), progress)


def _take_word(gapper: Gapper, word: str, count: int) -> list[Missing]:
    source = gapper.source
    free = [span for span in _uses(source.text, word) if not gapper.has_gap_at(*span)]
    if len(free) < len(list(_uses(source.text, word))):  # it is a gap already
        return []
    if not free:
        return [Missing(word, "The text does not have it.")]
    if len(gapper.items) >= count:
        return [Missing(word, f"You chose more words than the {count} gaps that you asked for.")]
    opening = source.prose[0][1] if source.prose else 0
    return gapper.take([MarkedGap(*min(free, key=lambda span: span[0] < opening))], count)


def _uses(text: str, word: str) -> Iterator[Span]:
    """As written, or else in another form."""
    exact: Iterable[Span] = find_word(text, word) if "[" not in word else ()
    yield from exact or (span for each in targets(word, inflect=True) for span in each.spans(text))


def _with_bank(gapper: Gapper, test: Test) -> Test:
    chance = random.Random(f"{gapper.settings.seed} {gapper.source.text}")
    bank = type_named(test.type).bank(gapper.tools, in_context(test), chance, checked=True)
    return replace(test, bank=bank)
