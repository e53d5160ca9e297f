"""Wrong words to offer beside an answer."""

from collections.abc import Iterator, Sequence

from clozework.corpus import fitness
from clozework.english import forms as lexicon
from clozework.english.text import normal, words
from clozework.generate.tools import Tools, like_answer, model_of
from clozework.generate.wrongness import excess, unlike
from clozework.items import Item
from clozework.model.interface import Gap

# The most tempting wrong words lie just inside the limits; this keeps a little clear of them.
_IDEAL_EXCESS = -2.5
_USUALLY_TRIED, _MOST_TRIED = 6, 40
_GRAMMAR_SETS = (
    "in on at to for of with from by about into over under through between against without",
    "up down out off away back over around",
    "and but or because although if unless while until so",
    "who which whose where when what why how",
    "some any many much every each both few",
    "can must should will would might shall",
    "is are was were been being am has does",
    "he she they we him them us it",
    "my your his her their our its",
    "the a an this these those",
)
_PHRASE_VERBS = "take make give get put turn look come go keep run bring set break hold call"
# A phrase among single words would give itself away.
_LINKING_PHRASES = (
    "instead of, in charge of, thanks to, as long as, by mistake, on purpose, at least, so far, "
    "apart from, such as"
)
_COMPOUNDS = (
    "bus stop, post office, alarm clock, credit card, traffic jam, orange juice, washing machine, "
    "swimming pool, address book, air force"
)


def distractors(tools: Tools, item: Item, count: int) -> list[str]:
    """Up to `count`, best first: of the answer's form and about its level, clearly wrong, and
    unlike each other."""
    chosen: list[str] = []
    for word in wrong_everywhere(tools, [item], like=item):
        if unlike(tools, word, chosen):
            chosen.append(word)
            if len(chosen) == count:
                break
    return [like_answer(item, word) for word in chosen]


def wrong_everywhere(tools: Tools, items: Sequence[Item], *, like: Item) -> Iterator[str]:
    """Words that grammar allows in the gap of `like` and that are clearly wrong in every gap,
    the most tempting first."""
    pool = lookalikes(tools, items, like)
    gaps = [
        Gap(item.before, item.after, tuple(like_answer(item, word) for word in pool))
        for item in items
    ]
    # With a capital, most words split. A first piece is at least as probable as its word, and free.
    scores = tools.models.score(model_of(like), gaps, quick=" " not in like.answer)
    margins = [
        [excess(fill, answer) for fill in score.fills]
        for item, score in zip(items, scores, strict=True)
        for answer in tools.try_words(item).fills
    ]
    ranked = sorted(
        (abs(own - _IDEAL_EXCESS), word)
        for word, own, *every in zip(pool, margins[items.index(like)], *margins, strict=True)
        if max(every) < 0
    )
    answers = [word for item in items for word in (item.answer, *item.accepted)]
    tools.meanings([*answers, *(word for _, word in ranked[:_USUALLY_TRIED])])  # in one batch
    for _, word in ranked[:_MOST_TRIED]:
        if unlike(tools, word, answers) and is_decent(items, word):
            yield word


def lookalikes(tools: Tools, items: Sequence[Item], like: Item) -> list[str]:
    """Words of the same kind as the answer of `like` that none of the items uses."""
    is_listed = tools.library.block_lists.matcher()
    is_grammar = like.answer.lower() in lexicon.FUNCTION_WORDS
    kin = normal if is_grammar else lexicon.family
    used = {kin(word) for item in items for word in (item.answer, *item.accepted)}
    if not is_grammar:
        used.update(kin(word) for item in items for word in words(item.sentence))
    return [
        word
        for word in _same_kind(tools, like)
        if lexicon.agrees_with_article(like.before, word)
        and kin(word) not in used
        and not is_listed(word)
    ]


def is_decent(items: Sequence[Item], word: str) -> bool:
    """Whether no sentence turns unfit for class when a learner tries the word in it."""
    return not any(fitness.is_blocked(item.before + word + item.after) for item in items)


def _same_kind(tools: Tools, item: Item) -> list[str]:
    head, space, rest = item.answer.lower().partition(" ")
    if rest:
        form = lexicon.usual_form(head)
        if rest.split()[0] in lexicon.FUNCTION_WORDS and lexicon.forms_of(head):
            verb_forms = [tag for tag in lexicon.forms_of(head) if tag.startswith("VB")]
            form = verb_forms[0] if verb_forms else form
        heads = [lexicon.inflect(verb, form) for verb in _PHRASE_VERBS.split() if form[:2] == "VB"]
        is_linking = not lexicon.FUNCTION_WORDS.isdisjoint(words(item.answer))
        others = _LINKING_PHRASES if is_linking else _COMPOUNDS
        return [word + space + rest for word in heads if word] or others.split(", ")
    for group in _GRAMMAR_SETS:
        if head in group.split():
            return group.split()
    form = tools.form_of(item)
    if form == lexicon.OTHER:
        return (
            _GRAMMAR_SETS[0].split()
            if head in lexicon.FUNCTION_WORDS
            else _of_form(tools, item, "NN")
        )
    return _of_form(tools, item, form)


def _of_form(tools: Tools, item: Item, form: str) -> list[str]:
    level = item.word_level or tools.library.word_levels.estimate(item.answer)
    return tools.pool(model_of(item), form, level)
