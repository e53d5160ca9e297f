from dataclasses import replace

import pytest
from review.making import add_study, drag, item, judge
from sets.scripted import FRAMES, Scripted

from clozework.errors import ClozeworkError
from clozework.export import export, read_json
from clozework.export.worksheet import worksheet
from clozework.items import Settings, Test
from clozework.review.judgments import Judgments
from clozework.review.studies import Studies
from clozework.sets import Edit, Sets, in_study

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
    sets.add("Pets", [entry.key for entry in sets.members("approved")])
    return sets


def test_a_test_comes_back_whole_whatever_order_it_was_approved_in(workspace):
    for each in (HEN, CAT, DOG):
        Judgments(workspace).record(TEST, each, "approve", reviewer="Ann")
    (test,) = Sets(workspace).tests("approved")
    assert (set(test.items), test.bank) == (set(TEST.items), TEST.bank)


def test_a_later_judgment_changes_only_the_set_approved(workspace, sets):
    record(workspace, TEST, "approve", "reject")
    Judgments(workspace).record(TEST, replace(CAT, accepted=("cloud",)), "approve", reviewer="Ann")
    assert sets.tests("Pets") == [TEST]
    (test,) = sets.tests("approved")
    assert [(each.answer, each.accepted) for each in test.items] == [
        ("cat", ("cloud",)),
        ("hen", ()),
    ]
    assert test.bank == ("cat", "dog", "hen", "river")


def test_an_edit_changes_only_its_own_set_and_can_be_undone(workspace, sets):
    cat, dog, _ = sets.contents("Pets").keys
    sets.add("Copy", [cat], source="Pets")
    sets.add("Copy", [dog])
    sets.edit("Pets", cat, Edit(sentence="The cat is grey."))
    sets.remove("Pets", [dog])
    assert sets.members("Pets")[0].item.sentence == "The cat is grey."
    assert sets.tests("Copy") == [replace(TEST, items=(CAT, DOG))]
    assert sets.tests("approved") == [TEST]
    assert [sets.undo("Pets") for _ in range(2)] == ["Remove", "Edit"]
    assert sets.tests("Pets") == [TEST]
    with pytest.raises(ClozeworkError, match="nothing to undo"):
        sets.undo("Pets")


def test_the_set_approved_keeps_its_edits_and_order_as_more_is_approved(workspace, sets):
    cat, _, hen = sets.contents("approved").keys
    sets.edit("approved", cat, Edit(accepted=["kitten"]))
    sets.reorder("approved", [hen])
    record(workspace, drag("The [sun] shines."), "approve")
    assert answers(sets.tests("approved")) == [["hen", "cat", "dog"], ["sun"]]
    sets.remove("approved", [cat])
    sets.undo("approved")
    assert sets.members("approved")[1].item.accepted == ("kitten",)


def test_a_name_in_use_is_never_replaced_or_merged_into(sets):
    other = [drag("The [sun] shines.")]
    assert sets.import_tests("pets", other) == ("pets (2)", 1)
    assert sets.save("Approved", other) == "Approved (2)"
    assert sets.tests("Pets") == [TEST]
    assert sets.import_tests("Pets", other, add=True) == ("Pets", 1)


def test_a_deleted_set_comes_back_beside_one_that_took_its_name(sets):
    sets.delete("Pets")
    sets.save("Pets", [drag("The [sun] shines.")])
    assert sets.tests(sets.undelete("pets")) == [TEST]
    assert (sets.names(), sets.deleted()) == (["approved", "Pets", "Pets (2)"], [])


def test_a_parallel_version_has_the_same_words_in_sentences_that_no_set_holds(workspace, sets):
    generator = Scripted(workspace)
    names = [sets.parallel("Pets", generator)[0] for _ in FRAMES]
    assert [answers(sets.tests(name)) for name in names] == [answers([TEST])] * len(FRAMES)
    assert len(sets.used().sentences) == 3 * (len(FRAMES) + 1)
    with pytest.raises(ClozeworkError, match="in your sets were passed over"):
        sets.parallel("Pets", generator)


def test_dictation_accepts_other_spellings_and_no_other_words(workspace, generator):
    sets = Sets(workspace)
    begin = item("Lessons [begin] at nine.", accepted=("start",), word_class="verb")
    sets.save("Week", [drag(item("We met in the town [centre].", word_class="noun"), begin)])
    assert sets.regroup("Week", generator, Settings(type="dictation")) == []
    items = {member.item.answer: member.item for member in sets.members("Week")}
    assert (items["centre"].is_right("center"), items["begin"].is_right("start")) == (True, False)
    sets.undo("Week")
    assert sets.members("Week")[1].item == begin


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
    cat, dog, hen = (entry.key for entry in sets.members("Pets"))
    assert [entry.key for entry in sets.members("Pets", search="BARK")] == [dog]
    assert [entry.key for entry in sets.members("Pets", level="A1", type="drag")] == [cat]
    assert sets.add("Pets", [cat]) == 0
    sets.reorder("Pets", [hen])
    sets.remove("Pets", [dog])
    sets.rename("pets", "Week 1")
    assert answers(sets.tests("Week 1")) == [["hen", "cat"]]
    sets.delete("Week 1")
    assert (sets.names(), sets.tests("approved")) == (["approved"], [TEST])


def test_removing_from_approved_withdraws_the_approval_but_rejects_nothing(workspace, sets):
    key = sets.members("approved")[0].key
    Sets(workspace, "Ben").remove("approved", [key])
    assert answers(Sets(workspace, "Ann").tests("approved")) == [["dog", "hen"]]
    assert sets.tests("Pets") == [TEST]
    assert Judgments(workspace).rejected_sentences("cat") == set()
    with pytest.raises(ClozeworkError, match="no item"):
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
    assert [sets.import_tests("Gift", [TEST, choice]) for _ in range(2)] == [
        ("Gift", 4),
        ("Gift", 0),
    ]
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
    assert len(Sets(workspace, "Ann").members("approved")) == 3
    assert Sets(workspace, "Ben").members("approved") == []
    assert Sets(workspace, "Cy, who has not begun").members("approved") == []


def test_a_bank_edited_at_the_next_item_of_a_study_is_the_only_bank(workspace):
    study = add_study(workspace)
    desk = judge(workspace, study, "Ann", "a", finish=False)
    in_study.edit(desk, "0.0.1", Edit(bank=["sky"]), Scripted(workspace))
    judge(workspace, study, "Ann", "aa")
    (test,) = Sets(workspace).tests("approved")
    assert (len(test.items), test.bank) == (3, ("sky", "cat", "dog", "hen"))


def test_one_reviewers_accepted_answer_survives_anothers_plain_approval(workspace):
    study = add_study(workspace)
    in_study.accept(judge(workspace, study, "Ann", "a", finish=False), "0.0.0", ["kitten"])
    judge(workspace, study, "Ben", "a")
    Studies(workspace).close(study)
    assert Sets(workspace).members("approved")[0].item.accepted == ("kitten",)


@pytest.mark.parametrize("name", ["Week", "approved"])
def test_version_b_outlasts_edits_a_file_and_another_way_of_drawing(
    workspace, tmp_path, monkeypatch, name
):
    def key(name):
        answers = worksheet("Week", sets.tests(name)).versions[1].key
        return [answer.split(" (also")[0] for answer in answers]

    sets = Sets(workspace)
    tests = [drag(*(f"See [{a}{b}]." for b in "wxyz")) for a in "abc"]
    options = ("cold", "hot", "wet", "dry")
    tests += [Test("choice", tuple(item(f"So [{word}].", options=options) for word in options))]
    sets.import_tests("Week", tests)
    printed, keys = key(name), sets.contents(name).keys
    assert tuple(printed) == worksheet("Week", tests).versions[1].key
    sets.edit(name, keys[0], Edit(sentence="We see aw.", accepted=["cloud"]))
    sets.edit(name, keys[4], Edit(bank=["one"]))
    sets.edit(name, keys[12], Edit(options=[*options, "icy"]))
    assert key(name) == printed
    sets.move(name, keys[0], 1)
    sets.undo(name)
    monkeypatch.setattr("clozework.sets.contents.drawn", None)
    (tmp_path / "week.json").write_bytes(export("Week", sets.tests(name), "json").data)
    assert key(name) == key(sets.save("Copy", read_json(tmp_path / "week.json").tests)) == printed
