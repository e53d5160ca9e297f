import json

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from clozework.cefr import LEVELS
from clozework.cli.levels import word_levels as command
from clozework.corpus.level_lists import gse_level
from clozework.corpus.word_levels import WordLevels, rarity
from clozework.english.vocabulary import lemma, level_by_frequency, listed_level
from clozework.errors import ClozeworkError


@pytest.fixture
def levels(workspace):
    return WordLevels(workspace)


@pytest.mark.parametrize(
    ("form", "base"),
    [
        ("went", "go"),
        ("Children", "child"),
        ("saw", "see"),
        ("abandoned", "abandon"),
        ("teacher’s", "teacher"),
        ("podcasts", "podcast"),
        ("evening", "evening"),
        ("crew", "crew"),
    ],
)
def test_an_inflected_word_takes_its_lemmas_level(levels, form, base):
    assert lemma(form) == base
    assert levels.level(form) == levels.level(base) is not None


@pytest.mark.parametrize(
    ("word", "band"),
    [("went", "A1"), ("don’t", "A1"), ("café", "A1"), ("reluctant", "B2"), ("tenant", "B2")],
)
def test_known_words_have_their_band(levels, word, band):
    assert levels.level(word)[:2] == band


def test_an_easy_noun_does_not_make_its_derived_words_easy(levels):
    expected = {"gifted": "B1", "Coaching": "B2", "skilled": "B2", "booking": "B1"}
    expected |= dict.fromkeys(("gift", "coach", "walking", "working", "played"), "A1")
    assert {word: levels.level(word) for word in expected} == expected


def test_a_headword_is_not_as_easy_as_the_word_that_it_is_formed_from(levels):
    expected = {"engineering": "B1", "frozen": "B1", "engineer": "A1", "went": "A1", "feet": "A1"}
    assert {word: levels.of_headword(word)[:2] for word in expected} == expected


def test_a_phrase_is_as_hard_as_its_meaning_and_not_as_its_parts(levels):
    expected = {"get up": "A1", "look after": "A2", "give up": "B1", "get away with": "B2"}
    assert {word: levels.of_headword(word) for word in expected} == expected


def test_unlisted_is_not_the_same_as_hard(levels):
    assert [levels.level(word) for word in ("Tom", "zxqv", "1990")] == [None] * 3
    assert levels.level("ubiquitous") in ("C1", "C2")
    assert LEVELS.index(levels.estimate("London")) < LEVELS.index(levels.estimate("zxqv"))


@given(st.text(max_size=30))
def test_any_text_has_a_level_or_none(text):
    assert listed_level(text) in (*LEVELS, None)
    assert level_by_frequency(text) in LEVELS


def test_every_level_offers_content_words(levels):
    offered = {level: levels.words_at(level) for level in LEVELS}
    assert all(len(words) > 400 for words in offered.values())
    assert offered["A1"].index("house") < offered["A1"].index("apron")
    everything = {word for words in offered.values() for word in words}
    assert everything.isdisjoint({"the", "not", "would", "went", "peter", "idiot"})


def test_rarity_grows_with_rare_words_and_with_length():
    assert rarity("I saw a dog.") < rarity("I saw a newt.") < rarity("I saw a newt there.")


@pytest.mark.parametrize(
    ("score", "level"),
    [
        (9, None),
        (10, "A1"),
        (30, "A1"),
        (36, "A2"),
        (37, "A2+"),
        (43, "A2+"),
        (90, "C2"),
        (91, None),
    ],
)
def test_gse_scores_follow_table_2_2(score, level):
    assert gse_level(score) == level


@pytest.mark.parametrize(
    "content",
    [
        "go,B2+\nice cream,A2\n",
        "go B2+\nice cream A2\n",
        "Unit 3\n\nNo;Level;Word\n11;b2+;Go\n12;a2;ice cream\n13;;later\n",
        "Word\tGSE\tPage\ngo\t70\t12\nice cream\t35\t14\n",
        "headword,pos,CEFR\ngo (v),verb,C1\ngo,noun,B2+ (67-75)\nice cream,noun,A2\n",
    ],
)
def test_a_teachers_list_overrides_ours(levels, workspace, write, content):
    assert levels.load(write("list.csv", content)) == 2
    again = WordLevels(workspace)
    assert [again.level(word) for word in ("went", "Ice cream", "dog")] == ["B2+", "A2", "A1"]
    assert "go" in again.words_at("B2+")
    assert "go" not in again.words_at("A1")
    levels.clear()
    assert levels.level("went") == "A1"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "no column of levels"),
        ("dog\ncat\n", "no column of levels"),
        ("dog,A1\ncat,D4\n", '"cat" the level "d4"'),
        ("word,level\ncat,easy\ndog,A1\n", '"cat" the level "easy"'),
        ("word,gse\ndog,95\ncat,30\n", '"dog" the level "95"'),
    ],
)
def test_a_bad_list_is_refused_and_the_old_one_stays(levels, write, content, message):
    levels.load(write("good.csv", "newt,A1\n"))
    with pytest.raises(ClozeworkError, match=message):
        levels.load(write("bad.csv", content))
    assert levels.own() == {"newt": "A1"}


def test_the_command_loads_shows_and_clears(workspace, write):
    def run(*arguments):
        return json.loads(CliRunner().invoke(command, [*arguments, "--json"]).stdout)

    assert run("--load", str(write("list.csv", "go,55\n"))) == {"own": 1}
    assert run("went") == {"word": "went", "lemma": "go", "level": "B1+", "estimate": "B1+"}
    assert run("--clear", "went")["level"] == "A1"
