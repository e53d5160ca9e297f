from itertools import islice

import pytest

from clozework.english import lexicon
from clozework.english.spelling import american, spelled_in, variety_of
from clozework.english.text import find_word


def test_every_sense_has_a_meaning_neighbours_and_two_sentences_that_hold_it_once():
    senses = list(lexicon.every_sense())
    assert len(senses) > 9000
    faulty = [
        sense.word
        for sense in senses
        if not sense.meaning
        or len(set(sense.neighbours) - {sense.word}) < 6
        or [len(find_word(text, sense.word)) for text in sense.examples] != [1, 1]
    ]
    assert faulty == []


def test_a_word_is_found_by_any_form_or_spelling():
    assert {sense.word for sense in lexicon.senses("Colours")} == {"color"}
    assert {sense.word for sense in lexicon.senses("gave up")} == {"give up"}
    assert {sense.word_class for sense in lexicon.senses("book")} == {"noun", "verb"}
    assert lexicon.senses("xqzt") == []


@pytest.mark.parametrize(
    ("american_text", "british_text"),
    [
        ("My favorite colors are gray and red.", "My favourite colours are grey and red."),
        ("We traveled ten meters and apologized.", "We travelled ten metres and apologised."),
        (
            "You must practice, because practice helps.",
            "You must practise, because practice helps.",
        ),
        (
            "Neighbors seized the prize at Pearl Harbor.",
            "Neighbours seized the prize at Pearl Harbor.",
        ),
        ("The size of the surprise was an exercise.", "The size of the surprise was an exercise."),
    ],
)
def test_a_text_goes_from_one_variety_to_the_other_and_back(american_text, british_text):
    assert spelled_in("british", american_text) == british_text
    assert spelled_in("american", british_text) == american_text


def test_respelling_a_lexicon_sentence_changes_no_word_into_another():
    for sense in list(lexicon.every_sense())[::20]:
        for text in sense.examples:
            assert american(spelled_in("british", text)) == american(text)


def test_only_a_word_with_two_spellings_tells_a_lists_variety():
    found = [variety_of(word) for word in ("colour", "center", "kitchen", "program", "tire")]
    assert found == ["british", "american", None, None, None]


def test_rings_of_neighbours_repeat_no_word():
    (giraffe,) = lexicon.senses("giraffe")
    first, second = islice(lexicon.rings_around(giraffe), 2)
    words = [giraffe.word, *giraffe.neighbours, *first, *second]
    assert first and second and len(set(words)) == len(words)
