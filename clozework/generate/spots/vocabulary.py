"""Gaps on content words: for a bank or first letters, for near-synonyms, for forms of a word."""

from collections.abc import Iterator
from itertools import islice

from clozework.english import families, forms
from clozework.english.tagger import tagged
from clozework.english.vocabulary import zipf
from clozework.generate import near_synonyms
from clozework.generate.article import testable_spans
from clozework.generate.options import ABSURD_LEAD, near_synonyms_of, ruled_out
from clozework.generate.spots.base import PassageText, Spot, is_guessed
from clozework.generate.tools import Tools
from clozework.generate.verb_gaps import verb_gaps
from clozework.items import Item

_TOO_COMMON = 5.25  # Zipf frequency of words such as "just", "able" and "idea"
_RARE = 3.3  # few readers can call up a rarer word, even with help
_CALLED_FOR, _WELL_AHEAD, _WRONG_OPTIONS = 0.02, 9.0, 3
_USUAL_ENOUGH = 0.2  # of a word's uses; in a rarer form, the tagger may well have erred
_LEADING_ON = ("IN", "TO")


def content_words(source: PassageText) -> Iterator[Spot]:
    """Words at the class's level that the text uses once."""
    for start, end, word, form, _ in _words(source):
        if source.uses(word) == 1:
            appeal = source.suits_the_level(word) - 2 * (zipf(word) >= _TOO_COMMON)
            appeal -= max(0, _RARE - zipf(word)) + 0.7 * (form == "RB")
            yield Spot(start, end, appeal, forms.word_class(form))


def confusable_words(source: PassageText) -> Iterator[Spot]:
    """Words with near-synonyms come first, less those apt to be in another sense than theirs:
    short and common words, plurals, and parts of compounds and phrasal verbs."""
    for start, end, word, form, (tag_before, tag_after) in _words(source):
        appeal = 0.4 * source.suits_the_level(word) - 2 * (source.uses(word) > 1)
        own_forms = forms.forms_of(word)
        if near_synonyms.of(word, form) and own_forms.get(form, 1) >= _USUAL_ENOUGH:
            is_compound = form.startswith("NN") and "NN" in (tag_before[:2], tag_after[:2])
            hides_its_tense = {"VB", "VBD"} <= own_forms.keys()  # as "cost" does
            appeal += 7 + 0.2 * min(9, len(word))
            appeal += 0.3 * ((tag_after in _LEADING_ON) + form.startswith("VB"))
            appeal -= 2 * max(0, zipf(forms.family(word)) - _TOO_COMMON)
            appeal -= 0.8 * (is_compound + (form in ("NNS", "VBG")) + (tag_before == "CD"))
            appeal -= 2 * (hides_its_tense + (tag_after == "RP"))
        elif source.uses(word) > 1 or zipf(word) >= _TOO_COMMON:
            continue
        yield Spot(start, end, appeal, forms.word_class(form))


def stands_out(tools: Tools, item: Item) -> bool:
    """Whether the sentence calls for the word, and rules out three of its near-synonyms. If two
    of those are absurd there, it has another sense or class than they have."""
    alike = near_synonyms_of(tools, item)
    behind = [lead for lead in alike.values() if lead >= _WELL_AHEAD]
    if len(behind) < _WRONG_OPTIONS or behind[1] >= ABSURD_LEAD:
        return False
    wrong = islice(ruled_out(tools, [item], alike, _WRONG_OPTIONS), _WRONG_OPTIONS)
    return is_guessed(_CALLED_FOR, tools, item) and len(list(wrong)) == _WRONG_OPTIONS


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


def _words(source: PassageText) -> Iterator[tuple[int, int, str, str, tuple[str, str]]]:
    """Each testable word: its span, itself, its form, and the tags on either side of it."""
    testable = testable_spans(source.text)
    for first, last in source.prose:
        sentence = source.text[first:last]
        for start, end in testable:
            word = source.text[start:end]
            # A capital that opens a sentence may hide a name, as in "China is large."
            if first <= start < last and (word.islower() or word.endswith("ly")):
                form = forms.form_at(sentence, start - first, end - first)
                before = (own.tag for own in tagged(sentence)[::-1] if own.end <= start - first)
                after = (own.tag for own in tagged(sentence) if own.start >= end - first)
                yield start, end, word.lower(), form, (next(before, ""), next(after, ""))
