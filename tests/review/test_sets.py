from dataclasses import replace

import pytest
from review.making import add_study, drag, item, judge

from clozework.errors import ClozeworkError
from clozework.items import Test
from clozework.review.judgments import Judgments
from clozework.review.sets import Sets
from clozework.review.studies import Studies

TEST = drag(item("The [cat] purrs.", level="A1"), "A [dog] barks.", "My [hen] lays eggs.")
CAT, DOG, HEN = TEST.items


def record(workspace, test, *verdicts):
    for each, verdict in zip(test.items, verdicts, strict=False):
        Judgments(workspace).record(test, each, verdict, reviewer="Ann")


def answers(tests):
    return [[each.answer for each in test.items] for test in tests]


@pytest.fixture
def sets(workspace):
    """With the three items of TEST approved, and in the set "Pets"."""
    record(workspace, TEST, "approve", "approve", "approve")
    sets = Sets(workspace)
    sets.add("Pets", [entry.key for entry in sets.entries("approved")])
    return sets


def test_a_test_comes_back_whole_whatever_order_it_was_approved_in(workspace):
    for each in (HEN, CAT, DOG):
        Judgments(workspace).record(TEST, each, "approve", reviewer="Ann")
    (test,) = Sets(workspace).tests("approved")
    assert (set(test.items), test.bank) == (set(TEST.items), TEST.bank)


def test_a_rejected_item_leaves_every_set_and_its_answer_becomes_a_spare(workspace, sets):
    record(workspace, TEST, "approve", "reject")
    for name in sets.names():
        (test,) = sets.tests(name)
        assert (set(test.items), test.bank) == ({CAT, HEN}, TEST.bank)
    assert sets.withdrawn("Pets") == 1
    record(workspace, TEST, "approve", "approve")
    assert sets.tests("Pets") == [TEST]


def test_gathering_extends_a_set_but_never_mixes_two_lessons(sets):
    cat, dog, hen = (entry.key for entry in sets.entries("Pets"))
    names = [sets.gather("pets", keys) for keys in ([cat], [cat, dog], [hen], [cat, dog, hen])]
    assert names == ["pets (2)", "pets (2)", "pets (3)", "Pets"]
    assert [answers(sets.tests(name)) for name in names[1:3]] == [[["cat", "dog"]], [["hen"]]]


def test_an_edit_reaches_the_set_and_an_accepted_word_is_never_offered_as_wrong(workspace, sets):
    edited = replace(CAT, sentence="The cat is grey.", accepted=("cloud", "hen"))
    Judgments(workspace).record(TEST, edited, "approve", reviewer="Ann")
    assert sets.tests("pets") == [Test("drag", (edited, DOG, HEN), ("cat", "dog", "hen", "river"))]


def test_two_tests_with_the_same_bank_stay_apart(workspace):
    twin = drag("Feed the [cat].", "Walk the [dog].", "Catch the [hen].")
    for pair in zip(TEST.items, twin.items, strict=True):
        for test, each in zip((TEST, twin), pair, strict=True):
            Judgments(workspace).record(test, each, "approve", reviewer="Ann")
    assert Sets(workspace).tests("approved") == [TEST, twin]


def test_the_same_sentence_in_another_type_is_another_item(workspace, sets):
    record(workspace, Test("finish", (replace(CAT, hint="c"),)), "reject")
    assert sets.tests("approved") == [TEST]


def test_a_passage_keeps_its_order_and_its_whole_text_when_gaps_are_rejected(workspace):
    passage = replace(TEST, passage=True)
    for each in reversed(passage.items):
        Judgments(workspace).record(passage, each, "approve", reviewer="Ann")
    assert Sets(workspace).tests("approved") == [passage]
    record(workspace, passage, "reject", "approve", "reject")
    (test,) = Sets(workspace).tests("approved")
    assert [each.prompt for each in test.items] == ["The cat purrs. A ___ barks. My hen lays eggs."]


def test_search_filter_reorder_remove_rename_and_delete(sets):
    cat, dog, hen = (entry.key for entry in sets.entries("Pets"))
    assert [entry.key for entry in sets.entries("Pets", search="BARK")] == [dog]
    assert [entry.key for entry in sets.entries("Pets", level="A1", type="drag")] == [cat]
    assert sets.add("Pets", [cat]) == 0
    sets.reorder("Pets", [hen])
    sets.remove("Pets", [dog])
    sets.rename("pets", "Week 1")
    assert answers(sets.tests("Week 1")) == [["hen", "cat"]]
    sets.delete("Week 1")
    assert (sets.names(), sets.tests("approved")) == (["approved"], [TEST])


def test_removing_from_approved_withdraws_the_approval_but_rejects_nothing(workspace, sets):
    key = sets.entries("approved")[0].key
    sets.remove("approved", [key], reviewer="Ben")
    assert answers(sets.tests("Pets")) == [["dog", "hen"]]
    assert Judgments(workspace).rejected_sentences("cat") == set()
    with pytest.raises(ClozeworkError, match="Only approved"):
        sets.add("Other", [key])


def test_mistakes_are_named(sets):
    for mistake, message in [
        (lambda: sets.tests("Farm"), "Choose from: approved, Pets"),
        (lambda: sets.rename("Pets", "Approved"), "already"),
        (lambda: sets.delete("approved"), "built in"),
    ]:
        with pytest.raises(ClozeworkError, match=message):
            mistake()


def test_imported_tests_come_back_unchanged_and_are_nobodys_opinion(workspace):
    choice = Test(
        "choice", (replace(CAT, options=("cow", "cat", "car", "cup"), accepted=("kitten",)),)
    )
    sets = Sets(workspace)
    assert [sets.import_tests("Gift", [TEST, choice]) for _ in range(2)] == [4, 0]
    assert sets.tests("Gift") == [TEST, choice]
    assert Judgments(workspace).table().empty


@pytest.mark.parametrize(
    ("rule", "expected"),
    [("everyone", ["cat"]), ("majority", ["cat", "dog"]), ("anyone", ["cat", "dog", "hen"])],
)
def test_a_studys_rule_decides_what_is_approved(workspace, rule, expected):
    study = add_study(workspace, rule=rule)
    for reviewer, verdicts in {"Ann": "aaar", "Ben": "aarr", "Cy": "srrr"}.items():
        judge(workspace, study, reviewer, verdicts)
    assert answers(Sets(workspace).tests("approved")) == [expected]


def test_a_study_gives_nothing_away_through_the_approved_set(workspace):
    study = add_study(workspace)
    judge(workspace, study, "Ann", "aaa", finish=False)
    judge(workspace, study, "Ben", "s", finish=False)
    assert Sets(workspace).tests("approved") == []
    Studies(workspace).finish(study, "Ann")
    assert len(Sets(workspace, "Ann").entries("approved")) == 3
    assert Sets(workspace, "Ben").entries("approved") == []


def test_one_reviewers_accepted_answer_survives_anothers_plain_approval(workspace):
    study = add_study(workspace)
    judge(workspace, study, "Ann", "a", finish=False).accept("0.0.0", ["kitten"])
    judge(workspace, study, "Ben", "a")
    Studies(workspace).close(study)
    assert Sets(workspace).entries("approved")[0].item.accepted == ("kitten",)
