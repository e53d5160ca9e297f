import json
from dataclasses import asdict

import pytest
from review.making import add_study, judge

from clozework.errors import ClozeworkError
from clozework.review.judgments import Judgments
from clozework.review.sitting import Sitting
from clozework.review.studies import Studies
from clozework.sets import in_study

SECRETS = ["bert", "frequency", " way", "17.25", "rivalword", "guessword", "secret", "source"]


def shown(sitting, slot=None):
    return json.dumps(asdict(sitting.screen(slot)))


@pytest.mark.parametrize("mode", ["single", "side"])
def test_a_blind_screen_has_the_same_fields_for_every_arm_and_no_secrets(workspace, mode):
    study = add_study(workspace, mode=mode)
    sitting, slot, shapes = Sitting(workspace, study, "Ann"), "0.0.0", set()
    while slot:
        assert [secret for secret in SECRETS if secret in shown(sitting, slot)] == []
        screen = sitting.screen(slot)
        shapes |= {tuple(each) for side in screen.sides for each in side.items}
        slot = screen.following
    assert len(shapes) == 1
    assert " way" not in json.dumps(asdict(Studies(workspace).summary(study)))


def test_an_open_study_shows_method_and_score(workspace):
    (side,) = Sitting(workspace, add_study(workspace, blind=False), "Ann").screen("1.0.0").sides
    assert (side.label, side.items[0]["score"]) == ("New way", 17.25)


def test_reviewers_see_nothing_of_each_other(workspace):
    study = add_study(workspace)
    before = shown(Sitting(workspace, study, "Ben"))
    ann = judge(workspace, study, "Ann", "ra", finish=False)
    ann.comment("0.0.0", "Dull")
    in_study.accept(ann, "0.0.1", ["puppy"])
    assert shown(Sitting(workspace, study, "Ben")) == before


def test_a_new_sitting_resumes_at_the_same_item_and_comes_back_for_gaps(workspace):
    study = add_study(workspace)
    sitting = judge(workspace, study, "Ann", "ar", finish=False)
    assert Sitting(workspace, study, "ann").screen().slot == "0.0.2"
    sitting.judge("1.0.1", "skip")
    assert sitting.screen().slot == "1.0.2"
    sitting.judge("1.0.2", "approve")
    assert (sitting.screen().slot, sitting.screen().judged) == ("0.0.2", 4)


def test_undo_takes_back_one_action_at_a_time(workspace):
    sitting = judge(workspace, add_study(workspace), "Ann", "r", finish=False)
    sitting.comment("0.0.0", "Dull")
    in_study.accept(sitting, "0.0.0", ["kitten"])
    states = []
    while sitting.undo():
        first = sitting.screen("0.0.0").sides[0].items[0]
        states.append((first["verdict"], first["comment"], first["accepted"]))
    assert states == [("reject", "Dull", ()), ("reject", "", ()), (None, "", ())]


def test_answers_are_held_back_until_the_attempt_and_only_the_first_counts(workspace):
    sitting = Sitting(workspace, add_study(workspace, solve_first=True), "Ann")
    assert "a cat" not in shown(sitting)
    assert "answer" not in shown(sitting)
    with pytest.raises(ClozeworkError, match="Try the test"):
        sitting.judge("0.0.0", "approve")
    sitting.attempt("0.0.0", {"0.0.0": " CAT", "0.0.1": "hen"})
    sitting.attempt("0.0.0", {"0.0.1": "dog"})
    items = sitting.screen().sides[0].items
    assert [each["attempt"]["solved"] for each in items] == [True, False, None]
    sitting.judge("0.0.1", "reject")
    assert Judgments(workspace).table().attempt.tolist() == ["hen"]
    assert sitting.screen("1.0.0").to_solve


def test_side_by_side_asks_for_a_preference_after_the_items(workspace):
    sitting = judge(workspace, add_study(workspace, mode="side"), "Ann", "aaarrr", finish=False)
    assert sitting.screen().slot == "0"
    with pytest.raises(ClozeworkError, match="no such side"):
        sitting.prefer("0", 2)
    sitting.prefer("0", 1)
    screen = sitting.screen()
    assert (screen.preferred, screen.judged, screen.total) == (1, 7, 7)


def test_finished_judgments_are_final_and_a_judged_study_cannot_be_removed(workspace):
    study, spare = add_study(workspace), add_study(workspace)
    sitting = judge(workspace, study, "Ann", "a")
    for action in (sitting.undo, lambda: sitting.judge("0.0.1", "reject")):
        with pytest.raises(ClozeworkError, match="final"):
            action()
    with pytest.raises(ClozeworkError, match="never deleted"):
        Studies(workspace).remove(study)
    assert spare.name == "Trial (2)"
    Studies(workspace).remove(spare)
    assert Studies(workspace).all() == [study]


def test_solving_first_never_turns_undo_on_a_test_that_is_out_of_sight(workspace):
    sitting = Sitting(workspace, add_study(workspace, solve_first=True), "Ann")
    sitting.attempt("0.0.0", {})
    for slot in ("0.0.0", "0.0.1", "0.0.2"):
        sitting.judge(slot, "approve")
    assert (sitting.after("0.0.2").slot, sitting.after("0.0.2").waiting) == ("0.0.2", "1.0.0")
    sitting.attempt("1.0.0", {})
    with pytest.raises(ClozeworkError, match="first try"):
        sitting.undo("1.0.0")
    assert sitting.undo("0.0.2") == "0.0.2"
