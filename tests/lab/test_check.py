import pytest

from clozework.english.forms import forms_of
from clozework.generate.check import check_test
from clozework.generate.written_test import parse_test


@pytest.fixture(scope="module")
def check(generator):
    return lambda text: list(check_test(generator.tools, parse_test(text)))


def test_a_synonym_among_the_options_is_ambiguous(check):
    (found,) = check("They live in a [big|large|salty|hungry] house.")
    assert (found.verdict, found.rivals) == ("ambiguous", ("large",))
    assert found.replacements
    assert not {"big", "large", "huge", "small"} & set(found.replacements)


def test_a_wrong_key_is_doubtful_and_the_right_one_is_named(check):
    for gap in ("banana|umbrella|elbow", "banana"):
        (found,) = check(f"It was raining hard, so he opened his [{gap}].")
        assert found.verdict == "doubtful"
        assert "umbrella" in found.rivals
        assert "elbow" not in found.rivals


def test_answers_that_the_teacher_accepts_are_no_rivals(check):
    (found,) = check("They live in a [big/large] house.")
    assert found.rivals
    assert "large" not in found.rivals


def test_a_forced_gap_is_easier_than_an_open_one(check):
    forced, free = check("He was thirsty, so he drank a glass of [water].\n\nShe bought a [lamp].")
    assert (forced.verdict, forced.difficulty, free.difficulty) == ("sound", "easy", "hard")
    assert forced.share > free.share


def test_the_article_gives_the_answer_away(check):
    (found,) = check("She ate an [apple|table|river|table].")
    assert found.notes == ("“table” is offered twice.", "“an” gives the answer away. Write “a(n)”.")


def test_a_split_word_is_scored_whole(check):
    (found,) = check("Nobody understood it. She stared in [bewilderment|bewitching].")
    assert (found.before, found.verdict) == ("She stared in ", "sound")


def test_first_letters_rule_out_rivals(check):
    bare, hinted = (check(f"They live in a {gap} house.\nKey: big")[0] for gap in ("___", "bi___"))
    assert (bare.verdict, hinted.verdict) == ("ambiguous", "sound")
    assert bare.share < hinted.share


def test_replacements_are_of_the_class_that_the_gap_wants(check):
    (found,) = check("The lesson will [start|begin] at nine.")
    assert found.replacements
    assert all("VB" in forms_of(word) for word in found.replacements)


@pytest.mark.parametrize(
    ("sentence", "verdict"),
    [
        ("There are twelve months in a [year].", "sound"),
        ("A baby cat is called a [kitten].", "sound"),
        ("A baby cat is called a [puppy].", "doubtful"),
        ("He [did] a mistake.", "doubtful"),
        ("I like to eat [pizza].", "ambiguous"),
    ],
)
def test_a_gap_with_no_options_is_judged_by_what_it_asks_for(check, sentence, verdict):
    assert check(sentence)[0].verdict == verdict
