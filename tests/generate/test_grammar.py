from dataclasses import replace

import pytest

from clozework.english.forced_forms import Reason
from clozework.english.grammar import ERRORS, point_named, points
from clozework.errors import ClozeworkError
from clozework.generate.check import check_test
from clozework.generate.passage import gap_passage
from clozework.generate.written_test import parse_test
from clozework.items import NO_WORD, Settings


def items_of(batch):
    return [item for test in batch.tests for item in test.items]


def made(generator, point, test_type="choice", count=None, article=None, **settings):
    chosen = Settings(grammar=point, type=test_type, **settings)
    return generator.generate([], chosen, count=count, article=article)


def test_the_points_are_whole():
    assert len(points()) >= 25
    for point in points().values():
        assert set(point.forced_by) <= set(Reason)
        assert all(part.search and (part.forced_by or part.patterns) for part in point.parts)
        assert len({example.sentence for example in point.examples}) == len(point.examples)
        for example in point.examples:
            assert len(set(example.errors) - {example.answer, *example.also}) == ERRORS, example
            assert not set("[]|()") & set(example.sentence), example


def test_each_point_has_twenty_items_of_each_of_its_types(generator):
    for point in points().values():
        for test_type in point.types:
            batch = made(generator, point.name, test_type, 20)
            items = items_of(batch)
            assert len({item.sentence for item in items}) == 20, (point.name, batch.missing)
            for item in items:
                right = [option for option in item.options if item.is_right(option)]
                assert right == [item.answer] if test_type == "choice" else item.cue
            assert not any(map(generator.problems, batch.tests))


def test_no_article_is_a_dash(generator):
    item = next(i for i in items_of(made(generator, "articles", count=26)) if i.answer == NO_WORD)
    assert set(item.options) == {"a", "an", "the", NO_WORD}
    assert item.is_right("-")


def test_a_typed_verb_is_right_in_every_form_that_fits(generator):
    items = items_of(made(generator, "present-perfect", "verb", 26))
    item = next(item for item in items if "since 2019" in item.sentence)
    assert item.cue == "live"
    assert all(map(item.is_right, ["has lived", "has been living", "’s lived"]))
    assert not any(map(item.is_right, ["lives", "lived", "have lived"]))


def test_the_seed_and_the_variety_apply(generator):
    first, again, other = (made(generator, "passives", count=6, seed=seed) for seed in (1, 1, 2))
    assert first == again != other
    british = items_of(made(generator, "second-conditional", count=26, variety="british"))
    assert "travelled" in next(item for item in british if "flying" in item.sentence).options


def test_another_sentence_and_another_type_keep_to_the_point(generator):
    (test,) = made(generator, "past-simple", count=3).tests
    new = generator.another(test, test.items[0]).items[0]
    assert new.sentence not in [item.sentence for item in test.items]
    assert (new.word, len(new.options)) == ("past-simple", 4)
    (typed,) = generator.assemble([new], Settings(type="verb"))[0].items
    assert typed.cue and not typed.options
    (back,) = generator.assemble([typed], Settings(type="choice"))[0].items
    assert (back.cue, back.options) == ("", new.options)


def test_a_point_is_found_in_the_teachers_text_and_nowhere_else(generator):
    text = "Maya likes trains.\nShe decided to visit her aunt by rail. The trip is long."
    batch = made(generator, "gerund-or-infinitive", count=3, article=text)
    (item,) = items_of(batch)
    assert (item.prompt, item.answer) == ("She decided ___ her aunt by rail.", "to visit")
    assert "visiting" in item.options
    assert "1 of 3" in batch.missing[0].reason


def test_a_gap_for_no_article_is_made_in_her_sentence(generator):
    (item,) = items_of(made(generator, "articles", article="My uncle never drives at night."))
    assert (item.prompt, item.answer) == ("My uncle never drives at ___ night.", NO_WORD)
    assert set(item.options) == {"a", "an", "the", NO_WORD}


def test_a_listed_verb_needs_a_sentence_that_forces_its_form(library_of):
    own = library_of(
        "My brother refused to wash the dishes after dinner.", "The children paint in the garden."
    )
    batch = own.generate(["wash", "paint", "kitchen"], Settings(type="verb"))
    assert [(item.cue, item.answer) for item in items_of(batch)] == [("wash", "to wash")]
    reasons = {missing.word: missing.reason for missing in batch.missing}
    assert "forces" in reasons["paint"] and "not a verb" in reasons["kitchen"]
    assert not made(own, "articles").tests  # its own sentences went with the starter


def test_a_passage_keeps_the_verb_that_shows_a_gaps_time(generator):
    text = "Life is full of luck. If Mia had left later, she would have missed the last train."
    test = gap_passage(generator, text, Settings(type="verb"), gaps=2).test
    assert [item.cue for item in test.items] in (["leave"], ["miss"])


def test_an_edit_that_frees_the_form_is_a_problem(generator):
    (test,) = made(generator, "past-simple", "verb", 1).tests
    free = replace(test.items[0], sentence="They play tennis.", start=5, end=9, cue="play")
    assert any('"played"' in each for each in generator.problems(replace(test, items=(free,))))


def test_check_my_test_judges_a_cued_verb_against_its_other_forms(generator):
    gaps = parse_test(
        "1. I ___ (not / enjoy) the party last night.\n2. I enjoy ___ (swim).\n"
        "3. They ___ (play) tennis.\n4. My two cats ___ (is / are) asleep on the sofa.\n"
        "Answers: 1 did not enjoy 2 to swim 3 play 4 is"
    )
    sound, doubtful, ambiguous, miskeyed = check_test(generator.tools, gaps)
    assert "didn't enjoy" not in sound.rivals and sound.verdict != "doubtful"
    assert (doubtful.verdict, doubtful.rivals[0]) == ("doubtful", "swimming")
    assert ambiguous.verdict == "ambiguous" and "played" in ambiguous.rivals
    assert miskeyed.rivals == ("are",)


@pytest.mark.parametrize(
    ("words", "point", "test_type", "count", "message"),
    [
        ([], "tenses", "choice", None, "Choose from: be, "),
        ([], "articles", "verb", None, "of the type choice, not verb"),
        ([], "articles", "choice", 0, "from 1 to 200"),
        (["cat"], "articles", "choice", None, "not both"),
        (["cat"], None, "choice", 5, "for a grammar point"),
    ],
)
def test_a_bad_request_says_what_to_do(generator, words, point, test_type, count, message):
    with pytest.raises(ClozeworkError, match=message):
        generator.generate(words, Settings(grammar=point, type=test_type), count=count)


def test_the_commands_list_the_points_and_test_one(command):
    assert [line["name"] for line in command("grammar", "--json").lines] == list(points())
    (batch,) = command("generate", "--grammar", "Passive", "--count", 4, "--json").lines
    assert [test["type"] for test in batch["tests"]] == ["choice", "choice"]
    assert point_named("Prepositions of time").name == "prepositions-of-time"
