import json
from dataclasses import asdict

import pytest
from review.making import add_study, judge

from clozework.errors import ClozeworkError
from clozework.review.desk import Desk
from clozework.review.judgments import Judgments
from clozework.review.studies import Studies
from clozework.sets import in_study

SECRETS = ["bert", "frequency", " way", "17.25", "rivalword", "guessword", "secret", "source"]


def shown(desk, slot=None):
    return json.dumps(asdict(desk.screen(slot)))


@pytest.mark.parametrize("mode", ["single", "side"])
def test_a_blind_screen_has_the_same_fields_for_every_arm_and_no_secrets(workspace, mode):
    study = add_study(workspace, mode=mode)
    desk, slot, shapes = Desk(workspace, study, "Ann"), "0.0.0", set()
    while slot:
        assert [secret for secret in SECRETS if secret in shown(desk, slot)] == []
        screen = desk.screen(slot)
        shapes |= {tuple(each) for side in screen.sides for each in side.items}
        slot = screen.following
    assert len(shapes) == 1
    assert " way" not in json.dumps(asdict(Studies(workspace).summary(study)))


def test_an_open_study_shows_method_and_score(workspace):
    (side,) = Desk(workspace, add_study(workspace, blind=False), "Ann").screen("1.0.0").sides
    assert (side.label, side.items[0]["score"]) == ("New way", 17.25)


def test_reviewers_see_nothing_of_each_other(workspace):
    study = add_study(workspace)
    before = shown(Desk(workspace, study, "Ben"))
    ann = judge(workspace, study, "Ann", "ra", finish=False)
    ann.comment("0.0.0", "Dull")
    in_study.accept(ann, "0.0.1", ["puppy"])
    assert shown(Desk(workspace, study, "Ben")) == before


def test_a_new_desk_resumes_at_the_same_item_and_comes_back_for_gaps(workspace):
    study = add_study(workspace)
    desk = judge(workspace, study, "Ann", "ar", finish=False)
    assert Desk(workspace, study, "ann").screen().slot == "0.0.2"
    desk.judge("1.0.1", "skip")
    assert desk.screen().slot == "1.0.2"
    desk.judge("1.0.2", "approve")
    assert (desk.screen().slot, desk.screen().judged) == ("0.0.2", 4)


def test_undo_takes_back_one_action_at_a_time(workspace):
    desk = judge(workspace, add_study(workspace), "Ann", "r", finish=False)
    desk.comment("0.0.0", "Dull")
    in_study.accept(desk, "0.0.0", ["kitten"])
    states = []
    while desk.undo():
        first = desk.screen("0.0.0").sides[0].items[0]
        states.append((first["verdict"], first["comment"], first["accepted"]))
    assert states == [("reject", "Dull", ()), ("reject", "", ()), (None, "", ())]


def test_answers_are_held_back_until_the_attempt_and_only_the_first_counts(workspace):
    desk = Desk(workspace, add_study(workspace, solve_first=True), "Ann")
    assert "a cat" not in shown(desk)
    assert "answer" not in shown(desk)
    with pytest.raises(ClozeworkError, match="Try the test"):
        desk.judge("0.0.0", "approve")
    desk.attempt("0.0.0", {"0.0.0": " CAT", "0.0.1": "hen"})
    desk.attempt("0.0.0", {"0.0.1": "dog"})
    items = desk.screen().sides[0].items
    assert [each["attempt"]["solved"] for each in items] == [True, False, None]
    desk.judge("0.0.1", "reject")
    assert Judgments(workspace).table().attempt.tolist() == ["hen"]
    assert desk.screen("1.0.0").to_solve


def test_side_by_side_asks_for_a_preference_after_the_items(workspace):
    desk = judge(workspace, add_study(workspace, mode="side"), "Ann", "aaarrr", finish=False)
    assert desk.screen().slot == "0"
    with pytest.raises(ClozeworkError, match="no such side"):
        desk.prefer("0", 2)
    desk.prefer("0", 1)
    screen = desk.screen()
    assert (screen.preferred, screen.judged, screen.total) == (1, 7, 7)


def test_finished_judgments_are_final_and_a_judged_study_cannot_be_removed(workspace):
    study, spare = add_study(workspace), add_study(workspace)
    desk = judge(workspace, study, "Ann", "a")
    for action in (desk.undo, lambda: desk.judge("0.0.1", "reject")):
        with pytest.raises(ClozeworkError, match="final"):
            action()
    with pytest.raises(ClozeworkError, match="never deleted"):
        Studies(workspace).remove(study)
    assert spare.name == "Trial (2)"
    Studies(workspace).remove(spare)
    assert Studies(workspace).all() == [study]


def test_solving_first_never_turns_undo_on_a_test_that_is_out_of_sight(workspace):
    desk = Desk(workspace, add_study(workspace, solve_first=True), "Ann")
    desk.attempt("0.0.0", {})
    for slot in ("0.0.0", "0.0.1", "0.0.2"):
        desk.judge(slot, "approve")
    assert (desk.after("0.0.2").slot, desk.after("0.0.2").waiting) == ("0.0.2", "1.0.0")
    desk.attempt("1.0.0", {})
    with pytest.raises(ClozeworkError, match="first try"):
        desk.undo("1.0.0")
    assert desk.undo("0.0.2") == "0.0.2"
