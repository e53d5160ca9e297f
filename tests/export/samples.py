"""Tests to export."""

import re

from clozework.items import Credit, Guess, Item, Test

TATOEBA = Credit("tatoeba", "Łukasz", "CC BY 2.0 FR", "https://tatoeba.org/en/sentences/show/1")


def item(marked, **details):
    """The answer stands between two bars."""
    before, answer, after = marked.split("|")
    return gap(before, answer, after, **details)


def gap(before, answer, after, **details):
    place = {"start": len(before), "end": len(before + answer)}
    details = {"word": answer, "credit": Credit("starter"), "level": "A2"} | details
    return Item(sentence=before + answer + after, **place, **details)


DRAG = Test(
    "drag",
    (
        item("Tom & Ann wrote a<b on the |board|.", credit=TATOEBA),
        item("|Water| boils at 100 °C.", score=0.9, rank=1, guesses=(Guess("water", 0.75),)),
        item("Use <b>bold</b> & </script> in your |essay|."),
    ),
    ("essay", "garden", "board", "ticket", "water"),
)
FINISH = Test(
    "finish",
    (
        item("Łucja from Москва cooks in the |kitchen|.", hint="ki"),
        item("I |don’t| know his name.", hint="d"),
        item("Red is my favourite |colour|.", hint="co", accepted=("color",)),
    ),
)
CHOICE = Test(
    "choice",
    (
        item("She |drank| her tea slowly.", options=("wore", "drank", "read", "drove")),
        item("We crossed the |bridge| on foot.", options=("bridge", "spoon", "cloud", "lesson")),
    ),
)
DICTATION = Test(
    "dictation",
    (
        item("The doctor works in a |hospital|.", word_class="noun"),
        item("Take an |umbrella| in case it rains.", word_class="noun"),
    ),
)
PASSAGE = Test(
    "drag",
    (
        item("Mia took the early |train| to the coast."),
        item("The |train| was nearly empty, so she sat by the window."),
        item("An hour later she could see the |sea|."),
    ),
    ("sea", "pencil", "train"),
    passage=True,
)


def stretches(text, **details):
    """A passage's items. Each answer is in brackets, with a bar after any letters given."""
    parts = re.findall(r"([^[]*)\[(?:([^]|]*)\|)?([^]]*)\]([^[\s]*\s*)", text)
    return tuple(gap(a, hint + rest, b, hint=hint, **details) for a, hint, rest, b in parts)


VERB = Test(
    "finish",
    (
        item("She |has lived| here since 2019.", cue="live", accepted=("'s lived",)),
        item("To her |disappointment|, it rained.", cue="DISAPPOINT", meaning="sadness at a loss"),
        item("I like |–| music.", clue="muzyka w ogóle"),
    ),
    example=item("They |went| home yesterday.", cue="go"),
)
_FIRST, *_REST = stretches("Bees live together. Each [o|ne] has a [j|ob] to do in the [hi|ve].")
SOLVED_PASSAGE = Test("finish", tuple(_REST), passage=True, example=_FIRST)
SILENT = (DRAG, FINISH, CHOICE, PASSAGE)
EVERYTHING = (*SILENT, DICTATION)
