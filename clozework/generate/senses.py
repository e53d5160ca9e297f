"""Which of the lexicon's senses an entry asks for, and which one a sentence has."""

from collections.abc import Sequence

from clozework.english import forms, lexicon
from clozework.english.lexicon import Sense
from clozework.english.spelling import american
from clozework.english.text import find_word
from clozework.generate.tools import Tools, gap_of
from clozework.items import Entry, Item
from clozework.judge.senses import likeness
from clozework.model.interface import Gap


def asked_for(tools: Tools, entry: Entry, variety: str | None, use: Gap | None) -> list[Sense]:
    """The senses that suit the entry, likeliest first. A meaning or a use leaves one."""
    word_class = entry.word_class or (class_in(use) if use else "")
    senses = [s for s in lexicon.senses(entry.word) if word_class in ("", s.word_class)]
    senses.sort(key=lambda sense: bool(variety) and sense.variety not in (None, variety))
    if len(senses) > 1 and entry.meaning:
        return [_by_meaning(tools, entry.meaning, senses)]
    return [_by_use(tools, use, senses)] if len(senses) > 1 and use else senses


def sense_of(tools: Tools, item: Item) -> Sense | None:
    senses = lexicon.senses(item.answer)
    if known := written_for(item) or next((s for s in senses if s.meaning == item.meaning), None):
        return known
    senses = [sense for sense in senses if sense.word_class == class_of(item)]
    return _by_use(tools, gap_of(item), senses) if senses[1:] else next(iter(senses), None)


def written_for(item: Item) -> Sense | None:
    """The sense, if the sentence is one of its examples, written to rule out its neighbours."""
    for sense in lexicon.senses(item.answer):
        is_headword = american(item.answer) == american(sense.word)
        if is_headword and american(item.sentence) in map(american, sense.examples):
            return sense
    return None


def vouched_wrong(item: Item) -> set[str]:
    """The words that its sentence was written to rule out, in American spelling."""
    sense = written_for(item)
    return set(map(american, sense.neighbours if sense else ()))


def vouched_right(item: Item) -> list[str]:
    """Other words that the lexicon allows in its gap, in American spelling."""
    sense = written_for(item)
    marked = zip(sense.examples, sense.also_right, strict=True) if sense else ()
    return [w for text, own in marked if american(text) == american(item.sentence) for w in own]


def form_of(item: Item) -> str:
    sense = written_for(item)
    return (
        forms.BASE_FORM[sense.word_class]
        if sense
        else forms.form_at(item.sentence, item.start, item.end)
    )


def class_of(item: Item) -> str:
    return forms.word_class(form_of(item))


def class_in(use: Gap) -> str:
    start = len(use.before)
    form = forms.form_at(use.before + use.words[0] + use.after, start, start + len(use.words[0]))
    return forms.word_class(form)


def uses_of(sense: Sense) -> list[Gap]:
    return [
        Gap(text[:start], text[end:], (text[start:end],))
        for text in sense.examples
        for start, end in find_word(text, sense.word)[:1]
    ]


def _by_meaning(tools: Tools, meaning: str, senses: Sequence[Sense]) -> Sense:
    """A gloss may be a synonym, "eraser", so it is also compared with that word's own meanings."""
    said = [meaning, *(sense.meaning for sense in lexicon.senses(meaning))]
    vectors = tools.meanings([*said, *(sense.meaning for sense in senses)])
    return senses[int((vectors[len(said) :] @ vectors[: len(said)].T).max(1).argmax())]


def _by_use(tools: Tools, use: Gap, senses: Sequence[Sense]) -> Sense:
    return max(senses, key=lambda s: max(likeness(tools.models, use, uses_of(s)), default=0))
