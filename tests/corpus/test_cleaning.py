import pytest

from clozework.corpus.cleaning import DROP_REASONS, LengthLimits, drop_reason, tidy
from clozework.english.text import words
from clozework.errors import ClozeworkError

DROPPED = [
    ("too_short", "Sit down, please."),
    ("too_long", "We walked " + "on and " * 7 + "on."),
    ("other_language", "Je ne sais pas ce que tu veux."),
    ("other_language", "Das ist ein sehr gutes Buch."),
    ("other_language", "Мы идём в школу каждый день."),
    ("other_language", "Lorem ipsum dolor sit amet, consectetur adipiscing elit."),
    ("placeholder", "What did you say to him??"),
    ("placeholder", "Write your ___ on the line."),
    ("placeholder", "My brother ...... football on Mondays."),
    ("placeholder", "We …… to the coast last year."),
    ("placeholder", "They have known him _ a long time."),
    ("placeholder", "The train (3) leaves at six today."),
    ("exercise", "She (not/like) cold weather at all."),
    ("exercise", "It was a great (DISAPPOINT) for us."),
    ("exercise", "He have/has two older sisters."),
    ("exercise", "We put the *plates* on the shelf."),
    ("exercise", "We put the [plates] on the shelf."),
    ("no_capital", "the train left ten minutes late."),
    ("no_end_punctuation", "The train left ten minutes late"),
    ("no_end_punctuation", "The train left and then we..."),
    ("capitals", "Here is what is TRENDING this week."),
    ("caption", "Photo: A farmer walks through his field."),
    ("caption", "The mayor opens the new bridge (Reuters)."),
    ("markup", "See www.example.com for all the details."),
    ("markup", "It wasnâ€™t a very good idea."),
    ("hole", "The river is  long and has a depth of ."),
    ("hole", "The river is  long and very wide."),
    ("hole", "The city () lies on the coast."),
    ("hole", "It was the rst time we met."),
    ("unbalanced_quotes", "“We will be there by noon."),
    ("unbalanced_quotes", 'We will be there by noon," she said.'),
    ("unbalanced_quotes", "'We will be there by noon."),
    ("lost_apostrophe", "I dont know where the station is."),
    ("lost_apostrophe", "Its a long way to the station."),
    ("needs_context", "However, nobody came to the meeting."),
    ("needs_context", "That is why we took the bus."),
    ("needs_context", "The latter is much cheaper to run."),
    ("unfit", "Tom has a naked poster above his bed."),
    ("unfit", "This site is for adults only and has explicit pictures."),
]


def reason(raw, **context):
    return drop_reason(raw, tidy(raw), words(tidy(raw)), LengthLimits(), **context)


@pytest.mark.parametrize(("expected", "text"), DROPPED)
def test_each_fault_has_its_reason(expected, text):
    assert reason(text) == expected


def test_every_reason_is_covered():
    assert {name for name, _ in DROPPED} | {"duplicate"} == set(DROP_REASONS)


@pytest.mark.parametrize(
    "text",
    [
        "The class went to Essex by bus.",
        "We killed time at the station.",
        "However hard you try, it won't open.",
        "“Come and sit here,” she said.",
        "The students' books are on the teacher's desk.",
        "The dog wagged its tail happily.",
        "Juliana told me you're from São Paulo.",
        "The door's latch is bent.",
        "Can you come at 6 p.m.?",
        "Use <b>bold</b> & </script> here.",
        "Two  spaces here are only a slip.",
        "3. A numbered line is a sentence too.",
    ],
)
def test_good_sentences_are_kept(text):
    assert reason(text) is None


def test_this_points_back_only_inside_an_article():
    text = "This makes the water much warmer."
    assert (reason(text), reason(text, follows_another=True)) == (None, "needs_context")


def test_possessives_are_doubted_in_a_text_that_lost_its_apostrophes(library):
    filler = " ".join(f"The farm sold {count} boxes of eggs in June." for count in range(60))
    library.add_text(f"We didnt know about it at all. Spains farmers grow most of them. {filler}")
    assert library.sources()[0].dropped == {"lost_apostrophe": 2}


@pytest.mark.parametrize("limits", [(0, 5), (9, 8), (5, 61)])
def test_impossible_limits_are_refused(limits):
    with pytest.raises(ClozeworkError, match="from 1 to 60"):
        LengthLimits(*limits)
