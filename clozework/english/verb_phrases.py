"""The verbs of a sentence, each with its helping words: "has never been seen"."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from clozework.english.conjugation import (
    MID_ADVERBS,
    NOT_FINITE,
    Person,
    Tense,
    Verb,
    as_built,
    every_form,
)
from clozework.english.tagger import Tagged, tagged
from clozework.english.vocabulary import dictionary_entry, zipf

_HELPER = re.compile(
    r"am|is|are|was|were|be|been|being|ha(?:ve|s|d|ving)|do|does|did|will|wo|would"
)
_INSIDE = MID_ADVERBS | {"not", "n't"}
_PERSONS = {"i": Person.SPEAKER} | dict.fromkeys(("he", "she", "it"), Person.ONE)
_PERSONS |= dict.fromkeys(("you", "we", "they"), Person.OTHER)
_TAGS = {"VBD": Tense.PAST, "VBN": Tense.PARTICIPLE, "VB": Tense.BARE, "VBP": Tense.PRESENT}


@dataclass(frozen=True)
class VerbPhrase:
    start: int
    end: int
    verb: Verb
    before: tuple[Tagged, ...]  # the sentence's other words
    after: tuple[Tagged, ...]

    @property
    def is_finite(self) -> bool:
        return self.verb.tense not in NOT_FINITE


@lru_cache(maxsize=4096)
def verb_phrases(sentence: str) -> tuple[VerbPhrase, ...]:
    """Those that one gap could hold. "She's left" and "Did he go?" have none."""
    tokens, found, at = tagged(sentence), [], 0
    while at < len(tokens):
        last = _last_of_phrase(tokens, at)
        if last is not None and (phrase := _phrase(sentence, tokens, at, last)):
            found.append(phrase)
        at = (at if last is None else last) + 1
    return tuple(found)


def _last_of_phrase(tokens: tuple[Tagged, ...], first: int) -> int | None:
    opener = tokens[first]
    if not (opener.tag.startswith("VB") or opener.word.lower() in ("to", "will", "wo", "would")):
        return None
    last = first
    while tokens[last].word.lower() == "to" or _HELPER.fullmatch(tokens[last].word.lower()):
        following = last + 1
        while following < len(tokens) and tokens[following].word in _INSIDE:
            following += 1
        if following == len(tokens) or not tokens[following].tag.startswith("VB"):
            return following - 1  # "is not", "was never"
        last = following
    return last


def _phrase(sentence: str, tokens: tuple[Tagged, ...], first: int, last: int) -> VerbPhrase | None:
    own, before, after = tokens[first : last + 1], tokens[:first], tokens[last + 1 :]
    start, end = own[0].start, own[-1].end
    said = [token.word.lower() for token in own]
    main = next(token for token in reversed(own) if token.word not in _INSIDE)
    is_part_of_a_word = re.search(r"[\w'’-]$", sentence[:start]) or re.match(
        r"[-'’]\w", sentence[end:]
    )
    bases = dictionary_entry(main.word.lower()).get("VERB", ())
    if is_part_of_a_word or not main.tag.startswith("VB") or _is_only_a_helper(main, before, after):
        return None
    adverb = next((word for word in said if word in MID_ADVERBS), "")
    for base in sorted(bases, key=zipf, reverse=True):
        cued = Verb(base, negative=not {"not", "n't"}.isdisjoint(said), adverb=adverb)
        words = as_built(sentence[start:end], base)
        if verb := every_form(cued).get(words):
            tagged_as = verb.in_tense(_TAGS.get(main.tag, verb.tense))
            is_bare = len(own) == 1 or own[0].word == "be"
            if is_bare and str(tagged_as) == words:  # "put" may be present or past
                verb = tagged_as
            return VerbPhrase(start, end, _agreeing(verb, before), before, after)
    return None


def _is_only_a_helper(main: Tagged, before: tuple[Tagged, ...], after: tuple[Tagged, ...]) -> bool:
    """As in "Did he go?", "was badly hurt" and "Yes, I did."."""
    if not _HELPER.fullmatch(main.word.lower()):
        return False
    rest = [token for token in after if not token.tag.startswith("RB")]
    return (
        not before or not rest or rest[0].tag.startswith(("VB", ".", ",")) or rest[-1].word == "?"
    )


def _agreeing(verb: Verb, before: tuple[Tagged, ...]) -> Verb:
    """With the person of the nearest noun or pronoun, as far as the verb's own words allow."""
    nearest = next(
        (t for t in reversed(before) if t.tag.startswith("NN") or t.word.lower() in _PERSONS), None
    )
    is_plural = nearest and nearest.tag.endswith("S")
    person = _PERSONS.get(
        nearest.word.lower() if nearest else "", Person.OTHER if is_plural else Person.ONE
    )
    for each in (person, Person.OTHER, Person.ONE):
        if str(replace(verb, person=each)) == str(verb):
            return replace(verb, person=each)
    return verb
