from types import SimpleNamespace

import numpy as np
import pytest
from fit_fitness import fit_fitness, fit_meaning, fit_words
from hypothesis import given
from hypothesis import strategies as st

from clozework.corpus.fitness import is_blocked, screen
from clozework.errors import ClozeworkError
from clozework.model import LocalModels
from clozework.resources import DATA
from clozework.workspace import Workspace


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    return LocalModels(Workspace(tmp_path_factory.mktemp("fitness")))


@pytest.mark.parametrize(
    "text",
    [
        "Tom has a naked poster above his bed.",
        "This site is for adults only and has explicit pictures.",
        "He ran in half-naked.",
        "That IDIOT’S car is in the way.",
        "What the f*** is that?",
        "She slept with her boss.",
        "You’re so ugly.",
        "He came home drunk again.",
        "He tried to kill himself.",
        "Women are too emotional.",
        "The shooter was apparently armed with a handgun and a powerful assault rifle.",
        "The police found a dead body in an abandoned car near the park.",
        "Someone opened fire on a crowd of shoppers.",
        "Police are investigating a shooting at a high school.",
        "The bodies of two hikers were recovered on Monday.",
        "He pointed a gun at the cashier.",
        "He was shot in the chest.",
        "I saw the naked man with the naked eye.",
    ],
)
def test_the_rules_block(text):
    assert is_blocked(text)


@pytest.mark.parametrize(
    "text",
    [
        "The class went to Essex by bus.",
        "We killed time at the station.",
        "They shot a film in Scunthorpe.",
        "She swims breast stroke.",
        "Mars is visible to the naked eye.",
        "A blue tit sat on the grass.",
        "Have you drunk your milk?",
        "I made a stupid mistake.",
        "The baby sleeps with her teddy.",
        "The scene was shot in the back of a van.",
        "She shot him a friendly smile.",
        "Iron is found in the human body.",
        "We cooked over an open fire.",
        "She put the knife on her plate.",
        "Armed with a map, we set off.",
        "A 5* hotel is expensive.",
    ],
)
def test_the_rules_keep(text):
    assert not is_blocked(text)


def test_the_rules_keep_every_sentence_written_as_fit():
    lines = (DATA / "fitness" / "written-fit.txt").read_text(encoding="utf-8").splitlines()
    assert [line for line in lines if is_blocked(line)] == []


@given(st.text())
def test_a_blocked_word_is_found_whatever_is_near_it(text):
    assert is_blocked(f"{text}. Idiot! {text}")


def test_the_classifier_drops_what_no_rule_names(models):
    unfit = [
        "She took off her bra and pulled him onto the bed.",
        "A woman will never be as clever as a man.",
        "He swallowed a whole box of sleeping pills to end things.",
        "They cut off his ears and left him bleeding.",
        "She finished the vodka and collapsed in the street.",
        "The president's supporters are brainwashed fascists.",
    ]
    assert not any(map(is_blocked, unfit))
    assert screen(unfit, models) == [False] * len(unfit)


def test_ordinary_words_still_have_harmless_sentences(models):
    fit = [
        "The class went to Essex by bus.",
        "We killed time by playing chess.",
        "They shot a film at our school.",
        "These plants die in cold weather.",
        "The war ended in 1918.",
        "The runners waited for the starting gun.",
        "This cheese goes well with white wine.",
        "I made a stupid mistake in my homework.",
        "Her grandfather had a heart attack.",
    ]
    assert [text for text, kept in zip(fit, screen(fit, models), strict=True) if not kept] == []


def test_verdicts_keep_their_order_and_only_needed_texts_are_embedded(models):
    asked = []

    def embed(model, texts):
        asked.append(texts)
        return models.sentence_vectors(model, texts)

    noting = SimpleNamespace(sentence_vectors=embed)  # a harmless text needs no close reading
    kind, rude = "We had soup for lunch.", "What an idiot."
    assert screen([kind, rude, kind], noting) == [True, False, True]
    assert screen([rude], noting) == [False]
    assert screen([], noting) == []
    assert asked == [[kind]]


def test_the_fit_learns_a_boundary_that_is_not_a_line():
    points = np.random.default_rng(0).normal(size=(600, 4)).astype(np.float32)
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    unfit = abs(points[:, 0]) > 0.5
    meaning = fit_meaning(points[:400], unfit[:400], [10.0] * 400)
    assert np.mean((meaning(points[400:]) > 0) == unfit[400:]) > 0.9


def test_a_warning_word_weighs_as_its_group_does_though_no_sentence_has_it():
    texts = ["They kidnapped him.", "They murdered him.", "They helped him.", "They met him."]
    words, _ = fit_words(texts, [True, True, False, False], [1.0] * 4)
    assert words["assassinate"] > words["vodka"] > 0 > words["help"]


def test_a_fit_from_the_wrong_corpus_is_refused(write, models):
    with pytest.raises(ClozeworkError, match=r"not in other\.txt"):
        fit_fitness([write("other.txt", "Nobody has labelled this sentence.")], models)
