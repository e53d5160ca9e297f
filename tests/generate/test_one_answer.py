import random
from dataclasses import replace

import pytest
from fairness import assert_no_answer_is_shown, assert_sound_bank

from clozework.english import forms, lexicon, sounds
from clozework.english.text import find_word
from clozework.generate import METHODS, merit
from clozework.generate.gapped import gapped_item
from clozework.generate.options import also_fitting
from clozework.generate.test_types import type_named
from clozework.generate.test_types.finish import others_with_its_letters
from clozework.items import Settings, Test
from clozework.model.names import MASKED

WORDS = ["kitchen", "borrow", "umbrella", "thirsty", "library", "swim", "ticket"]


def posed(generator, sentence, answer, test_type):
    return generator.pose([gapped_item(sentence, answer)], Settings(type=test_type))[0]


@pytest.mark.parametrize("count", [1, 2, 4, 7])
def test_any_number_of_words_makes_sound_drag_tests(generator, count):
    batch = generator.generate(WORDS[:count], Settings())
    assert sorted(item.word for test in batch.tests for item in test.items) == sorted(WORDS[:count])
    for test in batch.tests:
        assert min(count, 2) <= len(test.items) <= 3
        assert len(set(test.bank)) == 5
        assert_sound_bank(test)


def test_word_class_alone_does_not_solve_a_bank(generator):
    for test in generator.generate(WORDS, Settings(same_class=True)).tests:
        assert len({item.word_class for item in test.items}) == 1
        for item in test.items:
            classes = [set(map(forms.word_class, forms.forms_of(word))) for word in test.bank]
            assert sum(item.word_class in kinds for kinds in classes) >= 3


def test_a_gap_with_no_article_gets_a_spare_word_that_needs_none(generator):
    gaps = {
        "hike": "My feet hurt after our long ___ along the forest path.",
        "hiking": "For ___ on mountain paths, you need strong boots and a map.",
        "passport": "At the border, the officer put a stamp in my ___.",
    }
    items = generator.score([gapped_item(text, word) for word, text in gaps.items()], Settings())
    bank = type_named("drag").bank(generator.tools, items, random.Random(0), checked=True)
    assert [word for word in bank if word.endswith("ing") and word != "hiking"]


def test_a_synonym_is_never_offered_as_wrong(generator):
    big = ("They live in a ___ house.", "big")
    assert not {"large", "huge", "small", "nice"} & set(posed(generator, *big, "choice").options)
    assert not "large".startswith(posed(generator, *big, "finish").hint)

    items = [gapped_item(*big), gapped_item("The shirt is too ___ for me.", "large")]
    tests = generator.assemble(items, Settings())
    assert [len(test.items) for test in tests] == [1, 1]
    assert all(len({"big", "large"} & set(test.bank)) == 1 for test in tests)
    (problem,) = generator.problems(replace(tests[0], bank=("big", "large")))
    assert '"large" may also fit' in problem


@pytest.mark.parametrize("method", METHODS)
def test_an_article_does_not_give_the_answer_away(generator, method):
    items = [
        gapped_item("She ate an ___.", "apple"),
        gapped_item("He locked the door with his ___.", "key"),
        gapped_item("The baby drank warm ___ from a bottle.", "milk"),
    ]
    for test in generator.assemble(items, Settings(method=method)):
        assert "apple" not in test.bank or sum(word[0] in "aeiou" for word in test.bank) >= 2
    options = posed(generator, "She ate an ___.", "apple", "choice").options
    assert all(sounds.agrees_with_article("an ", option) for option in options)


def test_options_share_the_answers_form(generator):
    item = posed(
        generator, "Yesterday she ___ a letter to her aunt and posted it.", "wrote", "choice"
    )
    assert len(set(item.options)) == 4
    assert all("VBD" in forms.forms_of(option) for option in item.options)


def test_finish_gives_the_fewest_letters_and_never_most_of_the_word(generator):
    assert posed(generator, "Open your ___, it is raining.", "umbrella", "finish").hint == "um"
    assert len(posed(generator, "I would like a cup of ___.", "cocoa", "finish").hint) == 2
    for test in generator.generate(WORDS, Settings(type="finish")).tests:
        for item in test.items:
            assert item.answer.startswith(item.hint)
            assert 0 < len(item.hint) <= len(item.answer) / 2


def test_the_letters_given_are_no_rival_answer_by_themselves(generator):
    sentence = "When I married Anna, her dad became my ___."
    item = replace(gapped_item(sentence, "father-in-law"), hint="father")
    assert "father" not in others_with_its_letters(generator.tools, item)


def test_the_other_spelling_is_accepted(generator):
    for test_type in ("finish", "dictation"):
        item = posed(generator, "What is your favourite ___, red or blue?", "colour", test_type)
        assert item.is_right("color")


def test_a_homophone_is_not_a_fair_answer(generator):
    def problems(sentence):
        return generator.problems(
            Test("dictation", (posed(generator, sentence, "flour", "dictation"),))
        )

    assert "sounds the same" in problems("Where did you put the ___?")[0]
    assert problems("Mix two cups of ___ with sugar and eggs.") == []


def test_a_word_that_sounds_different_is_no_rival_in_a_dictation(generator):
    assert posed(generator, "I bought a new ___.", "lamp", "drag").rivals
    item = posed(generator, "I bought a new ___.", "lamp", "dictation")
    assert item.rivals == generator.rescore(Test("dictation", (item,))).items[0].rivals == ()


def test_no_item_gives_away_another(library_of):
    generator = library_of(
        "The dentist told me to brush my teeth twice a day.",
        "My tooth hurts, so I must see the dentist today.",
    )
    batch = generator.generate(["dentist", "brush"], Settings(type="finish"))
    for test in batch.tests:
        assert_no_answer_is_shown(test)
    sentences = [item.sentence for test in batch.tests for item in test.items]
    assert len(set(sentences)) == len(sentences) == 2


def test_another_sentence_keeps_the_rest_of_the_test(generator):
    (test,) = generator.generate(["kitchen", "umbrella", "library"], Settings()).tests
    changed = generator.another(test, test.items[0])
    assert changed.items[1:] == test.items[1:]
    assert changed.items[0].word == test.items[0].word
    assert changed.items[0].sentence != test.items[0].sentence
    assert_sound_bank(changed)


@pytest.mark.parametrize("method", METHODS)
def test_answers_that_are_rivals_never_share_a_bank(generator, method):
    items = [
        gapped_item("They live in a ___ house.", "big"),
        gapped_item("He won a very ___ amount of money.", "large"),
    ]
    assert [len(test.items) for test in generator.assemble(items, Settings(method=method))] == [
        1,
        1,
    ]


def test_forms_of_be_are_wrong_options_for_each_other(generator):
    options = posed(generator, "Yesterday the children ___ very tired.", "were", "choice").options
    assert len(options) == 4
    assert {"is", "am", "been", "being", "was"} & set(options)


@pytest.mark.parametrize(
    ("sentence", "answer"),
    [
        ("The race was hard, but she refused to ___.", "give up"),
        ("A tall man sat ___ me, so I could not see the screen.", "in front of"),
    ],
)
def test_a_phrase_stands_among_phrases(generator, sentence, answer):
    options = posed(generator, sentence, answer, "choice").options
    assert len(options) == 4
    assert all(" " in option for option in options)


def test_a_colleagues_model_is_not_fetched(generator):
    theirs = Settings(model="/Users/maria/tuned")
    item = replace(gapped_item("I drink ___.", "tea"), settings=theirs, model=f"{theirs.model}@1")
    (test,) = generator.assemble([item], Settings())
    assert test.items[0].model.startswith(MASKED)
    original = replace(test, items=(item,))
    assert generator.problems(original) == []
    assert generator.rescore(original).items[0].score == test.items[0].score


def test_two_spellings_of_a_word_make_one_item(generator):
    batch = generator.generate(["don't", "Don’t"], Settings(method="frequency"))
    assert [item.word for test in batch.tests for item in test.items] == ["don't"]


@pytest.mark.parametrize("relative", ["unhappy", "happiness", "happier"])
def test_a_relative_of_the_answer_rules_a_sentence_out(relative):
    assert merit.is_ruled_out(gapped_item(f"She was ___ to read the word {relative}.", "happy"))
    assert not merit.is_ruled_out(gapped_item("She was ___ to read what happened.", "happy"))


def test_a_name_is_no_use_of_the_word():
    def is_ruled_out(sentence):
        return merit.is_ruled_out(replace(gapped_item(sentence, "Van"), word="van"))

    assert is_ruled_out("___ Gogh painted those famous yellow flowers.")
    assert not is_ruled_out("___ drivers often park in front of our house.")


def test_a_noun_before_a_preposition_is_not_taken_for_a_phrasal_verb(library_of):
    right = "We must check in at the airport two hours before the flight."
    generator = library_of(right, "I will put a check in the envelope to pay for the books.")
    (test,) = generator.generate(["check in"], Settings(type="finish", threshold=0)).tests
    assert test.items[0].sentence == right


def test_a_word_that_the_lexicon_also_allows_is_never_marked_wrong(generator):
    marked = (
        (sense.word, text, others)
        for sense in lexicon.every_sense()
        for text, others in zip(sense.examples, sense.also_right, strict=True)
        if others
    )
    sample = random.Random(0).sample(list(marked), 6)
    for word, text, others in sample:
        ((start, end),) = find_word(text, word)
        item = posed(generator, f"{text[:start]}___{text[end:]}", text[start:end], "finish")
        assert all(item.is_right(other) or not other.startswith(item.hint) for other in others)
        assert also_fitting(generator.tools, item, others) == list(others)
