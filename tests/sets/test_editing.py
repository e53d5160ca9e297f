from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from review.making import drag, item

from clozework.english import stretches
from clozework.errors import ClozeworkError
from clozework.generate.written_test import parse_test
from clozework.items import Test
from clozework.sets import Edit
from clozework.sets.checking import checked, slips
from clozework.sets.draft import Draft
from clozework.sets.editing import edited, only
from clozework.sets.written import WRITTEN, as_tests, with_written

ART = drag(item("I like [art].", cue="c", clue="drawing", meaning="pictures"), "Drink [tea].")


@pytest.mark.parametrize(
    ("edit", "prompt", "answer"),
    [
        (
            Edit(sentence="The party starts at the  ___ museum."),
            "The party starts at the ___ museum.",
            "art",
        ),
        (
            Edit(sentence="The party starts at the art museum."),
            "The party starts at the ___ museum.",
            "art",
        ),
        (Edit(sentence="I like the arts."), "I like the ___.", "arts"),
        (Edit(sentence="I [like] art."), "I ___ art.", "like"),
        (Edit(answer="like"), "I ___ art.", "like"),
        (Edit(sentence="Art? I like art."), "Art? I like ___.", "art"),
    ],
)
def test_the_gap_is_found_or_moved_and_the_bank_follows(edit, prompt, answer):
    test = edited(ART, 0, edit)
    new = test.items[0]
    assert (new.prompt, new.answer, new.id) == (prompt, answer, ART.items[0].id)
    assert test.bank == (answer, *ART.bank[1:])
    assert (new.cue, new.clue, new.meaning) == (
        ("",) * 3 if answer == "like" else ("c", "drawing", "pictures")
    )


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (Edit(sentence="The party starts."), "brackets"),
        (Edit(sentence="art " + "x" * 1000), "Shorten"),
        (Edit(accepted="music"), "as a list"),
        (Edit(hint="x"), "first ones"),
    ],
)
def test_what_cannot_be_an_item_is_explained(edit, message):
    with pytest.raises(ClozeworkError, match=message):
        edited(ART, 0, edit)


def test_her_own_words_are_warned_about_and_never_refused():
    assert edited(ART, 0, Edit(bank=["fog", " fog ", "art"])).bank == ("fog", "art", "tea")
    typed = Test("finish", (item("A [big] house.", hint="b"),))
    test = edited(typed, 0, Edit(sentence="A big, big house.", accepted=["large"]))
    assert test.items[0].accepted == ("large",)
    assert [
        word in slip for word, slip in zip(("still be read", "large"), slips(test), strict=True)
    ] == [True] * 2


@pytest.mark.parametrize("edit", [Edit(answer="coat"), Edit(sentence="He put on his coat.")])
def test_a_wrong_key_is_corrected_and_stays_an_option(edit):
    test = Test("choice", (item("He put on his [banana].", options=("coat", "banana", "elbow")),))
    (new,) = edited(test, 0, edit).items
    assert (new.prompt, new.answer, new.options) == (
        "He put on his ___.",
        "coat",
        test.items[0].options,
    )


def test_an_accepted_word_is_never_offered_as_wrong():
    assert edited(ART, 0, Edit(accepted=["cloud", "tea"])).bank == ("art", "tea", "river")
    assert only(edited(ART, 0, Edit(accepted=["tea"])), [0]).bank == ("art", "cloud", "river")
    choice = Test("choice", (item("A [big] house.", options=("large", "big", "wet")),))
    assert edited(choice, 0, Edit(accepted=["Large"])).items[0].options == ("big", "wet")


def test_the_model_checks_an_edit_and_changes_no_word(generator):
    test = edited(
        drag("We cook in the [kitchen]."), 0, Edit(sentence="We are in the ___.", bank=["garden"])
    )
    scored, problems = checked(generator, test)
    assert scored.items[0].score is not None
    assert (scored.bank, scored.items[0].prompt) == (test.bank, "We are in the ___.")
    assert any("garden" in problem for problem in problems)


STORY = replace(
    drag(
        "Title\n\nWe went [home]. It was ", "[late], so Tom ", "[ate]. “Good.”\n\n", "He [slept]."
    ),
    passage=True,
)


@given(st.sets(st.integers(0, 3), min_size=1))
def test_a_passage_keeps_its_whole_text_whichever_gaps_stay(kept):
    test = only(STORY, kept)
    assert "".join(each.sentence for each in test.items) == stretches.whole_text(STORY)
    assert [each.answer for each in test.items] == [STORY.items[at].answer for at in sorted(kept)]
    assert set(test.bank) == {each.answer for each in test.items} | {"cloud", "river"}


def test_an_edited_stretch_keeps_its_paragraph_break():
    test = edited(STORY, 2, Edit(sentence="ate. “Lovely.”"))
    assert stretches.whole_text(test).endswith("Tom ate. “Lovely.”\n\nHe slept.")


def test_a_written_test_keeps_its_bank_its_paragraph_and_its_other_answers():
    (bank,) = as_tests(parse_test("Word bank: tea, bed, sky\n1. We drank [tea].\n2. Go to [bed]."))
    assert (bank.type, bank.bank, len(bank.items)) == ("drag", ("tea", "bed", "sky"), 2)
    (story,) = as_tests(parse_test("We drank [tea] in the [big/large] garden."))
    assert stretches.whole_text(story) == "We drank tea in the big garden."
    assert [each.accepted for each in story.items] == [(), ("large",)]
    keyed = as_tests(
        parse_test("\n".join(f"{n}. Room {n} is [free|wet|sad]." for n in range(1, 9)))
    )
    assert len({test.items[0].options.index("free") for test in keyed}) > 1


@pytest.mark.parametrize("between", ["\n2. ", " "], ids=["sentences", "passage"])
def test_checking_again_keeps_an_edited_bank_and_takes_the_corrections(between):
    text = f"Word bank: tea, dog, sky, cup\n1. We drank [tea].{between}The [dog] barks."
    draft = with_written(Draft(), parse_test(text))
    draft = draft.edited(WRITTEN, next(draft.places()).key, Edit(bank=["dog", "hat", "tea", "cup"]))
    for typed, bank in (
        (text, ("dog", "hat", "tea", "cup")),
        (text := text.replace("barks", "barked"), ("dog", "hat", "tea", "cup")),
        (text.replace("cup", "pen").replace("[tea]", "[tea/milk]"), ("dog", "hat", "tea", "pen")),
    ):
        draft = with_written(draft, parse_test(typed))
        (test,) = draft.column(WRITTEN).tests
        assert test.bank == bank
    assert test.items[0].accepted == ("milk",)


@pytest.mark.parametrize("between", ["\n2. ", " "], ids=["sentences", "passage"])
def test_correcting_a_typo_keeps_the_items_edits_and_another_sentence_does_not(between):
    text = f"1. We drnak [tea|sand|ink] in the garden.{between}The [dog|cup|sky] barks."
    draft = with_written(Draft(), parse_test(text))
    edit = Edit(accepted=["milk"], options=["rice", "tea", "hay"])
    draft = draft.edited(WRITTEN, next(draft.places()).key, edit)
    for typo in (("drnak", "drank"), ("barks", "barked"), ("", ""), ("We", "They")):
        draft = with_written(draft, parse_test(text := text.replace(*typo)))
        first = next(draft.places()).item
        assert (first.accepted, first.options) == (("milk",), ("rice", "tea", "hay"))
    assert first.sentence.startswith("They drank tea")
    draft = with_written(draft, parse_test("1. India grows [tea|sand|ink] on its hills."))
    assert next(draft.places()).item.accepted == ()
