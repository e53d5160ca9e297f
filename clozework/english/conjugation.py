"""A verb in each tense, and every way of typing it."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache
from itertools import product

from clozework.english.spelling import other_spellings
from clozework.english.text import normal
from clozework.english.vocabulary import dictionary_entry, zipf


class Tense(StrEnum):
    """With the forms that have no tense, such as the gerund."""

    PRESENT = "present simple"
    PAST = "past simple"
    PRESENT_CONTINUOUS = "present continuous"
    PAST_CONTINUOUS = "past continuous"
    PRESENT_PERFECT = "present perfect"
    PAST_PERFECT = "past perfect"
    PRESENT_PERFECT_CONTINUOUS = "present perfect continuous"
    PAST_PERFECT_CONTINUOUS = "past perfect continuous"
    WILL = "will"
    GOING_TO = "going to"
    WOULD = "would"
    WOULD_HAVE = "would have"
    INFINITIVE = "infinitive"
    BARE = "bare infinitive"
    GERUND = "gerund"
    PERFECT_GERUND = "perfect gerund"
    PARTICIPLE = "past participle"


class Person(StrEnum):
    SPEAKER = "I"
    ONE = "he, she or it"
    OTHER = "you, we or they"


_NOW, _THEN = "VBP", "VBD"
_BE_ING, _HAVE_ED = ("be", "VBG"), ("have", "VBN")
# The first word's form, then each helping word with the form that it asks of the next.
_BUILT: dict[Tense, tuple[str, tuple[tuple[str, str], ...]]] = {
    Tense.PRESENT: (_NOW, ()),
    Tense.PAST: (_THEN, ()),
    Tense.PRESENT_CONTINUOUS: (_NOW, (_BE_ING,)),
    Tense.PAST_CONTINUOUS: (_THEN, (_BE_ING,)),
    Tense.PRESENT_PERFECT: (_NOW, (_HAVE_ED,)),
    Tense.PAST_PERFECT: (_THEN, (_HAVE_ED,)),
    Tense.PRESENT_PERFECT_CONTINUOUS: (_NOW, (_HAVE_ED, _BE_ING)),
    Tense.PAST_PERFECT_CONTINUOUS: (_THEN, (_HAVE_ED, _BE_ING)),
    Tense.WILL: ("VB", (("will", "VB"),)),
    Tense.GOING_TO: (_NOW, (_BE_ING, ("go", "VB"), ("to", "VB"))),
    Tense.WOULD: ("VB", (("would", "VB"),)),
    Tense.WOULD_HAVE: ("VB", (("would", "VB"), _HAVE_ED)),
    Tense.INFINITIVE: ("VB", (("to", "VB"),)),
    Tense.BARE: ("VB", ()),
    Tense.GERUND: ("VBG", ()),
    Tense.PERFECT_GERUND: ("VBG", (_HAVE_ED,)),
    Tense.PARTICIPLE: ("VBN", ()),
}
NOT_FINITE = frozenset(list(Tense)[list(Tense).index(Tense.INFINITIVE) :])
_BE = {_NOW: ("am", "is", "are"), _THEN: ("was", "was", "were")}
# Where the dictionary's first spelling is old-fashioned, or belongs to another verb.
_USUAL = {
    ("be", "VBD"): ("were",),
    ("dive", "VBD"): ("dived", "dove"),
    ("dive", "VBN"): ("dived",),
    ("fit", "VBD"): ("fit", "fitted"),
    ("fit", "VBN"): ("fit", "fitted"),
    ("prove", "VBN"): ("proved", "proven"),
    ("lie", "VBD"): ("lay", "lied"),
    ("lie", "VBN"): ("lain", "lied"),
    ("get", "VBN"): ("got", "gotten"),
    ("bear", "VBN"): ("born", "borne"),
    ("hang", "VBD"): ("hung",),
    ("hang", "VBN"): ("hung",),
    ("wake", "VBD"): ("woke",),
    ("wake", "VBN"): ("woken",),
}
_TWO_VERBS = ("lie", "bear")
_RAREST, _RAREST_VARIANT = 2.3, 1.3  # in Zipf frequency: at all, and below the usual spelling
MID_ADVERBS = frozenset(
    "already also always ever just never often rarely sometimes still usually".split()  # noqa: SIM905
)
_HELPERS = "am|is|are|was|were|has|have|had|do|does|did|will|would|could|should|must|can"
_NEGATED = {"will": "won't", "can": "can't", "am": "am not"}
_CLITICS = {"am": "'m", "is": "'s", "are": "'re", "has": "'s", "have": "'ve", "had": "'d"}
_CLITICS |= {"will": "'ll", "would": "'d"}
_PRONOUNS = "i|you|he|she|it|we|they|there"
_TAKES_A_CLITIC = re.compile(rf"(?i)\b(?:{_PRONOUNS}|who|that) $")
_TAKES_AN_S = re.compile(r"(?<!\band)(?<=[a-rt-y]) $")


@dataclass(frozen=True)
class Verb:
    """What a cue gives, such as "not / see" or "you / ever / be", and the form that it takes."""

    base: str
    tense: Tense = Tense.BARE
    person: Person = Person.OTHER
    passive: bool = False
    negative: bool = False
    adverb: str = ""
    subject: str = ""  # of a question, where it stands inside the verb

    @property
    def cue(self) -> str:
        parts = (self.subject, "not" * self.negative, self.adverb, self.base)
        return " / ".join(filter(None, parts))

    def __str__(self) -> str:
        tag, helpers = _BUILT[self.tense]
        main, *particles = self.base.split()
        chain = [*helpers, *[("be", "VBN")] * self.passive, (main, "")]
        is_finite = self.tense not in NOT_FINITE
        if is_finite and len(chain) == 1 and main != "be" and (self.negative or self.subject):
            chain.insert(0, ("do", "VB"))
        said = []
        for verb, next_tag in chain:
            said.append(_inflected(verb, tag, self.person))
            tag = next_tag
        inside = ["not" * self.negative, self.subject, self.adverb]
        at = is_finite and (len(said) > 1 or main == "be")
        return " ".join(filter(None, [*said[:at], *inside, *said[at:], *particles]))

    def in_tense(self, tense: Tense) -> "Verb":
        return replace(self, tense=tense)

    def written(self) -> str:
        """As a coursebook would: "doesn't like"."""
        return _contracted(str(self))


def read_cue(cue: str) -> Verb | None:
    """From "live", "not / see", "never be" or "you, like". None if it names no verb."""
    parts = [part for part in map(str.strip, re.split(r"[/,+]", cue)) if part]
    said = " ".join(parts).split()
    negative = "not" in map(str.lower, said)
    adverb = next((word for word in said if word.lower() in MID_ADVERBS), "")
    kept = (
        " ".join(word for word in part.split() if word.lower() not in ("not", adverb.lower()))
        for part in parts
    )
    rest = [re.sub("(?i)^to ", "", part) for part in kept if part]
    if len(rest) == 1 and re.match(rf"(?i)(?:{_PRONOUNS}) ", rest[0]):
        rest = rest[0].split(maxsplit=1)
    for base in reversed(rest):
        main = base.split()[0].lower()
        if main in dictionary_entry(main).get("VERB", ()):
            subject = " ".join(part for part in rest if part != base)
            return Verb(base.lower(), negative=negative, adverb=adverb.lower(), subject=subject)
    return None


@lru_cache(maxsize=2000)
def every_form(verb: Verb) -> dict[str, Verb]:
    """By its words. Where two forms are spelled alike, the plainer."""
    found: dict[str, Verb] = {}
    for passive, tense, person in product((False, True), Tense, Person):
        if not (verb.subject and tense in NOT_FINITE):
            form = replace(verb, tense=tense, person=person, passive=passive)
            found.setdefault(str(form), form)
    return found


def as_built(words: str, base: str) -> str:
    """The verb's words as `Verb` would build them: uncontracted, and in their usual spelling."""
    main, *particles = base.split()
    said = _expanded(normal(words)).split()
    if particles and said[-len(particles) :] == particles and len(said) > len(particles):
        return " ".join((as_built(" ".join(said[: -len(particles)]), main), *particles))
    *helpers, last = said
    for tag in ("VBN", "VBD", "VBG") if helpers else ("VBD", "VBN", "VBG"):
        if last in _spellings(main, tag):
            return " ".join((*helpers, _spellings(main, tag)[0]))
    return " ".join((*helpers, last))


def ways_to_type(answer: str, base: str, before: str) -> list[str]:
    """The answer first, then contracted and in full, and in each spelling: "hasn't learnt"."""
    full = _expanded(answer.replace("’", "'"))
    ways = [full, _contracted(full)]
    first, _, rest = full.partition(" ")
    is_main_verb = first.startswith("ha") and not rest  # "She's a car" is not "She has a car".
    takes = _TAKES_AN_S if first in ("is", "has") else _TAKES_A_CLITIC
    if first in _CLITICS and takes.search(before) and not is_main_verb:
        ways.append(f"{_CLITICS[first]} {rest}".strip())
    if first == "will" and re.search(r"(?i)\b(?:I|we) $", before):
        ways.append(f"shall {rest}")
    ways += [way.replace("would have", "would've") for way in ways]
    # "Why didn't you come?" is "Why did you not come?" in full, and never "did not you".
    ways = [re.sub(rf"(?i) not ({_PRONOUNS})\b", r" \1 not", way) for way in ways]
    *helpers, last = full.split()
    main, spellings = base.split()[0], [last, *other_spellings(last, "verb")]
    is_participle = bool(helpers) or re.search(r"(?:'ve|ha(?:ve|s|d)(?:n't)?) $", before)
    usual = _spellings(main, "VBN" if is_participle else "VBD")
    spellings += usual if last in usual and main not in _TWO_VERBS else ()
    respelled = (re.sub(rf"\b{re.escape(last)}$", own, way) for own in spellings for way in ways)
    return list(dict.fromkeys((answer, *respelled)))


def regularized(base: str) -> str:
    """The past that a learner would make by rule: "goed"."""
    if re.search("[^aeiou]y$", base):
        return f"{base[:-1]}ied"
    doubled = base[-1] if re.fullmatch("[^aeiou]+[aeiou][^aeiouwxy]", base) else ""
    return f"{base.removesuffix('e')}{doubled}ed"


def is_irregular(base: str) -> bool:
    pasts = _spellings(base, _THEN)
    return not any(past.endswith("ed") and len(past) > len(base) for past in pasts)


def _expanded(words: str) -> str:
    words = re.sub(r"(?i)\b(w)on't", r"\1ill not", re.sub(r"(?i)\b(c)an't", r"\1an not", words))
    return words.replace("n't", " not").replace("would've", "would have")


def _contracted(words: str) -> str:
    def contract(match: re.Match[str]) -> str:
        helper = match[1]
        return helper[0] + _NEGATED.get(helper.lower(), f"{helper}n't")[1:]

    return re.sub(rf"(?i)^({_HELPERS}) not\b", contract, words)


def _inflected(verb: str, tag: str, person: Person) -> str:
    if verb == "be" and tag in _BE:
        return _BE[tag][list(Person).index(person)]
    if tag == _NOW and person is Person.ONE:
        return _spellings(verb, "VBZ")[0]
    return verb if tag in (_NOW, "VB") else _spellings(verb, tag)[0]


@lru_cache(maxsize=20_000)
def _spellings(verb: str, tag: str) -> tuple[str, ...]:
    """Those in use, commonest first."""
    from lemminflect import getInflection

    if (verb, tag) in _USUAL:
        return _USUAL[verb, tag]
    listed = getInflection(verb, tag) or (verb,)
    pasts = getInflection(verb, _THEN)
    if tag == "VBN" and (listed[0] in pasts or listed[0].endswith("ed")):
        listed = pasts  # the dictionary gives the participle only one of their spellings
    if verb in listed:
        return (verb,)
    first, *others = sorted(listed, key=zipf, reverse=True)
    least = max(_RAREST, zipf(first) - _RAREST_VARIANT)
    return (first, *(form for form in others if zipf(form) > least and form.isalpha()))
