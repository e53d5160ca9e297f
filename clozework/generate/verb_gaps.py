"""Verb gaps: where a text forces a verb's form, and which other forms its gap would take."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from clozework.english.conjugation import (
    NOT_FINITE,
    Person,
    Tense,
    Verb,
    as_built,
    every_form,
    read_cue,
)
from clozework.english.forced_forms import Forcing, Reason, forcing
from clozework.english.forms import inflections
from clozework.english.tagger import tag_at
from clozework.english.text import sentence_spans, words
from clozework.english.verb_phrases import VerbPhrase, verb_phrases
from clozework.english.vocabulary import dictionary_entry, zipf
from clozework.generate.tools import Tools, like_answer
from clozework.items import Item

# Only the tense of the verbs around it forces the form, so the judge reads the other tenses too.
BY_THE_TEXT = frozenset((Reason.PAST_STORY, Reason.PRESENT_TEXT, Reason.HABIT))
_TAUGHT_TENSES = (
    *(Tense.PRESENT, Tense.PAST, Tense.PRESENT_CONTINUOUS, Tense.PAST_CONTINUOUS),
    *(Tense.PRESENT_PERFECT, Tense.PAST_PERFECT, Tense.WILL, Tense.WOULD),
)
_WITHOUT_TENSE = (Tense.INFINITIVE, Tense.GERUND, Tense.BARE, Tense.PARTICIPLE)
_FAR_BEHIND = -10.0  # the lead of an answer where the grammar asks for another form


@dataclass(frozen=True)
class VerbGap:
    start: int  # in the whole text
    end: int
    phrase: VerbPhrase
    forced: Forcing | None

    @property
    def is_signalled(self) -> bool:
        """Whether a word such as "since" or "enjoy" forces the form."""
        return self.forced is not None and self.forced.reason not in BY_THE_TEXT

    @property
    def appeal(self) -> float:
        """Higher where the learner has more to work out, and the answer is surer."""
        verb = self.phrase.verb
        is_the_cue = str(verb) == verb.base
        return 1.5 * self.is_signalled + 0.5 * verb.passive - is_the_cue - (verb.base == "be")


@dataclass(frozen=True)
class OtherForm:
    words: str
    lead: float  # of the answer over it
    tense: Tense | None = None  # if the grammar allows it as well as the answer


def verb_gaps(text: str) -> Iterator[VerbGap]:
    """Those whose form is forced, by rules alone. `other_forms` has the judge confirm one."""
    return (gap for gap in _all_gaps(text) if gap.forced)


def both_have_a_tense(first: str, second: str) -> bool:
    """In one sentence, each of two such verbs may be all that shows the other's time."""
    return not any(re.fullmatch(r"(?:to|be|being) .+|\w+ing", verb) for verb in (first, second))


def cue_for(item: Item) -> str:
    """Empty if its gap holds no verb."""
    if gap := _exactly_at(item):
        return gap.phrase.verb.cue
    for word in words(item.answer.replace("n’t", "").replace("n't", ""))[::-1]:
        is_a_verb = tag_at(item.sentence, item.start + item.answer.lower().rfind(word))[:2] == "VB"
        if is_a_verb and (bases := dictionary_entry(word).get("VERB")):
            return "not / " * bool(re.search(r"n['’]t\b|\bnot\b", item.answer)) + max(
                bases, key=zipf
            )
    return ""


def other_forms(tools: Tools, item: Item) -> list[OtherForm]:
    """The forms of the item's cue that its sentence does not rule out by grammar alone."""
    gap, cued = _exactly_at(item), read_cue(item.cue)
    allowed: dict[str, Tense] = {}
    offered = [part.strip().lower() for part in item.cue.split("/")]
    if len(offered) > 1 and item.answer.lower() in offered:  # "(is / are)" is a choice
        forms = offered
    elif gap and gap.forced and cued and cued.base == gap.phrase.verb.base:
        verb, forced = gap.phrase.verb, gap.forced
        allowed = {verb.in_tense(tense).written(): tense for tense in forced.maybe}
        doubted = forced.errors[:2] if forced.reason in BY_THE_TEXT else ()
        forms = [*allowed, *(verb.in_tense(tense).written() for tense in doubted)]
        forms += [replace(verb, passive=False).written()] * verb.passive  # "it opened in 1990"
    elif cued and (own := every_form(cued).get(as_built(item.answer, cued.base))):
        forms = _taught_forms(gap.phrase.verb if gap and gap.phrase.verb.base == own.base else own)
    else:  # a noun, an adjective, or a key that is no form of its cue
        forms = inflections(cued.base if cued else item.cue.lower())
    answer = as_built(item.answer, cued.base) if cued else item.answer.lower()
    forms = [f for f in dict.fromkeys(forms) if (as_built(f, cued.base) if cued else f) != answer]
    asked_for = () if gap and gap.forced else [form for form in forms if _is_signalled(item, form)]
    return [
        OtherForm(
            like_answer(item, form), _FAR_BEHIND if form in asked_for else lead, allowed.get(form)
        )
        for form, lead in zip(forms, tools.leads(item, forms), strict=True)
    ]


def _all_gaps(text: str) -> Iterator[VerbGap]:
    earlier = ""
    for start, end in sentence_spans(text):
        sentence = text[start:end]
        for phrase in verb_phrases(sentence):
            yield VerbGap(
                start + phrase.start, start + phrase.end, phrase, forcing(phrase, earlier)
            )
        earlier = sentence


def _exactly_at(item: Item) -> VerbGap | None:
    gaps = _all_gaps(item.sentence)
    return next((gap for gap in gaps if (gap.start, gap.end) == (item.start, item.end)), None)


def _taught_forms(verb: Verb) -> list[str]:
    tenses: tuple[Tense, ...] = _WITHOUT_TENSE if verb.tense in NOT_FINITE else _TAUGHT_TENSES
    if verb.tense in (Tense.PRESENT, Tense.PAST) and not (verb.negative or verb.subject):
        tenses += _WITHOUT_TENSE  # "work" and "worked" may be either
    other = Person.OTHER if verb.person is Person.ONE else Person.ONE
    slips = (replace(verb, person=other), replace(verb, passive=not verb.passive))
    return [form.written() for form in (*map(verb.in_tense, tenses), *slips)]


def _is_signalled(item: Item, form: str) -> bool:
    """Whether the sentence asks for that form, and rules out the item's own."""
    sentence = item.before + form + item.after
    gap = _exactly_at(replace(item, sentence=sentence, end=item.start + len(form)))
    own = _exactly_at(item)
    if not (own and gap and gap.forced and gap.is_signalled):
        return False
    return own.phrase.verb.tense not in (gap.phrase.verb.tense, *gap.forced.maybe)
