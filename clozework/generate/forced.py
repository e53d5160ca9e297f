"""Items whose sentence forces a form: those of a grammar point, and those of a listed verb."""

import random
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice

from clozework.corpus import starter
from clozework.corpus.library import Sentence
from clozework.english import forms, lexicon
from clozework.english.conjugation import read_cue
from clozework.english.grammar import Example, Point, point_named, points
from clozework.english.spelling import american, spelled_in
from clozework.english.text import sentence_spans, words
from clozework.errors import ClozeworkError
from clozework.generate import merit
from clozework.generate.concurrency import stop_if_abandoned
from clozework.generate.search import NoItem
from clozework.generate.test_types import type_named
from clozework.generate.tools import Tools
from clozework.generate.verb_gaps import verb_gaps
from clozework.items import Credit, Entry, Item, Settings
from clozework.judge.naturalness import naturalness

_OWN_TEXT = Credit("Your own text")
_SAMPLE = 150  # sentences for each word that is looked up
_MOST_FAILURES = 12  # in a row, after which the library is taken to have no more
_LEAST_NATURAL = 0.7
_FEWEST_WORDS, _MOST_WORDS = 5, 30
_ERROR_LEAD = 3.0  # the rules say that it is wrong, and the judge need only agree


def is_forced(settings: Settings) -> bool:
    """Whether the grammar decides the answer, so that no method or threshold has a say."""
    return bool(settings.grammar) or settings.type == "verb"


def point_for(settings: Settings) -> Point:
    point = point_named(settings.grammar or "")
    if settings.type not in point.types:
        raise ClozeworkError(
            f'The grammar point "{point.name}" makes tests of the type '
            f"{' or '.join(point.types)}, not {settings.type}."
        )
    return point


def point_items(
    tools: Tools, settings: Settings, text: str | None, is_avoided: Callable[[str], bool]
) -> Iterator[Item]:
    """From the teacher's text if there is one. Otherwise the point's own, then the library's."""
    point = point_for(settings)
    maker = _FormItems(tools, Entry(point.name), settings, is_avoided)
    if text is not None:
        own = (" ".join(text[start:end].split()) for start, end in sentence_spans(text))
        sentences = [Sentence(each, "", _OWN_TEXT, "") for each in own]
        yield from maker.confirmed(maker.found(sentences, point.found_in))
        raise NoItem("Your text has no more sentences that force this form. Use a longer one.")
    yield from maker.written((point, example) for example in point.examples)
    looked_up = maker.looked_up(word for part in point.parts for word in part.search)
    yield from maker.confirmed(maker.natural(maker.found(looked_up, point.found_in)))
    raise NoItem("The library has no more sentences that force this form. Add more sentences.")


def verb_items(
    tools: Tools, entry: Entry, settings: Settings, is_avoided: Callable[[str], bool]
) -> Iterator[Item]:
    """Any form of the verb. Of a phrase, such as "give up", the gap holds the verb."""
    first, *rest = american(entry.word).removeprefix("to ").replace("[", "").replace(
        "]", ""
    ).split() or [""]
    base = first if read_cue(first) else forms.family(first)
    if not read_cue(base) or entry.word_class not in ("", "verb"):
        raise NoItem("It is not a verb. Choose another test type for it.")

    def is_its(example: Example) -> bool:
        cued = read_cue(american(example.cue)) if example.cue else None
        return bool(cued and cued.base == base) and words(example.after)[: len(rest)] == rest

    def found_in(sentence: str) -> Iterator[Example]:
        for gap in verb_gaps(sentence):
            parts = sentence[: gap.start], sentence[gap.start : gap.end], sentence[gap.end :]
            if is_its(example := Example(*parts, (), gap.phrase.verb.cue)):
                yield example

    def appeal(item: Item) -> float:
        return max(gap.appeal for gap in verb_gaps(item.sentence) if gap.start == item.start)

    maker = _FormItems(tools, entry, settings, is_avoided)
    of_verbs = (point for point in points().values() if point.forced_by)
    yield from maker.written((p, e) for p in of_verbs for e in p.examples if is_its(e))
    level = entry.level or tools.library.word_levels.estimate(base)
    senses = lexicon.senses(" ".join((base, *rest))) if tools.library.has_starter() else []
    examples = [
        Sentence(e, level, starter.CREDIT, starter.NAME) for s in senses for e in s.examples
    ]
    looked_up = maker.looked_up(" ".join((form, *rest)) for form in forms.inflections(base))
    found = islice(maker.found(chain(examples, looked_up), found_in), _SAMPLE)
    yield from maker.confirmed(maker.natural(sorted(found, key=appeal, reverse=True)))
    raise NoItem(
        'No sentence in the library forces one form of it, as "yesterday" or "since" would. '
        "Add more sentences, or type one of your own."
    )


def _stands_alone(sentence: str) -> bool:
    """Not a heading, a very long sentence, or a piece of a longer quotation."""
    is_whole = len(re.findall('["“”]', sentence)) % 2 == 0 and re.search(r"[.!?]\W*$", sentence)
    return bool(is_whole) and _FEWEST_WORDS <= len(words(sentence)) <= _MOST_WORDS


class _FormItems:
    """Each sentence is offered once."""

    def __init__(
        self, tools: Tools, entry: Entry, settings: Settings, is_avoided: Callable[[str], bool]
    ) -> None:
        self._tools, self._entry, self._settings = tools, entry, settings
        self._type, self._library = type_named(settings.type), tools.library
        self._is_avoided, self._offered = is_avoided, set[str]()
        self._chance = random.Random(f"{settings.seed or 0} {entry.word}")

    def written(self, examples: Iterable[tuple[Point, Example]]) -> Iterator[Item]:
        """They need no model. Those that suit the class come first."""
        items = [
            self._item(example, Sentence(example.sentence, point.level, starter.CREDIT, ""))
            for point, example in (examples if self._library.has_starter() else ())
            if self._can_pose(example) and self._library.allows(example.sentence)
        ]
        self._chance.shuffle(items)
        for item in sorted(items, key=lambda item: not self._suits_the_class(item)):
            if self._is_new(item):
                self._offered.add(item.sentence)
                yield self._type.pose(self._tools, item)

    def looked_up(self, phrases: Iterable[str]) -> list[Sentence]:
        seed = self._settings.seed or 0
        found = (self._library.find(phrase, limit=_SAMPLE, seed=seed) for phrase in phrases)
        sentences = list(dict.fromkeys(chain.from_iterable(found)))
        self._chance.shuffle(sentences)
        return sentences

    def found(
        self, sentences: Iterable[Sentence], found_in: Callable[[str], Iterable[Example]]
    ) -> Iterator[Item]:
        for sentence in sentences:
            stop_if_abandoned()
            if _stands_alone(sentence.text):
                for example in filter(self._can_pose, found_in(sentence.text)):
                    yield replace(self._item(example, sentence), options=example.errors)

    def natural(self, items: Iterable[Item]) -> Iterator[Item]:
        """Those of the library's that a teacher would print."""
        for item in items:
            if self._is_new(item) and self._suits_the_class(item) and self._is_natural(item):
                yield item

    def confirmed(self, items: Iterable[Item]) -> Iterator[Item]:
        """Posed, where the judge agrees with the rules."""
        failures = 0
        for item in filter(self._is_new, items):
            stop_if_abandoned()
            errors = item.options if self._settings.type == "choice" else ()
            item = self._type.pose(self._tools, replace(item, options=()))
            is_clear = min(self._tools.leads(item, errors), default=_ERROR_LEAD) >= _ERROR_LEAD
            if is_clear and not self._type.faults(self._tools, item):
                failures = 0
                self._offered.add(item.sentence)
                yield replace(item, model=self._tools.judge().name)
            elif (failures := failures + 1) == _MOST_FAILURES:
                return

    def _is_natural(self, item: Item) -> bool:
        if item.credit == starter.CREDIT:
            return self._library.allows(item.sentence)
        (is_fit,) = self._library.fit([item.sentence])
        return is_fit and naturalness(self._tools.models, [item.sentence])[0] >= _LEAST_NATURAL

    def _suits_the_class(self, item: Item) -> bool:
        return merit.suits_the_class(item, self._library.word_levels)

    def _is_new(self, item: Item) -> bool:
        return item.sentence not in self._offered and not self._is_avoided(item.sentence)

    def _can_pose(self, example: Example) -> bool:
        return bool(example.cue) or self._settings.type != "verb"

    def _item(self, example: Example, source: Sentence) -> Item:
        settings, entry = self._settings, self._entry
        before, answer, after, cue = (
            spelled_in(settings.variety, part)
            for part in (example.before, example.answer, example.after, example.cue)
        )
        return Item(
            word=entry.word,
            sentence=before + answer + after,
            start=len(before),
            end=len(before) + len(answer),
            level=source.level or None,
            word_class="other" if settings.grammar else "verb",
            credit=source.credit,
            settings=settings,
            cue=cue if settings.type == "verb" else "",
            entry=None if entry == Entry(entry.word) else entry,
        )
