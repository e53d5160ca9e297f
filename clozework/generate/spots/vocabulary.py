"""Gaps on content words: for a bank or first letters, for near-synonyms, for forms of a word."""

from collections.abc import Iterator

from clozework.english import families, forms
from clozework.english.tagger import tagged
from clozework.english.vocabulary import zipf
from clozework.generate import near_synonyms
from clozework.generate.article import testable_spans
from clozework.generate.options import near_synonyms_of
from clozework.generate.spots.base import PassageText, Spot, is_guessed
from clozework.generate.tools import Tools, gap_of
from clozework.generate.verb_gaps import verb_gaps
from clozework.items import Item

_TOO_COMMON = 5.25  # Zipf frequency of words such as "just", "able" and "idea"
_RARE = 3.3  # few readers can call up a rarer word, even with help
_CALLED_FOR, _WELL_AHEAD, _WRONG_OPTIONS = 0.1, 9.0, 3
_USUAL_ENOUGH = 0.2  # of a word's uses; in a rarer form, the tagger may well have erred
_LEADING_ON = ("IN", "TO", "RP")


def content_words(source: PassageText) -> Iterator[Spot]:
    """Words at the class's level that the text uses once."""
    for start, end, word, form, _ in _words(source):
        if source.uses(word) == 1:
            appeal = source.suits_the_level(word) - 2 * (zipf(word) >= _TOO_COMMON)
            appeal -= max(0, _RARE - zipf(word)) + 0.7 * (form == "RB")
            yield Spot(start, end, appeal, forms.word_class(form))


def confusable_words(source: PassageText) -> Iterator[Spot]:
    """Words with near-synonyms come first, above all where the next word depends on them."""
    for start, end, word, form, next_tag in _words(source):
        appeal = 0.4 * source.suits_the_level(word) - 0.7 * (source.uses(word) > 1)
        if near_synonyms.of(word, form) and forms.forms_of(word).get(form, 1) >= _USUAL_ENOUGH:
            appeal += 3 + 1.2 * (next_tag in _LEADING_ON) + 0.3 * form.startswith("VB")
        elif source.uses(word) > 1 or zipf(word) >= _TOO_COMMON:
            continue
        yield Spot(start, end, appeal, forms.word_class(form))


def stands_out(tools: Tools, item: Item) -> bool:
    """Whether the sentence calls for the word, and well ahead of three of its near-synonyms."""
    if not is_guessed(_CALLED_FOR, tools, item):
        return False
    alike = list(near_synonyms_of(tools, item))
    (leads,) = tools.judge(item).rough_leads([gap_of(item, alike)])
    return not alike or sum(lead >= _WELL_AHEAD for lead in leads) >= _WRONG_OPTIONS


def derived_words(source: PassageText) -> Iterator[Spot]:
    """Exams ask for a negative and a plural among the nouns, adjectives and adverbs."""
    for start, end, word, form, _ in _words(source):
        root = families.root_of(word)
        is_inflected = forms.family(word) == forms.family(root or word)  # "amazing" may be a verb
        if not root or source.uses(word) > 1 or (is_inflected and form != "JJ"):
            continue
        kind = "negative" if families.is_negative(word) else "plural" if form == "NNS" else form[:2]
        appeal = 0.6 * source.suits_the_level(word) + (kind == "negative") + 0.3 * (form == "NNS")
        appeal -= is_inflected + 0.6 * (word == f"{root}ly") + 1.5 * (zipf(word) >= _TOO_COMMON)
        yield Spot(start, end, appeal, kind)


def forced_verbs(source: PassageText) -> Iterator[Spot]:
    for gap in verb_gaps(source.text):
        verb = gap.phrase.verb
        is_too_hard = source.above_the_class(verb.base) > 1
        yield Spot(gap.start, gap.end, gap.appeal - 2 * is_too_hard, str(verb.tense))


def _words(source: PassageText) -> Iterator[tuple[int, int, str, str, str]]:
    """Each testable word: its span, itself, its form, and the tag of the word after it."""
    testable = testable_spans(source.text)
    for first, last in source.prose:
        sentence = source.text[first:last]
        for start, end in testable:
            word = source.text[start:end]
            # A capital that opens a sentence may hide a name, as in "China is large."
            if first <= start < last and (word.islower() or word.endswith("ly")):
                form = forms.form_at(sentence, start - first, end - first)
                following = (token.tag for token in tagged(sentence) if token.start >= end - first)
                yield start, end, word.lower(), form, next(following, "")
