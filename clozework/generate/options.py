"""Wrong words to offer beside an answer: ones that tempt, and that the sentence rules out."""

import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from clozework.cefr import band
from clozework.corpus import fitness
from clozework.english import forms, lexicon
from clozework.english.lexicon import Sense
from clozework.english.sounds import agrees_with_article
from clozework.english.spelling import american, other_variety, spelled_in
from clozework.english.text import normal
from clozework.generate import near_synonyms
from clozework.generate.senses import form_of, sense_of, vouched_right, vouched_wrong, written_for
from clozework.generate.tools import Tools, gap_of, like_answer
from clozework.items import Item
from clozework.judge.judge import RIVAL_LEAD
from clozework.judge.share import chance_of_fitting

# The most chance of fitting that a wrong word may have. Where the sentence was written to rule
# the word out, the judge need only not prefer it: it cannot tell Thursday from Tuesday.
_MOST_CHANCE, _MOST_CHANCE_IF_VOUCHED = 0.2, 0.98
# In a passage: leads by the masked model alone, by each model, and by the two together.
# Options are near-synonyms, which the models mark down even where they fit.
_LEADS_IN_A_BANK, _LEADS_OVER_OPTIONS = (10.0, 4.0, 13.0), (13.0, 6.0, 19.0)
ABSURD_LEAD = 17.0  # by the masked model; past it, most near-synonyms are absurd
_NEAREST = 40  # words looked up by their meaning
_RINGS = 3  # of neighbours' neighbours
_FEWEST_CLOSE, _MOST_CLOSE, _MOST_DISTANT = 4, 10, 24
_GRAMMAR_SETS = (
    "in on at to for of with from by about into over under through between against without",
    "up down out off away back over around",
    "and but or because although if unless while until so",
    "who which whose where when what why how",
    "some any many much no every each both few",
    "can must should will would might shall",
    "is are was were been being am has does",
    "he she they we him them us it",
    "my your his her their our its",
    "the a an this these those",
)
_LINKING_PHRASES = (
    "instead of, in charge of, thanks to, as long as, by mistake, on purpose, at least, so far, "
    "apart from, such as"
)


def distractors(tools: Tools, item: Item, count: int) -> list[str]:
    """Up to `count`, most tempting first. Distant words serve only if too few close ones do."""
    pool = chain(close_to(tools, item), islice(of_its_kind(tools, item), _MOST_DISTANT))
    return [like_answer(item, w) for w in islice(ruled_out(tools, [item], pool, count), count)]


def ruled_out(
    tools: Tools, items: Sequence[Item], pool: Iterable[str], wanted: int
) -> Iterator[str]:
    """The pool's words that are clearly wrong in every gap, read `wanted` at a time."""
    allowed = fit_to_offer(tools, items, pool)
    while batch := list(islice(allowed, wanted)):
        for item in items:
            fitting = also_fitting(tools, item, batch)
            batch = [word for word in batch if word not in fitting]
            tools.read_together(items, batch)  # those that the first gap has ruled out
        wanted = max(1, wanted - len(batch))
        yield from batch


def also_fitting(tools: Tools, item: Item, others: Sequence[str]) -> list[str]:
    """Those of the words that are not clearly wrong in the item's gap."""
    if tools.in_passage:
        return _fitting_in_a_passage(tools, item, others)
    vouched, right = vouched_wrong(item), vouched_right(item)
    return [
        word
        for word, lead in zip(others, tools.leads(item, others), strict=True)
        if american(word) in right
        or chance_of_fitting(lead)
        > (_MOST_CHANCE_IF_VOUCHED if american(word) in vouched else _MOST_CHANCE)
    ]


def _fitting_in_a_passage(tools: Tools, item: Item, others: Sequence[str]) -> list[str]:
    """A passage's bank has each word tried in a dozen gaps, so the masked model settles the plain
    cases. The two models' leads together part near-synonyms better than either."""
    alone, each, both = _LEADS_OVER_OPTIONS if item.settings.type == "choice" else _LEADS_IN_A_BANK
    (rough,) = tools.judge(item).rough_leads([gap_of(item, others)])
    unsettled = {w: lead for w, lead in zip(others, rough, strict=True) if lead < alone}
    read = [word for word, lead in unsettled.items() if lead >= each]
    wrong = {
        word
        for word, lead in zip(read, tools.leads(item, read), strict=True)
        if lead >= each and lead + unsettled[word] >= both
    }
    return [word for word in unsettled if word not in wrong]


def close_to(tools: Tools, item: Item) -> Iterator[str]:
    """Words that a learner could confuse with the answer, in its form and at the class's level."""
    answer = normal(item.answer)
    if tools.in_passage:
        yield from near_synonyms_of(tools, item)
    is_grammar = answer in forms.FUNCTION_WORDS and not written_for(item)  # but "a metal can"
    sense = None if is_grammar else sense_of(tools, item)
    if not sense and not forms.FUNCTION_WORDS.isdisjoint(answer.split()[:1]):
        own = (group.split() for group in _GRAMMAR_SETS if answer in group.split())
        yield from (
            _LINKING_PHRASES.split(", ") if " " in answer else next(own, _GRAMMAR_SETS[0].split())
        )
        return
    form = form_of(item)
    yield from _as_options(tools, item, _from_the_list(tools, item, form), form)
    listed = list(listed_for(tools, item)) if sense else []
    yield from _confirmed_first(tools, item, listed) if written_for(item) else listed
    if len(listed) < _FEWEST_CLOSE and not tools.in_passage:
        nearest = _nearest(tools, item, form, sense)
        yield from islice(_as_options(tools, item, nearest, form), _MOST_CLOSE)


def listed_for(tools: Tools, item: Item) -> Iterator[str]:
    """The neighbours of its sense that can be offered."""
    sense = sense_of(tools, item)
    return _as_options(tools, item, sense.neighbours if sense else (), form_of(item))


def near_synonyms_of(tools: Tools, item: Item) -> dict[str, float]:
    """Each with the answer's lead over it by the masked model. Absurd ones come last."""
    form = form_of(item)
    alike = list(_as_options(tools, item, near_synonyms.of(item.answer, form), form))
    leads = tools.judge(item).rough_leads([gap_of(item, alike)])[0] if alike else []
    return dict(sorted(zip(alike, leads, strict=True), key=lambda pair: pair[1] >= ABSURD_LEAD))


def of_its_kind(tools: Tools, item: Item) -> Iterator[str]:
    """Any words of the answer's form and at the class's level, nearest in meaning first."""
    form = form_of(item)
    yield from _as_options(tools, item, _by_meaning(tools, item, _headwords(item, form)), form)


def at_random(tools: Tools, item: Item, chance: random.Random) -> Iterator[str]:
    """The same words in any order, with no model."""
    form = form_of(item)
    pool = _headwords(item, form)
    return _as_options(tools, item, chance.sample(pool, len(pool)), form)


def fit_to_offer(tools: Tools, items: Sequence[Item], pool: Iterable[str]) -> Iterator[str]:
    """Each word once, unless it is a form of an answer, is blocked, or makes a sentence unfit."""
    is_listed, seen = tools.library.block_lists.matcher(), set[str]()
    answers = [answer for item in items for answer in (item.answer, *item.accepted)]
    for word in pool:
        kin = normal if normal(word) in forms.FUNCTION_WORDS else forms.family  # "is" is no "were"
        if not (
            word in seen
            or kin(word) in map(kin, answers)
            or is_listed(word)
            or any(fitness.is_blocked(item.before + word + item.after) for item in items)
        ):
            seen.add(word)
            yield word


def _confirmed_first(tools: Tools, item: Item, neighbours: list[str]) -> Iterator[str]:
    tools.leads(item, neighbours[:3])  # in one batch
    unsure = []
    for word in neighbours:
        if tools.leads(item, [word])[0] >= RIVAL_LEAD:
            yield word
        else:
            unsure.append(word)
    yield from sorted(unsure, key=lambda word: -tools.leads(item, [word])[0])


def _nearest(tools: Tools, item: Item, form: str, sense: Sense | None) -> Iterator[str]:
    """Its neighbours' neighbours come first, since ranking every headword takes seconds."""
    for ring in islice(lexicon.rings_around(sense) if sense else (), _RINGS):
        yield from _by_meaning(tools, item, ring)
    yield from _by_meaning(tools, item, _headwords(item, form))[:_NEAREST]


def _headwords(item: Item, form: str) -> list[str]:
    """Phrases for a phrase, since one among single words would give itself away."""
    word_class = "noun" if form == forms.OTHER else forms.word_class(form)
    pool = lexicon.headwords(word_class)
    return [w for w in pool if (" " in w) == (" " in item.answer) and w.islower()] or list(pool)


def _from_the_list(tools: Tools, item: Item, form: str) -> list[str]:
    own = [
        entry.word
        for entry in tools.word_list
        if (entry.word_class or _usual_class(entry.word)) == forms.word_class(form)
        and (" " in entry.word) == (" " in item.answer)
        and "[" not in entry.word
        and entry.unit == (item.entry.unit if item.entry else "")
    ]
    return _by_meaning(tools, item, own)[:_MOST_CLOSE]


def _usual_class(word: str) -> str:
    senses = lexicon.senses(word)
    return senses[0].word_class if senses else forms.word_class(forms.usual_form(word))


def _by_meaning(tools: Tools, item: Item, pool: Sequence[str]) -> list[str]:
    if not pool:
        return []
    likeness = tools.meanings(pool) @ tools.meanings([item.answer.lower()])[0]
    others = (pool[at] for at in (-likeness).argsort(kind="stable"))
    return [word for word in others if not _is_relative(word, item.answer.lower())]


def _is_relative(word: str, answer: str) -> bool:
    return word[:3] in answer and " " not in answer and forms.are_related(word, answer)


def _as_options(tools: Tools, item: Item, bases: Iterable[str], form: str) -> Iterator[str]:
    """Less those that level, variety or an article would rule out before the meaning does."""
    levels, settings = tools.library.word_levels, item.settings
    own = band(item.word_level or levels.estimate(item.answer))
    # With no class level to go by, a learner may have met words one band above the answer.
    highest = max(own, band(settings.level)) if settings.level else own + 1
    foreign = lexicon.words_only_in(other_variety(settings.variety)) if settings.variety else ()
    listed = {entry.word for entry in tools.word_list}
    for base in bases:
        suits = base in listed or (
            base not in foreign and band(levels.of_headword(base)) <= highest
        )
        word = suits and forms.inflect(base, form)
        if word and agrees_with_article(item.before, word):
            yield spelled_in(settings.variety, word, forms.word_class(form))
