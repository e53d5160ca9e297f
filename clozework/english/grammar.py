"""The grammar points of data/grammar: their own sentences, and their gaps in any other."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from clozework.english.conjugation import is_irregular
from clozework.english.forced_forms import forcing, learner_errors
from clozework.english.patterns import gaps_like
from clozework.english.spelling import american
from clozework.english.verb_phrases import VerbPhrase, verb_phrases
from clozework.english.vocabulary import dictionary_entry
from clozework.errors import unknown
from clozework.items import NO_WORD
from clozework.resources import DATA

_FOLDER = DATA / "grammar"
ERRORS = 3  # offered beside the answer
_LINE = re.compile(r"(.*)\[(.+)\](?: \((.+?)\))?(.*?)(?: \| (.+))?")


@dataclass(frozen=True)
class Example:
    """A sentence that forces one form."""

    before: str
    answer: str
    after: str
    errors: tuple[str, ...]  # that learners make
    cue: str = ""
    also: tuple[str, ...] = ()  # other right answers to the cue

    @property
    def sentence(self) -> str:
        return self.before + self.answer + self.after


@dataclass(frozen=True)
class Pattern:
    match: str  # as in english/patterns.py
    errors: tuple[str, ...] = ()  # may hold {gap}, {base}, {comparative} and {superlative}
    cue_class: str = ""  # NOUN, ADJ or ADV, if the gap's base word is its cue


@dataclass(frozen=True)
class Point:
    name: str
    title: str
    level: str
    includes: tuple[str, ...] = ()  # the points that it is a mix of
    options: tuple[str, ...] = ()  # where every gap has the same
    search: tuple[str, ...] = ()  # words by which to look for sentences in the library
    forced_by: tuple[str, ...] = ()  # reasons, as in english/forced_forms.py
    only: str = ""  # of the verbs that they force: "be", "irregular" or "passive"
    patterns: tuple[Pattern, ...] = ()

    @cached_property
    def examples(self) -> tuple[Example, ...]:
        """Those that were written for it."""
        if self.includes:
            return tuple(each for part in self.parts for each in part.examples)
        lines = (_FOLDER / f"{self.name}.txt").read_text(encoding="utf-8").splitlines()
        return tuple(map(self._example, lines))

    @property
    def parts(self) -> list["Point"]:
        return [points()[name] for name in self.includes] or [self]

    @property
    def types(self) -> tuple[str, ...]:
        """The test types that it can be set as, the usual one first."""
        is_cued = sum(bool(each.cue) for each in self.examples) >= 20
        return ("choice", "verb") if is_cued else ("choice",)

    def to_dict(self) -> dict[str, Any]:
        return {"name": self.name, "title": self.title, "level": self.level, "types": self.types}

    def found_in(self, sentence: str) -> Iterator[Example]:
        """By rules alone, which a judge should confirm."""
        for part in self.parts:
            for example in (*part._verbs(sentence), *part._words(sentence)):
                if len(example.errors) == ERRORS:
                    yield example

    def _example(self, line: str) -> Example:
        match = _LINE.fullmatch(line)
        assert match, line
        before, answers, cue, after, errors = match.groups("")
        answer, *also = answers.split("/")
        wrong = errors.split(", ") if errors else [o for o in self.options if o != answer]
        return Example(before, answer, after, tuple(wrong), cue, tuple(also))

    def _verbs(self, sentence: str) -> Iterator[Example]:
        for phrase in verb_phrases(sentence) if self.forced_by else ():
            forced = forcing(phrase)
            if forced and forced.reason in self.forced_by and self._is_its_kind(phrase):
                errors = tuple(learner_errors(phrase, forced)[:ERRORS])
                yield Example(*_cut(sentence, phrase.start, phrase.end), errors, phrase.verb.cue)

    def _is_its_kind(self, phrase: VerbPhrase) -> bool:
        verb = phrase.verb
        if verb.passive or self.only == "passive":
            return verb.passive and self.only == "passive"
        if self.only == "irregular":
            return is_irregular(verb.base) and verb.base != "be" and not verb.negative
        return self.only != "be" or verb.base == "be"

    def _words(self, sentence: str) -> Iterator[Example]:
        for pattern in self.patterns:
            for start, end in gaps_like(pattern.match, sentence):
                before, answer, after = _cut(sentence, start, end)
                if not answer:
                    answer, after = NO_WORD, f" {after}"
                forms = _forms(answer.lower(), pattern.cue_class)
                filled = (error.format_map(forms) for error in pattern.errors or self.options)
                wrong = (error for error in dict.fromkeys(filled) if error != answer.lower())
                cased = (e[0].upper() + e[1:] if answer[0].isupper() else e for e in wrong)
                if forms["base"] or not pattern.cue_class:
                    yield Example(before, answer, after, tuple(cased)[:ERRORS], forms["base"])


@cache
def points() -> dict[str, Point]:
    """By name, easiest first."""
    text = (_FOLDER / "points.toml").read_text(encoding="utf-8")
    listed = tomllib.loads(text)
    sets = listed.pop("words")

    def pattern(match: str, errors: str = "", cue_class: str = "") -> Pattern:
        match = re.sub(r"@(\w+)", lambda name: sets[name[1]], match)
        return Pattern(match, tuple(filter(None, errors.split(", "))), cue_class)

    def point(name: str, patterns: Any = (), **said: Any) -> Point:
        said = {key: tuple(each) if isinstance(each, list) else each for key, each in said.items()}
        return Point(name, patterns=tuple(pattern(*each) for each in patterns), **said)

    return {name: point(name, **said) for name, said in listed.items()}


def point_named(name: str) -> Point:
    """By its name or its title, in any letter case, and with or without a final "s"."""

    def plain(text: str) -> str:
        return re.sub(r"[\W_]+", "-", text.lower()).strip("-").removesuffix("s")

    for point in points().values():
        if plain(name) in (plain(point.name), plain(point.title)):
            return point
    raise unknown("grammar point", name, points())


def known_errors(before: str, answer: str, after: str, point: str) -> tuple[str, ...]:
    """Those of a written sentence, or else of one that the point's rules find."""
    sentence = before + (after.lstrip() if answer == NO_WORD else answer + after)
    found = point_named(point).found_in(sentence)
    here = (each for each in found if (each.before, each.answer) == (before, answer))
    example = written_example(before, answer, after) or next(here, None)
    return example.errors if example else ()


def written_example(before: str, answer: str, after: str) -> Example | None:
    """The one with that gap, in either variety's spelling."""
    return _written().get((american(before), american(answer), american(after)))


@cache
def _written() -> dict[tuple[str, str, str], Example]:
    examples = (example for point in points().values() for example in point.examples)
    return {(american(e.before), american(e.answer), american(e.after)): e for e in examples}


def _cut(sentence: str, start: int, end: int) -> tuple[str, str, str]:
    return sentence[:start], sentence[start:end], sentence[end:]


def _forms(gap: str, word_class: str) -> dict[str, str]:
    from lemminflect import getInflection

    last = gap.split()[-1]
    if word_class == "ADV":
        stems = (last.removesuffix("ly"), f"{last[:-3]}y", f"{last[:-1]}e")
        bases = tuple(stem for stem in stems if stem != last and "ADJ" in dictionary_entry(stem))
    else:
        bases = dictionary_entry(last).get(word_class, ())
    base = next((each for each in bases if each != gap), "")
    degrees = (
        next(iter(getInflection(base, tag, inflect_oov=False)), f"{word} {base}") if base else ""
        for tag, word in (("JJR", "more"), ("JJS", "most"))
    )
    return {"gap": gap, "base": base} | dict(
        zip(("comparative", "superlative"), degrees, strict=True)
    )
