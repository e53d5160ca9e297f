import json
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from clozework.english import forms, sounds, spelling
from clozework.errors import ClozeworkError
from clozework.generate import TEST_TYPES
from clozework.generate.article import uses_in
from clozework.generate.gapped import gapped_item
from clozework.generate.methods.base import corpus_order
from clozework.generate.target import Target, targets
from clozework.generate.tools import like_answer
from clozework.items import Item, Test


@pytest.mark.parametrize(
    ("word", "sentence", "prompt"),
    [
        ("art", "The party starts at the art museum.", "The party starts at the ___ museum."),
        ("can", "I can't go.", None),
        ("cat", "My cat likes your cat.", None),
        ("cat", "The cat lost the other cat's toy.", None),
        ("ice cream", "The ice-cream shop sells ice cream.", None),
        ("e-mail", "I read your email and sent an e-mail back.", None),
        ("don't", "I don’t know.", "I ___ know."),
        ("rain", "Rain fell all day.", "___ fell all day."),
        ("give up", "Never give up hope.", "Never ___ hope."),
        ("believe [in]", "We believe in you.", "We believe ___ you."),
        ("believe [in]", "In truth, we believe in you.", None),
        ("believe [in]", "We believe you are in town.", None),
    ],
)
def test_only_a_whole_word_is_gapped_and_the_answer_never_stays_visible(word, sentence, prompt):
    span = targets(word)[0].locate(sentence)
    assert (
        span and Item(word=word, sentence=sentence, start=span[0], end=span[1]).prompt
    ) == prompt


@given(st.lists(st.sampled_from(["art", "Art", "party", "art's", " ", "  ", ",", "é", "İ", "-"])))
def test_filling_a_gap_gives_back_the_sentence(parts):
    sentence = "".join(parts)
    if span := Target("art", "art").locate(sentence):
        item = Item(word="art", sentence=sentence, start=span[0], end=span[1])
        assert item.answer.lower() == "art"
        assert item.prompt.replace("___", item.answer) == sentence


@given(st.text(), st.text(min_size=1), st.text())
def test_a_test_survives_being_stored(before, answer, after):
    end = len(before + answer)
    item = Item(word="w", sentence=before + answer + after, start=len(before), end=end)
    test = Test("drag", (item,), (answer, "x"))
    assert Test.from_dict(json.loads(json.dumps(test.to_dict()))) == test


def test_either_apostrophe_is_right():
    assert gapped_item("I ___ know.", "don’t").is_right("Don't")
    assert gapped_item("I ___ know.", "don't").is_right("don’t ")
    assert not gapped_item("I ___ know.", "don't").is_right("dont")


@pytest.mark.parametrize(
    ("sentence", "answer"), [("No gap.", "a"), ("___ ___.", "a"), ("A ___.", "")]
)
def test_a_row_without_one_gap_and_an_answer_is_refused(sentence, answer):
    with pytest.raises(ClozeworkError, match=r"gaps|no answer"):
        gapped_item(sentence, answer)


def test_a_phrase_inflects_at_its_first_word():
    assert Target("gave up", "gave up") in targets("give up", inflect=True)
    assert Target("believes in", "in") in targets("believe [in]", inflect=True)


def test_corpora_are_searched_in_the_order_of_the_thesis():
    assert corpus_order("B2") == ["B2", "B1+", "B1", "B2+"]
    assert corpus_order("A1") == ["A1", "A2", "A2+", "B1"]
    assert corpus_order("C2") == ["C2", "C1", "B2+"]


@pytest.mark.parametrize(
    ("sentence", "word", "form"),
    [
        ("We will plant a tree.", "plant", "VB"),
        ("The plant needs more light.", "plant", "NN"),
        ("Every spring the farmers must water their fields.", "water", "VB"),
        ("She has walked a long way.", "walked", "VBN"),
        ("There are two bus stops here.", "bus stops", "NNS"),
    ],
)
def test_a_words_form_is_read_from_its_sentence(sentence, word, form):
    start = sentence.index(word)
    assert forms.form_at(sentence, start, start + len(word)) == form


@pytest.mark.parametrize(("word", "article"), [("hour", "an"), ("uniform", "a"), ("uncle", "an")])
def test_articles_follow_the_sound(word, article):
    assert [a for a in ("a", "an") if sounds.agrees_with_article(f"It is {a} ", word)] == [article]


def test_spellings_are_merged_and_different_words_are_not():
    assert spelling.american("colours") == "colors"
    assert spelling.american("realise") == "realize"
    for word in ("four", "hour", "flour", "filled", "rise", "more"):
        assert spelling.american(word) == word


@pytest.mark.parametrize(
    ("word", "word_class", "others"),
    [
        ("organise", "verb", ["organize"]),
        ("Neighbors", "noun", ["neighbours"]),
        ("spelt", "verb", ["spelled"]),
        ("tyres", "noun", ["tires"]),
        ("tires", "verb", []),
        ("practice", "verb", ["practise"]),
        ("practice", "noun", []),
        ("surprise", "noun", []),
        ("timber", "noun", []),
    ],
)
def test_a_word_has_the_spellings_that_are_in_use_for_its_class(word, word_class, others):
    assert spelling.other_spellings(word, word_class) == others


def test_a_dictation_accepts_either_spelling():
    item = TEST_TYPES["dictation"].pose(None, gapped_item("___ your desk.", "Organise"))
    assert item.accepted == ("Organize",)


@pytest.mark.parametrize(("before", "word"), [("It is a/an ", "pear"), ("It is an ", "MP3")])
def test_an_article_that_tells_nothing_rules_nothing_out(before, word):
    assert sounds.agrees_with_article(before, word)


def test_a_phrase_is_given_away_by_a_sentence_that_shows_it():
    tools = SimpleNamespace(in_passage=False)
    phrase, clash = gapped_item("Never ___ hope.", "give up"), TEST_TYPES["finish"].clash
    assert "given away" in clash(tools, phrase, gapped_item("I give up ___.", "sweets"))
    assert clash(tools, phrase, gapped_item("I give ___ up.", "sweets")) is None


def test_an_article_shows_the_sense_of_the_gapped_part_of_a_phrase():
    (use,) = uses_in("In truth, she believed in ghosts.", ["believe [in]", "absent"]).values()
    assert (use.before, use.words) == ("In truth, she believed ", ("in",))


@pytest.mark.parametrize(
    ("sentence", "answer", "written"),
    [
        ("He is wearing a red ___.", "T-shirt", "coat"),
        ("___ is boring.", "TV", "Coat"),
        ('She said, "___ up!"', "Pick", "Coat"),
        ("We met in ___.", "Spain", "Coat"),
    ],
)
def test_an_option_has_a_capital_only_where_the_gap_calls_for_one(sentence, answer, written):
    assert like_answer(gapped_item(sentence, answer), "coat") == written
