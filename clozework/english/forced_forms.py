"""Whether the rest of a sentence forces a verb's form, as "yesterday" does the past simple."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from clozework.english.clauses import Clause, clause_of, text_of, times_of
from clozework.english.conjugation import Person, Tense, is_irregular, regularized
from clozework.english.tagger import Tagged, tagged
from clozework.english.verb_phrases import VerbPhrase
from clozework.english.vocabulary import dictionary_entry

T = Tense


class Reason(StrEnum):
    """data/grammar/points.toml names these."""

    FINISHED_TIME = "finished time"
    UNTIL_NOW = "until now"
    RIGHT_NOW = "right now"
    HABIT = "habit"
    INTERRUPTED = "interrupted"
    EARLIER_PAST = "earlier past"
    TIME_CLAUSE = "time clause"
    FIRST_CONDITIONAL = "first conditional"
    SECOND_CONDITIONAL = "second conditional"
    THIRD_CONDITIONAL = "third conditional"
    WISH = "wish"
    GERUND = "gerund"
    INFINITIVE = "infinitive"
    BARE = "bare infinitive"
    AFTER_A_MODAL = "after a modal"
    PAST_STORY = "past story"
    PRESENT_TEXT = "present text"


@dataclass(frozen=True)
class Forcing:
    reason: Reason
    errors: tuple[Tense, ...]  # that learners put here, and that the grammar rules out
    maybe: tuple[Tense, ...] = ()  # that the grammar allows, if the meaning does


# fmt: off
_STATES = frozenset("""be have know believe like love hate want need prefer seem mean own belong
    understand remember cost contain consist depend include exist matter realize""".split())  # noqa: SIM905
_BEFORE_A_GERUND = frozenset("""enjoy avoid finish mind suggest keep practice practise consider
    imagine miss deny admit risk quit dislike recommend""".split())  # noqa: SIM905
_PREPOSITIONS = frozenset("""without by for of about at in on after before from despite
    worth""".split())  # noqa: SIM905
_BEFORE_AN_INFINITIVE = frozenset("""want decide hope promise refuse manage agree afford offer
    learn plan expect fail pretend seem choose arrange aim tend threaten deserve wish""".split())  # noqa: SIM905
_WITH_AN_OBJECT = frozenset("""want ask tell allow advise invite encourage persuade remind expect
    teach force order warn enable""".split())  # noqa: SIM905
_ADJECTIVES = frozenset("""able unable ready willing likely unlikely impossible possible necessary
    important eager enough how order""".split())  # noqa: SIM905
# fmt: on
_DAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_MONTH = "january|february|march|april|may|june|july|august|september|october|november|december"
_YEAR = r"(?:1\d\d\d|20[01]\d|202[0-4])\b"
_FINISHED = re.compile(
    rf"\byesterday\b(?! 's)|\bago\b|\bin (?:(?:{_MONTH}) |the )?{_YEAR}|\bin the 1\d\d0s"
    rf"|(?<!the )\blast (?:night|week(?:end)?|month|year|summer|winter|spring|{_DAY}|{_MONTH})"
    r"\b(?! 's)"
)
_SINCE = re.compile(
    rf"\bsince (?:{_YEAR}|last |then|yesterday|this morning|{_DAY}|{_MONTH}|childhood"
    r"|\w+ (?:was|were)\b)"
    r"|\bso far (?!away|from|that)|\b(?:in|over|for) the (?:last|past) \w+ (?:year|month|week|day)s"
)
_NOW = re.compile(r"\bright now\b|\bat the moment\b|^(?:look|listen) [,!]")
_HABIT = re.compile(
    rf"\bevery (?:\w+ )?(?:day|morning|evening|night|week(?:end)?|month|year|summer|{_DAY})"
    r"|\b(?:usually|always|often|sometimes|never)\b|\b(?:once|twice|times) a \w+"
)
_WHETHER = re.compile(r"\b(?:as|even|(?:ask|know|knew|wonder|see|sure|check)\w*(?: \w+)?) if\b")
_ONE_OR_MANY = re.compile(
    r"\b(?:team|family|government|class|staff|crowd|audience|committee|band|crew|group|company"
    r"|couple|public|council|jury|club|none|neither|majority|number|data)\b.*_"
)
_WILL = re.compile(r"(?:\bwill|'ll|\bwo n't) ")
_WOULD = re.compile(r"\bwould (?!(?:n't |not )?(?:\w+ )?(?:have|like|mind|rather)\b)")
_WOULD_HAVE = re.compile(r"\b(?:would|could) (?:n't |not |never )?have (?!an? |the |to |more )")


def forcing(phrase: VerbPhrase, earlier: str = "") -> Forcing | None:
    """`earlier` is the sentence before, where the learner sees it."""
    found = _finite(phrase, earlier) if phrase.is_finite else _not_finite(phrase)
    if found and (phrase.verb.base in _STATES or phrase.verb.passive):
        return replace(found, maybe=tuple(t for t in found.maybe if "continuous" not in t))
    return found


def learner_errors(phrase: VerbPhrase, forced: Forcing) -> list[str]:
    """Wrong forms of the verb, likeliest first."""
    verb = phrase.verb
    wrong = [verb.in_tense(tense).written() for tense in forced.errors]
    other = Person.OTHER if verb.person is Person.ONE else Person.ONE
    slips = [replace(verb, person=other).written()]
    if verb.passive:
        slips.append(replace(verb, passive=False).written())
    elif verb.tense is T.PAST and verb.negative and verb.base != "be":
        slips.append(f"didn't {replace(verb, negative=False)}")
    elif verb.tense is T.PAST and verb.base not in ("be", "have", "do") and is_irregular(verb.base):
        slips.append(regularized(verb.base))
    spare = [] if verb.negative else [str(replace(verb, tense=T.GERUND)), verb.base]
    errors = dict.fromkeys((*wrong[:1], *reversed(slips), *wrong[1:], *spare))
    right = {verb.in_tense(tense).written() for tense in (verb.tense, *forced.maybe)}
    return [error for error in errors if error not in right]


def _not_finite(phrase: VerbPhrase) -> Forcing | None:
    verb, before = phrase.verb, phrase.before
    if not before or verb.negative or verb.adverb:
        return None
    last = before[-1].word.lower()
    after_a_verb = _verbs(before[-1])
    has_object = before[-1].tag in ("PRP", "NNP") or last in ("her", "people")
    over_an_object = _verbs(before[-2]) if has_object and len(before) > 1 else set()
    if last == "'s" or text_of(before).endswith(("if possible ", "if necessary ")):
        return None
    if verb.tense is T.GERUND and not verb.passive and not _describes_a_noun(phrase):
        if last in _PREPOSITIONS or after_a_verb & _BEFORE_A_GERUND:
            looks_back = last in ("after", "for", "without", "despite") or after_a_verb & {
                "deny",
                "admit",
            }
            maybe = (T.PERFECT_GERUND,) if looks_back else ()
            return Forcing(Reason.GERUND, (T.INFINITIVE, T.BARE, T.PARTICIPLE, T.PRESENT), maybe)
    elif verb.tense is T.INFINITIVE:
        if (
            after_a_verb & _BEFORE_AN_INFINITIVE
            or over_an_object & _WITH_AN_OBJECT
            or last in _ADJECTIVES
        ):
            return Forcing(Reason.INFINITIVE, (T.GERUND, T.BARE, T.PARTICIPLE, T.PRESENT))
    elif verb.tense is T.BARE and verb.passive and before[-1].tag == "MD":
        return Forcing(Reason.AFTER_A_MODAL, (T.PARTICIPLE, T.INFINITIVE, T.GERUND))
    elif verb.tense is T.BARE and over_an_object & {"make", "let"}:
        return Forcing(Reason.BARE, (T.INFINITIVE, T.GERUND, T.PAST))
    return None


def _describes_a_noun(phrase: VerbPhrase) -> bool:
    """As "running" does in "of running water"."""
    following = phrase.after[:1]
    return any(word.tag.startswith("NN") for word in following) and phrase.before[-1].word != "by"


def _verbs(word: Tagged) -> set[str]:
    bases = dictionary_entry(word.word.lower()).get("VERB", ())
    return set(bases) if word.tag.startswith("VB") else set()


def _finite(phrase: VerbPhrase, earlier: str) -> Forcing | None:
    clause, following = clause_of(phrase), text_of(phrase.after)
    is_a_helper = phrase.verb.base in ("use", "go", "suppose") and following.startswith("to ")
    is_a_helper &= any(word.tag == "VB" for word in phrase.after[1:2])
    if is_a_helper or not (clause.has_subject or clause.opener in ("and", "but", "who")):
        return None
    whole, said = f"{text_of(phrase.before)}_ {following}", str(phrase.verb)
    persons = {str(replace(phrase.verb, person=person)) for person in Person}
    if len(persons) > 1 and _ONE_OR_MANY.search(clause.text):
        return None
    if re.search(r"\b(?:if|unless|wish|wishes)\b", whole):
        takes_was_or_were = said.split()[0] in ("was", "were")
        if takes_was_or_were or _WHETHER.search(whole):
            return None
        return next(_conditions(phrase, clause), None)
    return next(_times(phrase, clause, earlier), None)


def _times(phrase: VerbPhrase, clause: Clause, earlier: str) -> Iterator[Forcing]:
    """Each that applies, surest first."""
    tense, others = phrase.verb.tense, text_of(clause.others)
    around = times_of(clause.others)
    if tense is T.PAST and _FINISHED.search(clause.text) and "since " not in clause.text + others:
        yield Forcing(Reason.FINISHED_TIME, (T.PRESENT_PERFECT, T.PRESENT), (T.PAST_CONTINUOUS,))
    perfects = {T.PRESENT_PERFECT, T.PRESENT_PERFECT_CONTINUOUS}
    if tense in perfects and clause.is_main and _SINCE.search(clause.text):
        errors = (T.PRESENT, T.PRESENT_CONTINUOUS, T.PAST_CONTINUOUS)
        yield Forcing(Reason.UNTIL_NOW, errors, tuple(perfects - {tense}))
    if tense is T.PRESENT_CONTINUOUS and _NOW.search(clause.text):
        yield Forcing(Reason.RIGHT_NOW, (T.PRESENT, T.PAST))
    if tense is T.PRESENT and clause.opener in ("when", "until") and _WILL.search(others):
        yield Forcing(Reason.TIME_CLAUSE, (T.WILL, T.PAST), (T.PRESENT_PERFECT,))
    if tense is T.PAST_PERFECT and around == {T.PAST} and "by the time " in others:
        yield Forcing(Reason.EARLIER_PAST, (T.PRESENT_PERFECT, T.PRESENT), (T.PAST,))
    is_interrupted = clause.opener == "while" or text_of(clause.later).startswith("when ")
    if tense is T.PAST_CONTINUOUS and around == {T.PAST} and is_interrupted:
        yield Forcing(Reason.INTERRUPTED, (T.PRESENT_CONTINUOUS, T.PRESENT), (T.PAST,))
    # Speech has a time of its own, and what is reported or described may still be true.
    if '"' in others or not (clause.is_main or clause.opener in ("when", "while", "until")):
        return
    around = around or times_of(tagged(earlier) if not re.search('["“”]', earlier) else ())
    if tense is T.PRESENT and around == {T.PRESENT}:
        reason = (
            Reason.HABIT
            if _HABIT.search(f"{phrase.verb.adverb} {clause.text}")
            else Reason.PRESENT_TEXT
        )
        yield Forcing(reason, (T.PAST, T.PRESENT_PERFECT, T.WILL), (T.PRESENT_CONTINUOUS,))
    if tense is T.PAST and around == {T.PAST}:
        maybe = (T.PAST_CONTINUOUS, T.PAST_PERFECT)
        yield Forcing(Reason.PAST_STORY, (T.PRESENT, T.PRESENT_PERFECT), maybe)


def _conditions(phrase: VerbPhrase, clause: Clause) -> Iterator[Forcing]:
    tense, others = phrase.verb.tense, text_of(clause.others)
    if clause.opener in ("if", "unless"):
        if tense is T.PRESENT and _WILL.search(others):
            errors = (T.WILL, T.PAST, T.WOULD)
            yield Forcing(Reason.FIRST_CONDITIONAL, errors, (T.PRESENT_CONTINUOUS,))
        if tense is T.PAST and _WOULD.search(others):
            errors = (T.WOULD, T.PRESENT, T.WILL)
            yield Forcing(Reason.SECOND_CONDITIONAL, errors, (T.PAST_PERFECT,))
        if tense is T.PAST_PERFECT and _WOULD_HAVE.search(others):
            yield Forcing(Reason.THIRD_CONDITIONAL, (T.WOULD, T.PRESENT_PERFECT, T.PRESENT))
    elif re.search(r"\bwish(?:es)? (?:that )?(?:i|you|s?he|we|they|it) $", text_of(phrase.before)):
        if tense in (T.PAST, T.PAST_PERFECT):
            other = T.PAST if tense is T.PAST_PERFECT else T.PAST_PERFECT
            yield Forcing(Reason.WISH, (T.PRESENT, T.WILL, T.PRESENT_PERFECT), (other,))
    elif clause.is_main and re.search(r"\b(?:if|unless)\b", others):
        times = times_of(clause.others)
        is_unreal_past = re.search(r"\bhad\b", others) and any(
            w.tag == "VBN" for w in clause.others
        )
        if tense is T.WILL and times == {T.PRESENT}:
            errors = (T.WOULD, T.PAST, T.WOULD_HAVE)
            yield Forcing(Reason.FIRST_CONDITIONAL, errors, (T.GOING_TO, T.PRESENT))
        if tense is T.WOULD and times == {T.PAST} and not is_unreal_past:
            yield Forcing(Reason.SECOND_CONDITIONAL, (T.WILL, T.PRESENT, T.PRESENT_PERFECT))
        if tense is T.WOULD_HAVE and is_unreal_past:
            yield Forcing(Reason.THIRD_CONDITIONAL, (T.WILL, T.PAST_PERFECT, T.PAST), (T.WOULD,))
