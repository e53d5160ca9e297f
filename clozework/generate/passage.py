"""Gaps in a passage itself."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from clozework.english import forms as lexicon
from clozework.english.text import sentence_spans, word_spans
from clozework.english.vocabulary import zipf
from clozework.errors import ClozeworkError
from clozework.generate.article import read_article
from clozework.generate.concurrency import in_order
from clozework.generate.generator import Generator
from clozework.generate.passage_items import in_context, out_of_context
from clozework.generate.test_types import type_named
from clozework.generate.tools import gap_of
from clozework.items import Credit, Item, Settings, Test
from clozework.progress import Progress, silent

MAX_WORDS = 1500
MAX_GAPS = 30
MIN_SPACING = 7  # words from one gap to the next
_WORDS_A_GAP = 25
_DEFAULT_MOST = 12
_TRIED = 3
_TOO_COMMON = 5.25  # Zipf frequency of words such as "just", "able" and "idea"
_NEW_WORD_BONUS = 2.5


@dataclass(frozen=True)
class Passage:
    test: Test
    difficulty: float  # 0 to 1: the estimated share of gaps that a fluent reader would miss unaided


@dataclass(frozen=True)
class _Spot:
    """A word that could be gapped, as an item of its own sentence."""

    item: Item
    offset: int  # of that sentence in the passage
    place: int  # in words
    is_new: bool


def gap_passage(
    generator: Generator,
    text: str,
    settings: Settings,
    *,
    gaps: int | None = None,
    progress: Progress = silent,
) -> Passage:
    """Spreads gaps evenly over the text. The first sentence stays whole, to set the scene."""
    settings = settings.with_method("calibrated")
    text, length = text.strip(), len(word_spans(text))
    if length > MAX_WORDS:
        raise ClozeworkError(f"The passage has {length:,} words; cut it to {MAX_WORDS:,} or fewer.")
    if gaps is not None and not 1 <= gaps <= MAX_GAPS:
        raise ClozeworkError(f"A passage can have from 1 to {MAX_GAPS} gaps, not {gaps}.")
    spots = _spots(generator, text, settings)
    count = gaps or max(1, min(_DEFAULT_MOST, length // _WORDS_A_GAP))
    chosen: list[_Spot] = []
    for number in range(count if spots else 0):
        progress("Choosing gaps", number, 2 * count)
        span = spots[-1].place + 1 - spots[0].place
        stretch = [
            spot
            for spot in spots
            if (spot.place - spots[0].place) * count // span == number
            and not (chosen and spot.place - chosen[-1].place < MIN_SPACING)
        ]
        chosen += _best(generator, stretch, [spot.item for spot in chosen], settings)
    if not chosen:
        raise ClozeworkError("No word here makes a fair gap. Use a longer passage.")

    test = Test(settings.type, _stretches(text, chosen), passage=True)
    test_type, posed, shares = type_named(settings.type), [], []

    def read(item: Item) -> tuple[float, Item]:
        (unaided,), (new,) = generator.score([item], settings), generator.pose([item], settings)
        # With more context, too few wrong options may be left. The sentence's own then stay.
        return unaided.score or 0.0, new if test_type.is_usable(generator.tools, new) else item

    for share, item in in_order(read, in_context(test)):
        shares.append(share)
        posed.append(item)
        progress("Reading each gap in the whole passage", len(chosen) + len(posed), 2 * len(chosen))
    bank = test_type.bank(
        generator.tools, posed, random.Random(f"{settings.seed} {text}"), checked=True
    )
    return Passage(replace(out_of_context(test, posed), bank=bank), 1 - fmean(shares))


def _spots(generator: Generator, text: str, settings: Settings) -> list[_Spot]:
    article = read_article(text, generator.library.word_levels, level=settings.level)
    spans = word_spans(text)
    places = {start: place for place, (start, _) in enumerate(spans)}
    pieces = (part for a, b in spans for part in re.split("['’-]", text[a:b]))
    uses = Counter(map(lexicon.family, pieces))
    sentences = sentence_spans(text)
    # A title has no full stop, so the scene is set by the first sentence that has one.
    opening = next((end for _, end in sentences if text[end - 1] in '.!?"”'), 0)
    return [
        _Spot(
            Item(
                word=use.word,
                sentence=text[start:end],
                start=use.start - start,
                end=use.end - start,
                level=article.level,
                word_level=use.level,
                credit=Credit("Your own passage"),
            ),
            start,
            places[use.start],
            use.is_new,
        )
        for start, end in sentences
        for use in article.words
        if max(start, opening) <= use.start < end
        and text[use.start].islower()
        and zipf(use.word) < _TOO_COMMON
        and uses[lexicon.family(use.word)] == 1
    ]


def _best(
    generator: Generator, spots: Sequence[_Spot], earlier: Sequence[Item], settings: Settings
) -> list[_Spot]:
    """The best spot that has one defensible answer beside the earlier gaps, if any has."""
    scores = generator.tools.judge().proposals([gap_of(spot.item) for spot in spots])
    promise = {
        spot: score.log_probability + _NEW_WORD_BONUS * spot.is_new
        for spot, score in zip(spots, scores, strict=True)
    }
    test_type = type_named(settings.type)
    ranked = sorted(spots, key=lambda spot: -promise[spot])
    for start in (0, _TRIED):
        tried = ranked[start : start + _TRIED]
        posed = zip(generator.pose([spot.item for spot in tried], settings), tried, strict=True)
        for item, spot in sorted(
            posed, key=lambda pair: -(pair[0].score or 0) - 0.15 * pair[1].is_new
        ):
            if (
                test_type.is_usable(generator.tools, item)
                and not test_type.faults(generator.tools, item)
                and not any(test_type.clash(generator.tools, item, other) for other in earlier)
            ):
                return [replace(spot, item=item)]
    return []


def _stretches(text: str, spots: Sequence[_Spot]) -> tuple[Item, ...]:
    """Cuts the text into one stretch a gap, at the start of a sentence where it can."""
    starts = [spot.offset + spot.item.start for spot in spots]
    cuts = [0]
    for spot, start, previous in zip(spots[1:], starts[1:], starts, strict=False):
        cuts.append(spot.offset if spot.offset > previous else start)
    return tuple(
        replace(
            spot.item,
            id="",
            sentence=text[cut:end],
            start=start - cut,
            end=start - cut + len(spot.item.answer),
        )
        for spot, start, cut, end in zip(spots, starts, cuts, [*cuts[1:], len(text)], strict=True)
    )
