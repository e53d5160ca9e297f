"""What the rules know of verbs. No model is needed."""

import pytest

from clozework.english.conjugation import Person, Tense, Verb, read_cue, ways_to_type
from clozework.english.forced_forms import Reason
from clozework.generate.verb_gaps import verb_gaps


@pytest.mark.parametrize(
    ("verb", "words"),
    [
        (Verb("go", Tense.PRESENT, Person.ONE, negative=True), "doesn't go"),
        (Verb("be", Tense.PRESENT, Person.SPEAKER, negative=True), "am not"),
        (Verb("see", Tense.PRESENT_PERFECT, adverb="ever", subject="you"), "have you ever seen"),
        (Verb("clean", Tense.PRESENT_CONTINUOUS, Person.ONE, passive=True), "is being cleaned"),
        (Verb("give up", Tense.WOULD_HAVE, negative=True), "wouldn't have given up"),
        (Verb("tell", Tense.WILL, negative=True), "won't tell"),
        (Verb("quit", Tense.PAST_PERFECT), "had quit"),
        (Verb("touch", Tense.INFINITIVE, negative=True), "not to touch"),
    ],
)
def test_a_verb_is_built_in_any_form(verb, words):
    assert verb.written() == words


@pytest.mark.parametrize(
    ("typed", "cue"),
    [
        ("not see", "not / see"),
        ("you/ever/be", "you / ever / be"),
        ("TO GO", "go"),
        ("big", None),
        ("he, like", "he / like"),
        ("to get up", "get up"),
        ("LIVE", "live"),
        (" / ", None),
    ],
)
def test_a_cue_is_read_as_teachers_write_it(typed, cue):
    read = read_cue(typed)
    assert (read and read.cue) == cue


def test_every_way_to_type_an_answer_is_listed():
    ways = set(ways_to_type("hasn't learned", "learn", "She "))
    assert {"has not learned", "'s not learned", "hasn't learnt", "has not learnt"} <= ways
    assert ways_to_type("has", "have", "She ") == ["has"]
    assert ways_to_type("has gone", "go", "The children's bus ") == ["has gone"]
    assert "had gotten" in ways_to_type("had got", "get", "It ")
    assert ways_to_type("got", "get", "It ") == ["got"]
    assert "did you not come" in ways_to_type("didn't you come", "come", "Why ")


@pytest.mark.parametrize(
    ("text", "answer", "cue", "reason"),
    [
        ("She has lived here since 2019.", "has lived", "live", Reason.UNTIL_NOW),
        ("Last year, we didn’t go abroad.", "didn’t go", "not / go", Reason.FINISHED_TIME),
        ("The bridge was built in 1932.", "was built", "build", Reason.FINISHED_TIME),
        ("If you had asked, I would have come.", "had asked", "ask", Reason.THIRD_CONDITIONAL),
        ("They left without paying.", "paying", "pay", Reason.GERUND),
        ("We decided to stay.", "to stay", "stay", Reason.INFINITIVE),
        ("He sat down. The waiter brought a menu.", "brought", "bring", Reason.PAST_STORY),
    ],
)
def test_a_forced_verb_is_found_whole(text, answer, cue, reason):
    found = {
        text[gap.start : gap.end]: (gap.phrase.verb.cue, gap.forced.reason)
        for gap in verb_gaps(text)
    }
    assert found[answer] == (cue, reason)


@pytest.mark.parametrize(
    ("text", "verb"),
    [
        ("She lives in Rome.", "lives"),
        ("I like swimming.", "swimming"),  # or "to swim"
        ("He said that he worked in a bank.", "worked"),  # or "works"
        ("I thought that he left yesterday.", "thought"),  # "yesterday" is another verb's
        ("I would go if I were rich.", "were"),  # or "was"
        ("Our team has won ten games since 2020.", "has won"),  # or "have won"
        ("I will ask if he likes it.", "likes"),
        ("She's lived here since 2019.", "lived"),
    ],
)
def test_a_verb_that_could_take_another_form_is_not_signalled(text, verb):
    assert verb not in [text[gap.start : gap.end] for gap in verb_gaps(text) if gap.is_signalled]
