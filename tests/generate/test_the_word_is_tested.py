import calendar

import pytest

from clozework.api import open_generator
from clozework.cefr import band
from clozework.english import lexicon
from clozework.english.text import words
from clozework.errors import ClozeworkError
from clozework.items import Entry, Settings

CHOICE = Settings(type="choice")


def items(generator, entries, settings=CHOICE, **options):
    batch = generator.generate(entries, settings, **options)
    assert batch.missing == ()
    return [item for test in batch.tests for item in test.items]


def test_options_are_words_that_a_learner_could_confuse(generator):
    day, animal = items(generator, ["Thursday", "giraffe"])
    assert set(day.options) <= set(calendar.day_name)
    assert set(day.rivals).isdisjoint(day.options)
    assert set(animal.options) - {"giraffe"} <= set(lexicon.senses("giraffe")[0].neighbours)
    assert len(day.options) == len(animal.options) == 4


def test_a_class_or_a_meaning_picks_the_sense(generator):
    verb, noun, rubber = items(generator, ["book (v)", "book (n)", "rubber (eraser)"])
    assert (verb.word, verb.word_class, noun.word_class) == ("book", "verb", "noun")
    assert "pencil" in rubber.meaning


def test_a_meaning_or_translation_can_be_the_clue(generator):
    entries = [Entry("kitchen", translation="Küche"), Entry("hotel", translation="Hotel")]
    shown = items(generator, entries, Settings(type="finish", clue="translation"))
    assert [item.clue for item in shown] == ["Küche", ""]
    (item,) = items(generator, ["kitchen"], Settings(type="finish", clue="meaning"))
    assert item.clue == item.meaning == lexicon.senses("kitchen")[0].meaning


@pytest.mark.parametrize(
    ("typed", "variety", "answers"),
    [
        (["colour", "apologise"], None, ["colour", "apologise"]),
        (["color", "apologize"], "british", ["colour", "apologise"]),
        (["colour", "apologise"], "american", ["color", "apologize"]),
    ],
)
def test_one_variety_holds_for_answers_and_sentences(generator, typed, variety, answers):
    found = items(generator, typed, Settings(type="choice", variety=variety))
    assert [item.answer for item in found] == answers
    other = {"favorite", "gray"} if answers[0] == "colour" else {"favourite", "grey"}
    assert other.isdisjoint(words(" ".join(item.sentence for item in found)))


def test_options_are_not_above_the_class(generator):
    levels = generator.library.word_levels
    found = items(generator, ["milk", "happy", "swim"], Settings(type="choice", level="A1"))
    assert {band(levels.of_headword(word)) for item in found for word in item.options} == {0}


def test_options_can_come_from_the_teachers_own_list(generator):
    listed = ["kitchen", "umbrella", "ticket", "elephant", "river", "pencil"]
    kitchen = items(generator, listed, Settings(type="choice", own_options=True))[0]
    assert set(kitchen.options) <= set(listed)


def test_another_seed_and_a_second_sentence_give_other_sentences(generator):
    one, two = (items(generator, ["kitchen"], Settings(type="choice", seed=s))[0] for s in (1, 2))
    assert one.sentence != two.sentence
    batch = generator.generate(["kitchen"], CHOICE, per_word=2)
    assert [len(test.items) for test in batch.tests] == [1, 1]
    assert {test.items[0].sentence for test in batch.tests} == {one.sentence, two.sentence}


def test_a_test_keeps_to_one_unit(generator):
    units = {"kitchen": "1", "milk": "2", "umbrella": "1", "ticket": "2"}
    batch = generator.generate([Entry(word, unit=unit) for word, unit in units.items()], CHOICE)
    assert [[units[item.word] for item in test.items] for test in batch.tests] == [
        ["1"] * 2,
        ["2"] * 2,
    ]


def test_a_blocked_word_and_a_spent_one_are_named_as_such(library_of):
    sentence = "Always brush your teeth before you go to bed."
    generator = library_of(sentence)
    (spent,) = generator.generate(["teeth"], Settings(), avoid=[sentence]).missing
    assert "used or rejected" in spent.reason
    generator.library.block_lists.save("ours", ["tooth"])
    (blocked,) = generator.generate(["teeth"], Settings()).missing
    assert "blocked" in blocked.reason


BOOK = [
    "We cook all our meals in the kitchen at home.",
    "It is raining hard, so take an umbrella with you.",
]


@pytest.mark.parametrize("method", ["calibrated", "frequency"])
def test_sentences_can_come_from_one_source_alone(workspace, equip, generator, method):
    own = open_generator(equip(workspace), generator.models)
    own.library.add_text("\n".join(BOOK), name="Unit 3")
    settings = Settings(method=method, type="dictation", source="unit 3")
    batch = own.generate(["umbrella", "giraffe"], settings)
    assert [item.sentence for test in batch.tests for item in test.items] == BOOK[1:]
    assert [missing.word for missing in batch.missing] == ["giraffe"]
    assert '"unit 3"' in batch.missing[0].reason
    with pytest.raises(ClozeworkError, match="Unit 3"):
        own.generate(["umbrella"], Settings(method=method, source="Unit 4"))
