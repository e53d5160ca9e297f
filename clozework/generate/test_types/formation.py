"""Word formation: To her ___ (DISAPPOINT), it rained."""

from dataclasses import replace

from clozework.english import families, forms
from clozework.english.sounds import agrees_with_article
from clozework.english.spelling import BRITISH, american, spelled_in, variety_of
from clozework.english.text import normal
from clozework.english.vocabulary import zipf
from clozework.generate.senses import form_of
from clozework.generate.test_types.base import TestType, accepting, may_also_fit
from clozework.generate.tools import Tools, like_answer
from clozework.items import Answering, Item
from clozework.judge.judge import RIVAL_LEAD

_SAFE_LEAD = 4.0
_HELP_OF_A_ROOT = 200.0  # it leaves a handful of words to choose from
_MOST_TRIED = 4  # words formed from one root
_OTHER_FORMS = {"NN": ("NNS",), "NNS": ("NN",), "VBD": ("VBZ", "VB"), "VBZ": ("VBD",)}


class Formation(TestType):
    label = heading = "Word formation"
    instruction = "Use the word in capitals to form a word that fits the gap."
    answered_by = Answering.TYPING
    no_item = "It is not formed from another word, or a second word of its family also fits."

    def words_for(self, word: str) -> list[str]:
        """A root is tested by the words that are formed from it."""
        family = families.relatives(word)
        if families.root_of(word):
            return [word]
        if not family:
            return []
        root = family[0]
        formed = (each for each in family[1:] if forms.family(each) != forms.family(root))
        commonest = sorted(formed, key=lambda each: each.endswith("ly") - zipf(each))
        return [spelled_in(variety_of(word), each) for each in commonest[:_MOST_TRIED]]

    def help_given(self, item: Item) -> float:
        return _HELP_OF_A_ROOT

    def pose(self, tools: Tools, item: Item) -> Item:
        item = replace(item, cue=item.cue or _cue(item))
        leads = relatives_in_gap(tools, item)
        # Nothing tells the learner whether "improvement" or "improvements" is wanted.
        own = (word for word in leads if families.member(word) == families.member(item.answer))
        return accepting(item, (word for word in own if leads[word] < RIVAL_LEAD))

    def is_usable(self, tools: Tools, item: Item) -> bool:
        return bool(item.cue)

    def faults(self, tools: Tools, item: Item) -> list[str]:
        if american(item.cue) == american(item.answer):
            return [f'"{item.answer}" is the word in capitals, unchanged.']
        return [
            may_also_fit(word, item)
            for word, lead in relatives_in_gap(tools, item).items()
            if lead < _SAFE_LEAD and not item.is_right(word)
        ]


def relatives_in_gap(tools: Tools, item: Item, *, any_class: bool = False) -> dict[str, float]:
    """The other words that a learner could form from the cue, with the answer's lead over each."""
    form, answer = form_of(item), american(item.answer)
    own = families.member(answer) or forms.family(answer)
    classes = {forms.word_class(form)} | (families.classes_of(own) if form[:2] == "VB" else set())
    formed = [
        (forms.inflect(relative, form) if form in _OTHER_FORMS else None) or relative
        for relative in families.relatives(item.cue) or families.relatives(answer)
        if relative != own and (any_class or classes & families.classes_of(relative))
    ]
    inflected = (forms.inflect(own, other) for other in _OTHER_FORMS.get(form, ()))
    others = [
        like_answer(item, spelled_in(variety_of(item.answer), word))
        for word in dict.fromkeys((*formed, *inflected))
        if word
        and word not in (answer, american(item.cue))
        and agrees_with_article(item.before, word)
    ]
    return dict(zip(others, tools.leads(item, others), strict=True))


def _cue(item: Item) -> str:
    root = " " not in item.answer and (
        families.root_of(item.answer) or families.guess_root(item.answer)
    )
    if not root:
        return ""
    british = spelled_in(BRITISH, root)
    keeps_spelling = british != root and british[:-1] in normal(item.answer)
    is_british = keeps_spelling or BRITISH in (item.settings.variety, variety_of(item.answer))
    return (british if is_british else root).upper()
